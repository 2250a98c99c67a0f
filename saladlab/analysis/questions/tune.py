"""What is the smallest fix?"""

import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from saladlab.analysis import robustness
from saladlab.analysis.answer import Answer, Row, new_answer, points
from saladlab.analysis.measures.sizing import affordable, fresh_seed, new_job
from saladlab.analysis.measures.wins import WINS, fairness, play, seat_half_width
from saladlab.analysis.questions.length import LENGTH, quantile, turns_text
from saladlab.analysis.questions.seats import margin_option, read_margin
from saladlab.analysis.tuning.axes import Axis, Vary, read_axes, too_many_cells, vary_options
from saladlab.analysis.tuning.race import Race, is_searched_by_seat, shortfall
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
        by_players = {
            players: {
                **scenario.rules_by_players.get(players, {}),
                **{axis.name: value for axis, value in zip(axes, values, strict=True)},
            }
            for players, values in winners.items()
        }
        tuned = replace(
            scenario,
            name=f"{scenario.name}, tuned",
            rules_by_players=by_players,
            players=scenario.player_counts,
            variants={},
            run=None,
        )
        fresh = [replace(each, seed=fresh_seed(scenario.seed), run=None) for each in (scenario, tuned)]
        before, after = (_confirm(lab, each, games) for each in fresh)
        seconds = robustness.second_opinion(fresh, check_with)
        again = [play(lab, each, [LENGTH], games) for each in seconds]
    options = vary_options(axes) + margin_option(tolerance) + robustness.check_option(check_with)
    options += ["--length", f"{window[0]}..{window[-1]}"] if window else []
    answer = new_answer("tune", scenario, after, {"best": [], "before_after": []}, options, [tuned])
    for race, old, new in zip(races, before, after, strict=True):
        _report(answer, race, winners[race.players], old, new, tolerance)
    if seconds:
        _check(answer, seconds[0], list(zip(*again, strict=True)), tolerance)
    answer.findings.insert(0, _headline(answer.rows["best"]) + ".")
    answer.notes.insert(
        0, f"Every figure is from fresh games (seed {fresh[0].seed}) that played no part in the search."
    )
    answer.details["margin"] = tolerance
    return answer


def _confirm(lab: Lab, scenario: Scenario, games: int) -> list[Job]:
    """Unlike `play`, never fewer games for a fix that makes them longer."""
    jobs = [new_job(scenario, [match], [WINS, LENGTH], games, seat_half_width) for match in scenario.matches()]
    lab.run(jobs)
    return jobs


def _check(answer: Answer, second: Scenario, pairs: Sequence[Sequence[Job]], margin: float) -> None:
    """A finding is the verdict on the seats once the fix is in."""
    marks = []
    for index, (before, after) in enumerate(pairs):
        old, new = fairness(before.tally, margin), fairness(after.tally, margin)
        rows = [row for row in answer.rows["best"] if row["players"] == after.match.players]
        gap = Estimate(rows[0]["gap"], rows[0]["gap_low"], rows[0]["gap_high"])
        marks.append(robustness.mark(rows[0]["verdict"] == new.verdict != "undecided", gap, new.gap))
        for row in rows:
            row |= {"check_gap_before": old.gap.value, "check_gap": new.gap.value, "check": marks[-1]}
        change = f" the gap goes from {points(old.gap.value)} to {points(new.gap.value)}" * bool(new.finished)
        answer.findings[index] += f" With {second.describe_bots()}{change}: {marks[-1]}."
    robustness.add_verdict(answer, second, marks)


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
    window = (
        length
        if isinstance(length, range)
        else read_span(length if isinstance(length, str) else f"{length[0]}..{length[1]}")
    )
    if not window or window[0] < 1:
        raise InputError(f"cannot read the length '{length}'. Give a window of turns, as in --length 30..40.")
    return window


def _report(answer: Answer, race: Race, values: Sequence[object], before: Job, after: Job, margin: float) -> None:
    old, new = fairness(before.tally, margin), fairness(after.tally, margin)
    result: Row = {**new.gap.named("gap"), "verdict": new.verdict, **old.gap.named("gap_before")}
    result |= {"median": quantile(after.tally, 0.5).value, "median_before": quantile(before.tally, 0.5).value}
    result |= {"unfinished": 1 - new.finished / after.done}
    result |= {"reached": new.verdict == "fair" and not shortfall(after.tally, race.window), "games": after.done}
    result |= {
        "candidates": len(race.tallies),
        "search_games": sum(int(tally["games"]) for tally in race.tallies.values()),
    }
    settings = {axis.name: show_value(value) for axis, value in zip(race.axes, values, strict=True)}
    answer.rows["best"] += [
        {"players": race.players, "rule": name, "value": value, **result} for name, value in settings.items()
    ]
    answer.rows["before_after"] += [
        {"players": race.players, "seat": seat, **was.named("before"), **now.named("after")}
        for seat, (was, now) in enumerate(zip(old.shares, new.shares, strict=True), 1)
    ]
    fix = ", ".join(f"{name}={value}" for name, value in settings.items())
    answer.findings.append(f"{race.players} players: {_sentence(fix, values == race.present, result, race.window)}")


def _sentence(fix: str, unchanged: bool, result: Row, window: range | None) -> str:
    if result["unfinished"] == 1:
        return "nothing in range reaches the goal: no game was finished."
    gap = f"{points(result['gap'])} (at most {points(result['gap_high'])})"
    effect = (
        f"the present {fix} has a seat gap of {gap}"
        if unchanged
        else f"{fix} takes the seat gap from {points(result['gap_before'])} to {gap}"
    )
    if window:
        effect += f", with a median of {turns_text(result['median'])} turns"
    if result["unfinished"] > 0.001:
        effect += f", and {percent(result['unfinished'])} of games never finish"
    if result["reached"]:
        return f"{'no change is needed: ' if unchanged else ''}{effect}."
    in_window = not window or window[0] <= result["median"] <= window[-1]
    if result["verdict"] == "undecided" and in_window:
        return f"{effect}. That may be fair, but it is not shown: more games (-n) would tell."
    return f"nothing found in range reaches the goal. At best, {effect}."


def _headline(rows: Sequence[Row]) -> str:
    reached = {row["players"] for row in rows if row["reached"]}
    missed = {row["players"] for row in rows} - reached
    if not reached:
        return f"No fix in range is shown to reach the goal with {player_counts(missed)}"
    return f"The goal is reached with {player_counts(reached)}" + (
        f", but not with {player_counts(missed)}" if missed else ""
    )
