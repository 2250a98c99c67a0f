"""The tables of `playtests`."""

from saladlab.analysis.playtests.results import Playtests
from saladlab.analysis.playtests.usage import Usage
from saladlab.analysis.wording import tables
from saladlab.analysis.wording.tables import Column, Table

MOST_PRINTED_ROWS = 10  # of those skipped
MOST_ROWS_ON_A_PAGE = 1000


def playtests_tables(found: Playtests) -> list[Table]:
    plays = Column("plays", tables.COUNT)
    judged = [tables.VERDICT, Column("more_plays", tables.COUNT)]
    wins = [plays, Column("wins", tables.Style(".6g")), tables.WIN_SHARE, Column("simulated", tables.SHARE)]
    means = [plays, tables.MEAN, Column("simulated_mean", tables.AMOUNT, "Simulated")]
    pace_columns = [
        Column("minutes", tables.AMOUNT),
        Column("turns", tables.AMOUNT),
        Column("minutes_per_turn", tables.FINE, "Minutes a turn", with_range=True),
    ]
    resemblance_columns = [
        Column("mean", tables.AMOUNT, "Your mean"),
        Column("simulated_mean", tables.AMOUNT, "Bot's mean"),
        Column("spread", tables.AMOUNT, "Your spread"),
        Column("simulated_spread", tables.AMOUNT, "Bot's spread"),
    ]
    return [
        Table("playtests", found.seats, "Wins by seat", [tables.PLAYERS, tables.SEAT, *wins, *judged]),
        Table("scores", found.means, "At the end", [tables.PLAYERS, *means, *judged]),
        Table("pace", found.paces, "Pace", [tables.PLAYERS, plays, *pace_columns]),
        Table(
            "resemblance", found.bots, "Which bot you resemble", [Column("bot"), *resemblance_columns, tables.VERDICT]
        ),
        *_usage_tables(found.usage),
    ]


def _usage_tables(usage: Usage) -> list[Table]:
    """A short list of skipped rows is printed whole, and a long one as a count for each cause."""
    counts = [
        Column(name, tables.COUNT)
        for name in ("plays", "with_seats", "with_starter_only", "with_scores", "with_minutes")
    ]
    causes = [Column("cause"), Column("plays", tables.COUNT), Column("first_row"), Column("example", heading="Reason")]
    files = [Column("file")] if len(usage.files) > 1 else []
    rows = (
        [*files, Column("row"), Column("play"), Column("reason")] if len(usage.skipped) <= MOST_ROWS_ON_A_PAGE else []
    )
    is_short = len(usage.skipped) <= MOST_PRINTED_ROWS
    return [
        Table("used", usage.used, "Plays used", [tables.PLAYERS, *counts], in_terminal=False),
        Table("left_out", usage.left_out, "Plays left out", causes, in_terminal=not is_short),
        Table("skipped", usage.skipped, "Skipped rows", rows, in_terminal=is_short, folded=not is_short),
    ]
