"""What each of a guide's experiments found, as the title of its chart."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from saladlab.analysis.entries import grouped
from saladlab.analysis.strategy.dilemmas import ADVICE, Choice
from saladlab.analysis.strategy.habits import COST, HabitCost
from saladlab.analysis.strategy.pairs import SYNERGY, Overlap
from saladlab.analysis.strategy.results import Guide
from saladlab.analysis.strategy.rules_of_thumb import phases_text
from saladlab.analysis.strategy.timing import STRENGTH, Timing
from saladlab.analysis.wording.speech import quoted, table_sizes, where
from saladlab.engine.card_names import cards_in_words, is_plural
from saladlab.engine.game import Game
from saladlab.stats.intervals import Estimate
from saladlab.words import listing

Item = TypeVar("Item")
TOGETHER = {SYNERGY.above: "worth more together than apart", SYNERGY.below: "worth less together than apart"}


def unit(game: Game) -> str:
    return game.standing.unit if game.valuing.by_margin else "wins per 100 games"


def _everywhere(guide: Guide, claims: Iterable[Item], name: Callable[[Item], str]) -> dict[str, list[Item]]:
    """The claims that are made at every player count, by name."""
    return {key: own for key, own in grouped(claims, name).items() if len(own) == len(guide.counts)}


def _largest(claims: Mapping[str, list[Item]], size: Callable[[Item], Estimate]) -> str:
    """The name of the most widespread claim, and of the largest among those."""
    return max(claims, key=lambda name: (len(claims[name]), sum(abs(size(row).value) for row in claims[name])))


def timing_title(guide: Guide) -> str:
    """For one player count."""
    strong = grouped((row for row in guide.rows(Timing) if row.finding == STRENGTH.above), lambda row: row.pattern)
    if not strong:
        return f"With {table_sizes(guide.counts)}, no card stands out"
    cards = guide.cards_of(_largest(strong, lambda row: row.value))
    verb = "are" if is_plural(cards) else "is"
    return f"With {table_sizes(guide.counts)}, {cards_in_words(cards)} {verb} worth the most"


def specials_title(guide: Guide) -> str:
    parts = []
    for advice in (ADVICE.below, ADVICE.above):
        phases_by_specials: dict[str, list[str]] = {}
        for phase, own in grouped(guide.rows(Choice), lambda row: row.phase).items():
            if specials := _everywhere(guide, [row for row in own if row.advice == advice], lambda row: row.special):
                phases_by_specials.setdefault(listing(specials), []).append(phase)
        if phases_by_specials:
            times = [f"{specials} {phases_text(phases)}" for specials, phases in phases_by_specials.items()]
            parts.append(f"{advice} {', and '.join(times)}")
    return "; ".join(parts) or "No rule for the specials holds at every table size"


def overlaps_title(guide: Guide) -> str:
    """The way of overlapping that matters most."""
    claims = [row for row in guide.rows(Overlap) if row.finding in TOGETHER]
    ways = grouped(claims, lambda row: f"Two cards that {row.meaning} are {TOGETHER[row.finding]}")
    if not ways:
        return "No way for two cards to overlap stands out"
    title = _largest(ways, lambda row: row.synergy)
    return title + where([row.players for row in ways[title]], guide.counts)


def habits_title(guide: Guide) -> str:
    costly = grouped((row for row in guide.rows(HabitCost) if row.finding == COST.above), lambda row: row.habit)
    if not costly:
        return "No habit stands out as costly"
    return f"The habit {quoted(_largest(costly, lambda row: row.cost))} costs the most"
