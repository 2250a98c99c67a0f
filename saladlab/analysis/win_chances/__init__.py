"""Each seat's chance to win in a position, and the ranking of moves by it, for `advise`, `review` and `drama`."""
