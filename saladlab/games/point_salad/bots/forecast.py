"""What a composed card will be worth to an owner who steers for it only as far as that pays.

The scoring function is a black box. growth.py says where each count would end if the card were ignored, and
steering away from there costs the rest of the hand points, the more the less likely the result. The best trade is
that of Kullback-Leibler control (Todorov's linearly solvable decision problems): the card's worth is the soft maximum
`price * log(mean(exp(score / price)))` over the unsteered results. That is never below the score to expect without
steering, and it goes flat when a goal costs more than it pays, so the owner gives up. Differences in worth are the
marginal gains of one more vegetable or point card.

A card's counts are varied one at a time about an anchor, and the effects added. Where it has several, or reads
rivals' counts, a few anchors spread over the likely results are averaged. To `largest type` any one kind will do, so
of the kinds that would raise it only the best counts in full.
"""

import math

from saladlab.engine.bits import bit_count, lowest_bit
from saladlab.engine.jit import Record, compiled, inlined, named_numbers, record
from saladlab.engine.pointers import copy_record
from saladlab.games.point_salad.bots.growth import GROWTH, expect, set_appetite
from saladlab.games.point_salad.bots.portable import portable_exp, portable_log
from saladlab.games.point_salad.rules.clauses import ALL_FAMILIES, FAMILY_COUNT, FIRST_FAMILY, POINT_CARDS, TOTAL
from saladlab.games.point_salad.rules.scoring import card_score
from saladlab.limits import MAX_CARDS, MAX_KINDS, MAX_PLAYERS

COUNTS = MAX_KINDS + 1  # the kinds, then POINT_CARDS
MOST_POOLS = COUNTS + FAMILY_COUNT
DEVIATIONS = 4.5  # a result further than this from the mean is not thought about
ANCHOR_SPACING = 1.25  # in standard deviations
CURVE_POINTS = 64
FALLBACK_SHARE = 0.4  # how much a kind counts beside a more promising one that would do as well
OFF_STRIDE = 0.02  # the odds of an odd card, which only the last take of a game can bring

# The price of steering, in points for each nat: a fixed part, and a share of the points at stake, since luck and rivals
# cannot be bought off.
PRICE = named_numbers(("fixed", "risk"))
FORECAST_WEIGHTS = record(
    more_of_kind=PRICE,
    less_of_kind=PRICE,
    more_in_total=PRICE,
    less_in_total=PRICE,
    more_cards=PRICE,
    fewer_cards=PRICE,
    pull="f8",  # how far a point for each vegetable draws a player to that kind
    most_slope="f8",  # the most that a card is taken to add to a kind's worth in the long run
)
FORECAST = record(
    worth="f8",
    first=("f8", COUNTS),  # what one more of each count adds to the worth
    second=("f8", COUNTS),
    last_card="f8",  # what one point card fewer takes off it
    high="f8",  # the best score that was tried
    one_more=("f8", FAMILY_COUNT),  # what a further card of each family adds, beyond being a point card
    one_fewer=("f8", FAMILY_COUNT),
)
FORECASTER = record(
    weights=FORECAST_WEIGHTS,
    turns="f8",  # the owner's, still to come
    owner="i8",  # of the card being valued
    family="i8",
    family_size=("i8", FAMILY_COUNT),  # in the deck
    rate_plans="i8",  # the address of the planner's code, for families.py
    appetite=("f8", MAX_KINDS),
    growths=(GROWTH, MOST_POOLS),  # the owner's, by pool
    rival_growth=GROWTH,
    anchor=("i8", MAX_PLAYERS, MOST_POOLS),  # by seat and pool: how far the state's counts stand shifted
    curve=("f8", CURVE_POINTS),  # exp(score / price) along one count, from the change `start` to `end`
    start="i8",
    end="i8",
    price="f8",
    likely=FORECAST,
    abstaining=FORECAST,
    offer=FORECAST,
    held=(FORECAST, MAX_CARDS),  # of each card, when it was last in a hand
    pool_count=("u1", MAX_CARDS),
    own_pools=("u1", MAX_CARDS),  # how many of them are its owner's
    substitutes=("i2", MAX_CARDS),  # kinds of which any one will do
    pools=("i4", MAX_CARDS, MOST_POOLS),
)


@inlined
def shift(state: Record, seat: int, count: int, amount: int) -> None:
    if count < POINT_CARDS:
        state.vegetables[seat, count] += amount
        state.vegetables[seat, TOTAL] += amount
    elif count == POINT_CARDS:
        state.hand_size[seat] += amount
        state.imagined_cards[seat, ALL_FAMILIES] += amount
    else:
        state.imagined_cards[seat, count - FIRST_FAMILY] += amount


@inlined
def move_anchor(state: Record, model: Record, seat: int, card: int, place: int, change: int) -> None:
    shift(state, seat, lowest_bit(int(model.pools[card, place])), change - model.anchor[seat, place])
    model.anchor[seat, place] = change


@inlined
def change_at(growth: Record, deviations: float) -> int:
    change = math.floor(growth.expected + deviations * math.sqrt(growth.variance) + 0.5)
    return min(max(change, growth.least, -growth.fall), growth.most, growth.rise)


@compiled
def anchor_table(state: Record, setup: Record, model: Record, seat: int, card: int, turn: int, anchors: int) -> None:
    """Shift the counts to a likely result. From anchor to anchor they take turns to be low and high."""
    for distance in range(setup.players if setup.watches_rivals[card] else 1):
        other = (seat + distance) % setup.players
        for place in range(model.pool_count[card]):
            growth = model.rival_growth if distance else model.growths[place]
            if distance:
                expect(state, setup, model, other, int(model.pools[card, place]), False, growth)
            rank = (turn + place + distance) % anchors - (anchors - 1) / 2
            move_anchor(state, model, other, card, place, change_at(growth, rank * ANCHOR_SPACING))


@compiled
def restore_table(state: Record, setup: Record, model: Record, seat: int, card: int) -> None:
    everyone = setup.watches_rivals[card]
    for other in range(0 if everyone else seat, setup.players if everyone else seat + 1):
        for place in range(model.pool_count[card]):
            move_anchor(state, model, other, card, place, 0)


@compiled
def trace_curve(state: Record, setup: Record, model: Record, seat: int, card: int, place: int) -> tuple[float, float]:
    """Score the card along one count, and return the lowest and highest score."""
    growth = model.growths[place]
    model.start = max(change_at(growth, -DEVIATIONS) - 1, growth.least)
    model.end = min(change_at(growth, DEVIATIONS) + 2, max(growth.most, 1), model.start + CURVE_POINTS - 1)
    anchor = model.anchor[seat, place]
    low = math.inf
    high = -math.inf
    for change in range(model.start, model.end + 1):
        move_anchor(state, model, seat, card, place, change)
        points = float(card_score(state, setup, seat, card))
        model.curve[change - model.start] = points
        low = min(low, points)
        high = max(high, points)
    move_anchor(state, model, seat, card, place, anchor)
    return low, high


@inlined
def best_lies_below(model: Record, growth: Record, high: float) -> bool:
    """Whether the curve's best score is a matter of holding back: a ceiling, or a peak below the mean."""
    nearest = math.inf
    for change in range(model.start, model.end + 1):
        if model.curve[change - model.start] == high and abs(change - growth.expected) < abs(nearest):
            nearest = change - growth.expected
    return model.curve[model.end - model.start] < high and (nearest < 0 or model.curve[0] == high)


@inlined
def priced(setup: Record, price: Record, stake: float) -> float:
    return price.fixed * setup.unit + price.risk * stake


@inlined
def steering_price(setup: Record, weights: Record, pool: int, is_less: bool, stake: float) -> float:
    """A pool of several kinds lies between one kind and the total."""
    if pool >> POINT_CARDS:
        return priced(setup, weights.fewer_cards if is_less else weights.more_cards, stake)
    for_kind = priced(setup, weights.less_of_kind if is_less else weights.more_of_kind, stake)
    for_total = priced(setup, weights.less_in_total if is_less else weights.more_in_total, stake)
    return for_kind + (for_total - for_kind) * bit_count(pool) / setup.kinds


@inlined
def price_curve(setup: Record, model: Record, growth: Record, pool: int, low: float, high: float) -> None:
    model.price = steering_price(setup, model.weights, pool, best_lies_below(model, growth, high), high - low)
    per_point = 1 / model.price
    for index in range(model.end - model.start + 1):
        model.curve[index] = portable_exp((model.curve[index] - high) * per_point)


@compiled
def soft_maximum(model: Record, growth: Record, ahead: int) -> float:
    """The curve's worth, less its highest score, with `ahead` more of the count in hand already."""
    ahead = min(max(ahead, growth.least), model.end)
    first = min(max(ahead - growth.fall, model.start), model.end)
    last = max(min(ahead + growth.rise, max(growth.most, ahead), model.end), first)
    mean = min(max(growth.expected + ahead * (1 - growth.reversion), first), last)
    curvature = -0.5 / growth.variance
    chances = 0.0
    total = 0.0
    for change in range(first, last + 1):
        chance = portable_exp(curvature * (change - mean) * (change - mean))
        if growth.stride > 1 and (change - ahead) % growth.stride:
            chance *= OFF_STRIDE
        chances += chance
        total += chance * model.curve[change - model.start]
    return model.price * portable_log(total / chances)


@inlined
def note_gains(model: Record, growth: Record, pool: int, now: float, forecast: Record) -> None:
    one_more = soft_maximum(model, growth, 1)
    if pool >> FIRST_FAMILY:
        family = lowest_bit(pool) - FIRST_FAMILY
        forecast.one_more[family] = one_more - now
        forecast.one_fewer[family] = soft_maximum(model, growth, -1) - now
        return
    two_more = soft_maximum(model, growth, 2)
    if pool >> POINT_CARDS:
        forecast.last_card = now - soft_maximum(model, growth, -1)
    while pool:
        forecast.first[lowest_bit(pool)] = one_more - now
        forecast.second[lowest_bit(pool)] = two_more - one_more
        pool &= pool - 1


@inlined
def discount_gains(pool: int, forecast: Record) -> None:
    if pool:  # of one kind
        forecast.first[lowest_bit(pool)] *= FALLBACK_SHARE
        forecast.second[lowest_bit(pool)] *= FALLBACK_SHARE


@inlined
def clear(forecast: Record) -> None:
    forecast.worth = 0.0
    forecast.last_card = 0.0
    for count in range(COUNTS):
        forecast.first[count] = 0.0
        forecast.second[count] = 0.0
    for family in range(FAMILY_COUNT):
        forecast.one_more[family] = 0.0
        forecast.one_fewer[family] = 0.0


@compiled
def vary_counts(
    state: Record, setup: Record, model: Record, seat: int, card: int, is_held: bool, forecast: Record
) -> None:
    """The forecast about the present anchor. Only a card that is held needs its marginal gains."""
    clear(forecast)
    anchored = float(card_score(state, setup, seat, card))
    worth = lowest = highest = anchored
    best_effect = 0.0
    best_pool = 0
    for place in range(model.own_pools[card]):
        low, high = trace_curve(state, setup, model, seat, card, place)
        if low == high:
            continue
        growth = model.growths[place]
        pool = int(model.pools[card, place])
        price_curve(setup, model, growth, pool, low, high)
        now = soft_maximum(model, growth, 0)
        effect = high + now - anchored
        lowest = min(lowest, low)
        highest = max(highest, high)
        if is_held:
            note_gains(model, growth, pool, now, forecast)
        worth += effect
        if effect > 0 and pool & model.substitutes[card]:
            worth -= (1 - FALLBACK_SHARE) * min(effect, best_effect)
            discount_gains(best_pool if effect > best_effect else pool, forecast)
            if effect > best_effect:
                best_effect, best_pool = effect, pool
    forecast.worth = min(max(worth, lowest), highest)
    forecast.high = highest


@compiled
def try_abstaining(state: Record, setup: Record, model: Record, seat: int, card: int, is_held: bool) -> None:
    """A goal such as `at most 3 types` is out of any one count's reach, so try an anchor where several stand still.

    Counts that the goal does not need held back grow after all, so that each of the others bears its cost.
    """
    for place in range(model.own_pools[card]):
        move_anchor(state, model, seat, card, place, 0)
    points = card_score(state, setup, seat, card)
    if points <= model.likely.high:
        return
    for place in range(model.own_pools[card]):
        move_anchor(state, model, seat, card, place, change_at(model.growths[place], ANCHOR_SPACING))
        if card_score(state, setup, seat, card) < points:
            move_anchor(state, model, seat, card, place, 0)
    vary_counts(state, setup, model, seat, card, is_held, model.abstaining)
    if model.abstaining.worth > model.likely.worth:
        copy_record(model.likely, model.abstaining)


@inlined
def add_share(forecast: Record, part: Record, share: float) -> None:
    forecast.worth += share * part.worth
    forecast.last_card += share * part.last_card
    for count in range(COUNTS):
        forecast.first[count] += share * part.first[count]
        forecast.second[count] += share * part.second[count]
    for family in range(FAMILY_COUNT):
        forecast.one_more[family] += share * part.one_more[family]
        forecast.one_fewer[family] += share * part.one_fewer[family]


@compiled
def forecast_card(state: Record, setup: Record, model: Record, gains: Record, card: int, is_held: bool) -> float:
    """The worth of a card that `hand_size` already counts. A held card's whole forecast is kept in `model.held`."""
    seat = gains.seat
    forecast = model.held[card] if is_held else model.offer
    model.owner = seat
    model.family = setup.family[card]
    if not is_held:  # a count of its family looks through the hand
        state.hand[seat, state.hand_size[seat] - 1] = card
    set_appetite(state, setup, model, gains)
    for place in range(model.pool_count[card]):
        expect(state, setup, model, seat, int(model.pools[card, place]), True, model.growths[place])
    has_several = model.own_pools[card] > 1
    anchors = 1 if model.turns == 0 else 3 if setup.watches_rivals[card] else 2 if has_several else 1
    clear(forecast)
    for turn in range(anchors):
        anchor_table(state, setup, model, seat, card, turn, anchors)
        vary_counts(state, setup, model, seat, card, is_held, model.likely)
        if has_several:
            try_abstaining(state, setup, model, seat, card, is_held)
        restore_table(state, setup, model, seat, card)
        add_share(forecast, model.likely, 1 / anchors)
    return forecast.worth
