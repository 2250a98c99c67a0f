"""Scoring end positions that people typed in."""

from collections.abc import Mapping
from typing import Annotated, Any

import numpy as np
from pydantic import BaseModel, Field, ValidationError

from saladlab.engine.game import SeatScore
from saladlab.errors import InputError, invalid, located, pick
from saladlab.games.decks import singular
from saladlab.games.point_salad.cards.deck import PointSaladDeck
from saladlab.games.point_salad.cards.in_play import cards_in_play
from saladlab.games.point_salad.rules.clauses import TOTAL
from saladlab.games.point_salad.rules.flow import add_vegetable
from saladlab.games.point_salad.rules.options import PointSaladRules
from saladlab.games.point_salad.rules.scoring import card_score
from saladlab.games.point_salad.rules.state import STATE
from saladlab.games.point_salad.setup import scoring_setup
from saladlab.limits import MAX_CARDS, MAX_PLAYERS


class Holding(BaseModel):
    vegetables: dict[str, Annotated[int, Field(ge=0, le=MAX_CARDS)]]
    cards: list[str] = Field(max_length=MAX_CARDS)


class Position(BaseModel):
    players: list[Holding] = Field(min_length=2, max_length=MAX_PLAYERS)
    scores: list[int] | None = None
    card_scores: list[list[int]] | None = None


def expect(what: str, recorded: object, actual: object) -> None:
    """Check a field that a record may leave out."""
    if recorded is not None and recorded != actual:
        raise InputError(f"{what} is recorded as {recorded}, but the rules give {actual}.")


def score_position(rules: PointSaladRules, deck: PointSaladDeck, typed: Mapping[str, Any]) -> list[SeatScore]:
    try:
        position = Position.model_validate(typed)
    except ValidationError as error:
        raise invalid(error.errors()) from None
    players = len(position.players)
    rules = PointSaladRules.for_table(rules.model_dump(), players)
    setup = scoring_setup(rules, deck, players)[0]
    state = np.zeros(1, STATE)[0]
    cards = {card.id: (index, card) for index, card in enumerate(cards_in_play(rules, deck))}
    hands = []
    for seat, holding in enumerate(position.players):
        with located(f"seat {seat + 1}"):
            hands.append([cards[pick("card", card_id, cards)] for card_id in holding.cards])
            for name, count in holding.vegetables.items():
                kind = deck.kinds.index(pick("vegetable", singular(name, deck.kinds), deck.kinds))
                add_vegetable(state, seat, kind, count)
                if state.vegetables[seat, TOTAL] > MAX_CARDS:
                    raise InputError(f"more than the limit of {MAX_CARDS} cards.")
    points = [[int(card_score(state, setup, seat, index)) for index, _ in hand] for seat, hand in enumerate(hands)]
    totals = [sum(each) + int(setup.seat_bonus[seat]) for seat, each in enumerate(points)]
    expect("card_scores", position.card_scores, points)
    expect("scores", position.scores, totals)
    return [
        SeatScore(total, [(card, value) for (_, card), value in zip(hand, each, strict=True)])
        for total, hand, each in zip(totals, hands, points, strict=True)
    ]
