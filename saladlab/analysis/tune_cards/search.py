"""The card tuner's search: greedy selection of edits on a linear surrogate model, refitted after each plan is played.

Every card is judged at its worst player count.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from saladlab.analysis.tune_cards.measure import (
    GAIN_FOR_A_STEP,
    DeckEditor,
    DeckTrial,
    DialTurn,
    Plan,
    Play,
    without,
    worst,
)
from saladlab.analysis.tune_cards.scope import Lot
from saladlab.engine.deck import CardDial
from saladlab.stats.intervals import critical_z

REFINEMENTS = 4
LEAST_SLOPE = 0.1  # value gained for a point, below which a measured slope is noise
POWER = 4  # of the distances that are summed: high enough that the outliers come first
ABOUT_AS_GOOD = 1.15  # imbalances within this ratio
WORTH_PROBING = 0.5  # of the least value worth a flag
MOST_MORE_UNFINISHED = 0.01  # of games
SURE = 1.645  # standard errors, for a gain that luck gives one time in twenty


class _LinearModel:
    """Each lot's value at each player count as a straight line in its dials, through the last deck played."""

    def __init__(self, editor: DeckEditor, start: DeckTrial) -> None:
        self.editor, self.start, self.weights = editor, start, editor.weights
        self.rows = {lot: row for row, lot in enumerate(editor.lots)}
        self.slopes: dict[CardDial, np.ndarray] = {}
        self.origin = start.values  # where the lines stand with no edit

    def _moves(self, plan: Plan) -> np.ndarray:
        moves = np.zeros_like(self.origin)
        for lot, (dial, step) in plan.items():
            moves[self.rows[lot]] = step * self.slopes[dial]
        return moves - self.weights @ moves

    def learn_slopes(self, plan: Plan, trial: DeckTrial) -> None:
        """One count's slope is noisy, so it is taken halfway to the mean, and then halfway to what was known."""
        changes = trial.values - self.start.values - self.editor.drift(plan, self.start, trial)
        for lot, (dial, step) in plan.items():
            measured = changes[self.rows[lot]] / step
            slopes = (measured + measured.mean()) / 2
            slopes = (slopes + self.slopes.get(dial, slopes)) / 2
            self.slopes[dial] = slopes.clip(LEAST_SLOPE) if dial.rising else slopes

    def pass_through(self, plan: Plan, trial: DeckTrial) -> None:
        self.origin = trial.values - self._moves(plan)

    def _options(self, plan: Plan, lot: Lot) -> Iterator[tuple[float, Lot, DialTurn]]:
        """The turns that are worth making beside the plan's others, each with the imbalance that it removes."""
        row, least = self.rows[lot], self.editor.least
        unedited = (self.origin + self._moves(without(plan, lot)))[row]
        before = float(worst(unedited))
        if before < least:
            return
        for dial in filter(self.slopes.__contains__, lot.dials):
            for step in dial.settings:
                after = float(worst(unedited + (1 - self.weights[row]) * step * self.slopes[dial]))
                if before - after >= self.editor.gain_needed(step):
                    priced = after + GAIN_FOR_A_STEP * least * abs(step)
                    yield lot.copies * (before**POWER - priced**POWER), lot, DialTurn(dial, step)

    def _with_best_turn(self, plan: Plan, lots: Sequence[Lot]) -> Plan:
        options = [option for lot in lots for option in self._options(plan, lot)]
        for _, lot, turn in sorted(options, key=lambda option: -option[0]):
            if self.editor.keeps_logic({**plan, lot: turn}, lot):
                return {**plan, lot: turn}
        return plan

    def best_plan(self, edits: int) -> Plan:
        plan: Plan = {}
        while len(plan) < edits:
            longer = self._with_best_turn(plan, [lot for lot in self.editor.lots if lot not in plan])
            if longer == plan:
                break
            plan = longer
            for lot in longer:  # each edit moves the average, and may leave room for another to go further
                plan = self._with_best_turn(plan, [lot])
        return plan


def _probes(editor: DeckEditor, start: DeckTrial) -> Iterator[Plan]:
    """Every dial is turned once, for half of the lots at a time so that the rest show the drift."""
    far = [
        (lot, values)
        for lot, values in zip(editor.lots, start.values, strict=True)
        if lot.dials and worst(values) >= WORTH_PROBING * editor.least
    ]
    for half in (far[::2], far[1::2]):
        for place in range(max((len(lot.dials) for lot, _ in half), default=0)):
            yield {lot: _probe(lot.dials[place], values) for lot, values in half if place < len(lot.dials)}


def _probe(dial: CardDial, values: np.ndarray) -> DialTurn:
    wanted = -dial.stride if dial.rising and values.mean() > 0 else dial.stride
    return DialTurn(dial, min(dial.settings, key=lambda step: abs(step - wanted)))


def _imbalance(editor: DeckEditor, trial: DeckTrial) -> float:
    """Of the cards that may be edited, at the worst player count."""
    copies = np.array([lot.copies if lot.dials else 0 for lot in editor.lots])
    return float((copies @ trial.values**POWER).max())


def _stands_out(editor: DeckEditor, trial: DeckTrial) -> bool:
    rows = [bool(lot.dials) for lot in editor.lots]
    distances, errors = abs(trial.values[rows]), trial.errors[rows]
    return bool(((distances >= editor.least) & (distances > critical_z(distances.size) * errors)).any())


def search_edits(editor: DeckEditor, play: Play, edits: int) -> Plan:
    """The best plan played, or none where no card that may be edited stands out."""
    start = play({})
    if start is None or not _stands_out(editor, start):
        return {}
    model = _LinearModel(editor, start)
    for probe in _probes(editor, start):
        if trial := play(probe):
            model.learn_slopes(probe, trial)
    tried: list[tuple[float, Plan]] = [(_imbalance(editor, start), {})]
    for _ in range(REFINEMENTS):
        plan = model.best_plan(edits)
        trial = None if any(plan == earlier for _, earlier in tried) else play(plan)
        if trial is None or (trial.unfinished - start.unfinished).max() > MOST_MORE_UNFINISHED:
            break
        model.learn_slopes(plan, trial)
        model.pass_through(plan, trial)
        tried.append((_imbalance(editor, trial), plan))
    best = min(imbalance for imbalance, _ in tried)
    # Of plans that did about equally well, the latest was made with the most knowledge.
    return next(plan for imbalance, plan in reversed(tried) if imbalance <= ABOUT_AS_GOOD * best)


class ConfirmedEdits(NamedTuple):
    """The edits that still helped on deals that the search never saw."""

    plan: Plan
    offsetting: Plan  # those of its edits whose gain showed only once the others were made


def confirm_edits(editor: DeckEditor, plan: Plan, play: Play) -> ConfirmedEdits:
    """Keep the edits that bring their own cards surely, and enough, nearer the average in other games."""
    before, after = (play({}), play(plan)) if plan else (None, None)
    if before is None or after is None:
        return ConfirmedEdits({}, {})
    helpful = editor.made_logical(_helping(editor, plan, before, after))
    no_worse = dict(zip(editor.lots, worst(after.values) <= worst(before.values), strict=True))
    doubtful = {lot: turn for lot, turn in plan.items() if lot not in helpful and no_worse[lot]}
    without_them = play(helpful) if helpful and doubtful else None
    offsetting = _helping(editor, doubtful, without_them, after) if without_them else {}
    return ConfirmedEdits(editor.made_logical(helpful | offsetting), offsetting)


def _helping(editor: DeckEditor, plan: Plan, before: DeckTrial, after: DeckTrial) -> Plan:
    # An edit earns nothing from the average having moved, and must still help once it has.
    unedited = np.minimum(worst(before.values), worst(before.values + editor.drift(plan, before, after)))
    gains = unedited - worst(after.values)
    noise_floors = SURE * np.hypot(_error_at_worst(before), _error_at_worst(after))
    return {
        lot: plan[lot]
        for lot, gain, noise_floor in zip(editor.lots, gains, noise_floors, strict=True)
        if lot in plan and gain >= max(noise_floor, editor.gain_needed(plan[lot].step))
    }


def _error_at_worst(trial: DeckTrial) -> np.ndarray:
    return trial.errors[np.arange(len(trial.errors)), abs(trial.values).argmax(axis=1)]
