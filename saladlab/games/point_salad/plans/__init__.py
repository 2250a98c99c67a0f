"""The plans that a bot can follow in Point Salad."""
