"""What is the smallest fix?"""

import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from saladlab.analysis.answer import Answer, Brief, File, Question, Words
from saladlab.analysis.budget import affordable, fresh_seed
from saladlab.analysis.measures import robustness
from saladlab.analysis.measures.lengths import LENGTH
from saladlab.analysis.measures.robustness import CheckWith
from saladlab.analysis.measures.wins import fairness, play
from saladlab.analysis.options import check_option, margin_option, read_margin
from saladlab.analysis.search.axes import Axis, Vary, read_axes, too_many_cells, vary_options
from saladlab.analysis.search.files import tuned_files
from saladlab.analysis.search.results import Fix, SecondOpinion, TunedRule, Tuning
from saladlab.analysis.search.trials import Trials, with_changes
from saladlab.analysis.seats.second_opinions import check_seats
from saladlab.analysis.tune import words as wording
from saladlab.analysis.tune.race import Race, is_searched_by_seat
from saladlab.analysis.tune.winners import winners_of
from saladlab.analysis.wording import checks, plots, tables
from saladlab.analysis.wording.phrases import fresh_games_note, points
from saladlab.analysis.wording.tables import Column, Table
from saladlab.errors import InputError
from saladlab.limits import MAX_SWEEP_CELLS
from saladlab.runs.lab import Job, Lab
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.settings import Settings, read_span

USUAL_GAMES = 50_000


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
    """The least change to these rules that gives fair seats and, with `length`, a median in that window of turns.

    Tables: `best`, `fairest` and `before_after`, all from fresh seeds; `games` sets the size of that confirmation.
    `check_with` adds `fix_checks`. The tuned scenario is `answer.others[0]`.
    Finished work is kept in the folder `work`.
    """
    scenario, axes = read_axes(open_source(source, **settings), vary)
    _check_axes(axes)
    axes.sort(key=is_searched_by_seat)
    window, tolerance = _read_window(length), read_margin(margin)
    seconds = robustness.second_opinions(scenario, check_with)  # a mistyped bot is refused before the search
    matches = scenario.matches()
    games = scenario.games or affordable(matches, USUAL_GAMES)
    if scenario.precision:
        games = math.ceil((100 / scenario.precision) ** 2)
    fresh = replace(scenario, seed=fresh_seed(scenario.seed), run=None)
    with Lab(settings, work) as lab:
        races = [Race(Trials(lab, scenario, [LENGTH]), match.players, axes, games, window) for match in matches]
        winners = [winners_of(race, fresh, tolerance) for race in races]
        fixes, fairest = [each.smallest.fix for each in winners], [each.fairest.fix for each in winners]
        changes = {each.smallest.fix.players: each.smallest.changes for each in winners}
        jobs = [each.smallest.job for each in winners]
        for second in seconds:
            sides = [robustness.played_by(side, second.bots) for side in (fresh, with_changes(fresh, changes))]
            olds, news = (play(lab, side, [LENGTH], games) for side in sides)
            fixes = [
                _with_opinion(fix, _opinion(first, old, new, second.describe_bots(), tolerance, len(jobs)))
                for fix, first, old, new in zip(fixes, jobs, olds, news, strict=True)
            ]
    options = vary_options(axes) + margin_option(tolerance) + check_option(check_with, seconds)
    if window:
        options += ["--length", f"{window[0]}..{window[-1]}"]
    tuned = replace(with_changes(scenario, changes), name=f"{scenario.name}, tuned")
    check_bots = [second.describe_bots() for second in seconds]
    tuning = Tuning(tuned, fixes, fairest, window, tolerance, fresh.seed, check_bots)
    return QUESTION.answer(tuning, scenario, jobs, options=options, others=[tuned], details={"margin": tolerance})


def _check_axes(axes: Sequence[Axis]) -> None:
    if not axes:
        raise InputError("say which rule to search, as in --vary seat_bonus. Or let `saladlab fix` search them all.")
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


def _opinion(first: Job, before: Job, after: Job, bots: str, margin: float, looks: int) -> SecondOpinion:
    """The claim is every seat's share once the fix is in: two equal gaps may favour different seats."""
    old, new = fairness(before.tally, margin), fairness(after.tally, margin)
    return SecondOpinion(old.gap, new.gap, check_seats(fairness(first.tally, margin), new, bots, looks))


def _with_opinion(fix: Fix, opinion: SecondOpinion) -> Fix:
    """`best` takes the first of the second bots."""
    effect = fix.effect
    if not fix.opinions:
        effect = replace(effect, check_gap_before=opinion.gap_before, check_gap=opinion.gap, check=opinion.check.check)
    return replace(fix, effect=effect, opinions=[*fix.opinions, opinion])


def _words(tuning: Tuning) -> Words:
    findings = [f"{wording.headline(tuning.fixes)}."]
    for fix, fairest in zip(tuning.fixes, tuning.fairest, strict=True):
        findings.append(wording.count_sentences(fix, fairest, tuning.window))
    findings += checks.check_counts(tuning.check_bots, tuning.checks)
    legend = [fresh_games_note(tuning.fresh_seed)]
    if tuning.check_bots:
        legend.append(checks.marks_legend(points(tuning.margin)))
    return Words(findings, legend=legend)


def _rules(fixes: Sequence[Fix]) -> list[TunedRule]:
    return [
        TunedRule(players=fix.players, rule=name, value=value, effect=fix.effect)
        for fix in fixes
        for name, value in fix.settings.items()
    ]


def _tables(tuning: Tuning) -> list[Table]:
    rule_columns = [
        tables.PLAYERS,
        Column("rule"),
        Column("value"),
        Column("gap_before", tables.GAP),
        tables.SEAT_GAP,
        tables.VERDICT,
        checks.mark_column(tuning.check_bots),
        checks.second_column("check_gap", tables.GAP, tuning.check_bots),
        tables.MEDIAN,
    ]
    seats = [seat for fix in tuning.fixes for seat in fix.seats]
    shares = [Column("before", tables.SHARE), Column("after", tables.SHARE, with_range=True)]
    found = [
        Table("best", _rules(tuning.fixes), "The smallest fix found", rule_columns),
        Table("fairest", _rules(tuning.fairest), "The fairest found", rule_columns, in_terminal=False),
        Table("before_after", seats, "Win share by seat", [tables.PLAYERS, tables.SEAT, *shares]),
    ]
    if tuning.check_bots:
        found.append(checks.checks_table("fix_checks", "Second opinions on the fix", tuning.checks, tables.SHARE))
    return found


def tune_plot(tuning: Tuning) -> plots.Plot:
    seats = [seat for fix in tuning.fixes for seat in fix.seats]
    key = f"{wording.headline(tuning.fixes)}. Fresh games."
    return wording.before_after_plot(wording.finding(tuning.fixes), key, seats, tuning.margin)


def _charts(tuning: Tuning) -> list[plots.Plot]:
    return [tune_plot(tuning)]


def _files(tuning: Tuning) -> list[File]:
    return tuned_files(tuning.tuned)


def _brief(tuning: Tuning) -> Brief:
    fixes = tuning.fixes
    verdicts = wording.verdicts_phrase({fix.players: fix.effect.verdict for fix in fixes})
    return Brief(
        answer=f"{wording.finding(fixes)}. The game is {verdicts}.",
        charts=[replace(tune_plot(tuning), finding=wording.headline(fixes))],
        price=wording.price_sentence(fixes),
        certainty=wording.certainty_sentence(tuning),
        details=wording.orders_by_count(fixes),
    )


QUESTION = Question("tune", "What is the smallest fix?", _words, _tables, _charts, _files, brief=_brief)
