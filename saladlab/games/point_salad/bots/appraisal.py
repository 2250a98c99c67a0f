"""How the planner values a point card: by its condition and the turns left, never by its id.

A held card adds to its owner's outlook: for each kind, what the next one taken would bring (`first`), the
one after (`second`), and each one in the long run (`slope`). A card's worth is what it scores with the
vegetables held, plus its slopes times the vegetables still to come. Conditions that score all at once are
smoothed while there is time left, and exact when there is none.

The printed forms have quick formulas here, with fitted weights. Any card marked `by_score` goes to `prospects`.
"""

from saladlab.engine.jit import Record, compiled, inlined, named_numbers, record
from saladlab.games.point_salad.bots.prospects import COUNTS, PROSPECT, appraise
from saladlab.games.point_salad.rules.clauses import TOTAL, MajorityTies
from saladlab.games.point_salad.rules.forms import Form
from saladlab.games.point_salad.rules.scoring import FAR, QUOTIENT, complete_sets, parity_score, sets_allowed
from saladlab.limits import MAX_CARDS, MAX_KINDS, MAX_PILES, MAX_ROWS

WEIGHTS = named_numbers(
    (
        "pace",  # cards that leave the table in a turn, for each further vegetable that may be taken
        "patience",  # turns left at which half-finished things count half
        "set_credit", "surplus_credit", "run_slope", "set_slope",
        "parity_patience", "parity_skill",
        "race_spread", "most_hope", "fewest_hope",
        "missing_decay", "types_credit", "types_slope",
        "future_turns", "future_soon",  # vegetables still to come, by turns left
        "synergy", "steering", "dodging",  # how far it can pick the kinds that it likes, and avoid the rest
        "vegetable_bias", "focus",
        "card_bias", "card_early", "card_turns", "card_crowding",
        "denial", "offer_denial", "unknown_offer", "unknown_vegetable", "keep_offer",
        "flip_bias",
    )
)  # fmt: skip

# One player's view of the table.
OUTLOOK = record(
    seat="i8",
    first=("f8", COUNTS),
    second=("f8", COUNTS),
    slope=("f8", MAX_KINDS),
    coming=("f8", MAX_KINDS),  # how many more of each kind the player can expect
    offers=("f8", MAX_PILES),
)
NOTES = record(
    weights=WEIGHTS,
    by_score=("u1", MAX_CARDS),
    worth_by_score=("f8", MAX_CARDS),  # of such a card, when it was last held
    points_each=("f8", MAX_CARDS),  # for each vegetable that a set or "type with N+" needs
    prospect=PROSPECT,
    turns="f8",  # the mover's turns still to come after this one
    hope="f8",  # from 0 on the last turn towards 1 with many left
    urgency="f8",
    spread="f8",
    steering="f8",
    share=("f8", MAX_KINDS),  # of the vegetables still to come, for a player with no preference
    mine=OUTLOOK,
    rivals=OUTLOOK,
    trial=OUTLOOK,
    # By column and the slots taken from it: the next player's two best vegetables there.
    best=("f8", MAX_PILES, 1 << MAX_ROWS),
    runner_up=("f8", MAX_PILES, 1 << MAX_ROWS),
    rival_offer=("f8", 1 << MAX_PILES),
    own_offer=("f8", 1 << MAX_PILES),
)


@inlined
def in_future(notes: Record, outlook: Record, kind: int, slope: float) -> float:
    """What a card's slope on one kind will bring, given that it also draws its owner to that kind."""
    return slope * (outlook.coming[kind] + notes.steering * slope)


@inlined
def set_rates(setup: Record, weights: Record, notes: Record, card: int) -> tuple[float, float]:
    """The credit for each vegetable of an unfinished set, and the set's slope."""
    each = notes.points_each[card]
    return each * notes.hope * weights.set_credit, each * (
        weights.run_slope if setup.terms[card] == 1 else weights.set_slope
    )


@inlined
def set_worth(state: Record, setup: Record, weights: Record, notes: Record, outlook: Record, card: int) -> float:
    sets = complete_sets(state, setup, outlook.seat, card)
    credit, slope = set_rates(setup, weights, notes, card)
    worth = float(setup.points[card] * sets)
    for term in range(setup.terms[card]):
        kind = setup.term_count[card, term]
        need = int(setup.term_need[card, term])
        surplus = state.vegetables[outlook.seat, kind] - sets * need
        worth += credit * (min(surplus, need) + weights.surplus_credit * min(max(surplus - need, 0), need))
        worth += in_future(notes, outlook, kind, slope)
    return worth


@inlined
def step_towards_set(held: int, need: int, limit: int, sets: int, last: float, credit: float, spare: float) -> float:
    """The worth of one more of a kind, when the set's other kinds allow `limit` sets."""
    level = QUOTIENT[need, held]
    completes = (QUOTIENT[need, held + 1] > level) & (level < limit)
    helps = (level < limit) | (level == sets)
    return last * completes + credit * (helps ^ completes) + spare * (not helps)


@inlined
def hold_set(state: Record, setup: Record, weights: Record, notes: Record, outlook: Record, card: int) -> None:
    sets = MAX_CARDS
    runner_up = MAX_CARDS
    for term in range(setup.terms[card]):
        level = sets_allowed(state, setup, outlook.seat, card, term)
        runner_up = min(runner_up, max(sets, level))
        sets = min(sets, level)
    credit, slope = set_rates(setup, weights, notes, card)
    last = setup.points[card] - credit * (setup.amount[card] - 1)
    spare = credit * weights.surplus_credit
    for term in range(setup.terms[card]):
        kind = setup.term_count[card, term]
        need = setup.term_need[card, term]
        held = state.vegetables[outlook.seat, kind]
        limit = runner_up if QUOTIENT[need, held] == sets else sets
        outlook.first[kind] += step_towards_set(held, need, limit, sets, last, credit, spare)
        outlook.second[kind] += step_towards_set(held + 1, need, limit, sets, last, credit, spare)
        outlook.slope[kind] += slope


@inlined
def parity_worth(state: Record, setup: Record, weights: Record, notes: Record, seat: int, card: int) -> float:
    better = max(setup.numbers[card, 0], setup.numbers[card, 1])
    worse = min(setup.numbers[card, 0], setup.numbers[card, 1])
    now = parity_score(setup, card, state.vegetables[seat, setup.term_count[card, 0]])
    return notes.urgency * now + (1 - notes.urgency) * (worse + weights.parity_skill * (better - worse))


@inlined
def lead(state: Record, setup: Record, seat: int, kind: int, sign: int) -> int:
    """By how many the seat has more (sign 1) or fewer (sign -1) of a kind than its closest rival."""
    rival = -FAR
    for other in range(setup.players):
        rival = max(rival, sign * int(state.vegetables[other, kind]) if other != seat else -FAR)
    return sign * int(state.vegetables[seat, kind]) - rival


@inlined
def race_position(
    state: Record, setup: Record, weights: Record, notes: Record, seat: int, card: int
) -> tuple[float, int]:
    """How far ahead the seat is for a most or fewest card, and which way one more vegetable moves that."""
    sign = 1 if setup.form[card] == Form.MOST else -1
    hope = notes.hope * (weights.most_hope if sign > 0 else weights.fewest_hope)
    lead_needed = setup.majority_ties == MajorityTies.NOBODY
    return lead(state, setup, seat, setup.term_count[card, 0], sign) + 0.5 - lead_needed + hope, sign


@inlined
def race_worth(setup: Record, notes: Record, card: int, ahead: float) -> float:
    spread = notes.spread * (2.0 if setup.term_count[card, 0] == TOTAL else 1.0)
    return setup.points[card] * (0.5 + 0.5 * ahead / (abs(ahead) + spread))


@inlined
def variety_worth(setup: Record, weights: Record, notes: Record, card: int, held: int) -> float:
    """For one kind, of which so many are held."""
    if setup.form[card] == Form.MISSING:
        return setup.points[card] * (1 - notes.hope * weights.missing_decay) * (held == 0)
    if held >= setup.amount[card]:
        return float(setup.points[card])
    return notes.points_each[card] * notes.hope * (weights.types_credit * held + weights.types_slope)


@inlined
def add_steps(outlook: Record, kind: int, now: float, one_more: float, two_more: float) -> None:
    outlook.first[kind] += one_more - now
    outlook.second[kind] += two_more - one_more


@compiled
def hold_by_score(state: Record, setup: Record, notes: Record, outlook: Record, card: int) -> None:
    notes.worth_by_score[card] = appraise(state, setup, notes, outlook.seat, card)
    for count in range(COUNTS):
        outlook.first[count] += notes.prospect.first[count]
        outlook.second[count] += notes.prospect.second[count]
    for kind in range(MAX_KINDS):
        outlook.slope[kind] += notes.prospect.second[kind]


@compiled
def hold(state: Record, setup: Record, weights: Record, notes: Record, outlook: Record, card: int) -> None:
    """Add a held card to an outlook. Per-vegetable cards are already in the rates that it starts from."""
    form = setup.form[card]
    seat = outlook.seat
    named = int(setup.term_count[card, 0])
    if notes.by_score[card]:
        hold_by_score(state, setup, notes, outlook, card)
    elif form == Form.SET:
        hold_set(state, setup, weights, notes, outlook, card)
    elif form == Form.PARITY:
        held = state.vegetables[seat, named]
        now = notes.urgency * parity_score(setup, card, held)
        one_more = notes.urgency * parity_score(setup, card, held + 1)
        add_steps(outlook, named, now, one_more, notes.urgency * parity_score(setup, card, held + 2))
    elif form in (Form.MOST, Form.FEWEST):
        ahead, sign = race_position(state, setup, weights, notes, seat, card)
        now = race_worth(setup, notes, card, ahead)
        one_more = race_worth(setup, notes, card, ahead + sign)
        two_more = race_worth(setup, notes, card, ahead + 2 * sign)
        for kind in range(0 if named == TOTAL else named, setup.kinds if named == TOTAL else named + 1):
            add_steps(outlook, kind, now, one_more, two_more)
    elif form in (Form.MISSING, Form.TYPES_WITH):
        for kind in range(setup.kinds):
            held = int(state.vegetables[seat, kind])
            now = variety_worth(setup, weights, notes, card, held)
            one_more = variety_worth(setup, weights, notes, card, held + 1)
            add_steps(outlook, kind, now, one_more, variety_worth(setup, weights, notes, card, held + 2))


@compiled
def card_worth(state: Record, setup: Record, weights: Record, notes: Record, outlook: Record, card: int) -> float:
    form = setup.form[card]
    seat = outlook.seat
    worth = 0.0
    if notes.by_score[card]:
        worth = appraise(state, setup, notes, seat, card)
    elif form == Form.PER_VEGETABLE:
        for term in range(setup.terms[card]):
            kind = setup.term_count[card, term]
            rate = float(setup.rates[card, kind])
            worth += rate * state.vegetables[seat, kind] + in_future(notes, outlook, kind, rate)
            worth -= min(rate, 0.0) * outlook.coming[kind] * weights.dodging
    elif form == Form.SET:
        worth = set_worth(state, setup, weights, notes, outlook, card)
    elif form == Form.PARITY:
        worth = parity_worth(state, setup, weights, notes, seat, card)
    elif form in (Form.MOST, Form.FEWEST):
        worth = race_worth(setup, notes, card, race_position(state, setup, weights, notes, seat, card)[0])
    elif form == Form.FLAT:
        worth = float(setup.points[card])
    else:
        for each in range(setup.kinds):
            worth += variety_worth(setup, weights, notes, card, int(state.vegetables[seat, each]))
    return worth
