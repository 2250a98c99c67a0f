"""Point Salad, by Molly Johnson, Robert Melvin and Shawn Stankewich."""
