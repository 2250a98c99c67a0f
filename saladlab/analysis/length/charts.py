"""The distribution of game length, as a chart."""

from saladlab.analysis.length.results import Lengths
from saladlab.analysis.length.summary import typical_game
from saladlab.analysis.wording import plots


def length_plot(found: Lengths) -> plots.Plot:
    return plots.Distributions(
        name="length",
        finding=typical_game(found),
        key=f"Taller means more games. {plots.SPREAD_KEY}",
        entries=found.distribution,
        shares=[(each.players, each.turns, each.share) for each in found.distribution],
        axis_label="Length (turns)",
    )


def length_plots(found: Lengths) -> list[plots.Plot]:
    return [length_plot(found)]
