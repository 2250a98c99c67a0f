"""The games that each candidate has played. All are on the same deals, so that they compare well."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from saladlab.analysis.budget import Demand, allocate, two_digits
from saladlab.analysis.measures.lengths import LENGTH
from saladlab.analysis.measures.wins import WINS, seat_half_width
from saladlab.analysis.metrics import UNFINISHED, Metric, metric_measure, quick_metrics, seatings_for
from saladlab.analysis.search.results import CandidateResult, LineUp
from saladlab.analysis.search.rule_changes import PRESENT_RULES, Candidate, as_typed, settings_of, with_candidates
from saladlab.errors import InputError
from saladlab.runs.lab import Job, Lab
from saladlab.scenario.model import Scenario
from saladlab.words import counted

BATCH = 64  # matches whose records are in memory at once
MOST_UNFINISHED = 0.01  # a candidate that leaves more of its games unfinished stalls
QUICK = 5  # bots are quick if they cost no more than so many times the first


@dataclass(frozen=True)
class Setup:
    """A candidate at one table. Candidates that come to the same rules there are one setup, and share their games."""

    players: int
    bots: LineUp
    settings: frozenset[tuple[str, object]]
    candidate: Candidate = field(compare=False)


@dataclass
class Scoreboard:
    """Common random numbers: game N of every candidate has the same deal, from the scenario's seed."""

    lab: Lab
    scenario: Scenario
    line_ups: Sequence[LineUp]  # the first is the scenario's own, which searches
    margin: float
    precision: float | None = None  # if set, every sample goes on until its seats' shares are known so well
    metrics: Sequence[Metric] = ()  # measured besides the quick ones
    jobs: dict[Setup, Job] = field(default_factory=dict)
    problems: dict[Setup, InputError] = field(default_factory=dict)  # why each of the rest cannot be played

    def setup(self, candidate: Candidate, players: int, bots: LineUp | None = None) -> Setup:
        return Setup(players, bots or self.line_ups[0], frozenset(settings_of(candidate).items()), candidate)

    def setups(self, candidate: Candidate, players: int) -> list[Setup]:
        return [self.setup(candidate, players, bots) for bots in self.line_ups]

    def result(self, candidate: Candidate, players: int) -> CandidateResult:
        setups = self.setups(candidate, players)
        for setup in setups:
            if setup in self.problems:
                raise self.problems[setup]
        played = [setup for setup in setups if setup in self.jobs]
        names = [", ".join(bot.name for bot in setup.bots) for setup in played]
        return CandidateResult([self.jobs[setup] for setup in played], names, self.margin)

    def has_played(self, candidate: Candidate, players: int) -> bool:
        """Whether the scenario's line-up has played it, and no other failed to."""
        setups = self.setups(candidate, players)
        return setups[0] in self.jobs and not any(setup in self.problems for setup in setups)

    def candidates(self, players: int) -> list[Candidate]:
        """All candidates that have been played at this count, the present rules included."""
        tried = [setup.candidate for setup in self.jobs if setup.players == players]
        return [candidate for candidate in self.distinct(tried, players) if self.has_played(candidate, players)]

    def games_played(self, players: int) -> int:
        return sum(job.done for setup, job in self.jobs.items() if setup.players == players)

    def distinct(self, candidates: Iterable[Candidate], players: int) -> list[Candidate]:
        """The candidates, without any that comes to the same rules as an earlier one."""
        return [setup.candidate for setup in dict.fromkeys(self.setup(each, players) for each in candidates)]

    def expected_length(self, candidate: Candidate, players: int) -> int:
        """How many of today's games one of its games lasts, as far as its changes have been played alone."""
        alone = [self.result((change,), players) for change in candidate if self.has_played((change,), players)]
        ratio = math.prod(result.mean_turns / self.result(PRESENT_RULES, players).mean_turns for result in alone)
        return max(round(ratio), 1)

    def quick_line_ups(self, players: int) -> list[LineUp]:
        most = QUICK * self._seconds(players, self.line_ups[0])
        return [bots for bots in self.line_ups if self._seconds(players, bots) <= most]

    def play(
        self, players: int, demands: Mapping[Candidate, Demand], line_ups: Sequence[LineUp], seconds: float = math.inf
    ) -> None:
        """Share so many nominal seconds of one core among the demands, whose costs are in games of today's length.

        Each line-up's time goes as the root of its cost, which makes their summed variance least.
        """
        roots = {bots: math.sqrt(self._seconds(players, bots) * self._games_a_deal(players, bots)) for bots in line_ups}
        wanted: dict[Setup, int] = {}
        for bots, root in roots.items():
            granted = allocate(seconds / sum(roots.values()) / root, list(demands.values()), two_digits)
            wanted |= {self.setup(each, players, bots): games for each, games in zip(demands, granted, strict=True)}
        waiting = [(setup, games) for setup, games in wanted.items() if self._lacks(setup, games)]
        for start in range(0, len(waiting), BATCH):
            self.run(dict(waiting[start : start + BATCH]))

    def job(self, setup: Setup) -> Job:
        """The setup's job with its games so far, or else a new one."""
        if setup in self.jobs:
            return self.jobs[setup]
        changed = with_candidates(self.scenario, {setup.players: setup.candidate})
        match = replace(changed, bots=setup.bots).match(setup.players)
        metrics = self._metrics_for(setup.bots)
        measure = metric_measure(metrics, WINS, LENGTH)
        return Job((match, *seatings_for(metrics, match)), (measure,), 0, (), self.precision, seat_half_width)

    def run(self, wanted: Mapping[Setup, int]) -> None:
        """Bring each setup to so many games. One that is impossible, or makes a user's code fail, becomes a problem."""
        try:
            for setup, games in wanted.items():
                self.jobs[setup] = self.job(setup)
                self.jobs[setup].games = games
            self.lab.run([self.jobs[setup] for setup in wanted])
        except InputError as error:
            first, *others = wanted
            if others:
                for setup, games in wanted.items():
                    self.run({setup: games})
            elif first.settings:
                self.problems[first] = error
                self.jobs.pop(first, None)
            else:
                raise  # the fault is in the user's own settings

    def why_none_played(self, players: int) -> str:
        """A sentence if there were candidates and each was refused or stalled, and otherwise nothing."""
        played = [job.tally for setup, job in self.jobs.items() if setup.settings and setup.players == players]
        if any(UNFINISHED.value(tally) <= MOST_UNFINISHED for tally in played):
            return ""
        reasons = [f"{counted(len(played), 'candidate')} left too many games unfinished."] if played else []
        if refused := [setup for setup in self.problems if setup.players == players]:
            example = as_typed(refused[0].candidate)
            cause = str(self.problems[refused[0]]).removeprefix(f"{players} players: ")
            reasons.append(f"{counted(len(refused), 'candidate')} could not be played, such as {example}: {cause}")
        return " ".join(reasons)

    def _seconds(self, players: int, bots: LineUp) -> float:
        """The nominal cost of one game by the present rules."""
        return self.job(self.setup(PRESENT_RULES, players, bots)).match.microseconds / 1e6

    def _games_a_deal(self, players: int, bots: LineUp) -> int:
        match = self.job(self.setup(PRESENT_RULES, players, bots)).match
        return 1 + len(seatings_for(self._metrics_for(bots), match))

    def _metrics_for(self, bots: LineUp) -> list[Metric]:
        """A metric with bots of its own is the same for every line-up, so only the first measures it."""
        own = [metric for metric in self.metrics if bots == self.line_ups[0] or not metric.seatings]
        return list(dict.fromkeys([*quick_metrics(self.scenario.game), *own]))

    def _lacks(self, setup: Setup, games: int) -> bool:
        return setup not in self.problems and (setup not in self.jobs or self.jobs[setup].done < games)
