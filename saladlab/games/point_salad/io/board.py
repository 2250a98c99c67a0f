"""Where Point Salad's cards lie, for `Run.board`."""

from collections.abc import Mapping, Sequence

import numpy as np

from saladlab.engine.board import BoardReader, is_listed, place
from saladlab.engine.contract import NULL, own_legal_moves
from saladlab.engine.game import Columns, Config
from saladlab.engine.jit import Record, entry_point, inlined
from saladlab.engine.rounds import total_result
from saladlab.games.point_salad.cards.deck import PointSaladDeck
from saladlab.games.point_salad.io.log import first_label, offer
from saladlab.games.point_salad.io.long_turns import chosen_move, has_long_turns, later_choices
from saladlab.games.point_salad.rules.market import pile_size, top_card
from saladlab.games.point_salad.rules.state import FLIP, NAME, VEGETABLES

ZONES = ("market", "offer", "vegetables", "point_cards")
IN_MARKET, ON_OFFER, AS_VEGETABLE, AS_POINT_CARD = range(len(ZONES))


@inlined
def note_dealt_vegetables(state: Record, setup: Record, board: Record) -> None:
    """They are still in the stock, just past the piles, the last seat's first."""
    for card in range(setup.cards):
        board.holder[card] = NULL
    dealt = state.cards_left
    for seat in range(setup.players - 1, -1, -1):
        for _ in range(setup.starting_vegetables[seat]):
            board.holder[state.stock[dealt]] = seat
            dealt += 1


@entry_point
def list_cards(state: Record, setup: Record, board: Record) -> None:
    if state.round_turn == 0:
        note_dealt_vegetables(state, setup, board)
    for slot in range(setup.piles * setup.rows):
        if state.filled >> slot & 1:
            place(board, setup, state.market[slot], IN_MARKET, NULL, slot)
    for pile in range(setup.piles):
        if pile_size(state, pile):
            place(board, setup, top_card(state, pile), ON_OFFER, NULL, pile)
    for seat in range(setup.players):
        for card in range(setup.cards):
            if board.holder[card] == seat:
                place(board, setup, card, AS_VEGETABLE, seat, NULL)
        for index in range(state.hand_size[seat]):
            place(board, setup, state.hand[seat, index], AS_POINT_CARD, seat, NULL)


@entry_point
def read_move(state: Record, setup: Record, decision: Record, board: Record) -> int:
    """A take is legal on almost any deal, so its first card is checked too."""
    move = chosen_move(state, setup, decision.move)
    if not is_listed(board, own_legal_moves(state, setup, board.moves), move):
        return NULL
    slots = max(move - VEGETABLES, 0)
    taken = first_label(state, setup, slots) if slots else offer(state, setup, move)
    if decision.opens_turn and decision.card != taken:
        return NULL
    for slot in range(setup.piles * setup.rows):
        if slots >> slot & 1:
            board.holder[state.market[slot]] = state.seat
    if FLIP <= move < NAME:
        board.holder[move - FLIP] = state.seat
    return move


class PointSaladBoardReader(BoardReader):
    zones = ZONES
    list_cards = staticmethod(list_cards)
    read_move = staticmethod(read_move)

    def deck_columns(self, deck: PointSaladDeck) -> list[tuple[str, Sequence[str] | Sequence[int]]]:
        return [("vegetable", [card.vegetable for card in deck.cards])]

    def later_moves(self, config: Config, tables: Mapping[str, Columns]) -> tuple[np.ndarray, np.ndarray]:
        return later_choices(tables) if has_long_turns(config.rules) else super().later_moves(config, tables)

    def restore_round(self, state: Record, setup: Record, results: Sequence[float], winners: int) -> None:
        super().restore_round(state, setup, results, winners)
        for seat in range(setup.players):
            state.banked[seat] = total_result(state, seat, state.round_index + 1)
