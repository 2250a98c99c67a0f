"""The deck: what its cards are, and how they are read."""
