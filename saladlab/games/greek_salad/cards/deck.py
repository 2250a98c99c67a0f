"""A Greek Salad deck: vegetable cards that show amounts of ingredients, the three printed specials, and its own."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from string import ascii_uppercase

from saladlab.engine.deck import Card, Deck
from saladlab.errors import InputError, nearest, pick
from saladlab.games.copies import could_be_copies, may_mean_copies, warn_of_copies
from saladlab.games.deck_sheets import remarks_on
from saladlab.games.decks import (
    COUNT_HEADINGS,
    ID_HEADINGS,
    check_kind_count,
    read_card_names,
    read_counts,
    read_ids,
    singular,
    spellings,
)
from saladlab.games.greek_salad.cards.effect_text import Effects, effects_in_words, read_effects
from saladlab.games.greek_salad.rules.effects import PRINTED
from saladlab.games.greek_salad.rules.state import MOST_OWN
from saladlab.limits import MAX_POINTS
from saladlab.sheets.cells import is_error
from saladlab.sheets.reader import Layout, Row, Sheet
from saladlab.words import fold, listing, plain, shorten, whole_number

PUBLISHED_INGREDIENTS = ("tomato", "cucumber", "olive", "pepper", "onion", "feta")
SPECIALS = tuple(effect.name for effect in PRINTED)
OWN_SPECIAL = "special"
ALL_SPECIALS = (*SPECIALS, OWN_SPECIAL)
FAMILIES = ("vegetable", *ALL_SPECIALS)
NOT_INGREDIENTS = re.compile(r"#.*|no\.?|nr\.?|row|index|total|sum|(note|comment|remark)s?|version|unnamed.*|")
LEAST_TELLING_ROWS = 4  # fewer cards may all show one ingredient by chance
LAYOUT = Layout(
    {"id": ID_HEADINGS, "kind": ("card-type", "type", "family"), "count": COUNT_HEADINGS, "effect": ()},
    required=[["kind"]],
)


@dataclass(frozen=True)
class SaladCard(Card):
    kind: str
    amounts: tuple[tuple[str, int], ...] = ()
    effects: Effects = ()  # of a deck's own special

    @property
    def family(self) -> str:
        """Specials that do the same are a family, as the salts are."""
        return effects_in_words(self.effects) or self.kind

    @property
    def text(self) -> str:
        return ", ".join(f"{amount} {name}" for name, amount in self.amounts) or self.family

    @property
    def pattern(self) -> str:
        """The amounts from the largest down, with letters for ingredients: `5 A, 3 B, 2 C`."""
        amounts = sorted((amount for _, amount in self.amounts), reverse=True)
        terms = [f"{amount} {letter}" for amount, letter in zip(amounts, ascii_uppercase, strict=False)]
        return ", ".join(terms) or self.family

    @property
    def kinds_named(self) -> set[str]:
        return set(dict(self.amounts))

    @property
    def is_special(self) -> bool:
        return not self.amounts

    def amount(self, ingredient: str) -> int:
        return dict(self.amounts).get(ingredient, 0)

    def effect(self, name: str) -> int:
        """The amount of one of its effects: 1 for an effect that takes none, and 0 if it lacks it."""
        return next((amount or 1 for each, amount in self.effects if each == name), 0)


@dataclass(frozen=True)
class GreekSaladDeck(Deck):
    def rows(self) -> list[list[str]]:
        rows = [
            [card.id, card.kind, str(card.count), *(str(card.amount(name) or "") for name in self.kinds)]
            for card in self.cards
        ]
        header = ["id", "kind", "count", *self.kinds]
        if not self.own_specials:
            return [header, *rows]
        effects = [effects_in_words(card.effects) for card in self.cards]
        return [[*row, effect] for row, effect in zip([header, *rows], ["effect", *effects], strict=True)]

    @property
    def own_specials(self) -> list[SaladCard]:
        """Each is a kind of card of its own in compiled code, in this order."""
        return [card for card in self.cards if card.effects]

    @property
    def catalogue(self) -> Sequence[SaladCard]:
        """House rules may add a kind of special that the deck lacks."""
        present = {card.kind for card in self.cards}
        return [*self.cards, *(SaladCard(kind, 0, kind) for kind in SPECIALS if kind not in present)]

    def rewritten(self, card: SaladCard, text: str) -> SaladCard:
        if card.effects:
            return replace(card, effects=read_effects(text))
        if card.kind != "vegetable":
            raise InputError(f"only vegetable cards can be rewritten. Use --rule {card.kind}=N for how many there are.")
        names = {form: name for name in self.kinds for form in spellings(name)} | {name: name for name in self.kinds}
        amounts: dict[str, int] = {}
        for term in re.split(r"[,;+]| and ", plain(text)):
            match = re.fullmatch(r"([0-9.]+) ?(?:[x×] )?(.+)|(.+?) ?[=: ] ?([0-9.]+)", term.strip())
            amount = whole_number(match[1] or match[4]) if match else None
            if not match or amount is None or not 1 <= amount <= MAX_POINTS:
                raise InputError(
                    f"cannot read '{shorten(term.strip())}'. "
                    f"Give amounts from 1 to {MAX_POINTS}, as in '3 tomato, 1 feta'."
                )
            word = match[2] or match[3]
            name = names.get(word) or pick("ingredient", word, self.kinds)
            if name in amounts:
                raise InputError(f"{name} is given twice.")
            amounts[name] = amount
        return replace(card, amounts=tuple((name, amounts[name]) for name in self.kinds if name in amounts))


NO_CARDS = GreekSaladDeck((), (), "")


def deck_from_sheet(sheet: Sheet, name: str, earlier: GreekSaladDeck = NO_CARDS) -> GreekSaladDeck:
    """The sheet's cards, after those of any `earlier` deck that they are added to."""
    counts = read_counts(sheet)
    kinds = [_read_kind(sheet, row) for row in sheet.rows]
    columns = _ingredient_columns(sheet, earlier.kinds)
    ingredients = _in_order([*earlier.kinds, *columns])
    check_kind_count(sheet, ingredients, "ingredient")
    names = read_card_names(sheet)
    _check_for_copies(sheet, columns, kinds, earlier.kinds)
    ids = read_ids(sheet, kinds, [card.id for card in earlier.cards if card.id != card.kind or card.amounts])
    cards = list(earlier.cards)
    for row, card_id, count, kind, own in zip(sheet.rows, ids, counts, kinds, names, strict=True):
        if kind in SPECIALS and not sheet.cell(row, "id") and fold(kind) not in map(fold, ids):
            card_id = kind
        amounts, effects = _read_amounts(sheet, row, kind, columns), _read_effects(sheet, row, kind)
        cards.append(SaladCard(card_id, count, kind, amounts, effects, name=own))
        if fold(card_id) in SPECIALS and kind and fold(card_id) != kind:
            sheet.complain(row, "id", f"the id '{card_id}' is kept for {fold(card_id)} cards.")
    sheet.raise_problems()
    cards = _merge_copies([card for card in cards if card.count])
    if not any(card.kind == "vegetable" for card in cards):
        raise InputError(f"{sheet.name}: there is no vegetable card to start the salad with.")
    if (rows := sum(bool(card.effects) for card in cards)) > MOST_OWN:
        raise InputError(f"{sheet.name}: {rows} rows are specials; the limit is {MOST_OWN}. Use a count for copies.")
    return GreekSaladDeck(tuple(ingredients), tuple(cards), name, remarks=remarks_on(sheet))


def _merge_copies(cards: list[SaladCard]) -> list[SaladCard]:
    merged: dict[str, SaladCard] = {}
    for card in cards:
        first = merged.get(card.id)
        merged[card.id] = replace(card, count=card.count + first.count, name=first.name or card.name) if first else card
    return list(merged.values())


def _read_kind(sheet: Sheet, row: Row) -> str:
    word = singular(sheet.cell(row, "kind").lower().removesuffix(" card"), [*FAMILIES, "veggie"])
    with sheet.checking(row, "kind"):
        if not word:
            raise InputError(f"the kind is missing. Write {listing(FAMILIES, 'or')}.")
        return "vegetable" if word in ("veg", "veggie") else pick("kind", word, FAMILIES)
    return ""


def _read_effects(sheet: Sheet, row: Row, kind: str) -> Effects:
    """Beside a printed special, an effect is only a reminder of what it does."""
    text = sheet.cell(row, "effect")
    if kind == OWN_SPECIAL:
        with sheet.checking(row, "effect" if "effect" in sheet.columns else "kind"):
            return read_effects(text)
    elif kind == "vegetable" and not _is_blank(text):
        remark = "A vegetable card's effect is not played. Only cards of the kind 'special' have one."
        if remark not in sheet.remarks:
            sheet.remarks.append(remark)
    return ()


def _is_blank(cell: str) -> bool:
    return plain(cell) in ("", "-")


def _is_number(cell: str) -> bool:
    """Or meant to be one."""
    return is_error(cell) or bool(re.fullmatch(r"[-+]?[0-9.,]+(e[-+][0-9]+)?", plain(cell)))


def _is_ingredient(sheet: Sheet, index: int, name: str) -> bool:
    if NOT_INGREDIENTS.fullmatch(name) or LAYOUT.column_for(name):
        return False
    if "count" not in sheet.columns and may_mean_copies(name) and not could_be_copies(sheet, index):
        return False
    cells = [cell for cell in sheet.filled_cells(index) if not _is_blank(cell)]
    return name in PUBLISHED_INGREDIENTS or 2 * sum(map(_is_number, cells)) >= max(len(cells), 1)


def _in_order(ingredients: Sequence[str]) -> list[str]:
    published = [name for name in PUBLISHED_INGREDIENTS if name in ingredients]
    return list(dict.fromkeys([*published, *sorted(ingredients)]))


def _ingredient_columns(sheet: Sheet, in_deck: Sequence[str]) -> dict[str, int]:
    """Every other column that holds numbers, in an order that does not depend on the sheet's."""
    columns: dict[str, int] = {}
    for index, heading in enumerate(sheet.header):
        name = singular(heading, [*PUBLISHED_INGREDIENTS, *in_deck])
        if index in sheet.read_columns or not _is_ingredient(sheet, index, name):
            continue
        if name in columns:
            raise InputError(f"{sheet.name}: two columns are headed '{name}'. Rename or remove one.")
        if "count" not in sheet.columns and nearest(name, ["count"], cutoff=0.8):
            raise InputError(f"{sheet.name}: is the column '{heading}' meant to be 'count'?")
        columns[name] = index
    if not columns and not in_deck:
        raise InputError(f"{sheet.name}: no ingredient columns. Give each ingredient a column of amounts.")
    sheet.also_read.update(columns.values())
    return {name: columns[name] for name in _in_order(list(columns))}


def _check_for_copies(sheet: Sheet, columns: dict[str, int], kinds: Sequence[str], in_deck: Sequence[str]) -> None:
    """Copies look much like the amounts of an ingredient, so point out a column that stands out from the rest."""
    own = {name: index for name, index in columns.items() if name not in (*PUBLISHED_INGREDIENTS, *in_deck)}
    vegetables = [row for row, kind in zip(sheet.rows, kinds, strict=True) if kind == "vegetable"]

    def stands_out(index: int) -> bool:
        if may_mean_copies(sheet.header[index]):
            return True
        sides = [other < sheet.columns["kind"] for other in columns.values()]
        is_apart = len(sides) > 2 and sides.count(index < sheet.columns["kind"]) == 1
        is_on_every_card = len(vegetables) >= LEAST_TELLING_ROWS and all(_shows(row, index) for row in vegetables)
        return is_on_every_card and (is_apart or len(own) == 1 < len(columns))

    unread = [index for index in sheet.unread_columns() if plain(sheet.header[index]) not in ("total", "sum")]
    warn_of_copies(sheet, [*unread, *filter(stands_out, own.values())])
    is_mixed = "count" not in sheet.columns and len(own) < len(columns)
    if own and (is_mixed or in_deck or set(columns) > set(PUBLISHED_INGREDIENTS)):
        extra = listing(f"'{name}'" for name in own)
        sheet.remarks.append(f"Read {extra} as ingredients too. Start a heading with # to have its column ignored.")


def _shows(row: Row, index: int) -> bool:
    return not _is_blank(row.at(index)) and whole_number(row.at(index)) != 0


def _read_amounts(sheet: Sheet, row: Row, kind: str, columns: dict[str, int]) -> tuple[tuple[str, int], ...]:
    problems = len(sheet.problems)
    amounts = tuple(
        (name, amount)
        for name, index in columns.items()
        if not _is_blank(row.at(index)) and (amount := sheet.number(row, index, 0, MAX_POINTS, blank=0))
    )
    if kind in ALL_SPECIALS and amounts:
        sheet.complain(
            row, columns[amounts[0][0]],
            f"a {kind} card shows no ingredients. If this column holds the number of copies, head it 'count'. "
            "If it is anything else but an ingredient, start its heading with #.",
        )  # fmt: skip
    if kind == "vegetable" and not amounts and len(sheet.problems) == problems:
        sheet.complain(row, "kind", "a vegetable card must show at least one ingredient.")
    return amounts
