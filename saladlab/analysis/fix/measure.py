"""The games of `fix` at one player count: judge the present rules, search if they are unfair, and confirm."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from saladlab.analysis.budget import USUAL_GAMES
from saladlab.analysis.fix.candidates import SEARCH_STEPS, RemedySearch
from saladlab.analysis.fix.objective import STEP_SECONDS, CheapestRemedy, kind_of, target_gap
from saladlab.analysis.search.confirmation import confirm, games_asked, short_of_best_grade, without_verdict
from saladlab.analysis.search.results import CandidateResult
from saladlab.analysis.search.rule_changes import PRESENT_RULES, AdjustableRule, Candidate
from saladlab.analysis.search.scoreboard import Scoreboard
from saladlab.runs.progress import listener, planned
from saladlab.stats.worst_case import gap_past_noise, likely_gap
from saladlab.words import counted

RACE_GAMES = 15_000  # for a finalist, unless fewer games were asked for
MENU_LINES = 3  # remedies that seem to work, at one player count
# Nominal seconds of one core, at one player count. Stages stop as soon as they are settled.
LEAD_SECONDS = 24.0  # for the present rules, and for each remedy until one is shown to work
MENU_SECONDS = 32  # for all remedies, though each gets at least the following
LEAST_SECONDS = 5


@dataclass(frozen=True)
class Findings:
    """What was found at one player count."""

    fresh: CheapestRemedy  # judges by the fresh games, which alone are reported
    searched: bool
    remedies: Sequence[Candidate] = ()  # those that have played fresh games


def find_remedies(search: Scoreboard, fresh: Scoreboard, rules: Sequence[AdjustableRule]) -> list[Findings]:
    """The findings at each of the scenario's player counts."""
    counts = search.scenario.player_counts
    seconds = SEARCH_STEPS * STEP_SECONDS + MENU_SECONDS * _time_factor(fresh)
    with planned(len(counts) * seconds * 1e6):
        return [_findings(search, fresh, rules, players) for players in counts]


def _time_factor(fresh: Scoreboard) -> float:
    """How many times the usual time the fresh games get, which grows with the games asked for."""
    return max((games_asked(fresh.scenario) or 0) / USUAL_GAMES, 1)


def _findings(search: Scoreboard, fresh: Scoreboard, rules: Sequence[AdjustableRule], players: int) -> Findings:
    # Few games must not start a search where the seats are fair.
    confirm(fresh, PRESENT_RULES, players, without_verdict, LEAD_SECONDS * _time_factor(fresh), past_asked=True)
    present = fresh.result(PRESENT_RULES, players)
    objective = CheapestRemedy(fresh, players, target_gap(likely_gap(present.by_bot), fresh.margin))
    if not _needs_remedy(present):
        return Findings(objective, searched=False)
    listener.get().note(f"Trying {counted(len(rules), 'rule')}, alone and in pairs, with {players} players.")
    race_games = min(games_asked(search.scenario) or RACE_GAMES, RACE_GAMES)
    shortlist = RemedySearch(replace(objective, board=search), rules, race_games).shortlist()
    return Findings(objective, searched=True, remedies=_confirm_in_turn(objective, shortlist))


def _needs_remedy(present: CandidateResult) -> bool:
    if present.verdict == "undecided" and all(seats.finished for seats in present.by_bot):
        return gap_past_noise(present.by_bot) > present.margin
    return present.verdict == "unfair"


def menu_slot(remedy: Candidate) -> tuple[str, int]:
    """What a menu has only one of: a single change of some kind, or a pair of that kind."""
    return kind_of(remedy), len(remedy)


def _confirm_in_turn(fresh: CheapestRemedy, shortlist: Sequence[Candidate]) -> list[Candidate]:
    """Play the shortlist on fresh deals, best first, until the menu is full. Returns those that could be played."""
    played: list[Candidate] = []
    factor, spent = _time_factor(fresh.board), 0.0
    for remedy in shortlist:
        filled = set(map(menu_slot, filter(fresh.seems_to_work, played)))
        if not any(map(fresh.is_shown_to_work, played)):
            seconds = LEAD_SECONDS if spent < 2 * MENU_SECONDS else LEAST_SECONDS
        elif len(filled) < MENU_LINES and menu_slot(remedy) not in filled:
            seconds = max((MENU_SECONDS - spent) / (MENU_LINES - len(filled)), LEAST_SECONDS)
        else:
            continue
        spent += confirm(fresh.board, remedy, fresh.players, short_of_best_grade, seconds * factor) / factor
        if fresh.is_playable(remedy):
            played.append(remedy)
    return played
