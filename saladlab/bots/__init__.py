"""The bots, and the table at which they play. Nothing here knows which game it has."""
