"""The rules, which Numba compiles. A move is a place on the stall."""

import numpy as np

from saladlab.plugin import LogBuffers, Record, end_game, inlined, leaders, new_card_row, seat_after, shuffle

from .records import MOST_VEGETABLES
from .scoring import gain


@inlined
def receive(state: Record, setup: Record, seat: int, card: int) -> None:
    state.scores[seat] += gain(state, setup, seat, card)
    state.baskets[seat, setup.vegetable[card]] += 1


def deal(state: Record, setup: Record) -> None:
    """The state still holds the last game, so every field is set."""
    for card in range(setup.cards):
        state.pile[card] = card
    shuffle(state, state.pile, setup.cards)
    for seat in range(setup.players):
        state.scores[seat] = setup.seat_bonus[seat]
        for vegetable in range(MOST_VEGETABLES):
            state.baskets[seat, vegetable] = 0
        receive(state, setup, seat, state.pile[setup.stall + seat])
    state.face_down = setup.stall + setup.players


def legal_moves(state: Record, setup: Record, moves: np.ndarray) -> int:
    for place in range(setup.stall):
        moves[place] = place
    return setup.stall


def make_move(state: Record, setup: Record, move: int) -> None:
    card = state.pile[move]
    receive(state, setup, state.seat, card)
    state.pile[move] = state.pile[state.face_down]
    state.pile[state.face_down] = card
    state.face_down += 1


def pass_turn(state: Record, setup: Record) -> None:
    if state.turn == setup.most_turns:
        end_game(state, leaders(state, setup))
    else:
        state.seat = seat_after(setup, state.seat)


def standing(state: Record, setup: Record, seat: int) -> int:
    return state.scores[seat]


def resample_hidden(state: Record, setup: Record) -> None:
    """Without this, a searching bot would see the order of the pile."""
    shuffle(state, state.pile[state.face_down :], setup.cards - state.face_down)


def log_before(state: Record, setup: Record, move: int, log: LogBuffers) -> None:
    """Cards are valued from those logged with turn 0, which must have been dealt at random."""
    if not log.cursor[0].keep_cards:
        return
    if state.turn == 0:
        for seat in range(setup.players):
            new_card_row(log, seat, setup.label[state.pile[setup.stall + seat]], 0)
    new_card_row(log, state.seat, setup.label[state.pile[move]], state.turn + 1)
