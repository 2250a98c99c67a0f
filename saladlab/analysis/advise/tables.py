"""The tables of `advise`."""

from dataclasses import replace

from saladlab.analysis.advise.results import Advice, SeatChance
from saladlab.analysis.wording import tables
from saladlab.analysis.wording.tables import Column, Table


def all_tables(advice: Advice) -> list[Table]:
    chance = Column("win_chance", tables.SHARE, "Win chance", with_range=not advice.ranking.solved)
    seats = [SeatChance(seat=seat, win_chance=each) for seat, each in enumerate(advice.ranking.best.chances, 1)]
    return [
        Table("moves", advice.moves, "Every move, best first", [Column("move"), chance, Column("reason")]),
        Table(
            "seats", seats, "After the best move", [tables.SEAT, replace(chance, with_range=False)], in_terminal=False
        ),
    ]
