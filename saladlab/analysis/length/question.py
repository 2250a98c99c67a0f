"""Will it drag or stall?"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Unpack

from saladlab.analysis.answer import Answer, Question, Words
from saladlab.analysis.entries import NO_COLUMN, Entry, Row
from saladlab.analysis.measures.lengths import CHOICES, LENGTH, Turns, forced_share, turns_of
from saladlab.analysis.measures.wins import has_turn_log, play
from saladlab.analysis.options import pace_option, read_pace
from saladlab.analysis.wording import plots, tables
from saladlab.analysis.wording.phrases import rare_percent, turns_text
from saladlab.analysis.wording.tables import Column, Table
from saladlab.runs.lab import Job, Lab
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.model import Scenario
from saladlab.scenario.settings import Settings
from saladlab.stats.intervals import Estimate
from saladlab.words import percent, player_counts, span

ENOUGH_GAMES = 500
ROUGH_MEAN = 0.02  # a mean known no better than this fraction of itself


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


def length(source: Source, *, seconds_per_turn: float | str | None = None, **settings: Unpack[Settings]) -> Answer:
    """How long games last. Tables: `length`, `distribution` and `longest`.

    A quantile that lies past the turn cap is infinite.
    """
    scenario = open_source(source, **settings)
    seconds = read_pace(seconds_per_turn)
    measures = [LENGTH, CHOICES] if has_turn_log(scenario) else [LENGTH]
    with Lab(settings) as lab:
        jobs = play(lab, scenario, measures)
    return QUESTION.answer(lengths_of(scenario, jobs, seconds), scenario, jobs, options=pace_option(seconds))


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


def _words(found: Lengths) -> Words:
    findings = [f"{headline(found)}."] if len(found.lengths) > 1 else []
    findings += [f"{each.players} players: {' '.join(_sentences(each))}" for each in found.lengths]
    findings += [
        f"{players} players: {rare_percent(share)} of games have a round that never finishes."
        for players, share in found.stalled_rounds.items()
        if share
    ]
    cautions = []
    if not has_turn_log(found.scenario):
        cautions.append("The run has no turn log, so turns without a choice are not counted.")
    if any(map(_is_rough, found.lengths)):
        cautions.append("So few games give only a rough picture of the longest ones. Play more with -n.")
    return Words(findings, cautions=cautions)


def _is_rough(length: Length) -> bool:
    mean = length.turns.mean
    return mean.high - mean.value > ROUGH_MEAN * mean.value or length.games < ENOUGH_GAMES


def headline(found: Lengths) -> str:
    medians = [each.turns.median.value for each in found.lengths]
    typical = f"A typical game lasts {span(medians, turns_text)} turns"
    text = "Most games run to the cap" if math.isinf(min(medians)) else typical
    worst = max(found.lengths, key=lambda each: each.turns.unfinished.value)
    unfinished = worst.turns.unfinished.value
    if stalled := max(found.stalled_rounds.values()):
        return f"{text}; up to {rare_percent(stalled)} have a round that never finishes"
    if not unfinished:
        return f"{text}, and none stalled"
    return f"{text}; {rare_percent(unfinished)} never finish with {player_counts([worst.players])}"


def _sentences(length: Length) -> list[str]:
    turns = length.turns
    sentences = [_typical_game(length)]
    if turns.unfinished.value:
        kinds = f"{percent(turns.stalemate)} stalemate, {percent(turns.capped)} capped"
        sentences.append(f"Unfinished: {rare_percent(turns.unfinished.value)} ({kinds}).")
    if not math.isnan(length.no_choice.value):
        sentences.append(f"{percent(length.no_choice.value, 0)} of turns offer no choice.")
    return sentences


def _typical_game(length: Length) -> str:
    median, long_game = length.turns.median, length.turns.p90.value
    if math.isinf(median.value):
        return "more than half of the games run to the turn cap."
    asides = [f"{length.laps(median):.1f} laps"]
    if length.seconds_per_turn:
        asides.append(f"about {length.minutes(median):.0f} minutes")
    tail = "the turn cap" if math.isinf(long_game) else f"{long_game:.0f} turns"
    return f"a typical game lasts {median.value:.0f} turns ({', '.join(asides)}), and one in ten reaches {tail}."


def _tables(found: Lengths) -> list[Table]:
    columns = [
        tables.PLAYERS,
        tables.MEAN,
        tables.MEDIAN,
        tables.NINE_IN_TEN,
        Column("p99", tables.TURNS, "99%"),
        Column("median_rounds", tables.LAPS, "Laps"),
        Column("median_minutes", tables.TURNS, "Minutes"),
        tables.UNFINISHED,
        Column("no_choice", tables.SHARE),
    ]
    game_columns = [tables.PLAYERS, Column("game"), Column("turns")]
    return [
        Table("length", found.lengths, "Length in turns", columns),
        Table("distribution", found.distribution),
        Table("longest", found.longest, "The longest games, to watch with saladlab replay", game_columns, folded=True),
    ]


def length_plot(found: Lengths) -> plots.Plot:
    return plots.Distributions(
        name="length",
        finding=headline(found),
        key=f"Taller means more games. {plots.SPREAD_KEY}",
        entries=found.distribution,
        shares=[(each.players, each.turns, each.share) for each in found.distribution],
        axis_label="Length (turns)",
    )


def _charts(found: Lengths) -> list[plots.Plot]:
    return [length_plot(found)]


QUESTION = Question("length", "Will it drag or stall?", _words, _tables, _charts)
