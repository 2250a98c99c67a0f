"""The few edits to cards' points that bring the outliers nearest the average card."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Unpack

import numpy as np

from saladlab.analysis.answer import Answer, Row, new_answer
from saladlab.analysis.measures.card_values import value_effects, valuing_jobs
from saladlab.analysis.measures.sizing import fresh_seed
from saladlab.analysis.questions.cards import value_text
from saladlab.analysis.tuning.card_edits import Plan, edited, own_members, search_edits
from saladlab.engine.deck import Deck
from saladlab.errors import InputError
from saladlab.runs.lab import Job, Lab
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.model import Scenario
from saladlab.scenario.settings import Settings
from saladlab.stats.effects import Effects, averaged
from saladlab.words import counted

USUAL_EDITS = 8
TOTAL_GAMES = 150_000  # over all player counts, for each deck tried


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
    options = ["--cards"] + ["--edits", str(edits)] * (edits != USUAL_EDITS)
    tables = {
        "edits": _edit_rows(deck, plan, before, after),
        "card_values": _card_rows(scenario, tuned.deck, before, after),
    }
    answer = new_answer("tune", scenario, jobs, tables, options, [tuned])
    headline = _headline(scenario, tables, len(plan))
    answer.findings = [f"{headline}.", *(_edit_sentence(scenario, row) for row in tables["edits"])]
    answer.notes[:0] = [
        f"Every figure is from fresh games (seed {fresh.seed}) that played no part in the search.",
        scenario.game.valuing.meaning,
    ]
    return answer


def _measure(lab: Lab, scenario: Scenario) -> tuple[Effects, list[Job]]:
    jobs = valuing_jobs(scenario, TOTAL_GAMES // len(scenario.player_counts))
    lab.run(jobs)
    return averaged([value_effects(job.tally) for job in jobs]), jobs


def _edit_rows(deck: Deck, plan: Plan, before: Effects, after: Effects) -> list[Row]:
    rows = []
    for group, shift in plan.items():
        members = own_members(plan, group)
        card = deck.cards[members[0]]
        rows.append(
            {"edit": group.name, "cards": len(members), "exceptions": len(group.members) - len(members)}
            | {"change": shift}
            | {"example": card.id, "old_text": card.text, "new_text": card.with_points(card.points + shift).text}
            | {"before": float(np.nanmean(before.values[members])), "after": float(np.nanmean(after.values[members]))}
        )
    return rows


def _card_rows(scenario: Scenario, tuned: Deck, before: Effects, after: Effects) -> list[Row]:
    flags = [effects.flags(scenario.game.valuing.least) for effects in (before, after)]
    return [
        {"card": old.id, "family": old.family, "old_text": old.text, "new_text": new.text}
        | {**before.estimate(index).named("before"), "flag_before": flags[0][index]}
        | {**after.estimate(index).named("after"), "flag_after": flags[1][index]}
        for index, (old, new) in enumerate(zip(scenario.deck.cards, tuned.cards, strict=True))
        if before.deals[index] > 1
    ]


def _headline(scenario: Scenario, tables: Mapping[str, Sequence[Row]], edits: int) -> str:
    if not edits:
        return "No edit is proposed: no card stands out clearly enough in these games, or no whole number helps"
    before, after = (max(abs(row[when]) for row in tables["card_values"]) for when in ("before", "after"))
    return (
        f"With {counted(edits, 'edit')}, the card furthest from the average goes from "
        f"{before:.1f} to {value_text(scenario.game, after, signed=False)} away"
    )


def _edit_sentence(scenario: Scenario, row: Row) -> str:
    other = " other" * bool(row["exceptions"])
    which = row["example"] if row["cards"] == 1 else f"the {row['cards']}{other} “{row['edit']}” cards"
    return (
        f"{'Raise' if row['change'] > 0 else 'Lower'} {which} by {abs(row['change'])}: [{row['old_text']}] becomes "
        f"[{row['new_text']}]. Value {row['before']:+.1f} before, {value_text(scenario.game, row['after'])} after."
    )
