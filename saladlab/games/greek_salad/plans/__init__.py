"""The plans that a bot can follow in Greek Salad."""
