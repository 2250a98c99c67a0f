"""How the built-in bots rate this game's moves."""
