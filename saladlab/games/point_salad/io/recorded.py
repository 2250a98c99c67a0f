"""Checking a game recorded at a real table, by playing it through the engine."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, ValidationError

from saladlab.bots.match import Match
from saladlab.bots.table import Table
from saladlab.engine.bits import bit_count, lowest_bit
from saladlab.errors import InputError, invalid, located, pick
from saladlab.games.point_salad.cards.in_play import cards_in_play
from saladlab.games.point_salad.io.end_positions import expect
from saladlab.games.point_salad.io.view import market_cards
from saladlab.games.point_salad.rules.market import refill
from saladlab.games.point_salad.rules.moves import take_sizes
from saladlab.games.point_salad.rules.state import KEEP
from saladlab.words import counted, listing


class Turn(BaseModel):
    take: list[str] | str
    flip: str | None = None
    tops: list[str | None] | None = None
    market: list[list[str | None]] | None = None
    pile_sizes: list[int] | None = None


class Recording(BaseModel):
    piles: list[list[str]]
    turns: list[Turn]
    scores: list[int] | None = None
    winner: int | None = None


def replay_record(match: Match, typed: Mapping[str, Any]) -> tuple[Table, list[str]]:
    try:
        recording = Recording.model_validate(typed)
    except ValidationError as error:
        raise invalid(error.errors()) from None
    table = Table(match, tables=())
    table.begin(1)
    warnings = _lay_out(table, recording.piles)
    for number, turn in enumerate(recording.turns, 1):
        with located(f"turn {number}"):
            _play_turn(table, turn)
    if table.playing:
        left = counted(int(table.state.cards_left), "card")
        raise InputError(f"the record stops after turn {len(recording.turns)} with {left} still on the table.")
    winners = int(table.state.winners)
    expect("scores", recording.scores, [player.score for player in table.view().players])
    expect("winner", recording.winner, lowest_bit(winners) + 1 if bit_count(winners) == 1 else "a shared win")
    return table, warnings


def _lay_out(table: Table, piles: list[list[str]]) -> list[str]:
    """Replace the engine's deal with the recorded one."""
    match, state = table.match, table.state
    if match.rules.rounds > 1 or match.rules.starting_cards:
        raise InputError("a record holds one deal and no starting cards: leave rounds and starting_cards alone.")
    if len(piles) != match.rules.piles or not all(piles):
        raise InputError(f"piles must list {match.rules.piles} piles, each with cards.")
    cards = cards_in_play(match.rules, match.deck)
    unused: dict[str, list[int]] = {}
    for index, card in enumerate(cards):
        unused.setdefault(card.id, []).append(index)
    place = 0
    for pile, card_ids in enumerate(piles):
        state.pile_top[pile] = place
        for card_id in card_ids:
            if not (copies := unused[pick("card", card_id, unused)]):
                raise InputError(f"{card_id} is in the piles more often than in the deck.")
            state.stock[place] = copies.pop()
            place += 1
        state.pile_end[pile] = place
    kept = Counter(cards[index].vegetable for index in state.stock[:place])
    state.supply[: len(match.deck.kinds)] = [kept[kind] for kind in match.deck.kinds]
    state.cards_left = place
    state.filled = 0
    state.seen[:] = 0
    refill(state, match.setup[0])
    usual = int(match.setup[0].keep)
    is_usual = all(kept[kind] == usual for kind in match.deck.kinds) and max(map(len, piles)) - min(map(len, piles)) < 2
    return [] if is_usual else [f"the set-up is not {usual} of each vegetable in even piles."]


def _play_turn(table: Table, turn: Turn) -> None:
    if not table.playing:
        raise InputError("illegal: the game was already over.")
    ids = table.match.deck.ids
    taken = sorted(pick("card", card, ids) for card in ([turn.take] if isinstance(turn.take, str) else turn.take))
    table.play(_find_take(table, taken))
    if turn.flip is not None:
        flipped = pick("card", turn.flip, ids)
        flips = {table.describe(move).card.id: move for move in table.legal_moves()[1:] if table.state.mid_turn}
        if flipped not in flips:
            cause = "the rules have flip = off" if table.match.rules.flip == "off" else "the player does not hold it"
            raise InputError(f"illegal flip of {flipped}: {cause}.")
        table.play(flips[flipped])
    elif table.state.mid_turn:
        table.play(KEEP)
    _check_table(table, turn)


def _market_ids(table: Table) -> list[list[str | None]]:
    return [[card.id if card else None for card in column] for column in market_cards(table.match, table.state)]


def _find_take(table: Table, taken: list[str]) -> int:
    market = _market_ids(table)
    matches = []
    for code in table.legal_moves():
        move = table.describe(code)
        cards = [move.card.id] if move.card else [str(market[column - 1][row - 1]) for column, row in move.slots]
        if sorted(cards) == taken:
            matches.append(code)
    if len(matches) > 1:
        raise InputError(f"copies of {listing(taken)} lie in several places. Give the copies their own ids.")
    if not matches:
        tops = listing(card.id for card in table.view().offers if card) or "none"
        least, most = take_sizes(table.state, table.match.setup[0])
        size = most if least >= most else f"{least} to {most}"
        raise InputError(
            f"illegal take of {listing(taken) or 'nothing'}. Seat {table.state.seat + 1} may take one point card "
            f"({tops}) or {size} from the market ({listing(card for column in market for card in column if card)})."
        )
    return matches[0]


def _check_table(table: Table, turn: Turn) -> None:
    def spelt(cards: list[str | None]) -> list[str | None]:
        return [card and pick("card", card, table.match.deck.ids) for card in cards]

    view = table.view()
    expect("tops", turn.tops and spelt(turn.tops), [card and card.id for card in view.offers])
    expect("market", turn.market and [spelt(column) for column in turn.market], _market_ids(table))
    expect("pile_sizes", turn.pile_sizes, list(view.pile_sizes))
