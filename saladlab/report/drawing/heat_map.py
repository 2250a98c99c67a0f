"""A grid of coloured cells."""

import math
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.image import AxesImage

from saladlab.analysis.wording import plots
from saladlab.report.canvas import Chart, clipped

MOST_NAMED_COLUMNS = 12
BRIGHTNESS = (0.3, 0.6, 0.1)  # of red, green and blue
SLANTED = {"rotation": 35, "ha": "right", "rotation_mode": "anchor"}


def heat_map(figure: Chart, plot: plots.HeatMap) -> None:
    axes, values = figure.subplots(), np.array(plot.values, float)
    colours: dict[str, Any] = {"cmap": "PuOr", "vmin": 0, "vmax": 100} if plot.even_at_half else {"cmap": "cividis"}
    image = axes.imshow(values, aspect="auto", interpolation="nearest", **colours)
    figure.colorbar(image, ax=axes, label=plot.unit)
    across = math.ceil(len(plot.columns) / MOST_NAMED_COLUMNS)
    down = math.ceil(len(plot.lines) / plots.MOST_ROOMY_LINES)
    columns, lines = plot.columns[::across], plot.lines[::down]
    fit_upright = all(clipped(name, 4.6 / len(columns), 10) == str(name) for name in plot.columns)
    slant: dict[str, Any] = {} if fit_upright else SLANTED
    axes.set_xticks(range(0, len(plot.columns), across), [clipped(name, 1.8, 10) for name in columns], size=10, **slant)
    axes.set_yticks(range(0, len(plot.lines), down), [clipped(name, 2.6, 10) for name in lines], size=10)
    if across == down == 1:
        _write_values(axes, image, values)
    axes.set(xlabel=clipped(plot.x_label, 4), ylabel=clipped(plot.y_label, 2.4))


def _write_values(axes: Axes, image: AxesImage, values: np.ndarray) -> None:
    for (line, column), value in np.ndenumerate(values):
        text, ink = "–", plots.INK
        if np.isfinite(value):
            text = f"{value:.1f}" if abs(value) < 100 else f"{value:.0f}"
            if np.dot(image.cmap(image.norm(value))[:3], BRIGHTNESS) < 0.5:
                ink = "white"
        axes.text(column, line, text, ha="center", va="center", size=9, color=ink)
