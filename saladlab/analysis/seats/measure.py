"""Playing until every bot's seats are graded, and it is known whether the bots agree."""

from collections.abc import Sequence

from saladlab.analysis.budget import is_size_open
from saladlab.analysis.measures.standings import SEATS
from saladlab.analysis.measures.wins import KNOWN_TO, fairness_of, first_stages, is_graded, plan_jobs
from saladlab.analysis.stages import in_stages
from saladlab.runs.lab import Job
from saladlab.scenario.model import Scenario
from saladlab.stats.conclusions import UNSETTLED, seat_conclusion


def seat_jobs(scenario: Scenario, margin: float) -> list[Job]:
    """A job for each player count, in stages unless the number of games has been set."""
    jobs = plan_jobs(scenario, [SEATS])
    for job, first in zip(jobs, first_stages(jobs, margin), strict=True):
        if is_size_open(scenario, job.match.players):
            in_stages(job, first)
    return jobs


def unsettled_seats(by_bot: Sequence[Sequence[Job]], margin: float) -> list[Job]:
    """From each bot's jobs, by player count. Answers lead with the fewest players, so those come first."""
    return [job for jobs in zip(*by_bot, strict=True) for job in _unsettled_at_one_count(jobs, margin)]


def _unsettled_at_one_count(jobs: Sequence[Job], margin: float) -> list[Job]:
    by_bot = [fairness_of(job, margin) for job in jobs]
    widths = [each.half_width for each in by_bot]
    is_disputed = len(jobs) > 1 and seat_conclusion(by_bot) == UNSETTLED
    return [
        job
        for job, width in zip(jobs, widths, strict=True)
        # A bot that is known far better than another adds little to a comparison of the two.
        if width > KNOWN_TO or not is_graded(job, margin) or (is_disputed and width > max(widths) / 2)
    ]
