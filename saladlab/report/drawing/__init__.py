"""Drawing the charts that questions describe, with one function for each kind of `Plot`."""

from collections.abc import Callable
from typing import Any

from saladlab.analysis.answer import Answer
from saladlab.analysis.wording import plots
from saladlab.report.canvas import Chart, fonts_of, new_chart, styled
from saladlab.report.drawing import bars, curves, dots, heat_map

PAINTERS: dict[type[plots.Plot], Callable[[Chart, Any], None]] = {
    plots.SeatBars: bars.seat_bars,
    plots.Distributions: curves.distributions,
    plots.Curves: curves.curves,
    plots.OddsCurves: curves.odds_curves,
    plots.Dots: dots.dots,
    plots.WinShares: dots.win_shares,
    plots.Panels: dots.panels,
    plots.HeatMap: heat_map.heat_map,
}


def draw(answer: Answer, plot: plots.Plot) -> Chart:
    with styled(fonts_of(answer)):
        figure = new_chart(answer, plot)
        PAINTERS[type(plot)](figure, plot)
    return figure
