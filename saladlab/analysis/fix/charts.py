"""The chart of a menu of remedies: the gap that each leaves, against its price."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from saladlab.analysis.fix.results import Menu, Offer
from saladlab.analysis.fix.words import menu_finding
from saladlab.analysis.wording import plots
from saladlab.stats.intervals import Estimate
from saladlab.words import player_counts

KEY = (
    "Lower and further left is better. Each remedy is shown for the bot and the player count that it suits least; "
    f"whiskers are 95% intervals. {plots.FAIR_BAND_KEY} One unit of price is one thing to remember, games a quarter "
    "longer, one win in ten shared, or scores changed by half; marks at much the same price are moved apart."
)


@dataclass(frozen=True)
class Point:
    letter: str
    label: str
    price: float
    gap: Estimate


@dataclass(frozen=True, kw_only=True)
class GapAgainstPrice(plots.Plot):
    points: Sequence[Point]
    gap_now: float
    margin: float


def menu_plot(menu: Menu, most: int | None = None) -> GapAgainstPrice:
    """Of the first `most` options."""
    options = menu.options[:most]
    searched = [present for present in menu.present if present.searched]
    return GapAgainstPrice(
        name="menu",
        finding=menu_finding(menu),
        key=KEY,
        entries=[offer for offers in options for offer in offers],
        height=3.2,
        points=[_point(offers, len(menu.present)) for offers in options],
        gap_now=max(present.gap.value for present in searched),
        margin=menu.margin,
    )


def _point(offers: Sequence[Offer], counts: int) -> Point:
    first = offers[0]
    only = f" ({player_counts(offer.players for offer in offers)})" if len(offers) < counts else ""
    worst = max(offers, key=lambda offer: -math.inf if math.isnan(offer.gap.value) else offer.gap.value)
    price = max(offer.cost.price for offer in offers)
    return Point(first.option, f"{first.option}{only}: {first.words}", price, worst.gap)
