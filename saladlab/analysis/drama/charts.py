"""The leader's chances lap by lap, and the winning margins, in charts."""

import math

from saladlab.analysis.drama.results import Drama
from saladlab.analysis.drama.words import leader_headline, margin_text
from saladlab.analysis.entries import by_players
from saladlab.analysis.wording import plots
from saladlab.analysis.wording.phrases import NO_GAME_FINISHED


def drama_plot(found: Drama) -> plots.Plot:
    series = [
        plots.players_series(players, [each.leader_wins for each in own], [each.round for each in own], 1 / players)
        for players, own in by_players(found.leaders).items()
    ]
    return plots.Curves(
        name="drama",
        finding=leader_headline(found),
        key="Among games still going. Bands are 95% intervals; dotted lines are pure chance.",
        entries=found.leaders,
        series=series,
        x_label="After lap (one turn each)",
        y_label="Leader goes on to win (%)",
        scale=plots.PERCENT,
        y_limits=(0, 100),
    )


def margins_plot(found: Drama) -> plots.Plot:
    unit = found.scenario.game.standing.unit
    medians = [each.median_margin.value for each in found.suspense if math.isfinite(each.median_margin.value)]
    return plots.Distributions(
        name="margins",
        finding=f"The typical winning margin is {margin_text(medians, unit)}" if medians else NO_GAME_FINISHED,
        key=f"The winner against the runner-up, in finished games. {plots.SPREAD_KEY}",
        entries=found.margins,
        shares=[(each.players, each.margin, each.share) for each in found.margins],
        axis_label=f"Winning margin ({unit})",
    )


def drama_plots(found: Drama) -> list[plots.Plot]:
    return [drama_plot(found), margins_plot(found)]
