"""`replay`: one game turn by turn, and the check of recorded games."""
