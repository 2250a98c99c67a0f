"""The games of `fix`: judge the present rules, search where they are unfair, and confirm the short lists."""

from collections.abc import Mapping, Sequence

from saladlab.analysis.budget import USUAL_GAMES, Demand
from saladlab.analysis.fix.objective import CheapestRemedy
from saladlab.analysis.search.confirmation import confirm, games_asked
from saladlab.analysis.search.rule_changes import PRESENT_RULES, Candidate
from saladlab.analysis.search.scoreboard import Scoreboard
from saladlab.runs.progress import listener
from saladlab.stats.intervals import POWER_Z, critical_z
from saladlab.stats.worst_case import gap_past_noise
from saladlab.words import counted

RACE_GAMES = 15_000  # for a finalist, unless fewer games were asked for
FEWEST_FRESH_GAMES, MOST_FRESH_GAMES = 4000, 100_000  # wanted of each bot for a remedy
FRESH_SECONDS = 40  # nominal, on one core, for the remedies at one player count


def counts_to_search(fresh: Scoreboard) -> tuple[int, ...]:
    """Play the present rules on the `fresh` scoreboard, and return the player counts that need a remedy."""
    seconds = _fresh_seconds(fresh)
    return tuple(players for players in fresh.scenario.player_counts if _needs_remedy(fresh, players, seconds))


def race_games(board: Scoreboard) -> int:
    """The most games that the search gives one candidate."""
    return min(games_asked(board.scenario) or USUAL_GAMES, RACE_GAMES)


def confirm_shortlists(search: Scoreboard, fresh: Scoreboard, lists: Mapping[int, Sequence[Candidate]]) -> None:
    """Play every remedy on the `fresh` scoreboard, whose games alone are reported."""
    for players, remedies in lists.items():
        if remedies:
            listener.get().note(f"Confirming {counted(len(remedies), 'candidate')} with {players} players.")
            objective = CheapestRemedy(search, (players,))
            demands = {remedy: _fresh_demand(objective, remedy, place) for place, remedy in enumerate(remedies)}
            confirm(fresh, players, demands, _fresh_seconds(fresh))


def _fresh_seconds(fresh: Scoreboard) -> float:
    return FRESH_SECONDS * max((games_asked(fresh.scenario) or 0) / USUAL_GAMES, 1)


def _needs_remedy(fresh: Scoreboard, players: int, seconds: float) -> bool:
    """Play the present rules. While their verdict is in doubt the quick bots play on, and then the slow ones."""
    confirm(fresh, players, {PRESENT_RULES: Demand(1, most=USUAL_GAMES)}, seconds / 8)
    quick, many = fresh.quick_line_ups(players), 2 * USUAL_GAMES
    for games, line_ups in ((FEWEST_FRESH_GAMES, quick), (many, quick), (many, fresh.line_ups)):
        present = fresh.result(PRESENT_RULES, players)
        if present.verdict == "undecided" and present.by_bot[0].finished:
            fresh.play(players, {PRESENT_RULES: Demand(1, most=games)}, line_ups, seconds / 2)
    present = fresh.result(PRESENT_RULES, players)
    if present.verdict == "undecided" and all(each.finished for each in present.by_bot):
        return gap_past_noise(present.by_bot) > fresh.margin
    return present.verdict == "unfair"


def _fresh_demand(objective: CheapestRemedy, remedy: Candidate, place: int) -> Demand:
    """The games that should show it to be fair, by a power calculation. The first on the list get the most time."""
    board, (players,) = objective.board, objective.counts
    result = board.result(remedy, players)
    length = result.mean_turns / board.result(PRESENT_RULES, players).mean_turns
    if not objective.may_be_near_margin(remedy):
        return Demand(length, weight=0.5, most=FEWEST_FRESH_GAMES)
    seats = result.by_bot[0]
    # The search chose it for its small gap, so count on only part of the room that it saw below the margin.
    room = max(0.7 * (board.margin - objective.gap(remedy)), board.margin / 5)
    needed = (critical_z(seats.comparisons) + POWER_Z) ** 2 * seats.fair_share * (1 - seats.fair_share) / room**2
    return Demand(length, weight=max(4 - place, 2), most=min(max(int(needed), FEWEST_FRESH_GAMES), MOST_FRESH_GAMES))
