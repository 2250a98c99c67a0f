"""`fix`: a menu of rule changes that even the seats, or meet the user's `goals`. A remedy is up to three changes.

Each player count has its own search. `candidates` race by an `objective`, which is `even_seats` or `goal_objective`:
the scenario's line-up screens them, and all quick line-ups race them. In `measure` every line-up then plays the
finalists on a fresh seed, and `menu` ranks them by those games alone. `trade_off` explains goals that are out of reach.
"""
