"""Win chances, and the moves of a position in order of them."""
