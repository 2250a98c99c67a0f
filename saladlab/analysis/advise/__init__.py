"""`advise`: the best move in a position."""
