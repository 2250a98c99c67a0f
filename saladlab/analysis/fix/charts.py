"""The charts of a menu: the seats with the first choice, and the gap that each remedy leaves."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from saladlab.analysis.fix.results import Menu, Offer
from saladlab.analysis.search.summary import read_out
from saladlab.analysis.search.words import before_after_plot
from saladlab.analysis.wording import plots
from saladlab.analysis.wording.metric_words import length_change
from saladlab.analysis.wording.speech import number_word, where
from saladlab.stats.intervals import Estimate

BRIEF_REMEDIES = 3
TODAY = "The game as it is"
BAR_HEIGHT, AXIS_HEIGHT = 0.42, 0.6  # inches


@dataclass(frozen=True)
class RemedyBar:
    label: str
    value: Estimate
    colour: str


@dataclass(frozen=True, kw_only=True)
class RemedyBars(plots.Plot):
    """A numbered bar for each set of rules, over a band of the values that are wanted."""

    bars: Sequence[RemedyBar]
    wanted: tuple[float, float]
    axis_label: str
    scale: int = 1
    digits: int = 0


def menu_charts(menu: Menu) -> list[plots.Plot]:
    return [first_choice_plot(menu), menu_plot(menu)] if menu.remedies else [first_choice_plot(menu)]


def brief_charts(menu: Menu) -> list[plots.Plot]:
    seats = replace(first_choice_plot(menu), height=2.3)
    return [seats, menu_plot(menu, BRIEF_REMEDIES)] if len(menu.remedies) > 1 else [seats]


def first_choice_plot(menu: Menu) -> plots.Plot:
    key = "Each set of bars is for the bots whose seats were least even." if len(menu.bots) > 1 else "Fresh games."
    finding = "The seats today and with the first choice" if menu.has_goals else menu.advice.finding()
    return before_after_plot(finding, key, menu.first_choice_seats, menu.margin)


def menu_plot(menu: Menu, most: int | None = None) -> RemedyBars:
    """The gap today and with each of the first `most` remedies."""
    remedies = menu.remedies[:most]
    today = _widest([present.gap for present in menu.present if present.searched])
    bars = [RemedyBar(TODAY, today, plots.ORANGE), *(_bar(menu, offers) for offers in remedies)]
    return RemedyBars(
        name="menu",
        finding="How even each remedy leaves the seats" if menu.has_goals else _menu_finding(remedies),
        key="Each bar is for the bots and the table size that it suits least. Blue is a first choice. "
        f"Whiskers are 95% ranges. {plots.FAIR_BAND_KEY}",
        entries=[offer for offers in remedies for offer in offers],
        height=AXIS_HEIGHT + BAR_HEIGHT * len(bars),
        bars=bars,
        wanted=(0, menu.margin),
        axis_label="Wins in 100 between the worst seat and an even share",
        scale=plots.PERCENT,
    )


def _widest(gaps: Sequence[Estimate]) -> Estimate:
    return max(gaps, key=lambda gap: -math.inf if math.isnan(gap.value) else gap.value)


def _bar(menu: Menu, offers: Sequence[Offer]) -> RemedyBar:
    first = offers[0]
    counts = where((offer.players for offer in offers), (present.players for present in menu.present))
    if len({offer.words for offer in offers}) > 1:
        counts = f" with {number_word(first.players)} players, and other numbers with more"
    length = length_change([offer.burden.length_ratio for offer in offers])
    colour = plots.BLUE if any(offer.rank == 1 for offer in offers) else plots.GREY
    return RemedyBar(f"{read_out(first.candidate)}{counts}: games {length}", _widest([o.gap for o in offers]), colour)


def _menu_finding(remedies: Sequence[Sequence[Offer]]) -> str:
    working = sum(any(offer.seems_to_work for offer in offers) for offers in remedies)
    if not working:
        return "The best remedies still leave the seats uneven"
    if working == 1:
        return "One remedy brings every seat near its share"
    return f"{number_word(working).capitalize()} remedies bring every seat near its share, at different prices"
