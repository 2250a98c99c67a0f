"""The planner: what a move brings now and later, less what it leaves for the next player."""

import math

from saladlab.engine.bits import lowest_bit
from saladlab.engine.jit import Record, compiled, inlined
from saladlab.engine.turns import seat_after
from saladlab.games.point_salad.appraisal import appraise, start_outlook
from saladlab.games.point_salad.greedy import score_after
from saladlab.games.point_salad.market import pile_size, top_card
from saladlab.games.point_salad.rules import next_seat
from saladlab.games.point_salad.scoring import FAR, score
from saladlab.games.point_salad.state import FLIP, KEEP, VEGETABLES
from saladlab.limits import MAX_KINDS

NOTHING = -1e6  # the value of an empty slot or pile
SHORTLIST = 5.0  # points behind the best move beyond which looking ahead cannot matter


@inlined
def read_clock(state: Record, setup: Record, weights: Record, desk: Record) -> None:
    """Estimate the mover's remaining turns, and how easily each kind will come."""
    pace = 1 + (setup.take - 1) * weights.pace
    left = state.cards_left - (0.0 if state.mid_turn else pace)
    desk.turns = max(left / (pace * setup.players) - (setup.players - 1) / (2 * setup.players), 0.0)
    if state.cards_left + state.mid_turn <= setup.players and not setup.snake:
        desk.turns = 0.0
    desk.hope = desk.turns / (desk.turns + weights.patience)
    desk.spread = 0.05 + weights.race_spread * math.sqrt(desk.turns)
    for kind in range(MAX_KINDS):
        desk.availability[kind] = state.supply[kind] * (kind < setup.kinds) + 1e-9


@inlined
def future_worth(
    setup: Record, weights: Record, desk: Record, outlook: Record, change: Record, sign: float
) -> float:
    """What the vegetables still to come will bring, given that the better kinds are taken more often."""
    openness = weights.openness * setup.unit
    floor = weights.supply_floor * setup.unit * setup.unit
    total = 0.0
    worth = 0.0
    for kind in range(setup.kinds):
        slope = outlook.slope[kind] + sign * change.slope[kind]
        appeal = max(slope + openness, 0.0)
        share = desk.availability[kind] * (appeal * appeal + floor)
        total += share
        worth += share * slope
    return (
        worth / total * (weights.future_turns * desk.turns + weights.future_soon * desk.hope) * setup.take / 2
    )


@inlined
def card_worth(
    state: Record,
    setup: Record,
    weights: Record,
    desk: Record,
    seat: int,
    card: int,
    prospect: Record,
    sign: float,
) -> float:
    """What adding a card brings (sign 1), or what a held card is bringing (sign -1)."""
    start_outlook(desk.trial, setup.rates, card)
    worth = appraise(state, setup, weights, desk, seat, card, desk.trial)
    return worth + sign * (
        future_worth(setup, weights, desk, prospect.outlook, desk.trial, sign) - prospect.future
    )


@compiled
def survey_hand(
    state: Record, setup: Record, weights: Record, desk: Record, seat: int, prospect: Record
) -> None:
    outlook = prospect.outlook
    start_outlook(outlook, state.rates, seat)
    for place in range(state.complex_cards[seat]):
        appraise(state, setup, weights, desk, seat, state.hand[seat, place], outlook)
    prospect.future = future_worth(setup, weights, desk, outlook, outlook, 0.0)
    # Cards yet to be taken will be picked to suit the vegetables held.
    bias = weights.vegetable_bias * desk.hope * setup.unit
    focus = weights.focus * desk.hope * setup.unit
    for kind in range(MAX_KINDS):
        extra = bias + focus * state.vegetables[seat, kind]
        outlook.first[kind] += extra
        outlook.second[kind] += extra + focus


@compiled
def survey_table(
    state: Record, setup: Record, weights: Record, desk: Record, seat: int, prospect: Record
) -> None:
    survey_hand(state, setup, weights, desk, seat, prospect)
    bias = weights.card_bias + weights.card_turns * desk.turns + weights.card_crowding * state.hand_size[seat]
    bias = setup.unit * desk.hope * (bias + weights.card_early * desk.hope)
    for pile in range(setup.piles):
        prospect.offers[pile] = NOTHING
        prospect.refills[pile] = NOTHING
        if pile_size(state, pile):
            card = top_card(state, pile)
            as_vegetable = prospect.outlook.first[setup.vegetable[card]]
            worth = card_worth(state, setup, weights, desk, seat, card, prospect, 1.0) + bias
            prospect.offers[pile] = max(worth, as_vegetable) if setup.flip else worth
            prospect.refills[pile] = as_vegetable
    for slot in range(setup.piles * setup.rows):
        filled = state.filled >> slot & 1
        prospect.slots[slot] = (
            prospect.outlook.first[setup.vegetable[state.market[slot]]] if filled else NOTHING
        )


@inlined
def gain(state: Record, setup: Record, prospect: Record, move: int) -> float:
    if move < KEEP:
        return prospect.offers[move]
    worth = 0.0
    kinds = 0
    slots = move - VEGETABLES
    while slots:
        kind = int(setup.vegetable[state.market[lowest_bit(slots)]])
        slots &= slots - 1
        worth += prospect.outlook.second[kind] if kinds >> kind & 1 else prospect.outlook.first[kind]
        kinds |= 1 << kind
    return worth


@inlined
def leftovers(setup: Record, weights: Record, prospect: Record, move: int) -> tuple[float, float]:
    """The best take of vegetables, and the best point card, that a move leaves for this player."""
    slots = max(move - VEGETABLES, 0)
    unknown = weights.unknown_vegetable * setup.unit
    best = 0.0
    runner_up = 0.0
    offer = weights.unknown_offer * setup.unit
    for pile in range(setup.piles):
        refill = prospect.refills[pile]
        untouched = pile != move
        for slot in range(pile * setup.rows, (pile + 1) * setup.rows):
            taken = slots >> slot & 1
            worth = (refill if untouched else unknown) if taken else prospect.slots[slot]
            untouched &= not taken
            runner_up = max(runner_up, min(best, worth))
            best = max(best, worth)
        offer = max(offer, prospect.offers[pile] if untouched else NOTHING)
    return best + runner_up * (setup.take - 1), offer


@inlined
def look_ahead(setup: Record, bot: Record, desk: Record, move: int) -> float:
    weights = bot.weights
    market, offer = leftovers(setup, weights, desk.rivals, move)
    value = -(weights.denial + bot.deny) * max(market, offer) - weights.offer_denial * min(market, offer)
    market, offer = leftovers(setup, weights, desk.mine, move)
    return value + min(desk.turns, 1.0) * (weights.keep_market * market + weights.keep_offer * offer)


@compiled
def rate_last_turn(state: Record, setup: Record, desk: Record, count: int) -> None:
    """Exact margins over the leading rival, seat bonus included."""
    leader = 0
    best = -FAR * FAR
    for seat in range(setup.players):
        points = score(state, setup, seat) if seat != state.seat else best
        if points > best:
            leader = seat
            best = points
    for index in range(count):
        desk.values[index] = score_after(state, setup, desk.moves[index], leader)


@compiled
def rate_flips(state: Record, setup: Record, weights: Record, desk: Record, count: int) -> None:
    survey_hand(state, setup, weights, desk, state.seat, desk.mine)
    for index in range(count):
        desk.values[index] = 0.0
        if desk.moves[index] != KEEP:
            card = desk.moves[index] - FLIP
            kind = setup.vegetable[card]
            lost = card_worth(state, setup, weights, desk, state.seat, card, desk.mine, -1.0)
            gained = desk.mine.outlook.first[kind] - desk.trial.first[kind]
            desk.values[index] = gained - lost + weights.flip_bias * desk.hope * setup.unit


@inlined
def next_rival(state: Record, setup: Record) -> int:
    if not setup.snake:
        return seat_after(setup, state.seat)
    seat = next_seat(state, setup, 1)
    return seat if seat != state.seat else next_seat(state, setup, 2)


def rate_plans(state: Record, setup: Record, bot: Record, desk: Record, count: int) -> None:
    read_clock(state, setup, bot.weights, desk)
    if desk.turns == 0:
        rate_last_turn(state, setup, desk, count)
        if state.mid_turn or state.cards_left <= setup.take:
            return
    elif state.mid_turn:
        rate_flips(state, setup, bot.weights, desk, count)
        return
    survey_table(state, setup, bot.weights, desk, state.seat, desk.mine)
    survey_table(state, setup, bot.weights, desk, next_rival(state, setup), desk.rivals)
    best = NOTHING
    for index in range(count):
        if desk.turns > 0:
            desk.values[index] = gain(state, setup, desk.mine, desk.moves[index])
        best = max(best, desk.values[index])
    cutoff = best - SHORTLIST * setup.unit * (1 + 4 * bot.deny)
    worst = 0.0
    for index in range(count):
        if desk.values[index] >= cutoff:
            ahead = look_ahead(setup, bot, desk, desk.moves[index])
            worst = min(worst, ahead)
            desk.values[index] += ahead - cutoff
        else:
            desk.values[index] += NOTHING - cutoff
    for index in range(count):
        if desk.values[index] < NOTHING / 2:
            desk.values[index] += worst - NOTHING
