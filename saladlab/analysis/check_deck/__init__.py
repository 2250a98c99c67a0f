"""`deck check`: how a user's deck was read."""
