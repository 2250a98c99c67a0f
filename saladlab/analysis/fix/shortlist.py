"""From the races to a short list for each player count, frozen before any fresh game is played."""

from collections.abc import Sequence

from saladlab.analysis.fix.candidates import FINALISTS, RemedySearch
from saladlab.analysis.fix.objective import SHORT_MENU, STEP_SECONDS, CheapestRemedy, kind_of
from saladlab.analysis.search.objective import SURELY
from saladlab.analysis.search.racing import sample_sizes
from saladlab.analysis.search.rule_changes import PRESENT_RULES, AdjustableRule, Candidate
from saladlab.analysis.search.scoreboard import Scoreboard
from saladlab.runs.progress import listener
from saladlab.words import counted, player_counts

MOST_KINDS = 5  # on one count's menu
MOST_FOR_ONE_COUNT = 10  # remedies that serve a single count, over all the counts


def shortlists(
    board: Scoreboard, rules: Sequence[AdjustableRule], counts: tuple[int, ...], games: int
) -> dict[int, list[Candidate]]:
    """There is a race for each count, and one for all together, whose remedies come first in every list."""
    if not counts:
        return {}
    changes = [change for rule in rules for change in rule.first_changes(counts)]
    for_all = CheapestRemedy(board, counts)
    for_one = {players: CheapestRemedy(board, (players,)) for players in counts}
    own, common = {}, []
    for players, objective in for_one.items():
        listener.get().note(f"Trying {counted(len(rules), 'rule')}, alone and in pairs, with {players} players.")
        own[players] = RemedySearch(objective, rules, games).finalists(changes)
    if len(counts) > 1:
        listener.get().note(f"Looking for one remedy for {player_counts(counts)}.")
        common = list(filter(for_all.may_be_within_margin, RemedySearch(for_all, rules, games).finalists(changes)))[
            : FINALISTS // 2
        ]
    for players, objective in for_one.items():
        own[players] = _tried_by_slow_bots(objective, common, own[players], sample_sizes(games)[1])
    common = _best_of_each_kind(for_all, list(filter(for_all.may_be_within_margin, common)), [])
    room = max(MOST_FOR_ONE_COUNT // len(counts), 1)
    return {players: _shortlist(objective, common, own[players], room) for players, objective in for_one.items()}


def _tried_by_slow_bots(
    objective: CheapestRemedy, common: Sequence[Candidate], own: Sequence[Candidate], games: int
) -> list[Candidate]:
    """The bots too slow to race play the best finalists. Return `own`, less the close ones that they did not play."""
    board = objective.board
    slow = [bots for bots in board.line_ups if bots not in board.quick_line_ups(objective.counts[0])]
    close = list(filter(objective.may_be_near_margin, own))
    best = board.distinct([*common, *close], objective.counts)[:FINALISTS]
    objective.play_within(STEP_SECONDS, slow, best, games)
    return [each for each in own if objective.is_playable(each) and (each in best or each not in close)]


def _best_of_each_kind(
    objective: CheapestRemedy, candidates: Sequence[Candidate], taken: Sequence[Candidate]
) -> list[Candidate]:
    """The best of each kind not yet taken, and a pair's first change too where the second only lowers the price."""
    kinds = set(map(kind_of, taken))
    chosen = []
    for candidate in sorted(candidates, key=objective.rank_key):
        if kind_of(candidate) in kinds or len(kinds) == MOST_KINDS:
            continue
        kinds.add(kind_of(candidate))
        chosen.append(candidate)
        if objective.may_be_within_margin(candidate[:1]) and objective.price(candidate[:1]) > objective.price(
            candidate
        ):
            chosen.append(candidate[:1])
    return chosen


def _shortlist(
    objective: CheapestRemedy, common: Sequence[Candidate], own: Sequence[Candidate], room: int
) -> list[Candidate]:
    """A short menu is filled with remedies that go halfway to fair, and an empty one with any that surely helps."""
    chosen = [*common, *_best_of_each_kind(objective, list(filter(objective.may_be_near_margin, own)), common)[:room]]
    rest = _best_of_each_kind(objective, own, chosen)
    before = objective.gap(PRESENT_RULES)
    halfway = [candidate for candidate in rest if objective.gap(candidate) < before / 2]
    chosen += halfway[: max(SHORT_MENU - len(chosen), 0)]
    surely_less = before - SURELY * objective.noise_floor(PRESENT_RULES)
    helpful = [candidate for candidate in rest if objective.gap(candidate) < surely_less]
    return objective.board.distinct(chosen or helpful[:1], objective.counts)
