"""Projects the final score of a printed form where appraisal.py's formulas would misjudge it.

Every count, here a kind of vegetable, is advanced by its drift, the number that a player with no
preference would gain: rounded down in one `future` and up in another. Then each count that the card reads is varied
alone, giving a curve of scores. The card's worth blends that curve's Poisson average with its best point, less the
effort of steering there. Rivals who drift alike stay level, which can hide a race; so where
nothing changes a card's score, a third future lets one of them run ahead.
"""

import math

from saladlab.engine.bits import bit_count, lowest_bit
from saladlab.engine.jit import Record, compiled, inlined, record
from saladlab.engine.turns import seat_after
from saladlab.games.point_salad.rules.flow import add_vegetable
from saladlab.games.point_salad.rules.scoring import card_score
from saladlab.limits import MAX_KINDS

MOST_REACH = 10  # further vegetables of one kind that are worth thinking about
STEERING = 0.55  # the part of a curve's worth that is its best value, not its average
EFFORT = 1.5  # the points given up to end one standard deviation from a count's drift
AMBITION = 0.12  # and more of them for a card with much at stake, which rivals will contest
BREAKAWAY = 2  # the future in which the next seat runs BREAKAWAY_LEAD further ahead, besides lean (0) and rich (1)
BREAKAWAY_LEAD = 3

PROJECTION = record(
    first=("f8", MAX_KINDS),  # what one more of each count adds to the card's worth
    second=("f8", MAX_KINDS),
    curve=("f8", MOST_REACH + 3),  # its score with 0, 1, 2... more of one count
    low="f8",
    high="f8",
)


@inlined
def whole_drift(context: Record, count: int, future: int) -> int:
    """Rounded down or up alternately, so that a lean future (0) and a rich one (1) differ and add up right."""
    return int(context.share[count] + 0.25 + 0.5 * ((future + count) & 1))


@compiled
def drift_table(state: Record, setup: Record, context: Record, seat: int, card: int, future: int, sign: int) -> None:
    """Add (sign 1) or take back (-1) the drift of the counts that this card reads."""
    everyone = setup.watches_rivals[card]
    counts = (1 << setup.kinds) - 1 if everyone else int(setup.reads[card])
    while counts:
        count = lowest_bit(counts)
        counts &= counts - 1
        for other in range(0 if everyone else seat, setup.players if everyone else seat + 1):
            lead = BREAKAWAY_LEAD if future == BREAKAWAY and other == seat_after(setup, seat) else 0
            add_vegetable(state, other, count, sign * (whole_drift(context, count, future + other - seat) + lead))


@inlined
def reach(state: Record, setup: Record, context: Record, count: int) -> int:
    """How many more of a count the owner could get by trying."""
    by_turns = int(0.7 * setup.take_size * context.turns + 0.5)
    return min(by_turns, int(state.supply[count]), int(context.share[count]) + 6, MOST_REACH)


@compiled
def curve_worth(projection: Record, start: int, steps: int, mean: float, effort: float, steering: float) -> float:
    """The score to expect along the curve, with `start` more in hand already and about `mean` to come."""
    chance = 1.0
    chances = 0.0
    average = 0.0
    best = projection.curve[start] - effort * mean * mean
    for more in range(steps + 1):
        points = projection.curve[start + more]
        chances += chance
        average += chance * points
        best = max(best, points - effort * (more - mean) * (more - mean))
        chance *= mean / (more + 1)  # Poisson probabilities, up to a constant
    average /= chances
    return average + steering * max(best - average, 0.0)


@compiled
def vary_count(state: Record, setup: Record, context: Record, seat: int, card: int, count: int, future: int) -> float:
    """The card's worth if only this count were uncertain. Adds half of its marginal gains to the projection."""
    projection = context.projection
    drifted = whole_drift(context, count, future)
    steps = reach(state, setup, context, count)
    add_vegetable(state, seat, count, -drifted)
    low = math.inf
    high = -math.inf
    for more in range(steps + 3):
        projection.curve[more] = card_score(state, setup, seat, card)
        add_vegetable(state, seat, count, 1)
        if more <= steps:
            low = min(low, projection.curve[more])
            high = max(high, projection.curve[more])
    add_vegetable(state, seat, count, drifted - steps - 3)
    projection.low = min(projection.low, low)
    projection.high = max(projection.high, high)
    mean = context.share[count]
    effort = (EFFORT * setup.unit + AMBITION * (high - low)) / (mean + 0.5)
    steering = STEERING / math.sqrt(bit_count(setup.reads[card]))  # one cannot steer every count at once
    now = curve_worth(projection, 0, steps, mean, effort, steering)
    one_more = curve_worth(projection, 1, steps, mean, effort, steering)
    projection.first[count] += 0.5 * (one_more - now)
    projection.second[count] += 0.5 * (curve_worth(projection, 2, steps, mean, effort, steering) - one_more)
    return now


@compiled
def project_card(state: Record, setup: Record, context: Record, seat: int, card: int) -> float:
    """The card's worth. Its marginal gains are left in `context.projection`."""
    projection = context.projection
    for count in range(MAX_KINDS):
        projection.first[count] = 0.0
        projection.second[count] = 0.0
    total = 0.0
    varies = False
    for future in range(BREAKAWAY + 1):
        if future == BREAKAWAY and (varies or not setup.watches_rivals[card] or context.turns < 1):
            return total / 2
        drift_table(state, setup, context, seat, card, future, 1)
        drifted = float(card_score(state, setup, seat, card))
        projection.low = drifted
        projection.high = drifted
        worth = drifted
        counts = int(setup.reads[card])
        while counts:
            worth += vary_count(state, setup, context, seat, card, lowest_bit(counts), future) - drifted
            counts &= counts - 1
        drift_table(state, setup, context, seat, card, future, -1)
        total += min(max(worth, projection.low), projection.high)
        varies |= projection.low < projection.high
    return total / 3
