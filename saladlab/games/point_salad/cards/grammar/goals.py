"""The meanings of phrases that say what scores, other than sets."""

from collections.abc import Iterator
from dataclasses import replace

from saladlab.games.point_salad.cards.conditions import NEIGHBOURS, Count, form_words
from saladlab.games.point_salad.cards.grammar.chart import Phrase
from saladlab.games.point_salad.cards.grammar.counts import seat_in
from saladlab.games.point_salad.cards.grammar.meaning import Goal, Paid, rule
from saladlab.games.point_salad.cards.grammar.scanner import Word
from saladlab.games.point_salad.rules.forms import Counted, Form

# Each word of a bound, with its form and what it adds to the number.
BOUNDS = {
    **dict.fromkeys(("at-least", "+", "or-more"), (Form.AT_LEAST, 0)),
    **dict.fromkeys(("at-most", "max", "or-fewer"), (Form.AT_MOST, 0)),
    **dict.fromkeys((">", "more"), (Form.AT_LEAST, 1)),
    **dict.fromkeys(("<", "fewer"), (Form.AT_MOST, -1)),
    "exactly": (Form.EXACTLY, 0),
}
ANY_VEGETABLE = (Count(Counted.TYPES), Count(Counted.TOTAL))
ONCE_OR_PER = Paid.ONCE | Paid.PER  # card lists write "7/fewest carrot"
SUM_OR_EACH = "it could mean the two neighbours together or each of them, and a card can only count them together"
LIKE_A_RACE = ("most cards", "fewest cards")  # "5 for the most cards" does not count cards of the family `most`


def at_least_or_exactly(count: Count, amount: int) -> Iterator[Goal]:
    for form in (Form.AT_LEAST, Form.EXACTLY):
        yield Goal(form, (count,), amount, Paid.ONCE, doubt=f"it does not say whether more than {amount} will do")


def side_number(side: tuple[Word, ...]) -> int:
    return int(side[0].name == "odd")


@rule
def counted(phrase: Phrase) -> Iterator[Goal]:
    if not any(word.text in LIKE_A_RACE for word in phrase.words):
        yield Goal(Form.PER_VEGETABLE, (phrase.get("count"),))


@rule
def so_many(phrase: Phrase) -> Iterator[Goal]:
    count, amount = phrase.get("count"), phrase.get("number").number
    if amount == 0:
        yield Goal(Form.EXACTLY, (count,), paid=Paid.ONCE)
    elif count.seat or len(count.kinds) != 1:  # else it is a set
        yield from at_least_or_exactly(count, amount)
        fault = f"no form scores for every {amount} of '{count}'. A set names its vegetables: 'carrot + onion = 5'."
        yield Goal(Form.PER_VEGETABLE, (count,), paid=Paid.EACH, fault="" if amount == 1 else fault)


@rule
def flat(phrase: Phrase) -> Iterator[Goal]:
    yield Goal(Form.FLAT, paid=Paid.FOR | Paid.EQUALS)


@rule
def place(phrase: Phrase) -> Iterator[Form]:
    if phrase.has("second"):
        yield Form.SECOND_MOST
    else:
        yield Form.MOST if phrase.has("most") else Form.FEWEST


@rule
def race(phrase: Phrase) -> Iterator[Goal]:
    yield Goal(phrase.get("place") or Form.MOST, tuple(phrase.all("count")), paid=ONCE_OR_PER)


@rule
def race_for_several(phrase: Phrase) -> Iterator[Goal]:
    form, things = phrase.get("place"), phrase.get("members")
    if len(things.members) > 1 and not things.counted:
        goal = form_words(form)
        fault = (
            f"it could mean their sum or each of them. Write '{goal} {' or '.join(things.kinds)} = N' for the sum, "
            f"or '{'; '.join(f'{goal} {kind} = N' for kind in things.kinds)}'."
        )
        yield Goal(form, fault=fault)


@rule
def parity(phrase: Phrase) -> Iterator[Goal]:
    counts = tuple(phrase.all("count", "named"))
    yield Goal(Form.PARITY, counts, side_number(phrase.get("side")), ONCE_OR_PER, says_total=phrase.has("total"))


@rule
def bound(phrase: Phrase) -> Iterator[Goal]:
    if phrase.has("bound"):
        yield phrase.get("bound")
    else:
        form, shift = BOUNDS[phrase.get(*BOUNDS).name]
        yield Goal(form, amount=phrase.get("number").number + shift, paid=Paid.ONCE)


@rule
def threshold(phrase: Phrase) -> Iterator[Goal]:
    yield replace(phrase.get("bound"), counts=(phrase.get("count"),))


@rule
def bound_around_count(phrase: Phrase) -> Iterator[Goal]:
    form, _ = BOUNDS[phrase.get(*BOUNDS).name]
    yield Goal(form, (phrase.get("count"),), phrase.get("number").number, Paid.ONCE)


@rule
def count_then_bound(phrase: Phrase) -> Iterator[Goal]:
    """'carrots >= 3'. 'Types >= 3' can also ask for three of each type that scores, and 'type >= 3' does."""
    is_one_type = any(word.name == "type" for word in phrase.words)
    yield replace(phrase.get("bound"), counts=(phrase.get("count"),), paid=Paid.IF if is_one_type else Paid.ONCE)
    if phrase.get("count") in ANY_VEGETABLE:
        yield from _types_within(phrase.get("bound"), ~Paid.IF)


@rule
def none_of(phrase: Phrase) -> Iterator[Goal]:
    count = phrase.get("count")
    if phrase.has("no") or count.kinds:
        yield Goal(Form.EXACTLY, (count,), paid=Paid.ONCE)
    elif count in ANY_VEGETABLE:
        yield Goal(Form.MISSING)


@rule
def neighbours_threshold(phrase: Phrase) -> Iterator[Goal]:
    goal = phrase.get("threshold")
    if goal.counts and not goal.counts[0].seat:
        seat = seat_in(phrase)
        doubt = SUM_OR_EACH if seat == NEIGHBOURS and goal.amount else ""
        yield replace(goal, counts=(replace(goal.counts[0], seat=seat),), doubt=doubt)


def _compared(phrase: Phrase, form: Form) -> Goal:
    counts = phrase.all("count")
    if phrase.has("neighbour"):
        counts.append(replace(counts[0], seat=seat_in(phrase)))
    if phrase.has("fewer", "<"):
        counts.reverse()
    return Goal(form, tuple(counts), paid=Paid.ONCE, doubt=SUM_OR_EACH if seat_in(phrase) == NEIGHBOURS else "")


@rule
def comparison(phrase: Phrase) -> Iterator[Goal]:
    yield _compared(phrase, Form.MORE_THAN)


@rule
def as_many(phrase: Phrase) -> Iterator[Goal]:
    if not (phrase.has("and") and phrase.has("neighbour")):
        yield _compared(phrase, Form.AS_MANY)


def _types_within(limit: Goal, paid: Paid) -> Iterator[Goal]:
    if limit.form == Form.AT_LEAST:
        yield Goal(Form.TYPES_WITH, amount=limit.amount, paid=paid)
    elif limit.amount == 0:
        yield Goal(Form.MISSING, paid=paid)


@rule
def types_with(phrase: Phrase) -> Iterator[Goal]:
    yield from _types_within(phrase.get("bound"), Paid.ANYHOW)


@rule
def enough_alike(phrase: Phrase) -> Iterator[Goal]:
    """'3 or more of a kind', which must say whether it scores once."""
    if phrase.get("bound").form == Form.AT_LEAST:
        yield from _types_within(phrase.get("bound"), Paid.PER | Paid.IF)


@rule
def types_without(phrase: Phrase) -> Iterator[Goal]:
    yield Goal(Form.MISSING)
