"""What special cards do: a short function for each effect, and the table of them.

A function gets the effect's number: the amount on the card, or the choice that its player made. It runs once the card
has left the hand.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum

from saladlab.engine.jit import Record, compiled, inlined
from saladlab.games.greek_salad.rules.piles import hand_out
from saladlab.games.greek_salad.rules.seats import next_seat, rival_chosen, seat_at
from saladlab.games.greek_salad.rules.state import MOST_HANDED

Act = Callable[[Record, Record, int], None]


@inlined
def salt(state: Record, setup: Record, _: int) -> None:
    state.salts = state.salts + 1 if state.salted else 1
    state.salted = 1


@inlined
def bowl(state: Record, setup: Record, _: int) -> None:
    state.fewer ^= 1


@inlined
def chef(state: Record, setup: Record, order: int) -> None:
    state.order = order


@compiled
def skip(state: Record, setup: Record, _: int) -> None:
    state.skipped |= 1 << next_seat(state, setup)


@compiled
def reverse(state: Record, setup: Record, _: int) -> None:
    if setup.players > 2 and not state.finishers:
        state.reversed ^= 1


@compiled
def next_draws(state: Record, setup: Record, count: int) -> None:
    hand_out(state, setup, next_seat(state, setup), count)


@compiled
def others_draw(state: Record, setup: Record, count: int) -> None:
    for distance in range(1, setup.players):
        hand_out(state, setup, seat_at(state, setup, distance), count)


@compiled
def swap_hands(state: Record, setup: Record, choice: int) -> None:
    """Whoever has gone out stays out."""
    seat, rival = state.seat, rival_chosen(state, setup, choice)
    if state.hand_size[seat] and state.hand_size[rival]:
        state.hand_size[seat], state.hand_size[rival] = state.hand_size[rival], state.hand_size[seat]
        for word in range(setup.words):
            state.hand[seat, word], state.hand[rival, word] = state.hand[rival, word], state.hand[seat, word]


@compiled
def play_again(state: Record, setup: Record, _: int) -> None:
    if state.hand_size[state.seat] and not state.finishers:
        state.plays_again = 1


class PlayersPick(Enum):
    NOTHING = 0
    ORDER = 1
    RIVAL = 2


@dataclass(frozen=True)
class CardEffect:
    name: str
    act: Act
    typed: str = ""  # a regular expression for what people call it, with # for its amount; none for a printed special
    most: int = 0  # its largest amount, if it has one
    pick: PlayersPick = PlayersPick.NOTHING
    answers_salt: bool = False
    changes_turn_order: bool = False


NEXT = "(?:next|following)(?: player| seat)?"
OTHERS = "(?:(?:all |each |every )?(?:other|rival|opponent)s?(?: players?)?|every(?:one|body) else)"
ANYONE = "(?:(?:any |another )?(?:player|rival|opponent)|anyone)"
DRAWS = "(?:draws?|takes?|picks? up)"

# The printed specials come first, in the order of their kinds. Each is a kind of card with one effect.
EFFECTS = (
    CardEffect("salt", salt, answers_salt=True),
    CardEffect("bowl", bowl),
    CardEffect("chef", chef, pick=PlayersPick.ORDER),
    CardEffect(
        "skip",
        skip,
        f"skip(?: {NEXT}(?: turn)?)?|(?:{NEXT} )?(?:(?:loses|misses|skips) (?:next )?(?:turn|go)|is skipped|skips)",
    ),
    CardEffect(
        "reverse",
        reverse,
        "reverses?(?: (?:direction|(?:turn )?order)(?: of play)?| play)?|(?:change|switch) direction(?: of play)?",
        changes_turn_order=True,
    ),
    CardEffect("next draws", next_draws, f"{NEXT} {DRAWS} #|\\+ ?#", most=MOST_HANDED),
    CardEffect("others draw", others_draw, f"{OTHERS} {DRAWS} #", most=MOST_HANDED),
    CardEffect(
        "swap hands",
        swap_hands,
        f"(?:swap|trade|exchange|switch) (?:your )?hands?(?: with {ANYONE})?|swap",
        pick=PlayersPick.RIVAL,
    ),
    CardEffect(
        "play again",
        play_again,
        "(?:you )?(?:(?:play|go) again|(?:take |get )?(?:extra|another) turn)",
        changes_turn_order=True,
    ),
)
BY_NAME = {effect.name: effect for effect in EFFECTS}
PRINTED = tuple(effect for effect in EFFECTS if not effect.typed)
OWN_EFFECTS = tuple(effect for effect in EFFECTS if effect.typed)


@inlined
def _no_such_row(state: Record, setup: Record, row: int, number: int) -> None:
    pass


def _dispatcher(first: int) -> Callable[[Record, Record, int, int], None]:
    """Compiled code cannot index a table of functions, so this unrolls its rows from `first` into a chain of tests."""
    if first == len(EFFECTS):
        return _no_such_row
    act, later_rows = EFFECTS[first].act, _dispatcher(first + 1)

    def dispatch(state: Record, setup: Record, row: int, number: int) -> None:
        if row == first:
            act(state, setup, number)
        else:
            later_rows(state, setup, row, number)

    dispatch.__name__ = dispatch.__qualname__ = f"carry_out_from_{act.__name__}"  # each needs a symbol of its own
    return inlined(dispatch)


carry_out = _dispatcher(0)
