"""Searches over rules and card points, which the tuning questions use."""
