"""The parts of reading a deck that games share: ids, counts, limits and plurals."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

from saladlab.engine.deck import Deck
from saladlab.engine.features import Feature
from saladlab.errors import InputError
from saladlab.games.base import BaseGame
from saladlab.games.copies import copies_text
from saladlab.games.deck_sheets import check_lettering, read_deck_sheet
from saladlab.limits import MAX_CARDS, MAX_KINDS
from saladlab.sheets.cells import is_error
from saladlab.sheets.reader import Grid, Layout, Sheet, sheet_from_rows
from saladlab.sheets.writer import guard
from saladlab.words import fold, listing, plain, shorten

ID_HEADINGS = ("card-id", "card", "name", "card-name")
NAMES = Layout({"name": ("card-name", "title", "card-title")}, required=[])
COUNT_HEADINGS = ("copies", "quantity", "qty", "number-of-copies", "how-many")
MAX_ROWS = 4 * MAX_CARDS  # rows with a count of 0 hold no card
BUILT_IN = "built-in"


class SheetGame(BaseGame):
    """A game whose deck is a spreadsheet."""

    features = frozenset({Feature.DECK})
    folder: ClassVar[Path]  # holds cards/deck.csv
    layout: ClassVar[Layout]

    @abstractmethod
    def deck_from_sheet(self, sheet: Sheet, name: str) -> Deck: ...

    def deck_with_sheet(self, deck: Any, sheet: Sheet) -> Deck:
        """The deck's cards, and then the sheet's."""
        raise InputError(f"cards cannot be added to {self.title}. Put them all in one file, and give that with --deck.")

    def sheet_of_other_shape(self, grid: Grid, name: str) -> Sheet | None:
        """The table in cells that lack the layout's header, if the game knows another way to lay out a deck."""
        return None

    @property
    def built_in_deck_file(self) -> Path:
        return self.folder / "cards" / "deck.csv"

    @cached_property
    def built_in_deck(self) -> Deck:
        return self._deck_from_file(self.built_in_deck_file, BUILT_IN)

    def read_deck(self, path: str | Path | None = None) -> Deck:
        if path is None:
            return self.built_in_deck
        return self._deck_from_file(path, Path(path).name)

    def _deck_from_file(self, path: str | Path, name: str) -> Deck:
        """A fault in a column whose meaning is only inferred, such as 'Anzahl' or 'condition 2', is a warning."""
        try:
            return self._deck_as_read(path, name, literally=False)
        except InputError as error:
            with suppress(InputError):
                deck = self._deck_as_read(path, name, literally=True)
                fault = " ".join(str(error).split("\n  ")[:2])
                warning = f"Only the usual columns are read, because of this: {fault}"
                return replace(deck, remarks=(warning, *deck.remarks))
            raise

    def _deck_as_read(self, path: str | Path, name: str, literally: bool) -> Deck:
        sheet = read_deck_sheet(path, self.layout, self.sheet_of_other_shape, literally)
        deck = self.deck_from_sheet(sheet, name)
        check_lettering(sheet, deck.kinds)
        return deck

    def add_cards(self, deck: Deck, path: Path) -> Deck:
        sheet = read_deck_sheet(path, self.layout, self.sheet_of_other_shape)
        larger = self.deck_with_sheet(deck, sheet)
        check_lettering(sheet, larger.kinds)
        if (size := sum(card.count for card in larger.cards)) > MAX_CARDS:
            raise InputError(f"{sheet.name}: with these the deck has {size} cards; the limit is {MAX_CARDS}.")
        name, remarks = f"{deck.name} + {path.name}", tuple(dict.fromkeys([*deck.remarks, *larger.remarks]))
        return replace(larger, name=name, stand_in=deck.stand_in, edited=deck.edited, remarks=remarks)

    def deck_from_rows(self, rows: Sequence[Sequence[str]], name: str) -> Deck:
        guarded = [[guard(cell) for cell in row] for row in rows]
        return self.deck_from_sheet(sheet_from_rows(guarded, name, self.layout), name)


def plurals(name: str) -> set[str]:
    forms = {name + "s"}
    if name.endswith(("o", "s", "x", "z", "ch", "sh", "i")):
        forms.add(name + "es")
    if name.endswith("y"):
        forms.add(name[:-1] + "ies")
    if name.endswith("f"):
        forms.add(name[:-1] + "ves")
    return forms


def spellings(name: str) -> set[str]:
    """A name with its English plural or singular."""
    stems = (name[:-1], name[:-2], name[:-3] + "y", name[:-3] + "f")
    return {name} | plurals(name) | {stem for stem in stems if len(stem) > 1 and name in plurals(stem)}


def singular(word: str, known: Iterable[str]) -> str:
    """The known name of which `word` is a plural, or else the word itself."""
    text = plain(word)
    return next((name for name in known if text in plurals(name)), text)


def read_counts(sheet: Sheet) -> list[int]:
    """How many copies each row stands for. Too large a deck is refused before anything else is read."""
    too_many = f"{sheet.name}: more than the limit of {MAX_CARDS} cards."
    if len(sheet.rows) > MAX_ROWS:
        raise InputError(too_many)
    counts = [sheet.number(row, "count", 0, MAX_CARDS, blank=1, cleaned=copies_text) for row in sheet.rows]
    if sum(counts) > MAX_CARDS:
        raise InputError(too_many)
    if not any(counts):
        sheet.raise_problems()
        raise InputError(f"{sheet.name}: there are no cards below the header.")
    return counts


def read_card_names(sheet: Sheet) -> list[str]:
    """Each row's name, or ''. Where a sheet has no other ids, its names are those too."""
    free = set(range(len(sheet.header))) - sheet.read_columns | {sheet.columns.get("id", -1)} - {-1}
    claims = sorted((named[1], index) for index in free if (named := NAMES.column_for(sheet.header[index])))
    if not claims or any(row.origin is not None for row in sheet.rows):  # a row of a grid is several cards
        return [""] * len(sheet.rows)
    _, index = claims[0]
    sheet.also_read.add(index)
    return ["" if is_error(row.at(index)) else row.at(index) for row in sheet.rows]


def read_ids(sheet: Sheet, stems: Sequence[str], taken: Iterable[str] = ()) -> list[str]:
    """Each row's id, unlike any that is `taken`. A row without one is numbered within its stem: carrot-01."""
    first_rows = dict.fromkeys(map(fold, taken), 0)
    for row in sheet.rows:
        card_id = sheet.cell(row, "id")
        if card_id and first_rows.get(fold(card_id)) == 0:
            sheet.complain(
                row, "id",
                f"the deck already has a card '{shorten(card_id)}'. Give this one another id or none, "
                "or change that one with --card.",
            )  # fmt: skip
        elif card_id and first_rows.setdefault(fold(card_id), row.number) != row.number:
            sheet.complain(
                row, "id",
                f"'{shorten(card_id)}' is repeated from row {first_rows[fold(card_id)]}. "
                "Give each card its own id, or use a count column for copies.",
            )  # fmt: skip
    ids = []
    for row, stem in zip(sheet.rows, stems, strict=True):
        free = (name for number in range(1, 2 * MAX_ROWS) if fold(name := f"{stem}-{number:02}") not in first_rows)
        ids.append(sheet.cell(row, "id") or next(free))
        first_rows.setdefault(fold(ids[-1]), row.number)
    return ids


def check_kind_count(sheet: Sheet, kinds: Sequence[str], noun: str) -> None:
    if len(kinds) > MAX_KINDS:
        names = listing(shorten(kind, 20) for kind in kinds[:20])
        raise InputError(f"{sheet.name}: {len(kinds)} kinds of {noun} ({names}); the limit is {MAX_KINDS}.")
