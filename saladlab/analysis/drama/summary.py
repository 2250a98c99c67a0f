"""The default answer on how early the winner is known."""

import math
from dataclasses import dataclass

from saladlab.analysis.drama.results import Drama, Suspense
from saladlab.analysis.entries import Entry
from saladlab.analysis.wording import speech
from saladlab.analysis.wording.summary import Point, Priority, Summary
from saladlab.stats.intervals import Estimate

MOSTLY_DECIDED = 2 / 3  # of the way from chance to certainty
TOO_SHORT = "No finished game lasted past its first lap"


@dataclass(frozen=True, kw_only=True)
class Upsets(Entry):
    """How often the player who stands best at halfway loses, at one player count."""

    players: int
    who: str  # "favourite" where the expert could judge the positions, and otherwise "leader"
    loses: Estimate
    games: int

    @property
    def is_decided(self) -> bool:
        return self.loses.value < (1 - MOSTLY_DECIDED) * (1 - 1 / self.players)


def upsets_of(found: Drama) -> list[Upsets]:
    known = [each for each in found.suspense if not math.isnan(each.halfway_leader_wins.value)]
    is_judged = all(each.likeliest_games for each in known)
    return [_upsets(found, each, is_judged) for each in known]


def _upsets(found: Drama, suspense: Suspense, is_judged: bool) -> Upsets:
    wins = suspense.likeliest_wins if is_judged else suspense.halfway_leader_wins
    followed = next(leader.games for leader in found.leaders if leader.players == suspense.players)
    return Upsets(
        players=suspense.players,
        who="favourite" if is_judged else "leader",
        loses=Estimate(1 - wins.value, 1 - wins.high, 1 - wins.low),
        games=suspense.likeliest_games if is_judged else followed,
    )


def headline(found: Drama) -> str:
    """Told by the fewest players among the tables that it is about. Without a full stop."""
    if not (upsets := upsets_of(found)):
        return TOO_SHORT
    decided = [each for each in upsets if each.is_decided]
    lead = (decided or upsets)[0]
    loses = f"the {lead.who} then loses {speech.in_100(lead.loses.value)}"
    table = f"with {speech.table_sizes([lead.players])}, " if len(upsets) > 1 else ""
    if not decided:
        return f"It is still open at halfway: {table}{loses}"
    if len(decided) == len(upsets):
        return f"It is mostly decided by halfway: {table}{loses}"
    counts = speech.table_sizes(each.players for each in decided)
    return f"It is mostly decided by halfway only with {counts}: {table if len(decided) > 1 else ''}{loses}"


def margin_headline(found: Drama) -> str:
    medians = [each.median_margin.value for each in found.suspense if math.isfinite(each.median_margin.value)]
    unit = found.scenario.game.standing.unit.removesuffix("s")
    return f"A typical game is won by {speech.whole(medians, unit)}" if medians else ""


def drama_summary(found: Drama) -> Summary:
    upsets = upsets_of(found)
    points = [Point(f"{headline(found)}."), Point(speech.sentence(margin_headline(found)), priority=Priority.ASIDE)]
    if not upsets:
        command = speech.next_command(found.scenario, "length")
        return Summary(points=points, next_step="To see how long games last", next_command=command)
    ranges, games = [each.loses.half_width for each in upsets], [each.games for each in upsets]
    is_decided = any(each.is_decided for each in upsets)
    return Summary(
        points=points,
        certainty=speech.sure_within(ranges, "The figures at halfway", games),
        next_step="Try a rule that helps whoever is behind." if is_decided else "It needs no catch-up rule.",
    )
