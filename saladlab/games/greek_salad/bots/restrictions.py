"""The moves that any bot can be told to avoid."""

from saladlab.engine.jit import Record
from saladlab.games.greek_salad.bots.greedy import must_shed_specials, plays_card
from saladlab.games.greek_salad.rules.flow import kind_played
from saladlab.games.greek_salad.rules.moves import playable_vegetables
from saladlab.games.greek_salad.rules.state import SALT

HOLDS_SPECIALS = 1 << 20  # in a bot's `avoid`; the bits below it are kinds of card


def avoids(state: Record, setup: Record, bot: Record, move: int) -> bool:
    if not plays_card(move):
        return False
    if bot.avoid >> kind_played(move) & 1:
        return True
    if move < SALT or not bot.avoid & HOLDS_SPECIALS or must_shed_specials(state, setup):
        return False
    playable = 0
    for word in range(setup.words):
        playable |= playable_vegetables(state, setup, word)
    return playable != 0
