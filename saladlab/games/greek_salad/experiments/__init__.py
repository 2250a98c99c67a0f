"""What `strategy` tries in Greek Salad."""
