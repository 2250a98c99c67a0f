"""Does going first matter?"""

from collections.abc import Sequence
from typing import Any, Unpack

from saladlab.analysis.answer import Answer, Question
from saladlab.analysis.measures import robustness
from saladlab.analysis.measures.robustness import BotJobs, CheckWith
from saladlab.analysis.options import check_option, margin_option, read_margin
from saladlab.analysis.seats.charts import proving_plot, seats_plots
from saladlab.analysis.seats.measure import seat_jobs, unsettled_seats
from saladlab.analysis.seats.results import SeatOrder, seat_order
from saladlab.analysis.seats.second_opinions import with_seats_checked
from saladlab.analysis.seats.summary import certainty, next_step, seats_point
from saladlab.analysis.seats.tables import seats_tables
from saladlab.analysis.seats.words import seats_words
from saladlab.analysis.stages import STAGED_MICROSECONDS, play_until_settled
from saladlab.analysis.wording.summary import Summary
from saladlab.runs.lab import Job, Lab
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.model import Scenario
from saladlab.scenario.settings import Settings


def seats(
    source: Source, *, margin: float | str | None = None, check_with: CheckWith = None, **settings: Unpack[Settings]
) -> Answer:
    """Win share by seat, with a verdict and a grade. Tables: `seats` and `verdicts`.

    Seats are fair when all lie within `margin` percentage points (2 by default) of an even share.
    `check_with` adds `first_player`, `seat_checks` and `seat_conclusions`.
    """
    scenario = open_source(source, **settings)
    tolerance = read_margin(margin)
    seconds = robustness.second_opinions(scenario, check_with)
    by_bot = [seat_jobs(each, tolerance) for each in (scenario, *seconds)]
    with Lab(settings) as lab:
        every_job = [job for jobs in by_bot for job in jobs]
        budget = STAGED_MICROSECONDS * len(by_bot)
        play_until_settled(lab.run, every_job, lambda: unsettled_seats(by_bot, tolerance), budget)
    jobs, opinions = by_bot[0], list(zip(seconds, by_bot[1:], strict=True))
    return answer_seats(scenario, jobs, tolerance, opinions, check_option(check_with, seconds))


def answer_seats(
    scenario: Scenario, jobs: Sequence[Job], margin: float, opinions: Sequence[BotJobs], options: Sequence[str] = ()
) -> Answer:
    order = seat_order(scenario, jobs, margin)
    details: dict[str, Any] = {"margin": margin}
    if opinions:
        order = with_seats_checked(order, jobs, opinions)
        details["check_bots"] = ", ".join(order.check_bots)
    return QUESTION.answer(order, scenario, jobs, options=[*margin_option(margin), *options], details=details)


def seats_summary(order: SeatOrder) -> Summary:
    step, command = next_step(order)
    return Summary(
        points=[seats_point(order)],
        certainty=certainty(order),
        next_step=step,
        next_command=command,
        charts=[proving_plot(order)],
    )


QUESTION = Question("seats", "Does going first matter?", seats_words, seats_tables, seats_plots, summary=seats_summary)
