"""Play many games and keep the logs."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Unpack

from saladlab.analysis.answer import Answer, Question, Words
from saladlab.analysis.entries import Entry
from saladlab.analysis.length import summary as length_summary
from saladlab.analysis.length.results import Lengths, lengths_of
from saladlab.analysis.measures.lengths import LENGTH
from saladlab.analysis.measures.standings import SEATS
from saladlab.analysis.measures.wins import plan_jobs
from saladlab.analysis.seats import summary as seats_summary
from saladlab.analysis.seats.results import SeatOrder, seat_order
from saladlab.analysis.seats.tables import seats_table
from saladlab.analysis.wording import tables
from saladlab.analysis.wording.summary import Point, Summary
from saladlab.analysis.wording.tables import Column, Table
from saladlab.engine.game import TABLES
from saladlab.paths import command_line, user_path
from saladlab.runs.lab import Lab
from saladlab.runs.manifest import Manifest
from saladlab.runs.progress import listener
from saladlab.runs.run import Run
from saladlab.runs.sources import Source, open_source, to_mend
from saladlab.runs.writer import RunWriter, default_folder
from saladlab.scenario.settings import Settings
from saladlab.stats.intervals import Estimate
from saladlab.words import counted


@dataclass(frozen=True, kw_only=True)
class Overview(Entry):
    players: int
    games: int
    mean: float
    median: float
    unfinished: float
    verdict: str
    grade: str
    gap: Estimate


@dataclass(frozen=True)
class Played:
    folder: Path | None
    seat_order: SeatOrder
    lengths: Lengths


def simulate(
    source: Source,
    *,
    out: str | Path | None = None,
    turns: bool = True,
    force: bool = False,
    **settings: Unpack[Settings],
) -> Run:
    """Play games and return their tables, kept in memory or streamed to the run folder `out`.

    A folder that holds the start of the same run is resumed or extended. `turns=False` leaves out the
    turn log, and `force` replaces a different run.
    """
    return simulate_with_summary(source, out=out, turns=turns, force=force, **settings)[0]


def simulate_with_summary(
    source: Source,
    *,
    out: str | Path | None,
    turns: bool,
    force: bool,
    always_store: bool = False,
    **settings: Unpack[Settings],
) -> tuple[Run, Answer]:
    mended = to_mend(source, out)
    if mended and not force:
        turns = turns and "turns" in mended.manifest.tables
    scenario = open_source(mended or source, **settings)
    jobs = plan_jobs(scenario, [SEATS, LENGTH])
    manifest = Manifest.of(scenario, [table for table in TABLES if turns or table != "turns"])
    manifest.asked = {job.match.players: job.games for job in jobs if not job.precision}
    folder = None
    if out is not None:
        folder = user_path(out)
    elif always_store:
        folder = default_folder(manifest)
    with Lab(settings) as lab, RunWriter(manifest, folder, force) as writer:
        if manifest.games:
            listener.get().note(f"Continuing from the {sum(manifest.games.values()):,} games already in {folder}.")
        for job in jobs:
            job.runs, job.writer = (writer.run,), writer
        lab.run(jobs)
    if any(bot.script and bot.script.given_class for bot in scenario.bots):  # a manifest cannot hold a class
        writer.run.scenario = replace(writer.run.scenario, bots=scenario.bots)
    if scenario.rule_files:  # those that the user named may run again
        writer.run.scenario = replace(writer.run.scenario, rule_files=scenario.rule_files)
    played = Played(folder, seat_order(scenario, jobs), lengths_of(scenario, jobs))
    return writer.run, QUESTION.answer(played, scenario, jobs)


def _headlines(played: Played) -> list[str]:
    return [f"{seats_summary.headline(played.seat_order)}.", f"{length_summary.headline(played.lengths)}."]


def _summary(played: Played) -> Summary:
    order, lengths = played.seat_order, played.lengths
    games = counted(sum(each.games for each in lengths.lengths), "game")
    return Summary(
        points=[Point(f"The run holds {games}, from seed {order.scenario.seed}.", _headlines(played))],
        next_step="For a report on these games",
        next_command=command_line(["saladlab", "report", str(played.folder or order.scenario.source)]),
    )


def _words(played: Played) -> Words:
    cautions = []
    if played.seat_order.scenario.variants:
        cautions.append("Only the scenario's own rules were played. `compare` and `report` play its variants.")
    return Words(_headlines(played), cautions=cautions)


def _tables(played: Played) -> list[Table]:
    overviews = [
        Overview(
            players=each.players,
            games=each.games,
            mean=each.turns.mean.value,
            median=each.turns.median.value,
            unfinished=each.turns.unfinished.value,
            verdict=verdict.verdict,
            grade=verdict.grade,
            gap=verdict.gap,
        )
        for each, verdict in zip(played.lengths.lengths, played.seat_order.verdicts, strict=True)
    ]
    lengths = [Column("mean", tables.AMOUNT), tables.MEDIAN, tables.UNFINISHED]
    columns = [tables.PLAYERS, tables.GAMES, *lengths, tables.VERDICT, tables.GRADE, tables.SEAT_GAP]
    return [
        Table("summary", overviews, "Games and their length in turns", columns),
        seats_table(played.seat_order),
    ]


QUESTION = Question("simulate", "How did the games go?", _words, _tables, summary=_summary)
