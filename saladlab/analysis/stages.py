"""Playing until a question is settled: a group sequential design with doubling stages.

A staged job is judged only at sizes that were fixed before its first game, and its `looks` is how many those are.
Intervals that count `looks` among their comparisons hold at every size at once (Bonferroni), and so under any stopping.
"""

import math
from collections.abc import Callable, Iterable, Sequence

from saladlab.runs.jobs import Job
from saladlab.runs.progress import planned

LOOKS = 4  # each one more widens every interval: four make it up to 27% wider than a single look does
STAGED_MICROSECONDS = 45e6  # of one core, for all the stages of one bot in one question


def in_stages(job: Job, first: int, looks: int = LOOKS, most: float = math.inf) -> Job:
    """Set the job to play `first` games, and then twice as many at each stage that is granted, up to `most`."""
    job.stages = tuple(sorted({int(min(first * 2**stage, most)) for stage in range(looks)}))
    job.games = job.stages[0]
    return job


def most_work(jobs: Iterable[Job], budget: float) -> float:
    """The most that `play_until_settled` can spend on these jobs, in nominal microseconds."""
    costs = [(job.work_until(job.games), job.work_until(job.most_games)) for job in jobs]
    return max(sum(first for first, _ in costs), min(budget, sum(every for _, every in costs)))


def play_until_settled(
    run: Callable[[Sequence[Job]], None], jobs: Sequence[Job], unsettled: Callable[[], Iterable[Job]], budget: float
) -> float:
    """Play every job's first stage, then the next stage of each that is unsettled, for as long as the budget lasts.

    `run` is `Lab.run`, or stands for it. `unsettled` is asked after each stage, and gives the jobs whose further games
    could change the answer, the most important first. A job without stages plays its games once. The budget is in
    nominal microseconds; the first stage counts against it but is always played. Returns what is left of it,
    for claims that should get only what these do not need.
    """
    with planned(most_work(jobs, budget)):
        playing = list(jobs)
        while playing:
            budget -= sum(job.work_until(job.games) for job in playing)
            run(playing)
            playing = _grant_next_stage(unsettled(), budget)
    return max(budget, 0)


def _grant_next_stage(unsettled: Iterable[Job], budget: float) -> list[Job]:
    granted = []
    for job in dict.fromkeys(unsettled):
        size = next((size for size in job.stages if size > job.games), None)
        has_failed = job.done < job.games
        if size and not has_failed and job.work_until(size) <= budget:
            budget -= job.work_until(size)
            job.games = size
            granted.append(job)
    return granted
