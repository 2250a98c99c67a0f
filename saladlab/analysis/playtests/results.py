"""All that was found about a table's plays."""

from collections.abc import Sequence
from dataclasses import dataclass

from saladlab.analysis.playtests.differences import DIFFERS, MeanStanding, SeatWins
from saladlab.analysis.playtests.nearest_bot import Resemblance
from saladlab.analysis.playtests.pace import Pace
from saladlab.analysis.playtests.usage import Usage
from saladlab.engine.game import Standing


@dataclass(frozen=True)
class Playtests:
    standing: Standing
    usage: Usage
    seats: list[SeatWins]
    means: list[MeanStanding]
    paces: list[Pace]
    bots: list[Resemblance]
    why_no_bots: str


def any_differs(rows: Sequence[SeatWins | MeanStanding]) -> bool:
    return any(row.judgement.verdict == DIFFERS for row in rows)
