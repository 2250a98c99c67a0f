"""`fix`: a menu of rule changes that even the seats. A remedy is one rule change, or a pair.

Each player count has its own search. `candidates` race by the `objective`: the scenario's line-up screens them, all
quick line-ups race them, and the slow ones help to fit numbers by seat. In `measure` every line-up then plays the
finalists on a fresh seed, and `menu` ranks them by those games alone.
"""
