"""The card tuner's search: predict values with straight lines, and correct the lines by playing each plan."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from saladlab.engine.deck import Deck
from saladlab.limits import MAX_POINTS
from saladlab.stats.effects import Effects

REFINEMENTS = 8
LEAST_SLOPE = 0.1  # value gained for a point, below which a measured slope is noise
WORTH_AN_EDIT = 0.1  # the least share of the remaining imbalance that one more edit must remove
POWER = 8  # of the distances that are summed: high enough that the outliers dominate
STANDS_APART = 3  # standard errors from the like cards, within which a card's difference is taken for luck
USUAL_RAISE = 10  # a card gains at most this, or doubles


@dataclass(frozen=True)
class Group:
    """Cards that one edit changes alike: a family, the cards of one pattern, or a single card."""

    name: str
    members: tuple[int, ...]


Plan = dict[Group, int]


def own_members(plan: Plan, group: Group) -> list[int]:
    """An edit to a few cards is an exception to an edit to their family."""
    exceptions = {card for other in plan if len(other.members) < len(group.members) for card in other.members}
    return [card for card in group.members if card not in exceptions]


def _shifts(deck: Deck, plan: Plan) -> np.ndarray:
    shifts = np.zeros(len(deck.cards), int)
    for group in sorted(plan, key=lambda group: -len(group.members)):
        shifts[list(group.members)] = plan[group]
    return shifts


def edited(deck: Deck, plan: Plan) -> Deck:
    shifts = _shifts(deck, plan).tolist()
    return deck.with_cards([card.shifted(shift) for card, shift in zip(deck.cards, shifts, strict=True)])


def _groups(deck: Deck, by: str) -> list[Group]:
    names = [getattr(card, by) for card in deck.cards]
    return [
        Group(name, tuple(index for index, other in enumerate(names) if other == name)) for name in dict.fromkeys(names)
    ]


def _shift_range(deck: Deck, group: Group) -> range:
    """Edits keep points within the limit, and never take a card's reward to nothing."""
    points = [deck.cards[card].points for card in group.members]
    floor = 1 if min(points) > 0 else -MAX_POINTS
    return range(floor - min(points), min(MAX_POINTS - max(points), max(*map(abs, points), USUAL_RAISE)) + 1)


def _pooled(deck: Deck, effects: Effects) -> np.ndarray:
    """Values with like cards averaged, so that no edit is spent on one card's luck."""
    values = np.nan_to_num(effects.values)
    for group in _groups(deck, "pattern"):
        members = np.array([card for card in group.members if effects.deals[card] > 1], int)
        if members.size:
            distances = abs(values[members] - np.median(values[members]))
            alike = members[distances <= STANDS_APART * np.sqrt(effects.variances[members])]
            values[alike] = values[alike].sum() / max(alike.size, 1)
    return values


@dataclass
class _Model:
    """Each card's value as a straight line in its points, through the last deck played."""

    deck: Deck
    counts: np.ndarray  # of each card in play
    start: np.ndarray

    def __post_init__(self) -> None:
        self.slopes = np.ones(len(self.start))
        self.shifts, self.values = np.zeros(len(self.start), int), self.start

    def imbalance(self, values: np.ndarray) -> float:
        return float(self.counts @ values**POWER)

    def predicted_values(self, plan: Plan) -> np.ndarray:
        values = self.values + self.slopes * (_shifts(self.deck, plan) - self.shifts)
        return values - self.counts @ values / self.counts.sum()

    def predicted(self, plan: Plan) -> float:
        return self.imbalance(self.predicted_values(plan))

    def learn_slopes(self, plan: Plan, values: np.ndarray, trust: float) -> None:
        steps = _shifts(self.deck, plan) - self.shifts
        untouched = (steps == 0) & (self.counts > 0)
        drift = (values - self.values)[untouched].mean() if untouched.any() else 0.0  # of the average card
        for group in _groups(self.deck, "pattern"):
            if moved := [card for card in group.members if steps[card] and self.counts[card]]:
                slope = max(((values - self.values - drift)[moved] / steps[moved]).mean(), LEAST_SLOPE)
                self.slopes[moved] += trust * (slope - self.slopes[moved])

    def with_best_shift(self, plan: Plan, group: Group) -> Plan:
        """Sized for its own cards: leaving one strong would flatter the other outliers, by lifting the average."""
        members, allowed = own_members(plan, group), _shift_range(self.deck, group)
        if not members:
            return plan
        guess = round((self.shifts - self.values / self.slopes)[members].mean())
        near = np.unique(np.clip(np.arange(guess - 4, guess + 5), allowed[0], allowed[-1])).tolist()
        options = ({**plan, group: shift} for shift in near if shift)
        return min(options, key=lambda option: abs(self.predicted_values(option)[members]).max(), default=plan)

    def extended(self, plan: Plan, groups: Sequence[Group]) -> Plan:
        """With the edit that helps most, if any is worth it, and the others resized as the average moves."""
        options = (self.with_best_shift(plan, group) for group in groups if group not in plan)
        best = min(options, key=self.predicted, default=plan)
        for group in list(best):
            best = self.with_best_shift(best, group)
        return best if self.predicted(best) < (1 - WORTH_AN_EDIT) * self.predicted(plan) else plan

    def best_plan(self, groups: Sequence[Group], edits: int) -> Plan:
        plan: Plan = {}
        while len(plan) < edits and (longer := self.extended(plan, groups)) != plan:
            plan = longer
        for group in list(plan):  # an early edit may have been overtaken by the later ones
            without = {other: shift for other, shift in plan.items() if other != group}
            swapped = self.extended(without, groups)
            allowance = WORTH_AN_EDIT if len(swapped) < len(plan) else 0
            if (1 - allowance) * self.predicted(swapped) < self.predicted(plan):
                plan = swapped
        return {group: shift for group, shift in plan.items() if own_members(plan, group)}


def _probes(deck: Deck, values: np.ndarray) -> list[Plan]:
    """Every pattern is moved towards the average once, half at a time so that the rest show the drift."""
    shifts = []
    for group in _groups(deck, "pattern"):
        size = max(round(abs(deck.cards[group.members[0]].points) / 3), 1)
        towards = -size if values[list(group.members)].mean() > 0 else size
        shifts.append((group, towards if towards in _shift_range(deck, group) else -towards))
    return [dict(half) for half in (shifts[::2], shifts[1::2]) if half]


def search_edits(deck: Deck, measure: Callable[[Deck], Effects], least: float, edits: int) -> Plan:
    """The best plan played, or none where no card is at least `least` from the average."""
    start = measure(deck)
    if not any(start.flags(least)):
        return {}
    counts = np.where(start.deals > 0, [card.count for card in deck.cards], 0)
    model = _Model(deck, counts, _pooled(deck, start))
    by_members = {group.members: group for by in ("family", "pattern", "id") for group in _groups(deck, by)}
    stands_apart = (model.start[:, None] == model.start).sum(axis=1) == 1
    groups = [group for group in by_members.values() if len(group.members) > 1 or stands_apart[group.members[0]]]

    def play(plan: Plan) -> np.ndarray:
        trial = edited(deck, plan)
        return _pooled(trial, measure(trial))

    for probe in _probes(deck, model.start):
        model.learn_slopes(probe, play(probe), trust=1)
    tried: list[tuple[float, Plan]] = [(model.imbalance(model.start), {})]
    for _ in range(REFINEMENTS):
        plan = model.best_plan(groups, edits)
        if any(plan == earlier for _, earlier in tried):
            break
        values = play(plan)
        model.learn_slopes(plan, values, trust=0.5)  # the other edits move these cards too
        model.shifts, model.values = _shifts(deck, plan), values
        tried.append((model.imbalance(values), plan))
    best = min(imbalance for imbalance, _ in tried)
    # Of plans that did about equally well, the latest was made with the most knowledge.
    return next(plan for imbalance, plan in reversed(tried) if (1 - WORTH_AN_EDIT) * imbalance <= best)
