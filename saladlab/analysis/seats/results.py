"""Each seat's win share and each player count's verdict, as typed results."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from saladlab.analysis.entries import NO_COLUMN, Entry
from saladlab.analysis.measures.robustness import Check, Consensus
from saladlab.analysis.measures.wins import fairness_of
from saladlab.runs.lab import Job
from saladlab.scenario.model import Scenario
from saladlab.stats.fairness import DEFAULT_MARGIN, Fairness
from saladlab.stats.intervals import Estimate, mean_of, share_of, wilson


@dataclass(frozen=True, kw_only=True)
class FirstSeat(Entry):
    """How the first player fares with one bot, at one player count."""

    range_prefixes = {"win_share": ""}

    players: int
    bot: str
    win_share: Estimate
    advantage: Estimate  # over an even share
    verdict: str  # on all the seats
    grade: str
    games: int


@dataclass(frozen=True, kw_only=True)
class SeatFigures(Entry):
    """How one seat fares at one player count."""

    range_prefixes = {"win_share": "", "check_win_share": "check_"}

    players: int
    seat: int
    win_share: Estimate  # in finished games
    worst_low: float  # had it won none of the unfinished games
    worst_high: float  # had it won them all
    turns: Estimate
    standing: Mapping[str, Estimate]  # under the game's name for it
    check_win_share: Estimate | None = None


@dataclass(frozen=True, kw_only=True)
class SeatVerdict(Entry):
    """Whether the seats are fair at one player count."""

    players: int
    verdict: str
    grade: str
    gap: Estimate
    noise_floor: float
    games: int
    games_needed: int | None
    unfinished: float
    shared: float
    tie_break: Estimate
    check_verdict: str | None = None
    check_grade: str | None = None
    check_gap: Estimate | None = None
    check: str | None = None
    conclusion: str | None = None


@dataclass(frozen=True, kw_only=True)
class SeatConsensus(Consensus):
    """The seats at one player count, over all the bots. The sizes are one seat's win shares."""

    seat: int = field(metadata=NO_COLUMN)
    side: int = field(metadata=NO_COLUMN)  # AHEAD or BEHIND if every bot finds the seats unfair so, and otherwise 0
    states: Mapping[str, tuple[str, str]] = field(metadata=NO_COLUMN)  # each bot's verdict and grade


@dataclass(frozen=True)
class SeatOrder:
    """All that `seats` found, with any second opinions."""

    scenario: Scenario
    margin: float
    seats: list[SeatFigures]
    verdicts: list[SeatVerdict]
    check_bots: list[str] = field(default_factory=list)
    checks: list[Check] = field(default_factory=list)
    first_seats: list[FirstSeat] = field(default_factory=list)
    consensus: list[SeatConsensus] = field(default_factory=list)


def seat_order(scenario: Scenario, jobs: Sequence[Job], margin: float = DEFAULT_MARGIN) -> SeatOrder:
    judged = [(job, fairness_of(job, margin)) for job in jobs]
    seats = [_seat(job, fair, index) for job, fair in judged for index in range(job.match.players)]
    return SeatOrder(scenario, margin, seats, [_verdict(job, fair) for job, fair in judged])


def _seat(job: Job, fair: Fairness, index: int) -> SeatFigures:
    def mean(key: str) -> Estimate:
        total, squares = job.tally[key][:, index]
        return mean_of(total, squares, job.done)

    wins, squares = job.tally["wins"][:, index]
    unfinished = job.done - fair.finished
    return SeatFigures(
        players=job.match.players,
        seat=index + 1,
        win_share=fair.shares[index],
        worst_low=share_of(wins, squares, job.done, fair.comparisons).low,
        worst_high=share_of(wins + unfinished, squares + unfinished, job.done, fair.comparisons).high,
        turns=mean("seat_turns"),
        standing={job.match.game.standing.column: mean("seat_standing")},
    )


def _verdict(job: Job, fair: Fairness) -> SeatVerdict:
    undecided = fair.verdict == "undecided" and fair.finished > 0
    return SeatVerdict(
        players=job.match.players,
        verdict=fair.verdict,
        grade=fair.grade,
        gap=fair.gap,
        noise_floor=fair.noise_floor,
        games=job.done,
        games_needed=round(fair.games_needed * job.done / fair.finished) if undecided else None,
        unfinished=1 - fair.finished / job.done,
        shared=int(job.tally["shared"]) / job.done,
        tie_break=wilson(int(job.tally["tie_broken"]) / job.done, job.done),
    )
