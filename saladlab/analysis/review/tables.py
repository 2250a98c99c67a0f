"""A review's tables."""

from saladlab.analysis.review.results import Review
from saladlab.analysis.wording import tables
from saladlab.analysis.wording.tables import Column, Table


def all_tables(found: Review) -> list[Table]:
    turn, loss = Column("turn"), Column("loss", tables.GAP)
    choice = [turn, tables.SEAT, Column("move"), Column("best"), Column("win_chance", tables.SHARE)]
    parts = [
        Column("own_play", tables.SHARE_CHANGE),
        Column("rivals_play", tables.SHARE_CHANGE, "Rivals' play"),
        Column("luck", tables.SHARE_CHANGE),
    ]
    seat_columns = [tables.SEAT, Column("player"), Column("start", tables.SHARE), *parts, Column("end", tables.SHARE)]
    seat_columns += [Column("mistakes"), Column("mean_loss", tables.GAP, "Loss a turn")]
    mistake_columns = [*choice, Column("loss", tables.GAP, with_range=True), Column("reason")]
    return [
        Table("moves", found.moves, "Every turn", [*choice, loss], rank=2, in_terminal=False, folded=True),
        Table("mistakes", found.mistakes, "The costliest mistakes", mistake_columns, rank=1, in_terminal=False),
        Table("seats", found.seats, "Play and luck, in chance to win", seat_columns),
        Table("chances", found.chances),
    ]
