"""The planner, a fitted heuristic: how playable a move leaves its hand, and how hard it makes the next turn."""

from saladlab.engine.bits import bit_count, lowest_bit
from saladlab.engine.jit import Record, compiled, entry_point, inlined, named_numbers, record
from saladlab.engine.pointers import record_at
from saladlab.games.greek_salad.bots.greedy import vegetables_held
from saladlab.games.greek_salad.bots.race import FORECAST, forecast_special
from saladlab.games.greek_salad.rules.codes import (
    kind_played,
    order_given,
    plays_card,
    plays_own_special,
    plays_vegetable,
)
from saladlab.games.greek_salad.rules.seats import next_seat
from saladlab.games.greek_salad.rules.state import (
    BOWL,
    NO_CARD,
    NO_ORDER,
    SALT,
    WORD_BITS,
    WORDS,
    Action,
    ChefLasts,
)

WEIGHTS = named_numbers(
    (
        "ease", "other_ease", "cover", "late_cover",  # how many tops the cards kept can be played on
        "follow", "follow_count",  # whether it could play on its own move
        "block", "block_threat", "lasting_block",  # the chance that the next player cannot play
        "order_fit",  # the share of its own vegetables that obey the order
        "salt", "salt_threat", "bowl", "chef",
        "special_load", "last_special",  # specials beside the vegetables that must outlast them
        "stranded",  # left with specials alone
        "no_card",
    )
)  # fmt: skip
CONTEXT = record(
    weights=WEIGHTS,
    unseen=("i8", WORDS),
    unseen_count="i8",
    vegetables="i8",
    rival_cards="i8",
    threat="f8",
    denial="f8",
    forecast=FORECAST,
)
WIN = 1000.0
DENIAL = 10.0  # at deny=1, the worth of stopping a next player who is down to one card
# For a deck's own specials, which the weights were not fitted to.
RACE_WEIGHT = 8.0  # for each unit of log odds gained
WORTH_KEEPING = 3.0  # what one must gain to be played sooner than a bowl would
BAD_SWAP = 50.0  # more than any other move can cost


@compiled
def hand_quality(state: Record, setup: Record, weights: Record, context: Record, played: int, fewer: int) -> float:
    """How easily the vegetables kept will go, in this direction."""
    ease = 0.0
    covered = 0
    for top_word in range(setup.words):
        tops = 0
        for word in range(setup.words):
            cards = state.hand[state.seat, word] & setup.of_kind[Action.VEGETABLE.value, word]
            while cards:
                card = word * WORD_BITS + lowest_bit(cards)
                cards &= cards - 1
                if card != played:
                    tops |= setup.sits_on[fewer, top_word, card]
                    ease += weights.ease * setup.ease[fewer, card] + weights.other_ease * setup.ease[1 - fewer, card]
        covered += bit_count(tops)
    kept = context.vegetables - (played != NO_CARD)
    if kept == 0:
        return weights.stranded * (1 - setup.special_finish)
    typical = (weights.ease + weights.other_ease) * setup.usual_ease * kept
    cover = covered / setup.vegetables - 1
    return ease / setup.words - typical + cover * (weights.cover + weights.late_cover / kept)


@inlined
def table_quality(
    state: Record, setup: Record, weights: Record, context: Record, top: int, fewer: int, order: int
) -> float:
    """What this top card, direction and order mean for the next player, and for its own next turn."""
    theirs = 0
    mine = 0
    for word in range(setup.words):
        fitting = setup.playable[word, fewer, order, top]
        own = state.hand[state.seat, word] & ~(setup.bit[top] if setup.word[top] == word else 0)
        theirs += bit_count(context.unseen[word] & fitting)
        mine += bit_count(own & fitting)
    misses = 1 - theirs / context.unseen_count
    stuck = misses
    for _ in range(1, min(context.rival_cards, 6)):
        stuck *= misses
    block = (
        stuck * (weights.block + weights.block_threat * context.threat + context.denial)
        + weights.lasting_block * misses
    )
    return block + (weights.follow * (mine > 0) + weights.follow_count * mine) * (0.5 + stuck)


@inlined
def order_fit(state: Record, setup: Record, context: Record, order: int, played: int) -> float:
    """The share of the vegetables kept that the order would allow, less one."""
    obeying = 0
    for word in range(setup.words):
        cards = state.hand[state.seat, word] & setup.obeys[order, word]
        obeying += bit_count(cards)
    kept = context.vegetables - (played != NO_CARD)
    return (obeying - (played != NO_CARD)) / kept - 1 if kept else 0.0


@inlined
def prepare_context(state: Record, setup: Record, bot: Record, context: Record) -> None:
    context.unseen_count = 1
    for word in range(setup.words):
        unseen = ~(state.hand[state.seat, word] | state.in_salad[word])
        context.unseen[word] = unseen & setup.of_kind[Action.VEGETABLE.value, word]
        context.unseen_count += bit_count(context.unseen[word])
    context.vegetables = vegetables_held(state, setup)
    context.rival_cards = max(state.hand_size[next_seat(state, setup)], 1)  # under equal_turns it may be out
    context.threat = 1 / context.rival_cards
    context.denial = DENIAL * bot.deny * context.threat**4


@inlined
def special_value(state: Record, setup: Record, weights: Record, context: Record, kind: int) -> float:
    specials = state.hand_size[state.seat] - context.vegetables
    value = weights.last_special * (specials == 1)
    if not setup.special_finish:
        value += weights.special_load * specials / max(context.vegetables, 1)
    if kind == Action.SALT:
        return value + weights.salt + weights.salt_threat * context.threat + context.denial
    return value + (weights.chef if kind == Action.CHEF else weights.bowl)


@compiled
def add_effects(state: Record, setup: Record, context: Record, buffer: Record, count: int, quality: float) -> None:
    """Add what a deck's own specials do. A hand that is swapped away takes its `quality` with it."""
    forecast = context.forecast
    for index in range(count):
        move = buffer.moves[index]
        if plays_own_special(move):
            forecast_special(state, setup, forecast, move)
            price = quality if setup.picks_rival[kind_played(move)] else WORTH_KEEPING
            buffer.values[index] += RACE_WEIGHT * forecast.gain - BAD_SWAP * forecast.takes_more - price


@entry_point
def rate_plans(state: Record, setup: Record, bot: Record, buffer: Record, count: int) -> None:
    context = record_at(bot.memory, CONTEXT)
    weights = context.weights
    prepare_context(state, setup, bot, context)
    as_it_is = hand_quality(state, setup, weights, context, NO_CARD, state.fewer)
    for index in range(count):
        move = buffer.moves[index]
        played = move if plays_vegetable(move) else NO_CARD
        top = move if plays_vegetable(move) else state.top
        fewer = state.fewer ^ (move == BOWL)
        order = state.order
        value = as_it_is
        if plays_vegetable(move) or move == BOWL:
            value = hand_quality(state, setup, weights, context, played, fewer)
        if not plays_card(move):
            value += weights.no_card
        elif state.hand_size[state.seat] == 1:
            value += WIN
        elif not plays_vegetable(move):
            order = order_given(move)
            value += special_value(state, setup, weights, context, kind_played(move))
        elif setup.chef_lasts == ChefLasts.ONE_CARD:
            order = NO_ORDER
        if move != SALT and not state.salted:
            value += table_quality(state, setup, weights, context, top, fewer, order)
        if order != NO_ORDER:
            value += weights.order_fit * order_fit(state, setup, context, order, played)
        buffer.values[index] = value
    if setup.own_specials and state.hand_size[state.seat] > 1:
        add_effects(state, setup, context, buffer, count, as_it_is)
