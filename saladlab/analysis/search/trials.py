"""The games that a search has played with each set of rule changes, all on the same deals."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from saladlab.analysis.measures.wins import WINS
from saladlab.bots.bot import Bot
from saladlab.engine.options import show_value
from saladlab.errors import InputError
from saladlab.runs.chunks import Measure
from saladlab.runs.lab import Job, Lab
from saladlab.runs.tally import Tally
from saladlab.scenario.model import Scenario
from saladlab.words import counted

BATCH = 64  # matches whose records are in memory at once
MOST_UNFINISHED = 0.01

Changes = tuple[tuple[str, Any], ...]  # rules and their values


@dataclass(frozen=True)
class Trial:
    players: int
    changes: Changes
    bots: tuple[Bot, ...]


def with_changes(scenario: Scenario, changes: Mapping[int, Changes]) -> Scenario:
    """With these rules for each player count, and no variants."""
    by_players = dict(scenario.rules_by_players)
    for players, own in changes.items():
        by_players[players] = {**by_players.get(players, {}), **dict(own)}
    return replace(scenario, rules_by_players=by_players, players=scenario.player_counts, variants={}, run=None)


def as_typed(changes: Changes) -> str:
    return " ".join(f"{name}={show_value(value)}" for name, value in changes)


def unfinished_share(tally: Tally) -> float:
    return 1 - int(tally["finished"]) / int(tally["games"])


@dataclass
class Trials:
    lab: Lab
    scenario: Scenario
    measures: Sequence[Measure]  # besides wins
    tallies: dict[Trial, Tally] = field(default_factory=dict)
    problems: dict[Trial, InputError] = field(default_factory=dict)  # why each of the rest cannot be played

    def job(self, trial: Trial, games: int) -> Job:
        changed = with_changes(self.scenario, {trial.players: trial.changes})
        match = replace(changed, bots=trial.bots).match(trial.players)
        return Job((match,), (WINS, *self.measures), games, tally=self.tallies.get(trial, {}))

    def games(self, trials: Iterable[Trial]) -> int:
        return sum(int(self.tallies[trial]["games"]) for trial in trials if trial in self.tallies)

    def play(self, wanted: Mapping[Trial, int]) -> None:
        """Bring each trial up to so many games, or note why that cannot be done."""
        waiting = [trial for trial in wanted if trial not in self.problems and self.games([trial]) < wanted[trial]]
        for start in range(0, len(waiting), BATCH):
            jobs = {}
            for trial in waiting[start : start + BATCH]:
                try:
                    jobs[trial] = self.job(trial, wanted[trial])
                except InputError as error:
                    self._refuse(trial, error)
            self._run(jobs)

    def why_none_played(self, players: int) -> str:
        """A sentence if there were candidates and each was refused or stalled, and otherwise nothing."""
        played = [tally for trial, tally in self.tallies.items() if trial.changes and trial.players == players]
        if any(unfinished_share(tally) <= MOST_UNFINISHED for tally in played):
            return ""
        reasons = [f"{counted(len(played), 'candidate')} left too many games unfinished."] if played else []
        if refused := [trial for trial in self.problems if trial.players == players]:
            cause = str(self.problems[refused[0]]).removeprefix(f"{players} players: ")
            reasons.append(
                f"{counted(len(refused), 'candidate')} could not be played, such as {as_typed(refused[0].changes)}: "
                f"{cause}"
            )
        return " ".join(reasons)

    def _run(self, jobs: Mapping[Trial, Job]) -> None:
        """A user's rule file or bot may fail under one candidate, which must not end the search."""
        try:
            self.lab.run(list(jobs.values()))
        except InputError as error:
            if len(jobs) == 1:
                self._refuse(next(iter(jobs)), error)
                return
            for trial, job in jobs.items():
                self._run({trial: job})
        else:
            self.tallies |= {trial: job.tally for trial, job in jobs.items()}

    def _refuse(self, trial: Trial, error: InputError) -> None:
        if not trial.changes:
            raise error  # the user's own settings
        self.problems[trial] = error
        self.tallies.pop(trial, None)
