"""The greedy bot's rule of thumb.

It plays the vegetable that is hardest to play, a special only when no vegetable fits or it is down to its
last one, and draws only when it must. It plays a deck's own special at once if that gains much in the race to go out.
"""

from saladlab.engine.bits import bit_count
from saladlab.engine.jit import Record, compiled, entry_point, inlined
from saladlab.engine.pointers import record_at
from saladlab.games.greek_salad.bots.race import FORECAST, forecast_special
from saladlab.games.greek_salad.rules.codes import plays_card, plays_own_special, plays_vegetable
from saladlab.games.greek_salad.rules.state import Action

CLEAR_GAIN = 0.5  # in log odds


@inlined
def vegetables_held(state: Record, setup: Record) -> int:
    count = 0
    for word in range(setup.words):
        count += bit_count(state.hand[state.seat, word] & setup.of_kind[Action.VEGETABLE.value, word])
    return count


@inlined
def must_shed_specials(state: Record, setup: Record) -> bool:
    return not setup.special_finish and vegetables_held(state, setup) <= 1


@compiled
def rate_own_specials(state: Record, setup: Record, forecast: Record, buffer: Record, count: int) -> None:
    for index in range(count):
        if plays_own_special(buffer.moves[index]):
            forecast_special(state, setup, forecast, buffer.moves[index])
            if forecast.takes_more:
                buffer.values[index] = -1.0
            elif forecast.gain > CLEAR_GAIN:
                buffer.values[index] = 3.0
            buffer.values[index] += forecast.gain / 100  # only to choose among equals


@entry_point
def rate_greedily(state: Record, setup: Record, bot: Record, buffer: Record, count: int) -> None:
    special = 3.0 if must_shed_specials(state, setup) else 0.5
    for index in range(count):
        move = buffer.moves[index]
        if plays_vegetable(move):
            buffer.values[index] = 2.0 - setup.ease[state.fewer, move]
        else:
            buffer.values[index] = special if plays_card(move) else 0.0
    if setup.own_specials:
        rate_own_specials(state, setup, record_at(bot.memory, FORECAST), buffer, count)
