"""Greek Salad's house rules."""

from typing import Any, Literal

from pydantic import Field

from saladlab.engine.options import Rules, by_seat
from saladlab.games.greek_salad.rules.state import MAX_ROUNDS
from saladlab.limits import MAX_DRAW


def _specials(kind: str) -> Any:
    return Field(None, ge=0, le=12, description=f"How many {kind} cards there are. Auto is the deck's own number.")


class GreekSaladRules(Rules):
    hand_size: tuple[int, ...] = by_seat(
        (6,), 1, 124, range(3, 11), "Cards dealt to each player, or by seat such as 7,6,6,6."
    )
    draw: Literal["forced", "free", "until-playable"] = Field(
        "forced",
        description="Forced: draw only when unable to play. Free: may draw instead, unless salted. "
        "Until-playable: as forced, but go on until a card can be played.",
    )
    draw_count: int = Field(1, ge=1, le=MAX_DRAW, description="Cards taken on a draw.")
    play_after_draw: bool = Field(False, description="Whether one card just drawn may be played at once.")
    step: int = Field(1, ge=0, le=3, description="The least difference in amount that counts as more or fewer.")
    new_ingredients: bool = Field(False, description="Whether an ingredient that the top card lacks counts as 0.")
    salt: int | None = _specials("salt")
    bowl: int | None = _specials("bowl")
    chef: int | None = _specials("chef")
    salt_chain: bool = Field(True, description="Whether salt may be answered with salt.")
    salt_penalty: int = Field(0, ge=0, le=MAX_DRAW, description="Cards drawn by whoever mixes.")
    salt_stacks: bool = Field(False, description="Whether salt_penalty is drawn once for each salt in the chain.")
    chef_lasts: Literal["until-special", "one-card", "one-round"] = Field(
        "until-special",
        description="An order also ends at the next vegetable (one-card) or after its giver's next turn "
        "(one-round). A special always ends it.",
    )
    chef_strict: bool = Field(
        False, description="Whether more-or-fewer must hold on the demanded ingredient, if the top card shows it."
    )
    special_finish: bool = Field(False, description="Whether the last card may be a special.")
    reshuffle: Literal["both", "vegetables", "none"] = Field(
        "both", description="Which played piles become the new draw pile when it runs out."
    )
    equal_turns: bool = Field(
        False, description="Whether the lap is finished once someone is out. All who go out in it tie."
    )
    tie_break: Literal["shared", "biggest-card"] = Field(
        "shared", description="Who wins a tie under equal_turns: all, or whoever went out on the most ingredients."
    )
    rounds: int = Field(1, ge=1, le=MAX_ROUNDS, description="Deals played. The start moves one seat on.")
    rounds_won_by: Literal["most-wins", "fewest-cards"] = Field(
        "most-wins",
        description="What wins a game of several rounds: the most rounds, or the fewest cards left in all. "
        "The other breaks ties.",
    )
    max_turns: int = Field(1000, ge=1, le=100_000, description="Turns after which a deal is stopped as capped.")


PRESETS: dict[str, dict[str, Any]] = {"base": {}}
