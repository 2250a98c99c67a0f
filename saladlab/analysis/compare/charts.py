"""Charts of where a comparison's variants end up."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from saladlab.analysis.compare.measure import Difference
from saladlab.analysis.compare.outcomes import (
    change_phrase,
    headline,
    label_of,
    leading_change,
    seats_phrase,
    told_variant,
)
from saladlab.analysis.compare.results import Comparison, Variant
from saladlab.analysis.entries import Entry
from saladlab.analysis.metrics import SHARE
from saladlab.analysis.wording import plots, speech
from saladlab.analysis.wording.table_rules import rules_read_out
from saladlab.stats.intervals import Estimate
from saladlab.words import listing

LINE_HEIGHT, NAME_HEIGHT, AXIS_HEIGHT = 0.35, 0.28, 0.8  # inches
MOST_RULES_IN_A_KEY = 2
MOST_BRIEF_RANKING = 3.3  # inches: a taller chart of all the variants would not fit the page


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


def _key(comparison: Comparison, name: str, marks: str) -> str:
    """A chart may be shown alone, so it says what the rule is."""
    baseline, *variants = comparison.scenarios
    rules = rules_read_out(baseline, next(variant for variant in variants if variant.name == name))
    return f"After: {listing(rules)}. {marks}" if 0 < len(rules) <= MOST_RULES_IN_A_KEY else marks


def compare_plot(comparison: Comparison) -> plots.Plot:
    ranking = comparison.ranking
    variants = [variant for own in ranking for variant in own]
    return VariantSeats(
        name="differences",
        finding=speech.capital(headline(comparison)),
        key=f"Each mark is a seat, and each line shows how far off they may be (95% sure). {plots.FAIR_BAND_KEY}",
        entries=[change for variant in variants for change in variant.changes.values()],
        height=AXIS_HEIGHT + NAME_HEIGHT * len(ranking) + LINE_HEIGHT * max(len(variants), 2),
        ranking=ranking,
    )


def before_and_after_plot(comparison: Comparison, own: Sequence[Variant]) -> plots.Plot:
    """Of one variant."""
    name = own[0].name
    seats = [
        VariantSeat(players=variant.players, variant=name, seat=seat, before=before, after=after)
        for variant in own
        for seat, (before, after) in enumerate(zip(variant.before.shares, variant.after.shares, strict=True), 1)
    ]
    return plots.SeatBars(
        name="compare-seats",
        finding=speech.capital(f"{label_of(comparison, name)} {seats_phrase(own)}"),
        key=_key(comparison, name, f"{plots.EVEN_SHARE_KEY} {plots.FAIR_BAND_KEY}"),
        entries=seats,
        height=3.0,
        seats=[(each.players, each.seat) for each in seats],
        series=[
            plots.Series([each.before for each in seats], "Before", plots.Look(plots.GREY)),
            plots.Series([each.after for each in seats], "After", plots.Look(plots.BLUE)),
        ],
        margin=own[0].after.margin,
    )


def leading_change_plot(comparison: Comparison, own: Sequence[Variant], told: Sequence[Difference]) -> plots.Plot:
    """One metric before and after, at each player count."""
    changes = [variant.changes[told[0].metric] for variant in own]
    is_share = told[0].unit == SHARE
    before = [Estimate(change.baseline, math.nan, math.nan) for change in changes]
    after = [Estimate(*(change.baseline + bound for bound in change.difference)) for change in changes]
    return plots.TableBars(
        name="compare-change",
        finding=speech.capital(f"{label_of(comparison, own[0].name)} {change_phrase(told, own)}"),
        key=_key(comparison, own[0].name, "Whiskers show how far off the change may be (95% sure)."),
        entries=changes,
        counts=[variant.players for variant in own],
        series=[plots.Series(before, "Before", plots.Look(plots.GREY)), plots.Series(after, "After")],
        y_label=f"{speech.capital(told[0].words)} ({'in 100' if is_share else told[0].unit})",
        scale=plots.PERCENT if is_share else 1,
    )


def compare_plots(comparison: Comparison) -> list[plots.Plot]:
    """The one that proves the answer comes first."""
    own = told_variant(comparison)
    leading = [leading_change_plot(comparison, own, told)] if (told := leading_change(own)) else []
    every_variant = compare_plot(comparison)
    if len(comparison.ranking) == 1:
        every_variant = replace(every_variant, folded_under="The seats and the price, side by side")
    return [*leading, before_and_after_plot(comparison, own), every_variant]


def brief_plots(comparison: Comparison) -> list[plots.Plot]:
    *own, every_variant = compare_plots(comparison)
    is_shown = len(comparison.ranking) > 1 and every_variant.height <= MOST_BRIEF_RANKING
    return [own[0], every_variant] if is_shown else own
