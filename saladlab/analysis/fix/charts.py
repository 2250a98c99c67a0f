"""The charts of a menu: each remedy's gap against its price, and the seats with the first choice."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from saladlab.analysis.fix.results import Menu, Offer
from saladlab.analysis.search.words import before_after_plot, gap_finding
from saladlab.analysis.wording import plots
from saladlab.analysis.wording.phrases import NO_GAME_FINISHED
from saladlab.stats.intervals import Estimate
from saladlab.words import listing, player_counts

BRIEF_REMEDIES = 5
KEY = (
    "Lower and further left is better. Each remedy is shown for the bot and the player count that it suits least; "
    f"whiskers are 95% intervals. {plots.FAIR_BAND_KEY} One unit of price is one thing to remember, games a quarter "
    "longer, one win in ten shared, or scores changed by half; marks at much the same price are moved apart."
)


@dataclass(frozen=True)
class RemedyMarker:
    letter: str
    label: str
    price: float
    gap: Estimate


@dataclass(frozen=True, kw_only=True)
class GapAgainstPrice(plots.Plot):
    points: Sequence[RemedyMarker]
    gap_now: float
    margin: float


def menu_charts(menu: Menu) -> list[plots.Plot]:
    return [menu_plot(menu), first_choice_plot(menu)] if menu.remedies else [first_choice_plot(menu)]


def brief_charts(menu: Menu) -> list[plots.Plot]:
    seats = replace(first_choice_plot(menu), height=2.3)
    return [seats, replace(menu_plot(menu, BRIEF_REMEDIES), height=2.1)] if menu.remedies else [seats]


def first_choice_plot(menu: Menu) -> plots.Plot:
    key = "Each set of bars is for the bots whose seats were least even." if len(menu.bots) > 1 else "Fresh games."
    return before_after_plot(_seats_finding(menu), key, menu.first_choice_seats, menu.margin)


def menu_plot(menu: Menu, most: int | None = None) -> GapAgainstPrice:
    """Gap against price, for the first `most` remedies."""
    remedies = menu.remedies[:most]
    searched = [present for present in menu.present if present.searched]
    return GapAgainstPrice(
        name="menu",
        finding=_menu_finding(menu),
        key=KEY,
        entries=[offer for offers in remedies for offer in offers],
        height=3.2,
        points=[_point(offers, len(menu.present)) for offers in remedies],
        gap_now=max(present.gap.value for present in searched),
        margin=menu.margin,
    )


def _point(offers: Sequence[Offer], counts: int) -> RemedyMarker:
    first = offers[0]
    only = f" ({player_counts(offer.players for offer in offers)})" if len(offers) < counts else ""
    if len({offer.words for offer in offers}) > 1:
        only = f", as worded for {player_counts([first.players])}"
    worst = max(offers, key=lambda offer: -math.inf if math.isnan(offer.gap.value) else offer.gap.value)
    price = max(offer.price for offer in offers)
    return RemedyMarker(first.option, f"{first.option}{only}: {first.words}", price, worst.gap)


def _menu_finding(menu: Menu) -> str:
    best = menu.remedies[0][0]
    if not any(offer.seems_to_work for offer in menu.offers):
        return f"No remedy evens the seats, and {best.remedy} ({best.option}) comes closest"
    return f"The first choice, for its price and what it does for the seats, is {best.remedy} ({best.option})"


def _seats_finding(menu: Menu) -> str:
    chosen = [offer for offer in menu.first_choices if not math.isnan(offer.gap.value)]
    if not chosen:
        return NO_GAME_FINISHED
    counts = {offer.players for offer in chosen}
    before = max(present.gap.value for present in menu.present if present.players in counts)
    after = max(offer.gap.value for offer in chosen)
    changed = [offer for offer in chosen if offer.rules]
    kinds = listing(dict.fromkeys(offer.remedy for offer in changed), "or")
    return gap_finding([offer.words for offer in changed], kinds, before, after)
