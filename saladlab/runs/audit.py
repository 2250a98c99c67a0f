"""Keeping stored games apart from fresh ones that a changed bot or changed rules would play.

A fingerprint shows the changes that were declared. Playing a sample of the stored games again shows the
rest: a module that a bot imports, or anything at all in a run that has no fingerprint.
"""

from collections.abc import Sequence

import numpy as np

from saladlab.bots.bot import Bot
from saladlab.bots.match import Match
from saladlab.errors import InputError
from saladlab.rule_files.file import check_trusted
from saladlab.runs.chunks import Chunk, Measure
from saladlab.runs.manifest import MANIFEST
from saladlab.runs.progress import listener
from saladlab.runs.run import Run
from saladlab.runs.tally import Tally
from saladlab.runs.tasks import Task
from saladlab.runs.threads import Threads
from saladlab.words import listing

SAMPLE_GAMES = 200  # at each end of the stored games, for each player count
SAMPLE_MICROSECONDS = 100_000  # which slow bots fill with fewer games, but at least one


def cannot_add(cause: str) -> InputError:
    return InputError(
        f"{cause}, so fresh games cannot join it. Questions that its stored games can answer still work. "
        "For more, undo the change, or simulate a new run in another folder."
    )


def _tally_sameness(one: Chunk, other: Chunk) -> Tally:
    """Only the columns of the first count: a stored run lacks those that were added since."""
    same = all(
        np.array_equal(values, other.tables[table][column], equal_nan=True)
        for table, columns in one.tables.items()
        for column, values in columns.items()
        if column in other.tables[table]
    )
    return {"same": np.array(same)}


def _suspects(match: Match) -> str:
    names = listing(dict.fromkeys(bot.name for bot in match.bots), "or")
    imports = " (or a file that it uses)" if any(bot.script for bot in match.bots) else ""
    return f"bot {names}{imports}, or the code of the rules,"


class Audit:
    """Remembers which runs have been read and which bots have played, in whatever order."""

    def __init__(self, threads: Threads) -> None:
        self._threads = threads
        self._stored: dict[tuple[Run, int], Match] = {}
        self._playing: set[Bot] = set()
        self._reproduced: dict[tuple[Run, int], bool] = {}
        self._doubted: set[Run] = set()

    def admit(self, stored: Sequence[tuple[Run, Match]], fresh: Sequence[Match]) -> None:
        """Refuse unless these fresh games belong with every stored game read so far. A refusal is not remembered."""
        for match in fresh:
            check_trusted(match.rule_files)
        new_bots = {bot for match in fresh for bot in match.bots} - self._playing
        for bot in sorted(new_bots, key=lambda bot: bot.name):
            bot.check_playable()
        playing = self._playing | new_bots
        read = self._stored | {(run, match.players): match for run, match in stored}
        for (run, players), match in read.items():
            if playing.isdisjoint(match.bots):
                self._check_labels(run, match)
            elif not self._reproduces(run, match):
                raise cannot_add(
                    f"{_suspects(match)} has changed since the run in {run.folder or 'memory'} was played "
                    f"(its games with {players} players now come out differently)"
                )
        self._stored, self._playing = read, playing

    def _check_labels(self, run: Run, match: Match) -> None:
        """Only its games can vouch for a manifest that has no fingerprint. A user's bot is never run just for that."""
        if run.manifest.fingerprints or run in self._doubted or match.microseconds > SAMPLE_MICROSECONDS:
            return
        if not any(bot.script or bot.retired for bot in match.bots) and not self._reproduces(run, match):
            self._doubted.add(run)
            listener.get().note(
                f"The settings in {run.folder} no longer give its games: its {MANIFEST} was changed, or "
                f"{_suspects(match)} has changed. These results are from the stored games."
            )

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
