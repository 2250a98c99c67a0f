"""`simulate`: games played and kept as a run."""
