"""`train`: an expert for the user's own rules and deck."""
