"""`report`: several questions answered from one pass over the games."""
