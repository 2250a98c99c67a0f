"""What a move does, in words, from the mover's own hand and the cards that it has not seen."""

import math
from collections.abc import Iterator

from saladlab.bots.advice.reasons import Drawback
from saladlab.bots.advice.typed import guesses_at
from saladlab.engine.jit import Record
from saladlab.engine.position import Position
from saladlab.games.greek_salad.io.view import DIRECTIONS, hand_indices
from saladlab.games.greek_salad.rules.codes import (
    order_given,
    plays_card,
    plays_own_special,
    plays_special,
    plays_vegetable,
)
from saladlab.games.greek_salad.rules.flow import make_move
from saladlab.games.greek_salad.rules.seats import is_skipped, next_seat
from saladlab.games.greek_salad.rules.state import BOWL, MIX, NO_ORDER, SALT, WORD_BITS, Action
from saladlab.words import counted, listing, percent

WORTH_A_MENTION = 0.005  # a chance


def reasons(position: Position, code: int) -> list[str]:
    setup, seat = position.config.setup[0], position.seat - 1
    if not plays_card(code):
        return list(_without_card(position, code))
    after = position.states.copy()[0]
    make_move(after, setup, code)
    hand = hand_indices(after, seat)
    if not hand:
        return ["goes out"]
    if plays_own_special(code):
        phrases = list(_for_own_special(position, after, code))
    else:
        phrases = [*_for_next_seat(position, after, code), *_for_own_hand(after, setup, hand, code)]
    return phrases or [f"gets down to {counted(len(hand), 'card')}"]


def _for_own_special(position: Position, after: Record, code: int) -> Iterator[str]:
    """What everyone would see it do. The cards of a hand that is swapped for are still secret."""
    state, setup = position.state, position.config.setup[0]
    kept, taken = int(state.hand_size[state.seat]) - 1, int(after.hand_size[state.seat])
    if (rival := position.describe(code).rival) and state.hand_size[rival - 1]:
        yield f"swaps {counted(kept, 'card')} for seat {rival}'s {taken}"
    loaded = sorted(set(after.handed_to[: after.handed].tolist()))
    if len(loaded) == 1:
        held = counted(int(state.hand_size[loaded[0]]), "card")
        yield f"makes seat {loaded[0] + 1}, with {held}, draw {after.handed}"
    elif loaded:
        yield f"makes {len(loaded)} rivals draw {counted(int(after.handed), 'card')} in all"
    for seat in range(setup.players):
        if is_skipped(after, seat) and not is_skipped(state, seat):
            yield f"costs seat {seat + 1}, with {counted(int(after.hand_size[seat]), 'card')}, a turn"
    if after.reversed != state.reversed:
        yield f"turns play towards seat {next_seat(after, setup) + 1}"
    if after.plays_again:
        yield "gains another turn"


def _without_card(position: Position, code: int) -> Iterator[str]:
    state, setup = position.state, position.config.setup[0]
    if code == MIX:
        yield f"turns up any of the salad's {counted(int(state.salad_size), 'card')}"
        if penalty := int(setup.salt_penalty * (state.salts if setup.salt_stacks else 1)):
            yield f"draws {penalty}"
    if len(position.codes()) == 1:
        yield "is the only move"
    else:
        yield "saves the salt for later" if code == MIX else f"saves {_playable(position)} for a later turn"


def _playable(position: Position) -> str:
    """The cards that the mover could play, such as 'the salt and 2 vegetables'."""
    codes = [code for code in position.codes() if plays_card(code)]
    moves = [position.describe(code) for code in codes if plays_special(code)]
    specials = dict.fromkeys(f"“{move.card.label}”" if move.card else f"the {move.action}" for move in moves)
    vegetables = sum(map(plays_vegetable, codes))
    return listing([*specials, *([counted(vegetables, "vegetable")] if vegetables else [])] or ["every card"])


def _fitting(state: Record, setup: Record, cards: list[int]) -> int:
    """How many of the cards are vegetables that may go on the salad."""
    fits = setup.playable[:, state.fewer, state.order, state.top].tolist()
    return sum(fits[card // WORD_BITS] >> card % WORD_BITS & 1 for card in cards)


def _unseen(position: Position) -> list[int]:
    """The cards that a rival might hold: those that any guess at the state leaves unplayed."""
    cards: set[int] = set()
    for state in guesses_at(position):
        cards.update(state.draw_pile[: state.draw_size].tolist())
        for seat in range(position.config.players):
            cards.update(hand_indices(state, seat) if seat != state.seat else ())
    return sorted(cards)


def _chance_of_none(wanted: int, cards: int, held: int) -> float:
    return math.comb(cards - wanted, held) / math.comb(cards, held)


def _for_next_seat(position: Position, after: Record, code: int) -> Iterator[str]:
    setup = position.config.setup[0]
    rival = int(next_seat(after, setup))
    held, unseen = int(after.hand_size[rival]), _unseen(position)
    if not held or is_skipped(after, rival):
        return
    who = f"seat {rival + 1}, on its last card," if held == 1 else f"seat {rival + 1}"
    if code == SALT:
        can_answer = setup.salt_chain and (held > 1 or setup.special_finish)
        salts = sum(setup.kind[card] == Action.SALT for card in unseen) if can_answer else 0
        odds = f" ({percent(_chance_of_none(salts, len(unseen), held), 0)} likely)" if salts else ""
        yield f"makes {who} mix instead of playing{odds}"
        return
    stuck = _chance_of_none(_fitting(after, setup, unseen), len(unseen), held)
    if stuck >= WORTH_A_MENTION:
        yield f"keeps {who} from playing a vegetable {percent(stuck, 0)} of the time"


def _for_own_hand(after: Record, setup: Record, hand: list[int], code: int) -> Iterator[str]:
    vegetables = [card for card in hand if card < setup.vegetables]
    direction = DIRECTIONS[after.fewer]
    if not vegetables and not setup.special_finish:
        yield Drawback("keeps no vegetable to go out on")
    elif plays_vegetable(code) and vegetables:
        ease = setup.ease[after.fewer]
        yield f"sheds a card that fits {percent(ease[code], 0)} of tops"
        hardest = percent(min(ease[card] for card in vegetables), 0)
        yield (
            f"keeps one that fits {hardest}"
            if len(vegetables) == 1
            else f"keeps {len(vegetables)} that fit {hardest} or more"
        )
    elif code == BOWL and vegetables:
        ease, ease_before = (setup.ease[way, vegetables].mean() for way in (after.fewer, 1 - after.fewer))
        yield f"turns to {direction}, where the hand fits {percent(ease, 0)} of tops against {percent(ease_before, 0)}"
    elif order_given(code) != NO_ORDER and vegetables:
        obeying = sum(bool(setup.obeys[after.order, setup.word[card]] & setup.bit[card]) for card in vegetables)
        yield f"allows {obeying} of the {counted(len(vegetables), 'vegetable')} in hand"
