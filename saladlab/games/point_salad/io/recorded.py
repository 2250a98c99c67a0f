"""Checking a game recorded at a real table, by playing it through the engine."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np
from pydantic import BaseModel, ValidationError

from saladlab.engine.bits import bit_count, lowest_bit
from saladlab.engine.game import Config
from saladlab.engine.position import Position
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


def replay_record(config: Config, typed: Mapping[str, Any]) -> tuple[np.ndarray, list[str]]:
    try:
        recording = Recording.model_validate(typed)
    except ValidationError as error:
        raise invalid(error.errors()) from None
    position, warnings = _lay_out(config, recording.piles)
    for number, turn in enumerate(recording.turns, 1):
        with located(f"turn {number}"):
            position = _play_turn(position, turn)
    if not position.over:
        left = counted(int(position.state.cards_left), "card")
        raise InputError(f"the record stops after turn {len(recording.turns)} with {left} still on the table.")
    winners = int(position.state.winners)
    expect("scores", recording.scores, [player.score for player in position.view().players])
    expect("winner", recording.winner, lowest_bit(winners) + 1 if bit_count(winners) == 1 else "a shared win")
    return position.states, warnings


def _lay_out(config: Config, piles: list[list[str]]) -> tuple[Position, list[str]]:
    """Replace the engine's deal with the recorded one."""
    states = Position.dealt(config, seed=1).states
    state = states[0]
    if config.rules.rounds > 1 or config.rules.starting_cards:
        raise InputError("a record holds one deal and no starting cards: leave rounds and starting_cards alone.")
    if len(piles) != config.rules.piles or not all(piles):
        raise InputError(f"piles must list {config.rules.piles} piles, each with cards.")
    cards = cards_in_play(config.rules, config.deck)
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
    state.supply[: len(config.deck.kinds)] = [kept[kind] for kind in config.deck.kinds]
    state.cards_left = place
    state.filled = 0
    state.seen[:] = 0
    refill(state, config.setup[0])
    usual = int(config.setup[0].keep)
    is_usual = (
        all(kept[kind] == usual for kind in config.deck.kinds) and max(map(len, piles)) - min(map(len, piles)) < 2
    )
    warnings = [] if is_usual else [f"the set-up is not {usual} of each vegetable in even piles."]
    return Position(config, states), warnings


def _play_turn(position: Position, turn: Turn) -> Position:
    if position.over:
        raise InputError("illegal: the game was already over.")
    ids = position.config.deck.ids
    taken = sorted(pick("card", card, ids) for card in ([turn.take] if isinstance(turn.take, str) else turn.take))
    position = position.after(_find_take(position, taken))
    if turn.flip is not None:
        flipped = pick("card", turn.flip, ids)
        flips = {position.describe(move).card.id: move for move in position.codes()[1:] if position.state.mid_turn}
        if flipped not in flips:
            cause = (
                "the rules have flip = off" if position.config.rules.flip == "off" else "the player does not hold it"
            )
            raise InputError(f"illegal flip of {flipped}: {cause}.")
        position = position.after(flips[flipped])
    elif position.state.mid_turn:
        position = position.after(KEEP)
    _check_table(position, turn)
    return position


def _market_ids(position: Position) -> list[list[str | None]]:
    return [[card.id if card else None for card in column] for column in market_cards(position.config, position.state)]


def _find_take(position: Position, taken: list[str]) -> int:
    market = _market_ids(position)
    matches = []
    for code in position.codes():
        move = position.describe(code)
        cards = [move.card.id] if move.card else [str(market[column - 1][row - 1]) for column, row in move.slots]
        if sorted(cards) == taken:
            matches.append(code)
    if len(matches) > 1:
        raise InputError(f"copies of {listing(taken)} lie in several places. Give the copies their own ids.")
    if not matches:
        tops = listing(card.id for card in position.view().offers if card) or "none"
        least, most = take_sizes(position.state, position.config.setup[0])
        size = most if least >= most else f"{least} to {most}"
        raise InputError(
            f"illegal take of {listing(taken) or 'nothing'}. Seat {position.state.seat + 1} may take one point card "
            f"({tops}) or {size} from the market ({listing(card for column in market for card in column if card)})."
        )
    return matches[0]


def _check_table(position: Position, turn: Turn) -> None:
    def spelt(cards: list[str | None]) -> list[str | None]:
        return [card and pick("card", card, position.config.deck.ids) for card in cards]

    view = position.view()
    expect("tops", turn.tops and spelt(turn.tops), [card and card.id for card in view.offers])
    expect("market", turn.market and [spelt(column) for column in turn.market], _market_ids(position))
    expect("pile_sizes", turn.pile_sizes, list(view.pile_sizes))
