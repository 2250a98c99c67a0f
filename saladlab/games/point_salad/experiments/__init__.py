"""What `strategy` tries in Point Salad."""
