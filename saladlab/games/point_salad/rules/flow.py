"""The course of a game: dealing, taking, naming, flipping, and the end of a round."""

from saladlab.engine.bits import lowest_bit
from saladlab.engine.jit import Record, compiled, inlined
from saladlab.engine.rounds import is_last_round, move_to_next_round, open_round, reset_rounds, total_result
from saladlab.engine.streams import below, shuffle, swap
from saladlab.engine.turns import seat_after
from saladlab.games.point_salad.rules.clauses import TOTAL
from saladlab.games.point_salad.rules.forms import Form
from saladlab.games.point_salad.rules.market import draw_top, pile_size, refill, top_card
from saladlab.games.point_salad.rules.state import FLIP, KEEP, NAME, VEGETABLES, Flip
from saladlab.games.point_salad.rules.winners import declare_winners, score_round
from saladlab.limits import MAX_KINDS


@inlined
def add_vegetable(state: Record, seat: int, kind: int, amount: int) -> None:
    state.vegetables[seat, kind] += amount
    state.vegetables[seat, TOTAL] += amount


@inlined
def add_point_card(state: Record, setup: Record, seat: int, card: int) -> None:
    last = state.hand_size[seat]
    state.hand[seat, last] = card
    state.hand_size[seat] += 1
    for kind in range(MAX_KINDS):
        state.rates[seat, kind] += setup.rates[card, kind]
    is_complex = setup.form[card] != Form.PER_VEGETABLE
    swap(state.hand[seat], last, state.complex_cards[seat] if is_complex else last)
    state.complex_cards[seat] += is_complex
    state.races[seat] += setup.watches_rivals[card]


@compiled
def flip_card(state: Record, setup: Record, seat: int, card: int) -> None:
    kept = 0
    for place in range(state.hand_size[seat]):
        state.hand[seat, kept] = state.hand[seat, place]
        kept += int(kept < place or state.hand[seat, place] != card)
    state.hand_size[seat] = kept
    for kind in range(MAX_KINDS):
        state.rates[seat, kind] -= setup.rates[card, kind]
    state.complex_cards[seat] -= setup.form[card] != Form.PER_VEGETABLE
    state.races[seat] -= setup.watches_rivals[card]
    add_vegetable(state, seat, setup.vegetable[card], 1)


@inlined
def cards_kept_of(setup: Record, kind: int) -> int:
    return setup.keep if kind < setup.kinds else setup.keep_wild


@inlined
def pick_kept_cards(state: Record, setup: Record) -> None:
    """Fill the stock with unplayed cards of each vegetable, or from the whole deck if too few are left."""
    enough = state.round_index > 0
    for kind in range(setup.kinds + setup.wild):
        needed = (state.box_used + 1) * cards_kept_of(setup, kind)
        enough &= setup.kind_start[kind] + needed <= setup.kind_start[kind + 1]
    if not enough:
        state.box_used = 0
        for card in range(setup.cards):
            state.box[card] = card
            state.seen[card] = 0
    for kind in range(setup.kinds + setup.wild):
        keep = cards_kept_of(setup, kind)
        first = setup.kind_start[kind] + state.box_used * keep
        end = setup.kind_start[kind + 1]
        for place in range(first, first + keep):
            swap(state.box, place, place + below(state, end - place))
            state.stock[kind * setup.keep + place - first] = state.box[place]
        state.supply[kind] = keep
    state.box_used += 1


@inlined
def deal_vegetable(state: Record, setup: Record, seat: int, card: int) -> None:
    """Its condition is never shown."""
    kind = setup.vegetable[card]
    state.supply[kind] -= 1
    if kind == setup.kinds:
        state.dealt_wilds[seat] += 1
    else:
        add_vegetable(state, seat, kind, 1)


@compiled
def deal_round(state: Record, setup: Record) -> None:
    cards = setup.keep * setup.kinds + setup.keep_wild
    pick_kept_cards(state, setup)
    shuffle(state, state.stock, cards)
    for seat in range(setup.players):
        state.hand_size[seat] = 0
        state.complex_cards[seat] = 0
        state.races[seat] = 0
        state.dealt_wilds[seat] = 0
        state.vegetables[seat, TOTAL] = 0
        for kind in range(MAX_KINDS):
            state.vegetables[seat, kind] = 0
            state.rates[seat, kind] = 0
        for _ in range(setup.starting_cards[seat]):
            cards -= 1
            card = state.stock[cards]
            state.seen[card] = 1
            state.supply[setup.vegetable[card]] -= 1
            add_point_card(state, setup, seat, card)
    for seat in range(setup.players):
        for _ in range(setup.starting_vegetables[seat]):
            cards -= 1
            deal_vegetable(state, setup, seat, state.stock[cards])
    state.cards_left = cards
    dealt = 0
    for pile in range(setup.piles):
        state.pile_top[pile] = dealt
        dealt += (cards + setup.piles - 1 - pile) // setup.piles
        state.pile_end[pile] = dealt
    state.filled = 0
    refill(state, setup)
    open_round(state)


def deal(state: Record, setup: Record) -> None:
    reset_rounds(state)
    state.unnamed = 0
    state.flips = 0
    for seat in range(setup.players):
        state.banked[seat] = setup.seat_bonus[seat]
        state.last_turn[seat] = 0
    deal_round(state, setup)


@inlined
def take_off_table(state: Record, setup: Record, card: int) -> None:
    state.supply[setup.vegetable[card]] -= 1
    state.cards_left -= 1


@compiled
def offer_later_moves(state: Record, setup: Record) -> None:
    """Keep the turn open while there is a wild card to name or a point card that may be flipped."""
    seat = state.seat
    if setup.wild:
        taken = int(state.vegetables[seat, setup.kinds])
        add_vegetable(state, seat, setup.kinds, -taken)
        state.unnamed += taken + int(state.dealt_wilds[seat])
        state.dealt_wilds[seat] = 0
    may_flip = setup.flip == Flip.ANY or (setup.flip == Flip.ONCE and state.flips == 0)
    state.mid_turn = state.unnamed > 0 or (may_flip and state.hand_size[seat] > 0)


@compiled
def make_later_move(state: Record, setup: Record, move: int) -> None:
    if move >= NAME:
        state.unnamed -= 1
        add_vegetable(state, state.seat, move - NAME, 1)
    else:
        state.flips += 1
        flip_card(state, setup, state.seat, move - FLIP)
    offer_later_moves(state, setup)


def make_move(state: Record, setup: Record, move: int) -> None:
    seat = state.seat
    if state.mid_turn:
        state.mid_turn = 0
        if move != KEEP:
            make_later_move(state, setup, move)
        return
    if move >= VEGETABLES:
        slots = move - VEGETABLES
        state.filled &= ~slots
        while slots:
            card = state.market[lowest_bit(slots)]
            slots &= slots - 1
            take_off_table(state, setup, card)
            add_vegetable(state, seat, setup.vegetable[card], 1)
    else:
        card = draw_top(state, move)
        take_off_table(state, setup, card)
        add_point_card(state, setup, seat, card)
    refill(state, setup)
    if setup.flip | setup.wild:
        state.flips = 0
        offer_later_moves(state, setup)


@inlined
def round_is_over(state: Record, setup: Record, lap_is_over: bool) -> bool:
    if state.ended_by_rule:
        return True
    if setup.equal_turns and lap_is_over:
        return state.cards_left < setup.take_size * setup.players
    return state.cards_left == 0


@inlined
def next_seat(state: Record, setup: Record, turns_ahead: int) -> int:
    """Who moves so many turns from now, in this round."""
    turn = state.round_turn + turns_ahead
    lap, place = divmod(turn, setup.players)
    if setup.snake and lap & 1:
        place = setup.players - 1 - place
    if setup.rotating:
        place += lap
    return (state.first_seat + place) % setup.players


@compiled
def end_round(state: Record, setup: Record) -> None:
    score_round(state, setup)
    if is_last_round(state, setup):
        declare_winners(state, setup)
        return
    for seat in range(setup.players):
        state.banked[seat] = total_result(state, seat, state.round_index + 1)
    for pile in range(setup.piles):
        if pile_size(state, pile):
            state.seen[top_card(state, pile)] = 1
    move_to_next_round(state, setup)
    deal_round(state, setup)


def pass_turn(state: Record, setup: Record) -> None:
    state.last_turn[state.seat] = state.turn
    state.round_turn += 1
    if round_is_over(state, setup, state.lap_turn == 0):
        end_round(state, setup)
    elif setup.snake | setup.rotating:
        state.seat = next_seat(state, setup, 0)
    else:
        state.seat = seat_after(setup, state.seat)
