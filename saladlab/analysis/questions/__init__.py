"""One question to a module."""
