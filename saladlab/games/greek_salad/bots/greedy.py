"""The greedy bot's rule of thumb.

It plays the vegetable that is hardest to play, a special only when no vegetable fits or it is down to its
last one, and draws only when it must.
"""

from saladlab.engine.bits import bit_count
from saladlab.engine.jit import Record, entry_point, inlined
from saladlab.games.greek_salad.rules.state import CHEF, DRAW, SALT, Action


@inlined
def plays_card(move: int) -> bool:
    return move < DRAW or move >= CHEF


@inlined
def vegetables_held(state: Record, setup: Record) -> int:
    count = 0
    for word in range(setup.words):
        count += bit_count(state.hand[state.seat, word] & setup.of_kind[Action.VEGETABLE.value, word])
    return count


@inlined
def must_shed_specials(state: Record, setup: Record) -> bool:
    return not setup.special_finish and vegetables_held(state, setup) <= 1


@entry_point
def rate_greedily(state: Record, setup: Record, bot: Record, buffer: Record, count: int) -> None:
    special = 3.0 if must_shed_specials(state, setup) else 0.5
    for index in range(count):
        move = buffer.moves[index]
        if move < SALT:
            buffer.values[index] = 2.0 - setup.ease[state.fewer, move]
        else:
            buffer.values[index] = special if plays_card(move) else 0.0
