"""What point cards score."""

import numpy as np

from saladlab.engine.contract import extra_points
from saladlab.engine.jit import Record, compiled, inlined
from saladlab.games.point_salad.rules.clauses import (
    ALL_FAMILIES,
    COMPOSED,
    LOWEST_BITS,
    OF_FAMILY,
    OF_LARGEST,
    OF_NEIGHBOURS,
    OF_NEXT,
    OF_POINT_CARDS,
    OF_SMALLEST,
    OF_TYPES,
    TOTAL,
    UNGUARDED,
    MajorityTies,
)
from saladlab.games.point_salad.rules.forms import Form
from saladlab.limits import MAX_CARDS, MAX_KINDS, MAX_SET_SIZE

# QUOTIENT[need, held] is held // need; looking it up is several times faster than dividing. Bots try counts
# beyond the deck's.
QUOTIENT = (np.arange(2 * MAX_CARDS) // np.arange(MAX_SET_SIZE + 1).clip(1)[:, None]).astype(np.int16)
FAR = 1 << 20
USUAL_TERMS = 3  # shorter sets repeat their terms, so that one unrolled loop scores nearly every set


@inlined
def kinds_held(state: Record, seat: int, least: int) -> int:
    kinds = 0
    for kind in range(MAX_KINDS):
        kinds += int(state.vegetables[seat, kind] >= least)
    return kinds


@compiled
def extreme_type(state: Record, setup: Record, seat: int, sign: int) -> int:
    """How many are held of the kind held most (sign 1) or least (-1)."""
    best = -FAR
    for kind in range(setup.kinds):
        best = max(best, sign * int(state.vegetables[seat, kind]))
    return sign * best


@compiled
def family_cards(state: Record, setup: Record, seat: int, family: int) -> int:
    count = int(state.imagined_cards[seat, family])
    for place in range(state.hand_size[seat] - state.imagined_cards[seat, ALL_FAMILIES]):
        count += int(setup.family[state.hand[seat, place]] == family)
    return count


@inlined
def held_by(state: Record, setup: Record, seat: int, code: int) -> int:
    if code & OF_TYPES:
        return kinds_held(state, seat, 1)
    if code & OF_POINT_CARDS:
        return int(state.hand_size[seat])
    if code & (OF_LARGEST | OF_SMALLEST):
        return extreme_type(state, setup, seat, 1 if code & OF_LARGEST else -1)
    if code & OF_FAMILY:
        return family_cards(state, setup, seat, code & LOWEST_BITS)
    count = 0
    for kind in range(MAX_KINDS):
        count += state.vegetables[seat, kind] * (code >> kind & 1)
    return count


@compiled
def held_by_neighbours(state: Record, setup: Record, seat: int, code: int) -> int:
    """With two players the one rival is both neighbours, and counts once."""
    after = seat + 1 if seat + 1 < setup.players else 0
    before = seat - 1 if seat else setup.players - 1
    count = held_by(state, setup, after if code & OF_NEXT else before, code)
    if code & OF_NEIGHBOURS == OF_NEIGHBOURS and before != after:
        count += held_by(state, setup, before, code)
    return count


@compiled
def compound_count(state: Record, setup: Record, seat: int, code: int) -> int:
    return held_by_neighbours(state, setup, seat, code) if code & OF_NEIGHBOURS else held_by(state, setup, seat, code)


@inlined
def count_of(state: Record, setup: Record, seat: int, code: int) -> int:
    return int(state.vegetables[seat, code]) if code <= TOTAL else compound_count(state, setup, seat, code)


@inlined
def counted(state: Record, setup: Record, seat: int, clause: int, term: int) -> int:
    return count_of(state, setup, seat, int(setup.term_count[clause, term]))


@inlined
def parity_score(setup: Record, clause: int, held: int) -> int:
    return int(setup.numbers[clause, held & 1]) if held or setup.zero_is_even else 0


@inlined
def sets_allowed(state: Record, setup: Record, seat: int, clause: int, term: int) -> int:
    return QUOTIENT[setup.term_need[clause, term], state.vegetables[seat, setup.term_count[clause, term]]]


@inlined
def complete_sets(state: Record, setup: Record, seat: int, clause: int) -> int:
    sets = FAR
    for term in range(USUAL_TERMS):
        sets = min(sets, sets_allowed(state, setup, seat, clause, term))
    for term in range(USUAL_TERMS, setup.terms[clause]):
        sets = min(sets, sets_allowed(state, setup, seat, clause, term))
    return sets


@inlined
def race_score(state: Record, setup: Record, seat: int, clause: int) -> int:
    form = setup.clause_form[clause]
    sign = -1 if form == Form.FEWEST else 1
    code = int(setup.term_count[clause, 0])
    own = sign * count_of(state, setup, seat, code)
    ahead = 0
    level = 0  # the owner too
    for other in range(setup.players):
        theirs = sign * count_of(state, setup, other, code)
        ahead += theirs > own
        level += theirs == own
    wins = ahead == (1 if form == Form.SECOND_MOST else 0)
    points = int(setup.points[clause]) if wins else 0
    if setup.majority_ties == MajorityTies.SCORE:
        return points
    if setup.majority_ties == MajorityTies.SPLIT:
        return points // level
    return points if level == 1 else 0


@inlined
def is_met(form: int, held: int, mark: int) -> bool:
    """A threshold, whose mark is its N, or a comparison, whose mark is its second count."""
    if form == Form.AT_LEAST:
        return held >= mark
    if form == Form.AT_MOST:
        return held <= mark
    if form == Form.EXACTLY:
        return held == mark
    if form == Form.MORE_THAN:
        return held > mark
    if form == Form.AS_MANY:
        return held == mark and held > 0
    raise NotImplementedError("this form of condition has no score")


@compiled
def unprinted_score(state: Record, setup: Record, seat: int, clause: int) -> int:
    """The forms that the printed deck lacks."""
    form = setup.clause_form[clause]
    points = int(setup.points[clause])
    amount = int(setup.amount[clause])
    if form == Form.FLAT:
        return points
    if form == Form.ANY_OF_A_KIND:
        sets = 0
        for kind in range(setup.kinds):
            sets += state.vegetables[seat, kind] // amount
        return points * sets
    held = counted(state, setup, seat, clause, 0)
    if form == Form.LADDER:
        return int(setup.numbers[clause, min(held, amount) - 1]) if held else 0
    if (form == Form.MORE_THAN) | (form == Form.AS_MANY):
        amount = counted(state, setup, seat, clause, 1)
    return points if is_met(form, held, amount) else 0


@compiled
def guard_holds(state: Record, setup: Record, seat: int, clause: int) -> bool:
    form = setup.guard_form[clause]
    mark = int(setup.guard_amount[clause])
    if (form == Form.MORE_THAN) | (form == Form.AS_MANY):
        mark = count_of(state, setup, seat, int(setup.guard_count[clause, 1]))
    return is_met(form, count_of(state, setup, seat, int(setup.guard_count[clause, 0])), mark)


@compiled
def clause_score(state: Record, setup: Record, seat: int, clause: int) -> int:
    """Before any cap."""
    form = setup.clause_form[clause]
    points = int(setup.points[clause])
    if form == Form.SET:
        return points * complete_sets(state, setup, seat, clause)
    if form == Form.PER_VEGETABLE:
        points = 0
        for term in range(setup.terms[clause]):
            points += int(setup.numbers[clause, term]) * counted(state, setup, seat, clause, term)
        return points
    if form == Form.PARITY:
        return parity_score(setup, clause, counted(state, setup, seat, clause, 0))
    if (form == Form.MOST) | (form == Form.FEWEST) | (form == Form.SECOND_MOST):
        return race_score(state, setup, seat, clause)
    if form == Form.MISSING:
        return points * (setup.kinds - kinds_held(state, seat, 1))
    if form == Form.TYPES_WITH:
        return points * kinds_held(state, seat, setup.amount[clause])
    return unprinted_score(state, setup, seat, clause)


@compiled
def composed_score(state: Record, setup: Record, seat: int, card: int) -> int:
    points = 0
    for place in range(setup.clauses[card]):
        clause = int(card) + place * MAX_CARDS  # in plain Python, a card from a hand is a byte
        if setup.guard_form[clause] == UNGUARDED or guard_holds(state, setup, seat, clause):
            points += min(clause_score(state, setup, seat, clause), int(setup.cap[clause]))
    return points


@inlined
def card_score(state: Record, setup: Record, seat: int, card: int) -> int:
    """A card that counts point cards includes itself only once it is in `hand_size`."""
    if setup.form[card] == COMPOSED:
        return composed_score(state, setup, seat, card)
    if setup.form[card] == Form.SET:  # the commonest, worth saving a call
        return int(setup.points[card]) * complete_sets(state, setup, seat, card)
    return clause_score(state, setup, seat, card)


@compiled
def score_before_extras(state: Record, setup: Record, seat: int) -> int:
    points = int(state.banked[seat])
    for kind in range(MAX_KINDS):
        points += int(state.rates[seat, kind]) * int(state.vegetables[seat, kind])
    for place in range(state.complex_cards[seat]):
        points += card_score(state, setup, seat, state.hand[seat, place])
    return points


@inlined
def score(state: Record, setup: Record, seat: int) -> int:
    """The seat's total if the game ended now."""
    return score_before_extras(state, setup, seat) + extra_points(state, setup, seat)
