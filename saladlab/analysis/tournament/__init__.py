"""`tournament`: bots rated against each other."""
