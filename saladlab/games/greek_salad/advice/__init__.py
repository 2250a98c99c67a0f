"""What advice needs to know of Greek Salad."""
