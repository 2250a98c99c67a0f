"""The moves that any bot can be told to avoid."""

from saladlab.engine.jit import Record
from saladlab.games.point_salad.rules.market import top_card
from saladlab.games.point_salad.rules.state import FLIP, KEEP, NAME

NEVER_FLIPS = 1 << 20  # in a bot's `avoid`; the bits below it are card families


def avoids(state: Record, setup: Record, bot: Record, move: int) -> bool:
    if move < KEEP:
        return bot.avoid >> int(setup.family[top_card(state, move)]) & 1 == 1
    return FLIP <= move < NAME and bot.avoid & NEVER_FLIPS != 0
