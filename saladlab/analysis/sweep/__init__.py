"""`sweep`: the metrics across a grid of settings."""
