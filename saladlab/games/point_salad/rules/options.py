"""Point Salad's house rules."""

from typing import Annotated, Literal

from pydantic import Field

from saladlab.engine.levers import ROUNDS
from saladlab.engine.options import Rules, by_seat, optional
from saladlab.games.point_salad.rules import levers
from saladlab.games.point_salad.rules.state import MAX_ROUNDS, MAX_STARTING_VEGETABLES
from saladlab.limits import MAX_CARDS, MAX_PILES, MAX_POINTS, MAX_ROWS, MAX_TAKE

CARDS_PER_PLAYER = 3


class PointSaladRules(Rules):
    flip: Annotated[Literal["off", "once", "any"], levers.FLIP] = Field(
        "off", description="How many point cards a player may turn into their vegetables, for good, to end a turn."
    )
    tie_break: Annotated[Literal["last-mover", "later-seat", "most-vegetables", "shared"], levers.TIE_BREAK] = Field(
        "last-mover", description="Who wins among players tied on points. A tie on vegetables too is shared."
    )
    empty_pile: Annotated[Literal["split", "bottom", "stay"], levers.EMPTY_PILE] = Field(
        "split",
        description="When a pile runs out: split the largest, fill its slots from the bottom of the largest, "
        "or leave it empty.",
    )
    cards_per_vegetable: Annotated[int | None, levers.deck_size(CARDS_PER_PLAYER)] = Field(
        None,
        ge=1,
        le=MAX_CARDS,
        description="Cards kept of each vegetable. Auto is 3 a player, or all of the scarcest vegetable if fewer.",
    )
    piles: Annotated[int, levers.PILES] = Field(
        3, ge=2, le=MAX_PILES, description="Piles, each with a market column below it."
    )
    market_rows: Annotated[int, levers.MARKET_ROWS] = Field(
        2, ge=1, le=MAX_ROWS, description="Slots in each market column."
    )
    take: Annotated[int, levers.TAKE] = Field(2, ge=1, le=MAX_TAKE, description="Vegetables taken in one turn.")
    take_fewer: Annotated[bool, levers.TAKE_FEWER] = Field(
        False, description="Whether a player may take fewer vegetables, but at least one."
    )
    first_take: Annotated[int | None, levers.FIRST_TAKE] = Field(
        None, ge=1, le=MAX_TAKE, description="Vegetables allowed on the game's first turn. Auto is as take."
    )
    turn_order: Annotated[Literal["clockwise", "snake", "rotating"], levers.TURN_ORDER] = Field(
        "clockwise",
        description="Snake runs to the last seat and then back. Rotating starts each lap one seat later.",
    )
    equal_turns: Annotated[bool, levers.EQUAL_TURNS] = Field(
        False, description="Whether to stop before a lap when fewer than take x players cards are left."
    )
    majority_ties: Annotated[Literal["score", "nobody", "split"], levers.MAJORITY_TIES] = Field(
        "score",
        description="A tie on a most or fewest card: all score, none do, or they split it, rounded down.",
    )
    zero_is_even: Annotated[bool, levers.ZERO_IS_EVEN] = Field(
        False, description="Whether having none of a vegetable scores as even."
    )
    seat_bonus: Annotated[tuple[int, ...], levers.SEAT_BONUS] = by_seat(
        (), -MAX_POINTS, MAX_POINTS, range(41), "Points added by seat, such as 0,2,5,7. Bots see them."
    )
    starting_cards: Annotated[int | tuple[int, ...], levers.STARTING_CARDS] = by_seat(
        0, 0, 2, range(3), "Point cards dealt to each player before the piles, or by seat such as 0,0,1."
    )
    starting_vegetables: Annotated[int | tuple[int, ...], levers.STARTING_VEGETABLES] = by_seat(
        0,
        0,
        MAX_STARTING_VEGETABLES,
        range(MAX_STARTING_VEGETABLES + 1),
        "Vegetables dealt to each player before the piles, or by seat such as 0,1,1.",
    )
    hand_limit: Annotated[int | None, levers.HAND_LIMIT] = optional(
        "A player with this many point cards may take no more.", ge=1, le=20
    )
    wild: Annotated[str | None, levers.WILD] = optional(
        "A vegetable of the deck whose cards become whichever kind their taker names."
    )
    rounds: Annotated[int, ROUNDS] = Field(
        1, ge=1, le=MAX_ROUNDS, description="Deals played and added up. The start moves one seat on."
    )
    rounds_won_by: Annotated[Literal["total", "most-wins"], levers.ROUNDS_WON_BY] = Field(
        "total", description="What wins a game of several rounds: the most points, or the most rounds and then points."
    )
    ban: Annotated[tuple[str, ...], levers.BAN] = Field((), description="Card ids or families to leave out.")


PRESETS = {"base": {}, "printed": {"flip": "once", "tie_break": "later-seat"}}
