"""A table's own plays against the simulation: seats and scores, pace, the bot it resembles, and what was used."""
