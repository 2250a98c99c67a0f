"""How the bots judge a deck's own special: play it on a copy of the state, and see how the race to go out has changed.

Only what everyone would see is read from the copy: hand sizes, lost turns and the order of play. So an effect that
works through those needs nothing here.
"""

import math

from saladlab.engine.jit import Record, compiled, inlined, record
from saladlab.engine.pointers import copy_record
from saladlab.games.greek_salad.rules.codes import kind_played
from saladlab.games.greek_salad.rules.flow import can_play, play_special
from saladlab.games.greek_salad.rules.seats import is_skipped, places_between
from saladlab.games.greek_salad.rules.state import STATE

FORECAST = record(
    world=STATE,
    gain="f8",  # in the log odds of going out first, against shedding a card that does nothing
    takes_more="i8",  # whether the mover would get a larger hand than the one given away
)
TURN = 0.7  # what a turn is worth, in cards
HEAD_START = 0.5  # cards added to every hand, so that a last card is no certainty
STEEPNESS = 2.5


@inlined
def strength(cards: float) -> float:
    """A seat's chance to go out first is taken to be its share of these (a Luce choice model)."""
    return (cards + HEAD_START) ** -STEEPNESS


@compiled
def log_odds(state: Record, setup: Record, own_cards: float) -> float:
    """That the seat which has just moved goes out first."""
    rivals = 0.0
    for seat in range(setup.players):
        if seat != state.seat:
            wait = (places_between(state, setup, state.seat, seat) - 1) / setup.players + is_skipped(state, seat)
            rivals += strength(state.hand_size[seat] + TURN * (wait + state.plays_again))
    return math.log(strength(own_cards + TURN * (1 - 1 / setup.players)) / rivals)


@compiled
def forecast_special(state: Record, setup: Record, forecast: Record, move: int) -> None:
    world = forecast.world
    copy_record(world, state)
    play_special(world, setup, move)
    world.mid_turn = 0
    kept = int(state.hand_size[state.seat]) - 1
    cards = float(world.hand_size[state.seat])
    forecast.takes_more = cards > kept
    moves_next = world.plays_again != 0 or (setup.players == 2 and is_skipped(world, 1 - state.seat))
    if moves_next and not setup.picks_rival[kind_played(move)] and not can_play(world, setup):
        cards += 1 + TURN  # the turn gained goes on a draw
    forecast.gain = log_odds(world, setup, cards) - log_odds(state, setup, float(kept))
