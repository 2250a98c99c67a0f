"""Reading back the exact notation that `str` writes.

Built-in decks and stored runs hold nothing else, so they load without the grammar, which is slow to build.
A word is taken for a vegetable only where the notation has one, so even `no` or `max` can name a kind.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from saladlab.games.point_salad.cards.conditions import GUARDS, RACES, SEAT_WORDS, THRESHOLDS, Clause, Count
from saladlab.games.point_salad.cards.conditions import form_words as words
from saladlab.games.point_salad.rules.forms import Form

NUMBER = "-?[0-9]{1,3}"
POINTS = f"(?P<numbers>{NUMBER})"
AMOUNT = "(?P<amount>[0-9]{1,3})"
COUNT = "(?P<count>.+)"
MOST_IFS = 40  # that are tried in one clause, as a vegetable may be named so
TEMPLATES = (
    (Form.COMPLETE_SET, f"complete set = {POINTS}"),
    (Form.PARITY, f"{COUNT}: even = (?P<numbers>{NUMBER}, odd = {NUMBER})"),
    (Form.MISSING, f"{POINTS}/missing type"),
    (Form.TYPES_WITH, rf"{POINTS}/type with {AMOUNT}\+"),
    (Form.FLAT, f"flat = {POINTS}"),
    *((form, f"{words(form)} {COUNT} = {POINTS}") for form in RACES),
    *((form, f"{words(form)} {AMOUNT} {COUNT} = {POINTS}") for form in THRESHOLDS),
    (Form.EXACTLY, f"no {COUNT} = {POINTS}"),
    (Form.LADDER, f"{COUNT}: (?P<numbers>{NUMBER}(?:, {NUMBER})+)"),
    (Form.MORE_THAN, f"more {COUNT} than (?P<other>.+) = {POINTS}"),
    (Form.AS_MANY, f"as many {COUNT} as (?P<other>.+) = {POINTS}"),
    (Form.ANY_OF_A_KIND, f"any {AMOUNT} of a kind = {POINTS}"),
)
COUNT_BY_WORD = {spelling: count for count in Count.without_kinds() for spelling in (str(count), count.each)}


def read_notation(text: str, kinds: Sequence[str]) -> list[Clause] | None:
    """The clauses of a text in the exact notation, or None for any other text."""
    clauses = []
    for part in text.split("; "):
        clause = next((each for each in _candidates(part, kinds) if str(each) == part), None)
        if clause is None:
            return None
        clauses.append(clause)
    return clauses


def _candidates(text: str, kinds: Sequence[str]) -> Iterator[Clause]:
    yield from _unguarded(text, kinds)
    for word in islice(re.finditer(" (?=if )", text), MOST_IFS):
        before, after = text[: word.start()], text[word.end() :].removeprefix("if ")
        guards = [guard for guard in _uncapped(f"{after} = 1", kinds) if guard.form in GUARDS]
        yield from (replace(clause, guard=guard) for guard in guards for clause in _unguarded(before, kinds))


def _unguarded(text: str, kinds: Sequence[str]) -> Iterator[Clause]:
    yield from _uncapped(text, kinds)
    if capped := re.fullmatch(f"(.+) max ({NUMBER})", text):
        for clause in _uncapped(capped[1], kinds):
            yield replace(clause, cap=int(capped[2]))


def _uncapped(text: str, kinds: Sequence[str]) -> Iterator[Clause]:
    if clause := _per_vegetable(text, kinds) or _set(text, kinds):
        yield clause
    for form, template in TEMPLATES:
        if not (match := re.fullmatch(template, text)):
            continue
        fields = match.groupdict()
        counts = _counts([fields[name] for name in ("count", "other") if name in fields], kinds)
        if counts is not None:
            numbers = tuple(map(int, re.findall(NUMBER, fields["numbers"])))
            yield Clause(form, numbers, counts, int(fields.get("amount", 0)))


def _per_vegetable(text: str, kinds: Sequence[str]) -> Clause | None:
    terms = text.split(", ")
    matches = [match for term in terms if (match := re.fullmatch(f"{POINTS}/{COUNT}", term))]
    counts = _counts([match["count"] for match in matches], kinds)
    if counts is None or len(counts) < len(terms):
        return None
    return Clause(Form.PER_VEGETABLE, tuple(int(match["numbers"]) for match in matches), counts)


def _set(text: str, kinds: Sequence[str]) -> Clause | None:
    match = re.fullmatch(f"(.+) = {POINTS}", text)
    members = match[1].split(" + ") if match else []
    if not match or len(members) < 2 or not set(members) <= set(kinds):
        return None
    return Clause(Form.SET, (int(match["numbers"]),), tuple(map(Count.of_kinds, members)))


def _counts(texts: Sequence[str], kinds: Sequence[str]) -> tuple[Count, ...] | None:
    counts = tuple(count for text in texts if (count := _count(text, kinds)))
    return counts if len(counts) == len(texts) else None


def _count(text: str, kinds: Sequence[str]) -> Count | None:
    for seat, suffix in SEAT_WORDS.items():
        what = text.removesuffix(suffix)
        names = [what] if what in kinds else what.split(" or ")
        if set(names) <= set(kinds):
            return replace(Count.of_kinds(*names), seat=seat)
        if what in COUNT_BY_WORD:
            return replace(COUNT_BY_WORD[what], seat=seat)
    return None
