"""`train`: adapt the expert to the user's settings by self-play, then play it against the shipped one."""

import math
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from saladlab.analysis.answer import Answer, Question
from saladlab.analysis.measures.robustness import EXPERT
from saladlab.analysis.measures.rotations import games_for_enough_deals
from saladlab.analysis.train.checkpoint import Checkpoint, History
from saladlab.analysis.train.measure import check_result, play_check
from saladlab.analysis.train.results import Training
from saladlab.analysis.train.self_play import SelfPlay
from saladlab.analysis.train.tables import training_tables
from saladlab.analysis.train.words import training_summary, training_words
from saladlab.bots.learned.expert import Expert
from saladlab.bots.learned.model import network_for
from saladlab.bots.learned.sampler import FIRST_SEED
from saladlab.bots.spec import read_bot
from saladlab.errors import InputError
from saladlab.runs.lab import Lab
from saladlab.runs.progress import listener
from saladlab.runs.sources import Source, open_source
from saladlab.runs.threads import usable_cores
from saladlab.scenario.model import Scenario
from saladlab.scenario.settings import Settings, read_amount

DEFAULT_MINUTES = 10
FEWEST_MINUTES, MOST_MINUTES = 0.001, 10_000
SELF_PLAY_SHARE, CHECK_SHARE = 0.78, 0.18  # of the minutes; the rest is for starting up
SECONDS_BETWEEN_NOTES = 15


def train(
    source: Source,
    out: str | Path,
    minutes: float | str | None = None,
    force: bool = False,
    **settings: Unpack[Settings],
) -> Answer:
    """Adapt the shipped expert to these settings, save it in `out`, and play the two. Table: `training`.

    `minutes` counts earlier calls with the same settings and file. `games` or `precision` sizes the final check.
    """
    budget = read_amount(
        "minutes", DEFAULT_MINUTES if minutes is None else minutes, FEWEST_MINUTES, MOST_MINUTES, "minutes"
    )
    scenario = _open(source, settings)
    expert = scenario.game.evaluators[EXPERT]
    checkpoint = Checkpoint(out, scenario, expert, force)
    with Lab(settings) as lab:
        _ = lab.width  # a cluster that is not there is refused now
        history = _train(scenario, expert, checkpoint, 60 * budget * SELF_PLAY_SHARE, lab.jobs or usable_cores())
        trained = read_bot(scenario.game, f"{EXPERT}:model={checkpoint.path}")
        listener.get().note(f"Playing {checkpoint.path} against the shipped expert.")
        fresh = replace(scenario, seed=scenario.seed % FIRST_SEED)
        jobs = play_check(lab, fresh, trained, scenario.bots[0], 60 * budget * CHECK_SHARE)
    checks = [
        check_result(job, trained, history.positions.get(network_for(job.match.players), 0), len(jobs)) for job in jobs
    ]
    return QUESTION.answer(
        Training(trained.name, checks, games_for_enough_deals(jobs)),
        scenario,
        jobs,
        options=["--out", str(out), "--minutes", f"{budget:g}"],
        games={each.players: each.games for each in checks},
        details={"bots": f"{trained.name} against {EXPERT}"},
    )


def _open(source: Source, settings: Settings) -> Scenario:
    """The scenario, with the shipped expert in every seat. A source's own number of games could overrun the time."""
    if settings.get("bots") is not None:
        raise InputError("train always plays the expert. Leave out bots.")
    scenario = open_source(replace(open_source(source), games=None, precision=None, variants={}), **settings)
    if not isinstance(scenario.game.evaluators.get(EXPERT), Expert):
        raise InputError(f"{scenario.game.title} has no expert to train.")
    return replace(scenario, players=scenario.player_counts, bots=(read_bot(scenario.game, EXPERT),), run=None)


def _train(scenario: Scenario, expert: Expert, checkpoint: Checkpoint, seconds: float, cores: int) -> History:
    note = listener.get().note
    start, history = checkpoint.earlier() or (expert.model(scenario.bots[0], scenario.game), checkpoint.blank)
    if history.seconds >= seconds:
        note(f"{checkpoint.path} has had its training. To train it further, give more --minutes.")
        return history
    self_play = SelfPlay(expert, start, history, scenario.matches(), scenario.seed, cores)
    with checkpoint.held():
        checkpoint.save(replace(start, notes=history.model_dump()))
        verb = "Resuming" if history.seconds else "Training"
        note(f"{verb} {checkpoint.path}: {_clock(seconds - history.seconds)} of self-play, saved every few seconds.")
        noted = history.seconds
        for model, history in self_play.checkpoints(seconds):
            checkpoint.save(model)
            if history.seconds >= min(noted + SECONDS_BETWEEN_NOTES, seconds):
                noted = history.seconds
                note(f"{_clock(noted)} of {_clock(seconds)}: {sum(history.positions.values()):,} positions learned")
    return history


def _clock(seconds: float) -> str:
    minutes, rest = divmod(math.ceil(seconds), 60)
    return f"{minutes}:{rest:02}"


QUESTION = Question("train", "Is the trained expert better?", training_words, training_tables, summary=training_summary)
