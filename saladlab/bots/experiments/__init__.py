"""Experiments on how to play: a game is forked, one thing is changed, and the bots play each branch out."""
