"""The learned evaluator: a small network that values positions, and the self-play that trains it."""
