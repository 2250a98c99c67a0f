"""The sentences, table and chart that the answers of all rule searches share."""

from collections.abc import Iterable, Mapping, Sequence

from saladlab.analysis.entries import grouped
from saladlab.analysis.search.results import SeatBeforeAfter
from saladlab.analysis.wording import plots, tables
from saladlab.analysis.wording.tables import Column
from saladlab.stats.fairness import EVEN, NEARLY_EVEN, UNEVEN, UNGRADED
from saladlab.words import player_counts, span

GRADE_WORDS = {EVEN: "even", NEARLY_EVEN: "nearly even", UNGRADED: "not yet shown to be even", UNEVEN: "still uneven"}
BEFORE_AFTER_COLUMNS = (
    tables.PLAYERS,
    tables.SEAT,
    Column("before", tables.SHARE),
    Column("after", tables.SHARE, with_range=True),
)


def grades_phrase(grades: Mapping[int, str]) -> str:
    """What the seats are, such as 'even', or 'even with 2 players, and nearly even with 3 players'."""
    by_grade = grouped(grades, grades.__getitem__)
    if len(by_grade) == 1:
        return GRADE_WORDS[next(iter(by_grade))]
    return ", and ".join(
        f"{words} with {player_counts(by_grade[grade])}" for grade, words in GRADE_WORDS.items() if grade in by_grade
    )


def wins_in_100(gaps: Iterable[float]) -> str:
    """The span of some gaps, such as '8 to 16 wins in 100' or 'under 1 win in 100'."""
    figures = span(gaps, lambda gap: f"{100 * gap:.0f}")
    return {"0": "under 1 win in 100", "1": "1 win in 100"}.get(figures, f"{figures} wins in 100")


def orders_by_count(orders: Mapping[int, str]) -> list[str]:
    """A line for each different order, or none if one order serves every player count."""
    by_words = grouped(orders, orders.__getitem__)
    return [f"With {player_counts(counts)}: “{words}”" for words, counts in by_words.items() if len(by_words) > 1]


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
