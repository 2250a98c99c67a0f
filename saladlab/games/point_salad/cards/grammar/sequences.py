"""The meanings of phrases that put terms one after another."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from saladlab.games.point_salad.cards.conditions import GUARDS, SCORED_ONCE
from saladlab.games.point_salad.cards.grammar.chart import Phrase
from saladlab.games.point_salad.cards.grammar.meaning import Cap, Guard, Item, Paid, Points, Term, rule
from saladlab.games.point_salad.cards.grammar.payment import pay
from saladlab.games.point_salad.cards.grammar.terms import with_heading
from saladlab.games.point_salad.rules.forms import Form

Items = tuple[Item, ...]
OTHER_CASE = {"or", "else", "per"}  # these join only "even" to "odd"
LONGEST_HEADING = 2  # words before the first term, as in "Score: 2 per carrot"


@rule
def first_part(phrase: Phrase) -> Iterator[Items]:
    """Only for speed: elsewhere no card can start, and a list has a great many tails."""
    before = phrase.words_before
    if len(before) <= LONGEST_HEADING or before[-1].name == "(":
        yield phrase.get("part")


@rule
def single_term(phrase: Phrase) -> Iterator[Items]:
    yield (phrase.get("term"),)


@rule
def bracketed_terms(phrase: Phrase) -> Iterator[Items]:
    items = list(phrase.get("card"))
    items[0] = replace(items[0], opens_bracket=True)
    if isinstance(items[-1], Term):
        items[-1] = replace(items[-1], closes_bracket=True)
    yield tuple(items)


@rule
def headed_terms(phrase: Phrase) -> Iterator[Items]:
    """'carrots (even 7, odd 3)'."""
    first, *others = phrase.get("card")
    for term in with_heading(first, phrase):
        yield (term, *others)


@rule
def longer_card(phrase: Phrase) -> Iterator[Items]:
    before, (term, *others) = phrase.get("card"), phrase.get("part")
    words = phrase.get("join") or ()
    names = {word.name for word in words}
    if not _keeps_guards_clear(before, others, names):
        return
    if _may_follow(before[-1], term, names):
        joins = [word.text if word.name == ";" else word.name for word in words]
        join = "and" if joins[-1:] == ["and"] and ";" not in names else next(iter(joins), "")
        yield (*before, replace(term, join=join), *others)


def _keeps_guards_clear(before: Items, following: Sequence[Item], join: set[str]) -> bool:
    """An `if` that comes first needs a break before it, and a full stop after its clause, or it could reach further."""
    if not join and any(isinstance(item, Guard) and item.written_first for item in following):
        return False
    closing = takewhile(lambda item: not isinstance(item, Term), reversed(before))
    return ";" in join or not any(isinstance(item, Guard) and item.written_first for item in closing)


def _may_follow(last: Item, term: Term, join: set[str]) -> bool:
    if "+" in join and term.points_first and not (term.points.sign or term.points.verb):
        return False  # read once already, with the plus as the number's sign
    if not isinstance(last, Term):
        return not join & OTHER_CASE
    if last.goal.form == Form.LADDER and term.could_be_a_rung and join == {","}:
        return False
    if last.goal.form == term.goal.form == Form.PARITY and last.goal.amount != term.goal.amount:
        return True
    if join & OTHER_CASE:
        return False
    if last.opens_with_if and term.points_first and term.goal.form not in SCORED_ONCE and ";" not in join:
        return False  # the "if" may govern this term too
    runs_into_a_list = last.points_first and not term.points_first and term.goal.form == Form.SET
    return not (runs_into_a_list and join and join <= {"+", "and"})


@rule
def limit(phrase: Phrase) -> Iterator[int]:
    yield phrase.get("number").number


@rule
def cap(phrase: Phrase) -> Iterator[Cap]:
    yield Cap(phrase.get("limit"), bracketed=phrase.has("("))


@rule
def capped_card(phrase: Phrase) -> Iterator[Items]:
    items, limit = phrase.get("card"), phrase.get("cap")
    is_one_guarded_term = len(items) == 2 and isinstance(items[-1], Guard)
    if isinstance(items[-1], Term) or is_one_guarded_term:
        yield (*items, replace(limit, apart=phrase.has(";")))


def _guards_in(phrase: Phrase) -> Iterator[Guard]:
    for term in pay(phrase.get("subject"), Points(1), Paid.IF):
        if term.goal.form in GUARDS and not term.goal.fault:
            yield Guard(term.goal)


@rule
def guard(phrase: Phrase) -> Iterator[Guard]:
    yield from phrase.all("guard") or _guards_in(phrase)


@rule
def guarded_card(phrase: Phrase) -> Iterator[Items]:
    """'3 per tomato if you have no onions'."""
    items = phrase.get("card")
    if not any(isinstance(item, Guard) for item in takewhile(lambda item: not isinstance(item, Term), items[::-1])):
        yield (*items, phrase.get("guard"))


@rule
def guard_then_term(phrase: Phrase) -> Iterator[Items]:
    """'if you have no onions, 3 per tomato'."""
    term = phrase.get("term")
    if term.goal.form not in SCORED_ONCE:  # else the `if` could have points of its own
        for each in _guards_in(phrase):
            yield (replace(term, opens_bracket=True), replace(each, written_first=True))


@rule
def card_with_otherwise(phrase: Phrase) -> Iterator[Items]:
    items, points = phrase.get("card"), phrase.get("points")
    last = items[-1]
    if isinstance(last, Guard) and points.number == 0:
        yield items
    if not isinstance(last, Term) or last.goal.form not in SCORED_ONCE:
        return
    if points.number == 0:
        yield items
    elif last.goal.form == Form.PARITY and len(last.numbers) == 1:
        other_side = replace(last.goal, amount=1 - last.goal.amount)
        yield (*items, Term(other_side, (points.number,), points, join="else"))
