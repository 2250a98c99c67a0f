"""Each rung's odds by player count, as a chart."""

from collections.abc import Sequence
from dataclasses import replace

from saladlab.analysis.entries import grouped
from saladlab.analysis.skill.results import Ladder, Rung
from saladlab.analysis.skill.summary import claim, widest_step
from saladlab.analysis.skill.words import fewer_games_notes
from saladlab.analysis.wording import plots
from saladlab.analysis.wording.speech import players_like, skill_name


def _label(rung: Rung) -> str:
    return f"One {skill_name(rung.bot)} among {players_like(rung.against)}"


def skill_plot(ladder: Ladder) -> plots.Plot:
    key = "One bot at a table of the weaker one. Bands show how far off a figure may be; the dashed line is pure luck."
    by_label = grouped(ladder.rungs, _label)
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


def _wins_plot(ladder: Ladder, step: Sequence[Rung]) -> plots.Plot:
    """The figures that the default answer gives."""
    return plots.TableBars(
        name="skill-wins",
        finding=claim(ladder),
        key=f"{_label(step[0])}. {plots.EVEN_SHARE_KEY}",
        entries=step,
        counts=[rung.players for rung in step],
        series=[plots.Series([rung.win_share for rung in step])],
        levels=[1 / rung.players for rung in step],
        y_label="Games won in 100",
    )


def skill_plots(ladder: Ladder) -> list[plots.Plot]:
    if not (step := widest_step(ladder.rungs)):
        return [skill_plot(ladder)]
    return [_wins_plot(ladder, step), replace(skill_plot(ladder), folded_under="Every step of the ladder")]
