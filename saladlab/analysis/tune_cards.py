"""The few edits to cards' points that bring the outliers nearest the average card."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Unpack

import numpy as np

from saladlab.analysis.answer import Answer, Row, new_answer
from saladlab.analysis.card_values import value_effects, valuing_jobs
from saladlab.analysis.cards import value_text
from saladlab.analysis.sizing import fresh_seed
from saladlab.engine.deck import Deck
from saladlab.errors import InputError
from saladlab.limits import MAX_POINTS
from saladlab.runs.lab import Job, Lab
from saladlab.runs.sources import Source, open_source
from saladlab.scenario import Scenario
from saladlab.settings import Settings
from saladlab.stats.effects import Effects, averaged
from saladlab.words import counted

USUAL_EDITS = 8
TOTAL_GAMES = 150_000  # over all player counts, for each deck tried
REFINEMENTS = 3
LEAST_SLOPE = 0.1  # value gained for a point, below which a measured slope is noise
WORTH_AN_EDIT = 0.03  # the least share of the remaining imbalance that one more edit must remove
POWER = 4  # of the distances that are summed: high enough that the outliers dominate


@dataclass(frozen=True)
class Group:
    """Cards that one edit changes alike: a family, the cards of one pattern, or a single card."""

    name: str
    members: tuple[int, ...]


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
        plan = _search(lab, scenario, edits)
        tuned = replace(
            scenario, name=f"{scenario.name}, tuned", deck=_edited(deck, _shifts(deck, plan)), variants={}, run=None
        )
        fresh = replace(scenario, seed=fresh_seed(scenario.seed), run=None)
        before, jobs = _measure(lab, fresh)
        after = _measure(lab, replace(fresh, deck=tuned.deck))[0] if plan else before
    options = ["--cards"] + ["--edits", str(edits)] * (edits != USUAL_EDITS)
    tables = {
        "edits": _edit_rows(deck, plan, before, after),
        "card_values": _card_rows(scenario, tuned.deck, before, after),
    }
    answer = new_answer("tune", scenario, jobs, tables, options, [tuned])
    answer.details["headline"] = _headline(scenario, tables, len(plan))
    answer.findings = [answer.details["headline"] + ".", *(_edit_sentence(scenario, row) for row in tables["edits"])]
    answer.notes[:0] = [
        f"Every figure is from fresh games (seed {fresh.seed}) that played no part in the search.",
        scenario.game.valuing.meaning,
    ]
    return answer


def _measure(lab: Lab, scenario: Scenario) -> tuple[Effects, list[Job]]:
    jobs = valuing_jobs(scenario, TOTAL_GAMES // len(scenario.player_counts))
    lab.run(jobs)
    return averaged([value_effects(job.tally) for job in jobs]), jobs


def _points(deck: Deck) -> np.ndarray:
    return np.array([card.points for card in deck.cards])


def _shifts(deck: Deck, plan: Mapping[Group, int]) -> np.ndarray:
    shifts = np.zeros(len(deck.cards), int)
    for group, shift in plan.items():
        shifts[_own_members(plan, group)] = shift
    return shifts


def _own_members(plan: Mapping[Group, int], group: Group) -> list[int]:
    """An edit to a few cards is an exception to an edit to their family."""
    exceptions = {card for other in plan if len(other.members) < len(group.members) for card in other.members}
    return [card for card in group.members if card not in exceptions]


def _edited(deck: Deck, shifts: np.ndarray) -> Deck:
    return deck.with_cards(
        [card.with_points(card.points + shift) for card, shift in zip(deck.cards, shifts.tolist(), strict=True)]
    )


def _groups(deck: Deck, by: str) -> list[Group]:
    names = [getattr(card, by) for card in deck.cards]
    return [
        Group(name, tuple(index for index, other in enumerate(names) if other == name)) for name in dict.fromkeys(names)
    ]


def _shift_range(points: np.ndarray) -> range:
    """Edits keep points within the limit, and never take a card's reward to nothing."""
    return range(
        max(1 - int(points.min()), -MAX_POINTS) if points.min() > 0 else -MAX_POINTS - int(points.min()),
        MAX_POINTS - int(points.max()) + 1,
    )


def _search(lab: Lab, scenario: Scenario, edits: int) -> dict[Group, int]:
    """Probe how value answers to points, plan with straight lines, and correct the lines by playing the plan."""
    deck, patterns = scenario.deck, _groups(scenario.deck, "pattern")
    start, _ = _measure(lab, scenario)
    flagged = np.array([bool(flag) for flag in start.flags(scenario.game.valuing.least)])
    if not flagged.any():
        return {}
    values, points = np.nan_to_num(start.values), _points(deck)
    counts = np.array([card.count for card in deck.cards]) * (start.deals > 0)
    probe = {}
    for group in patterns:
        members = list(group.members)
        size, allowed = max(round(abs(points[members[0]]) / 3), 1), _shift_range(points[members])
        towards = -size if values[members].mean() > 0 else size
        probe[group] = (towards if towards in allowed else -towards) * int(flagged[members].any())
    slopes, plan = np.ones(len(points)), probe
    tried: list[tuple[float, dict[Group, int]]] = [(_imbalance(values, counts), {})]
    for attempt in range(REFINEMENTS + 1):
        shifts = _shifts(deck, plan)
        result = np.nan_to_num(_measure(lab, replace(scenario, deck=_edited(deck, shifts)))[0].values)
        if attempt:
            tried.append((_imbalance(result, counts), plan))
        untouched = (shifts == 0) & (counts > 0)
        drift = (result - values)[untouched].mean() if untouched.any() else 0.0  # of the average card
        for group in patterns:
            if moved := [card for card in group.members if shifts[card] and counts[card]]:
                slopes[list(group.members)] = max(
                    ((result - values - drift)[moved] / shifts[moved]).mean(), LEAST_SLOPE
                )
        plan = _plan(deck, values, slopes, counts, flagged, edits)
        if any(plan == earlier for _, earlier in tried):
            break
    return min(tried, key=lambda attempt: attempt[0])[1]


def _imbalance(values: np.ndarray, counts: np.ndarray) -> float:
    return float(counts @ (values - np.average(values, weights=counts)) ** POWER)


def _plan(
    deck: Deck, values: np.ndarray, slopes: np.ndarray, counts: np.ndarray, flagged: np.ndarray, edits: int
) -> dict[Group, int]:
    """Add the edit that helps most, one at a time, resizing the earlier ones as the average moves."""
    points = _points(deck)
    by_members = {group.members: group for by in ("family", "pattern", "id") for group in _groups(deck, by)}
    groups = [group for group in by_members.values() if flagged[list(group.members)].any()]

    def imbalance(plan: Mapping[Group, int]) -> float:
        return _imbalance(values + slopes * _shifts(deck, plan), counts)

    def with_best_shift(plan: dict[Group, int], group: Group) -> dict[Group, int]:
        members = list(group.members)
        allowed = _shift_range(points[members])
        guess = round(-values[members].mean() / slopes[members].mean())
        near = np.unique(np.clip(np.arange(guess - 4, guess + 5), allowed[0], allowed[-1])).tolist()
        return min(({**plan, group: shift} for shift in near if shift), key=imbalance, default=plan)

    plan: dict[Group, int] = {}
    while len(plan) < edits:
        options = [with_best_shift(plan, group) for group in groups if group not in plan]
        best = min(options, key=imbalance, default=plan)
        if imbalance(best) >= (1 - WORTH_AN_EDIT) * imbalance(plan):
            break
        plan = best
        for group in list(plan):
            plan = with_best_shift(plan, group)
    return {group: shift for group, shift in plan.items() if _own_members(plan, group)}


def _edit_rows(deck: Deck, plan: Mapping[Group, int], before: Effects, after: Effects) -> list[Row]:
    rows = []
    for group, shift in plan.items():
        members = _own_members(plan, group)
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
