"""From the log's rows to named columns. A field with several cells becomes `name_1`, `name_2` and so on."""

import numpy as np

from saladlab.engine.contract import NULL
from saladlab.engine.jit import Record
from saladlab.limits import MAX_PLAYERS

BY_ROUND = "round_"  # a field whose name starts like this has a cell for each round
SHARE_BY_WINNERS = np.array([0, *(1 / winners for winners in range(1, MAX_PLAYERS + 1))])


def numbered(name: str, count: int) -> list[str]:
    return [f"{name}_{number}" for number in range(1, count + 1)]


def column_names(row: np.dtype) -> list[str]:
    names = []
    for name in row.names or ():
        names += numbered(name, *row[name].shape) if row[name].shape else [name]
    return names


def unplayed_rounds(row: np.dtype, rounds: int) -> set[str]:
    """The columns that games of at most so many rounds do not need. A single round's would repeat the game's."""
    needed = rounds if rounds > 1 else 0
    fields = [name for name in row.names or () if name.startswith(BY_ROUND)]
    return {column for name in fields for column in numbered(name, *row[name].shape)[needed:]}


def _by_round(rows: np.ndarray, name: str, rounds: int) -> list[np.ndarray]:
    """A column for each round, as floats, so that a round that was not played can be NaN."""
    columns = [np.broadcast_to(np.nan, len(rows))] * rows[name].shape[1]
    for index in range(rounds):
        cells = rows[name][:, index]
        columns[index] = SHARE_BY_WINNERS.take(cells) if name == "round_win" else cells.astype(float)
        if index:
            columns[index][rows["round_win"][:, index] == NULL] = np.nan
    return columns


def as_columns(rows: np.ndarray, setup: Record) -> dict[str, np.ndarray]:
    columns = []
    for name in rows.dtype.names or ():
        if rows[name].ndim == 1:
            columns.append(rows[name])
        elif name.startswith(BY_ROUND):
            columns += _by_round(rows, name, setup.rounds)
        else:
            columns += list(rows[name].T)
    return dict(zip(column_names(rows.dtype), columns, strict=True))
