"""Where no remedy meets every goal: which goal is in the way, and what it costs in another."""

from collections.abc import Sequence

import numpy as np

from saladlab.analysis.budget import Demand
from saladlab.analysis.fix.goal_objective import CLEARLY_NEARER, LIKELY, CheapestForGoals, GoalReading
from saladlab.analysis.fix.results import GoalFigure, TradeOff, TradeOffPoint
from saladlab.analysis.search.confirmation import games_asked
from saladlab.analysis.search.rule_changes import PRESENT_RULES, Candidate, as_typed, in_words

MOST_ON_FRONT = 4


def goal_figure(reading: GoalReading, players: int, option: str = "") -> GoalFigure:
    goal = reading.goal
    return GoalFigure(
        players=players,
        option=option,
        metric=goal.metric.name,
        goal=goal.typed,
        before=reading.today.value,
        after=reading.after,
        unit=goal.metric.unit,
        met=reading.is_met,
        fails_for="; ".join(reading.fails_for),
        info=goal.metric.info,
        bounds=(goal.low, goal.high),
        wanted=goal.wanted(reading.today.value),
        is_asked=goal.is_asked,
        seems_met=reading.seems_met,
    )


def find_trade_off(search: CheapestForGoals, fresh: CheapestForGoals, remedies: Sequence[Candidate]) -> TradeOff:
    """The search's games choose the two goals and the Pareto front between them, which then plays fresh games."""
    only_others_fail = [each for each in remedies if all(goal.excess.value <= 0 for goal in fresh.readings(each))]
    nearest = min(only_others_fail or [*remedies, PRESENT_RULES], key=fresh.miss)
    blocked = int(np.argmax(fresh.misses(nearest)))
    tried = list(filter(search.is_playable, search.board.candidates(search.players)))
    boldest = min(tried, key=lambda each: (_doubtful_miss(search, each, blocked), search.miss(each)))
    _play_afresh(search, fresh, [boldest])
    judge = fresh if fresh.board.has_played(boldest, fresh.players) else search
    # First by what the chart will show, which is the searching line-up's figure.
    misses = [(judge.in_units(each, each.excess.value), each.goal.is_asked) for each in judge.readings(boldest)]
    rival = max((place for place in range(len(misses)) if place != blocked), key=misses.__getitem__)
    others = [place for place in range(len(misses)) if place not in (blocked, rival)]
    fitting = [each for each in tried if not any(search.misses(each)[place] > CLEARLY_NEARER for place in others)]
    front = _front(search, fitting or tried, blocked, rival)
    shown = _play_afresh(search, fresh, [PRESENT_RULES, nearest, boldest, *front])
    points = [_point(fresh, each, blocked, rival) for each in shown]
    return TradeOff(fresh.players, points, next(point for point in points if point.candidate == nearest))


def _play_afresh(search: CheapestForGoals, fresh: CheapestForGoals, candidates: Sequence[Candidate]) -> list[Candidate]:
    """The searching line-up plays those that have no fresh games yet. Returns all that then have, each once."""
    board, players = fresh.board, fresh.players
    distinct = board.distinct(candidates, players)
    games = games_asked(board.scenario) or fresh.first_stage
    unplayed = [each for each in distinct if not board.has_played(each, players)]
    demands = {each: Demand(search.board.expected_length(each, players), most=games) for each in unplayed}
    board.play(players, demands, board.line_ups[:1], fresh.step_seconds)
    return [each for each in distinct if board.has_played(each, players)]


def _doubtful_miss(search: CheapestForGoals, candidate: Candidate, goal: int) -> float:
    """With luck against it, since the best of many briefly played candidates owes much to luck."""
    reading = search.readings(candidate)[goal]
    return search.in_units(reading, reading.excess.stretched(LIKELY).high)


def _front(search: CheapestForGoals, tried: Sequence[Candidate], one: int, other: int) -> list[Candidate]:
    """A few, evenly spaced, of those that no candidate beats on both goals."""
    keys = {
        each: (*(_doubtful_miss(search, each, goal) for goal in (one, other)), search.price(each)) for each in tried
    }
    front: list[Candidate] = []
    for candidate in sorted(tried, key=keys.__getitem__):
        if not front or keys[candidate][1] < keys[front[-1]][1]:
            front.append(candidate)
    return [front[round(place)] for place in np.linspace(0, len(front) - 1, MOST_ON_FRONT)]


def _point(fresh: CheapestForGoals, candidate: Candidate, blocked: int, rival: int) -> TradeOffPoint:
    one, other = (goal_figure(fresh.readings(candidate)[goal], fresh.players) for goal in (blocked, rival))
    return TradeOffPoint(
        players=fresh.players,
        rules=as_typed(candidate),
        words=in_words(candidate),
        metric=one.metric,
        value=one.after,
        other_metric=other.metric,
        other=other.after,
        candidate=candidate,
        blocked=one,
        rival=other,
    )
