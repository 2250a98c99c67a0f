"""A tournament's tables."""

from saladlab.analysis.tournament.results import Tournament
from saladlab.analysis.wording import tables
from saladlab.analysis.wording.tables import Column, Table


def tournament_tables(found: Tournament) -> list[Table]:
    bot = [tables.PLAYERS, Column("bot")]
    rating = Column("rating", tables.FINE_CHANGE, with_range=True)
    share = Column("share", tables.SHARE, "Share of their wins", with_range=True)
    return [
        Table("bots", found.ratings, "Ratings", [*bot, tables.WIN_SHARE, rating]),
        Table("matchups", found.matchups, "Matchups", [*bot, Column("rival"), share], in_terminal=False, folded=True),
    ]
