"""What `fix` looks for: the remedies of each kind that do what is wanted, at the least price."""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from saladlab.analysis.metrics import price_of_change
from saladlab.analysis.search.objective import RuleObjective
from saladlab.analysis.search.rule_changes import PRESENT_RULES, Candidate
from saladlab.analysis.search.scoreboard import MOST_UNFINISHED
from saladlab.runs.jobs import Job

PLACES_FOR_A_KIND = 2  # in a ranking, before any kind gets more


class RankKey(NamedTuple):
    """How a candidate ranks. Keys compare field by field, and the least is the best."""

    is_far: bool  # it misses the target, even allowing for noise
    misses_target: bool  # as measured
    penalty: float  # the price, with the miss counted in
    price: float


def kind_of(candidate: Candidate) -> str:
    """The kind of a remedy, which is its first change's."""
    return candidate[0].kind


def menu_slot(remedy: Candidate) -> tuple[str, int]:
    """What a menu has only one of: a remedy of some kind, with some number of changes."""
    return kind_of(remedy), len(remedy)


@dataclass(frozen=True)
class CheapestRemedy(RuleObjective, ABC):
    """All that the search, the confirmation and the menu ask of what is wanted: even seats, or the user's goals."""

    step_seconds: ClassVar[float]  # nominal, on one core, for one step of the search at one player count
    race_games: ClassVar[int]  # for a finalist, unless fewer games were asked for
    first_stage: ClassVar[int]  # of the fresh games
    most_changes: ClassVar[int]  # in one remedy
    most_confirmed: ClassVar[float] = math.inf  # remedies
    needs_every_line_up: ClassVar[bool] = False  # to show that a remedy works, the slow ones that do not race included

    @abstractmethod
    def play_present(self, final_games: int) -> None:
        """Play the present rules, against which every candidate is judged."""

    @abstractmethod
    def miss(self, candidate: Candidate) -> float:
        """How far it is from what is wanted."""

    @abstractmethod
    def worst_likely_miss(self, candidate: Candidate) -> float:
        """The same if its games so far were lucky."""

    @abstractmethod
    def rank_key(self, candidate: Candidate) -> RankKey: ...

    @abstractmethod
    def best_setting(self, candidates: Sequence[Candidate]) -> Candidate:
        """Among settings of one number, the one around which to look closer."""

    @abstractmethod
    def forecasts(
        self, bases: Sequence[Candidate], singles: Sequence[Candidate]
    ) -> Iterator[tuple[Candidate, RankKey]]:
        """Bases with one more change, each with the rank key that the effects of its parts suggest."""

    @abstractmethod
    def may_suffice(self, candidate: Candidate, part: Candidate) -> bool:
        """Whether a remedy less one of its changes should race beside it."""

    @abstractmethod
    def is_nearer(self, candidate: Candidate, part: Candidate) -> bool:
        """Whether it does clearly more than it would without one of its changes."""

    @abstractmethod
    def nearest(self, finalists: Sequence[Candidate]) -> list[Candidate]:
        """Where all are far from the target, the best of them if it surely helps."""

    @abstractmethod
    def unsettled(self, candidate: Candidate) -> list[Job]:
        """The jobs whose further fresh games could change what is said of it."""

    @abstractmethod
    def seems_to_work(self, candidate: Candidate) -> bool: ...

    @abstractmethod
    def is_shown_to_work(self, candidate: Candidate) -> bool: ...

    @abstractmethod
    def menu_penalty(self, candidate: Candidate) -> float:
        """What orders the remedies that work."""

    def price(self, candidate: Candidate) -> float:
        """What the table pays: things to remember, plus what the metrics charge for side effects."""
        before, after = self.result(PRESENT_RULES).tally, self.result(candidate).tally
        return sum(change.memory for change in candidate) + price_of_change(self.board.scenario.game, before, after)

    def is_playable(self, candidate: Candidate) -> bool:
        """Whether it could be played, and leaves hardly more games unfinished than the present rules."""
        most_unfinished = self.result(PRESENT_RULES).unfinished + MOST_UNFINISHED
        return super().is_playable(candidate) and self.result(candidate).unfinished <= most_unfinished

    def play(self, candidates: Sequence[Candidate], games: int) -> list[Candidate]:
        return self.play_within(self.step_seconds, self.board.quick_line_ups(self.players), candidates, games)

    def ranked(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        """The kinds in turn. The surely nearest comes at least second whatever its price, in case the cheap fail."""
        order = kinds_in_turn({candidate: self.rank_key(candidate) for candidate in candidates})
        surest = sorted(order, key=self.worst_likely_miss)
        return list(dict.fromkeys([*order[:1], *surest[:1], *order]))


def kinds_in_turn(keys: Mapping[Candidate, RankKey]) -> list[Candidate]:
    """The best few of every kind before the next few of any, and last those that are far from the target.

    Several changes are left out if their price alone is more than the penalty of one of their kind that is on target.
    """
    penalty_to_beat: dict[str, float] = {}
    seen: Counter[str] = Counter()
    order = {}
    for candidate in sorted(keys, key=keys.__getitem__):
        key, kind = keys[candidate], kind_of(candidate)
        if len(candidate) == 1 and not key.misses_target:
            penalty_to_beat.setdefault(kind, key.penalty)
        if len(candidate) == 1 or key.price < penalty_to_beat.get(kind, math.inf):
            order[candidate] = (key.is_far, seen[kind] // PLACES_FOR_A_KIND, key)
            seen[kind] += 1
    return sorted(order, key=order.__getitem__)
