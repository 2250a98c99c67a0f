"""Drawing the charts that questions describe, with one function for each kind of `Plot`."""

from collections.abc import Callable
from typing import Any, TypedDict, Unpack

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from saladlab.analysis.answer import Answer
from saladlab.analysis.compare.charts import VariantSeats
from saladlab.analysis.entries import rows_of
from saladlab.analysis.fix.charts import RemedyBars
from saladlab.analysis.fix.goal_charts import GoalAgainstGoal
from saladlab.analysis.handicap.charts import SplitBars
from saladlab.analysis.wording import plots
from saladlab.analysis.wording.chance_lines import ChanceLines
from saladlab.analysis.wording.diagrams import Diagram
from saladlab.analysis.wording.value_map import ValueMap
from saladlab.errors import InputError, unknown
from saladlab.report.axes_canvas import AxesCanvas
from saladlab.report.canvas import Canvas, FigureCanvas
from saladlab.report.drawing import (
    bars,
    chance_lines,
    curves,
    diagram,
    distributions,
    dots,
    heat_map,
    menu,
    split_bars,
    trade_off,
    value_map,
    variants,
)
from saladlab.report.figure import LITERAL_TEXT, Chart, styled, with_settings
from saladlab.report.lettering import fonts_for
from saladlab.report.styles import Size, SizeChoice, Theme, read_size, read_theme
from saladlab.words import printable

PAINTERS: dict[type[plots.Plot], Callable[[Canvas, Any], None]] = {
    plots.SeatBars: bars.seat_bars,
    plots.TableBars: bars.table_bars,
    plots.Distributions: distributions.distributions,
    plots.Curves: curves.curves,
    plots.OddsCurves: curves.odds_curves,
    plots.Dots: dots.dots,
    plots.WinShares: dots.win_shares,
    VariantSeats: variants.variant_seats,
    plots.HeatMap: heat_map.heat_map,
    SplitBars: split_bars.split_bars,
    ValueMap: value_map.value_map,
    ChanceLines: chance_lines.chance_lines,
    RemedyBars: menu.remedy_bars,
    GoalAgainstGoal: trade_off.goal_against_goal,
    Diagram: diagram.diagram,
}


class ChartOptions(TypedDict, total=False):
    title: str | None  # in place of the finding; "" for none
    size: SizeChoice | None  # "page", "slide", "phone", or (width, height) in inches
    theme: str | None  # "light" or "dark"
    ax: Axes | None  # to draw on, in place of a new figure


def draw(answer: Answer | None, plot: plots.Plot, **options: Unpack[ChartOptions]) -> Figure:
    """The chart as a user has asked for it. One of a bare position belongs to no answer."""
    for name in options:
        if name not in ChartOptions.__annotations__:
            raise unknown("chart option", name, ChartOptions.__annotations__)
    title, axes = options.get("title"), options.get("ax")
    title = plot.finding if title is None else str(title)
    theme, size = read_theme(options.get("theme")), read_size(options.get("size"))
    if axes is None:
        return new_chart(answer, plot, theme, size, title, _caption(answer, plot))
    if not isinstance(axes, Axes):
        raise InputError("ax takes one matplotlib Axes, such as `figure, ax = plt.subplots()` gives.")
    if options.get("size") or options.get("theme"):
        raise InputError("a chart on your own Axes takes its size and colours from them. Leave out size and theme.")
    return _on_axes(answer, plot, axes, title)


def _caption(answer: Answer | None, plot: plots.Plot) -> str:
    return f"{plot.key} {answer.basis}" if answer is not None else plot.key


def titled_chart(answer: Answer, plot: plots.Plot, theme: Theme, size: Size) -> Chart:
    return new_chart(answer, plot, theme, size, plot.finding, _caption(answer, plot))


def new_chart(
    answer: Answer | None, plot: plots.Plot, theme: Theme, size: Size, title: str = "", caption: str = ""
) -> Chart:
    fonts = _fonts(answer, title + plot.key)
    with styled(fonts, theme):
        canvas = FigureCanvas(theme, size, plot.height)
        figure = canvas.figure
        figure.finding, figure.rows = printable(plot.finding), rows_of(plot.entries)
        figure.fonts, figure.theme = fonts, theme
        PAINTERS[type(plot)](canvas, plot)
        canvas.finish(title, caption)
    return figure


def _on_axes(answer: Answer | None, plot: plots.Plot, axes: Axes, title: str) -> Figure:
    with with_settings(LITERAL_TEXT):
        canvas = AxesCanvas(axes, _fonts(answer, title + plot.key))
        PAINTERS[type(plot)](canvas, plot)
        canvas.finish(title, _caption(answer, plot))
    return axes.figure.figure


def _fonts(answer: Answer | None, words: str) -> tuple[str, ...]:
    """Fonts for a chart's own words, and for every letter that a chart of this answer could show."""
    texts = [words]
    if answer is not None:
        cells = [value for rows in answer.rows.values() for row in rows for value in row.values()]
        texts += [answer.basis, *answer.findings, *cells]
    unusual = "".join(text for text in texts if isinstance(text, str) and not text.isascii())
    return fonts_for(frozenset(letter for letter in unusual if letter.isprintable() and not letter.isascii()))
