"""Seats' win shares under a second bot, and the first player's advantage under each."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from saladlab.analysis.entries import Entry
from saladlab.analysis.measures.robustness import DEPENDS, HOLDS, UNCLEAR, BotJobs, Check
from saladlab.analysis.measures.wins import fairness
from saladlab.analysis.metrics import SHARE
from saladlab.runs.lab import Job
from saladlab.scenario.model import Scenario
from saladlab.stats.fairness import Fairness
from saladlab.stats.intervals import Estimate

WORST_LAST = (HOLDS, UNCLEAR, DEPENDS)
WEAKEST_FIRST = ("random", "greedy", "casual", "planner", "ismcts", "expert")


@dataclass(frozen=True, kw_only=True)
class FirstSeat(Entry):
    """How the first player fares with one bot, at one player count."""

    range_prefixes = {"win_share": ""}

    players: int
    bot: str
    win_share: Estimate
    advantage: Estimate  # over an even share
    verdict: str  # on all the seats
    games: int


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
