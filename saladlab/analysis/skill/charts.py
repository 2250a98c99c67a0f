"""Each rung's odds by player count, as a chart."""

from saladlab.analysis.entries import grouped
from saladlab.analysis.skill.results import Ladder
from saladlab.analysis.skill.words import fewer_games_notes, headline
from saladlab.analysis.wording import plots
from saladlab.analysis.wording.settings import bot_in_words


def skill_plot(ladder: Ladder) -> plots.Plot:
    key = "One bot at a table of the weaker one. Bands are 95% intervals; the dashed line is pure luck."
    by_label = grouped(ladder.rungs, lambda rung: f"One {bot_in_words(rung.bot)} among {bot_in_words(rung.against)}")
    series = [
        plots.Series([rung.odds for rung in own], label, plots.nth_look(index), [rung.players for rung in own])
        for index, (label, own) in enumerate(by_label.items())
    ]
    return plots.OddsCurves(
        name="skill",
        finding=headline(ladder),
        key=" ".join([key, *fewer_games_notes(ladder)]),
        entries=ladder.rungs,
        height=3.8 + 0.1 * len(series),
        series=series,
        y_label="Wins per rival's win (times)",
    )


def skill_plots(ladder: Ladder) -> list[plots.Plot]:
    return [skill_plot(ladder)]
