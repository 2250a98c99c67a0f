"""Reading a card text in plain words: marks become words, words phrases, and phrases clauses."""
