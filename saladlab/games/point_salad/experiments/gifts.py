"""Handing out point cards. A gift is a copy, so the piles stay as they were and any card can be had."""

from saladlab.bots.experiments.records import NO_GIFT, NOT_NOW, WHOLE_GAME
from saladlab.engine.jit import Record, entry_point, inlined
from saladlab.games.point_salad.rules.flow import add_point_card
from saladlab.games.point_salad.rules.moves import open_piles


@inlined
def cards_gone(state: Record, setup: Record) -> int:
    """The share of the round's cards that have been taken, from 0 to WHOLE_GAME."""
    cards = setup.keep * setup.kinds + setup.keep_wild
    return (cards - state.cards_left) * WHOLE_GAME // cards


@entry_point
def progress(state: Record, setup: Record) -> int:
    """Experiments start only on turns when a point card could be taken."""
    return NOT_NOW if state.mid_turn or not open_piles(state, setup) else cards_gone(state, setup)


@entry_point
def hand_over(state: Record, setup: Record, card: int) -> int:
    add_point_card(state, setup, state.seat, card)
    return card


@entry_point
def open_with(state: Record, setup: Record, opening: Record) -> None:
    for seat in range(setup.players):
        for card in opening.cards[seat]:
            if card != NO_GIFT:
                add_point_card(state, setup, seat, int(card))
