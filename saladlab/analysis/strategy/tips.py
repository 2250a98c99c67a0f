"""The few pieces of advice that hold at every player count of a guide. Each is a clause, or empty."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from saladlab.analysis.entries import grouped
from saladlab.analysis.strategy.dilemmas import ADVICE, Choice
from saladlab.analysis.strategy.habits import COST, HabitCost
from saladlab.analysis.strategy.pairs import SYNERGY, Overlap
from saladlab.analysis.strategy.results import Guide
from saladlab.analysis.strategy.timing import STRENGTH, Timing
from saladlab.bots.experiments.records import PHASES
from saladlab.engine.game import Game
from saladlab.stats.intervals import Estimate
from saladlab.words import listing, player_counts, span

Item = TypeVar("Item")
TOGETHER = {SYNERGY.above: "worth more together than apart", SYNERGY.below: "worth less together than apart"}


def quoted(text: str) -> str:
    return f"“{text}”"


def unit(game: Game) -> str:
    return game.standing.unit if game.valuing.by_margin else "wins per 100 games"


def figure(game: Game, value: float, sign: str = "") -> str:
    return format(value if game.valuing.by_margin else 100 * value, f"{sign}z.1f")


def phases_text(phases: Iterable[str]) -> str:
    names = list(phases)
    if len(names) == len(PHASES):
        return "at any time"
    return listing("in the middle" if phase == "middle" else phase for phase in names)


def _everywhere(guide: Guide, claims: Iterable[Item], name: Callable[[Item], str]) -> dict[str, list[Item]]:
    """The claims that are made at every player count, by name."""
    return {key: own for key, own in grouped(claims, name).items() if len(own) == len(guide.counts)}


def _largest(claims: Mapping[str, list[Item]], size: Callable[[Item], Estimate]) -> str:
    """The name of the most widespread claim, and of the largest among those."""
    return max(claims, key=lambda name: (len(claims[name]), sum(abs(size(row).value) for row in claims[name])))


def timing_tip(guide: Guide) -> str:
    best: dict[str, list[str]] = {}
    for phase, own in grouped(guide.rows(Timing), lambda row: row.phase).items():
        claims = [row for row in own if row.finding == STRENGTH.above]
        if strong := _everywhere(guide, claims, lambda row: row.pattern):
            best.setdefault(_largest(strong, lambda row: row.value), []).append(phase)
    parts = [f"{quoted(pattern)} {phases_text(phases)}" for pattern, phases in best.items()]
    return f"a top card to get is {listing(parts)}" if parts else ""


def specials_tip(guide: Guide) -> str:
    parts = []
    for advice in (ADVICE.below, ADVICE.above):
        phases_by_specials: dict[str, list[str]] = {}
        for phase, own in grouped(guide.rows(Choice), lambda row: row.phase).items():
            if specials := _everywhere(guide, [row for row in own if row.advice == advice], lambda row: row.special):
                phases_by_specials.setdefault(listing(specials), []).append(phase)
        if phases_by_specials:
            times = [f"{specials} {phases_text(phases)}" for specials, phases in phases_by_specials.items()]
            parts.append(f"{advice} {', and '.join(times)}")
    return "; ".join(parts)


def pairs_tip(guide: Guide) -> str:
    """A tip on the way of overlapping that matters most. It names its player counts unless it holds at all."""
    claims = [row for row in guide.rows(Overlap) if row.finding in TOGETHER]
    ways = grouped(claims, lambda row: f"two cards that {row.meaning} are {TOGETHER[row.finding]}")
    if not ways:
        return ""
    tip = _largest(ways, lambda row: row.synergy)
    counts = [row.players for row in ways[tip]]
    return tip if len(counts) == len(guide.counts) else f"{tip} (with {player_counts(counts)})"


def costly_habit_tip(guide: Guide) -> str:
    costly = _everywhere(
        guide, [row for row in guide.rows(HabitCost) if row.finding == COST.above], lambda row: row.habit
    )
    if not costly:
        return ""
    habit = _largest(costly, lambda row: row.cost)
    cost = span([row.cost.value for row in costly[habit]], lambda value: figure(guide.game, value))
    return f"the habit {quoted(habit)} costs {cost} {unit(guide.game)}"


def safe_habit_tip(guide: Guide) -> str:
    claims = [row for row in guide.rows(HabitCost) if row.finding in (COST.small, COST.below)]
    safe = _everywhere(guide, claims, lambda row: row.habit)
    return f"a safe habit is {quoted(next(iter(safe)))}" if safe else ""


def tips(guide: Guide) -> list[str]:
    makers = (timing_tip, specials_tip, pairs_tip, safe_habit_tip, costly_habit_tip)
    return [tip for make in makers if (tip := make(guide))]


def capitalised(clause: str) -> str:
    return clause[:1].upper() + clause[1:]
