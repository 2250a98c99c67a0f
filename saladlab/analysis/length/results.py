"""How long the games lasted, as typed results."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from saladlab.analysis.entries import NO_COLUMN, Entry, Row
from saladlab.analysis.measures.lengths import Turns, forced_share, turns_of
from saladlab.runs.lab import Job
from saladlab.scenario.model import Scenario
from saladlab.stats.intervals import Estimate


@dataclass(frozen=True, kw_only=True)
class Length(Entry):
    """A lap is one turn each; its columns end in `_rounds`."""

    players: int
    games: int
    turns: Turns
    no_choice: Estimate
    seconds_per_turn: float | None = field(metadata=NO_COLUMN)

    def laps(self, turns: Estimate) -> float:
        return turns.value / self.players

    def minutes(self, turns: Estimate) -> float | None:
        return turns.value * self.seconds_per_turn / 60 if self.seconds_per_turn else None

    def as_row(self) -> Row:
        row = super().as_row()
        for name in ("mean", "median", "p90", "p99"):
            turns = getattr(self.turns, name)
            row[f"{name}_rounds"] = self.laps(turns)
            if self.seconds_per_turn:
                row[f"{name}_minutes"] = self.minutes(turns)
        return row


@dataclass(frozen=True, kw_only=True)
class LengthShare(Entry):
    players: int
    turns: int
    games: int
    share: float


@dataclass(frozen=True, kw_only=True)
class LongGame(Entry):
    players: int
    game: int
    turns: int


@dataclass(frozen=True)
class Lengths:
    scenario: Scenario
    lengths: list[Length]
    distribution: list[LengthShare]
    longest: list[LongGame]
    stalled_rounds: dict[int, float]  # by player count: the share of games with a result, but an unfinished round


def lengths_of(scenario: Scenario, jobs: Sequence[Job], seconds: float | None = None) -> Lengths:
    lengths, distribution, longest = [], [], []
    for job in jobs:
        players, tally = job.match.players, job.tally
        lengths.append(
            Length(
                players=players,
                games=job.done,
                turns=turns_of(tally),
                no_choice=forced_share(tally),
                seconds_per_turn=seconds,
            )
        )
        for turns, count in tally["turns_histogram"].tolist():
            distribution.append(LengthShare(players=players, turns=turns, games=count, share=count / job.done))
        for turns, game in tally["longest_top"].tolist():
            longest.append(LongGame(players=players, game=game, turns=turns))
    stalled = {job.match.players: int(job.tally.get("with_stalled_round", 0)) / job.done for job in jobs}
    return Lengths(scenario, lengths, distribution, longest, stalled)
