"""Playing on from a position, judging it and solving it, for any game that has a `Coach`."""
