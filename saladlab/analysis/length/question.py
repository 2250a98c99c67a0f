"""Will it drag or stall?"""

from typing import Unpack

from saladlab.analysis.answer import Answer, Question
from saladlab.analysis.length.results import Lengths, lengths_of
from saladlab.analysis.length.words import headline, length_words
from saladlab.analysis.measures.lengths import CHOICES, LENGTH
from saladlab.analysis.measures.wins import has_turn_log, play
from saladlab.analysis.options import pace_option, read_pace
from saladlab.analysis.wording import plots, tables
from saladlab.analysis.wording.tables import Column, Table
from saladlab.runs.lab import Lab
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.settings import Settings


def length(source: Source, *, seconds_per_turn: float | str | None = None, **settings: Unpack[Settings]) -> Answer:
    """How long games last. Tables: `length`, `distribution` and `longest`.

    A quantile that lies past the turn cap is infinite.
    """
    scenario = open_source(source, **settings)
    seconds = read_pace(seconds_per_turn)
    measures = [LENGTH, CHOICES] if has_turn_log(scenario) else [LENGTH]
    with Lab(settings) as lab:
        jobs = play(lab, scenario, measures)
    return QUESTION.answer(lengths_of(scenario, jobs, seconds), scenario, jobs, options=pace_option(seconds))


def _tables(found: Lengths) -> list[Table]:
    columns = [
        tables.PLAYERS,
        tables.MEAN,
        tables.MEDIAN,
        tables.NINE_IN_TEN,
        Column("p99", tables.TURNS, "99%"),
        Column("median_rounds", tables.LAPS, "Laps"),
        Column("median_minutes", tables.TURNS, "Minutes"),
        tables.UNFINISHED,
        Column("no_choice", tables.SHARE),
    ]
    game_columns = [tables.PLAYERS, Column("game"), Column("turns")]
    return [
        Table("length", found.lengths, "Length in turns", columns),
        Table("distribution", found.distribution),
        Table("longest", found.longest, "The longest games, to watch with saladlab replay", game_columns, folded=True),
    ]


def length_plot(found: Lengths) -> plots.Plot:
    return plots.Distributions(
        name="length",
        finding=headline(found),
        key=f"Taller means more games. {plots.SPREAD_KEY}",
        entries=found.distribution,
        shares=[(each.players, each.turns, each.share) for each in found.distribution],
        axis_label="Length (turns)",
    )


def _charts(found: Lengths) -> list[plots.Plot]:
    return [length_plot(found)]


QUESTION = Question("length", "Will it drag or stall?", length_words, _tables, _charts)
