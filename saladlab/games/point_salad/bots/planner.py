"""The planner: what a move brings now and later, less the best that it leaves for the next player."""

import math

from saladlab.engine.bits import lowest_bit
from saladlab.engine.jit import Record, compiled, entry_point, inlined
from saladlab.engine.pointers import record_at
from saladlab.engine.turns import seat_after
from saladlab.games.point_salad.bots.appraisal import NOTES, card_worth, hold
from saladlab.games.point_salad.bots.greedy import add_extra_points, score_after
from saladlab.games.point_salad.rules.clauses import POINT_CARDS
from saladlab.games.point_salad.rules.flow import next_seat
from saladlab.games.point_salad.rules.market import pile_size, top_card
from saladlab.games.point_salad.rules.scoring import FAR, score
from saladlab.games.point_salad.rules.state import FLIP, KEEP, NAME, VEGETABLES
from saladlab.limits import MAX_KINDS


@inlined
def turns_until_own(state: Record, setup: Record) -> int:
    """How many turns on the mover's next one is, unless the order is a snake."""
    if not setup.rotating:
        return setup.players
    return setup.players - 1 if state.lap_turn else 2 * setup.players - 1


@inlined
def read_clock(state: Record, setup: Record, weights: Record, notes: Record) -> None:
    """Estimate the mover's remaining turns."""
    pace = 1 + (setup.take_size - 1) * weights.pace
    later_turns = state.cards_left / pace - (not state.mid_turn)
    turns = max((later_turns - (setup.players - 1) / 2) / setup.players, 0.0)
    if state.cards_left + state.mid_turn <= turns_until_own(state, setup) and not setup.snake:
        turns = 0.0
    set_clock(state, setup, weights, notes, turns)


@inlined
def set_clock(state: Record, setup: Record, weights: Record, notes: Record, turns: float) -> None:
    """Note what so many more turns will bring."""
    notes.turns = turns
    notes.hope = turns / (turns + weights.patience)
    notes.urgency = weights.parity_patience / (weights.parity_patience + turns)
    notes.spread = 0.05 + weights.race_spread * math.sqrt(turns)
    coming = (weights.future_turns * turns + weights.future_soon * notes.hope) * setup.take_size / 2
    notes.steering = coming * weights.steering / (setup.kinds * setup.unit)
    per_card = coming / max(state.cards_left, 1)
    for kind in range(setup.kinds):
        notes.share[kind] = per_card * state.supply[kind]


@inlined
def start_outlook(outlook: Record, seat: int, rates: Record, owner: int) -> None:
    outlook.seat = seat
    outlook.first[POINT_CARDS] = 0.0
    outlook.second[POINT_CARDS] = 0.0
    for kind in range(MAX_KINDS):
        rate = float(rates[owner, kind])
        outlook.first[kind] = rate
        outlook.second[kind] = rate
        outlook.slope[kind] = rate


@inlined
def value_wild_cards(setup: Record, outlook: Record) -> None:
    """A wild card is worth the best kind, and a second one the best that is left."""
    best = 0
    for kind in range(1, setup.kinds):
        best = kind if outlook.first[kind] > outlook.first[best] else best
    second = outlook.second[best]
    for kind in range(setup.kinds):
        second = second if kind == best else max(second, outlook.first[kind])
    outlook.first[setup.kinds] = outlook.first[best]
    outlook.second[setup.kinds] = second


@compiled
def survey_hand(state: Record, setup: Record, weights: Record, notes: Record, seat: int, outlook: Record) -> None:
    start_outlook(outlook, seat, state.rates, seat)
    for place in range(state.complex_cards[seat]):
        hold(state, setup, weights, notes, outlook, state.hand[seat, place])
    average = 0.0
    for kind in range(MAX_KINDS):
        average += outlook.slope[kind]
    average /= setup.kinds
    synergy = weights.synergy / setup.unit
    # Cards yet to be taken will be picked to suit the vegetables held.
    bias = weights.vegetable_bias * notes.hope * setup.unit
    focus = weights.focus * notes.hope * setup.unit
    for kind in range(setup.kinds):
        outlook.coming[kind] = notes.share[kind] * max(1 + synergy * (outlook.slope[kind] - average), 0.0)
        extra = bias + focus * state.vegetables[seat, kind]
        outlook.first[kind] += extra
        outlook.second[kind] += extra + focus
    if setup.wild:
        value_wild_cards(setup, outlook)


@inlined
def offer_worth(state: Record, setup: Record, weights: Record, notes: Record, outlook: Record, card: int) -> float:
    bias = weights.card_bias + weights.card_early * notes.hope + weights.card_turns * notes.turns
    bias += weights.card_crowding * state.hand_size[outlook.seat]
    state.hand_size[outlook.seat] += 1
    worth = card_worth(state, setup, weights, notes, outlook, card) + bias * notes.hope * setup.unit
    state.hand_size[outlook.seat] -= 1
    worth += outlook.first[POINT_CARDS]
    return max(worth, outlook.first[setup.vegetable[card]]) if setup.flip else worth


@inlined
def survey_column(state: Record, setup: Record, weights: Record, notes: Record, pile: int) -> None:
    """What the next player would find in a column, for each set of its slots that might be taken."""
    wants = notes.rivals.first
    size = pile_size(state, pile)
    unknown = weights.unknown_vegetable * setup.unit * (size > 1)
    refill = wants[setup.vegetable[top_card(state, pile)]] if size else 0.0
    notes.best[pile, 0] = 0.0
    notes.runner_up[pile, 0] = 0.0
    for row in range(setup.rows):
        slot = pile * setup.rows + row
        kept = wants[setup.vegetable[state.market[slot]]] if state.filled >> slot & 1 else 0.0
        for taken in range(1 << row):
            best = notes.best[pile, taken]
            runner_up = notes.runner_up[pile, taken]
            fresh = unknown if taken else refill
            notes.best[pile, taken] = max(best, kept)
            notes.runner_up[pile, taken] = max(runner_up, min(best, kept))
            notes.best[pile, taken | 1 << row] = max(best, fresh)
            notes.runner_up[pile, taken | 1 << row] = max(runner_up, min(best, fresh))


@compiled
def survey_table(state: Record, setup: Record, weights: Record, notes: Record, rival: int) -> None:
    survey_hand(state, setup, weights, notes, state.seat, notes.mine)
    survey_hand(state, setup, weights, notes, rival, notes.rivals)
    for pile in range(setup.piles):
        notes.mine.offers[pile] = 0.0
        notes.rivals.offers[pile] = 0.0
        if pile_size(state, pile):
            notes.mine.offers[pile] = offer_worth(state, setup, weights, notes, notes.mine, top_card(state, pile))
            notes.rivals.offers[pile] = offer_worth(state, setup, weights, notes, notes.rivals, top_card(state, pile))
        survey_column(state, setup, weights, notes, pile)
    rate_offers_left(state, setup, weights, notes)


@inlined
def rate_offers_left(state: Record, setup: Record, weights: Record, notes: Record) -> None:
    """For each set of piles whose top cards might stay, the best of those cards for either player."""
    notes.rival_offer[0] = weights.unknown_offer * setup.unit * notes.hope
    notes.own_offer[0] = 0.0
    keep = weights.keep_offer * notes.hope
    for pile in range(setup.piles):
        for others in range(1 << pile):
            notes.rival_offer[others | 1 << pile] = max(notes.rival_offer[others], notes.rivals.offers[pile])
            notes.own_offer[others | 1 << pile] = max(notes.own_offer[others], keep * notes.mine.offers[pile])


@inlined
def gain(state: Record, setup: Record, outlook: Record, move: int) -> float:
    if move < KEEP:
        return outlook.offers[move]
    worth = 0.0
    kinds = 0
    slots = move - VEGETABLES
    while slots:
        kind = int(setup.vegetable[state.market[lowest_bit(slots)]])
        slots &= slots - 1
        worth += outlook.second[kind] if kinds >> kind & 1 else outlook.first[kind]
        kinds |= 1 << kind
    return worth


@inlined
def look_ahead(setup: Record, bot: Record, notes: Record, move: int) -> float:
    """What the table that a move leaves is worth: mostly, minus the next player's best reply."""
    slots = max(move - VEGETABLES, 0)
    column = (1 << setup.rows) - 1
    best = 0.0
    runner_up = 0.0
    untouched = 0
    for pile in range(setup.piles):
        taken = slots & column
        slots >>= setup.rows
        runner_up = max(max(runner_up, notes.runner_up[pile, taken]), min(best, notes.best[pile, taken]))
        best = max(best, notes.best[pile, taken])
        untouched |= int((taken == 0) & (pile != move)) << pile
    market = best + runner_up * (setup.take_size - 1)
    offer = notes.rival_offer[untouched]
    reply = (notes.weights.denial + bot.deny) * max(market, offer) + notes.weights.offer_denial * min(market, offer)
    return notes.own_offer[untouched] - reply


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
def worth_once_flipped(setup: Record, notes: Record, card: int) -> float:
    """A card cannot score itself, so its own outlook, in `trial`, is taken off."""
    own_kind = setup.vegetable[card]
    worth = -math.inf
    for kind in range(setup.kinds):
        if own_kind == kind or own_kind == setup.kinds:
            worth = max(worth, notes.mine.first[kind] - notes.trial.first[kind])
    return worth


@compiled
def rate_later_moves(state: Record, setup: Record, weights: Record, notes: Record, buffer: Record, count: int) -> None:
    survey_hand(state, setup, weights, notes, state.seat, notes.mine)
    for index in range(count):
        buffer.values[index] = 0.0
        if state.unnamed:
            buffer.values[index] = notes.mine.first[buffer.moves[index] - NAME]
        elif buffer.moves[index] != KEEP:
            card = buffer.moves[index] - FLIP
            start_outlook(notes.trial, state.seat, setup.rates, card)
            hold(state, setup, weights, notes, notes.trial, card)
            gained = worth_once_flipped(setup, notes, card)
            lost = card_worth(state, setup, weights, notes, notes.mine, card)
            lost += notes.mine.first[POINT_CARDS] - notes.trial.first[POINT_CARDS]
            buffer.values[index] = gained - lost + weights.flip_bias * notes.hope * setup.unit


@inlined
def next_rival(state: Record, setup: Record) -> int:
    if not setup.snake | setup.rotating:
        return seat_after(setup, state.seat)
    seat = next_seat(state, setup, 1)
    return seat if seat != state.seat else next_seat(state, setup, 2)


@entry_point
def rate_plans(state: Record, setup: Record, bot: Record, buffer: Record, count: int) -> None:
    notes = record_at(bot.memory, NOTES)
    read_clock(state, setup, notes.weights, notes)
    is_last_turn = notes.turns == 0
    if is_last_turn:
        rate_last_turn(state, setup, buffer, count)
        if state.mid_turn or state.cards_left <= setup.take_size:
            return
    elif state.mid_turn:
        rate_later_moves(state, setup, notes.weights, notes, buffer, count)
        if setup.rule_points:
            add_extra_points(state, setup, buffer, count)
        return
    survey_table(state, setup, notes.weights, notes, next_rival(state, setup))
    for index in range(count):
        move = buffer.moves[index]
        now = buffer.values[index] if is_last_turn else gain(state, setup, notes.mine, move)
        buffer.values[index] = now + look_ahead(setup, bot, notes, move)
    if setup.rule_points and not is_last_turn:
        add_extra_points(state, setup, buffer, count)
