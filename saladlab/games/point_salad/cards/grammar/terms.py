"""The meanings of phrases that give points."""

from collections.abc import Iterator
from dataclasses import replace

from saladlab.games.point_salad.cards.conditions import GUARDS, RACES
from saladlab.games.point_salad.cards.grammar.chart import Phrase
from saladlab.games.point_salad.cards.grammar.goals import side_number
from saladlab.games.point_salad.cards.grammar.meaning import Goal, Member, Paid, Points, Term, Things, rule
from saladlab.games.point_salad.cards.grammar.payment import pay
from saladlab.games.point_salad.cards.grammar.sets import as_set, size_of
from saladlab.games.point_salad.rules.forms import Form
from saladlab.limits import MAX_RUNGS

DASH_DOUBT = "the dash could be a minus sign or not"
SETS = (Form.COMPLETE_SET, Form.ANY_OF_A_KIND)
NEVER_COUNTED = (*RACES, Form.PARITY, Form.FLAT, Form.COMPLETE_SET)
LEAST_SLASHED_RUNGS = 3  # two numbers with a slash may be a fraction


@rule
def signed_number(phrase: Phrase) -> Iterator[Points]:
    number = phrase.get("number")
    # A loose plus may only mean "and".
    if sign := phrase.get("-", "dash", "minus"):
        points = Points(-number.number, sign.name)
    else:
        points = Points(number.number, "+" if phrase.has("+") and phrase.get("+").tight else "")
    # "2,0" is whole points with a decimal comma, which keeps it out of a ladder.
    yield replace(points, has_unit="," in number.text)


@rule
def amount(phrase: Phrase) -> Iterator[Points]:
    yield replace(phrase.get("bare"), has_unit=phrase.has("unit"))


@rule
def points(phrase: Phrase) -> Iterator[Points]:
    given = phrase.get("points", "amount")
    if phrase.has("gain"):
        yield replace(given, verb="gain")
    elif not phrase.has("lose"):
        yield given
    elif not given.sign:
        yield replace(given, number=-given.number, verb="lose")


def _points_first(phrase: Phrase, paid: Paid) -> Iterator[Term]:
    for term in pay(phrase.get("subject"), phrase.get("points"), paid):
        yield replace(term, points_first=True)


def _points_last(phrase: Phrase, paid: Paid, subject: Goal | Things | None = None) -> Iterator[Term]:
    subject = subject or phrase.get("subject")
    given = phrase.get("points")
    if isinstance(subject, Things) and given.sign == "+" and not phrase.has("sep"):
        return  # "carrot +2 onion +1" is no set
    for term in pay(subject, given, paid):
        yield _after_separator(replace(term, lacks_verb=not phrase.has("sep")), phrase)


def _after_separator(term: Term, phrase: Phrase) -> Term:
    separator = phrase.get("sep")[0].name if phrase.has("sep") else ""
    if separator not in ("-", "dash") or term.points.sign or term.points.verb:
        return term
    return replace(term, goal=replace(term.goal, doubt=DASH_DOUBT), skips_minus=separator == "-")


@rule
def points_per(phrase: Phrase) -> Iterator[Term]:
    for term in _points_first(phrase, Paid.PER):
        yield replace(term, worded=phrase.get("per").text != "/")


@rule
def points_times(phrase: Phrase) -> Iterator[Term]:
    given = phrase.get("points")
    if given.has_unit or given.sign or given.verb:  # "2 x carrot" is two carrots
        yield from _points_first(phrase, Paid.PER)


@rule
def points_if(phrase: Phrase) -> Iterator[Term]:
    is_notation = any(word.text == "if" for word in phrase.get("when"))
    given = phrase.get("points")
    is_bare = not (given.has_unit or given.verb or given.sign == "+" or phrase.has("sep"))
    for term in _points_first(phrase, Paid.IF):
        yield replace(term, could_be_a_rung=is_notation and is_bare and term.goal.form in GUARDS)


@rule
def points_for(phrase: Phrase) -> Iterator[Term]:
    given = phrase.get("points")
    is_marked = given.has_unit or given.sign or given.verb or phrase.has("sep", "for")
    for term in _points_first(phrase, Paid.FOR):
        # The 2 of "2 pairs of beets" or of "2 more beets than leeks" is no points.
        if is_marked or term.goal.form in NEVER_COUNTED:
            yield term


@rule
def each_scores(phrase: Phrase) -> Iterator[Term]:
    yield from _points_last(phrase, Paid.PER if len(phrase.all("per")) == 1 else Paid.APIECE)


@rule
def if_then(phrase: Phrase) -> Iterator[Term]:
    for term in _points_last(phrase, Paid.IF):
        yield replace(term, opens_with_if=True)


@rule
def scores(phrase: Phrase) -> Iterator[Term]:
    yield from _points_last(phrase, Paid.EQUALS)


@rule
def scores_each(phrase: Phrase) -> Iterator[Term]:
    for term in _points_last(phrase, Paid.APIECE):
        if not phrase.has("card") or term.goal.form == Form.PER_VEGETABLE:
            yield term


@rule
def scores_by_group(phrase: Phrase) -> Iterator[Term]:
    """'onions: 5 per pair'."""
    subject, size = phrase.get("subject"), size_of(phrase.get("group"))
    if isinstance(subject, Goal) and subject.form in SETS and size in (None, subject.amount):
        yield from _points_last(phrase, Paid.APIECE, replace(subject, paid=Paid.ANYHOW))
    for things in _as_list(subject):
        for named in as_set(things, size):
            if len(named.kinds) > 1:
                yield from _points_last(phrase, Paid.APIECE, named)


def _as_list(subject: Goal | Things) -> Iterator[Things]:
    if isinstance(subject, Things):
        yield subject
    elif subject.form == Form.PER_VEGETABLE and len(subject.counts[0].kinds) == 1 and not subject.counts[0].seat:
        yield Things((Member(subject.counts[0].kinds),))


@rule
def two_numbers(phrase: Phrase) -> Iterator[tuple[int, ...]]:
    if _is_plain_list(phrase):
        yield tuple(each.number for each in phrase.all("bare"))


@rule
def more_numbers(phrase: Phrase) -> Iterator[tuple[int, ...]]:
    if _is_plain_list(phrase):
        yield (*phrase.get("commas", "slashes"), phrase.get("bare").number)


def _is_plain_list(phrase: Phrase) -> bool:
    has_decimal_comma = any(each.has_unit for each in phrase.all("bare"))
    return not has_decimal_comma and phrase.get(",", "per").text in (",", "/")


@rule
def rungs(phrase: Phrase) -> Iterator[tuple[int, ...]]:
    if phrase.has("commas") or len(phrase.get("slashes")) >= LEAST_SLASHED_RUNGS:
        yield phrase.get("commas", "slashes")


def _ladder(phrase: Phrase, numbers: tuple[int, ...]) -> Term:
    return Term(Goal(Form.LADDER, (phrase.get("count"),)), numbers, Points(numbers[0]))


@rule
def ladder(phrase: Phrase) -> Iterator[Term]:
    yield _after_separator(_ladder(phrase, phrase.get("rungs")), phrase)


@rule
def ladder_with_steps(phrase: Phrase) -> Iterator[Term]:
    """'3/6/10 points for 2/3/4+ carrots'."""
    numbers, steps = phrase.all("rungs")
    first = steps[0]
    if 1 <= first <= MAX_RUNGS and steps == tuple(range(first, first + len(numbers))):
        yield _ladder(phrase, (0,) * (first - 1) + numbers)


@rule
def both_sides(phrase: Phrase) -> Iterator[Term]:
    """'even/odd carrots: 7/3'."""
    sides = [side_number(side) for side in phrase.all("side")]
    counts = tuple(phrase.all("count", "named"))
    has_dash = any(separator[0].name in ("-", "dash") for separator in phrase.all("sep"))
    if len(set(sides)) == 2 and len(counts) == 1:
        by_side = dict(zip(sides, phrase.all("bare", "amount"), strict=True))
        goal = Goal(Form.PARITY, counts, doubt=DASH_DOUBT if has_dash else "")
        yield Term(goal, (by_side[0].number, by_side[1].number), by_side[0])


def with_heading(term: Term, phrase: Phrase) -> Iterator[Term]:
    """The 'even = 7' or 'most = 10' of 'carrots: even = 7'."""
    if term.goal.form in (Form.PARITY, *RACES) and not term.goal.counts:
        yield replace(term, goal=replace(term.goal, counts=(phrase.get("count", "named"),)))


@rule
def headed_term(phrase: Phrase) -> Iterator[Term]:
    term = phrase.get("term")
    is_heading_first = phrase.parts[-1][0] == "term"
    if is_heading_first and term.points_first:
        term = _after_separator(term, phrase)
    if is_heading_first or term.goal.form == Form.PARITY:
        yield from with_heading(term, phrase)
