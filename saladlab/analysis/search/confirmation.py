"""Playing a search's winners again on a fresh seed, since the best of many owes part of its lead to chance."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from saladlab.analysis.budget import Demand, fresh_seed, games_within, two_digits
from saladlab.analysis.metrics import Metric
from saladlab.analysis.search.results import CandidateResult
from saladlab.analysis.search.rule_changes import Candidate
from saladlab.analysis.search.scoreboard import Scoreboard
from saladlab.analysis.stages import LOOKS, in_stages, play_until_settled
from saladlab.runs.jobs import Job
from saladlab.scenario.model import Scenario
from saladlab.stats.fairness import EVEN, NEARLY, NEARLY_EVEN, Fairness

FIRST_STAGE_GAMES = 12_500
FIRST_STAGE_PART = 0.1  # of the time, at most: a slow bot's last stage then leaves a fifth of it to the quick ones

Unsettled = Callable[[CandidateResult], Iterable[Job]]  # the jobs whose further games could change the answer


def games_asked(scenario: Scenario) -> int | None:
    """The size of the confirmation, if the user gave it as a number of games or as a precision."""
    return math.ceil((100 / scenario.precision) ** 2) if scenario.precision else scenario.games


def fresh_scoreboard(search: Scoreboard, metrics: Sequence[Metric] = ()) -> Scoreboard:
    """An empty scoreboard, on deals that the search never sees."""
    scenario = replace(search.scenario, seed=fresh_seed(search.scenario.seed), run=None)
    precision = scenario.precision / 100 if scenario.precision else None
    return Scoreboard(search.lab, scenario, search.line_ups, search.margin, precision, metrics or search.metrics)


def confirm(
    fresh: Scoreboard,
    candidate: Candidate,
    players: int,
    unsettled: Unsettled,
    seconds: float = math.inf,
    *,
    first_stage: int = FIRST_STAGE_GAMES,
    past_asked: bool = False,
    open_ended: bool = False,
) -> float:
    """Have every line-up play the candidate, in stages within so many nominal seconds. Returns the seconds spent.

    If the user set a number of games, the first line-up plays them, and the others as many as the time allows.
    Stages follow only with `past_asked`. A precision is reached by all, however long it takes.
    With `open_ended`, each line-up has stages of its own for about all the seconds, and `unsettled` alone ends them.
    Such a confirmation can be taken up again.
    """
    is_begun = fresh.has_played(candidate, players)
    if is_begun and not open_ended:
        return 0
    setups = {fresh.job(setup): setup for setup in fresh.setups(candidate, players)}
    fresh.jobs |= {setup: job for job, setup in setups.items()}
    jobs, asked = list(setups), games_asked(fresh.scenario)
    for job in [] if is_begun else jobs:  # stages are fixed before the first game
        first = _games_in(FIRST_STAGE_PART * seconds, job, first_stage)
        fitting = 1 + int(math.log2(seconds * 1e6 / (first * job.microseconds))) if open_ended else 0
        in_stages(job, first, max(LOOKS + open_ended, fitting))
        if asked:
            job.games = asked if job is jobs[0] or fresh.precision else _games_in(seconds / 2, job, asked)
            later = [size for size in job.stages if size > job.games and past_asked and not fresh.precision]
            job.stages = (job.games, *later)

    def still_open() -> Iterable[Job]:
        return unsettled(fresh.result(candidate, players)) if fresh.has_played(candidate, players) else ()

    def run(playing: Sequence[Job]) -> None:
        fresh.run({setups[job]: job.games for job in playing})

    before = _seconds_played(jobs)
    play_until_settled(run, jobs, still_open, math.inf if open_ended else seconds * 1e6)
    return _seconds_played(jobs) - before


def _seconds_played(jobs: Iterable[Job]) -> float:
    return sum(job.done * job.microseconds for job in jobs) / 1e6


def _games_in(seconds: float, job: Job, most: int) -> int:
    return games_within(seconds * 1e6, Demand(job.microseconds, most=most), two_digits)


def without_verdict(result: CandidateResult) -> list[Job]:
    """While the seats are shown to be neither fair nor unfair, the jobs of the line-ups that are undecided."""
    if result.verdict != "undecided" or not all(seats.finished for seats in result.by_bot):
        return []
    return [job for job, seats in zip(result.jobs, result.by_bot, strict=True) if seats.verdict != "fair"]


def short_of_best_grade(result: CandidateResult, *, is_patient: bool = True) -> list[Job]:
    """The jobs that stand between a candidate and the best grade that all its line-ups may yet reach.

    Those that have yet to show nearly even seats go first, one at a time from the cheapest, since any can fail it.
    Even seats are a lesser gain, and are sought only where the usual stages may show them.
    Without patience there are none once a gap, as it stands, is too wide for its last stage.
    """
    if not all(seats.finished for seats in result.by_bot):
        return []
    by_job = dict(zip(result.jobs, result.by_bot, strict=True))
    in_doubt = [job for job, seats in by_job.items() if seats.grade not in (EVEN, NEARLY_EVEN)]
    if in_doubt:
        is_lost = any(_is_out_of_reach(by_job[job], job, is_patient) for job in in_doubt)
        if (is_lost and result.verdict == "unfair") or any(job.done >= job.most_games for job in in_doubt):
            return []
        return [min(in_doubt, key=lambda job: job.done * job.microseconds)]
    nearly = [job for job, seats in by_job.items() if seats.grade == NEARLY_EVEN]
    return [] if any(by_job[job].is_settled(job.stages[:LOOKS][-1] / job.done) for job in nearly) else nearly


def _is_out_of_reach(seats: Fairness, job: Job, with_luck: bool) -> bool:
    """Whether the last stage would not show nearly even seats, with very lucky games to come or with no luck.

    This is stochastic curtailment. Giving up early makes no range less sure.
    """
    doubt, played = seats.gap.high - seats.gap.value, min(1 / job.growth, 1)
    last_gap = seats.gap.value - with_luck * doubt * math.sqrt(1 - played)
    return last_gap + doubt * math.sqrt(played) > NEARLY * seats.margin
