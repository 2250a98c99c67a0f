"""Where Greek Salad's cards lie, for `Run.board`."""

from collections.abc import Sequence

from saladlab.engine.bits import lowest_bit
from saladlab.engine.board import BoardReader, is_listed, place
from saladlab.engine.contract import NULL, own_legal_moves
from saladlab.engine.jit import Record, entry_point
from saladlab.games.greek_salad.cards.deck import GreekSaladDeck
from saladlab.games.greek_salad.rules.moves import move_without_card
from saladlab.games.greek_salad.rules.state import WORD_BITS

ZONES = ("top", "hand")
ON_TOP, IN_HAND = range(len(ZONES))


@entry_point
def list_cards(state: Record, setup: Record, board: Record) -> None:
    place(board, setup, state.top, ON_TOP, NULL, NULL)
    for seat in range(setup.players):
        for word in range(setup.words):
            cards = state.hand[seat, word]
            while cards:
                place(board, setup, word * WORD_BITS + lowest_bit(cards), IN_HAND, seat, NULL)
                cards &= cards - 1


@entry_point
def read_move(state: Record, setup: Record, decision: Record, board: Record) -> int:
    """A player may always go without a card, since a rule file may have refused them all."""
    move = int(decision.move)
    is_legal = is_listed(board, own_legal_moves(state, setup, board.moves), move)
    return move if is_legal or move == move_without_card(state, setup) else NULL


class GreekSaladBoardReader(BoardReader):
    zones = ZONES
    list_cards = staticmethod(list_cards)
    read_move = staticmethod(read_move)

    def deck_columns(self, deck: GreekSaladDeck) -> list[tuple[str, Sequence[str] | Sequence[int]]]:
        amounts = [(name, [card.amount(name) for card in deck.catalogue]) for name in deck.kinds]
        return [("kind", [card.kind for card in deck.catalogue]), *amounts]
