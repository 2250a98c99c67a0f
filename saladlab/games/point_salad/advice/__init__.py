"""What advice needs to know of Point Salad."""
