"""The chart of each seat's chance over the game."""

from saladlab.analysis.review.results import Review
from saladlab.analysis.review.words import headline
from saladlab.analysis.wording import plots
from saladlab.analysis.wording.chance_lines import ChanceLines, Flag
from saladlab.words import counted


def review_plot(found: Review) -> ChanceLines:
    flagged = f" The numbers mark {counted(len(found.mistakes), 'mistake')}, costliest first." if found.mistakes else ""
    return ChanceLines(
        name="review",
        finding=headline(found),
        key=f"As an onlooker who sees every hand, but not into the piles, would judge it.{flagged}",
        entries=found.chances,
        labels=[f"Seat {seat.seat} ({seat.player})" if seat.player else f"Seat {seat.seat}" for seat in found.seats],
        turns=[each.turn for each in found.chances if each.seat == 1],
        chances=[[each.win_chance for each in found.chances if each.seat == seat.seat] for seat in found.seats],
        flags=[Flag(mistake.rank, mistake.seat, mistake.turn) for mistake in found.mistakes],
    )


def all_plots(found: Review) -> list[plots.Plot]:
    return [review_plot(found)]
