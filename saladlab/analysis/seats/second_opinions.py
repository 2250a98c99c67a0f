"""Seats' win shares under a second bot, and the first player's advantage under each."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from saladlab.analysis.measures import robustness
from saladlab.analysis.measures.robustness import DEPENDS, HOLDS, UNCLEAR, BotJobs, Check
from saladlab.analysis.measures.wins import fairness
from saladlab.analysis.metrics import SHARE
from saladlab.analysis.seats.results import FirstSeat, SeatOrder, seat_order
from saladlab.runs.lab import Job
from saladlab.scenario.model import Scenario
from saladlab.stats.fairness import Fairness
from saladlab.stats.intervals import Estimate

WORST_LAST = (HOLDS, UNCLEAR, DEPENDS)
WEAKEST_FIRST = ("random", "greedy", "casual", "planner", "ismcts", "expert")


def check_seats(first: Fairness, second: Fairness, bot: str, comparisons: int, seats: Iterable[int] = ()) -> Check:
    """Of these seats (from 0; by default all), the one that fares worst. So all must hold for it to."""

    def check(seat: int) -> Check:
        one, other = first.shares[seat], second.shares[seat]
        found = Check.of(f"seat {seat + 1}", bot, one, other, SHARE, first.margin, comparisons, first.comparisons)
        return replace(found, players=len(first.shares))

    def weight(each: Check) -> tuple[int, bool, float]:
        distance = round(abs(each.first.value - first.fair_share), 9)  # two seats are equally far
        return WORST_LAST.index(each.check), each.disagrees, distance

    return max(map(check, sorted(seats) or range(len(first.shares))), key=weight)


def first_seats(played: Sequence[BotJobs], margin: float) -> list[FirstSeat]:
    """By player count, and within that from the weakest bot to the strongest."""
    ladder = sorted(played, key=lambda pair: _skill(pair[0]))
    rows = [_first_seat(scenario, job, margin) for scenario, jobs in ladder for job in jobs]
    return sorted(rows, key=lambda row: row.players)


def _skill(scenario: Scenario) -> int:
    """A bot of unknown skill, or a mixed table, comes last."""
    bot = scenario.bots[0]
    known = len(set(scenario.bots)) == 1 and not bot.script and bot.kind in WEAKEST_FIRST
    return WEAKEST_FIRST.index(bot.kind) if known else len(WEAKEST_FIRST)


def _first_seat(scenario: Scenario, job: Job, margin: float) -> FirstSeat:
    fair = fairness(job.tally, margin)
    share = fair.shares[0]
    return FirstSeat(
        players=job.match.players,
        bot=scenario.describe_bots(),
        win_share=share,
        advantage=Estimate(*(bound - fair.fair_share for bound in share)),
        verdict=fair.verdict,
        games=job.done,
    )


def with_seats_checked(order: SeatOrder, jobs: Sequence[Job], opinions: Sequence[BotJobs]) -> SeatOrder:
    checks = [
        _check(fairness(job.tally, order.margin), fairness(other.tally), second.describe_bots(), len(jobs))
        for second, others in opinions
        for job, other in zip(jobs, others, strict=True)
    ]
    again = seat_order(*opinions[0], order.margin)
    seats = [
        replace(seat, check_win_share=other.win_share) for seat, other in zip(order.seats, again.seats, strict=True)
    ]
    verdicts = [
        replace(verdict, check_verdict=other.verdict, check_gap=other.gap, check=check.check)
        for verdict, other, check in zip(order.verdicts, again.verdicts, checks, strict=False)
    ]
    seconds = [second for second, _ in opinions]
    return replace(
        order,
        seats=seats,
        verdicts=verdicts,
        check_bots=[second.describe_bots() for second in seconds],
        checks=sorted(checks, key=lambda check: check.players or 0),
        first_seats=first_seats([(order.scenario, jobs), *opinions], order.margin),
        expert=robustness.expert_among(seconds, order.scenario),
    )


def _check(first: Fairness, second: Fairness, bot: str, comparisons: int) -> Check:
    """`fair` is a claim about every seat, `unfair` about the best and the worst, and `undecided` about none."""
    if first.verdict == "unfair":
        return check_seats(first, second, bot, comparisons, {int(first.wins.argmax()), int(first.wins.argmin())})
    check = check_seats(first, second, bot, comparisons)
    return check if first.verdict == "fair" else replace(check, check="")
