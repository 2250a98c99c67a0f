"""Users' own rules: a small part of Python, checked line by line and then compiled."""
