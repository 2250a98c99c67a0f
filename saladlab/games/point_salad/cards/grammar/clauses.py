"""Gathering the terms of one reading into clauses."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, pairwise

from saladlab.errors import InputError
from saladlab.games.point_salad.cards.conditions import RACES, Clause, Count
from saladlab.games.point_salad.cards.grammar.meaning import Cap, Goal, Guard, Item, Term
from saladlab.games.point_salad.cards.grammar.payment import once_or_each
from saladlab.games.point_salad.rules.forms import Counted, Form

CLAUSE_ENDS = (";", ".", "!", "|")
STEPPED = (Form.AT_LEAST, Form.AT_MOST, Form.TYPES_WITH, Form.ANY_OF_A_KIND)


@dataclass(frozen=True)
class Reading:
    clauses: tuple[Clause, ...]
    doubt: str


def readings(items: Sequence[Item]) -> Iterator[Reading]:
    """What these terms can mean. Raises an InputError if they mean nothing that a card can do."""
    terms = [item for item in items if isinstance(item, Term)]
    if 0 < sum(term.skips_minus for term in terms) < len(terms):
        return  # beside a number without one, the "-" of "-3" is its sign
    _check_steps(terms)
    _check_faults(terms)
    for variant in _variants(list(items)):
        doubt = next((item.goal.doubt for item in variant if not isinstance(item, Cap) and item.goal.doubt), "")
        yield Reading(tuple(_clauses(variant)), doubt)


def _check_faults(terms: Sequence[Term]) -> None:
    are_rates = len(terms) > 1 and all(term.goal.form == Form.PER_VEGETABLE for term in terms)
    for term in terms:
        if term.goal.fault:
            raise InputError(term.goal.fault)
        if term.lacks_per and not are_rates:
            raise InputError(once_or_each(term.goal.counts[0], term.numbers[0]))


def _check_steps(terms: Sequence[Term]) -> None:
    """'2 carrots = 5, 3 carrots = 8' is more often a ladder than a sum."""
    for first, last in combinations(range(len(terms)), 2):
        is_a_sum = any(term.join == ";" for term in terms[first + 1 : last + 1])
        if not is_a_sum and _are_steps(terms[first].goal, terms[last].goal):
            raise InputError(
                "its parts could add up, or only the best could count. Put ';' between parts that add up, "
                "or write a ladder such as 'carrot: 1, 3, 6, 10'."
            )


def _are_steps(one: Goal, other: Goal) -> bool:
    if set(one.counts) != set(other.counts) or len(set(one.counts)) > 1:
        return False
    if other.form == Form.SET:
        return one.form == Form.SET or bool(one.fault)  # "1 carrot = 1" is at fault by itself
    return one.form == other.form and one.form in STEPPED


def _variants(items: list[Item]) -> Iterator[list[Item]]:
    """The terms as they stand, and as they would be if 'lose', 'max' or 'if' reached differently."""
    yield items
    if (losing := _with_loss_carried_on(items)) != items:
        yield losing
    for index, item in enumerate(items):
        if index > 1 and isinstance(item, Cap):
            yield from _other_reach(items, index, item)
        elif isinstance(item, Guard) and not item.written_first:
            yield from _other_reach_of_guard(items, index, item)


def _doubted(term: Term, doubt: str) -> Term:
    return replace(term, goal=replace(term.goal, doubt=doubt))


def _with_loss_carried_on(items: Sequence[Item]) -> list[Item]:
    carried: list[Item] = []
    loss = ""
    for item in items:
        if isinstance(item, Term) and (item.points_first or item.lacks_verb):
            if item.points.verb or item.points.sign:
                loss = item.points.verb or item.points.sign
            elif loss == "lose" or (loss == "minus" and item.join == "and"):
                item = replace(item, numbers=tuple(-number for number in item.numbers))
                item = _doubted(item, f"'{loss}' could hold for the later points or not")
        carried.append(item)
    return carried


def _other_reach(items: list[Item], index: int, cap: Cap) -> Iterator[list[Item]]:
    before, last = items[index - 2 : index]
    if not (isinstance(before, Term) and isinstance(last, Term)) or last.closes_bracket:
        return
    joined = _continues_rates(before, last)
    if (joined and cap.bracketed) or (not joined and cap.apart):
        other = replace(last, join=";" if joined else ",")
        doubt = "'max' could limit the last part or more of the card"
        yield [*items[: index - 1], _doubted(other, doubt), *items[index:]]


def _other_reach_of_guard(items: list[Item], index: int, guard: Guard) -> Iterator[list[Item]]:
    """After several terms of one sentence, an `if` may govern the last or all. Only the notation settles it."""
    places = _sentence_before(items, index)
    terms = list(places.values())
    if len(terms) < 2 or (len(terms) == 2 and _completes_parity(terms[:1], terms[1])):
        return
    doubted = replace(guard, goal=replace(guard.goal, doubt="'if' could govern the last part or more of the card"))
    other = [*items[:index], doubted, *items[index + 1 :]]
    *earlier, last = places
    if not all(_continues_rates(*pair) for pair in pairwise(terms)):
        for place in reversed(earlier):
            other.insert(place + 1, guard)
        yield other
    elif not (terms[-1].closes_bracket or all(term.points_first and not term.worded for term in terms)):
        other[last] = replace(terms[-1], join=";")
        yield other


def _sentence_before(items: Sequence[Item], end: int) -> dict[int, Term]:
    """By place, the terms back to the last full stop or `if`."""
    terms: dict[int, Term] = {}
    for place in reversed(range(end)):
        item = items[place]
        if isinstance(item, Guard):
            break
        if isinstance(item, Term):
            terms = {place: item} | terms
            if item.join in CLAUSE_ENDS:
                break
    return terms


def _continues_rates(last: Term, term: Term) -> bool:
    is_apart = term.join in CLAUSE_ENDS or term.opens_bracket or last.closes_bracket
    return last.goal.form == term.goal.form == Form.PER_VEGETABLE and not is_apart


def _completes_parity(group: Sequence[Term], term: Term) -> bool:
    first = group[0]
    if len(group) > 1 or {first.goal.form, term.goal.form} != {Form.PARITY} or len(first.numbers + term.numbers) > 2:
        return False
    return first.goal.amount != term.goal.amount and len({*first.goal.counts, *term.goal.counts}) <= 1


def _clauses(items: Sequence[Item]) -> list[Clause]:
    groups: list[list[Term]] = []
    caps: dict[int, int] = {}
    guards: dict[int, Clause] = {}
    for item in items:
        last = len(groups) - 1
        if isinstance(item, Cap):
            caps[last] = item.most
        elif isinstance(item, Guard):
            guards[last] = Clause(item.goal.form, (1,), item.goal.counts, item.goal.amount)
        elif groups and last not in caps and last not in guards and _belongs(groups[last], item):
            groups[last].append(item)
        else:
            groups.append([item])
    clauses: list[Clause] = []
    for index, group in enumerate(groups):
        clause = replace(_clause(group, clauses[-1] if clauses else None), guard=guards.get(index))
        clauses.append(_capped(clause, group, caps[index]) if index in caps else clause)
    return clauses


def _belongs(group: Sequence[Term], term: Term) -> bool:
    return _continues_rates(group[-1], term) or _completes_parity(group, term)


def _clause(group: Sequence[Term], previous: Clause | None) -> Clause:
    first = group[0]
    goal = first.goal
    numbers = tuple(number for term in group for number in term.numbers)
    counts = tuple(count for term in group for count in term.goal.counts)
    if goal.form == Form.PARITY:
        return _parity(group, counts)
    if goal.form in RACES and not counts:
        if not previous or previous.form not in RACES:
            raise InputError("it does not say most or fewest of what. Write 'most carrot = 10' or 'most total = 10'.")
        counts = previous.counts
    return Clause(goal.form, numbers, counts, goal.amount, first.cap)


def _parity(group: Sequence[Term], counts: tuple[Count, ...]) -> Clause:
    if group[0].join == "else":
        raise InputError("'otherwise' has no case left to stand for.")
    if not counts and not any(term.goal.says_total for term in group):
        raise InputError("it does not say what is even or odd. Write it like 'carrot: even = 7, odd = 3'.")
    by_side = {term.goal.amount + offset: number for term in group for offset, number in enumerate(term.numbers)}
    return Clause(Form.PARITY, (by_side.get(0, 0), by_side.get(1, 0)), counts[:1] or (Count(Counted.TOTAL),))


def _capped(clause: Clause, group: Sequence[Term], most: int) -> Clause:
    if max(clause.numbers) < 0 and any(term.worded or term.points.verb for term in group):
        raise InputError("'max' limits the points gained, not a loss. For that, write a ladder: 'onion: -2, -4, -6'.")
    return replace(clause, cap=min(most, clause.cap or most))
