"""`length`: how long games last."""
