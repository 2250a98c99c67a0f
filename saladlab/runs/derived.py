"""Columns that a run does not store, since they follow from the others and the deck. They are added on loading."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np
import pyarrow as pa

from saladlab.engine.contract import NULL
from saladlab.engine.deck import Deck
from saladlab.engine.game import Columns, Derived, Game, Named
from saladlab.errors import InputError
from saladlab.games import get_game
from saladlab.games.patterns import patterns_by_card
from saladlab.runs import parquet
from saladlab.runs.manifest import Manifest


def _laps(turns: Columns) -> np.ndarray:
    """Laps count on through a game's rounds, and each round opens a new one."""
    rows = np.arange(len(turns["turn"]))
    opens_game = turns["turn"] == 1
    opens_round = opens_game | (np.diff(turns["round"], prepend=0) != 0) if "round" in turns else opens_game
    turn_in_round = rows - np.maximum.accumulate(np.where(opens_round, rows, 0))
    laps = np.cumsum(turn_in_round % turns["players"] == 0, dtype=np.int32)
    return laps - np.maximum.accumulate(np.where(opens_game, laps - 1, 0))


def _families(deck: Deck) -> list[str]:
    return [card.family for card in deck.catalogue]


def _patterns(deck: Deck) -> list[str]:
    by_card = patterns_by_card(deck)
    return [by_card[card_id].name for card_id in deck.ids]


def _of_card(game: Game, table: str, name: str, by_code: Callable[[Deck], list[str]]) -> Derived:
    def derive(deck: Deck, columns: Columns) -> Named:
        own = by_code(deck)
        names = list(dict.fromkeys(own))
        codes = np.array([*map(names.index, own), NULL])
        return Named(codes[game.cards_seen(columns) if table == "turns" else columns["card"]], names)

    return Derived(table, name, ("action", "card"), derive)


def derived_columns(game: Game) -> list[Derived]:
    lap = Derived("turns", "lap", ("players", "turn", "round"), lambda _deck, turns: _laps(turns))
    traits = {"family": _families, "pattern": _patterns}
    of_cards = [_of_card(game, table, *trait) for table in ("turns", "cards") for trait in traits.items()]
    return [lap, *game.derived_columns, *of_cards]


def with_derived(table: pa.Table, derived: Sequence[Derived], game: Game, deck: Deck) -> pa.Table:
    """The table, which has whatever is stored of their sources, with these columns added."""
    sources = [name for name in table.column_names if any(name in each.sources for each in derived)]
    logged = parquet.to_columns(table.select(sources), {"card": deck.ids, **game.labels(deck)})
    for each in derived:
        column = each.derive(deck, logged)
        values, names = column if isinstance(column, Named) else (column, None)
        table = table.append_column(each.name, parquet.to_array(values, names, nullable=False))
    return table


class Deriver:
    """Reads the parts of one table of a run, with its derived columns."""

    def __init__(self, manifest: Manifest, table: str) -> None:
        self.manifest = manifest
        self.game = get_game(manifest.game)
        self.derived = {each.name: each for each in derived_columns(self.game) if each.table == table}

    @cached_property
    def _deck(self) -> Deck | None:
        """None if this saladlab cannot read it. What is stored still opens then."""
        try:
            return self.manifest.deck.for_game(self.game)
        except InputError:
            return None

    def names(self, data: bytes) -> list[str]:
        stored = parquet.schema_of(data).names
        return [*stored, *self.derived] if self.derived and self._deck else stored

    def read(self, data: bytes, columns: Sequence[str]) -> pa.Table:
        derived = [self.derived[name] for name in dict.fromkeys(columns) if name in self.derived]
        if not derived or not self._deck:
            return parquet.decode(data, columns)
        stored = parquet.schema_of(data).names
        sources = [name for name in stored if any(name in each.sources for each in derived)]
        table = parquet.decode(data, [name for name in stored if name in columns or name in sources])
        table = with_derived(table, derived, self.game, self._deck)
        return table.select(list(dict.fromkeys(columns)))
