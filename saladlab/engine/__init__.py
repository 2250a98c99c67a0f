"""Random streams, the game contract, the play loop and search. Knows no game."""
