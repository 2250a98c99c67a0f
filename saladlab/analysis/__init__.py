"""One question a module. Each public function returns an `Answer`."""
