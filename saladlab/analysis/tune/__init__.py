"""`tune`: the smallest change of given rules that makes the seats fair."""
