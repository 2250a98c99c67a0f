"""Encodes an afterstate as the network's inputs (see features.py): the table, then each seat in its slot."""

from saladlab.bots.learned.network import NETWORK, SLOTS, add_position
from saladlab.engine.bits import lowest_bit
from saladlab.engine.contract import extra_points
from saladlab.engine.jit import Record, compiled, inlined
from saladlab.engine.pointers import copy_record, record_at
from saladlab.engine.turns import seat_after
from saladlab.games.point_salad.bots.encode_seat import encode_seat
from saladlab.games.point_salad.bots.features import LAST_CARDS, MOST_COUNTED_PLAYERS, POINTS
from saladlab.games.point_salad.bots.workspace import kind_row, pile_row, scaled, table_row
from saladlab.games.point_salad.rules.flow import next_seat
from saladlab.games.point_salad.rules.market import pile_size, top_card
from saladlab.games.point_salad.rules.state import NO_CARD
from saladlab.limits import MAX_KINDS

MIDDLE = 2


@compiled
def mark_known_cards(state: Record, setup: Record, workspace: Record, known: int) -> None:
    """Mark (1) or unmark (0) the cards on show before the move."""
    for pile in range(setup.piles):
        workspace.known[top_card(state, pile)] = known
    slots = state.filled
    while slots:
        workspace.known[state.market[lowest_bit(slots)]] = known
        slots &= slots - 1
    workspace.known[NO_CARD] = 0


@inlined
def find_unaffected_seats(state: Record, setup: Record, workspace: Record) -> None:
    """Before a decision: the mover's rivals whose cards do not watch other seats."""
    workspace.appraised = 0
    workspace.unaffected = 0
    for seat in range(setup.players):
        workspace.unaffected |= (workspace.has_plain_deck & (seat != state.seat) & (state.races[seat] == 0)) << seat


@inlined
def open_rows(setup: Record, workspace: Record, network: Record) -> None:
    add_position(network, setup.kinds, setup.piles)
    copy_record(table_row(network), workspace.blank_table)
    for kind in range(setup.kinds):
        copy_record(kind_row(network, kind), workspace.blank_kind)
    for pile in range(setup.piles):
        copy_record(pile_row(network, pile), workspace.blank_pile)


@inlined
def encode_pile(state: Record, setup: Record, workspace: Record, network: Record, pile: int) -> None:
    row = pile_row(network, pile)
    workspace.columns[pile] = 0
    for slot in range(pile * setup.rows, (pile + 1) * setup.rows):
        if state.filled >> slot & 1 and workspace.known[state.market[slot]]:
            kind = int(setup.vegetable[state.market[slot]])
            workspace.market[kind] += 1
            workspace.columns[pile] |= 1 << kind
            row.column_known += 0.5
        elif state.filled >> slot & 1:
            row.column_unknown += 0.5
    card = top_card(state, pile)
    workspace.offers[pile] = card if workspace.known[card] else NO_CARD
    row.cards = min(pile_size(state, pile), 6) / 4
    row.unknown = card != NO_CARD and not workspace.known[card]
    if workspace.known[card]:
        row.known = 1.0
        row.points = workspace.card_size[card]
        row.card_sort[workspace.card_sort[card]] = 1.0
        for kind in range(setup.kinds):
            wanted = kind_row(network, kind)
            wanted.tops += setup.vegetable[card] == kind
            wanted.demand += max(workspace.pull[card, kind], 0.0)
            wanted.aversion += max(-workspace.pull[card, kind], 0.0)


@compiled
def encode_supply(state: Record, setup: Record, workspace: Record, network: Record) -> None:
    table = table_row(network)
    for kind in range(MAX_KINDS + 1):
        workspace.market[kind] = 0
    unknown_slots = 0.0
    hidden = float(state.cards_left)
    for pile in range(setup.piles):
        encode_pile(state, setup, workspace, network, pile)
        row = pile_row(network, pile)
        unknown_slots += 2 * row.column_unknown
        hidden -= row.known + 2 * row.column_known
        table.known_slots += row.column_known / 2
    table.unknown_slots = unknown_slots
    for kind in range(setup.kinds):
        row = kind_row(network, kind)
        buried = state.supply[kind] - workspace.market[kind] - row.tops
        row.market = workspace.market[kind]
        row.buried = buried / (1 + buried / 4) / 2
        row.refill = 2 * unknown_slots * buried / max(hidden, 1.0)
        row.share = setup.kinds * state.supply[kind] / max(state.cards_left, 1) - 1
    if setup.wild:
        table.wild_market = workspace.market[setup.kinds]
        table.wild_supply = state.supply[setup.kinds] / 6


@inlined
def encode_progress(state: Record, setup: Record, table: Record) -> None:
    cards = state.cards_left
    table.cards_left = min(cards / setup.players / 8, 4.0)
    table.nearness = 12 / (6 + cards)
    table.odd_cards = cards & 1
    table.place_in_lap = cards % setup.players / setup.players
    table.place_in_laps = cards % (2 * setup.players) / (2 * setup.players)
    if 0 < cards <= LAST_CARDS:
        table.last_cards[cards - 1] = 1.0
    table.players[min(setup.players, MOST_COUNTED_PLAYERS) - 2] = 1.0


@inlined
def find_largest_holdings(state: Record, setup: Record, workspace: Record) -> None:
    for kind in range(MAX_KINDS + 1):
        workspace.most[kind] = 0
        workspace.second_most[kind] = 0
    for seat in range(setup.players):
        for kind in range(MAX_KINDS + 1):
            held = state.vegetables[seat, kind]
            workspace.second_most[kind] = max(workspace.second_most[kind], min(workspace.most[kind], held))
            workspace.most[kind] = max(workspace.most[kind], held)


@inlined
def slot_of(setup: Record, place: int) -> int:
    return SLOTS - 1 if place == setup.players - 1 else min(place, MIDDLE)


@inlined
def enter_slot(setup: Record, workspace: Record, place: int) -> None:
    workspace.slot = slot_of(setup, place)
    workspace.share = 1 / (setup.players - 3) if workspace.slot == MIDDLE else 1.0


@inlined
def encode_standings(state: Record, setup: Record, workspace: Record, network: Record) -> None:
    mean_worth = 0.0
    mean_score = 0.0
    for seat in range(setup.players):
        mean_worth += workspace.worths[seat] / setup.players
        mean_score += workspace.scores[seat] / setup.players
    table = table_row(network)
    estimate = network.estimates[network.positions - 1]
    for place in range(setup.players):
        seat = workspace.order[place]
        enter_slot(setup, workspace, place)
        table.standing[workspace.slot] += scaled(workspace, (workspace.worths[seat] - mean_worth) / 3)
        table.exact_standing[workspace.slot] += scaled(workspace, (workspace.scores[seat] - mean_score) / 3)
        estimate.slot[seat] = workspace.slot
        banked = 0 if setup.most_wins and state.round_index else state.banked[seat]  # only this round can be won
        estimate.baseline[seat] = workspace.worths[seat] + banked + extra_points(state, setup, seat)


@compiled
def encode_afterstate(state: Record, setup: Record, workspace: Record, mover: int, may_flip: int) -> None:
    """Add a position between two turns to the network's batch. With `may_flip`, the mover's flip is still to come."""
    network = record_at(workspace.network, NETWORK)
    open_rows(setup, workspace, network)
    encode_supply(state, setup, workspace, network)
    table = table_row(network)
    encode_progress(state, setup, table)
    find_largest_holdings(state, setup, workspace)
    table.may_flip = may_flip
    table.moves_again = state.seat == mover
    encoded = 0
    place = 0
    wait = 0
    seat = next_seat(state, setup, 0)
    while place < setup.players:
        if not encoded >> seat & 1:
            encoded |= 1 << seat
            workspace.order[place] = seat
            enter_slot(setup, workspace, place)
            encode_seat(state, setup, workspace, network, seat, wait)
            place += 1
        wait += 1
        seat = next_seat(state, setup, wait) if setup.snake | setup.rotating else seat_after(setup, seat)
    encode_standings(state, setup, workspace, network)
    estimate = network.estimates[network.positions - 1]
    estimate.seats = encoded
    estimate.scale = POINTS * setup.unit
