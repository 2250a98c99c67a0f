"""Intervals and tests on plain arrays. Knows no game."""
