"""The meanings of phrases that count something."""

from collections.abc import Iterator
from dataclasses import replace

from saladlab.games.point_salad.cards.conditions import NEIGHBOURS, NEXT, PREVIOUS, Count
from saladlab.games.point_salad.cards.grammar.chart import Phrase
from saladlab.games.point_salad.cards.grammar.meaning import rule
from saladlab.games.point_salad.cards.grammar.scanner import Word
from saladlab.games.point_salad.rules.forms import Counted

SEATS = {"next": NEXT, "previous": PREVIOUS, "neighbours": NEIGHBOURS}


def seat_in(phrase: Phrase) -> int:
    if not phrase.has("neighbour"):
        return 0
    return SEATS[phrase.get("neighbour")[0].name]


def kind_in(phrase: Phrase) -> Word:
    return phrase.get("kind")[0]


@rule
def total(phrase: Phrase) -> Iterator[Count]:
    yield Count(Counted.TOTAL, seat=seat_in(phrase))


@rule
def types(phrase: Phrase) -> Iterator[Count]:
    yield Count(Counted.TYPES)


@rule
def point_cards(phrase: Phrase) -> Iterator[Count]:
    yield Count(Counted.POINT_CARDS)


@rule
def family_cards(phrase: Phrase) -> Iterator[Count]:
    yield Count(Counted.FAMILY_CARDS, family=phrase.get("family-cards").text.rpartition(" ")[0])


@rule
def extreme_type(phrase: Phrase) -> Iterator[Count]:
    yield Count(Counted.LARGEST_TYPE if phrase.has("largest-type") else Counted.SMALLEST_TYPE)


@rule
def one_kind(phrase: Phrase) -> Iterator[Count]:
    yield Count.of_kinds(kind_in(phrase).kind)


@rule
def any_of_kinds(phrase: Phrase) -> Iterator[Count]:
    yield Count.of_kinds(*phrase.get("kinds").kinds, kind_in(phrase).kind)


@rule
def summed_members(phrase: Phrase) -> Iterator[Count]:
    """'carrots and onions combined'."""
    things = phrase.get("members")
    if len(set(things.kinds)) == len(things.kinds) > 1 and not things.counted and things.links <= {"+", "and", ","}:
        yield Count.of_kinds(*things.kinds)


@rule
def neighbours_count(phrase: Phrase) -> Iterator[Count]:
    yield replace(phrase.get("own"), seat=seat_in(phrase))
