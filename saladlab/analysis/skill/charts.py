"""Each rung's odds by player count, as a chart."""

from saladlab.analysis.entries import grouped
from saladlab.analysis.skill.results import Ladder
from saladlab.analysis.skill.summary import claim
from saladlab.analysis.skill.words import fewer_games_notes
from saladlab.analysis.wording import plots
from saladlab.analysis.wording.speech import skill_name


def skill_plot(ladder: Ladder) -> plots.Plot:
    key = "One bot at a table of the weaker one. Bands show how far off a figure may be; the dashed line is pure luck."
    by_label = grouped(ladder.rungs, lambda rung: f"One {skill_name(rung.bot)} among {skill_name(rung.against)}")
    series = [
        plots.Series([rung.odds for rung in own], label, plots.nth_look(index), [rung.players for rung in own])
        for index, (label, own) in enumerate(by_label.items())
    ]
    return plots.OddsCurves(
        name="skill",
        finding=claim(ladder),
        key=" ".join([key, *fewer_games_notes(ladder)]),
        entries=ladder.rungs,
        height=3.8 + 0.1 * len(series),
        series=series,
        y_label="Times as many wins as each rival",
    )


def skill_plots(ladder: Ladder) -> list[plots.Plot]:
    return [skill_plot(ladder)]
