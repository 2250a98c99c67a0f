"""Point Salad's own log columns."""

from saladlab.engine.bits import lowest_bit
from saladlab.engine.contract import NULL, LogBuffers
from saladlab.engine.jit import Record, compiled, inlined
from saladlab.engine.logger import new_card_row, seat_row
from saladlab.engine.rounds import log_round_wins, total_result
from saladlab.games.point_salad.rules.clauses import TOTAL
from saladlab.games.point_salad.rules.flow import round_is_over
from saladlab.games.point_salad.rules.market import pile_size, top_card
from saladlab.games.point_salad.rules.scoring import card_score, score
from saladlab.games.point_salad.rules.state import FLIP, KEEP, MAX_NAMED, NAME, VEGETABLES, Action

BEYOND_ANY_SCORE = 1 << 26


@inlined
def offer(state: Record, setup: Record, pile: int) -> int:
    return setup.label[top_card(state, pile)] if pile < setup.piles and pile_size(state, pile) else NULL


@inlined
def first_label(state: Record, setup: Record, slots: int) -> int:
    return setup.label[state.market[lowest_bit(slots)]] if slots else NULL


@inlined
def log_point_card(state: Record, setup: Record, log: LogBuffers, seat: int, card: int, turn: int) -> None:
    row = new_card_row(log, seat, setup.label[card], turn)
    row.round = state.round_index + 1
    row.points = card  # stands in until the round is scored
    row.flipped = False
    row.named = NULL
    row.flip_turn = 0
    row.flip_order = 0


@inlined
def log_take(state: Record, setup: Record, move: int, row: Record) -> None:
    slots = max(move - VEGETABLES, 0)
    row.action = Action.VEGETABLES.value if slots else Action.POINT.value
    row.card = first_label(state, setup, slots) if slots else offer(state, setup, move)
    slots &= slots - 1
    row.card_2 = first_label(state, setup, slots)
    row.card_3 = first_label(state, setup, slots & (slots - 1))
    row.flip = NULL
    for place in range(MAX_NAMED):
        row.named[place] = NULL
    row.offer_1 = offer(state, setup, 0)
    row.offer_2 = offer(state, setup, 1)
    row.offer_3 = offer(state, setup, 2)
    row.offer_4 = offer(state, setup, 3)
    row.offer_5 = offer(state, setup, 4)
    row.round = state.round_index + 1


def log_before(state: Record, setup: Record, move: int, log: LogBuffers) -> None:
    cursor = log.cursor[0]
    if cursor.keep_turns:
        log_take(state, setup, move, log.turns[cursor.turns])
    if cursor.keep_cards:
        if state.round_turn == 0:
            cursor.mark = cursor.cards
            for seat in range(setup.players):
                for place in range(state.hand_size[seat]):
                    log_point_card(state, setup, log, seat, state.hand[seat, place], 0)
        if move < KEEP:
            log_point_card(state, setup, log, state.seat, top_card(state, move), state.turn + 1)


@compiled
def log_round_points(state: Record, setup: Record, log: LogBuffers) -> None:
    for index in range(log.cursor[0].mark, log.cursor[0].cards):
        row = log.cards[index]
        row.points = 0 if row.flipped else card_score(state, setup, row.seat - 1, row.points)


@compiled
def log_flip(state: Record, setup: Record, card: int, log: LogBuffers) -> None:
    cursor = log.cursor[0]
    if cursor.keep_turns and state.flips == 1:
        log.turns[cursor.turns].flip = setup.label[card]
    for index in range(cursor.mark, cursor.cards):
        row = log.cards[index]
        if row.points == card:
            row.flipped = True
            row.flip_turn = state.turn + 1
            row.flip_order = state.flips


@compiled
def log_name(state: Record, setup: Record, kind: int, log: LogBuffers) -> None:
    """A flipped card's new kind goes in its own row, and a vegetable's in the turn's."""
    cursor = log.cursor[0]
    if state.flips:
        for index in range(cursor.mark, cursor.cards):
            if log.cards[index].flip_turn == state.turn + 1 and log.cards[index].flip_order == state.flips:
                log.cards[index].named = setup.kind_label[kind]
    elif cursor.keep_turns:
        named = log.turns[cursor.turns].named
        place = 0
        while named[place] != NULL:
            place += 1
        named[place] = setup.kind_label[kind]


def log_after(state: Record, setup: Record, move: int, log: LogBuffers) -> None:
    if FLIP <= move < NAME:
        log_flip(state, setup, move - FLIP, log)
    elif NAME <= move < VEGETABLES:
        log_name(state, setup, move - NAME, log)
    if state.mid_turn:
        return
    cursor = log.cursor[0]
    if cursor.keep_turns:
        row = log.turns[cursor.turns]
        row.score = score(state, setup, state.seat)
        state.logged_score[state.seat] = row.score
        row.cards_left = state.cards_left
    if cursor.keep_cards and round_is_over(state, setup, state.lap_turn == setup.players - 1):
        log_round_points(state, setup, log)


def standing(state: Record, setup: Record, seat: int) -> int:
    points = score(state, setup, seat) if state.races[seat] or setup.rule_points else state.logged_score[seat]
    return int(points) + BEYOND_ANY_SCORE * int(state.rounds_won[seat]) if setup.most_wins else points


def log_end(state: Record, setup: Record, log: LogBuffers) -> None:
    log.games[log.cursor[0].games].tied = state.tied
    for seat in range(setup.players):
        row = seat_row(setup, log, seat)
        row.score = total_result(state, seat, state.round_index + 1)
        row.point_cards = state.hand_size[seat]
        row.vegetables = state.vegetables[seat, TOTAL]
        for index in range(setup.rounds):
            row.round_score[index] = state.round_results[index, seat]
    log_round_wins(state, setup, log)
