"""What is the smallest fix?"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Unpack

import numpy as np

from saladlab.analysis.answer import Answer, File, Question, Words
from saladlab.analysis.entries import Entry
from saladlab.analysis.measures import robustness
from saladlab.analysis.measures.lengths import LENGTH, quantile
from saladlab.analysis.measures.sizing import affordable, fresh_seed, new_job
from saladlab.analysis.measures.wins import WINS, fairness, play, seat_half_width
from saladlab.analysis.options import check_option, margin_option, read_margin
from saladlab.analysis.tuning.axes import Axis, Vary, read_axes, too_many_cells, vary_options
from saladlab.analysis.tuning.files import tuned_files
from saladlab.analysis.tuning.race import Race, Values, is_searched_by_seat, shortfall
from saladlab.analysis.wording import plots, tables
from saladlab.analysis.wording.phrases import NO_GAME_FINISHED, check_findings, fresh_games_note, points, turns_text
from saladlab.analysis.wording.tables import Column, Table
from saladlab.engine.options import show_value
from saladlab.errors import InputError
from saladlab.limits import MAX_SWEEP_CELLS
from saladlab.runs.lab import Job, Lab
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.model import Scenario
from saladlab.scenario.settings import Settings, read_span
from saladlab.stats.intervals import Estimate
from saladlab.words import percent, player_counts

USUAL_GAMES = 50_000
UNFINISHED_WORTH_TELLING = 0.001


@dataclass(frozen=True, kw_only=True)
class Effect(Entry):
    """What a fix does in fresh games."""

    gap: Estimate
    verdict: str
    gap_before: Estimate
    median: float
    median_before: float
    unfinished: float
    reached: bool
    games: int
    candidates: int
    search_games: int
    check_gap_before: float | None = None
    check_gap: float | None = None
    check: str | None = None


@dataclass(frozen=True, kw_only=True)
class TunedRule(Entry):
    players: int
    rule: str
    value: str
    effect: Effect


@dataclass(frozen=True, kw_only=True)
class SeatChange(Entry):
    players: int
    seat: int
    before: Estimate
    after: Estimate


@dataclass(frozen=True)
class Fix:
    players: int
    settings: dict[str, str]  # by rule
    is_present: bool  # the settings are those already in force
    effect: Effect
    seats: list[SeatChange]


@dataclass(frozen=True)
class Tuning:
    tuned: Scenario
    fixes: list[Fix]
    window: range | None
    margin: float
    fresh_seed: int
    check_bots: str | None


def tune(
    source: Source,
    vary: Vary,
    *,
    length: str | range | tuple[int, int] | None = None,
    margin: float | str | None = None,
    check_with: str | None = None,
    work: str | Path | None = None,
    **settings: Unpack[Settings],
) -> Answer:
    """Search rules for fair seats and, with `length`, a median length in that window of turns.

    Tables: `best` and `before_after`, both from fresh seeds; `games` sets the size of that confirmation.
    The tuned scenario is `answer.others[0]`. Finished work is kept in the folder `work`.
    """
    scenario, axes = read_axes(open_source(source, **settings), vary)
    _check_axes(axes)
    axes.sort(key=is_searched_by_seat)
    window, tolerance = _read_window(length), read_margin(margin)
    robustness.second_opinion([scenario], check_with)  # a mistyped bot is refused before the search
    games = scenario.games or affordable(scenario.matches(), USUAL_GAMES)
    if scenario.precision:
        games = math.ceil((100 / scenario.precision) ** 2)
    with Lab(settings, work) as lab:
        races = [Race(lab, scenario, players, axes, games, window) for players in scenario.player_counts]
        winners = {race.players: race.winner() for race in races}
        tuned = _tuned(scenario, axes, winners)
        fresh = [replace(each, seed=fresh_seed(scenario.seed), run=None) for each in (scenario, tuned)]
        before, after = (_confirm(lab, each, games) for each in fresh)
        fixes = [
            _fix(race, winners[race.players], old, new, tolerance)
            for race, old, new in zip(races, before, after, strict=True)
        ]
        check_bots = None
        if seconds := robustness.second_opinion(fresh, check_with):
            olds, news = (play(lab, each, [LENGTH], games) for each in seconds)
            fixes = [_checked(fix, old, new, tolerance) for fix, old, new in zip(fixes, olds, news, strict=True)]
            check_bots = seconds[0].describe_bots()
    options = vary_options(axes) + margin_option(tolerance) + check_option(check_with)
    if window:
        options += ["--length", f"{window[0]}..{window[-1]}"]
    tuning = Tuning(tuned, fixes, window, tolerance, fresh[0].seed, check_bots)
    return QUESTION.answer(tuning, scenario, after, options=options, others=[tuned], details={"margin": tolerance})


def _check_axes(axes: Sequence[Axis]) -> None:
    if not axes:
        raise InputError("say which rule to search, as in --vary seat_bonus or --vary hand_size.")
    for axis in axes:
        if not axis.rule:
            raise InputError(f"tune searches rules, not {axis.name}. Use sweep for that, or tune --cards.")
    cells = math.prod(len(axis.values) for axis in axes)
    if cells > MAX_SWEEP_CELLS:
        raise too_many_cells(cells)


def _read_window(length: str | range | tuple[int, int] | None) -> range | None:
    if length is None:
        return None
    if isinstance(length, range):
        window: range | None = length
    else:
        window = read_span(length if isinstance(length, str) else f"{length[0]}..{length[1]}")
    if not window or window[0] < 1:
        raise InputError(f"cannot read the length '{length}'. Give a window of turns, as in --length 30..40.")
    return window


def _tuned(scenario: Scenario, axes: Sequence[Axis], winners: Mapping[int, Values]) -> Scenario:
    names = [axis.name for axis in axes]
    rules = {
        players: {**scenario.rules_by_players.get(players, {}), **dict(zip(names, values, strict=True))}
        for players, values in winners.items()
    }
    name = f"{scenario.name}, tuned"
    return replace(scenario, name=name, rules_by_players=rules, players=scenario.player_counts, variants={}, run=None)


def _confirm(lab: Lab, scenario: Scenario, games: int) -> list[Job]:
    """Unlike `play`, never fewer games for a fix that makes them longer."""
    jobs = [new_job(scenario, [match], [WINS, LENGTH], games, seat_half_width) for match in scenario.matches()]
    lab.run(jobs)
    return jobs


def _fix(race: Race, values: Values, before: Job, after: Job, margin: float) -> Fix:
    old, new = fairness(before.tally, margin), fairness(after.tally, margin)
    effect = Effect(
        gap=new.gap,
        verdict=new.verdict,
        gap_before=old.gap,
        median=quantile(after.tally, 0.5).value,
        median_before=quantile(before.tally, 0.5).value,
        unfinished=1 - new.finished / after.done,
        reached=new.verdict == "fair" and not shortfall(after.tally, race.window),
        games=after.done,
        candidates=len(race.tallies),
        search_games=sum(int(tally["games"]) for tally in race.tallies.values()),
    )
    seats = [
        SeatChange(players=race.players, seat=seat, before=was, after=now)
        for seat, (was, now) in enumerate(zip(old.shares, new.shares, strict=True), 1)
    ]
    settings = {axis.name: show_value(value) for axis, value in zip(race.axes, values, strict=True)}
    return Fix(race.players, settings, values == race.present, effect, seats)


def _checked(fix: Fix, before: Job, after: Job, margin: float) -> Fix:
    """A finding is the verdict on the seats once the fix is in."""
    old, new = fairness(before.tally, margin), fairness(after.tally, margin)
    same_verdict = fix.effect.verdict == new.verdict and new.verdict != "undecided"
    check = robustness.mark(same_verdict, fix.effect.gap, new.gap)
    return replace(
        fix, effect=replace(fix.effect, check_gap_before=old.gap.value, check_gap=new.gap.value, check=check)
    )


def _words(tuning: Tuning) -> Words:
    findings = [f"{_headline(tuning.fixes)}."]
    for fix in tuning.fixes:
        sentences = [_sentence(fix, tuning.window)]
        if tuning.check_bots:
            sentences.append(_check_sentence(fix.effect, tuning.check_bots))
        findings.append(f"{fix.players} players: {' '.join(sentences)}")
    findings += check_findings(tuning.check_bots, (fix.effect.check for fix in tuning.fixes))
    return Words(findings, legend=[fresh_games_note(tuning.fresh_seed)])


def _headline(fixes: Sequence[Fix]) -> str:
    reached = [fix.players for fix in fixes if fix.effect.reached]
    missed = [fix.players for fix in fixes if not fix.effect.reached]
    if not reached:
        return f"No fix in range is shown to reach the goal with {player_counts(missed)}"
    success = f"The goal is reached with {player_counts(reached)}"
    return f"{success}, but not with {player_counts(missed)}" if missed else success


def _sentence(fix: Fix, window: range | None) -> str:
    effect = fix.effect
    if effect.unfinished == 1:
        return "nothing in range reaches the goal: no game was finished."
    phrase = _effect_phrase(fix, window)
    if effect.reached:
        return f"no change is needed: {phrase}." if fix.is_present else f"{phrase}."
    in_window = not window or window[0] <= effect.median <= window[-1]
    if effect.verdict == "undecided" and in_window:
        return f"{phrase}. That may be fair, but it is not shown: more games (-n) would tell."
    return f"nothing found in range reaches the goal. At best, {phrase}."


def _effect_phrase(fix: Fix, window: range | None) -> str:
    effect = fix.effect
    settings = ", ".join(f"{name}={value}" for name, value in fix.settings.items())
    gap = f"{points(effect.gap.value)} (at most {points(effect.gap.high)})"
    if fix.is_present:
        parts = [f"the present {settings} has a seat gap of {gap}"]
    else:
        parts = [f"{settings} takes the seat gap from {points(effect.gap_before.value)} to {gap}"]
    if window:
        parts.append(f"with a median of {turns_text(effect.median)} turns")
    if effect.unfinished > UNFINISHED_WORTH_TELLING:
        parts.append(f"and {percent(effect.unfinished)} of games never finish")
    return ", ".join(parts)


def _check_sentence(effect: Effect, bots: str) -> str:
    before, after = effect.check_gap_before, effect.check_gap
    if before is None or after is None or math.isnan(after):
        return f"With {bots}: {effect.check}."
    return f"With {bots} the gap goes from {points(before)} to {points(after)}: {effect.check}."


def _tables(tuning: Tuning) -> list[Table]:
    rules = [
        TunedRule(players=fix.players, rule=name, value=value, effect=fix.effect)
        for fix in tuning.fixes
        for name, value in fix.settings.items()
    ]
    rule_columns = [
        tables.PLAYERS,
        Column("rule"),
        Column("value"),
        Column("gap_before", tables.GAP),
        tables.SEAT_GAP,
        tables.VERDICT,
        tables.CHECK,
        tables.MEDIAN,
    ]
    seats = [seat for fix in tuning.fixes for seat in fix.seats]
    shares = [Column("before", tables.SHARE), Column("after", tables.SHARE, with_range=True)]
    return [
        Table("best", rules, "The best fix found", rule_columns),
        Table("before_after", seats, "Win share by seat", [tables.PLAYERS, tables.SEAT, *shares]),
    ]


def tune_plot(tuning: Tuning) -> plots.Plot:
    seats = [seat for fix in tuning.fixes for seat in fix.seats]
    before = np.max([fix.effect.gap_before.value for fix in tuning.fixes])
    after = np.max([fix.effect.gap.value for fix in tuning.fixes])
    finding = NO_GAME_FINISHED
    if math.isfinite(before) and math.isfinite(after):
        rules = " and ".join(tuning.fixes[0].settings)
        finding = f"Tuning {rules} takes the largest seat gap from {points(before)} to {points(after)}"
    return plots.SeatBars(
        name="before-after",
        finding=finding,
        key=f"{_headline(tuning.fixes)}. Fresh games. {plots.EVEN_SHARE_KEY} {plots.FAIR_BAND_KEY}",
        entries=seats,
        seats=[(seat.players, seat.seat) for seat in seats],
        series=[
            plots.Series([seat.before for seat in seats], "Before", plots.Look(plots.ORANGE)),
            plots.Series([seat.after for seat in seats], "After", plots.Look(plots.BLUE)),
        ],
        margin=tuning.margin,
    )


def _charts(tuning: Tuning) -> list[plots.Plot]:
    return [tune_plot(tuning)]


def _files(tuning: Tuning) -> list[File]:
    return tuned_files(tuning.tuned)


QUESTION = Question("tune", "What is the smallest fix?", _words, _tables, _charts, _files)
