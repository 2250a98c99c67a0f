"""The records through which compiled code follows a plan."""

from saladlab.engine.jit import record
from saladlab.limits import MAX_CARDS

EXEMPT = -(1 << 40)  # the objection to a move that a habit has nothing to say about
BONUS_STEPS = 1024  # a bonus is a whole number of these to one unit of a move's value
ALWAYS = -1  # in place of a card that must be held

HABIT = record(
    # For the game to interpret: see `Habit`.
    rule="i8",
    number="i8",
    counted="i8",
    kinds="i8",
    cards=("u1", MAX_CARDS),
    while_holding="i8",
    priority="i8",
    # Addresses.
    objection="i8",  # of `Planbook.objection`
    card_data="i8",  # of the record from `Planbook.card_data`
    scratch="i8",  # of a state on which moves may be tried
)
PLAN = record(
    length="i8",
    # Addresses, or 0 where the plan has no need.
    habits="i8",
    determinized="i8",  # of a state: the mover's, with the hidden cards redealt
    bonus="i8",  # of `Planbook.bonus`
    rate="i8",  # of the evaluator's own function, to whose values the bonuses are added
    imagined_setup="i8",
    imagined_state="i8",
    reimagine="i8",  # of `Planbook.reimagine`
)
