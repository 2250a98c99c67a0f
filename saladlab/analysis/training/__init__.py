"""Adapting the shipped expert to a user's settings: the model file, the self-play and the final check."""
