"""The default answer on game length."""

import math

from saladlab.analysis.length.results import Length, Lengths
from saladlab.analysis.wording import speech
from saladlab.analysis.wording.summary import Point, Priority, Summary

ENOUGH_GAMES = 500
ROUGH_MEAN = 0.02  # a mean known no better than this fraction of itself
LONG_TAIL = 1.5  # times the typical length
OFTEN_FORCED = 0.25  # of turns
OFTEN_STALLED = 0.005  # of games


def is_rough(length: Length) -> bool:
    mean = length.turns.mean
    return mean.high - mean.value > ROUGH_MEAN * mean.value or length.games < ENOUGH_GAMES


def _ending(found: Lengths) -> list[Length]:
    """The player counts at which most games end."""
    return [each for each in found.lengths if math.isfinite(each.turns.median.value)]


def _most_stalled(found: Lengths) -> Length:
    return max(found.lengths, key=lambda each: each.turns.unfinished.value)


def _at(found: Lengths, length: Length) -> str:
    return speech.where([length.players], (each.players for each in found.lengths))


def headline(found: Lengths) -> str:
    """Without a full stop."""
    worst = _most_stalled(found)
    unfinished = worst.turns.unfinished.value
    if unfinished >= OFTEN_STALLED or not _ending(found):
        return f"Games can stall: {speech.in_100(unfinished, '')} never finish{_at(found, worst)}"
    laps = speech.whole((each.laps(each.turns.median) for each in _ending(found)), "turn")
    turns = f"Each player gets about {laps}"
    if stalled := max(found.stalled_rounds.values()):
        return f"{turns}, but a round stalls in {speech.in_100(stalled)}"
    return f"{turns}, and {'hardly any game' if unfinished else 'no game'} stalled"


def typical_game(found: Lengths) -> str:
    """At the smallest and the largest table, without a full stop."""
    if not (ending := _ending(found)):
        return "Most games run until they are stopped"

    def lasts(length: Length) -> str:
        minutes = length.minutes(length.turns.median)
        turns = speech.whole(length.turns.median.value, "turn")
        clock = f" (about {speech.whole(max(minutes, 1), 'minute')})" if minutes else ""
        return turns + clock + _at(found, length)

    ends = {each.players: lasts(each) for each in (ending[0], ending[-1])}
    return f"A typical game lasts {' and '.join(ends.values())}"


def _drag(found: Lengths) -> str:
    """The one thing, if any, that may make it feel long."""
    ending = _ending(found)
    longest = max(ending, key=lambda each: each.turns.p90.value / each.turns.median.value, default=None)
    if longest and LONG_TAIL * longest.turns.median.value <= longest.turns.p90.value < math.inf:
        turns = speech.whole(longest.turns.p90.value, "turn")
        return f"One game in ten runs to {turns} or more in all{_at(found, longest)}."
    forced = [each.no_choice.value for each in found.lengths]
    if any(share >= OFTEN_FORCED for share in forced):
        return f"A player has no choice on {speech.in_100(forced, 'turn')}."
    return ""


def length_summary(found: Lengths) -> Summary:
    typical, is_timed = f"{typical_game(found)}.", bool(found.lengths[0].seconds_per_turn)
    points = [Point(f"{headline(found)}.", [typical if is_timed else "", _drag(found)])]
    if not is_timed:
        points.append(Point(typical, priority=Priority.ASIDE))
    games = speech.games_behind(each.games for each in found.lengths)
    if any(map(is_rough, found.lengths)):
        certainty = f"This is rough, above all for the longest games: it rests on {games} in all."
    else:
        certainty = f"The average length is right to within {ROUGH_MEAN:.0%}, from {games} in all."
    step, command = _next_step(found)
    return Summary(points=points, certainty=certainty, next_step=step, next_command=command)


def _next_step(found: Lengths) -> tuple[str, str]:
    worst = _most_stalled(found)
    if worst.turns.unfinished.value >= OFTEN_STALLED:
        game = next(each.game for each in found.longest if each.players == worst.players)
        options = ["-p", str(worst.players), "--game", str(game), "--seed", str(found.scenario.seed)]
        return "To watch the longest game", speech.next_command(found.scenario, "replay", *options)
    if worst.seconds_per_turn:
        return "Time a game at your own table, to check the pace.", ""
    return "For the length in minutes, time a few turns at your table and add --seconds-per-turn.", ""
