"""`playtests`: real plays against the simulation."""
