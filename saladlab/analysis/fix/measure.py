"""The games of `fix` at one player count: judge the present rules, search if they fall short, and confirm."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from saladlab.analysis.fix.candidates import SEARCH_STEPS, RemedySearch
from saladlab.analysis.fix.even_seats import EvenSeats, target_gap
from saladlab.analysis.fix.goal_objective import MOST_CONFIRMED, CheapestForGoals
from saladlab.analysis.fix.goals import MetricGoal
from saladlab.analysis.fix.objective import CheapestRemedy
from saladlab.analysis.fix.results import TradeOff
from saladlab.analysis.fix.trade_off import find_trade_off
from saladlab.analysis.fix.trials import LEAD_SECONDS, FreshTrials, time_factor
from saladlab.analysis.search.confirmation import confirm, games_asked, without_verdict
from saladlab.analysis.search.results import CandidateResult
from saladlab.analysis.search.rule_changes import PRESENT_RULES, AdjustableRule, Candidate
from saladlab.analysis.search.scoreboard import Scoreboard
from saladlab.runs.progress import listener, planned
from saladlab.stats.worst_case import gap_past_noise, likely_gap
from saladlab.words import counted


@dataclass(frozen=True)
class Findings:
    """What was found at one player count."""

    fresh: CheapestRemedy  # judges by the fresh games, which alone are reported
    searched: bool
    remedies: Sequence[Candidate] = ()  # those that have played fresh games
    trade_off: TradeOff | None = None  # where there are goals and no remedy seems to meet them


def find_remedies(
    search: Scoreboard, fresh: Scoreboard, rules: Sequence[AdjustableRule], goals: Sequence[MetricGoal] = ()
) -> list[Findings]:
    """The findings at each of the scenario's player counts. Without goals, the aim is even seats."""
    counts = search.scenario.player_counts
    step_seconds = (CheapestForGoals if goals else EvenSeats).step_seconds
    seconds = SEARCH_STEPS * step_seconds + LEAD_SECONDS * time_factor(fresh)
    reserve = 0 if goals else len(fresh.line_ups) * LEAD_SECONDS  # for a first choice that needs all its stages
    with planned((len(counts) * seconds + reserve) * 1e6):
        if goals:
            return [_for_goals(search, fresh, rules, goals, players) for players in counts]
        return [_for_even_seats(search, fresh, rules, players) for players in counts]


def _for_even_seats(search: Scoreboard, fresh: Scoreboard, rules: Sequence[AdjustableRule], players: int) -> Findings:
    # Few games must not start a search where the seats are fair.
    confirm(fresh, PRESENT_RULES, players, without_verdict, LEAD_SECONDS * time_factor(fresh), past_asked=True)
    present = fresh.result(PRESENT_RULES, players)
    objective = EvenSeats(fresh, players, target_gap(likely_gap(present.by_bot), fresh.margin))
    if not _needs_remedy(present):
        return Findings(objective, searched=False)
    return Findings(objective, searched=True, remedies=_remedies(replace(objective, board=search), objective, rules))


def _for_goals(
    search: Scoreboard, fresh: Scoreboard, rules: Sequence[AdjustableRule], goals: Sequence[MetricGoal], players: int
) -> Findings:
    searching, objective = (
        CheapestForGoals(search, players, goals),
        CheapestForGoals(fresh, players, goals, MOST_CONFIRMED),
    )
    # Every multiple is of today's figure, so that gets all its stages.
    seconds = LEAD_SECONDS * time_factor(fresh)
    confirm(fresh, PRESENT_RULES, players, lambda result: result.jobs[:1], seconds, first_stage=objective.first_stage)
    if objective.is_shown_to_work(PRESENT_RULES):
        return Findings(objective, searched=False)
    remedies = _remedies(searching, objective, rules)
    if objective.seems_to_work(PRESENT_RULES):  # a change must then be surer than none
        return Findings(objective, searched=True, remedies=list(filter(objective.is_shown_to_work, remedies)))
    if any(map(objective.seems_to_work, remedies)):
        return Findings(objective, searched=True, remedies=remedies)
    return Findings(
        objective, searched=True, remedies=remedies, trade_off=find_trade_off(searching, objective, remedies)
    )


def _remedies(searching: CheapestRemedy, fresh: CheapestRemedy, rules: Sequence[AdjustableRule]) -> list[Candidate]:
    listener.get().note(f"Trying {counted(len(rules), 'rule')}, alone and together, with {fresh.players} players.")
    race_games = min(games_asked(searching.board.scenario) or searching.race_games, searching.race_games)
    return FreshTrials(fresh).of(RemedySearch(searching, rules, race_games))


def _needs_remedy(present: CandidateResult) -> bool:
    if present.verdict == "undecided" and all(seats.finished for seats in present.by_bot):
        return gap_past_noise(present.by_bot) > present.margin
    return present.verdict == "unfair"
