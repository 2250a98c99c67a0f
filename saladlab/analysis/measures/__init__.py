"""What is tallied over games, and how many games to play. Numbers only."""
