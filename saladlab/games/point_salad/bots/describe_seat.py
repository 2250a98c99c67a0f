"""The expert's features for one seat: what its hand is worth, and what each kind and offer would bring it."""

from saladlab.engine.bits import lowest_bit
from saladlab.engine.jit import Record, compiled, inlined
from saladlab.games.point_salad.bots.appraisal import card_worth, lead
from saladlab.games.point_salad.bots.mind import kind_row, pile_row, scaled, table_row
from saladlab.games.point_salad.bots.planner import set_clock, survey_hand
from saladlab.games.point_salad.rules.clauses import POINT_CARDS, TOTAL
from saladlab.games.point_salad.rules.forms import Form
from saladlab.games.point_salad.rules.scoring import card_score, complete_sets
from saladlab.games.point_salad.rules.state import NO_CARD
from saladlab.limits import MAX_KINDS

PACE = 0.75  # cards that leave the table in a turn, for each further vegetable that may be taken


@inlined
def scaled_lead(world: Record, setup: Record, mind: Record, seat: int, kind: int) -> float:
    return mind.share * min(max(lead(world, setup, seat, kind, 1), -5), 3) / 2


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
    if mind.hand_limit:
        table.full[slot] += mind.share * 2 / (1 + max(mind.hand_limit - world.hand_size[seat], 0))
