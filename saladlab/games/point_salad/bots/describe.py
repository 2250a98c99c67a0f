"""Filling in the expert's features for one position: the table, then each seat in its slot."""

from saladlab.bots.learned.network import NETWORK, SLOTS, add_position
from saladlab.engine.bits import lowest_bit
from saladlab.engine.contract import extra_points
from saladlab.engine.jit import Record, compiled, inlined
from saladlab.engine.pointers import copy_record, record_at
from saladlab.games.point_salad.bots.describe_seat import describe_seat
from saladlab.games.point_salad.bots.features import LAST_CARDS, MOST_COUNTED_PLAYERS, POINTS
from saladlab.games.point_salad.bots.mind import kind_row, pile_row, scaled, table_row
from saladlab.games.point_salad.rules.flow import next_seat
from saladlab.games.point_salad.rules.market import pile_size, top_card
from saladlab.games.point_salad.rules.state import NO_CARD
from saladlab.limits import MAX_KINDS

MIDDLE = 2


@compiled
def note_known_cards(state: Record, setup: Record, mind: Record, known: int) -> None:
    """Mark (1) or unmark (0) the cards on show before the move."""
    for pile in range(setup.piles):
        mind.known[top_card(state, pile)] = known
    slots = state.filled
    while slots:
        mind.known[state.market[lowest_bit(slots)]] = known
        slots &= slots - 1
    mind.known[NO_CARD] = 0


@inlined
def open_rows(setup: Record, mind: Record, network: Record) -> None:
    add_position(network, setup.kinds, setup.piles)
    copy_record(table_row(network), mind.blank_table)
    for kind in range(setup.kinds):
        copy_record(kind_row(network, kind), mind.blank_kind)
    for pile in range(setup.piles):
        copy_record(pile_row(network, pile), mind.blank_pile)


@inlined
def describe_pile(world: Record, setup: Record, mind: Record, network: Record, pile: int) -> None:
    row = pile_row(network, pile)
    mind.columns[pile] = 0
    for slot in range(pile * setup.rows, (pile + 1) * setup.rows):
        if world.filled >> slot & 1 and mind.known[world.market[slot]]:
            kind = int(setup.vegetable[world.market[slot]])
            mind.market[kind] += 1
            mind.columns[pile] |= 1 << kind
            row.column_known += 0.5
        elif world.filled >> slot & 1:
            row.column_unknown += 0.5
    card = top_card(world, pile)
    mind.offers[pile] = card if mind.known[card] else NO_CARD
    row.cards = min(pile_size(world, pile), 6) / 4
    row.unknown = card != NO_CARD and not mind.known[card]
    if mind.known[card]:
        row.known = 1.0
        row.points = mind.card_size[card]
        row.card_sort[mind.card_sort[card]] = 1.0
        for kind in range(setup.kinds):
            wanted = kind_row(network, kind)
            wanted.tops += setup.vegetable[card] == kind
            wanted.demand += max(mind.pull[card, kind], 0.0)
            wanted.aversion += max(-mind.pull[card, kind], 0.0)


@compiled
def describe_supply(world: Record, setup: Record, mind: Record, network: Record) -> None:
    table = table_row(network)
    for kind in range(MAX_KINDS + 1):
        mind.market[kind] = 0
    unknown_slots = 0.0
    hidden = float(world.cards_left)
    for pile in range(setup.piles):
        describe_pile(world, setup, mind, network, pile)
        row = pile_row(network, pile)
        unknown_slots += 2 * row.column_unknown
        hidden -= row.known + 2 * row.column_known
        table.known_slots += row.column_known / 2
    table.unknown_slots = unknown_slots
    for kind in range(setup.kinds):
        row = kind_row(network, kind)
        buried = world.supply[kind] - mind.market[kind] - row.tops
        row.market = mind.market[kind]
        row.buried = buried / (1 + buried / 4) / 2
        row.refill = 2 * unknown_slots * buried / max(hidden, 1.0)
        row.share = setup.kinds * world.supply[kind] / max(world.cards_left, 1) - 1
    if setup.wild:
        table.wild_market = mind.market[setup.kinds]
        table.wild_supply = world.supply[setup.kinds] / 6


@inlined
def describe_clock(world: Record, setup: Record, table: Record) -> None:
    cards = world.cards_left
    table.cards_left = min(cards / setup.players / 8, 4.0)
    table.nearness = 12 / (6 + cards)
    table.odd_cards = cards & 1
    table.place_in_lap = cards % setup.players / setup.players
    table.place_in_laps = cards % (2 * setup.players) / (2 * setup.players)
    if 0 < cards <= LAST_CARDS:
        table.last_cards[cards - 1] = 1.0
    table.players[min(setup.players, MOST_COUNTED_PLAYERS) - 2] = 1.0


@inlined
def slot_of(setup: Record, place: int) -> int:
    return SLOTS - 1 if place == setup.players - 1 else min(place, MIDDLE)


@inlined
def enter_slot(setup: Record, mind: Record, place: int) -> None:
    mind.slot = slot_of(setup, place)
    mind.share = 1 / (setup.players - 3) if mind.slot == MIDDLE else 1.0


@inlined
def describe_standings(world: Record, setup: Record, mind: Record, network: Record) -> None:
    mean_worth = 0.0
    mean_score = 0.0
    for seat in range(setup.players):
        mean_worth += mind.worths[seat] / setup.players
        mean_score += mind.scores[seat] / setup.players
    table = table_row(network)
    estimate = network.estimates[network.positions - 1]
    for place in range(setup.players):
        seat = mind.order[place]
        enter_slot(setup, mind, place)
        table.standing[mind.slot] += scaled(mind, (mind.worths[seat] - mean_worth) / 3)
        table.exact_standing[mind.slot] += scaled(mind, (mind.scores[seat] - mean_score) / 3)
        estimate.slot[seat] = mind.slot
        banked = 0 if setup.most_wins and world.round_index else world.banked[seat]  # only this round can be won
        estimate.baseline[seat] = mind.worths[seat] + banked + extra_points(world, setup, seat)


@compiled
def describe(world: Record, setup: Record, mind: Record, mover: int, may_flip: int) -> None:
    """Add a position between two turns to the network's batch. With `may_flip`, the mover's flip is still to come."""
    network = record_at(mind.network, NETWORK)
    open_rows(setup, mind, network)
    describe_supply(world, setup, mind, network)
    table = table_row(network)
    describe_clock(world, setup, table)
    table.may_flip = may_flip
    table.moves_again = world.seat == mover
    described = 0
    place = 0
    wait = 0
    while place < setup.players:
        seat = next_seat(world, setup, wait)
        if not described >> seat & 1:
            described |= 1 << seat
            mind.order[place] = seat
            enter_slot(setup, mind, place)
            describe_seat(world, setup, mind, network, seat, wait)
            place += 1
        wait += 1
    describe_standings(world, setup, mind, network)
    estimate = network.estimates[network.positions - 1]
    estimate.seats = described
    estimate.scale = POINTS * setup.unit
