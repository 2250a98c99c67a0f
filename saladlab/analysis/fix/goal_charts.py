"""The charts of a search for goals: each goal today and with each remedy, and what one goal costs in another."""

from collections.abc import Sequence
from dataclasses import dataclass

from saladlab.analysis.entries import by_players
from saladlab.analysis.fix.charts import AXIS_HEIGHT, BAR_HEIGHT, TODAY, RemedyBar, RemedyBars
from saladlab.analysis.fix.goal_words import effect, obstacle
from saladlab.analysis.fix.results import GoalFigure, Menu, Offer, TradeOff
from saladlab.analysis.metrics import GAP
from saladlab.analysis.search.summary import read_out
from saladlab.analysis.wording import plots
from saladlab.analysis.wording.metric_words import axis_label, digits_for, scale_of
from saladlab.analysis.wording.speech import sentence, table_sizes
from saladlab.analysis.wording.summary import MOST_CHARTS
from saladlab.stats.intervals import Estimate
from saladlab.words import fold


@dataclass(frozen=True)
class GoalAxis:
    label: str
    scale: int
    wanted: tuple[float, float]
    values: Sequence[Estimate]


@dataclass(frozen=True, kw_only=True)
class GoalAgainstGoal(plots.Plot):
    """A labelled mark for each set of rules, today's first, and the region in which both goals are met."""

    labels: Sequence[str]
    across: GoalAxis
    up: GoalAxis


def goal_charts(menu: Menu) -> list[plots.Plot]:
    """Those for the player counts with a remedy come first."""
    failed = {trade_off.players for trade_off in menu.trade_offs}
    bars = [
        _goal_bars(menu, offers, place)
        for players, offers in by_players(menu.offers).items()
        for place, goal in enumerate(offers[0].goals)
        if players not in failed and (goal.is_asked or goal.metric == GAP.name)
    ]
    return [*bars, *(_trade_off_plot(menu, each) for each in menu.trade_offs)]


def brief_goal_charts(menu: Menu) -> list[plots.Plot]:
    return goal_charts(menu)[:MOST_CHARTS]


def _title(menu: Menu, players: int, clause: str) -> str:
    return sentence(f"with {table_sizes([players])}, {clause}" if len(menu.present) > 1 else clause).removesuffix(".")


def _name(menu: Menu, players: int, name: str) -> str:
    return f"{name}-{players}-players" if len(menu.present) > 1 else name


def _goal_bars(menu: Menu, offers: Sequence[Offer], place: int) -> RemedyBars:
    first = offers[0].goals[place]
    bars = [RemedyBar(TODAY, first.today, plots.ORANGE)]
    for offer in (offer for offer in offers if offer.rules):
        colour = plots.BLUE if offer.rank == 1 else plots.GREY
        bars.append(RemedyBar(read_out(offer.candidate), offer.goals[place].after, colour))
    return RemedyBars(
        name=_name(menu, first.players, f"goal-{fold(first.metric)}"),
        finding=_title(menu, first.players, f"{'the first choice' if bars[1:] else 'no change'} {effect(first)}"),
        key="The grey band meets the goal. Blue is the first choice, and whiskers are 95% ranges.",
        entries=[offer.goals[place] for offer in offers],
        height=AXIS_HEIGHT + BAR_HEIGHT * len(bars),
        bars=bars,
        wanted=first.wanted,
        axis_label=axis_label(first.info),
        scale=scale_of(first.info),
        digits=digits_for(first.info, [bar.value.value for bar in bars]),
    )


def _axis(figures: Sequence[GoalFigure]) -> GoalAxis:
    metric = figures[0].info
    return GoalAxis(axis_label(metric), scale_of(metric), figures[0].wanted, [figure.after for figure in figures])


def _trade_off_plot(menu: Menu, trade_off: TradeOff) -> GoalAgainstGoal:
    points = trade_off.points
    return GoalAgainstGoal(
        name=_name(menu, trade_off.players, "trade-off"),
        finding=_title(menu, trade_off.players, obstacle(trade_off)),
        key="Both goals are met in the grey area. The marks are the best compromises found, with 95% ranges.",
        entries=points,
        height=3.2,
        labels=[read_out(point.candidate) if point.candidate else TODAY for point in points],
        across=_axis([point.blocked for point in points]),
        up=_axis([point.rival for point in points]),
    )
