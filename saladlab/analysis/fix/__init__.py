"""`fix`: a menu of rule changes that make the seats fair.

`measure` runs it: `candidates` race by the `objective`, `shortlist` picks from the finalists, those play on a fresh
seed, and `menu` ranks them by those games alone. A remedy is a candidate: one rule change, or a pair.

The scenario's line-up screens the candidates, all quick line-ups race them, and the slow ones check the finalists.
"""
