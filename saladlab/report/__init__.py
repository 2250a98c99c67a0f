"""Answers for people: terminal tables, charts, the HTML page and the folder that holds them."""
