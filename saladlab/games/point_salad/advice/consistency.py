"""Whether the deck and rules could have produced a typed position, and which cards must lie under the pile tops."""

import math
from collections import Counter

from saladlab.engine.jit import Record
from saladlab.errors import InputError
from saladlab.games.point_salad.advice.parser import ParsedCard, PositionParser
from saladlab.games.point_salad.rules.flow import cards_kept_of
from saladlab.words import counted, listing, shorten


def cards_in_round(setup: Record) -> int:
    return int(setup.keep * setup.kinds + setup.keep_wild)


def check_piles(parsed: PositionParser, setup: Record) -> None:
    """Refuse piles and slots that play cannot produce: piles only shrink, and gaps are refilled at once."""
    sizes = [pile.size for pile in parsed.piles]
    dealt = cards_in_round(setup) - int(setup.starting_cards.sum() + setup.starting_vegetables.sum())
    largest = max(math.ceil(dealt / len(sizes)) - int(setup.rows), 1)
    rule = parsed.rules.empty_pile
    for number, (size, column) in enumerate(zip(sizes, parsed.market, strict=True), 1):
        if size > largest:
            raise InputError(
                f"pile {number} has {size} cards, but with {setup.players} players none has more than {largest}."
            )
        if None in column and (size or (rule == "bottom" and any(sizes))):
            source = f"pile {number}" if size else "the largest pile"
            raise InputError(f"market column {number} has an empty slot, which {source} would have refilled.")
        if not size and rule == "split" and max(sizes) > 1:
            raise InputError(
                f"pile {number} is empty, but half of pile {sizes.index(max(sizes)) + 1} would have been moved there. "
                'If your table leaves it empty, put empty_pile = "stay" under [rules].'
            )


def check_hands(parsed: PositionParser, setup: Record) -> None:
    for seat, holding in enumerate(parsed.holdings):
        if setup.hand_limit and len(holding.cards) > max(setup.hand_limit, setup.starting_cards[seat]):
            raise InputError(
                f"seat {seat + 1} has {len(holding.cards)} point cards, but the hand limit is {setup.hand_limit}."
            )


def _vegetable_side_up(parsed: PositionParser, setup: Record) -> Counter[int]:
    counts = Counter(kind for column in parsed.market for kind in column if kind is not None)
    for holding in parsed.holdings:
        counts.update(holding.vegetables)
        counts[int(setup.kinds)] += holding.wilds.total() + holding.unnamed
    return counts


def _check_total(parsed: PositionParser, setup: Record) -> None:
    in_piles = sum(pile.size for pile in parsed.piles)
    in_market = sum(kind is not None for column in parsed.market for kind in column)
    held = _vegetable_side_up(parsed, setup).total() - in_market + len(parsed.face_up) - len(parsed.tops)
    total, wanted = in_piles + in_market + held, cards_in_round(setup)
    if total != wanted:
        raise InputError(
            f"there are {total} cards ({in_piles} in the piles, {in_market} in the market and {held} held), but "
            f"{setup.players} players use {wanted}: {abs(total - wanted)} too {'many' if total > wanted else 'few'}. "
            "Count the piles again, with their top cards, or set cards_per_vegetable under [rules]."
        )


def _identify(shown: list[ParsedCard], setup: Record, room: Counter[int], used: set[int]) -> None:
    """Choose a physical card for each typed one: of those that match, the one whose vegetable is least used up."""
    for each in sorted(shown, key=lambda each: len(each.matches)):
        free = [card for card in each.matches if card not in used]
        if not free:
            copies = counted(len(each.matches), "such card")
            raise InputError(f"'{shorten(each.name)}' is given too often: the deck has only {copies}.")
        each.card = max(free, key=lambda card: room[int(setup.vegetable[card])])
        room[int(setup.vegetable[each.card])] -= 1
        used.add(each.card)


def buried_kinds(parsed: PositionParser, setup: Record, rounds_in_box: int) -> tuple[Counter[int], list[str]]:
    """Identify every card shown. Return how many of each kind may be under the pile tops, and any remarks."""
    kinds = range(len(parsed.kinds))
    showing = _vegetable_side_up(parsed, setup)
    room = Counter({kind: int(cards_kept_of(setup, kind)) - showing[kind] for kind in kinds})
    used: set[int] = set()
    _identify([each for each in parsed.face_up if each.by_id], setup, room, used)
    for kind in kinds:
        if room[kind] < 0:
            raise _too_many(parsed, setup, kind, showing[kind], -room[kind])
    _identify([each for each in parsed.face_up if not each.by_id], setup, room, used)
    _check_total(parsed, setup)
    over = listing(parsed.kinds[kind] for kind in kinds if room[kind] < 0)
    remarks = [
        f"By the deck list, the backs of the cards given by their text make more {over} than is in play. "
        "Check the counts; the advice takes the table as typed."
    ]
    out_of_sight = Counter({kind: showing[kind] + (rounds_in_box - 1) * cards_kept_of(setup, kind) for kind in kinds})
    _identify(parsed.seen, setup, out_of_sight, used)
    for kind in kinds:
        if out_of_sight[kind] < 0:
            raise InputError(f"seen has more cards with {parsed.kinds[kind]} on the back than have been turned over.")
    return +room, remarks if over else []


def _too_many(parsed: PositionParser, setup: Record, kind: int, showing: int, excess: int) -> InputError:
    kept, name = int(cards_kept_of(setup, kind)), parsed.kinds[kind]
    backs = kept + excess - showing
    where = f"{showing} in the market and held" + (f", and {backs} on the back of point cards" if backs else "")
    hint = " Give wild cards apart, under wilds." if setup.wild and kind < setup.kinds else ""
    return InputError(f"there is too much {name}: {where}, but {setup.players} players use only {kept}.{hint}")
