"""Scoring end positions that people typed in."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError

from saladlab.engine.game import SeatScore
from saladlab.errors import InputError, invalid, located, pick
from saladlab.games.decks import singular
from saladlab.games.point_salad.cards.deck import PointSaladDeck
from saladlab.games.point_salad.cards.in_play import cards_in_play, real_kinds
from saladlab.games.point_salad.cards.lookup import card_by_id_or_text
from saladlab.games.point_salad.io.condition_scorer import ConditionScorer, Holdings
from saladlab.games.point_salad.rules.options import PointSaladRules
from saladlab.limits import MAX_CARDS, MAX_PLAYERS


class EndHolding(BaseModel):
    vegetables: dict[str, Annotated[int, Field(ge=0, le=MAX_CARDS)]]
    cards: list[str] = Field(max_length=MAX_CARDS)


class EndPosition(BaseModel):
    players: list[EndHolding] = Field(min_length=2, max_length=MAX_PLAYERS)
    scores: list[int] | None = None
    card_scores: list[list[int]] | None = None


def expect(what: str, recorded: object, actual: object) -> None:
    """Check a field that a record may leave out."""
    if recorded is not None and recorded != actual:
        raise InputError(f"{what} is recorded as {recorded}, but the rules give {actual}.")


def score_position(rules: PointSaladRules, deck: PointSaladDeck, typed: Mapping[str, Any]) -> list[SeatScore]:
    try:
        position = EndPosition.model_validate(typed)
    except ValidationError as error:
        raise invalid(error.errors()) from None
    players = len(position.players)
    rules = PointSaladRules.for_table(rules.model_dump(), players)
    cards = cards_in_play(rules, deck)
    hands, table = [], []
    for seat, holding in enumerate(position.players):
        with located(f"seat {seat + 1}"):
            hands.append([card_by_id_or_text(typed_card, cards, deck.kinds) for typed_card in holding.cards])
            families = Counter(card.family for card in hands[-1])
            table.append(Holdings(_vegetables(holding, real_kinds(rules, deck)), len(holding.cards), families))
    points = [
        ConditionScorer(rules, deck, players, [card.condition for card in hand]).points(table, seat)
        for seat, hand in enumerate(hands)
    ]
    totals = [sum(each) + bonus for each, bonus in zip(points, rules.seat_values("seat_bonus", players), strict=True)]
    expect("card_scores", position.card_scores, points)
    expect("scores", position.scores, totals)
    return [
        SeatScore(total, list(zip(hand, each, strict=True)))
        for total, hand, each in zip(totals, hands, points, strict=True)
    ]


def _vegetables(holding: EndHolding, kinds: tuple[str, ...]) -> Counter[str]:
    held: Counter[str] = Counter()
    for name, count in holding.vegetables.items():
        held[pick("vegetable", singular(name, kinds), kinds)] += count
    if held.total() > MAX_CARDS:
        raise InputError(f"more than the limit of {MAX_CARDS} cards.")
    return held
