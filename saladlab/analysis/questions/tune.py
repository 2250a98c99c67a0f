"""What is the smallest fix?"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Unpack

import numpy as np

from saladlab.analysis.answer import Answer, File, Question, Words
from saladlab.analysis.entries import Entry
from saladlab.analysis.measures import robustness
from saladlab.analysis.measures.lengths import LENGTH, quantile
from saladlab.analysis.measures.robustness import Check, CheckWith
from saladlab.analysis.measures.seat_checks import check_seats
from saladlab.analysis.measures.sizing import affordable, fresh_seed, new_job
from saladlab.analysis.measures.wins import WINS, fairness, play, seat_half_width
from saladlab.analysis.options import check_option, margin_option, read_margin
from saladlab.analysis.tuning.axes import Axis, Vary, read_axes, too_many_cells, vary_options
from saladlab.analysis.tuning.files import tuned_files
from saladlab.analysis.tuning.race import Race, Values, is_searched_by_seat, shortfall
from saladlab.analysis.wording import checks as wording
from saladlab.analysis.wording import plots, tables
from saladlab.analysis.wording.phrases import NO_GAME_FINISHED, fresh_games_note, points, turns_text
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
    check_gap_before: Estimate | None = None
    check_gap: Estimate | None = None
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
class Trial:
    """A fix as a second bot plays it."""

    gap_before: Estimate
    gap: Estimate
    check: Check


@dataclass(frozen=True)
class Fix:
    players: int
    settings: dict[str, str]  # by rule
    is_present: bool  # the settings are those already in force
    effect: Effect
    seats: list[SeatChange]
    trials: list[Trial] = field(default_factory=list)


@dataclass(frozen=True)
class Tuning:
    tuned: Scenario
    fixes: list[Fix]
    window: range | None
    margin: float
    fresh_seed: int
    check_bots: list[str]


def tune(
    source: Source,
    vary: Vary,
    *,
    length: str | range | tuple[int, int] | None = None,
    margin: float | str | None = None,
    check_with: CheckWith = None,
    work: str | Path | None = None,
    **settings: Unpack[Settings],
) -> Answer:
    """Search rules for fair seats and, with `length`, a median length in that window of turns.

    Tables: `best` and `before_after`, both from fresh seeds; `games` sets the size of that confirmation.
    `check_with` adds `fix_checks`. The tuned scenario is `answer.others[0]`.
    Finished work is kept in the folder `work`.
    """
    scenario, axes = read_axes(open_source(source, **settings), vary)
    _check_axes(axes)
    axes.sort(key=is_searched_by_seat)
    window, tolerance = _read_window(length), read_margin(margin)
    seconds = robustness.second_opinions(scenario, check_with)  # a mistyped bot is refused before the search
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
        for second in seconds:
            olds, news = (play(lab, robustness.played_by(each, second.bots), [LENGTH], games) for each in fresh)
            trials = [
                _trial(*jobs, second.describe_bots(), tolerance, len(fixes))
                for jobs in zip(after, olds, news, strict=True)
            ]
            fixes = [_with_trial(fix, trial) for fix, trial in zip(fixes, trials, strict=True)]
    check_bots = [second.describe_bots() for second in seconds]
    options = vary_options(axes) + margin_option(tolerance) + check_option(check_with, seconds)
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


def _trial(first: Job, before: Job, after: Job, bots: str, margin: float, looks: int) -> Trial:
    """The claim is every seat's share once the fix is in: two equal gaps may favour different seats."""
    old, new = fairness(before.tally, margin), fairness(after.tally, margin)
    return Trial(old.gap, new.gap, check_seats(fairness(first.tally, margin), new, bots, looks))


def _with_trial(fix: Fix, trial: Trial) -> Fix:
    """`best` takes the first of the second bots."""
    effect = fix.effect
    if not fix.trials:
        effect = replace(effect, check_gap_before=trial.gap_before, check_gap=trial.gap, check=trial.check.check)
    return replace(fix, effect=effect, trials=[*fix.trials, trial])


def _checks(tuning: Tuning) -> list[Check]:
    return [trial.check for fix in tuning.fixes for trial in fix.trials]


def _words(tuning: Tuning) -> Words:
    findings = [f"{_headline(tuning.fixes)}."]
    for fix in tuning.fixes:
        sentences = [_sentence(fix, tuning.window), *map(_trial_sentence, fix.trials)]
        findings.append(f"{fix.players} players: {' '.join(sentences)}")
    findings += wording.check_counts(tuning.check_bots, _checks(tuning))
    legend = [fresh_games_note(tuning.fresh_seed)]
    if tuning.check_bots:
        legend.append(wording.marks_legend(points(tuning.margin)))
    return Words(findings, legend=legend)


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


def _trial_sentence(trial: Trial) -> str:
    check = trial.check
    before, after = (wording.ranged(gap, tables.GAP) for gap in (trial.gap_before, trial.gap))
    return (
        f"With {check.bot} the gap goes from {before} to {after}, and {check.finding} then wins "
        f"{wording.both_sizes(check, tables.SHARE)}: {wording.outcome(check)}."
    )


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
        wording.mark_column(tuning.check_bots),
        wording.second_column("check_gap", tables.GAP, tuning.check_bots),
        tables.MEDIAN,
    ]
    seats = [seat for fix in tuning.fixes for seat in fix.seats]
    shares = [Column("before", tables.SHARE), Column("after", tables.SHARE, with_range=True)]
    found = [
        Table("best", rules, "The best fix found", rule_columns),
        Table("before_after", seats, "Win share by seat", [tables.PLAYERS, tables.SEAT, *shares]),
    ]
    if tuning.check_bots:
        found.append(wording.checks_table("fix_checks", "Second opinions on the fix", _checks(tuning), tables.SHARE))
    return found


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
