"""For each sort of rule of thumb: in a position, which moves keep it and which break it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from dataclasses import dataclass

from saladlab.bots.experiments.experimenter import habit_of
from saladlab.bots.experiments.probes import Probe
from saladlab.bots.experiments.records import NOT_NOW, PHASE_STEPS, PHASES
from saladlab.engine.position import Position

# From a position and the move that was played there: the better moves and the worse. Either may be empty.
Sorter = Callable[[Position, int], tuple[list[int], list[int]]]


class Sides(ABC):
    @abstractmethod
    def sorter(self, probe: Probe) -> Sorter: ...


@dataclass(frozen=True)
class HabitSides(Sides):
    """Where free play broke the habit."""

    step: str
    pays: bool

    def sorter(self, probe: Probe) -> Sorter:
        habit = habit_of(probe.match, self.step)

        def sort(position: Position, move: int) -> tuple[list[int], list[int]]:
            allowed = probe.allowed(position, habit)
            free = [] if move in allowed else [move]
            return (allowed, free) if self.pays else (free, allowed)

        return sort


@dataclass(frozen=True)
class SpecialSides(Sides):
    """Where it can be played or held."""

    special: str
    phase: str

    def sorter(self, probe: Probe) -> Sorter:
        experimenter = probe.match.game.experimenter
        (dilemma,) = [each for each in experimenter.dilemmas(probe.match) if each.family == self.special]

        def sort(position: Position, _move: int) -> tuple[list[int], list[int]]:
            playing, holding = probe.allowed(position, dilemma.play), probe.allowed(position, dilemma.hold)
            if not {*playing}.isdisjoint(holding):
                return [], []
            progress = experimenter.progress(position.state, probe.match.setup[0])
            is_in_phase = progress != NOT_NOW and PHASES[progress // PHASE_STEPS] == self.phase
            return (playing, holding) if is_in_phase else ([], [])

        return sort


def _card_sorter(probe: Probe, is_better: Callable[[Position, int], bool]) -> Sorter:
    """Where the card that was taken passes this test of a physical card, and another on offer does not."""

    def sort(position: Position, move: int) -> tuple[list[int], list[int]]:
        offers = probe.match.game.experimenter.cards_on_offer(position)
        worse = [code for code, card in offers.items() if not is_better(position, card)]
        return [move] if move in offers and move not in worse else [], worse

    return sort


@dataclass(frozen=True)
class PatternSides(Sides):
    places: Collection[int]  # of its cards in the deck's catalogue

    def sorter(self, probe: Probe) -> Sorter:
        labels = probe.match.setup["label"][0].tolist()
        return _card_sorter(probe, lambda _position, card: labels[card] in self.places)


@dataclass(frozen=True)
class OverlapSides(Sides):
    overlap: str
    helps: bool

    def sorter(self, probe: Probe) -> Sorter:
        experimenter = probe.match.game.experimenter
        overlaps = experimenter.overlaps(probe.match)

        def is_better(position: Position, card: int) -> bool:
            return (self.overlap in overlaps[card, experimenter.cards_held(position)].tolist()) == self.helps

        return _card_sorter(probe, is_better)
