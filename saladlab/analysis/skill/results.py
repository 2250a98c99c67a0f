"""A ladder of bots, as typed results."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from saladlab.analysis.entries import NO_COLUMN, Entry, by_players
from saladlab.analysis.measures.rotations import (
    lineup_wins,
    win_share,
)
from saladlab.runs.lab import Job
from saladlab.stats.intervals import Estimate
from saladlab.stats.ladders import UNDECIDED, ladder_verdict, odds


@dataclass(frozen=True, kw_only=True)
class Rung(Entry):
    """One bot alone at a table of the next weaker one, at one player count."""

    range_prefixes = {"win_share": ""}

    players: int
    bot: str
    against: str
    win_share: Estimate
    odds: Estimate
    games: int
    verdict: str = UNDECIDED  # on the whole ladder, at this player count
    decides: bool  # whether the verdict rests on this step
    judged: Estimate = field(metadata=NO_COLUMN)  # the odds, with a range that allows for all the answer's findings


@dataclass(frozen=True)
class Ladder:
    rungs: list[Rung]
    games_for_enough_deals: int | None

    @property
    def games(self) -> dict[int, int]:
        """The most that any rung played, by player count."""
        return {players: max(rung.games for rung in own) for players, own in by_players(self.rungs).items()}


def rung_of(job: Job, bot: str, against: str, decides: bool, comparisons: int) -> Rung:
    players, games = job.match.players, job.done * len(job.matches)
    wins = lineup_wins(job.tally)
    share = win_share(job.matches, wins, bot)
    return Rung(
        players=players,
        bot=bot,
        against=against,
        win_share=share,
        odds=odds(share, players, games),
        games=games,
        decides=decides,
        judged=odds(win_share(job.matches, wins, bot, comparisons), players, games),
    )


def with_verdict(rungs: Sequence[Rung]) -> list[Rung]:
    verdict = ladder_verdict([rung.judged for rung in rungs if rung.decides])
    return [replace(rung, verdict=verdict) for rung in rungs]
