"""Greek Salad's records and move codes.

A card is its index among the physical cards: vegetables first, then salts, bowls, chefs and the deck's own specials.
Its kind is 0 for a vegetable, 1 to 3 for a printed special, and from FIRST_OWN on for each row of the deck's own. A
hand is a bit set of up to four words, so its playable vegetables are one AND with a table row.

Moves: a vegetable's index plays it; then SALT, BOWL, DRAW, MIX, PASS, KEEP (what was just drawn), CHEF + order,
SKIPPED, and the deck's own specials from OWN on (see codes.py). An order is 2 * ingredient, plus 1 for a ban.
"""

from enum import IntEnum

from saladlab.engine import contract
from saladlab.engine.jit import record
from saladlab.engine.rounds import ROUND_SETUP_FIELDS, round_fields
from saladlab.limits import MAX_CARDS, MAX_KINDS, MAX_PLAYERS

MAX_ROUNDS = 12
WORD_BITS = 63  # the sign bit stays clear
WORDS = 4
NO_ORDER = 2 * MAX_KINDS
NO_CARD = 255
FIRST_OWN = 4
MOST_OWN = 32  # rows of a deck's own specials
CARD_KINDS = FIRST_OWN + MOST_OWN
MOST_EFFECTS = 3  # on one card
MOST_HANDED = 4  # cards that one effect makes a rival draw

SALT = 256
BOWL = 257
DRAW = 258
MIX = 259
PASS = 260
KEEP = 261
CHEF = 262
SKIPPED = CHEF + NO_ORDER
OWN = SKIPPED + 1


class Action(IntEnum):
    """The first four are also the kinds of card."""

    VEGETABLE = 0
    SALT = 1
    BOWL = 2
    CHEF = 3
    DRAW = 4
    MIX = 5
    PASS = 6
    SPECIAL = 7
    SKIPPED = 8


class ChefLasts(IntEnum):
    UNTIL_SPECIAL = 0
    ONE_CARD = 1
    ONE_ROUND = 2


class Reshuffle(IntEnum):
    BOTH = 0
    VEGETABLES = 1
    NONE = 2


STATE = record(
    **contract.STATE_FIELDS,
    **round_fields(MAX_ROUNDS, "i2"),
    deals="u8",  # later rounds branch from this, so that play cannot disturb their deals
    top="i8",
    fewer="i8",
    order="i8",
    order_ends="i8",  # the last turn that a one-round order binds
    salted="i8",
    salts="i8",  # in the chain, while salted
    passes="i8",
    reversed="i8",  # whether play goes down the seats
    skipped="i8",  # the seats that lose their next turn, as a bit set
    plays_again="i8",
    finishers="i8",  # the seats that went out on the best card so far, as a bit set
    best_finish="i8",
    start_card="i8",
    draw_size="i8",
    salad_size="i8",
    special_size="i8",
    played="i8",  # this turn's card
    drawn="i8",
    handed="i8",  # cards that rivals had to draw this turn; they follow the mover's in `just_drawn`
    reshuffles="i8",
    hand=("i8", MAX_PLAYERS, WORDS),
    hand_size=("i2", MAX_PLAYERS),
    in_salad=("i8", WORDS),
    just_drawn=("u1", MAX_CARDS),
    draw_pile=("u1", MAX_CARDS),  # top card last, as in the other piles
    salad=("u1", MAX_CARDS),
    specials=("u1", MAX_CARDS),
    batch=("i4", MAX_CARDS),  # the last reshuffle that each card went into, which everyone saw
    spare=("u1", MAX_CARDS),  # working room for a redeal
    pool=("i8", WORDS),
    handed_to=("u1", MOST_EFFECTS * MOST_HANDED * MAX_PLAYERS),
)

SETUP = record(
    **contract.SETUP_FIELDS,
    free_draw="i8",
    until_playable="i8",
    draw_count="i8",
    play_after_draw="i8",
    salt_chain="i8",
    salt_penalty="i8",
    salt_stacks="i8",
    chef_lasts="i8",
    special_finish="i8",
    reshuffle="i8",
    max_turns="i8",
    equal_turns="i8",
    **ROUND_SETUP_FIELDS,
    kinds="i8",
    vegetables="i8",
    words="i8",
    largest_hand="i8",
    hand_size=("i8", MAX_PLAYERS),
    kind=("u1", MAX_CARDS),
    finish=("i2", MAX_CARDS),  # how going out on each card ranks in a tie
    word=("u1", MAX_CARDS),
    bit=("i8", MAX_CARDS),
    # By kind of card.
    own_specials="i8",  # how many kinds follow the printed ones
    may_play=("i8", 2),  # the kinds of special, as a bit set: when not salted, and when salted
    of_kind=("i8", CARD_KINDS, WORDS),
    choices=("i8", CARD_KINDS),  # how many moves play it
    picks_rival=("u1", CARD_KINDS),
    kind_label=("i2", CARD_KINDS),  # for the deck's own specials
    effect_count=("u1", CARD_KINDS),
    effect_row=("u1", CARD_KINDS, MOST_EFFECTS),  # in the table of effects
    effect_amount=("u1", CARD_KINDS, MOST_EFFECTS),
    # For the vegetables.
    obeys=("i8", NO_ORDER, WORDS),  # the vegetables that each order allows
    usual_ease="f8",
    ease=("f8", 2, MAX_CARDS),  # the share of tops that a card can be played on, by direction
    sits_on=("i8", 2, WORDS, MAX_CARDS),  # those tops
    playable=("i8", WORDS, 2, NO_ORDER + 1, MAX_CARDS),  # the vegetables that fit, by direction, order and top
)

ROWS = {
    "games": record(**contract.GAME_COLUMNS, start_card="i2", reshuffles="i4", unfinished_rounds="i4"),
    "seats": record(
        **contract.SEAT_COLUMNS, cards_left="i4", round_cards_left=("u1", MAX_ROUNDS), round_win=("i1", MAX_ROUNDS)
    ),
    "turns": record(
        **contract.TURN_COLUMNS, drawn="i4", order="i2", order_in_force="i2", top="i2", direction="i2", hand_size="i4",
        draw_pile="i4", round="i2", **contract.TURN_TAIL_COLUMNS,
    ),
    "cards": record(**contract.CARD_COLUMNS, round="i4"),
}  # fmt: skip
