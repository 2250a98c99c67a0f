"""The meanings of phrases that list vegetables or speak of sets."""

from collections.abc import Iterator
from dataclasses import replace

from saladlab.games.point_salad.cards.grammar.chart import Phrase
from saladlab.games.point_salad.cards.grammar.counts import kind_in
from saladlab.games.point_salad.cards.grammar.meaning import Goal, Member, Paid, Things, rule
from saladlab.games.point_salad.cards.grammar.scanner import Word
from saladlab.games.point_salad.rules.forms import Form
from saladlab.limits import MAX_SET_SIZE

SIZES = {"pair": 2, "triple": 3}
SIDE_BY_SIDE = "side by side"  # the link between members with no word between them


def size_of(words: tuple[Word, ...] | None) -> int | None:
    return SIZES.get(words[0].name) if words else None


def _repeated(kinds: tuple[str, ...], phrase: Phrase) -> tuple[str, ...]:
    """As often as the phrase's number says. One past the limit is enough to be refused."""
    times = phrase.get("number").number if phrase.has("number") else 1
    return (kinds * min(times, MAX_SET_SIZE + 1))[: MAX_SET_SIZE + 1]


@rule
def member(phrase: Phrase) -> Iterator[Member]:
    word = kind_in(phrase)
    counted = next((name for name in ("number", "size", "a") if phrase.has(name)), "")
    size = size_of(phrase.get("size"))
    if kinds := _repeated((word.kind,) * (size or 1), phrase):
        yield Member(kinds, counted, word.plural, size)


@rule
def bracketed_members(phrase: Phrase) -> Iterator[Member | Things]:
    things = phrase.get("members")
    if not phrase.has("number"):
        yield things
    elif _holds_together(things) and (kinds := _repeated(things.kinds, phrase)):
        yield Member(kinds, "number")


def _as_things(meant: Member | Things) -> Things:
    return meant if isinstance(meant, Things) else Things((meant,))


@rule
def first_member(phrase: Phrase) -> Iterator[Things]:
    yield _as_things(phrase.get("member"))


@rule
def more_members(phrase: Phrase) -> Iterator[Things]:
    before, last = phrase.get("members"), _as_things(phrase.get("member"))
    link = phrase.get("link")[-1].name if phrase.has("link") else SIDE_BY_SIDE
    yield Things(before.members + last.members, before.links | last.links | {link})


def _sizes_only_the_first(things: Things) -> bool:
    """Whether 'pair of' before this list is worded for its first member: 'a pair of carrots and an onion'."""
    first, *others = things.members
    if any(other.counted for other in others):
        return True
    return first.plural and len(others) == 1 and not others[0].plural


def _holds_together(things: Things) -> bool:
    """Whether a list that starts 'pair of carrot' can mean two carrots and the rest."""
    first, *others = things.members
    if not first.size or not others or _sizes_only_the_first(things):
        return True
    size_fits_the_list = first.size == len(things.members)
    return not size_fits_the_list and not any(other.plural for other in others)


def as_set(things: Things, size: int | None) -> Iterator[Things]:
    """The list as one set, pair or triple."""
    named = replace(things, called_a_set=True)
    if size and len(things.members) == 1 and not things.counted:
        yield replace(named, members=(Member(things.kinds * size, "size"),))
    elif size in (None, len(things.kinds)) and _holds_together(things):
        yield named


@rule
def named_set(phrase: Phrase) -> Iterator[Things]:
    things = phrase.get("members")
    first, *others = things.members
    may_be_one_member = phrase.has("size") and others and not first.counted and _sizes_only_the_first(things)
    # "A pair of carrots and lettuce" can still be one of each, as lettuce needs no plural.
    if not (may_be_one_member and (things.links == {"+"} or things.counted)):
        yield from as_set(things, size_of(phrase.get("size", "group")))


@rule
def listed_things(phrase: Phrase) -> Iterator[Things]:
    things = phrase.get("things")
    is_a_list = (things.counted or len(things.members) > 1) and "dash" not in things.links
    if things.called_a_set or (is_a_list and _holds_together(things)):
        yield things


def _all_kinds(phrase: Phrase, paid: Paid) -> Goal:
    number, kinds = phrase.get("number"), len(phrase.kinds)
    if number and number.number != kinds:
        return Goal(Form.COMPLETE_SET, fault=f"a complete set has this deck's {kinds} kinds, not {number.number}.")
    return Goal(Form.COMPLETE_SET, paid=paid)


@rule
def every_kind(phrase: Phrase) -> Iterator[Goal]:
    # "2 for all vegetables" and "all six: 2 each" may well pay for single cards.
    is_plain_plural = phrase.has("veg") and not phrase.has("number")
    yield _all_kinds(phrase, Paid.IF if is_plain_plural else Paid.ONCE | Paid.PER)


@rule
def one_of_each(phrase: Phrase) -> Iterator[Goal]:
    if phrase.get("number").number == 1 and phrase.get("per").text in ("each", "every"):
        # "1 each type" is a rate.
        yield Goal(Form.COMPLETE_SET, paid=Paid.ANYHOW if phrase.has("of") else Paid(0))


@rule
def complete(phrase: Phrase) -> Iterator[Goal]:
    goal = phrase.get("every_kind") or _all_kinds(phrase, Paid.ANYHOW)
    yield replace(goal, paid=Paid.ANYHOW) if phrase.has("set") else goal


@rule
def alike(phrase: Phrase) -> Iterator[Goal]:
    yield Goal(Form.ANY_OF_A_KIND, amount=size_of(phrase.get("size")) or phrase.get("number").number)
