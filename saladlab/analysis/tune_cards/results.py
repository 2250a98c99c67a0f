"""What a plan of card edits did on fresh games: to each edit's cards, at each player count, and to every card."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from saladlab.analysis.cards.groups import CardGroup
from saladlab.analysis.cards.measure import group_effects
from saladlab.analysis.cards.results import CardValues, Worth
from saladlab.analysis.entries import NO_COLUMN, Entry, grouped
from saladlab.analysis.measures.lengths import turns_of
from saladlab.analysis.tune_cards.measure import DeckEditor, Plan, cards_under
from saladlab.analysis.tune_cards.scope import Lot
from saladlab.engine.card_names import cards_label
from saladlab.engine.deck import Card
from saladlab.runs.lab import Job
from saladlab.scenario.model import Scenario
from saladlab.stats.intervals import Estimate


@dataclass(frozen=True)
class PlayedDeck:
    """One deck's games, with a job for each player count."""

    jobs: Sequence[Job]
    values: CardValues


@dataclass(frozen=True, kw_only=True)
class Edit(Entry):
    edit: str  # the pattern or card
    cards: int
    exceptions: int  # twins left as they were
    change: int
    example: str
    old_text: str
    new_text: str
    before: float  # the cards' mean value
    after: float
    worst_before: float  # their value at the player count where it is furthest from the average
    worst_after: float
    words: str = field(metadata=NO_COLUMN)
    old_cards: tuple[Card, ...] = field(metadata=NO_COLUMN)
    new_cards: tuple[Card, ...] = field(metadata=NO_COLUMN)
    of_copies: bool = field(metadata=NO_COLUMN)  # whether it changes how many there are
    offsets_others: bool = field(metadata=NO_COLUMN)


@dataclass(frozen=True, kw_only=True)
class CountChange(Entry):
    """The furthest cards are among those that could be edited; the flags are the whole deck's."""

    players: int
    furthest_before: str
    before: Estimate
    furthest_after: str
    after: Estimate
    flagged_before: int
    flagged_after: int
    turns_before: float
    turns_after: float
    unfinished_before: float
    unfinished_after: float


@dataclass(frozen=True, kw_only=True)
class CardChange(Entry):
    players: int | None = None
    card: str
    family: str
    old_text: str
    new_text: str
    before: Estimate
    flag_before: str
    after: Estimate
    flag_after: str


@dataclass(frozen=True, kw_only=True)
class PatternChange(Entry):
    players: int
    pattern: str  # with its edit, if it has one
    label: str = field(metadata=NO_COLUMN)  # the same, for a chart
    edited: bool
    before: Estimate
    flag_before: str
    after: Estimate
    flag_after: str


@dataclass(frozen=True)
class CardTuning:
    tuned: Scenario
    edits: list[Edit]
    dropped: list[str]
    counts: list[CountChange]
    patterns: list[PatternChange]
    cards: list[CardChange]
    cards_by_count: list[CardChange]
    after: CardValues
    editable: frozenset[str]  # the ids of the cards that could be edited
    is_whole_deck: bool  # whether those are all
    fresh_seed: int


def _copies(cards: Sequence[Card]) -> int:
    return sum(card.count for card in cards)


def _edited(plan: Plan, lot: Lot) -> CardGroup:
    return CardGroup(lot.group.pattern, cards_under(plan, lot))


def _texts(old: CardGroup, new: CardGroup) -> tuple[str, str]:
    """Of the group before and after an edit."""
    if _copies(old.cards) != _copies(new.cards):
        return f"{_copies(old.cards)} × {old.text}", f"{_copies(new.cards)} × {new.text}"
    return old.text, new.text


def edit_words(plan: Plan, lot: Lot) -> str:
    old, new = _texts(lot.group, _edited(plan, lot))
    is_one_of_twins = len(lot.group.ids) == 1 < len(lot.group.pattern.ids)
    return f"{lot.group.ids[0]} from “{old}” to “{new}”" if is_one_of_twins else f"“{old}” to “{new}”"


def edits_made(plan: Plan, offsetting: Plan, before: PlayedDeck, after: PlayedDeck) -> list[Edit]:
    """The largest gain first."""
    edits = []
    for lot, turn in plan.items():
        group, edited = lot.group, _edited(plan, lot)
        old, new = (
            np.concatenate([effects.values for effects in group_effects(side.jobs, [group.ids])])
            for side in (before, after)
        )
        examples = (group.cards[0].text, edited.cards[0].text)
        old_text, new_text = _texts(group, edited) if group.special else examples
        edit = Edit(
            edit=group.ids[0] if len(group.ids) == 1 else group.text,
            cards=len(group.ids),
            exceptions=len(group.pattern.ids) - len(group.ids),
            change=turn.step,
            example=group.ids[0],
            old_text=old_text,
            new_text=new_text,
            before=float(np.nanmean(old)),
            after=float(np.nanmean(new)),
            worst_before=float(max(np.nan_to_num(old), key=abs)),
            worst_after=float(max(np.nan_to_num(new), key=abs)),
            words=edit_words(plan, lot),
            old_cards=group.cards,
            new_cards=edited.cards,
            of_copies=group.special,
            offsets_others=lot in offsetting,
        )
        edits.append(edit)
    return sorted(edits, key=lambda edit: abs(edit.worst_after) - abs(edit.worst_before))


def distance(value: Estimate) -> float:
    """From the average card; none where it is not known."""
    return abs(float(np.nan_to_num(value.value)))


def count_changes(editor: DeckEditor, before: PlayedDeck, after: PlayedDeck) -> list[CountChange]:

    def furthest(side: PlayedDeck, players: int) -> Worth:
        worths = [worth for worth in side.values.patterns.at(players) if not editor.editable.isdisjoint(worth.valued)]
        return max(worths, key=lambda worth: distance(worth.value))

    changes = []
    for old_job, new_job in zip(before.jobs, after.jobs, strict=True):
        players = old_job.match.players
        old, new = furthest(before, players), furthest(after, players)
        old_turns, new_turns = turns_of(old_job.tally), turns_of(new_job.tally)
        change = CountChange(
            players=players,
            furthest_before=old.name,
            before=old.value,
            furthest_after=new.name,
            after=new.value,
            flagged_before=sum(bool(worth.flag) for worth in before.values.cards.at(players)),
            flagged_after=sum(bool(worth.flag) for worth in after.values.cards.at(players)),
            turns_before=old_turns.mean.value,
            turns_after=new_turns.mean.value,
            unfinished_before=old_turns.unfinished.value,
            unfinished_after=new_turns.unfinished.value,
        )
        changes.append(change)
    return changes


def card_changes(before: Sequence[Worth], after: Sequence[Worth]) -> list[CardChange]:
    return [
        CardChange(
            players=old.players,
            card=str(old.card),
            family=old.family,
            old_text=str(old.text),
            new_text=str(new.text),
            before=old.value,
            flag_before=old.flag,
            after=new.value,
            flag_after=new.flag,
        )
        for old, new in zip(before, after, strict=True)
    ]


def _chart_label(was: CardGroup, now: CardGroup) -> str:
    if _copies(was.cards) != _copies(now.cards):
        return f"{cards_label(was.cards)}: {_copies(was.cards)} → {_copies(now.cards)} copies"
    return cards_label(was.cards) if was.cards == now.cards else f"{cards_label(was.cards)} → {now.cards[0].own_text}"


def pattern_changes(before: CardValues, after: CardValues) -> list[PatternChange]:
    """For the cards that shared a value both before and after."""
    homes = [{card.id: group for group in side.groups for card in group.cards} for side in (before, after)]
    changes = []
    for ids in grouped(homes[0], lambda card: (homes[0][card].ids, homes[1][card].ids)).values():
        old, new = (home[ids[0]] for home in homes)
        was, now = (
            CardGroup(each.pattern, tuple(card for card in each.cards if card.id in ids)) for each in (old, new)
        )
        edited = was.cards != now.cards
        label = " → ".join(_texts(was, now)) if edited else was.label
        for first, second in zip(before.across_counts(old), after.across_counts(new), strict=True):
            change = PatternChange(
                players=first.players or 0,
                pattern=label,
                label=_chart_label(was, now),
                edited=edited,
                before=first.value,
                flag_before=first.flag,
                after=second.value,
                flag_after=second.flag,
            )
            changes.append(change)
    return changes
