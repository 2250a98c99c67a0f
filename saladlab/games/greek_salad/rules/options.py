"""Greek Salad's house rules."""

from typing import Annotated, Any, Literal

from pydantic import Field

from saladlab.engine.levers import ROUNDS
from saladlab.engine.options import Rules, by_seat
from saladlab.games.greek_salad.rules import levers
from saladlab.games.greek_salad.rules.state import MAX_ROUNDS
from saladlab.limits import MAX_DRAW


def _specials(kind: str) -> Any:
    return Field(None, ge=0, le=12, description=f"How many {kind} cards there are. Auto is the deck's own number.")


class GreekSaladRules(Rules):
    hand_size: Annotated[tuple[int, ...], levers.HAND_SIZE] = by_seat(
        (6,), 1, 124, range(3, 11), "Cards dealt to each player, or by seat such as 7,6,6,6."
    )
    draw: Annotated[Literal["forced", "free", "until-playable"], levers.DRAW] = Field(
        "forced",
        description="Forced: draw only when unable to play. Free: may draw instead, unless salted. "
        "Until-playable: as forced, but go on until a card can be played.",
    )
    draw_count: Annotated[int, levers.DRAW_COUNT] = Field(1, ge=1, le=MAX_DRAW, description="Cards taken on a draw.")
    play_after_draw: Annotated[bool, levers.PLAY_AFTER_DRAW] = Field(
        False, description="Whether one card just drawn may be played at once."
    )
    step: Annotated[int, levers.STEP] = Field(
        1, ge=0, le=3, description="The least difference in amount that counts as more or fewer."
    )
    new_ingredients: Annotated[bool, levers.NEW_INGREDIENTS] = Field(
        False, description="Whether an ingredient that the top card lacks counts as 0."
    )
    salt: Annotated[int | None, levers.SALT] = _specials("salt")
    bowl: Annotated[int | None, levers.BOWL] = _specials("bowl")
    chef: Annotated[int | None, levers.CHEF] = _specials("chef")
    salt_chain: Annotated[bool, levers.SALT_CHAIN] = Field(True, description="Whether salt may be answered with salt.")
    salt_penalty: Annotated[int, levers.SALT_PENALTY] = Field(
        0, ge=0, le=MAX_DRAW, description="Cards drawn by whoever mixes."
    )
    salt_stacks: Annotated[bool, levers.SALT_STACKS] = Field(
        False, description="Whether salt_penalty is drawn once for each salt in the chain."
    )
    chef_lasts: Annotated[Literal["until-special", "one-card", "one-round"], levers.CHEF_LASTS] = Field(
        "until-special",
        description="An order also ends at the next vegetable (one-card) or after its giver's next turn "
        "(one-round). A special always ends it.",
    )
    chef_strict: Annotated[bool, levers.CHEF_STRICT] = Field(
        False, description="Whether more-or-fewer must hold on the demanded ingredient, if the top card shows it."
    )
    special_finish: Annotated[bool, levers.SPECIAL_FINISH] = Field(
        False, description="Whether the last card may be a special."
    )
    reshuffle: Annotated[Literal["both", "vegetables", "none"], levers.RESHUFFLE] = Field(
        "both", description="Which played piles become the new draw pile when it runs out."
    )
    equal_turns: Annotated[bool, levers.EQUAL_TURNS] = Field(
        False, description="Whether the lap is finished once someone is out. All who go out in it tie."
    )
    tie_break: Annotated[Literal["shared", "biggest-card"], levers.TIE_BREAK] = Field(
        "shared", description="Who wins a tie under equal_turns: all, or whoever went out on the most ingredients."
    )
    rounds: Annotated[int, ROUNDS] = Field(
        1, ge=1, le=MAX_ROUNDS, description="Deals played. The start moves one seat on."
    )
    rounds_won_by: Annotated[Literal["most-wins", "fewest-cards"], levers.ROUNDS_WON_BY] = Field(
        "most-wins",
        description="What wins a game of several rounds: the most rounds, or the fewest cards left in all. "
        "The other breaks ties.",
    )
    max_turns: Annotated[int, levers.MAX_TURNS] = Field(
        1000, ge=1, le=100_000, description="Turns after which a deal is stopped as capped."
    )


PRESETS: dict[str, dict[str, Any]] = {"base": {}}
