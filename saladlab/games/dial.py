"""A number on some cards that the tuner may turn."""

from saladlab.engine.deck import CardDial

Dial = CardDial
