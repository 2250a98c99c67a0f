"""The chart of each seat's chance over the game."""

import numpy as np

from saladlab.analysis.review.results import Review
from saladlab.analysis.review.words import headline
from saladlab.analysis.wording import plots
from saladlab.analysis.wording.chance_lines import ChanceLines, Flag
from saladlab.analysis.wording.diagrams import seat_label
from saladlab.words import counted


def review_plot(found: Review) -> ChanceLines:
    flagged = f" The numbers mark {counted(len(found.mistakes), 'mistake')}, costliest first." if found.mistakes else ""
    moments = sorted({point.moment for point in found.own_chances})
    return ChanceLines(
        name="review",
        finding=headline(found),
        key=f"Each seat's chance as its player could judge it, before and after each of its moves.{flagged}",
        entries=found.own_chances,
        labels=[seat_label(seat.seat, found.played.names) for seat in found.seats],
        turns=moments,
        chances=[_line(found, seat.seat, moments) for seat in found.seats],
        flags=[Flag(point.mistake, point.seat, point.moment) for point in found.own_chances if point.mistake],
    )


def _line(found: Review, seat: int, moments: list[float]) -> list[float]:
    """It runs straight from one of the seat's own points to the next."""
    own = [point for point in found.own_chances if point.seat == seat]
    return np.interp(moments, [point.moment for point in own], [point.win_chance for point in own]).tolist()


def all_plots(found: Review) -> list[plots.Plot]:
    return [review_plot(found)]
