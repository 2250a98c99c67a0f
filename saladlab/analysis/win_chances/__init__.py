"""Each seat's chance to win in a position, which `advise`, `review` and `drama` share."""
