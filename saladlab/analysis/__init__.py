"""Questions about a game: each measures typed numbers, and a `Question` turns those into an `Answer`."""
