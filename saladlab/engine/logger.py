"""The log columns that every game shares. A game's own hooks fill the rest."""

from saladlab.engine.bits import bit_count, lowest_bit
from saladlab.engine.contract import (
    NULL,
    SECOND_MOVE,
    LogBuffers,
    Outcome,
    count_moves,
    log_after,
    log_before,
    log_end,
    standing,
)
from saladlab.engine.jit import Record, compiled, inlined


@compiled
def leaders(state: Record, setup: Record) -> int:
    """The seats that stand best, as a bit set."""
    best = -(1 << 40)
    seats = 0
    for seat in range(setup.players):
        position = standing(state, setup, seat)
        if position > best:
            best = position
            seats = 0
        if position == best:
            seats |= 1 << seat
    return seats


@inlined
def record_choice(state: Record, setup: Record, move: int, log: LogBuffers) -> None:
    cursor = log.cursor[0]
    if cursor.keep_turns:
        row = log.turns[cursor.turns]
        if state.mid_turn:
            if row.move_code < SECOND_MOVE:  # a game with longer turns logs their other moves itself
                row.move_code += (move + 1) * SECOND_MOVE
            row.legal_moves += count_moves(state, setup, cursor.moves) - 1
        else:
            row.game = cursor.game
            row.turn = state.turn + 1
            row.seat = state.seat + 1
            row.move_code = move
            row.legal_moves = count_moves(state, setup, cursor.moves)
    if not state.mid_turn:
        log_before(state, setup, move, log)


@inlined
def record_effect(state: Record, setup: Record, move: int, log: LogBuffers) -> None:
    cursor = log.cursor[0]
    log_after(state, setup, move, log)
    if cursor.keep_turns and not state.mid_turn:
        lap_is_over = state.lap_turn == setup.players - 1
        log.turns[cursor.turns].leaders = leaders(state, setup) - 1 if lap_is_over else NULL
        cursor.turns += 1


@inlined
def new_card_row(log: LogBuffers, seat: int, label: int, turn: int) -> Record:
    cursor = log.cursor[0]
    row = log.cards[cursor.cards]
    cursor.cards += 1
    row.game = cursor.game
    row.seat = seat + 1
    row.card = label
    row.turn = turn
    return row


@inlined
def seat_row(setup: Record, log: LogBuffers, seat: int) -> Record:
    return log.seats[log.cursor[0].games * setup.players + seat]


@inlined
def record_result(state: Record, setup: Record, log: LogBuffers) -> None:
    cursor = log.cursor[0]
    game = log.games[cursor.games]
    game.game = cursor.game
    game.turns = state.turn
    game.outcome = state.outcome
    game.winner = lowest_bit(state.winners) + 1 if state.outcome == Outcome.WON else NULL
    share = 1.0 / max(bit_count(state.winners), 1)
    for seat in range(setup.players):
        row = seat_row(setup, log, seat)
        row.game = cursor.game
        row.seat = seat + 1
        row.bot = cursor.bot_labels[seat]
        row.win = share * (state.winners >> seat & 1)
        row.turns = state.turns_taken[seat]
    log_end(state, setup, log)
    cursor.games += 1
