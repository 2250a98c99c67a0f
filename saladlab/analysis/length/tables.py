"""Game length in tables."""

from saladlab.analysis.length.results import Lengths
from saladlab.analysis.wording import tables
from saladlab.analysis.wording.tables import Column, Table


def length_tables(found: Lengths) -> list[Table]:
    columns = [
        tables.PLAYERS,
        tables.MEAN,
        tables.MEDIAN,
        tables.NINE_IN_TEN,
        Column("p99", tables.TURNS, "99%"),
        Column("median_rounds", tables.LAPS, "Laps"),
        Column("median_minutes", tables.TURNS, "Minutes"),
        tables.UNFINISHED,
        Column("no_choice", tables.SHARE),
    ]
    game_columns = [tables.PLAYERS, Column("game"), Column("turns")]
    return [
        Table("length", found.lengths, "Length in turns", columns),
        Table("distribution", found.distribution),
        Table("longest", found.longest, "The longest games, to watch with saladlab replay", game_columns, folded=True),
    ]
