"""The chart of the tuner's fix."""

from saladlab.analysis.search.words import before_after_plot
from saladlab.analysis.tune.results import Tuning
from saladlab.analysis.wording import plots


def tune_plot(tuning: Tuning) -> plots.Plot:
    return before_after_plot(tuning.advice.finding(), "Fresh games.", tuning.seats, tuning.margin)


def tuning_charts(tuning: Tuning) -> list[plots.Plot]:
    return [tune_plot(tuning)]
