"""Evaluating and solving positions, for any game that has a `Coach`."""
