"""`skill`: how much better play wins."""
