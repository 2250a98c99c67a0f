from dataclasses import dataclass, replace
from typing import Self

from saladlab.plugin import COUNT_HEADINGS, ID_HEADINGS, Card, Deck, Layout, Sheet, read_counts, read_ids

MOST_POINTS = 20
LAYOUT = Layout(
    {"id": ID_HEADINGS, "vegetable": (), "points": (), "count": COUNT_HEADINGS}, required=[["vegetable"], ["points"]]
)


@dataclass(frozen=True)
class Produce(Card):
    vegetable: str
    worth: int

    @property
    def family(self) -> str:
        return self.vegetable

    @property
    def text(self) -> str:
        return f"{self.vegetable} for {self.worth}"

    @property
    def points(self) -> int:
        return self.worth

    def with_points(self, points: int) -> Self:
        return replace(self, worth=points)


class ProduceDeck(Deck):
    def rows(self) -> list[list[str]]:
        rows = [[card.id, card.vegetable, str(card.worth), str(card.count)] for card in self.cards]
        return [list(LAYOUT.headings), *rows]


def deck_from_sheet(sheet: Sheet, name: str) -> ProduceDeck:
    counts = read_counts(sheet)
    vegetables = [sheet.cell(row, "vegetable") for row in sheet.rows]
    worths = [sheet.number(row, "points", 0, MOST_POINTS, blank=0) for row in sheet.rows]
    cards = tuple(map(Produce, read_ids(sheet, vegetables), counts, vegetables, worths))
    sheet.raise_problems()
    return ProduceDeck(tuple(sorted(set(vegetables))), cards, name)
