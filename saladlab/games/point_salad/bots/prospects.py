"""What any card is likely to score by the end, found by asking the scoring function and nothing else.

The table is moved on to where it would drift if nobody cared, once for a lean future and once for a rich
one. From there, each count that the card reads is tried by itself at every value still within reach. Its
worth along that line is partly the average, by chance, and partly the best that is worth steering for.
Rivals who drift alike stay level, which hides a card such as `second most`; so where nothing changes a card's
score, a third future lets one of them run ahead.
"""

import math

from saladlab.engine.bits import bit_count, lowest_bit
from saladlab.engine.jit import Record, compiled, inlined, record
from saladlab.engine.turns import seat_after
from saladlab.games.point_salad.rules.clauses import POINT_CARDS, TOTAL
from saladlab.games.point_salad.rules.scoring import card_score
from saladlab.limits import MAX_KINDS

MOST_REACH = 10  # further vegetables of one kind that are worth thinking about
COUNTS = MAX_KINDS + 1  # the kinds, then POINT_CARDS
CARDS_PER_TURN = 0.35
STEERING = 0.55  # the part of a line's worth that is its best value, not its average
EFFORT = 1.5  # the points given up to end one standard deviation from a count's drift
AMBITION = 0.12  # and more of them for a card with much at stake, which rivals will contest
BREAKAWAY = 2  # the future in which the next seat runs BREAKAWAY_LEAD further ahead, besides lean (0) and rich (1)
BREAKAWAY_LEAD = 3

PROSPECT = record(
    first=("f8", COUNTS),  # what one more of each count adds to the card's worth
    second=("f8", COUNTS),
    line=("f8", MOST_REACH + 3),  # its score with 0, 1, 2... more of one count
    low="f8",
    high="f8",
)


@inlined
def shift(state: Record, seat: int, count: int, amount: int) -> None:
    if count == POINT_CARDS:
        state.hand_size[seat] += amount
    else:
        state.vegetables[seat, count] += amount
        state.vegetables[seat, TOTAL] += amount


@inlined
def drift(notes: Record, count: int) -> float:
    return CARDS_PER_TURN * notes.turns if count == POINT_CARDS else notes.share[count]


@inlined
def whole_drift(notes: Record, count: int, luck: int) -> int:
    """Rounded down or up by turns, so that a lean future (0) and a rich one (1) differ and add up right."""
    return int(drift(notes, count) + 0.25 + 0.5 * ((luck + count) & 1))


@compiled
def drift_table(state: Record, setup: Record, notes: Record, seat: int, card: int, luck: int, sign: int) -> None:
    """Move the table on (sign 1) or back (-1), as far as this card can tell."""
    everyone = setup.watches_rivals[card]
    counts = ((1 << setup.kinds) - 1) | 1 << POINT_CARDS if everyone else int(setup.reads[card])
    while counts:
        count = lowest_bit(counts)
        counts &= counts - 1
        for other in range(0 if everyone else seat, setup.players if everyone else seat + 1):
            lead = BREAKAWAY_LEAD if luck == BREAKAWAY and other == seat_after(setup, seat) else 0
            shift(state, other, count, sign * (whole_drift(notes, count, luck + other - seat) + lead))


@inlined
def reach(state: Record, setup: Record, notes: Record, count: int) -> int:
    """How many more of a count the owner could get by trying."""
    if count == POINT_CARDS:
        return min(int(notes.turns + 0.5), MOST_REACH)
    by_turns = int(0.7 * setup.take_size * notes.turns + 0.5)
    return min(by_turns, int(state.supply[count]), int(drift(notes, count)) + 6, MOST_REACH)


@compiled
def line_worth(prospect: Record, start: int, steps: int, mean: float, effort: float, steering: float) -> float:
    """With `start` more in hand already, and about `mean` to come."""
    chance = 1.0
    chances = 0.0
    average = 0.0
    best = prospect.line[start] - effort * mean * mean
    for more in range(steps + 1):
        points = prospect.line[start + more]
        chances += chance
        average += chance * points
        best = max(best, points - effort * (more - mean) * (more - mean))
        chance *= mean / (more + 1)  # Poisson's
    average /= chances
    return average + steering * max(best - average, 0.0)


@compiled
def follow_line(state: Record, setup: Record, notes: Record, seat: int, card: int, count: int, luck: int) -> float:
    """The card's worth if only this count were uncertain. Adds half of its steps to the prospect."""
    prospect = notes.prospect
    drifted = whole_drift(notes, count, luck)
    steps = reach(state, setup, notes, count)
    shift(state, seat, count, -drifted)
    low = math.inf
    high = -math.inf
    for more in range(steps + 3):
        prospect.line[more] = card_score(state, setup, seat, card)
        shift(state, seat, count, 1)
        if more <= steps:
            low = min(low, prospect.line[more])
            high = max(high, prospect.line[more])
    shift(state, seat, count, drifted - steps - 3)
    prospect.low = min(prospect.low, low)
    prospect.high = max(prospect.high, high)
    mean = drift(notes, count)
    effort = (EFFORT * setup.unit + AMBITION * (high - low)) / (mean + 0.5)
    steering = STEERING / math.sqrt(bit_count(setup.reads[card]))  # one cannot steer every count at once
    now = line_worth(prospect, 0, steps, mean, effort, steering)
    one_more = line_worth(prospect, 1, steps, mean, effort, steering)
    prospect.first[count] += 0.5 * (one_more - now)
    prospect.second[count] += 0.5 * (line_worth(prospect, 2, steps, mean, effort, steering) - one_more)
    return now


@compiled
def appraise(state: Record, setup: Record, notes: Record, seat: int, card: int) -> float:
    """The worth of a card that `hand_size` already counts. Its steps are left in `notes.prospect`."""
    prospect = notes.prospect
    for count in range(COUNTS):
        prospect.first[count] = 0.0
        prospect.second[count] = 0.0
    total = 0.0
    varies = False
    for luck in range(BREAKAWAY + 1):
        if luck == BREAKAWAY and (varies or not setup.watches_rivals[card] or notes.turns < 1):
            return total / 2
        drift_table(state, setup, notes, seat, card, luck, 1)
        drifted = float(card_score(state, setup, seat, card))
        prospect.low = drifted
        prospect.high = drifted
        worth = drifted
        counts = int(setup.reads[card])
        while counts:
            worth += follow_line(state, setup, notes, seat, card, lowest_bit(counts), luck) - drifted
            counts &= counts - 1
        drift_table(state, setup, notes, seat, card, luck, -1)
        total += min(max(worth, prospect.low), prospect.high)
        varies |= prospect.low < prospect.high
    return total / 3
