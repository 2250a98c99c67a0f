"""The sentences, table and chart that the answers of all rule searches share."""

from collections.abc import Sequence

from saladlab.analysis.entries import grouped
from saladlab.analysis.search.results import SeatBeforeAfter
from saladlab.analysis.wording import plots, tables
from saladlab.analysis.wording.phrases import NO_GAME_FINISHED, points_in_full
from saladlab.analysis.wording.tables import Column
from saladlab.words import player_counts

NO_PRICE = "None, as nothing changes."
NO_CERTAINTY = f"{NO_GAME_FINISHED}, so nothing can be said."
BEFORE_AFTER_COLUMNS = (
    tables.PLAYERS,
    tables.SEAT,
    Column("before", tables.SHARE),
    Column("after", tables.SHARE, with_range=True),
)


def verdicts_phrase(verdicts: dict[int, str]) -> str:
    """Such as 'fair', or 'fair with 2 players, and not yet shown to be fair with 3 players'."""
    said = {"fair": "fair", "undecided": "not yet shown to be fair", "unfair": "still unfair"}
    by_verdict = grouped(verdicts, verdicts.__getitem__)
    if len(by_verdict) == 1:
        return said[next(iter(by_verdict))]
    return ", and ".join(
        f"{words} with {player_counts(by_verdict[verdict])}" for verdict, words in said.items() if verdict in by_verdict
    )


def gap_finding(orders: Sequence[str], summary: str, before: float, after: float) -> str:
    """What the changes do, without a full stop. They are named by their one order, or else by `summary`."""
    if not orders:
        return f"With the rules left as they are, the largest seat gap is {points_in_full(after)}"
    lead = f"{orders[0].removesuffix('.')}:" if len(set(orders)) == 1 else f"With {summary},"
    return f"{lead} the largest seat gap goes from {tables.GAP.number(before)} to {points_in_full(after)}"


def before_after_plot(title: str, key: str, seats: Sequence[SeatBeforeAfter], margin: float) -> plots.SeatBars:
    return plots.SeatBars(
        name="before-after",
        finding=title,
        key=f"{key} {plots.EVEN_SHARE_KEY} {plots.FAIR_BAND_KEY}",
        entries=seats,
        seats=[(seat.players, seat.seat) for seat in seats],
        series=[
            plots.Series([seat.before for seat in seats], "Before", plots.Look(plots.ORANGE)),
            plots.Series([seat.after for seat in seats], "After", plots.Look(plots.BLUE)),
        ],
        margin=margin,
    )
