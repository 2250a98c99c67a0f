"""The search of `tune` at one player count: race for the fairest, work down to the smallest, and confirm both."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from saladlab.analysis.budget import FEWEST_GAMES, affordable
from saladlab.analysis.measures.lengths import quantile
from saladlab.analysis.search.axes import Axis
from saladlab.analysis.search.confirmation import confirm, without_verdict
from saladlab.analysis.search.racing import race, sample_sizes
from saladlab.analysis.search.results import seats_before_after
from saladlab.analysis.search.rule_changes import PRESENT_RULES, AdjustableRule, Candidate, in_words, settings_of
from saladlab.analysis.search.scoreboard import Scoreboard
from saladlab.analysis.seats.second_opinions import check_seats
from saladlab.analysis.tune.candidates import RuleGrid
from saladlab.analysis.tune.objective import SmallestChange
from saladlab.analysis.tune.results import CheckedFix, Fix, FixEffect
from saladlab.engine.options import show_value
from saladlab.scenario.model import Scenario

FINALISTS = 2
WIDEST_USEFUL = 0.75  # of the margin: with wider intervals, hardly anything can be shown to be fair
MOST_TRIES = 2  # of the smallest on fresh games, before the fairest: each is a chance for a false "fair"
VISIBLE = 0.001  # the least difference in gap that shows in print


def smallest_and_fairest(
    board: Scoreboard, fresh: Scoreboard, axes: Sequence[Axis], window: range | None, players: int, games: int
) -> tuple[Fix, Fix]:
    """The smallest fix and the fairest. The next larger steps in if fresh games do not show the smallest is fair."""
    rules = [AdjustableRule.named(board.scenario, axis.name) for axis in axes]
    final_games = max(math.ceil(1.2 * games), FEWEST_GAMES)  # more than will confirm, to leave some room for chance
    search = SmallestChange(board, players, rules, window, final_games)
    grid = RuleGrid(search, axes)
    entrants = grid.entrants(sample_sizes(final_games)[0])
    fairest = next(iter(race(search, entrants, FINALISTS, final_games, grid.refitted)), PRESENT_RULES)
    tries = [*_smallest_first(grid, fairest)[:MOST_TRIES], fairest]

    def confirmed(candidate: Candidate) -> Fix:
        _confirm_with_present(fresh, candidate, players, games)
        return _fix(candidate, search, fresh)

    if tries[0] == PRESENT_RULES and confirmed(PRESENT_RULES).effect.gap.value <= fresh.margin:
        tries = [PRESENT_RULES]  # too few games to be sure is no reason to change a rule
    least = next((fix for fix in map(confirmed, tries) if fix.effect.reached), confirmed(tries[0]))
    most = confirmed(fairest)
    return least, most if most.effect.gap.value + VISIBLE <= least.effect.gap.value else least


def _confirm_with_present(fresh: Scoreboard, candidate: Candidate, players: int, games: int) -> None:
    """Play the candidate and the present rules, in stages up to twice `games` unless the user set a size."""
    for each in (PRESENT_RULES, candidate):
        confirm(fresh, each, players, without_verdict, first_stage=max(games // 4, FEWEST_GAMES))


def _smallest_first(grid: RuleGrid, fairest: Candidate) -> Sequence[Candidate]:
    """The fair ones met by local search down from the fairest. Failing those, the least that seems fair."""
    search, margin = grid.objective, grid.objective.board.margin
    is_fair = cache(search.is_met_in_search)

    def by_size(candidate: Candidate) -> tuple[float, float]:
        return search.size(candidate), search.distance(candidate)

    def smaller_and_fair(best: Candidate) -> Candidate | None:
        size = search.size(best)
        neighbours = [each for each in grid.neighbours(best) if search.size(each) < size]
        search.play(neighbours, sample_sizes(search.final_games)[0])
        smaller = [each for each in grid.tried() if search.size(each) < size]
        return next(filter(is_fair, sorted(smaller, key=by_size)), None)

    def seems_fair(candidate: Candidate) -> bool:
        result = search.result(candidate)
        is_full = result.tally["games"] >= search.final_games
        return bool(is_full) and not search.shortfall(candidate) and result.gap.value <= margin

    if is_fair(PRESENT_RULES):
        return [PRESENT_RULES]
    if search.final_half_width <= WIDEST_USEFUL * margin:
        path = [fairest]
        while smaller := smaller_and_fair(path[0]):
            path.insert(0, smaller)
        if is_fair(path[0]):
            return path
    return [min([fairest, *filter(seems_fair, grid.tried())], key=by_size)]


def _fix(candidate: Candidate, search: SmallestChange, fresh: Scoreboard) -> Fix:
    players, first_rule = search.players, search.rules[0]
    before, after = fresh.result(PRESENT_RULES, players), fresh.result(candidate, players)
    effect = FixEffect(
        gap=after.gap,
        verdict=after.verdict,
        grade=after.grade,
        gap_before=before.gap,
        median=quantile(after.tally, 0.5).value,
        median_before=quantile(before.tally, 0.5).value,
        unfinished=after.unfinished,
        reached=replace(search, board=fresh).is_met(candidate),
        games=int(after.tally["games"]),
        candidates=sum(map(bool, search.board.candidates(players))),
        search_games=search.board.games_played(players),
        changed=bool(candidate),
        words=in_words(candidate),
        problem="" if candidate else search.board.why_none_played(players),
    )
    values = settings_of(candidate) or {first_rule.rule.name: first_rule.value(PRESENT_RULES, players)}
    settings = {name: show_value(value) for name, value in values.items()}
    return Fix(players, candidate, settings, effect, seats_before_after(before, after))


def checked_by(checker: Scenario, fixes: Sequence[Fix], fresh: Scoreboard, games: int) -> list[Fix]:
    """The fixes with these bots' opinion of every seat's share: two equal gaps may favour different seats."""
    games = affordable(checker.matches(), games)
    board = replace(fresh, line_ups=[checker.bots])
    checked = []
    for fix in fixes:
        _confirm_with_present(board, fix.candidate, fix.players, games)
        before, after = board.result(PRESENT_RULES, fix.players), board.result(fix.candidate, fix.players)
        first = fresh.result(fix.candidate, fix.players)
        check = check_seats(first.by_bot[0], after.by_bot[0], checker.describe_bots(), len(fixes))
        effect = fix.effect
        if not fix.opinions:  # `best` has columns for one opinion
            effect = replace(
                effect, check_gap_before=before.gap, check_gap=after.gap, check=check.check, conclusion=check.conclusion
            )
        checked.append(replace(fix, effect=effect, opinions=[*fix.opinions, CheckedFix(before.gap, after.gap, check)]))
    return checked
