"""Greek Salad, by Dror Shomrat."""
