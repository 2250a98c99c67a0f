"""Typed results, and how they become the rows of a table."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, fields
from typing import Any, ClassVar, Protocol, TypeVar

from saladlab.stats.intervals import Estimate

Row = dict[str, Any]
NO_COLUMN = {"column": False}  # the metadata of a field that stays out of the row


@dataclass(frozen=True, kw_only=True)
class Entry:
    """One row of a table, with a column for each field.

    An `Estimate` fills NAME, NAME_low and NAME_high. A mapping or another entry brings its own columns. A field
    that defaults to None has a column only when it is given.
    """

    range_prefixes: ClassVar[Mapping[str, str]] = {}  # by field: what stands before `low` and `high`, if not NAME_

    def as_row(self) -> Row:
        row: Row = {}
        for field in fields(self):
            value = getattr(self, field.name)
            left_out = value is None and field.default is None
            if not left_out and field.metadata != NO_COLUMN:
                row |= self._cells(field.name, value)
        return row

    def _cells(self, name: str, value: object) -> Row:
        if isinstance(value, Estimate):
            return value.named(name, self.range_prefixes.get(name, f"{name}_"))
        if isinstance(value, Entry):
            return value.as_row()
        if isinstance(value, Mapping):
            cells: Row = {}
            for column, each in value.items():
                cells |= self._cells(column, each)
            return cells
        return {name: value}


def rows_of(entries: Iterable[Entry]) -> list[Row]:
    """Every row has the columns of the fullest one."""
    rows = [entry.as_row() for entry in entries]
    columns = max(rows, key=len, default={})
    return [{name: row.get(name) for name in columns} for row in rows]


class HasPlayers(Protocol):
    @property
    def players(self) -> int: ...


Item = TypeVar("Item")
Key = TypeVar("Key")
AtTable = TypeVar("AtTable", bound=HasPlayers)


def grouped(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    groups: dict[Key, list[Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def by_players(items: Iterable[AtTable]) -> dict[int, list[AtTable]]:
    return grouped(items, lambda item: item.players)
