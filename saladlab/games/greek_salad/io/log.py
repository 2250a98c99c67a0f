"""Greek Salad's own log columns."""

from saladlab.engine.bits import lowest_bit
from saladlab.engine.contract import NULL, LogBuffers
from saladlab.engine.jit import Record, inlined
from saladlab.engine.logger import new_card_row, seat_row
from saladlab.engine.rounds import log_round_wins, total_result
from saladlab.games.greek_salad.rules.codes import order_given, plays_own_special
from saladlab.games.greek_salad.rules.state import MIX, NO_CARD, NO_ORDER, PASS, SKIPPED, WORD_BITS, Action


@inlined
def log_card(state: Record, setup: Record, log: LogBuffers, seat: int, card: int, turn: int) -> None:
    new_card_row(log, seat, setup.label[card], turn).round = state.round_index + 1


def log_before(state: Record, setup: Record, move: int, log: LogBuffers) -> None:
    if state.round_turn == 0 and log.cursor[0].keep_cards:
        for seat in range(setup.players):
            for word in range(setup.words):
                cards = state.hand[seat, word]
                while cards:
                    log_card(state, setup, log, seat, word * WORD_BITS + lowest_bit(cards), 0)
                    cards &= cards - 1


def log_after(state: Record, setup: Record, move: int, log: LogBuffers) -> None:
    if state.mid_turn:
        return
    cursor = log.cursor[0]
    if cursor.keep_cards:
        for place in range(state.drawn):
            log_card(state, setup, log, state.seat, state.just_drawn[place], state.turn + 1)
        for place in range(state.handed):
            card = state.just_drawn[state.drawn + place]
            log_card(state, setup, log, int(state.handed_to[place]), card, state.turn + 1)
    if not cursor.keep_turns:
        return
    row = log.turns[cursor.turns]
    if state.played != NO_CARD:
        row.action = Action.SPECIAL.value if plays_own_special(move) else int(setup.kind[state.played])
        row.card = setup.label[state.played]
    elif move in (MIX, PASS, SKIPPED):
        row.action = Action.MIX.value if move == MIX else Action.PASS.value if move == PASS else Action.SKIPPED.value
        row.card = NULL
    else:
        row.action = Action.DRAW.value
        row.card = setup.label[state.just_drawn[0]]
    row.drawn = state.drawn
    row.order = NULL if order_given(move) == NO_ORDER else order_given(move)
    row.order_in_force = NULL if state.order == NO_ORDER else state.order
    row.top = setup.label[state.top]
    row.direction = state.fewer
    row.hand_size = state.hand_size[state.seat]
    row.draw_pile = state.draw_size
    row.round = state.round_index + 1


def log_end(state: Record, setup: Record, log: LogBuffers) -> None:
    game = log.games[log.cursor[0].games]
    game.start_card = setup.label[state.start_card]
    game.reshuffles = state.reshuffles
    game.unfinished_rounds = 0
    for index in range(state.round_index + 1):
        game.unfinished_rounds += state.round_winners[index] == 0
    for seat in range(setup.players):
        row = seat_row(setup, log, seat)
        row.cards_left = total_result(state, seat, state.round_index + 1)
        for index in range(setup.rounds):
            row.round_cards_left[index] = state.round_results[index, seat]
    log_round_wins(state, setup, log)
