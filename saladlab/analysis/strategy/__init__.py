"""`strategy`: a guide to play, from experiments."""
