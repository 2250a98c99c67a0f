"""A table's own record of wins, and the bots that stand in for its players."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from saladlab.analysis.budget import affordable
from saladlab.analysis.measures.robustness import EXPERT
from saladlab.analysis.measures.rotations import lineup_wins, rotated_matches, rotation_job, win_share
from saladlab.analysis.search.confirmation import games_asked
from saladlab.analysis.search.results import LineUp
from saladlab.bots.bot import Bot
from saladlab.bots.registry import RANDOM, default_bot, evaluators
from saladlab.bots.spec import read_bot
from saladlab.errors import InputError
from saladlab.limits import MAX_PLAYERS
from saladlab.runs.lab import Lab
from saladlab.scenario.model import Scenario
from saladlab.stats.intervals import Estimate, wilson
from saladlab.words import plain, shorten

ERROR_RATES = (0.03, 0.06, 0.1, 0.15, 0.22, 0.3, 0.45, 0.65, 1)  # the rungs below the top of a ladder
RUNG_GAMES = 6000
LADDER_MICROSECONDS = 6e6
PRIOR_WINS = 0.5  # Jeffreys' prior, so that a player who has yet to win still has a chance


@dataclass(frozen=True)
class WinRecord:
    wins: tuple[int, ...]  # of each player

    def __str__(self) -> str:
        return "-".join(map(str, self.wins))

    @property
    def games(self) -> int:
        return sum(self.wins)

    @property
    def weakest_share(self) -> Estimate:
        """With more than two players, the range allows for any of them having come last."""
        players = len(self.wins)
        return wilson(min(self.wins) / self.games, self.games, 1 if players == 2 else players)

    @property
    def deficits(self) -> np.ndarray:
        """How far each player is behind the best, in log odds."""
        strengths = np.log(np.array(self.wins) + PRIOR_WINS)
        return strengths.max() - strengths


def read_record(typed: str | Sequence[int]) -> WinRecord:
    text = plain("-".join(map(str, typed)) if isinstance(typed, list | tuple) else str(typed))
    words = re.split(r" ?(?:[-:,]|to) ?", text)
    if not (2 <= len(words) <= MAX_PLAYERS and all(re.fullmatch("[0-9]{1,9}", word) for word in words)):
        raise InputError(f"--record cannot be '{shorten(text)}'. Give each player's wins so far, as in 8-2 or 6-3-1.")
    record = WinRecord(tuple(map(int, words)))
    if not record.games:
        raise InputError(f"--record {record} has no games. Play a few first, or give --bots.")
    return record


@dataclass(frozen=True)
class StandIns:
    record: WinRecord
    bots: LineUp  # one for each of its players
    falls_short: bool  # the whole ladder spans less than the record does


def fit_stand_ins(lab: Lab, scenario: Scenario, record: WinRecord) -> StandIns:
    """The best player is the usual bot, and each other is that bot with as many random moves as the record implies.

    Where random play is not weak enough for that, the ladder hangs from the expert.
    """
    tops = [default_bot(scenario.game).name, *([EXPERT] if EXPERT in evaluators(scenario.game) else [])]
    for top in tops:
        deficits = _ladder(lab, scenario, top, len(record.wins))
        if reaches := deficits[-1] >= record.deficits.max():
            break
    rates = np.where(record.deficits > 0, np.interp(record.deficits, deficits, [0, *ERROR_RATES]), 0)
    return StandIns(record, tuple(_rung(scenario, top, round(rate, 2)) for rate in rates), not reaches)


def _rung(scenario: Scenario, top: str, error: float) -> Bot:
    if 0 < error < 1:
        return read_bot(scenario.game, f"{top}:error={error:g}")
    return read_bot(scenario.game, RANDOM if error else top)


def _ladder(lab: Lab, scenario: Scenario, top: str, players: int) -> np.ndarray:
    """How far each rung is behind the top, in log odds, when it is alone at a table of those."""
    rungs, others = [_rung(scenario, top, rate) for rate in ERROR_RATES], [_rung(scenario, top, 0)] * (players - 1)
    rotations = [rotated_matches(scenario, [rung, *others], players) for rung in rungs]
    most = min(games_asked(scenario) or RUNG_GAMES, RUNG_GAMES)
    games = affordable([matches[0] for matches in rotations], most, LADDER_MICROSECONDS)
    sized = replace(scenario, games=games, precision=None, run=None)
    jobs = [rotation_job(sized, matches, games) for matches in rotations]
    lab.run(jobs)
    shares = [
        win_share(job.matches, lineup_wins(job.tally), rung.name).value for job, rung in zip(jobs, rungs, strict=True)
    ]
    wins = np.nan_to_num(shares, nan=1 / players) * games
    deficits = np.log(((games - wins) / (players - 1) + PRIOR_WINS) / (wins + PRIOR_WINS))
    return np.maximum.accumulate([0, *deficits])  # more random moves never help
