"""Seats' win shares under a second bot, and the first player's advantage under each."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from saladlab.analysis.measures.robustness import DEPENDS, UNCLEAR, BotJobs, Check, size_span
from saladlab.analysis.measures.wins import fairness_of
from saladlab.analysis.metrics import SHARE
from saladlab.analysis.seats.results import FirstSeat, SeatConsensus, SeatOrder, seat_order
from saladlab.runs.lab import Job
from saladlab.scenario.model import Scenario
from saladlab.stats.conclusions import AHEAD, BEHIND, HOLDS, seat_conclusion, standout_seat
from saladlab.stats.fairness import Fairness, worst_grade
from saladlab.stats.intervals import Estimate

WORST_LAST = (HOLDS, UNCLEAR, DEPENDS)
WEAKEST_FIRST = ("random", "greedy", "casual", "planner", "ismcts", "expert")


def check_seats(first: Fairness, second: Fairness, bot: str, comparisons: int, seats: Iterable[int] = ()) -> Check:
    """Of these seats (from 0; by default all), the one whose `check` is worst. The conclusion is on all seats."""
    conclusion = seat_conclusion([first, second])

    def check(seat: int) -> Check:
        one, other = first.shares[seat], second.shares[seat]
        found = Check.of(f"seat {seat + 1}", bot, one, other, SHARE, first.margin, comparisons, first.comparisons)
        return replace(found, players=len(first.shares), conclusion=conclusion)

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
    fair = fairness_of(job, margin)
    share = fair.shares[0]
    return FirstSeat(
        players=job.match.players,
        bot=scenario.describe_bots(),
        win_share=share,
        advantage=Estimate(*(bound - fair.fair_share for bound in share)),
        verdict=fair.verdict,
        grade=fair.grade,
        games=job.done,
    )


def with_seats_checked(order: SeatOrder, jobs: Sequence[Job], opinions: Sequence[BotJobs]) -> SeatOrder:
    margin = order.margin
    checks = [
        _check(fairness_of(job, margin), fairness_of(other, margin), second.describe_bots(), len(jobs))
        for second, others in opinions
        for job, other in zip(jobs, others, strict=True)
    ]
    again = seat_order(*opinions[0], order.margin)
    seats = [
        replace(seat, check_win_share=other.win_share) for seat, other in zip(order.seats, again.seats, strict=True)
    ]
    verdicts = [
        replace(
            verdict,
            check_verdict=other.verdict,
            check_grade=other.grade,
            check_gap=other.gap,
            check=check.check,
            conclusion=check.conclusion,
        )
        for verdict, other, check in zip(order.verdicts, again.verdicts, checks, strict=False)
    ]
    played = [(order.scenario, jobs), *opinions]
    by_count = [
        {scenario.describe_bots(): fairness_of(own[place], margin) for scenario, own in played}
        for place in range(len(jobs))
    ]
    return replace(
        order,
        seats=seats,
        verdicts=verdicts,
        check_bots=[second.describe_bots() for second, _ in opinions],
        checks=sorted(checks, key=lambda check: check.players or 0),
        first_seats=first_seats(played, margin),
        consensus=[_consensus(by_bot) for by_bot in by_count],
    )


def _consensus(by_bot: Mapping[str, Fairness]) -> SeatConsensus:
    """Told by the seat that stands out for every bot, or else by the first seat."""
    judged = list(by_bot.values())
    standouts = [(seat, side) for side in (AHEAD, BEHIND) if (seat := standout_seat(judged, side)) is not None]
    seat, side = standouts[0] if standouts and all(each.verdict == "unfair" for each in judged) else (0, 0)
    sizes = {bot: each.shares[seat].value for bot, each in by_bot.items()}
    smallest, largest = size_span(sizes)
    return SeatConsensus(
        players=len(judged[0].shares),
        finding=f"seat {seat + 1}",
        conclusion=seat_conclusion(judged),
        grade=worst_grade(each.grade for each in judged),
        smallest=smallest,
        largest=largest,
        unit=SHARE,
        sizes=sizes,
        conclusions={bot: seat_conclusion([judged[0], each]) for bot, each in list(by_bot.items())[1:]},
        seat=seat + 1,
        side=side,
        states={bot: (each.verdict, each.grade) for bot, each in by_bot.items()},
    )


def _check(first: Fairness, second: Fairness, bot: str, comparisons: int) -> Check:
    """`fair` is a claim about every seat, `unfair` about the best and the worst, and `undecided` about none."""
    if first.verdict == "unfair":
        return check_seats(first, second, bot, comparisons, {int(first.wins.argmax()), int(first.wins.argmin())})
    check = check_seats(first, second, bot, comparisons)
    return check if first.verdict == "fair" else replace(check, check="")
