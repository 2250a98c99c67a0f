"""What several kinds of chart share."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from saladlab.analysis.wording.plots import GREY, INK, Look, Series
from saladlab.stats.intervals import Estimate

DASHED: dict[str, Any] = {"color": INK, "linestyle": "--", "linewidth": 1}
FAIR_BAND: dict[str, Any] = {"color": GREY, "alpha": 0.2, "linewidth": 0}


def marker_style(look: Look) -> dict[str, Any]:
    return {"color": look.colour, "marker": look.marker, "markersize": look.size}


def intervals(estimates: Sequence[Estimate], scale: float = 1) -> np.ndarray:
    """The values, their lower bounds and their upper bounds. What is unknown or infinite is left undrawn."""
    numbers = np.array(estimates, float).reshape(-1, len(Estimate._fields)).T
    return scale * np.where(np.isfinite(numbers), numbers, np.nan)


def places_of(series: Series) -> np.ndarray:
    return np.arange(len(series.values)) if series.places is None else np.array(series.places)


def tick_whole_numbers(axes: Axes) -> None:
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))


def legend(axes: Axes, columns: int = 7) -> None:
    """Above the plot, if anything in it has a label."""
    handles, labels = axes.get_legend_handles_labels()
    if handles:
        spacing: dict[str, Any] = {
            "borderaxespad": 0.2,
            "columnspacing": 1.1,
            "handletextpad": 0.4,
            "handlelength": 1.4,
        }
        axes.legend(handles, labels, loc="lower left", bbox_to_anchor=(0, 1), ncols=columns, **spacing)
