"""Does it match our table?"""

from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Unpack

from saladlab.analysis.answer import Answer, Question
from saladlab.analysis.measures.standings import SEATS
from saladlab.analysis.measures.wins import play
from saladlab.analysis.playtests import nearest_bot
from saladlab.analysis.playtests.charts import playtests_plots
from saladlab.analysis.playtests.differences import differences
from saladlab.analysis.playtests.measure import FINAL_SCORES
from saladlab.analysis.playtests.nearest_bot import Resemblance
from saladlab.analysis.playtests.pace import pace
from saladlab.analysis.playtests.results import Playtests
from saladlab.analysis.playtests.summary import playtests_summary
from saladlab.analysis.playtests.tables import playtests_tables
from saladlab.analysis.playtests.usage import Usage, usable_plays
from saladlab.analysis.playtests.words import (
    playtests_words,
)
from saladlab.errors import InputError
from saladlab.runs.lab import Lab
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.model import Scenario
from saladlab.scenario.settings import Settings


def playtests(
    file: str | PathLike[str] | Sequence[str | PathLike[str]],
    against: Source,
    *,
    game: str | int | Sequence[str | int] | None = None,
    columns: str | Mapping[str, str | Sequence[str]] | Sequence[str] | None = None,
    **settings: Unpack[Settings],
) -> Answer:
    """A table's own plays beside the simulation.

    `file` is a log, or several; a play that two of them hold counts once.
    `columns` states a sheet's layout, as "players=Ada+Bo,first=Starter" or {"players": ["Ada", "Bo"]}.
    `game` is the name or BoardGameGeek id under which the log has the game, or several, if it is not the usual one.
    Tables: `playtests`, `scores`, `pace`, `resemblance`, `used`, `left_out` and `skipped`.
    """
    names = [str(name) for name in ([game] if isinstance(game, str | int) else game or ())]
    files = [str(each) for each in ([file] if isinstance(file, str | PathLike) else file)]
    if not files:
        raise InputError("give at least one log of plays.")
    if isinstance(columns, Mapping):
        columns = ",".join(f"{role}={own if isinstance(own, str) else '+'.join(own)}" for role, own in columns.items())
    layouts = [each for each in ([columns] if isinstance(columns, str) else columns or ()) if each]
    scenario = open_source(against, **settings)
    usage = usable_plays(files, scenario, names, layouts)
    scenario = scenario.changed(players=list(usage.plays))
    with Lab(settings) as lab:
        jobs = play(lab, scenario, [SEATS, FINAL_SCORES])
        if stalled := [job.match.players for job in jobs if not job.tally["finished"]]:
            raise InputError(
                f"no simulated game with {stalled[0]} players was finished, so there is nothing to compare with."
            )
        bots, why_no_bots = _resemblance(lab, scenario, usage)
    seats, means = differences(jobs, usage.plays)
    paces = [each for job in jobs if (each := pace(job, usage.plays[job.match.players]))]
    found = Playtests(scenario.game.standing, usage, seats, means, paces, bots, why_no_bots)
    options = [word for name in names for word in ("--game", name)]
    options += [word for layout in layouts for word in ("--columns", layout)]
    command = scenario.command("playtests", options, before_source=[*files, "--against"])
    return QUESTION.answer(found, scenario, jobs, command=command)


def _resemblance(lab: Lab, scenario: Scenario, usage: Usage) -> tuple[list[Resemblance], str]:
    """How like each bot the table is, or why that cannot be said."""
    real = nearest_bot.scores_to_compare(usage.plays)
    if not real:
        return [], (
            f"It takes {nearest_bot.FEWEST_PLAYS} scored plays, at player counts with {nearest_bot.FEWEST_AT_A_COUNT} "
            "or more each, to say which bot your table resembles."
        )
    try:
        return nearest_bot.resemblances(list(real.values()), nearest_bot.play_bots(lab, scenario, real)), ""
    except InputError as error:
        return [], f"Which bot your table resembles is left out: {error}"


QUESTION = Question(
    "playtests",
    "Does it match our table?",
    playtests_words,
    playtests_tables,
    playtests_plots,
    summary=playtests_summary,
)
