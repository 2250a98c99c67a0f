"""The greedy bot takes whatever leaves its own score highest right now."""

from saladlab.engine.bits import lowest_bit
from saladlab.engine.contract import extra_points
from saladlab.engine.jit import Record, compiled, entry_point, inlined
from saladlab.engine.streams import swap
from saladlab.games.point_salad.rules.flow import add_vegetable
from saladlab.games.point_salad.rules.forms import Form
from saladlab.games.point_salad.rules.market import top_card
from saladlab.games.point_salad.rules.scoring import FAR, card_score, score
from saladlab.games.point_salad.rules.state import FLIP, KEEP, NAME, VEGETABLES
from saladlab.limits import MAX_KINDS


@inlined
def apply_move(state: Record, setup: Record, move: int, amount: int) -> None:
    """Add (1) or take back (-1) what a move does to the mover's counts."""
    slots = max(move - VEGETABLES, 0)
    while slots:
        add_vegetable(state, state.seat, setup.vegetable[state.market[lowest_bit(slots)]], amount)
        slots &= slots - 1
    if NAME <= move < VEGETABLES:
        add_vegetable(state, state.seat, move - NAME, amount)
    elif FLIP <= move < NAME:
        add_vegetable(state, state.seat, setup.vegetable[move - FLIP], amount)
        state.hand_size[state.seat] -= amount
    elif move < KEEP:
        if amount > 0:  # a rule file may look through the hand
            state.hand[state.seat, state.hand_size[state.seat]] = top_card(state, move)
        state.hand_size[state.seat] += amount


@compiled
def place_in_hand(state: Record, setup: Record, move: int) -> int:
    """Once a move is applied: where the point card that it takes belongs, or the one that it flips lies; else -1."""
    seat = state.seat
    if move < KEEP:
        is_complex = setup.form[top_card(state, move)] != Form.PER_VEGETABLE
        return int(state.complex_cards[seat]) if is_complex else int(state.hand_size[seat]) - 1
    for place in range(state.hand_size[seat] + 1 if FLIP <= move < NAME else 0):
        if state.hand[seat, place] == move - FLIP:
            return place
    return -1


@compiled
def settle_hand(state: Record, setup: Record, move: int, place: int, amount: int) -> None:
    """Finish (1) or take back (-1) what `apply_move` leaves undone, since a rule file may read the hand and score."""
    if place < 0:
        return
    seat = state.seat
    card = int(top_card(state, move)) if move < KEEP else move - FLIP
    gained = amount if move < KEEP else -amount
    is_complex = int(setup.form[card] != Form.PER_VEGETABLE)
    edge = int(state.complex_cards[seat]) - int(gained < 0) if is_complex else place  # complex cards stay in front
    if gained < 0:
        swap(state.hand[seat], place, edge)
    swap(state.hand[seat], edge, int(state.hand_size[seat]) - int(move < KEEP))
    if gained > 0:
        swap(state.hand[seat], place, edge)
    for kind in range(MAX_KINDS):
        state.rates[seat, kind] += gained * setup.rates[card, kind]
    state.complex_cards[seat] += gained * is_complex


@compiled
def score_under_rule_files(state: Record, setup: Record, move: int, rival: int) -> int:
    place = place_in_hand(state, setup, move)
    settle_hand(state, setup, move, place, 1)
    points = score(state, setup, state.seat) - (score(state, setup, rival) if rival >= 0 else 0)
    settle_hand(state, setup, move, place, -1)
    return points


@inlined
def rename(state: Record, setup: Record, kind: int, wilds: int) -> None:
    state.vegetables[state.seat, setup.kinds] -= wilds
    state.vegetables[state.seat, kind] += wilds


@inlined
def score_once_applied(state: Record, setup: Record, move: int, rival: int) -> int:
    if setup.rule_points:
        return score_under_rule_files(state, setup, move, rival)
    seat = state.seat
    points = score(state, setup, seat)
    if move < KEEP:
        points += card_score(state, setup, seat, top_card(state, move))
    elif FLIP <= move < NAME:
        points -= card_score(state, setup, seat, move - FLIP)
    return points - score(state, setup, rival) if rival >= 0 else points


@compiled
def score_best_named(state: Record, setup: Record, move: int, rival: int) -> int:
    """The wild cards that a move brings all count as the one kind that scores best."""
    wilds = int(state.vegetables[state.seat, setup.kinds])
    points = -FAR * FAR
    for kind in range(setup.kinds):
        rename(state, setup, kind, wilds)
        points = max(points, score_once_applied(state, setup, move, rival))
        rename(state, setup, kind, -wilds)
    return points


@compiled
def score_after(state: Record, setup: Record, move: int, rival: int) -> int:
    """The mover's score after a move, less that of `rival` if there is one (not -1)."""
    apply_move(state, setup, move, 1)
    if setup.wild and state.vegetables[state.seat, setup.kinds]:
        points = score_best_named(state, setup, move, rival)
    else:
        points = score_once_applied(state, setup, move, rival)
    apply_move(state, setup, move, -1)
    return points


@compiled
def add_extra_points(state: Record, setup: Record, buffer: Record, count: int) -> None:
    """Add to each move's value what it would change in the rule files' extra points."""
    before = extra_points(state, setup, state.seat)
    for index in range(count):
        move = buffer.moves[index]
        apply_move(state, setup, move, 1)
        place = place_in_hand(state, setup, move)
        settle_hand(state, setup, move, place, 1)
        buffer.values[index] += extra_points(state, setup, state.seat) - before
        settle_hand(state, setup, move, place, -1)
        apply_move(state, setup, move, -1)


@entry_point
def rate_greedily(state: Record, setup: Record, bot: Record, buffer: Record, count: int) -> None:
    for index in range(count):
        buffer.values[index] = score_after(state, setup, buffer.moves[index], -1)
