"""How `play` draws a game's table and reads its moves."""

from collections.abc import Iterable, Sequence
from typing import Any

from saladlab.engine.deck import Card
from saladlab.engine.position import Position
from saladlab.errors import InputError, nearest
from saladlab.games.decks import spellings
from saladlab.games.text_layout import Block, Lines, always
from saladlab.words import plain

Change = tuple[Position, int, Position]  # a move, between the positions before and after it


class Terminal:
    """As it stands, the game's own view above a numbered list. A game may put a subclass in its `terminal`."""

    help: Sequence[str] = ()  # sentences on how its moves are typed

    def status(self, position: Position) -> str:
        """A few words for the top line."""
        return ""

    def blocks(self, position: Position, width: int) -> list[Block]:
        return [always([*str(position.view()).splitlines(), "", *numbered_moves(position)])]

    def prompt(self, position: Position) -> str:
        """What can be typed now, in a line."""
        return "Type a move's number."

    def move_meant(self, position: Position, typed: str) -> Any | None:
        """None for words that look like no move at all."""
        return None

    def read(self, position: Position, typed: str) -> int:
        """The legal move that these plain words mean. An `InputError` says why there is none."""
        if (move := self.move_meant(position, typed)) is None:
            raise InputError(f"That is not one of the moves. {self.prompt(position)}")
        return position.code(move)

    def default(self, position: Position) -> int | None:
        """The move that Enter plays."""
        return position.codes()[0] if len(position.codes()) == 1 else None

    def tell(self, move: Any, briefly: bool) -> str:
        """A move as everyone saw it, or '' if it is not worth telling."""
        return str(move)

    def news(self, changes: Sequence[Change], seat: int) -> list[str]:
        """What else these moves, from the seat's own last one on, did that it should be told of."""
        own = [after for before, _, after in changes if before.seat == seat]
        return [f"You {line}" for after in own for line in after.config.game.describe_effect(after.config, after.state)]


def numbered_moves(position: Position) -> Lines:
    return [f"{number:3}. {move}" for number, move in enumerate(position.moves(), 1)]


def caption(card: Card) -> str:
    """Its name, if it has one, and what it says."""
    return ": ".join(dict.fromkeys([card.label, card.own_text]))


def kind_meant(typed: str, kinds: Iterable[str]) -> str | None:
    """The vegetable or ingredient of this name, singular or plural, or the only one that begins so."""
    names = {plain(kind): kind for kind in kinds}
    matches = [name for name in names if name == typed] or [name for name in names if typed in spellings(name)]
    matches = matches or [name for name in names if typed and name.startswith(typed)]
    return names[matches[0]] if len(matches) == 1 else None


def did_you_mean(typed: str, names: Iterable[str]) -> str:
    return f" Did you mean {guess}?" if (guess := nearest(typed, names)) else ""


def with_round(position: Position, status: str) -> str:
    """In a game that has rounds: 'round 2 of 3, 54 cards left', if it is played over several."""
    rounds = position.config.rules.rounds
    return f"round {position.state.round_index + 1} of {rounds}, {status}" if rounds > 1 else status


def rounds_ended(changes: Sequence[Change]) -> list[int]:
    """Their indices, in a game that has rounds."""
    pairs = [(int(before.state.round_index), int(after.state.round_index)) for before, _, after in changes]
    return [before for before, after in pairs if after > before]
