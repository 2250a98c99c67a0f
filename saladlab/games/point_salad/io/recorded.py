"""Checking a game recorded at a real table, by playing it through the engine."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, ValidationError

from saladlab.engine.game import Config, ReadRecord
from saladlab.engine.position import Position
from saladlab.errors import InputError, invalid, located, pick
from saladlab.games.decks import singular
from saladlab.games.point_salad.cards.in_play import cards_in_play, kinds_in_play, real_kinds
from saladlab.games.point_salad.io.end_positions import expect
from saladlab.games.point_salad.io.view import market_cards
from saladlab.games.point_salad.rules.market import refill
from saladlab.games.point_salad.rules.moves import open_piles, take_sizes
from saladlab.games.point_salad.rules.state import KEEP, NAME
from saladlab.words import counted, listing


class RecordedTurn(BaseModel):
    take: list[str] | str
    flip: list[str] | str | None = None
    wild: list[str] | str | None = None  # the kinds named, in order
    tops: list[str | None] | None = None
    market: list[list[str | None]] | None = None
    pile_sizes: list[int] | None = None


class Recording(BaseModel):
    piles: list[list[str]]
    turns: list[RecordedTurn]
    scores: list[int] | None = None
    winner: int | None = None
    unfinished: bool = False


class Progress:
    """The moves made so far, and where they have led."""

    def __init__(self, opening: Position) -> None:
        self.position = opening
        self.moves: list[int] = []

    def play(self, move: int) -> None:
        self.position = self.position.after(move)
        self.moves.append(move)


def read_record(config: Config, typed: Mapping[str, Any], may_stop_early: bool) -> ReadRecord:
    try:
        recording = Recording.model_validate(typed)
    except ValidationError as error:
        raise invalid(error.errors()) from None
    opening, warnings = _lay_out(config, recording.piles)
    progress = Progress(opening)
    for number, turn in enumerate(recording.turns, 1):
        with located(f"turn {number}"):
            _play_turn(progress, turn)
    end = progress.position
    if end.over:
        expect("scores", recording.scores, [player.score for player in end.view().players])
        expect("winner", recording.winner, end.winners[0] if len(end.winners) == 1 else "a shared win")
    else:
        left = counted(int(end.state.cards_left), "card")
        stop = f"the record stops after turn {len(recording.turns)} with {left} still on the table."
        if not (may_stop_early or recording.unfinished):
            raise InputError(f'{stop} If the game was left there, add "unfinished": true.')
        warnings.append(stop)
    return ReadRecord(opening, progress.moves, end, warnings)


def _lay_out(config: Config, piles: list[list[str]]) -> tuple[Position, list[str]]:
    """Replace the engine's deal with the recorded one."""
    states = Position.dealt(config, seed=1).states
    state = states[0]
    setup = config.setup[0]
    if setup.rounds > 1 or setup.starting_cards.any() or setup.starting_vegetables.any():
        raise InputError(
            "a record holds one deal and no starting cards: leave rounds, starting_cards and starting_vegetables alone."
        )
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
    counts = [kept[kind] for kind in kinds_in_play(config.rules, config.deck)]
    state.supply[: len(counts)] = counts
    state.cards_left = place
    state.filled = 0
    state.seen[:] = 0
    refill(state, setup)
    usual = [setup.keep if kind < setup.kinds else setup.keep_wild for kind in range(len(counts))]
    is_usual = counts == usual and max(map(len, piles)) - min(map(len, piles)) < 2
    wilds = f" and {counted(int(setup.keep_wild), 'wild card')}" if setup.wild else ""
    warnings = [] if is_usual else [f"the set-up is not {setup.keep} of each vegetable{wilds} in even piles."]
    return Position(config, states), warnings


def _as_list(typed: list[str] | str | None) -> list[str]:
    return [typed] if isinstance(typed, str) else list(typed or ())


def _play_turn(progress: Progress, turn: RecordedTurn) -> None:
    if progress.position.over:
        raise InputError("illegal: the game was already over.")
    ids, names = progress.position.config.deck.ids, _as_list(turn.wild)
    taken = sorted(pick("card", card, ids) for card in _as_list(turn.take))
    progress.play(_find_take(progress.position, taken))
    _name_wilds(progress, names)
    for earlier, card in enumerate(_as_list(turn.flip)):
        progress.play(_find_flip(progress.position, pick("card", card, ids), earlier))
        _name_wilds(progress, names)
    if names:
        raise InputError(f"wild names {listing(names)}, but there is no wild card left to name.")
    if progress.position.state.mid_turn:
        progress.play(KEEP)
    _check_table(progress.position, turn)


def _name_wilds(progress: Progress, names: list[str]) -> None:
    """Uses up `names` from the front."""
    config = progress.position.config
    kinds = real_kinds(config.rules, config.deck)
    while progress.position.state.unnamed:
        if not names:
            raise InputError(f'a wild card has no kind. Give one for each, as in "wild": ["{kinds[0]}"].')
        progress.play(NAME + kinds.index(pick("vegetable", singular(names.pop(0), kinds), kinds)))


def _find_flip(position: Position, card_id: str, earlier_flips: int) -> int:
    flip = position.config.rules.flip
    if flip == "off" or (flip == "once" and earlier_flips):
        raise InputError(f"illegal flip of {card_id}: the rules have flip = {flip}.")
    for code, move in zip(position.codes(), position.moves(), strict=True):
        if move.action == "flip" and move.card.id == card_id:
            return code
    raise InputError(f"illegal flip of {card_id}: the player does not hold it.")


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
        tops = listing(move.card.id for move in position.moves() if move.card) or "none"
        if position.state.stocked and not open_piles(position.state, position.config.setup[0]):
            tops = f"none, at hand_limit = {position.config.rules.hand_limit}"
        least, most = take_sizes(position.state, position.config.setup[0])
        size = most if least >= most else f"{least} to {most}"
        raise InputError(
            f"illegal take of {listing(taken) or 'nothing'}. Seat {position.state.seat + 1} may take one point card "
            f"({tops}) or {size} from the market ({listing(card for column in market for card in column if card)})."
        )
    return matches[0]


def _check_table(position: Position, turn: RecordedTurn) -> None:
    def spelt(cards: list[str | None]) -> list[str | None]:
        return [card and pick("card", card, position.config.deck.ids) for card in cards]

    view = position.view()
    expect("tops", turn.tops and spelt(turn.tops), [card and card.id for card in view.offers])
    expect("market", turn.market and [spelt(column) for column in turn.market], _market_ids(position))
    expect("pile_sizes", turn.pile_sizes, list(view.pile_sizes))
