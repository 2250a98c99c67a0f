"""The few edits to cards' points that bring the outliers nearest the average card."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Unpack

import numpy as np

from saladlab.analysis.answer import Answer, File, Question, Words
from saladlab.analysis.entries import Entry
from saladlab.analysis.measures.card_values import value_effects, valuing_jobs
from saladlab.analysis.measures.sizing import fresh_seed
from saladlab.analysis.questions.cards import VALUE_KEY
from saladlab.analysis.tuning.card_edits import Plan, edited, own_members, search_edits
from saladlab.analysis.tuning.files import tuned_files
from saladlab.analysis.wording import plots, tables
from saladlab.analysis.wording.phrases import fresh_games_note, value_text
from saladlab.analysis.wording.tables import Column, Table
from saladlab.engine.deck import Deck
from saladlab.engine.game import Game
from saladlab.errors import InputError
from saladlab.runs.lab import Job, Lab
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.model import Scenario
from saladlab.scenario.settings import Settings
from saladlab.stats.effects import Effects, averaged
from saladlab.stats.intervals import Estimate
from saladlab.words import counted

USUAL_EDITS = 8
TOTAL_GAMES = 150_000  # over all player counts, for each deck tried
DOT_OFFSET = 0.15  # of a line, so that before and after do not hide each other


@dataclass(frozen=True, kw_only=True)
class Edit(Entry):
    edit: str  # the family, pattern or card
    cards: int
    exceptions: int
    change: int
    example: str
    old_text: str
    new_text: str
    before: float  # the cards' mean value
    after: float


@dataclass(frozen=True, kw_only=True)
class CardChange(Entry):
    card: str
    family: str
    old_text: str
    new_text: str
    before: Estimate
    flag_before: str
    after: Estimate
    flag_after: str


@dataclass(frozen=True)
class CardTuning:
    tuned: Scenario
    edits: list[Edit]
    cards: list[CardChange]
    fresh_seed: int


def tune_cards(
    source: Source, *, edits: int = USUAL_EDITS, work: str | Path | None = None, **settings: Unpack[Settings]
) -> Answer:
    """Propose at most `edits` changes to points, and confirm them on fresh seeds.

    Tables: `edits` and `card_values`, averaged over the player counts. The edited deck is in the scenario
    `answer.others[0]`. Finished work is kept in the folder `work`.
    """
    scenario = open_source(source, **settings)
    deck = scenario.deck
    if any(card.points is None for card in deck.cards):
        raise InputError(f"{scenario.game.title} cards have no points to tune. Try --vary with a rule.")
    if edits < 1:
        raise InputError("allow at least one edit.")
    with Lab(settings, work) as lab:
        plan = search_edits(
            deck, lambda trial: _measure(lab, replace(scenario, deck=trial))[0], scenario.game.valuing.least, edits
        )
        tuned = replace(scenario, name=f"{scenario.name}, tuned", deck=edited(deck, plan), variants={}, run=None)
        fresh = replace(scenario, seed=fresh_seed(scenario.seed), run=None)
        before, jobs = _measure(lab, fresh)
        after = _measure(lab, replace(fresh, deck=tuned.deck))[0] if plan else before
    options = ["--cards"] if edits == USUAL_EDITS else ["--cards", "--edits", str(edits)]
    changes = _card_changes(scenario, tuned.deck, before, after)
    tuning = CardTuning(tuned, _edits(deck, plan, before, after), changes, fresh.seed)
    return QUESTION.answer(tuning, scenario, jobs, options=options, others=[tuned])


def _measure(lab: Lab, scenario: Scenario) -> tuple[Effects, list[Job]]:
    jobs = valuing_jobs(scenario, TOTAL_GAMES // len(scenario.player_counts))
    lab.run(jobs)
    return averaged([value_effects(job.tally) for job in jobs]), jobs


def _edits(deck: Deck, plan: Plan, before: Effects, after: Effects) -> list[Edit]:
    edits = []
    for group, shift in plan.items():
        members = own_members(plan, group)
        example = deck.cards[members[0]]
        edit = Edit(
            edit=group.name,
            cards=len(members),
            exceptions=len(group.members) - len(members),
            change=shift,
            example=example.id,
            old_text=example.text,
            new_text=example.shifted(shift).text,
            before=float(np.nanmean(before.values[members])),
            after=float(np.nanmean(after.values[members])),
        )
        edits.append(edit)
    return edits


def _card_changes(scenario: Scenario, tuned: Deck, before: Effects, after: Effects) -> list[CardChange]:
    least = scenario.game.valuing.least
    flags_before, flags_after = before.flags(least), after.flags(least)
    return [
        CardChange(
            card=old.id,
            family=old.family,
            old_text=old.text,
            new_text=new.text,
            before=before.estimate(index),
            flag_before=flags_before[index],
            after=after.estimate(index),
            flag_after=flags_after[index],
        )
        for index, (old, new) in enumerate(zip(scenario.deck.cards, tuned.cards, strict=True))
        if before.deals[index] > 1
    ]


def _words(tuning: CardTuning) -> Words:
    game = tuning.tuned.game
    findings = [f"{_headline(tuning)}.", *(_sentence(game, edit) for edit in tuning.edits)]
    return Words(findings, legend=[fresh_games_note(tuning.fresh_seed), game.valuing.meaning])


def _headline(tuning: CardTuning) -> str:
    if not tuning.edits:
        return "No edit is proposed: no card stands out clearly enough in these games, or no whole number helps"
    before = max(abs(card.before.value) for card in tuning.cards)
    after = max(abs(card.after.value) for card in tuning.cards)
    return (
        f"With {counted(len(tuning.edits), 'edit')}, the card furthest from the average goes from "
        f"{before:.1f} to {value_text(tuning.tuned.game, after, signed=False)} away"
    )


def _sentence(game: Game, edit: Edit) -> str:
    if edit.cards == 1:
        which = edit.example
    elif edit.exceptions:
        which = f"the {edit.cards} other “{edit.edit}” cards"
    else:
        which = f"the {edit.cards} “{edit.edit}” cards"
    verb = "Raise" if edit.change > 0 else "Lower"
    return (
        f"{verb} {which} by {abs(edit.change)}: [{edit.old_text}] becomes [{edit.new_text}]. "
        f"Value {edit.before:+.1f} before, {value_text(game, edit.after)} after."
    )


def _tables(tuning: CardTuning) -> list[Table]:
    style = tables.value_style(tuning.tuned.game)
    shared = [Column("old_text", heading="Was"), Column("new_text", heading="Becomes"), Column("before", style)]
    change = Column("change", tables.Style("+.0f"))
    edit_columns = [Column("edit"), Column("cards"), change, *shared, Column("after", style)]
    card_columns = [Column("card"), *shared, Column("after", style, with_range=True)]
    return [
        Table("edits", tuning.edits, "Edits, and their cards' mean value", edit_columns),
        Table("card_values", tuning.cards, "Every card's value", card_columns, in_terminal=False, folded=True),
    ]


def _label(card: CardChange) -> str:
    label = f"{card.card} [{card.new_text}]"
    return label if card.old_text == card.new_text else f"{label} edited"


def card_edits_plot(tuning: CardTuning) -> plots.Plot:
    cards = sorted(tuning.cards, key=lambda card: -np.nan_to_num(card.before.value))
    above = [line - DOT_OFFSET for line in range(len(cards))]
    below = [line + DOT_OFFSET for line in range(len(cards))]
    scale, unit = plots.value_axis(tuning.tuned.game)
    return plots.Dots(
        name="before-after",
        finding=_headline(tuning),
        key=f"Fresh games. {VALUE_KEY}",
        entries=cards,
        height=1.2 + 0.17 * len(cards),
        labels=[_label(card) for card in cards],
        series=[
            plots.Series([card.before for card in cards], "Before", plots.Look(plots.ORANGE, "s", 4), above),
            plots.Series([card.after for card in cards], "After", plots.Look(plots.BLUE, "o", 4), below),
        ],
        axis_label=f"Against the average card ({unit})",
        scale=scale,
    )


def _charts(tuning: CardTuning) -> list[plots.Plot]:
    return [card_edits_plot(tuning)]


def _files(tuning: CardTuning) -> list[File]:
    return tuned_files(tuning.tuned)


QUESTION = Question("tune", "What is the smallest fix?", _words, _tables, _charts, _files)
