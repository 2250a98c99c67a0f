"""Filling in the expert's features for one position."""

from saladlab.bots.learned.network import BATCH, MOST_ROWS, NETWORK, SLOTS, add_position
from saladlab.engine.bits import lowest_bit
from saladlab.engine.contract import extra_points
from saladlab.engine.jit import Record, compiled, inlined, record
from saladlab.engine.pointers import array_at, copy_record, record_at
from saladlab.games.point_salad.bots.appraisal import NOTES, card_worth, lead
from saladlab.games.point_salad.bots.ending import ENDING
from saladlab.games.point_salad.bots.features import KIND, LAST_CARDS, MOST_COUNTED_PLAYERS, PILE, POINTS, TABLE
from saladlab.games.point_salad.bots.planner import set_clock, survey_hand
from saladlab.games.point_salad.rules.clauses import POINT_CARDS, TOTAL
from saladlab.games.point_salad.rules.flow import next_seat
from saladlab.games.point_salad.rules.forms import Form
from saladlab.games.point_salad.rules.market import pile_size, top_card
from saladlab.games.point_salad.rules.scoring import card_score, complete_sets
from saladlab.games.point_salad.rules.state import NO_CARD
from saladlab.limits import MAX_CARDS, MAX_KINDS, MAX_PILES, MAX_PLAYERS

MIND = record(
    network="i8",
    notebook="i8",
    worlds="i8",  # the address of two states: the one that moves are tried from, and the one after
    ending=ENDING,
    smooth=NOTES,  # on one seat's own clock
    exact=NOTES,  # with no turns left
    # What never changes in a game.
    blank_table=TABLE,
    blank_kind=KIND,
    blank_pile=PILE,
    per_point="f8",
    card_sort=("u1", MAX_CARDS),
    card_size=("f4", MAX_CARDS),
    pull=("f4", MAX_CARDS, MAX_KINDS),  # roughly, a card's points for each vegetable of a kind
    # What the mover can see.
    known=("u1", NO_CARD + 1),
    offers=("u1", MAX_PILES),
    market=("i8", MAX_KINDS + 1),
    columns=("i8", MAX_PILES),  # the kinds known to be below each pile, as a bit set
    # The seat being described.
    slot="i8",
    share="f8",  # of its slot
    flip_gain=("f8", MAX_KINDS + 1),
    worths=("f8", MAX_PLAYERS),
    scores=("f8", MAX_PLAYERS),
    order=("i8", MAX_PLAYERS),
)
MOST_FEATURE = 8.0  # larger ones are cut to this, so that an absurd card cannot take the network far from home
PACE = 0.75  # cards that leave the table in a turn, for each further vegetable that may be taken
MIDDLE = 2
ROWS = BATCH * MOST_ROWS


@inlined
def kind_row(network: Record, kind: int) -> Record:
    return array_at(network.item_code.inputs, KIND, ROWS)[network.items.first[network.positions - 1] + kind]


@inlined
def pile_row(network: Record, pile: int) -> Record:
    return array_at(network.other.inputs, PILE, ROWS)[network.others.first[network.positions - 1] + pile]


@inlined
def table_row(network: Record) -> Record:
    return array_at(network.table.inputs, TABLE, BATCH)[network.positions - 1]


@inlined
def scaled(mind: Record, points: float) -> float:
    """A seat's part of a feature that is in points."""
    return mind.share * min(max(points * mind.per_point, -MOST_FEATURE), MOST_FEATURE)


@inlined
def scaled_lead(world: Record, setup: Record, mind: Record, seat: int, kind: int) -> float:
    return mind.share * min(max(lead(world, setup, seat, kind, 1), -5), 3) / 2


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
def describe_set(world: Record, setup: Record, mind: Record, network: Record, seat: int, card: int) -> None:
    """Which kinds the next set still needs, and whether one take from the market would complete it."""
    sets = complete_sets(world, setup, seat, card)
    needed = 0
    on_sale = 0
    kinds = 0
    for term in range(setup.terms[card]):
        kind = int(setup.term_count[card, term])
        short = max((sets + 1) * setup.term_need[card, term] - world.vegetables[seat, kind], 0)
        needed += short
        on_sale += min(short, mind.market[kind])
        kinds |= int(short > 0) << kind
    points = scaled(mind, float(setup.points[card]))
    while kinds:
        row = kind_row(network, lowest_bit(kinds))
        kinds &= kinds - 1
        row.set_need[mind.slot] += points / needed
        if 1 < needed <= setup.take_size and on_sale == needed:
            row.set_in_market[mind.slot] += points


@inlined
def describe_race(setup: Record, mind: Record, network: Record, card: int) -> None:
    stake = scaled(mind, float(setup.points[card] if setup.form[card] == Form.MOST else -setup.points[card])) / 2
    if setup.term_count[card, 0] == TOTAL:
        table_row(network).total_stake[mind.slot] += stake
    else:
        kind_row(network, setup.term_count[card, 0]).stake[mind.slot] += stake


@compiled
def describe_hand(world: Record, setup: Record, mind: Record, network: Record, seat: int) -> None:
    smooth = mind.smooth
    for kind in range(MAX_KINDS + 1):
        mind.flip_gain[kind] = 0.0
    worths = 0.0
    scores = 0.0
    best_flip = 0.0
    exact_flip = 0.0
    for place in range(world.hand_size[seat]):
        card = int(world.hand[seat, place])
        score = float(card_score(world, setup, seat, card))
        if smooth.by_score[card]:
            worth = smooth.worth_by_score[card]
        else:
            worth = card_worth(world, setup, smooth.weights, smooth, smooth.mine, card)
        worths += worth
        scores += score
        if setup.form[card] == Form.SET:
            describe_set(world, setup, mind, network, seat, card)
        elif setup.form[card] in (Form.MOST, Form.FEWEST):
            describe_race(setup, mind, network, card)
        if setup.flip:
            kind = int(setup.vegetable[card])
            gain = smooth.mine.first[kind] - max(worth, score)
            mind.flip_gain[kind] = max(mind.flip_gain[kind], gain + 2 * setup.unit)
            best_flip = max(best_flip, gain)
            exact_flip = max(exact_flip, mind.exact.mine.first[kind] - setup.rates[card, kind] - score)
    mind.worths[seat] = worths
    mind.scores[seat] = scores
    table = table_row(network)
    table.promise[mind.slot] += scaled(mind, (worths - scores) / 3)
    table.best_flip[mind.slot] += scaled(mind, best_flip)
    table.exact_flip[mind.slot] += scaled(mind, exact_flip)


@compiled
def describe_kinds(world: Record, setup: Record, mind: Record, network: Record, seat: int) -> None:
    smooth = mind.smooth.mine
    exact = mind.exact.mine
    slot = mind.slot
    for kind in range(setup.kinds):
        row = kind_row(network, kind)
        held = min(world.vegetables[seat, kind], 16)
        row.held[slot] += mind.share * held / 3
        row.all_held += held / setup.players / 2
        row.rate[slot] += scaled(mind, float(world.rates[seat, kind]))
        row.first[slot] += scaled(mind, smooth.first[kind])
        row.second[slot] += scaled(mind, smooth.second[kind])
        row.slope[slot] += scaled(mind, smooth.slope[kind] * smooth.coming[kind] / 2)
        row.exact_first[slot] += scaled(mind, exact.first[kind])
        row.exact_second[slot] += scaled(mind, exact.second[kind])
        row.lead[slot] += scaled_lead(world, setup, mind, seat, kind)
        row.flip_gain[slot] += scaled(mind, mind.flip_gain[kind])


@compiled
def best_take(setup: Record, mind: Record, outlook: Record) -> float:
    """Of the vegetables known to be in the market."""
    best = 0.0
    runner_up = 0.0
    for kind in range(setup.kinds + setup.wild):
        if mind.market[kind]:
            second = outlook.second[kind] if mind.market[kind] > 1 else 0.0
            runner_up = max(runner_up, min(best, outlook.first[kind]))
            if outlook.first[kind] > best:
                best = outlook.first[kind]
                runner_up = max(runner_up, second)
    return best + runner_up * (setup.take_size - 1)


@compiled
def describe_offers(world: Record, setup: Record, mind: Record, network: Record, seat: int) -> None:
    smooth = mind.smooth
    outlook = smooth.mine
    slot = mind.slot
    best = 0.0
    exact_best = 0.0
    world.hand_size[seat] += 1
    for pile in range(setup.piles):
        row = pile_row(network, pile)
        column = 0.0
        kinds = mind.columns[pile]
        while kinds:
            column = max(column, outlook.first[lowest_bit(kinds)])
            kinds &= kinds - 1
        row.column[slot] += scaled(mind, column)
        card = int(mind.offers[pile])
        if card == NO_CARD:
            continue
        worth = card_worth(world, setup, smooth.weights, smooth, outlook, card) + outlook.first[POINT_CARDS]
        score = card_score(world, setup, seat, card) + mind.exact.mine.first[POINT_CARDS]
        synergy = 0.0
        for kind in range(setup.kinds):
            synergy += mind.pull[card, kind] * outlook.slope[kind]
        row.worth[slot] += scaled(mind, worth / 2)
        row.exact[slot] += scaled(mind, score / 2)
        row.synergy[slot] += scaled(mind, synergy / 2)
        row.back[slot] += scaled(mind, outlook.first[setup.vegetable[card]])
        best = max(best, worth)
        exact_best = max(exact_best, score)
    world.hand_size[seat] -= 1
    table = table_row(network)
    table.best_offer[slot] += scaled(mind, best / 2)
    table.exact_offer[slot] += scaled(mind, exact_best / 2)


@compiled
def describe_seat(world: Record, setup: Record, mind: Record, network: Record, seat: int, wait: int) -> None:
    """`wait` is how many turns come before the seat's next."""
    turns_left = world.cards_left / (1 + (setup.take_size - 1) * PACE)
    turns = max((turns_left - wait + (setup.players - 1) / 2) / setup.players, 0.1) if world.cards_left > wait else 0.0
    set_clock(world, setup, mind.smooth.weights, mind.smooth, turns)
    survey_hand(world, setup, mind.smooth.weights, mind.smooth, seat, mind.smooth.mine)
    survey_hand(world, setup, mind.exact.weights, mind.exact, seat, mind.exact.mine)
    describe_hand(world, setup, mind, network, seat)
    describe_kinds(world, setup, mind, network, seat)
    describe_offers(world, setup, mind, network, seat)
    table = table_row(network)
    slot = mind.slot
    table.present[slot] += mind.share
    table.best_take[slot] += scaled(mind, best_take(setup, mind, mind.smooth.mine) / 2)
    table.exact_take[slot] += scaled(mind, best_take(setup, mind, mind.exact.mine) / 2)
    table.turns[slot] += mind.share * 3 * turns / (turns + 3)
    table.hand[slot] += mind.share * min(world.hand_size[seat], 16) / 3
    table.vegetables[slot] += mind.share * min(world.vegetables[seat, TOTAL], 40) / 8
    table.total_lead[slot] += scaled_lead(world, setup, mind, seat, TOTAL)
    if setup.hand_limit:
        table.full[slot] += mind.share * 2 / (1 + max(setup.hand_limit - world.hand_size[seat], 0))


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
