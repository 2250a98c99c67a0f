"""`score`: what an end position scores."""
