"""What it means to pay points for a goal or a list of vegetables, in each way of wording it."""

from collections.abc import Iterator
from dataclasses import replace

from saladlab.games.point_salad.cards.conditions import SCORED_ONCE, Count
from saladlab.games.point_salad.cards.grammar.goals import at_least_or_exactly
from saladlab.games.point_salad.cards.grammar.meaning import Goal, Paid, Points, Term, Things
from saladlab.games.point_salad.cards.grammar.sets import SIDE_BY_SIDE
from saladlab.games.point_salad.rules.forms import Form

EACH_OR_SET = "it could score each vegetable or each set"


def pay(subject: Goal | Things, points: Points, paid: Paid) -> Iterator[Term]:
    goals = _goals_of_things(subject, points, paid) if isinstance(subject, Things) else [subject]
    for goal in goals:
        if paid in goal.paid:
            yield _term(goal, points, paid)


def _term(goal: Goal, points: Points, paid: Paid) -> Term:
    if goal.form == Form.PER_VEGETABLE:
        return _rate(goal, points, paid)
    term = Term(goal, (points.number,), points)
    if paid != Paid.IF or goal.form in SCORED_ONCE:
        return term
    if points.number <= 0:
        return replace(term, goal=replace(goal, fault="a penalty for a set or a type cannot be limited to once."))
    return replace(term, cap=points.number)


def _rate(goal: Goal, points: Points, paid: Paid) -> Term:
    term = Term(goal, (points.number,) * len(goal.counts), points)
    if paid in Paid.EACH or goal.doubt:
        return term
    if paid == Paid.IF:
        return replace(term, goal=replace(goal, form=Form.AT_LEAST, amount=1))
    if paid == Paid.FOR and points.sign:
        return replace(term, lacks_per=True)
    return replace(term, goal=replace(goal, fault=once_or_each(goal.counts[0], points.number)))


def once_or_each(count: Count, points: int) -> str:
    return (
        f"points for one {count.each} could be scored once or for each. "
        f"Write '{points}/{count.each}' for each, or 'at least 1 {count} = {points}' for once."
    )


def _goals_of_things(things: Things, points: Points, paid: Paid) -> Iterator[Goal]:
    counts = tuple(map(Count.of_kinds, things.kinds))
    is_one_kind = len(set(counts)) == 1
    if paid == Paid.FOR and not (points.has_unit or points.verb or things.called_a_set or "+" in things.links):
        return  # in "3-5 carrots", the 3 is no points
    if paid == Paid.IF and is_one_kind and things.members != (replace(things.members[0], counted="a"),):
        yield from at_least_or_exactly(counts[0], len(counts))
    elif len(counts) == 1:
        yield Goal(Form.PER_VEGETABLE, counts, paid=~Paid.FOR)
    elif things.called_a_set or is_one_kind:
        yield Goal(Form.SET, counts)
    elif things.counted:
        yield from _counted_set(things, counts, paid)
    elif len(set(counts)) < len(counts) or _is_clearly_a_set(things, points, paid):
        yield Goal(Form.SET, counts)
    else:
        yield Goal(Form.PER_VEGETABLE, counts, paid=~Paid.IF, doubt=EACH_OR_SET)
        yield Goal(Form.SET, counts, doubt=EACH_OR_SET)


def _counted_set(things: Things, counts: tuple[Count, ...], paid: Paid) -> Iterator[Goal]:
    """For a list that says how many of some vegetable."""
    first, *others = things.members
    if SIDE_BY_SIDE in things.links:
        return
    if paid == Paid.PER and not first.counted and things.links <= {",", ";"}:
        yield Goal(Form.SET, counts, doubt="a later number could be points. If it is, write 'per' after it")
    elif first.counted == "number" and "and" in things.links and all(one.plural and not one.counted for one in others):
        doubt = "the number could count the first vegetable or each of them"
        later = counts[len(first.kinds) :]
        yield Goal(Form.SET, counts, doubt=doubt)
        yield Goal(Form.SET, counts + later * (len(first.kinds) - 1), doubt=doubt)
    else:
        yield Goal(Form.SET, counts)


def _is_clearly_a_set(things: Things, points: Points, paid: Paid) -> bool:
    """For a plain list of different vegetables."""
    # Card lists write "1 per beet+kale" for a point from each, so few points leave it open.
    pays_like_a_set = points.number > len(things.kinds)
    if paid not in Paid.IF | Paid.EQUALS:
        return things.links == {"+"} and pays_like_a_set
    if "+" not in things.links and all(member.plural for member in things.members) and paid == Paid.EQUALS:
        return "and" in things.links and pays_like_a_set  # "beets and leeks are worth 2"
    return bool(things.links & {"+", "and", "with"})
