"""Encodes one seat's features: what its hand is worth, and what each vegetable and offered card would add."""

from saladlab.engine.bits import lowest_bit
from saladlab.engine.jit import Record, compiled, inlined
from saladlab.engine.pointers import copy_record
from saladlab.games.point_salad.bots.appraisal import Appraiser, card_worth, held_card_worth
from saladlab.games.point_salad.bots.forecast import COUNTS
from saladlab.games.point_salad.bots.planner import appraise_hand, set_turns_left
from saladlab.games.point_salad.bots.workspace import kind_row, pile_row, scaled, table_row
from saladlab.games.point_salad.rules.clauses import POINT_CARDS, TOTAL
from saladlab.games.point_salad.rules.forms import Form
from saladlab.games.point_salad.rules.scoring import card_score, complete_sets
from saladlab.games.point_salad.rules.state import NO_CARD
from saladlab.limits import MAX_KINDS

PACE = 0.75  # cards that leave the table in a turn, for each further vegetable that may be taken


@inlined
def scaled_lead(state: Record, workspace: Record, seat: int, kind: int) -> float:
    held = state.vegetables[seat, kind]
    rival = workspace.second_most[kind] if held == workspace.most[kind] else workspace.most[kind]
    return workspace.share * 0.5 * min(max(held - rival, -5), 3)


@inlined
def encode_set(state: Record, setup: Record, workspace: Record, network: Record, seat: int, card: int) -> None:
    """Which kinds the next set still needs, and whether one take from the market would complete it."""
    sets = complete_sets(state, setup, seat, card)
    needed = 0
    on_sale = 0
    kinds = 0
    for term in range(setup.terms[card]):
        kind = int(setup.term_count[card, term])
        short = max((sets + 1) * setup.term_need[card, term] - state.vegetables[seat, kind], 0)
        needed += short
        on_sale += min(short, workspace.market[kind])
        kinds |= int(short > 0) << kind
    points = scaled(workspace, float(setup.points[card]))
    while kinds:
        row = kind_row(network, lowest_bit(kinds))
        kinds &= kinds - 1
        row.set_need[workspace.slot] += points / needed
        if 1 < needed <= setup.take_size and on_sale == needed:
            row.set_in_market[workspace.slot] += points


@inlined
def encode_race(setup: Record, workspace: Record, network: Record, card: int) -> None:
    stake = scaled(workspace, float(setup.points[card] if setup.form[card] == Form.MOST else -setup.points[card])) / 2
    if setup.term_count[card, 0] == TOTAL:
        table_row(network).total_stake[workspace.slot] += stake
    else:
        kind_row(network, setup.term_count[card, 0]).stake[workspace.slot] += stake


@inlined
def score_misleads(setup: Record, workspace: Record, card: int) -> bool:
    """Whether a composed card's present score is not expected to last, or hangs on the whole hand's size.

    The network learned that a score is mostly safe and a promise mostly empty, so it would defend the one and drop
    the other at any cost. Such a card is shown to it as scoring its forecast already.
    """
    counts_cards = setup.reads[card] >> POINT_CARDS != 0
    counts_total = workspace.smooth.forecaster.pools[card, 0] == (1 << setup.kinds) - 1
    return counts_cards or counts_total or workspace.smooth.held_worth[card] < workspace.exact.held_worth[card]


@compiled
def smooth_misleading_gains(state: Record, setup: Record, workspace: Record, seat: int) -> None:
    gains = workspace.exact.mine
    for place in range(state.complex_cards[seat]):
        card = int(state.hand[seat, place])
        if workspace.smooth.appraiser[card] == Appraiser.FORECAST and score_misleads(setup, workspace, card):
            smooth = workspace.smooth.forecaster.held[card]
            exact = workspace.exact.forecaster.held[card]
            gains.last_card += smooth.last_card - exact.last_card
            for count in range(COUNTS):
                gains.first[count] += smooth.first[count] - exact.first[count]
                gains.second[count] += smooth.second[count] - exact.second[count]


@compiled
def encode_hand(state: Record, setup: Record, workspace: Record, network: Record, seat: int) -> None:
    smooth = workspace.smooth
    for kind in range(MAX_KINDS + 1):
        workspace.flip_gain[kind] = 0.0
    worths = 0.0
    scores = 0.0
    best_flip = 0.0
    exact_flip = 0.0
    for place in range(state.hand_size[seat]):
        card = int(state.hand[seat, place])
        score = float(card_score(state, setup, seat, card))
        worth = held_card_worth(state, setup, smooth, card)
        if smooth.appraiser[card] == Appraiser.FORECAST and score_misleads(setup, workspace, card):
            score = worth
        worths += worth
        scores += score
        if setup.form[card] == Form.SET:
            encode_set(state, setup, workspace, network, seat, card)
        elif setup.form[card] in (Form.MOST, Form.FEWEST):
            encode_race(setup, workspace, network, card)
        if setup.flip:
            kind = int(setup.vegetable[card])
            gain = smooth.mine.first[kind] - max(worth, score) - smooth.mine.last_card
            workspace.flip_gain[kind] = max(workspace.flip_gain[kind], gain + 2 * setup.unit)
            best_flip = max(best_flip, gain)
            exact_gain = workspace.exact.mine.first[kind] - setup.rates[card, kind] - score
            exact_flip = max(exact_flip, exact_gain - workspace.exact.mine.last_card)
    workspace.worths[seat] = worths
    workspace.scores[seat] = scores
    table = table_row(network)
    table.promise[workspace.slot] += scaled(workspace, (worths - scores) / 3)
    table.best_flip[workspace.slot] += scaled(workspace, best_flip)
    table.exact_flip[workspace.slot] += scaled(workspace, exact_flip)


@compiled
def encode_kinds(state: Record, setup: Record, workspace: Record, network: Record, seat: int) -> None:
    smooth = workspace.smooth.mine
    exact = workspace.exact.mine
    slot = workspace.slot
    each_held, each_of_all = workspace.share / 3, 0.5 / setup.players
    for kind in range(setup.kinds):
        row = kind_row(network, kind)
        held = min(state.vegetables[seat, kind], 16)
        row.held[slot] += held * each_held
        row.all_held += held * each_of_all
        row.rate[slot] += scaled(workspace, float(state.rates[seat, kind]))
        row.first[slot] += scaled(workspace, smooth.first[kind])
        row.second[slot] += scaled(workspace, smooth.second[kind])
        row.slope[slot] += scaled(workspace, smooth.slope[kind] * smooth.coming[kind] / 2)
        row.exact_first[slot] += scaled(workspace, exact.first[kind])
        row.exact_second[slot] += scaled(workspace, exact.second[kind])
        row.lead[slot] += scaled_lead(state, workspace, seat, kind)
        if setup.flip:
            row.flip_gain[slot] += scaled(workspace, workspace.flip_gain[kind])


@compiled
def best_take(setup: Record, workspace: Record, gains: Record) -> float:
    """The most that the seat gains by one take of the vegetables known to be in the market."""
    best = 0.0
    runner_up = 0.0
    for kind in range(setup.kinds + setup.wild):  # without branches, which a processor cannot predict here
        first = gains.first[kind] * (workspace.market[kind] > 0)
        second = gains.second[kind] * ((workspace.market[kind] > 1) & (first > best))
        runner_up = max(runner_up, max(min(best, first), second))
        best = max(best, first)
    return best + runner_up * (setup.take_size - 1)


@compiled
def encode_offers(state: Record, setup: Record, workspace: Record, network: Record, seat: int) -> None:
    smooth = workspace.smooth
    gains = smooth.mine
    slot = workspace.slot
    best = 0.0
    exact_best = 0.0
    state.hand_size[seat] += 1
    for pile in range(setup.piles):
        row = pile_row(network, pile)
        column = 0.0
        kinds = workspace.columns[pile]
        while kinds:
            column = max(column, gains.first[lowest_bit(kinds)])
            kinds &= kinds - 1
        row.column[slot] += scaled(workspace, column)
        card = int(workspace.offers[pile])
        if card == NO_CARD:
            continue
        worth = card_worth(state, setup, smooth.weights, smooth, gains, card) + gains.first[POINT_CARDS]
        score = card_score(state, setup, seat, card) + workspace.exact.mine.first[POINT_CARDS]
        synergy = 0.0
        for kind in range(setup.kinds):
            synergy += workspace.pull[card, kind] * gains.slope[kind]
        row.worth[slot] += scaled(workspace, worth / 2)
        row.exact[slot] += scaled(workspace, score / 2)
        row.synergy[slot] += scaled(workspace, synergy / 2)
        row.back[slot] += scaled(workspace, gains.first[setup.vegetable[card]])
        best = max(best, worth)
        exact_best = max(exact_best, score)
    state.hand_size[seat] -= 1
    table = table_row(network)
    table.best_offer[slot] += scaled(workspace, best / 2)
    table.exact_offer[slot] += scaled(workspace, exact_best / 2)


@inlined
def appraise_exactly(state: Record, setup: Record, workspace: Record, seat: int) -> None:
    exact = workspace.exact
    if workspace.appraised >> seat & 1:
        copy_record(exact.mine, workspace.exact_gains[seat])
        return
    appraise_hand(state, setup, exact.weights, exact, seat, exact.mine)
    copy_record(workspace.exact_gains[seat], exact.mine)
    workspace.appraised |= workspace.unaffected & 1 << seat


@compiled
def encode_seat(state: Record, setup: Record, workspace: Record, network: Record, seat: int, wait: int) -> None:
    """`wait` is how many turns come before the seat's next."""
    turns_left = state.cards_left / (1 + (setup.take_size - 1) * PACE)
    turns = max((turns_left - wait + (setup.players - 1) / 2) / setup.players, 0.1) if state.cards_left > wait else 0.0
    set_turns_left(state, setup, workspace.smooth.weights, workspace.smooth, turns)
    workspace.smooth.forecaster.turns = turns
    appraise_hand(state, setup, workspace.smooth.weights, workspace.smooth, seat, workspace.smooth.mine)
    appraise_exactly(state, setup, workspace, seat)
    if workspace.smooth.has_forecasts:
        smooth_misleading_gains(state, setup, workspace, seat)
    encode_hand(state, setup, workspace, network, seat)
    encode_kinds(state, setup, workspace, network, seat)
    encode_offers(state, setup, workspace, network, seat)
    table = table_row(network)
    slot = workspace.slot
    table.present[slot] += workspace.share
    table.best_take[slot] += scaled(workspace, best_take(setup, workspace, workspace.smooth.mine) / 2)
    table.exact_take[slot] += scaled(workspace, best_take(setup, workspace, workspace.exact.mine) / 2)
    table.turns[slot] += workspace.share * 3 * turns / (turns + 3)
    table.hand[slot] += workspace.share * min(state.hand_size[seat], 16) / 3
    table.vegetables[slot] += workspace.share * min(state.vegetables[seat, TOTAL], 40) / 8
    table.total_lead[slot] += scaled_lead(state, workspace, seat, TOTAL)
    if workspace.hand_limit:
        table.full[slot] += workspace.share * 2 / (1 + max(workspace.hand_limit - state.hand_size[seat], 0))
