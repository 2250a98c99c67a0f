"""Point Salad's records and move codes.

A card is its index among the physical cards, which are sorted by vegetable. The piles are ranges of one
array, `stock`, top card first, so a split moves no card. Market slot = pile * rows + row.

Moves: 0-4 take that pile's top card; KEEP declines to flip; FLIP + card flips that point card; NAME + kind
makes a wild card that kind; VEGETABLES + a bit set of slots takes those vegetables.

Wild cards are of the kind numbered `setup.kinds`, after the real ones, and nobody ever holds any as such.
"""

from enum import IntEnum

from saladlab.engine import contract
from saladlab.engine.jit import record
from saladlab.engine.rounds import ROUND_SETUP_FIELDS, round_fields
from saladlab.games.point_salad.rules.clauses import CLAUSE_FIELDS, FAMILY_COUNT
from saladlab.limits import MAX_CARDS, MAX_KINDS, MAX_PILES, MAX_PLAYERS, MAX_ROWS, MAX_TAKE

MAX_ROUNDS = 6
MAX_STARTING_VEGETABLES = 3
MAX_SLOTS = MAX_PILES * MAX_ROWS
NO_CARD = 255
MAX_NAMED = MAX_STARTING_VEGETABLES + MAX_TAKE  # wild cards named after one take

KEEP = MAX_PILES
FLIP = KEEP + 1
NAME = FLIP + MAX_CARDS
VEGETABLES = 512


class Flip(IntEnum):
    OFF = 0
    ONCE = 1
    ANY = 2


class TieBreak(IntEnum):
    LAST_MOVER = 0
    LATER_SEAT = 1
    MOST_VEGETABLES = 2
    SHARED = 3


class EmptyPile(IntEnum):
    SPLIT = 0
    BOTTOM = 1
    STAY = 2


class Action(IntEnum):
    POINT = 0
    VEGETABLES = 1


STATE = record(
    **contract.STATE_FIELDS,
    **round_fields(MAX_ROUNDS, "i4"),
    unnamed="i8",  # wild cards that the mover must name now
    flips="i8",  # cards flipped in this turn
    cards_left="i8",
    filled="i8",  # the slots that hold a card, as a bit set
    stocked="i8",  # the piles that do
    box_used="i8",  # rounds dealt since the whole deck was last in the box
    pile_top=("i8", MAX_PILES),
    pile_end=("i8", MAX_PILES),
    vegetables=("i2", MAX_PLAYERS, MAX_KINDS + 1),
    rates=("i2", MAX_PLAYERS, MAX_KINDS),  # the sum of each seat's per-vegetable cards
    supply=("i2", MAX_KINDS),  # cards of each kind still in the piles and market
    hand_size=("i2", MAX_PLAYERS),
    complex_cards=("i2", MAX_PLAYERS),  # how many of the hand, at its front, are not per-vegetable
    races=("i2", MAX_PLAYERS),  # how many cards held have a score that rivals' moves can change
    logged_score=("i4", MAX_PLAYERS),
    banked=("i4", MAX_PLAYERS),  # the seat bonus and finished rounds
    dealt_wilds=("u1", MAX_PLAYERS),  # those that wait for their owner's first turn
    market=("u1", MAX_SLOTS),
    stock=("u1", MAX_CARDS),
    box=("u1", MAX_CARDS),  # within each vegetable's range, those that have been played come first
    seen=("u1", MAX_CARDS),
    spare=("u1", MAX_CARDS),  # working room for a redeal
    # Point cards that are counted without being in `hand`, by family and then ALL_FAMILIES. All 0 in a game.
    imagined_cards=("i2", MAX_PLAYERS, FAMILY_COUNT + 1),
    hand=("u1", MAX_PLAYERS, MAX_CARDS),
    last_turn=("i4", MAX_PLAYERS),
    tied="i8",
)

SETUP = record(
    **contract.SETUP_FIELDS,
    flip="i8",
    tie_break="i8",
    empty_pile="i8",
    keep="i8",
    piles="i8",
    rows="i8",
    take_size="i8",
    take_fewer="i8",
    first_take="i8",
    snake="i8",
    rotating="i8",
    equal_turns="i8",
    hand_limit="i8",  # 0 for none
    wild="i8",
    keep_wild="i8",
    **ROUND_SETUP_FIELDS,
    starting_cards=("i4", MAX_PLAYERS),
    starting_vegetables=("i4", MAX_PLAYERS),
    seat_bonus=("i4", MAX_PLAYERS),
    kinds="i8",
    unit="f8",  # the size of this deck's points beside the printed deck's
    kind_start=("i8", MAX_KINDS + 1),
    kind_label=("u1", MAX_KINDS),  # each kind's place among the deck's
    slot_pile=("u1", MAX_SLOTS),
    vegetable=("u1", MAX_CARDS),
    **CLAUSE_FIELDS,
)

OFFER_COLUMNS = tuple(f"offer_{pile + 1}" for pile in range(MAX_PILES))
TAKEN_COLUMNS = ("card", *(f"card_{place + 1}" for place in range(1, MAX_TAKE)))

ROWS = {
    "games": record(**contract.GAME_COLUMNS, tied="?"),
    "seats": record(
        **contract.SEAT_COLUMNS,
        score="i4",
        point_cards="i4",
        vegetables="i4",
        round_score=("i4", MAX_ROUNDS),
        round_win=("i1", MAX_ROUNDS),
    ),
    "turns": record(
        **contract.TURN_COLUMNS,
        **dict.fromkeys((*TAKEN_COLUMNS[1:], "flip", *OFFER_COLUMNS), "i2"),
        round="i4",
        score="i4",
        cards_left="i4",
        named=("i1", MAX_NAMED),
        **contract.TURN_TAIL_COLUMNS,
    ),
    "cards": record(
        **contract.CARD_COLUMNS, round="i4", points="i4", flipped="?", named="i1", flip_turn="i2", flip_order="i2"
    ),
}
