"""How the planner values a point card: by its condition and the turns left, never by its id.

A held card adds to its owner's marginal `gains`: for each kind, the points that the next one taken would bring
(`first`), the one after (`second`), and each one in the long run (`slope`). A card's worth is what it scores with
the vegetables held, plus its slopes times the vegetables still to come. All-or-nothing conditions, such as a race
for most or fewest, are smoothed while there is time left, and exact when there is none.

The printed forms have quick formulas here, with fitted weights. Where those would mislead, a printed form goes to
projection.py. Every composed card goes to forecast.py.
"""

from enum import IntEnum

from saladlab.engine.jit import Record, compiled, inlined, named_numbers, record
from saladlab.games.point_salad.bots.forecast import COUNTS, FORECASTER, forecast_card
from saladlab.games.point_salad.bots.projection import PROJECTION, project_card
from saladlab.games.point_salad.rules.clauses import TOTAL, MajorityTies
from saladlab.games.point_salad.rules.forms import Form
from saladlab.games.point_salad.rules.scoring import FAR, QUOTIENT, complete_sets, parity_score, sets_allowed
from saladlab.limits import MAX_CARDS, MAX_KINDS, MAX_PILES, MAX_ROWS


class Appraiser(IntEnum):
    FORMULA = 0
    PROJECTION = 1
    FORECAST = 2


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

# What each vegetable, and each pile's top card (`offers`), would add to one player's score.
GAINS = record(
    seat="i8",
    first=("f8", COUNTS),
    second=("f8", COUNTS),
    last_card="f8",  # what one point card fewer would cost the cards that count them
    slope=("f8", MAX_KINDS),
    coming=("f8", MAX_KINDS),  # how many more of each kind the player can expect
    offers=("f8", MAX_PILES),
)
CONTEXT = record(  # the planner's weights, and what it works out once for a decision
    weights=WEIGHTS,
    has_forecasts="i8",
    appraiser=("u1", MAX_CARDS),
    held_worth=("f8", MAX_CARDS),  # of a projected or forecast card, when it was last held
    points_each=("f8", MAX_CARDS),  # for each vegetable that a set or "type with N+" needs
    projection=PROJECTION,
    turns="f8",  # the mover's turns still to come after this one
    hope="f8",  # from 0 on the last turn towards 1 with many left
    urgency="f8",  # how much the present parity counts: 1 on the last turn
    spread="f8",  # the lead that gives a three-in-four chance in a race
    steering="f8",  # extra vegetables of a kind that a player takes, for each point of its slope
    share=("f8", MAX_KINDS),  # of the vegetables still to come, for a player with no preference
    mine=GAINS,
    rivals=GAINS,
    trial=GAINS,
    # By column and the slots taken from it: the next player's two best vegetables there.
    best=("f8", MAX_PILES, 1 << MAX_ROWS),
    runner_up=("f8", MAX_PILES, 1 << MAX_ROWS),
    rival_offer=("f8", 1 << MAX_PILES),
    own_offer=("f8", 1 << MAX_PILES),
    forecaster=FORECASTER,
)


@inlined
def in_future(context: Record, gains: Record, kind: int, slope: float) -> float:
    """What a card's slope on one kind will bring, given that it also draws its owner to that kind."""
    return slope * (gains.coming[kind] + context.steering * slope)


@inlined
def set_rates(setup: Record, weights: Record, context: Record, card: int) -> tuple[float, float]:
    """The credit for each vegetable of an unfinished set, and the set's slope."""
    each = context.points_each[card]
    slope = weights.run_slope if setup.terms[card] == 1 else weights.set_slope
    return each * context.hope * weights.set_credit, each * slope


@inlined
def set_worth(state: Record, setup: Record, weights: Record, context: Record, gains: Record, card: int) -> float:
    sets = complete_sets(state, setup, gains.seat, card)
    credit, slope = set_rates(setup, weights, context, card)
    worth = float(setup.points[card] * sets)
    for term in range(setup.terms[card]):
        kind = setup.term_count[card, term]
        need = int(setup.term_need[card, term])
        surplus = state.vegetables[gains.seat, kind] - sets * need
        worth += credit * (min(surplus, need) + weights.surplus_credit * min(max(surplus - need, 0), need))
        worth += in_future(context, gains, kind, slope)
    return worth


@inlined
def step_towards_set(held: int, need: int, limit: int, sets: int, last: float, credit: float, spare: float) -> float:
    """The worth of one more of a kind, when the set's other kinds allow `limit` sets."""
    level = QUOTIENT[need, held]
    completes = (QUOTIENT[need, held + 1] > level) & (level < limit)
    helps = (level < limit) | (level == sets)
    return last * completes + credit * (helps ^ completes) + spare * (not helps)


@inlined
def add_set(state: Record, setup: Record, weights: Record, context: Record, gains: Record, card: int) -> None:
    sets = MAX_CARDS
    runner_up = MAX_CARDS
    for term in range(setup.terms[card]):
        level = sets_allowed(state, setup, gains.seat, card, term)
        runner_up = min(runner_up, max(sets, level))
        sets = min(sets, level)
    credit, slope = set_rates(setup, weights, context, card)
    last = setup.points[card] - credit * (setup.amount[card] - 1)
    spare = credit * weights.surplus_credit
    for term in range(setup.terms[card]):
        kind = setup.term_count[card, term]
        need = setup.term_need[card, term]
        held = state.vegetables[gains.seat, kind]
        limit = runner_up if QUOTIENT[need, held] == sets else sets
        gains.first[kind] += step_towards_set(held, need, limit, sets, last, credit, spare)
        gains.second[kind] += step_towards_set(held + 1, need, limit, sets, last, credit, spare)
        gains.slope[kind] += slope


@inlined
def parity_worth(state: Record, setup: Record, weights: Record, context: Record, seat: int, card: int) -> float:
    better = max(setup.numbers[card, 0], setup.numbers[card, 1])
    worse = min(setup.numbers[card, 0], setup.numbers[card, 1])
    now = parity_score(setup, card, state.vegetables[seat, setup.term_count[card, 0]])
    return context.urgency * now + (1 - context.urgency) * (worse + weights.parity_skill * (better - worse))


@inlined
def lead(state: Record, setup: Record, seat: int, kind: int, sign: int) -> int:
    """By how many the seat has more (sign 1) or fewer (sign -1) of a kind than its closest rival."""
    rival = -FAR
    for other in range(setup.players):
        rival = max(rival, sign * int(state.vegetables[other, kind]) if other != seat else -FAR)
    return sign * int(state.vegetables[seat, kind]) - rival


@inlined
def race_position(
    state: Record, setup: Record, weights: Record, context: Record, seat: int, card: int
) -> tuple[float, int]:
    """How far ahead the seat is for a most or fewest card, and which way one more vegetable moves that."""
    sign = 1 if setup.form[card] == Form.MOST else -1
    hope = context.hope * (weights.most_hope if sign > 0 else weights.fewest_hope)
    lead_needed = setup.majority_ties == MajorityTies.NOBODY
    return lead(state, setup, seat, setup.term_count[card, 0], sign) + 0.5 - lead_needed + hope, sign


@inlined
def race_worth(setup: Record, context: Record, card: int, ahead: float) -> float:
    spread = context.spread * (2.0 if setup.term_count[card, 0] == TOTAL else 1.0)
    return setup.points[card] * (0.5 + 0.5 * ahead / (abs(ahead) + spread))


@inlined
def variety_worth(setup: Record, weights: Record, context: Record, card: int, held: int) -> float:
    """For one kind, of which so many are held."""
    if setup.form[card] == Form.MISSING:
        return setup.points[card] * (1 - context.hope * weights.missing_decay) * (held == 0)
    if held >= setup.amount[card]:
        return float(setup.points[card])
    return context.points_each[card] * context.hope * (weights.types_credit * held + weights.types_slope)


@inlined
def add_steps(gains: Record, kind: int, now: float, one_more: float, two_more: float) -> None:
    gains.first[kind] += one_more - now
    gains.second[kind] += two_more - one_more


@compiled
def add_projected(state: Record, setup: Record, context: Record, gains: Record, card: int) -> None:
    context.held_worth[card] = project_card(state, setup, context, gains.seat, card)
    for kind in range(MAX_KINDS):
        gains.first[kind] += context.projection.first[kind]
        gains.second[kind] += context.projection.second[kind]
        gains.slope[kind] += context.projection.second[kind]


@compiled
def add_forecast(setup: Record, model: Record, gains: Record, card: int) -> None:
    """Add a held card's latest forecast. The step to a goal is not a slope: it comes once, however large."""
    forecast = model.held[card]
    gains.last_card += forecast.last_card
    for count in range(COUNTS):
        gains.first[count] += forecast.first[count]
        gains.second[count] += forecast.second[count]
    most = model.weights.most_slope * setup.unit
    for kind in range(MAX_KINDS):
        gains.slope[kind] += min(max(forecast.second[kind], -most), most)


@compiled
def add_composed_cards(state: Record, setup: Record, context: Record, gains: Record) -> None:
    """They come last, since what they cost depends on what the rest of the hand wants."""
    for place in range(state.complex_cards[gains.seat]):
        card = int(state.hand[gains.seat, place])
        if context.appraiser[card] == Appraiser.FORECAST:
            context.held_worth[card] = forecast_card(state, setup, context.forecaster, gains, card, True)
            add_forecast(setup, context.forecaster, gains, card)


@compiled
def add_card(state: Record, setup: Record, weights: Record, context: Record, gains: Record, card: int) -> None:
    """Add a held card of a printed form to a player's gains, which start from the per-vegetable cards' rates."""
    form = setup.form[card]
    seat = gains.seat
    named = int(setup.term_count[card, 0])
    if context.appraiser[card] == Appraiser.PROJECTION:
        add_projected(state, setup, context, gains, card)
    elif form == Form.SET:
        add_set(state, setup, weights, context, gains, card)
    elif form == Form.PARITY:
        held = state.vegetables[seat, named]
        now = context.urgency * parity_score(setup, card, held)
        one_more = context.urgency * parity_score(setup, card, held + 1)
        add_steps(gains, named, now, one_more, context.urgency * parity_score(setup, card, held + 2))
    elif form in (Form.MOST, Form.FEWEST):
        ahead, sign = race_position(state, setup, weights, context, seat, card)
        now = race_worth(setup, context, card, ahead)
        one_more = race_worth(setup, context, card, ahead + sign)
        two_more = race_worth(setup, context, card, ahead + 2 * sign)
        for kind in range(0 if named == TOTAL else named, setup.kinds if named == TOTAL else named + 1):
            add_steps(gains, kind, now, one_more, two_more)
    elif form in (Form.MISSING, Form.TYPES_WITH):
        for kind in range(setup.kinds):
            held = int(state.vegetables[seat, kind])
            now = variety_worth(setup, weights, context, card, held)
            one_more = variety_worth(setup, weights, context, card, held + 1)
            add_steps(gains, kind, now, one_more, variety_worth(setup, weights, context, card, held + 2))


@compiled
def card_worth(state: Record, setup: Record, weights: Record, context: Record, gains: Record, card: int) -> float:
    form = setup.form[card]
    seat = gains.seat
    worth = 0.0
    if context.appraiser[card] == Appraiser.FORECAST:
        worth = forecast_card(state, setup, context.forecaster, gains, card, False)
    elif context.appraiser[card] == Appraiser.PROJECTION:
        worth = project_card(state, setup, context, seat, card)
    elif form == Form.PER_VEGETABLE:
        for term in range(setup.terms[card]):
            kind = setup.term_count[card, term]
            rate = float(setup.rates[card, kind])
            worth += rate * state.vegetables[seat, kind] + in_future(context, gains, kind, rate)
            worth -= min(rate, 0.0) * gains.coming[kind] * weights.dodging
    elif form == Form.SET:
        worth = set_worth(state, setup, weights, context, gains, card)
    elif form == Form.PARITY:
        worth = parity_worth(state, setup, weights, context, seat, card)
    elif form in (Form.MOST, Form.FEWEST):
        worth = race_worth(setup, context, card, race_position(state, setup, weights, context, seat, card)[0])
    elif form == Form.FLAT:
        worth = float(setup.points[card])
    else:
        for each in range(setup.kinds):
            worth += variety_worth(setup, weights, context, card, int(state.vegetables[seat, each]))
    return worth


@inlined
def held_card_worth(state: Record, setup: Record, context: Record, card: int) -> float:
    """Of a card in the hand that was last appraised into `context.mine`."""
    if context.appraiser[card] == Appraiser.FORMULA:
        return card_worth(state, setup, context.weights, context, context.mine, card)
    return context.held_worth[card]
