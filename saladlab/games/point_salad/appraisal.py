"""How the planner values a point card: by its condition and the turns left, never by its id.

An appraisal gives the card's worth with the vegetables held, and adds to an outlook, for each kind, what
the next one taken would bring (`first`), the one after (`second`), and each one in the long run (`slope`).
Conditions that score all at once are smoothed while there is time left, and exact when there is none.
"""

from saladlab.engine.contract import DESK_FIELDS, bot_record
from saladlab.engine.jit import Record, compiled, inlined, record
from saladlab.games.point_salad.conditions import Form
from saladlab.games.point_salad.options import MAX_PILES
from saladlab.games.point_salad.scoring import QUOTIENT, lead, parity_score, rated_score
from saladlab.games.point_salad.state import MAX_SLOTS, TOTAL
from saladlab.limits import MAX_CARDS, MAX_KINDS

BOT = bot_record(
    (
        "pace",  # cards that leave the table in a turn, for each vegetable that may be taken
        "patience",  # turns left at which half-finished things count half
        "set_credit", "surplus_credit", "run_slope", "set_slope",
        "parity_patience", "parity_skill",
        "race_spread", "most_hope", "fewest_hope", "race_slope",
        "missing_decay", "types_credit", "types_slope",
        "future_turns", "future_soon",  # vegetables still to come, by turns left
        "openness",  # how readily it will take a kind that is worth nothing yet
        "supply_floor",
        "vegetable_bias", "focus",
        "card_bias", "card_early", "card_turns", "card_crowding",
        "denial", "offer_denial", "unknown_offer", "unknown_vegetable", "keep_market", "keep_offer",
        "flip_bias",
    )
)  # fmt: skip

OUTLOOK = record(
    first=("f8", MAX_KINDS),
    second=("f8", MAX_KINDS),
    slope=("f8", MAX_KINDS),
)
# One player's view of the table: what each pile's top card and each slot is worth to them.
PROSPECT = record(
    outlook=OUTLOOK,
    future="f8",
    offers=("f8", MAX_PILES),
    slots=("f8", MAX_SLOTS),
    refills=("f8", MAX_PILES),
)
DESK = record(
    **DESK_FIELDS,
    turns="f8",  # the mover's turns still to come after this one
    hope="f8",  # from 0 on the last turn towards 1 with many left
    spread="f8",
    availability=("f8", MAX_KINDS),
    mine=PROSPECT,
    rivals=PROSPECT,
    trial=OUTLOOK,
)


@inlined
def step_towards_set(
    held: int, need: int, limit: int, sets: int, share: float, last: float, spare: float
) -> float:
    """The worth of one more of a kind, when the set's other kinds allow `limit` sets."""
    level = QUOTIENT[need, held]
    completes = (QUOTIENT[need, held + 1] > level) & (level < limit)
    helps = (level < limit) | (level == sets)
    return last if completes else share if helps else spare


@inlined
def appraise_set(
    state: Record, setup: Record, weights: Record, desk: Record, seat: int, card: int, outlook: Record
) -> float:
    sets = MAX_CARDS
    runner_up = MAX_CARDS
    for term in range(setup.terms[card]):
        level = QUOTIENT[setup.term_need[card, term], state.vegetables[seat, setup.term_kind[card, term]]]
        runner_up = min(runner_up, max(sets, level))
        sets = min(sets, level)
    points = setup.points[card]
    each = points / setup.second_number[card]
    share = each * desk.hope * weights.set_credit
    last = points - share * (setup.second_number[card] - 1)
    spare = share * weights.surplus_credit
    slope = each * (weights.run_slope if setup.terms[card] == 1 else weights.set_slope)
    worth = float(points * sets)
    for term in range(setup.terms[card]):
        kind = setup.term_kind[card, term]
        need = setup.term_need[card, term]
        held = state.vegetables[seat, kind]
        level = QUOTIENT[need, held]
        limit = runner_up if level == sets else sets
        outlook.first[kind] += step_towards_set(held, need, limit, sets, share, last, spare)
        outlook.second[kind] += step_towards_set(held + 1, need, limit, sets, share, last, spare)
        outlook.slope[kind] += slope if level <= sets + 1 else slope * weights.surplus_credit
        surplus = held - sets * need
        worth += share * min(surplus, need) + spare * min(max(surplus - need, 0), need)
    return worth


@inlined
def appraise_parity(
    state: Record, setup: Record, weights: Record, desk: Record, seat: int, card: int, outlook: Record
) -> float:
    kind = setup.term_kind[card, 0]
    held = state.vegetables[seat, kind]
    now = parity_score(setup, card, held)
    after = parity_score(setup, card, held + 1)
    urgency = weights.parity_patience / (weights.parity_patience + desk.turns)
    outlook.first[kind] += urgency * (after - now)
    outlook.second[kind] += urgency * (parity_score(setup, card, held + 2) - after)
    better = max(setup.points[card], setup.second_number[card])
    worse = min(setup.points[card], setup.second_number[card])
    return urgency * now + (1 - urgency) * (worse + weights.parity_skill * (better - worse))


@inlined
def likelihood(ahead: float, spread: float) -> float:
    return 0.5 + 0.5 * ahead / (abs(ahead) + spread)


@inlined
def appraise_race(
    state: Record, setup: Record, weights: Record, desk: Record, seat: int, card: int, outlook: Record
) -> float:
    kind = setup.term_kind[card, 0]
    sign = 1 if setup.form[card] == Form.MOST else -1
    hope = desk.hope * (weights.most_hope if sign > 0 else weights.fewest_hope)
    ahead = lead(state, setup, seat, kind, sign) + 0.5 - setup.lead_needed + hope
    points = setup.points[card]
    spread = desk.spread * (2.0 if kind == TOTAL else 1.0)
    now = points * likelihood(ahead, spread)
    one_more = points * likelihood(ahead + sign, spread)
    two_more = points * likelihood(ahead + 2 * sign, spread)
    first_kind, end_kind = (0, setup.kinds) if kind == TOTAL else (int(kind), int(kind) + 1)
    for counted in range(first_kind, end_kind):
        outlook.first[counted] += one_more - now
        outlook.second[counted] += two_more - one_more
    if kind != TOTAL:
        outlook.slope[kind] += (two_more - now) * weights.race_slope
    return now


@inlined
def appraise_variety(
    state: Record, setup: Record, weights: Record, desk: Record, seat: int, card: int, outlook: Record
) -> float:
    points = setup.points[card]
    worth = 0.0
    if setup.form[card] == Form.MISSING:
        each = points * (1 - desk.hope * weights.missing_decay)
        for kind in range(setup.kinds):
            at_stake = each * (state.vegetables[seat, kind] == 0)
            worth += at_stake
            outlook.first[kind] -= at_stake
        return worth
    least = setup.second_number[card]
    share = points / least * desk.hope * weights.types_credit
    last = points - share * (least - 1)
    for kind in range(setup.kinds):
        short = least - state.vegetables[seat, kind]
        worth += points if short <= 0 else share * (least - short)
        outlook.first[kind] += last if short == 1 else share * (short > 1)
        outlook.second[kind] += last if short == 2 else share * (short > 2)
        outlook.slope[kind] += points / least * weights.types_slope * (short > 0)
    return worth


@inlined
def start_outlook(outlook: Record, rates: Record, owner: int) -> None:
    for kind in range(MAX_KINDS):
        outlook.first[kind] = rates[owner, kind]
        outlook.second[kind] = rates[owner, kind]
        outlook.slope[kind] = rates[owner, kind]


@compiled
def appraise(
    state: Record, setup: Record, weights: Record, desk: Record, seat: int, card: int, outlook: Record
) -> float:
    """Per-vegetable cards add nothing to the outlook here: `start_outlook` takes their rates."""
    form = setup.form[card]
    if form == Form.PER_VEGETABLE:
        return float(rated_score(setup.rates, card, state, seat))
    if form == Form.SET:
        return appraise_set(state, setup, weights, desk, seat, card, outlook)
    if form == Form.PARITY:
        return appraise_parity(state, setup, weights, desk, seat, card, outlook)
    if form == Form.MOST or form == Form.FEWEST:
        return appraise_race(state, setup, weights, desk, seat, card, outlook)
    if form == Form.FLAT:
        return float(setup.points[card])
    return appraise_variety(state, setup, weights, desk, seat, card, outlook)
