"""Charts of where a comparison's variants end up."""

from collections.abc import Sequence
from dataclasses import dataclass

from saladlab.analysis.compare.results import Comparison, Variant
from saladlab.analysis.compare.variant_words import (
    headline,
    outcome_of,
)
from saladlab.analysis.entries import Entry
from saladlab.analysis.wording import plots
from saladlab.stats.intervals import Estimate

LINE_HEIGHT, NAME_HEIGHT, AXIS_HEIGHT = 0.35, 0.28, 0.8  # inches


@dataclass(frozen=True, kw_only=True)
class VariantSeats(plots.Plot):
    """Under each variant's name, a line for each player count: its seats before and after, and its price."""

    ranking: Sequence[Sequence[Variant]]


@dataclass(frozen=True, kw_only=True)
class VariantSeat(Entry):
    """One seat's win share under the baseline and under a variant."""

    players: int
    variant: str
    seat: int
    before: Estimate
    after: Estimate


def ranking_plot(ranking: Sequence[Sequence[Variant]]) -> plots.Plot:
    variants = [variant for own in ranking for variant in own]
    return VariantSeats(
        name="differences",
        finding=headline(ranking),
        key=f"Each mark is a seat, and each line spans their 95% intervals. {plots.FAIR_BAND_KEY}",
        entries=[change for variant in variants for change in variant.changes.values()],
        height=AXIS_HEIGHT + NAME_HEIGHT * len(ranking) + LINE_HEIGHT * max(len(variants), 2),
        ranking=ranking,
    )


def before_and_after_plot(own: Sequence[Variant]) -> plots.Plot:
    """Of one variant."""
    name = own[0].name
    seats = [
        VariantSeat(players=variant.players, variant=name, seat=seat, before=before, after=after)
        for variant in own
        for seat, (before, after) in enumerate(zip(variant.before.shares, variant.after.shares, strict=True), 1)
    ]
    return plots.SeatBars(
        name="compare-seats",
        finding=outcome_of(own),
        key=f"{plots.EVEN_SHARE_KEY} {plots.FAIR_BAND_KEY}",
        entries=seats,
        height=3.0,
        seats=[(each.players, each.seat) for each in seats],
        series=[
            plots.Series([each.before for each in seats], "Before", plots.Look(plots.GREY)),
            plots.Series([each.after for each in seats], "After", plots.Look(plots.BLUE)),
        ],
        margin=own[0].after.margin,
    )


def compare_plot(comparison: Comparison) -> plots.Plot:
    return ranking_plot(comparison.ranking)


def compare_plots(comparison: Comparison) -> list[plots.Plot]:
    return [before_and_after_plot(comparison.ranking[0]), compare_plot(comparison)]
