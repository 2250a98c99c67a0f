"""Our own art: a display list, the cards drawn in it, and its two painters."""
