"""How early the winner is known, in tables."""

from saladlab.analysis.drama.results import Drama
from saladlab.analysis.wording import tables
from saladlab.analysis.wording.tables import Column, Table


def drama_tables(found: Drama) -> list[Table]:
    lap_columns = [
        tables.PLAYERS,
        Column("round", heading="Lap"),
        Column("leader_wins", tables.SHARE, with_range=True),
        Column("still_playing", tables.SHARE),
    ]
    columns = [
        tables.PLAYERS,
        Column("likeliest_wins", tables.SHARE, "Likeliest wins", with_range=True),
        Column("best_seat_wins", tables.SHARE, with_range=True),
        Column("halfway_leader_wins", tables.SHARE, "Leader wins", with_range=True),
        Column("comebacks", tables.SHARE),
        Column("margin", tables.AMOUNT, "Mean margin"),
        Column("lead_changes", tables.AMOUNT),
    ]
    return [
        Table(
            "leader", found.leaders, "The leader after each lap", lap_columns, rank=1, in_terminal=False, folded=True
        ),
        Table("drama", found.suspense, "Drama at halfway", columns),
        Table("margins", found.margins),
    ]
