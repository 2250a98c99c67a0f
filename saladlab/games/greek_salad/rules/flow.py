"""The course of a game: dealing, playing, drawing, running dry and the end."""

from saladlab.engine.bits import lowest_bit
from saladlab.engine.contract import Outcome, extra_points
from saladlab.engine.jit import Record, compiled, inlined
from saladlab.engine.rounds import (
    all_seats,
    best_of,
    end_game,
    is_last_round,
    move_to_next_round,
    open_round,
    record_round,
    reset_rounds,
    total_result,
    with_best_total,
    with_most_wins,
)
from saladlab.engine.streams import below, branch, shuffle, swap
from saladlab.games.greek_salad.rules.codes import choice_made, kind_played, plays_special, plays_vegetable
from saladlab.games.greek_salad.rules.effects import carry_out
from saladlab.games.greek_salad.rules.moves import can_draw, eligible, tally_moves
from saladlab.games.greek_salad.rules.piles import add_to_salad, draw_cards, give, take_from_hand
from saladlab.games.greek_salad.rules.seats import next_seat
from saladlab.games.greek_salad.rules.state import (
    DRAW,
    MIX,
    NO_CARD,
    NO_ORDER,
    PASS,
    SKIPPED,
    WORD_BITS,
    WORDS,
    ChefLasts,
)

BEYOND_ANY_TOTAL = 1 << 14  # of cards left, or of rounds won


@inlined
def deal_hands(state: Record, setup: Record) -> None:
    for card in range(setup.cards):
        state.draw_pile[card] = card
    shuffle(state, state.draw_pile, setup.cards)
    left = setup.cards
    for seat in range(setup.players):
        state.hand_size[seat] = 0
        for word in range(WORDS):
            state.hand[seat, word] = 0
    for lap in range(setup.largest_hand):
        for seat in range(setup.players):
            if lap < setup.hand_size[seat]:
                left -= 1
                give(state, setup, seat, state.draw_pile[left])
    state.draw_size = left


@compiled
def deal_round(state: Record, setup: Record) -> None:
    place = -1
    while place < 0:
        deal_hands(state, setup)
        place = state.draw_size - 1
        while place >= 0 and state.draw_pile[place] >= setup.vegetables:
            place -= 1
    state.draw_size -= 1
    swap(state.draw_pile, place, state.draw_size)
    if place < state.draw_size:
        shuffle(state, state.draw_pile, state.draw_size)  # the specials turned up go back in
    state.salad_size = 0
    state.special_size = 0
    for word in range(WORDS):
        state.in_salad[word] = 0
    for card in range(setup.cards):
        state.batch[card] = 0
    add_to_salad(state, setup, state.draw_pile[state.draw_size])
    state.fewer = 0
    state.order = NO_ORDER
    state.order_ends = 0
    state.salted = 0
    state.salts = 0
    state.passes = 0
    state.reversed = 0
    state.skipped = 0
    state.plays_again = 0
    state.finishers = 0
    state.best_finish = 0
    open_round(state)


def deal(state: Record, setup: Record) -> None:
    reset_rounds(state)
    state.deals = state.stream
    state.reshuffles = 0
    deal_round(state, setup)
    state.start_card = state.top


@inlined
def play_special(state: Record, setup: Record, move: int) -> None:
    kind = kind_played(move)
    word = 0
    while not eligible(state, setup, word) & setup.of_kind[kind, word]:
        word += 1
    card = word * WORD_BITS + lowest_bit(eligible(state, setup, word) & setup.of_kind[kind, word])
    take_from_hand(state, setup, card)
    state.specials[state.special_size] = card
    state.special_size += 1
    state.order = NO_ORDER
    state.order_ends = state.turn + setup.players
    for step in range(setup.effect_count[kind]):
        amount = int(setup.effect_amount[kind, step])
        carry_out(state, setup, int(setup.effect_row[kind, step]), amount if amount else choice_made(move))


@inlined
def mix(state: Record) -> None:
    """Only the top of the salad ever matters, so a shuffle is one swap."""
    swap(state.salad, below(state, state.salad_size), state.salad_size - 1)
    state.top = state.salad[state.salad_size - 1]
    state.salted = 0


@inlined
def can_play(state: Record, setup: Record) -> bool:
    vegetables, kinds, _ = tally_moves(state, setup)
    return vegetables + kinds > 0


@compiled
def draw_until_playable(state: Record, setup: Record) -> None:
    while can_draw(state, setup) and not can_play(state, setup):
        draw_cards(state, setup, setup.draw_count)


@inlined
def draw_or_mix(state: Record, setup: Record, move: int) -> None:
    count = setup.draw_count
    if move == MIX:
        count = setup.salt_penalty * (state.salts if setup.salt_stacks else 1)
        mix(state)
    draw_cards(state, setup, count)
    if setup.until_playable and move == DRAW:
        draw_until_playable(state, setup)


@inlined
def lose_turn(state: Record) -> None:
    state.skipped &= ~(1 << state.seat)
    state.salted = 0


def make_move(state: Record, setup: Record, move: int) -> None:
    if not state.mid_turn:
        state.drawn = 0
        state.handed = 0
    state.played = NO_CARD
    state.passes = state.passes + 1 if move == PASS else 0
    if plays_vegetable(move):
        take_from_hand(state, setup, move)
        add_to_salad(state, setup, move)
        if setup.chef_lasts == ChefLasts.ONE_CARD:
            state.order = NO_ORDER
    elif move in (DRAW, MIX):
        draw_or_mix(state, setup, move)
    elif plays_special(move):
        play_special(state, setup, move)
    elif move == SKIPPED:
        lose_turn(state)
    state.mid_turn = setup.play_after_draw and move == DRAW
    if state.mid_turn:
        state.mid_turn = can_play(state, setup)
    if setup.chef_lasts == ChefLasts.ONE_ROUND and state.turn >= state.order_ends and not state.mid_turn:
        state.order = NO_ORDER


@inlined
def go_out(state: Record, setup: Record) -> None:
    finish = setup.finish[state.played]
    if finish > state.best_finish:
        state.best_finish = finish
        state.finishers = 0
    if finish == state.best_finish:
        state.finishers |= 1 << state.seat


@inlined
def round_winners(state: Record, setup: Record) -> int:
    """Those who went out. Rule files can end a game before anyone has, and their points count against cards left."""
    if not (state.ended_by_rule or (setup.rule_points and state.finishers)):
        return state.finishers
    for seat in range(setup.players):
        state.rank[seat] = extra_points(state, setup, seat) - state.hand_size[seat]
    best = best_of(state, setup, all_seats(setup))
    all_went_out = True
    for seat in range(setup.players):
        all_went_out &= not (best >> seat & 1 and state.hand_size[seat])
    return best & state.finishers if all_went_out and best & state.finishers else best


@compiled
def end_round(state: Record, setup: Record) -> None:
    for seat in range(setup.players):
        state.round_results[state.round_index, seat] = state.hand_size[seat]
    winners = round_winners(state, setup)
    record_round(state, setup, winners)
    if not is_last_round(state, setup):
        move_to_next_round(state, setup)
        state.stream = branch(state.deals, state.round_index)
        deal_round(state, setup)
    elif setup.rounds > 1:
        end_game(state, with_most_wins(state, setup, with_best_total(state, setup, -1)))
    elif winners:
        end_game(state, winners)
    else:
        state.outcome = Outcome.STALEMATE.value if state.passes == setup.players else Outcome.CAPPED.value


@inlined
def round_is_over(state: Record, setup: Record) -> bool:
    if state.finishers:
        return not setup.equal_turns or next_seat(state, setup) == state.first_seat
    return state.passes == setup.players or state.round_turn == setup.max_turns


def pass_turn(state: Record, setup: Record) -> None:
    state.round_turn += 1
    if state.hand_size[state.seat] == 0:
        go_out(state, setup)
    if round_is_over(state, setup) or state.ended_by_rule:
        end_round(state, setup)
    elif state.plays_again:
        state.plays_again = 0
    else:
        state.seat = next_seat(state, setup)


def standing(state: Record, setup: Record, seat: int) -> int:
    """As if the round were stopped now."""
    cards = int(state.hand_size[seat]) - extra_points(state, setup, seat)
    if not state.round_index:
        return -cards
    cards += total_result(state, seat, state.round_index)
    won = int(state.rounds_won[seat])
    return won * BEYOND_ANY_TOTAL - cards if setup.most_wins else won - cards * BEYOND_ANY_TOTAL
