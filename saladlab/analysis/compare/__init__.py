"""`compare`: what a house rule or a deck changes."""
