"""Play many games and keep the logs."""

from pathlib import Path
from typing import Unpack

from saladlab.analysis.answer import Answer, new_answer
from saladlab.analysis.measures.wins import plan_jobs
from saladlab.analysis.questions.length import LENGTH, answer_length
from saladlab.analysis.questions.length import headline as length_headline
from saladlab.analysis.questions.seats import SEATS, answer_seats
from saladlab.analysis.questions.seats import headline as seats_headline
from saladlab.engine.game import TABLES
from saladlab.runs.lab import Lab
from saladlab.runs.manifest import Manifest
from saladlab.runs.progress import listener
from saladlab.runs.run import Run
from saladlab.runs.sources import Source, open_source
from saladlab.runs.writer import RunWriter, default_folder
from saladlab.scenario.settings import Settings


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
    scenario = open_source(source, **settings)
    jobs = plan_jobs(scenario, [SEATS, LENGTH])
    manifest = Manifest.of(scenario, [table for table in TABLES if turns or table != "turns"])
    manifest.asked = {job.match.players: job.games for job in jobs if not job.precision}
    folder = Path(out).expanduser() if out is not None else default_folder(manifest) if always_store else None
    with Lab(settings) as lab, RunWriter(manifest, folder, force) as writer:
        if manifest.games:
            listener.get().note(f"Continuing from the {sum(manifest.games.values()):,} games already in {folder}.")
        for job in jobs:
            job.runs, job.writer = (writer.run,), writer
        lab.run(jobs)
    seats, lengths = answer_seats(scenario, jobs), answer_length(scenario, jobs)
    summary = [
        {name: length[name] for name in ("players", "games", "mean", "median", "unfinished")}
        | {name: verdict[name] for name in ("verdict", "gap", "gap_low", "gap_high")}
        for length, verdict in zip(lengths.rows["length"], seats.rows["verdicts"], strict=True)
    ]
    answer = new_answer("simulate", scenario, jobs, {"summary": summary, "seats": seats.rows["seats"]})
    answer.findings = [seats_headline(seats) + ".", length_headline(lengths.rows["length"]) + "."]
    if scenario.variants:
        answer.notes.append("Only the scenario's own rules were played. `compare` and `report` play its variants.")
    return writer.run, answer
