"""Point Salad's moves as a person types them: `1a 3b`, `p2`, `fa`, or a vegetable's name."""

import re
from collections import Counter
from collections.abc import Sequence
from string import ascii_lowercase

from saladlab.engine.position import Position
from saladlab.errors import InputError
from saladlab.games.point_salad.io.view import Move, View
from saladlab.games.terminal import did_you_mean, kind_meant
from saladlab.words import counted, listing, plain

Slot = tuple[int, int]  # column and row, from 1
_SLOT = re.compile(r"(\d) ?([a-z])|([a-z])(\d)")
_ONLY_SLOTS = re.compile(r"(?:\d[a-z][ ,+]*)+|(?:\d [a-z]\b[ ,+]*)+")
_PILE = re.compile(r"(?:p|pile|(?:point )?card|point) ?(\d{1,3})")
_FLIP = re.compile(r"(?:flip f?|f ?)([a-z]{1,2}|\d{1,3})")
NO_FLIP = ("n", "no", "none", "k", "keep", "pass", "done", "no flip")


def slot_label(slot: Slot) -> str:
    return f"{slot[0]}{ascii_lowercase[slot[1] - 1]}"


def flip_label(place: int) -> str:
    """In letters, since a bare number is the move of that number, and the first of those flips nothing."""
    lap, letter = divmod(place, len(ascii_lowercase))
    return f"f{ascii_lowercase[lap - 1] if lap else ''}{ascii_lowercase[letter]}"


def prompt(position: Position) -> str:
    moves = position.moves()
    if moves[0].action == "name":
        return f"Name the wild card: type a vegetable, such as {moves[0].vegetables[0]}."
    if position.state.mid_turn:
        labels = [flip_label(place) for place, card in enumerate(position.view().me.cards) if _flips(moves, card.id)]
        options = [f"{labels[0]} to flip that card for good"] if labels else []
        options += ["n (or Enter) to end your turn"] if moves[0].action == "keep" else []
        return f"Type {', or '.join(options)}."
    takes, piles = [move for move in moves if move.slots], [move.pile for move in moves if move.pile]
    options = []
    if takes:
        example = max(takes, key=lambda move: (len(move.slots), move.slots[-1][0] - move.slots[0][0], move.slots[-1]))
        options.append(f"{_take_sizes(takes)} (type {' '.join(map(slot_label, example.slots))})")
    if piles:
        options.append(f"a point card (type p{piles[len(piles) // 2]})")
    return f"Take {' or '.join(options)}."


def _flips(moves: Sequence[Move], card_id: str) -> list[Move]:
    return [move for move in moves if move.action == "flip" and move.card and move.card.id == card_id]


def _take_sizes(takes: Sequence[Move]) -> str:
    least, most = (extreme(len(move.slots) for move in takes) for extreme in (min, max))
    return counted(most, "vegetable") if least == most else f"{least} to {most} vegetables"


def read_move(position: Position, typed: str) -> Move | None:
    """None for words that look like no move at all."""
    view, moves = position.view(), position.moves()
    if moves[0].action == "name":
        kind = kind_meant(typed.removeprefix("name "), view.me.vegetables)
        if named := [move for move in moves if move.vegetables == (kind,)]:
            return named[0]
        raise InputError(f"Name the wild card first: {listing((move.vegetables[0] for move in moves), 'or')}.")
    typed = typed.removeprefix("take ")
    if position.state.mid_turn:
        return _read_flip(position, typed)
    if pile := _PILE.fullmatch(typed):
        return _read_pile(view, moves, int(pile[1]))
    if slots := _read_slots(view, typed):
        return _read_take(position, slots)
    if typed == "flip" or _FLIP.fullmatch(typed):
        when = "These rules have no flip" if view.rules.flip == "off" else "A flip comes after you take"
        raise InputError(f"{when}. {prompt(position)}")
    return None


def _read_flip(position: Position, typed: str) -> Move | None:
    moves, cards = position.moves(), position.view().me.cards
    if typed in NO_FLIP:
        return moves[0] if moves[0].action == "keep" else None
    labels = [flip_label(place) for place in range(len(cards))]
    spelt = f"f{found[1]}" if (found := _FLIP.fullmatch(typed)) else typed
    for label, card in zip(labels, cards, strict=True):
        if {typed, spelt, typed.removeprefix("flip ")} & {label, plain(card.id), plain(card.label)}:
            return next(iter(_flips(moves, card.id)), None)
    if _SLOT.match(typed) and not found:
        raise InputError(f"You have taken already; u takes that back. {prompt(position)}")
    if found:
        held = f"cards are {labels[0]} to {labels[-1]}" if labels[1:] else f"card is {labels[0]}"
        raise InputError(f"Your {held}. {prompt(position)}")
    return None


def _read_pile(view: View, moves: Sequence[Move], pile: int) -> Move:
    if taken := [move for move in moves if move.pile == pile]:
        return taken[0]
    if not 1 <= pile <= len(view.offers):
        raise InputError(f"There is no pile {pile}: they are p1 to p{len(view.offers)}.")
    if view.offers[pile - 1] is None:
        raise InputError(f"Pile {pile} is empty.")
    raise InputError(f"You hold {counted(len(view.me.cards), 'point card')}, and may take no more.")


def _market(view: View) -> dict[Slot, str | None]:
    return {(column, row): name for column, names in enumerate(view.market, 1) for row, name in enumerate(names, 1)}


def _read_slots(view: View, typed: str) -> list[Slot]:
    """By their labels, or by their vegetables where that leaves no doubt which slots are refilled."""
    market, kinds = _market(view), list(dict.fromkeys(card.vegetable for card in view.deck))
    if _ONLY_SLOTS.fullmatch(typed):
        words = ["".join(parts) for parts in _SLOT.findall(typed)]
    elif kind_meant(typed, kinds):
        words = [typed]
    else:
        words = [word for word in re.split(r" ?[,+&] ?| and ", typed) if word]
        words = [part for word in words for part in ([word] if kind_meant(word, kinds) else word.split())]
    slots, named = [], Counter[str]()
    for word in words:
        if _PILE.fullmatch(word):
            raise InputError("A turn takes one point card or some vegetables, and nothing more.")
        if found := _SLOT.fullmatch(word):
            slots.append((int(found[1] or found[4]), ascii_lowercase.index(found[2] or found[3]) + 1))
        elif len(word) > 1 and (kind := kind_meant(word, kinds)):
            named[kind] += 1
        elif guess := did_you_mean(word, kinds):
            raise InputError(f"There is no vegetable {word}.{guess}")
        else:
            return []
    for kind, count in named.items():
        places = [slot for slot, name in market.items() if name == kind and slot not in slots]
        if len(places) < count:
            raise InputError(f"The market has {f'only {len(places)}' if places else 'no'} {kind}.")
        if len(places) > count:
            raise InputError(f"Which {kind}? Type its place: {listing(map(slot_label, places), 'or')}.")
        slots += places
    return slots


def _read_take(position: Position, slots: Sequence[Slot]) -> Move:
    market, takes = _market(position.view()), [move for move in position.moves() if move.slots]
    for slot in slots:
        if slot not in market:
            raise InputError(f"There is no {slot_label(slot)}: the market runs from 1a to {slot_label(max(market))}.")
        if not market[slot]:
            raise InputError(f"{slot_label(slot)} is empty.")
        if slots.count(slot) > 1:
            raise InputError(f"{slot_label(slot)} is one card, and can be taken only once.")
    if taken := [move for move in takes if sorted(move.slots) == sorted(slots)]:
        return taken[0]
    raise InputError(f"That is {counted(len(slots), 'vegetable')}. {prompt(position)}")
