"""Each changed or added card's value before and after."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from saladlab.analysis.card_changes.matching import CardPair, DeckDifference
from saladlab.analysis.cards.results import CardValues, Worth
from saladlab.analysis.entries import NO_COLUMN, Entry, grouped
from saladlab.engine.deck import Card
from saladlab.stats.intervals import Estimate, critical_z
from saladlab.stats.paired import difference_of

STRONGER, WEAKER, UNCLEAR, ADDED = "stronger", "weaker", "unclear", "added"
NOT_IN_DECK = Estimate(math.nan, math.nan, math.nan)
LEAST_SHIFT = 1 / 3  # of the least value worth a flag


@dataclass(frozen=True, kw_only=True)
class ValueShift(Entry):
    """One card, at one player count or averaged over them. An added card's difference is from the average card."""

    range_prefixes = {"difference": ""}

    players: int | None = None
    variant: str
    card: str
    name: str
    old_text: str
    new_text: str
    before: Estimate
    after: Estimate
    difference: Estimate
    finding: str
    flag: str  # of the card as it now is
    played: str
    pair: CardPair = field(metadata=NO_COLUMN)
    sharing: tuple[tuple[str, ...], tuple[str, ...]] = field(metadata=NO_COLUMN)  # the ids behind each of its values


@dataclass(frozen=True)
class EditedGroup:
    """Changed cards that shared a value before, and share one now."""

    shifts: list[ValueShift]  # averaged over the player counts

    @property
    def shift(self) -> ValueShift:
        return self.shifts[0]

    @property
    def old(self) -> list[Card]:
        return [each.pair.old for each in self.shifts if each.pair.old]

    @property
    def new(self) -> list[Card]:
        return [each.pair.new for each in self.shifts]


@dataclass(frozen=True)
class DeckEdits:
    """What one variant does to the cards."""

    variant: str
    values: CardValues  # of its whole deck
    by_count: list[ValueShift]
    groups: list[EditedGroup]  # the largest difference first
    removed: list[Card]


def deck_edits(variant: str, difference: DeckDifference, before: CardValues, after: CardValues) -> DeckEdits:
    def shifts(old: Sequence[Worth], new: Sequence[Worth], samples: int) -> list[ValueShift]:
        return _shifts(variant, difference.pairs, old, new, LEAST_SHIFT * after.game.valuing.least, samples)

    counts = list(after.games)
    by_count = [each for at in counts for each in shifts(before.cards.at(at), after.cards.at(at), len(counts))]
    overall = grouped(shifts(before.cards.overall, after.cards.overall, 1), lambda shift: shift.sharing)
    groups = sorted(map(EditedGroup, overall.values()), key=lambda group: -size_of(group.shift.difference))
    return DeckEdits(variant, after, by_count, groups, difference.removed)


def size_of(estimate: Estimate) -> float:
    return 0 if math.isnan(estimate.value) else abs(estimate.value)


def _shifts(
    variant: str, pairs: Sequence[CardPair], before: Sequence[Worth], after: Sequence[Worth], least: float, samples: int
) -> list[ValueShift]:
    """Of the cards that the variant's rules bring to the table."""
    old_worths, new_worths = ({worth.card: worth for worth in side} for side in (before, after))
    sides = [
        (pair, old_worths.get(pair.old.id) if pair.old else None, new_worths[pair.new.id])
        for pair in pairs
        if pair.new.id in new_worths
    ]
    comparisons = samples * len({(old.valued, new.valued) for _, old, new in sides if old})
    shifts = []
    for pair, old, new in sides:
        difference = difference_of(new.value, old.value) if old else new.value
        shift = ValueShift(
            players=new.players,
            variant=variant,
            card=pair.new.id,
            name=pair.new.label,
            old_text=pair.old.text if pair.old else "",
            new_text=pair.new.text,
            before=old.value if old else NOT_IN_DECK,
            after=new.value,
            difference=difference,
            finding=_finding(difference, least, comparisons) if old else ADDED,
            flag=new.flag,
            played=new.played,
            pair=pair,
            sharing=(old.valued if old else (), new.valued),
        )
        shifts.append(shift)
    return shifts


def _finding(difference: Estimate, least: float, comparisons: int) -> str:
    """Bonferroni-adjusted."""
    sure = difference.stretched(critical_z(comparisons) / critical_z())
    if sure.low > 0 and sure.value >= least:
        return STRONGER
    return WEAKER if sure.high < 0 and sure.value <= -least else UNCLEAR
