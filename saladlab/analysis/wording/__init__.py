"""Numbers for people: shared phrases, and the descriptions of tables and charts."""
