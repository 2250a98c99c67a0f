"""Plans: instructions that a person could be given in a sentence, and that bind any built-in bot."""
