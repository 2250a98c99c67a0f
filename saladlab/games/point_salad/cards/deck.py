"""A Point Salad deck: a vegetable on one side of each card and a condition on the other."""

import re
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from saladlab.engine.deck import Card, Deck
from saladlab.errors import InputError, nearest
from saladlab.games.copies import warn_of_copies
from saladlab.games.deck_sheets import remarks_on
from saladlab.games.decks import check_kind_count, read_card_names, read_counts, read_ids, singular
from saladlab.games.point_salad.cards.conditions import Clause, Condition, Count, Form
from saladlab.games.point_salad.cards.grammar.vocabulary import RESERVED
from saladlab.games.point_salad.cards.likeness import likeness, unordered
from saladlab.games.point_salad.cards.parser import parse_condition
from saladlab.games.point_salad.cards.shapes import (
    PRINTED_VEGETABLES,
    continuation_columns,
    read_wordings,
    warn_of_conditions,
    whole_text,
)
from saladlab.games.point_salad.cards.wishes import SEVERAL_VEGETABLES, vegetables_in
from saladlab.sheets.reader import Sheet
from saladlab.words import plain, shorten, tidy

MAX_NAME = 60
_TYPES_WITH = re.compile(r"(-?\d+)/type with (\d+)\+")


@dataclass(frozen=True)
class PointCard(Card):
    vegetable: str
    condition: Condition

    @property
    def family(self) -> str:
        return self.condition.family

    @property
    def text(self) -> str:
        return str(self.condition)

    @property
    def own_text(self) -> str:
        """Most notation can be read aloud as it stands, but not `5/type with 3+`."""
        found = _TYPES_WITH.fullmatch(text := super().own_text)
        return f"{found[1]} for each type you have {found[2]} or more of" if found else text

    def __str__(self) -> str:
        """In notation, unless the designer gave it words: saved games hold their moves in this form."""
        return super().__str__() if self.name or self.wording else f"{self.id} [{self.text}]"

    @property
    def points(self) -> int:
        return self.condition.points

    @property
    def pattern(self) -> str:
        return self.condition.pattern

    @property
    def pattern_key(self) -> Hashable:
        return likeness(self.condition)

    @property
    def kinds_named(self) -> set[str]:
        return set(self.condition.vegetables)

    @property
    def faces(self) -> Hashable:
        return self.vegetable, unordered(self.condition)

    def with_points(self, points: int) -> Self:
        return self.with_condition(self.condition.with_points(points))

    def shifted(self, shift: int) -> Self:
        return self.with_condition(self.condition.shifted(shift))

    def with_condition(self, condition: Condition, typed: str = "") -> Self:
        """The old wording goes, since it would no longer be true."""
        return replace(self, condition=condition, wording=_wording(typed, condition))


def _wording(typed: str, condition: Condition) -> str:
    """Nothing, where only spaces and letter case set it apart from the notation."""
    return "" if plain(typed).replace(" ", "") == str(condition).replace(" ", "") else tidy(typed)


@dataclass(frozen=True)
class PointSaladDeck(Deck):
    def rows(self) -> list[list[str]]:
        width = 4 if any(card.count != 1 for card in self.cards) else 3
        rows = [[card.id, card.vegetable, card.text, str(card.count)] for card in self.cards]
        return [row[:width] for row in [["id", "vegetable", "condition", "count"], *rows]]

    def rewritten(self, card: PointCard, text: str) -> PointCard:
        return card.with_condition(parse_condition(text, self.kinds), text)


def deck_from_sheet(sheet: Sheet, name: str, earlier: Sequence[PointCard] = ()) -> PointSaladDeck:
    """The sheet's cards, after any `earlier` ones that they are added to."""
    counts, names = read_counts(sheet), read_card_names(sheet)
    vegetables = _read_vegetables(sheet, earlier)
    ids = read_ids(sheet, vegetables, [card.id for card in earlier])
    named = sorted({*vegetables, *(card.vegetable for card in earlier)} - {""})
    conditions = _read_conditions(sheet, named)
    warn_of_copies(sheet, sheet.unread_columns())
    cards = [
        PointCard(card_id, count, vegetable, condition, name=own, wording=_wording(typed, condition))
        for card_id, count, vegetable, own, (typed, condition) in zip(
            ids, counts, vegetables, names, conditions, strict=True
        )
    ]
    kept = (*earlier, *(card for card in cards if card.count))
    kinds = sorted({card.vegetable for card in kept})
    for row, card in zip(sheet.rows, cards, strict=True):
        if card.count and (absent := set(card.condition.vegetables) - set(kinds)):
            sheet.complain(row, "condition", f"every {min(absent)} card has a count of 0, so none can be scored.")
    sheet.raise_problems()
    return PointSaladDeck(tuple(kinds), kept, name, remarks=remarks_on(sheet))


def _read_conditions(sheet: Sheet, kinds: list[str]) -> list[tuple[str, Condition]]:
    """Each as it was typed, and as it is understood."""
    continuations = continuation_columns(sheet)
    conditions = []
    for row in sheet.rows:
        with sheet.checking(row, "condition"):
            typed = whole_text(sheet, row, continuations, kinds)
            conditions.append((typed, parse_condition(typed, kinds)))
    sheet.raise_problems()
    texts, meanings = zip(*conditions, strict=True)
    wordings = read_wordings(sheet, meanings, kinds)
    warn_of_conditions(sheet, meanings, kinds)
    return [(wording or text, meaning) for wording, text, meaning in zip(wordings, texts, meanings, strict=True)]


def _read_vegetables(sheet: Sheet, earlier: Sequence[PointCard]) -> list[str]:
    """Each row's vegetable, or '' where it has a problem."""
    typed = [plain(sheet.cell(row, "vegetable")) for row in sheet.rows]
    typed = [word.removesuffix(".") if word.removesuffix(".") in typed else word for word in typed]
    in_deck = [card.vegetable for card in earlier]
    known = [*PRINTED_VEGETABLES, *dict.fromkeys(in_deck), *sorted(set(typed) - {""})]
    vegetables = [singular(word, known) for word in typed]
    uses = Counter([*in_deck, *vegetables])
    check_kind_count(sheet, [name for name, count in uses.items() if name and count > 2], "vegetable")
    conditions = plain(" ".join(sheet.cell(row, "condition") for row in sheet.rows))
    faults = {name: "" if name in in_deck else _fault_in_name(name, uses, conditions) for name in uses}
    for row, name in zip(sheet.rows, vegetables, strict=True):
        if faults[name]:
            sheet.complain(row, "vegetable", faults[name])
    check_kind_count(sheet, [name for name in uses if not faults[name]], "vegetable")
    return ["" if faults[name] else name for name in vegetables]


def _fault_in_name(name: str, uses: Counter[str], conditions: str) -> str:
    if not name:
        return "the vegetable is missing."
    if len(name) > MAX_NAME:
        return f"'{shorten(name)}' is longer than {MAX_NAME} characters."
    if name in RESERVED or not _reads_back(name):
        return f"'{name}' cannot be told from the words and numbers of a condition. Choose another name."
    # A slip here would silently add a kind with one card, and shrink every other kind to match.
    commoner = [other for other, count in uses.items() if count > uses[name] or other in PRINTED_VEGETABLES]
    if vegetables_in(name, [other for other in commoner if 4 * uses[name] <= uses[other]]):
        return f"'{name}': {SEVERAL_VEGETABLES}"
    guess = nearest(name, set(commoner) - {name}, cutoff=0.8)
    if not guess or name in PRINTED_VEGETABLES:
        return ""
    is_scored = re.search(rf"(?<![^\W\d]){re.escape(name)}(e?s)?(?![^\W\d])", conditions)
    if 4 * uses[name] <= uses[guess] or not is_scored:
        return f"'{name}' looks like a misspelling. Did you mean '{guess}'? If not, give it a more distinct name."
    return ""


def _reads_back(name: str) -> bool:
    count = Count.of_kinds(name)
    clauses = [Clause(Form.PER_VEGETABLE, (-2,), (count,)), Clause(Form.SET, (5,), (count, count))]
    samples = [Condition((clause,)) for clause in clauses]
    try:
        return not name.lstrip("-").isdigit() and all(parse_condition(str(one), [name]) == one for one in samples)
    except InputError:
        return False
