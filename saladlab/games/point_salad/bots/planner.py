"""The planner, a fitted heuristic: what a move gains (see appraisal.py), less the next player's best reply."""

import math

from saladlab.engine.bits import bit_count, lowest_bit
from saladlab.engine.jit import Record, compiled, entry_point, inlined
from saladlab.engine.pointers import record_at
from saladlab.engine.turns import seat_after
from saladlab.games.point_salad.bots.appraisal import (
    CONTEXT,
    Appraiser,
    add_card,
    add_composed_cards,
    add_forecast,
    card_worth,
    held_card_worth,
)
from saladlab.games.point_salad.bots.greedy import add_extra_points, score_after
from saladlab.games.point_salad.rules.clauses import POINT_CARDS
from saladlab.games.point_salad.rules.flow import next_seat
from saladlab.games.point_salad.rules.market import pile_size, top_card
from saladlab.games.point_salad.rules.scoring import FAR, score
from saladlab.games.point_salad.rules.state import FLIP, KEEP, NAME, VEGETABLES
from saladlab.limits import MAX_KINDS

MEASURED_PACE = 0.66  # the weight `pace` is fitted to win, and counts too few turns for a forecast


@inlined
def turns_until_own(state: Record, setup: Record) -> int:
    """How many turns on the mover's next one is, unless the order is a snake."""
    if not setup.rotating:
        return setup.players
    return setup.players - 1 if state.lap_turn else 2 * setup.players - 1


@inlined
def estimate_turns_left(state: Record, setup: Record, weights: Record, context: Record) -> None:
    pace = 1 + (setup.take_size - 1) * weights.pace
    later_turns = state.cards_left / pace - (not state.mid_turn)
    turns = max((later_turns - (setup.players - 1) / 2) / setup.players, 0.0)
    if state.cards_left + state.mid_turn <= turns_until_own(state, setup) and not setup.snake:
        turns = 0.0
    set_turns_left(state, setup, weights, context, turns)
    if context.has_forecasts:
        later_turns = state.cards_left / (1 + (setup.take_size - 1) * MEASURED_PACE) - (not state.mid_turn)
        context.forecaster.turns = max((later_turns - (setup.players - 1) / 2) / setup.players, 0.0)


@inlined
def set_turns_left(state: Record, setup: Record, weights: Record, context: Record, turns: float) -> None:
    """Set the context's figures that depend on how many turns are left."""
    context.turns = turns
    context.hope = turns / (turns + weights.patience)
    context.urgency = weights.parity_patience / (weights.parity_patience + turns)
    context.spread = 0.05 + weights.race_spread * math.sqrt(turns)
    coming = (weights.future_turns * turns + weights.future_soon * context.hope) * setup.take_size / 2
    context.steering = coming * weights.steering / (setup.kinds * setup.unit)
    per_card = coming / max(state.cards_left, 1)
    for kind in range(setup.kinds):
        context.share[kind] = per_card * state.supply[kind]


@inlined
def start_gains(gains: Record, seat: int, rates: Record, owner: int) -> None:
    gains.seat = seat
    gains.first[POINT_CARDS] = 0.0
    gains.second[POINT_CARDS] = 0.0
    gains.last_card = 0.0
    for kind in range(MAX_KINDS):
        rate = float(rates[owner, kind])
        gains.first[kind] = rate
        gains.second[kind] = rate
        gains.slope[kind] = rate


@inlined
def value_wild_cards(setup: Record, gains: Record) -> None:
    """A wild card is worth the best kind, and a second one the best that is left."""
    best = 0
    for kind in range(1, setup.kinds):
        best = kind if gains.first[kind] > gains.first[best] else best
    second = gains.second[best]
    for kind in range(setup.kinds):
        second = second if kind == best else max(second, gains.first[kind])
    gains.first[setup.kinds] = gains.first[best]
    gains.second[setup.kinds] = second


@compiled
def appraise_hand(state: Record, setup: Record, weights: Record, context: Record, seat: int, gains: Record) -> None:
    start_gains(gains, seat, state.rates, seat)
    for place in range(state.complex_cards[seat]):
        add_card(state, setup, weights, context, gains, state.hand[seat, place])
    if context.has_forecasts:
        add_composed_cards(state, setup, context, gains)
    average = 0.0
    for kind in range(MAX_KINDS):
        average += gains.slope[kind]
    average /= setup.kinds
    synergy = weights.synergy / setup.unit
    # Cards yet to be taken will be picked to suit the vegetables held.
    bias = weights.vegetable_bias * context.hope * setup.unit
    focus = weights.focus * context.hope * setup.unit
    for kind in range(setup.kinds):
        gains.coming[kind] = context.share[kind] * max(1 + synergy * (gains.slope[kind] - average), 0.0)
        extra = bias + focus * state.vegetables[seat, kind]
        gains.first[kind] += extra
        gains.second[kind] += extra + focus
    if setup.wild:
        value_wild_cards(setup, gains)


@inlined
def offer_worth(state: Record, setup: Record, weights: Record, context: Record, gains: Record, card: int) -> float:
    bias = weights.card_bias + weights.card_early * context.hope + weights.card_turns * context.turns
    bias += weights.card_crowding * state.hand_size[gains.seat]
    state.hand_size[gains.seat] += 1
    worth = card_worth(state, setup, weights, context, gains, card) + bias * context.hope * setup.unit
    state.hand_size[gains.seat] -= 1
    worth += gains.first[POINT_CARDS]
    return max(worth, gains.first[setup.vegetable[card]]) if setup.flip else worth


@inlined
def appraise_column(state: Record, setup: Record, weights: Record, context: Record, pile: int) -> None:
    """What the next player would find in a column, for each set of its slots that might be taken."""
    wants = context.rivals.first
    size = pile_size(state, pile)
    unknown = weights.unknown_vegetable * setup.unit * (size > 1)
    refill = wants[setup.vegetable[top_card(state, pile)]] if size else 0.0
    context.best[pile, 0] = 0.0
    context.runner_up[pile, 0] = 0.0
    for row in range(setup.rows):
        slot = pile * setup.rows + row
        kept = wants[setup.vegetable[state.market[slot]]] if state.filled >> slot & 1 else 0.0
        for taken in range(1 << row):
            best = context.best[pile, taken]
            runner_up = context.runner_up[pile, taken]
            fresh = unknown if taken else refill
            context.best[pile, taken] = max(best, kept)
            context.runner_up[pile, taken] = max(runner_up, min(best, kept))
            context.best[pile, taken | 1 << row] = max(best, fresh)
            context.runner_up[pile, taken | 1 << row] = max(runner_up, min(best, fresh))


@compiled
def appraise_table(state: Record, setup: Record, weights: Record, context: Record, rival: int) -> None:
    appraise_hand(state, setup, weights, context, rival, context.rivals)
    appraise_hand(state, setup, weights, context, state.seat, context.mine)
    for pile in range(setup.piles):
        context.mine.offers[pile] = 0.0
        context.rivals.offers[pile] = 0.0
        if pile_size(state, pile):
            card = top_card(state, pile)
            context.mine.offers[pile] = offer_worth(state, setup, weights, context, context.mine, card)
            context.rivals.offers[pile] = offer_worth(state, setup, weights, context, context.rivals, card)
        appraise_column(state, setup, weights, context, pile)
    rate_offers_left(state, setup, weights, context)


@inlined
def rate_offers_left(state: Record, setup: Record, weights: Record, context: Record) -> None:
    """For each set of piles whose top cards might stay, the best of those cards for either player."""
    context.rival_offer[0] = weights.unknown_offer * setup.unit * context.hope
    context.own_offer[0] = 0.0
    keep = weights.keep_offer * context.hope
    for pile in range(setup.piles):
        for others in range(1 << pile):
            context.rival_offer[others | 1 << pile] = max(context.rival_offer[others], context.rivals.offers[pile])
            context.own_offer[others | 1 << pile] = max(context.own_offer[others], keep * context.mine.offers[pile])


@inlined
def gain(state: Record, setup: Record, gains: Record, move: int) -> float:
    if move < KEEP:
        return gains.offers[move]
    worth = 0.0
    kinds = 0
    slots = move - VEGETABLES
    while slots:
        kind = int(setup.vegetable[state.market[lowest_bit(slots)]])
        slots &= slots - 1
        worth += gains.second[kind] if kinds >> kind & 1 else gains.first[kind]
        kinds |= 1 << kind
    return worth


@inlined
def kinds_taken(state: Record, setup: Record, move: int) -> int:
    kinds = 0
    slots = max(move - VEGETABLES, 0)
    while slots:
        kinds |= 1 << int(setup.vegetable[state.market[lowest_bit(slots)]])
        slots &= slots - 1
    return kinds


@compiled
def correct_for_pools(state: Record, setup: Record, model: Record, buffer: Record, count: int) -> None:
    """`gain` takes each kind for a first one, but to `carrot or onion` an onion after a carrot is a second."""
    for held in range(state.complex_cards[state.seat]):
        card = state.hand[state.seat, held]
        for place in range(model.own_pools[card]):
            pool = int(model.pools[card, place])
            if bit_count(pool) > 1:
                step = model.held[card].second[lowest_bit(pool)] - model.held[card].first[lowest_bit(pool)]
                for index in range(count):
                    kinds = bit_count(kinds_taken(state, setup, buffer.moves[index]) & pool)
                    buffer.values[index] += step * max(kinds - 1, 0)


@inlined
def look_ahead(setup: Record, bot: Record, context: Record, move: int) -> float:
    """What the table that a move leaves is worth: mostly, minus the next player's best reply."""
    slots = max(move - VEGETABLES, 0)
    column = (1 << setup.rows) - 1
    best = 0.0
    runner_up = 0.0
    untouched = 0
    for pile in range(setup.piles):
        taken = slots & column
        slots >>= setup.rows
        runner_up = max(max(runner_up, context.runner_up[pile, taken]), min(best, context.best[pile, taken]))
        best = max(best, context.best[pile, taken])
        untouched |= int((taken == 0) & (pile != move)) << pile
    market = best + runner_up * (setup.take_size - 1)
    offer = context.rival_offer[untouched]
    reply = (context.weights.denial + bot.deny) * max(market, offer) + context.weights.offer_denial * min(market, offer)
    return context.own_offer[untouched] - reply


@compiled
def rate_last_turn(state: Record, setup: Record, buffer: Record, count: int) -> None:
    """Exact margins over the leading rival, seat bonus included."""
    leader = 0
    best = -FAR * FAR
    for seat in range(setup.players):
        points = score(state, setup, seat) if seat != state.seat else best
        if setup.most_wins and state.round_index and seat != state.seat:
            points -= state.banked[seat]  # only this round can be won
        if points > best:
            leader = seat
            best = points
    for index in range(count):
        buffer.values[index] = score_after(state, setup, buffer.moves[index], leader if state.races[leader] else -1)


@inlined
def worth_once_flipped(setup: Record, context: Record, card: int) -> float:
    """What the card gains as a vegetable. It cannot score itself, so its own gains, in `trial`, are taken off."""
    own_kind = setup.vegetable[card]
    worth = -math.inf
    for kind in range(setup.kinds):
        if own_kind == kind or own_kind == setup.kinds:
            worth = max(worth, context.mine.first[kind] - context.trial.first[kind])
    return worth


@compiled
def rate_mid_turn(state: Record, setup: Record, weights: Record, context: Record, buffer: Record, count: int) -> None:
    appraise_hand(state, setup, weights, context, state.seat, context.mine)
    for index in range(count):
        buffer.values[index] = 0.0
        if state.unnamed:
            buffer.values[index] = context.mine.first[buffer.moves[index] - NAME]
        elif buffer.moves[index] != KEEP:
            card = buffer.moves[index] - FLIP
            start_gains(context.trial, state.seat, setup.rates, card)
            if context.appraiser[card] == Appraiser.FORECAST:
                add_forecast(setup, context.forecaster, context.trial, card)
            else:
                add_card(state, setup, weights, context, context.trial, card)
            gained = worth_once_flipped(setup, context, card)
            lost = held_card_worth(state, setup, context, card)
            lost += context.mine.last_card - context.trial.last_card
            buffer.values[index] = gained - lost + weights.flip_bias * context.hope * setup.unit


@inlined
def next_rival(state: Record, setup: Record) -> int:
    if not setup.snake | setup.rotating:
        return seat_after(setup, state.seat)
    seat = next_seat(state, setup, 1)
    return seat if seat != state.seat else next_seat(state, setup, 2)


@entry_point
def rate_plans(state: Record, setup: Record, bot: Record, buffer: Record, count: int) -> None:
    context = record_at(bot.memory, CONTEXT)
    estimate_turns_left(state, setup, context.weights, context)
    is_last_turn = context.turns == 0
    if is_last_turn:
        rate_last_turn(state, setup, buffer, count)
        if state.mid_turn or state.cards_left <= setup.take_size:
            return
    elif state.mid_turn:
        rate_mid_turn(state, setup, context.weights, context, buffer, count)
        if setup.rule_points:
            add_extra_points(state, setup, buffer, count)
        return
    appraise_table(state, setup, context.weights, context, next_rival(state, setup))
    for index in range(count):
        move = buffer.moves[index]
        now = buffer.values[index] if is_last_turn else gain(state, setup, context.mine, move)
        buffer.values[index] = now + look_ahead(setup, bot, context, move)
    if context.has_forecasts and not is_last_turn:
        correct_for_pools(state, setup, context.forecaster, buffer, count)
    if setup.rule_points and not is_last_turn:
        add_extra_points(state, setup, buffer, count)
