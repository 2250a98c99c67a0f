"""A ladder's table."""

from saladlab.analysis.skill.results import Ladder
from saladlab.analysis.wording import tables
from saladlab.analysis.wording.tables import Column, Table


def skill_tables(ladder: Ladder) -> list[Table]:
    columns = [
        tables.PLAYERS,
        Column("bot"),
        Column("against"),
        Column("win_share", tables.SHARE),
        Column("odds", tables.FINE, with_range=True),
        tables.GAMES,
        tables.VERDICT,
    ]
    return [Table("skill", ladder.rungs, "One bot at a table of weaker ones", columns)]
