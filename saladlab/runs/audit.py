"""Keeping stored games out of any figure that has fresh games of a bot, or of rules, that have changed since.

A fingerprint shows the changes that were declared. Playing a sample of the stored games again shows the
rest: a module that a bot imports, or anything at all in a run that has no fingerprint.
"""

from collections.abc import Sequence
from dataclasses import replace
from weakref import WeakSet

import numpy as np

from saladlab.bots.bot import Bot
from saladlab.bots.match import Match
from saladlab.errors import InputError
from saladlab.rule_files.file import check_trusted
from saladlab.runs.chunks import Chunk, Measure
from saladlab.runs.jobs import Job
from saladlab.runs.manifest import MANIFEST
from saladlab.runs.played import numbered_game
from saladlab.runs.progress import listener
from saladlab.runs.run import Run
from saladlab.runs.tally import Tally
from saladlab.runs.tasks import Task
from saladlab.runs.threads import Threads
from saladlab.runs.writer import cannot_add
from saladlab.words import listing

SAMPLE_GAMES = 200  # at each end of the stored games, for each player count
SAMPLE_MICROSECONDS = 100_000  # which slow bots fill with fewer games, but at least one


def _tally_sameness(one: Chunk, other: Chunk) -> Tally:
    """Only the columns of the first count: a stored run lacks those that were added since."""
    same = all(
        np.array_equal(values, other.tables[table][column], equal_nan=True)
        for table, columns in one.tables.items()
        for column, values in columns.items()
        if column in other.tables[table]
    )
    return {"same": np.array(same)}


def _measured(job: Job) -> tuple[str, ...]:
    return tuple(measure.key for measure in job.measures)


def _suspects(match: Match) -> str:
    names = listing(dict.fromkeys(bot.name for bot in match.bots), "or")
    imports = " (or a file that it uses)" if any(bot.script for bot in match.bots) else ""
    return f"bot {names}{imports}"


def _log_fits_settings(run: Run, players: int) -> bool:
    """Whether the first game's logged moves, if it has any, are legal on the deal that the manifest gives."""
    try:
        numbered_game(replace(run.scenario, players=(players,)), 1)
    except InputError:
        return False
    return True


class Audit:
    """Remembers which jobs have read a run and which have played, in whatever order."""

    def __init__(self, threads: Threads) -> None:
        self._threads = threads
        self._readers: list[Job] = []
        self._players: dict[Bot, WeakSet[Job]] = {}  # weak, so that a search can drop the jobs that it is done with
        self._fresh_measures: dict[Bot, set[tuple[str, ...]]] = {}
        self._reproduced: dict[tuple[Run, int], bool] = {}
        self._doubts: dict[Run, str] = {}  # why a run's games are not today's, or '' once an answer has said so

    def check_playable(self, jobs: Sequence[Job]) -> None:
        fresh = [match for job in jobs for match in job.fresh_matches()]
        for match in fresh:
            check_trusted(match.rule_files)
        for bot in dict.fromkeys(bot for match in fresh for bot in match.bots if bot not in self._players):
            bot.check_playable()

    def admit(self, jobs: Sequence[Job]) -> list[Job]:
        """The jobs to work on: these, and any earlier ones that must start again without their run."""
        self.check_playable(jobs)
        for job in jobs:
            if job.stored_matches() and job not in self._readers:
                self._readers.append(job)
            for match in job.fresh_matches():
                for bot in match.bots:
                    self._players.setdefault(bot, WeakSet()).add(job)
                    self._fresh_measures.setdefault(bot, set()).add(_measured(job))
        for reader in self._readers:
            for run, match in reader.stored_matches():
                self._keep_apart(reader, run, match)
        restarted = [reader for reader in self._readers if not reader.runs and not reader.done]
        self.check_playable(restarted)
        return list(dict.fromkeys([*jobs, *restarted]))

    def tell_doubts(self) -> None:
        """At the end, since only then is it known that no fresh games were needed."""
        for run, cause in self._doubts.items():
            if cause:
                listener.get().note(f"Since the run in {run.folder}, {cause}. These results are from the stored games.")

    def _keep_apart(self, reader: Job, run: Run, match: Match) -> None:
        """Jobs with the same measures feed the same figures, so those must be all stored or all fresh."""
        playing = [bot for bot in match.bots if bot in self._players]
        if not playing:
            self._check_labels(run, match)
        elif change := self._change_since(run, match):
            if reader.writer:
                raise cannot_add(change, run.folder)
            afresh = [job for bot in playing for job in self._players[bot]]
            if any(_measured(reader) in self._fresh_measures[bot] for bot in playing):
                reader.runs, reader.tally = (), {}
                afresh.append(reader)
            self._doubts[run] = ""
            for job in afresh:
                job.notice = (
                    f"Since the run in {run.folder} was played, {change}. Figures that needed more than its stored "
                    "games come from fresh ones alone, played by today's bots."
                )

    def _change_since(self, run: Run, match: Match) -> str:
        if declared := run.scenario.bots[0].outdated:
            return declared
        return "" if self._reproduces(run, match) else f"{_suspects(match)} has changed"

    def _check_labels(self, run: Run, match: Match) -> None:
        """Only its games can vouch for a manifest that has no fingerprint. A user's bot is never run just for that."""
        if declared := run.scenario.bots[0].outdated:
            self._doubts.setdefault(run, declared)
        if run.manifest.fingerprints or run in self._doubts or match.microseconds > SAMPLE_MICROSECONDS:
            return
        if not any(bot.script or bot.retired for bot in match.bots) and not self._reproduces(run, match):
            bots_only = _log_fits_settings(run, match.players)
            self._doubts[run] = f"{_suspects(match)} has changed" if bots_only else f"the {MANIFEST} was changed"

    def _reproduces(self, run: Run, match: Match) -> bool:
        key = (run, match.players)
        if key not in self._reproduced:
            stored = run.manifest.games[match.players]
            count = max(min(stored, SAMPLE_GAMES, int(SAMPLE_MICROSECONDS / match.microseconds)), 1)
            firsts = sorted({1, stored - count + 1})
            self._reproduced[key] = all(self._sample_agrees(run, match, first, count) for first in firsts)
        return self._reproduced[key]

    def _sample_agrees(self, run: Run, match: Match, first: int, count: int) -> bool:
        def plays_as(source: Run | None) -> bool:
            sameness = Measure(_tally_sameness, tuple(run.manifest.tables))
            task = Task((match, match), (source, None), first, count, (sameness,))
            return bool(self._threads.submit(task)().tally["same"])

        if plays_as(run):
            return True
        # A Python bot with dice of its own never plays a game twice, so a difference says nothing about it.
        return any(bot.script for bot in match.bots) and not plays_as(None)
