"""Teach the expert my variant."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Unpack

from saladlab.analysis.answer import Answer, Question, Words
from saladlab.analysis.measures.rotations import games_for_enough_deals
from saladlab.analysis.train.checkpoint import Checkpoint, History
from saladlab.analysis.train.measure import BETTER, UNDECIDED, WORSE, Showing, play_check, showing
from saladlab.analysis.train.self_play import Practice
from saladlab.analysis.wording import tables
from saladlab.analysis.wording.phrases import NO_GAME_FINISHED, few_deals_notes, points
from saladlab.analysis.wording.tables import Column, Table
from saladlab.bots.learned.expert import Expert
from saladlab.bots.learned.model import network_for
from saladlab.bots.learned.training import FIRST_SEED
from saladlab.bots.spec import read_bot
from saladlab.errors import InputError
from saladlab.paths import command_line
from saladlab.runs.lab import Lab
from saladlab.runs.progress import listener
from saladlab.runs.sources import Source, open_source
from saladlab.runs.threads import usable_cores
from saladlab.scenario.model import Scenario
from saladlab.scenario.settings import Settings, read_amount
from saladlab.words import percent, player_counts

EXPERT = "expert"
DEFAULT_MINUTES = 10
FEWEST_MINUTES, MOST_MINUTES = 0.001, 10_000
PRACTICE_SHARE, CHECK_SHARE = 0.78, 0.18  # of the minutes; the rest is for starting up
SECONDS_BETWEEN_NOTES = 15
MORE_MINUTES = "give the same command with more --minutes, which goes on from here"
LEGEND = (
    "One trained expert plays every seat of each deal against shipped ones, on deals that training never saw. "
    "Win share is of finished games, and the 95% ranges hold for all player counts together."
)


@dataclass(frozen=True)
class Training:
    bot: str  # as --bots takes it
    showings: list[Showing]
    games_for_enough_deals: int | None = None

    def judged(self, verdict: str) -> list[Showing]:
        return [each for each in self.showings if each.verdict == verdict]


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
        history = _practise(scenario, expert, checkpoint, 60 * budget * PRACTICE_SHARE, lab.jobs or usable_cores())
        trained = read_bot(scenario.game, f"{EXPERT}:model={checkpoint.path}")
        listener.get().note(f"Playing {checkpoint.path} against the shipped expert.")
        fresh = replace(scenario, seed=scenario.seed % FIRST_SEED)
        jobs = play_check(lab, fresh, trained, scenario.bots[0], 60 * budget * CHECK_SHARE)
    showings = [
        showing(job, trained, history.positions.get(network_for(job.match.players), 0), len(jobs)) for job in jobs
    ]
    return QUESTION.answer(
        Training(trained.name, showings, games_for_enough_deals(jobs)),
        scenario,
        jobs,
        options=["--out", str(out), "--minutes", f"{budget:g}"],
        games={each.players: each.games for each in showings},
        details={"bots": f"{trained.name} against {EXPERT}"},
    )


def _open(source: Source, settings: Settings) -> Scenario:
    """With the shipped expert in every seat. A source's own number of games could overrun the minutes."""
    if settings.get("bots") is not None:
        raise InputError("train always plays the expert. Leave out bots.")
    scenario = open_source(replace(open_source(source), games=None, precision=None, variants={}), **settings)
    if not isinstance(scenario.game.evaluators.get(EXPERT), Expert):
        raise InputError(f"{scenario.game.title} has no expert to train.")
    return replace(scenario, players=scenario.player_counts, bots=(read_bot(scenario.game, EXPERT),), run=None)


def _practise(scenario: Scenario, expert: Expert, checkpoint: Checkpoint, seconds: float, cores: int) -> History:
    note = listener.get().note
    start, history = checkpoint.earlier() or (expert.model(scenario.bots[0], scenario.game), checkpoint.blank)
    if history.seconds >= seconds:
        note(f"{checkpoint.path} has had its training. To train it further, give more --minutes.")
        return history
    practice = Practice(expert, start, history, scenario.matches(), scenario.seed, cores)
    with checkpoint.held():
        checkpoint.save(replace(start, notes=history.model_dump()))
        verb = "Resuming" if history.seconds else "Training"
        note(f"{verb} {checkpoint.path}: {_clock(seconds - history.seconds)} of self-play, saved every few seconds.")
        noted = history.seconds
        for model, history in practice.spells(seconds):
            checkpoint.save(model)
            if history.seconds >= min(noted + SECONDS_BETWEEN_NOTES, seconds):
                noted = history.seconds
                note(f"{_clock(noted)} of {_clock(seconds)}: {sum(history.positions.values()):,} positions learned")
    return history


def _clock(seconds: float) -> str:
    minutes, rest = divmod(math.ceil(seconds), 60)
    return f"{minutes}:{rest:02}"


def _counts(showings: Sequence[Showing]) -> str:
    return player_counts(each.players for each in showings)


def _headline(found: Training) -> str:
    better, worse = found.judged(BETTER), found.judged(WORSE)
    if better and worse:
        return (
            f"The trained expert is better than the shipped one with {_counts(better)}, "
            f"but worse with {_counts(worse)}."
        )
    if clear := better or worse:
        return f"The trained expert is {clear[0].verdict} than the shipped one with {_counts(clear)}."
    return "The trained expert is not shown to differ from the shipped one."


def _sentence(each: Showing) -> str:
    share = each.win_share
    if not each.positions:
        return "there was too little self-play to learn from, so it plays as the shipped one does."
    if math.isnan(share.value):
        return f"{NO_GAME_FINISHED.lower()}, so the two cannot be compared."
    if not each.has_enough_deals:
        return "too few games were finished to judge."
    wins = f"It wins {percent(share.value)} of its games, where {percent(each.even)} is even"
    if each.verdict != UNDECIDED:
        return f"{each.verdict}. {wins}."
    return f"not shown to differ. {wins}; any gain is probably under {points(share.high - each.even)}."


def _advice(found: Training) -> str:
    better, option = found.judged(BETTER), command_line(["--bots", found.bot])
    if better and found.judged(WORSE):
        return f"Use {option} only with {_counts(better)}. For the rest, {MORE_MINUTES}."
    if better:
        return f"Use it with {option}."
    if all(math.isnan(each.win_share.value) for each in found.showings):
        return "See why games do not finish with `saladlab length`, and mend the rules before training."
    return f"Keep to --bots {EXPERT}, or {MORE_MINUTES}."


def _words(found: Training) -> Words:
    by_count = [f"{each.players} players: {_sentence(each)}" for each in found.showings]
    cautions = few_deals_notes(found.games_for_enough_deals)
    return Words([_headline(found), *by_count, _advice(found)], legend=[LEGEND], cautions=cautions)


def _tables(found: Training) -> list[Table]:
    columns = [tables.PLAYERS, tables.VERDICT, tables.WIN_SHARE, Column("even", tables.SHARE), tables.GAMES]
    if any(each.unfinished for each in found.showings):
        columns.append(tables.UNFINISHED)
    return [Table("training", found.showings, "Against the shipped expert", columns)]


QUESTION = Question("train", "Is the trained expert better?", _words, _tables)
