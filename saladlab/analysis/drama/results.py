"""How early the winner was known, as typed results."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from saladlab.analysis.entries import Entry
from saladlab.runs.lab import Job
from saladlab.scenario.model import Scenario
from saladlab.stats.fairness import seat_comparisons
from saladlab.stats.intervals import Distribution, Estimate, share_of, wilson

FEWEST_STILL_PLAYING = 0.02  # later laps than this describe only freak games


@dataclass(frozen=True, kw_only=True)
class Leader(Entry):
    """How often whoever leads after one lap goes on to win."""

    range_prefixes = {"leader_wins": ""}

    players: int
    round: int  # the lap, one turn each
    leader_wins: Estimate
    games: int
    still_playing: float


@dataclass(frozen=True, kw_only=True)
class Suspense(Entry):
    """How well the winner can be named at halfway, and how close games end, at one player count."""

    players: int
    likeliest_wins: Estimate  # the seat with the best chance at halfway
    likeliest_games: int  # the sample behind that
    best_seat: int
    best_seat_wins: Estimate
    halfway_leader_wins: Estimate
    from_sole_lead: Estimate  # this and the next two are shares of games, and add up to 1
    from_shared_lead: Estimate
    comebacks: Estimate
    margin: Estimate
    median_margin: Estimate
    lead_changes: Estimate


@dataclass(frozen=True, kw_only=True)
class MarginShare(Entry):
    players: int
    margin: int
    share: float


@dataclass(frozen=True)
class Drama:
    scenario: Scenario
    leaders: list[Leader]
    suspense: list[Suspense]
    margins: list[MarginShare]


def drama_of(scenario: Scenario, jobs: Sequence[Job]) -> Drama:
    leaders = [leader for job in jobs for leader in _leaders(job)]
    margins = [
        MarginShare(players=job.match.players, margin=margin, share=count / int(job.tally["finished"]))
        for job in jobs
        for margin, count in job.tally["margin_histogram"].tolist()
    ]
    return Drama(scenario, leaders, [_suspense(job) for job in jobs], margins)


def _leaders(job: Job) -> Iterator[Leader]:
    finished = int(job.tally["finished"])
    for lap, (wins, squares, games) in enumerate(job.tally["leader_by_lap"].tolist(), 1):
        if games >= FEWEST_STILL_PLAYING * finished:
            yield Leader(
                players=job.match.players,
                round=lap,
                leader_wins=share_of(wins, squares, games),
                games=int(games),
                still_playing=games / finished,
            )


def _suspense(job: Job) -> Suspense:
    margins = Distribution.of(job.tally["margin_histogram"])
    wins, squares, games = job.tally["halfway"].tolist()
    alone, behind = int(job.tally["wins_from_sole_lead"]), int(job.tally["comebacks"])
    favourite = job.tally["favourite"].tolist()
    best_seat = int(job.tally["halfway_seats"][0].argmax())
    seat_wins, seat_squares = job.tally["halfway_seats"][:, best_seat].tolist()

    def share_of_games(count: float) -> Estimate:
        return wilson(count / max(games, 1), games)

    return Suspense(
        players=job.match.players,
        likeliest_wins=share_of(*favourite),
        likeliest_games=int(favourite[-1]),
        best_seat=best_seat + 1,
        best_seat_wins=share_of(seat_wins, seat_squares, games, seat_comparisons(job.match.players)),
        halfway_leader_wins=share_of(wins, squares, games),
        from_sole_lead=share_of_games(alone),
        from_shared_lead=share_of_games(games - alone - behind),
        comebacks=share_of_games(behind),
        margin=margins.mean,
        median_margin=margins.quantile(0.5),
        lead_changes=Distribution.of(job.tally["changes_histogram"]).mean,
    )
