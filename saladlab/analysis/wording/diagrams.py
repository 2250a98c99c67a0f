"""Describing a picture of a position, and a game as a series of them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from saladlab.analysis.entries import grouped
from saladlab.analysis.wording.chance_lines import ChanceLines
from saladlab.analysis.wording.outcomes import describe_outcome
from saladlab.analysis.wording.plots import Plot
from saladlab.bots.advice.typed import TypedPosition
from saladlab.engine.position import Position
from saladlab.runs.played import PlayedGame

PLAYED, BEST, BETTER, WORSE = "Played", "Best", "Better", "Worse"


class MarkedMove(NamedTuple):
    """The cards of a good move get a solid frame, and those of any other a dashed one."""

    label: str
    position: Position  # in which it is legal, which may be later in the turn than the picture
    code: int
    is_good: bool = False


@dataclass(frozen=True, kw_only=True)
class Diagram(Plot):
    """Unless it has `all_hands`, it shows only what the mover can see."""

    position: Position
    moves: Sequence[MarkedMove] = ()
    names: Sequence[str] = ()  # of the players by seat, where known
    all_hands: bool = False
    name: str = "position"
    key: str = ""  # what else to say of the moves
    entries: tuple[()] = ()
    height: float = 2

    @property
    def told_moves(self) -> dict[tuple[str, bool], str]:
        """In words, by label and whether they are good."""
        by_mark = grouped(self.moves, lambda move: (move.label, move.is_good))
        return {
            mark: "; ".join(str(move.position.describe(move.code)) for move in moves) for mark, moves in by_mark.items()
        }

    def with_whole_key(self) -> Self:
        """For a picture that stands alone, and so must say its moves and its game itself."""
        config = self.position.config
        moves = [f"{label}: {words}." for (label, _), words in self.told_moves.items()]
        game = f"{config.game.title}{', with a stand-in deck' if config.deck.stand_in else ''}."
        return replace(self, key=" ".join(filter(None, [*moves, self.key, game])))


@dataclass(frozen=True)
class Frame:
    diagram: Diagram
    moment: float  # on the lines of chances
    chances: Mapping[int, float]  # those that are told, by seat


@dataclass(frozen=True)
class Playback:
    """A game to step through: the table before each turn, and at the end."""

    frames: Sequence[Frame]
    lines: ChanceLines | None = None


def stage_of(position: Position) -> str:
    """A typed position's turn may be a guess."""
    if position.over:
        return describe_outcome(position).removesuffix(".")
    is_typed = isinstance(position, TypedPosition)
    return f"Seat {position.seat} to move" if is_typed else f"Turn {position.turn}: seat {position.seat} to move"


def seat_label(seat: int, names: Sequence[str]) -> str:
    """With its player's name, unless that is everyone's."""
    return f"Seat {seat} ({names[seat - 1]})" if len(set(names)) > 1 and names[seat - 1] else f"Seat {seat}"


def turn_diagrams(played: PlayedGame) -> Iterator[Diagram]:
    """As an onlooker saw the game: before each turn, with its moves marked, and then at the end."""
    for steps in played.turns():
        start, moves = steps[0].before, [MarkedMove(PLAYED, step.before, step.move) for step in steps]
        yield Diagram(finding=stage_of(start), position=start, moves=moves, names=played.names, all_hands=True)
    ending = describe_outcome(played.end).removesuffix(".")
    yield Diagram(finding=ending, position=played.end, names=played.names, all_hands=True)
