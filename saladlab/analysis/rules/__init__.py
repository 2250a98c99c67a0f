"""`rules`: a game's house rules."""
