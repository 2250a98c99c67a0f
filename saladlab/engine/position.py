"""A moment in a game, as a value."""

from collections.abc import Callable, Iterable
from functools import cached_property, partial
from typing import Any, Self

import numpy as np

from saladlab.engine import loop
from saladlab.engine.contract import CURSOR, MAX_MOVES, LogBuffers, Outcome
from saladlab.engine.game import TABLES, Config
from saladlab.engine.jit import Record
from saladlab.errors import InputError
from saladlab.notebook import RENDERERS
from saladlab.words import shorten


class Position:
    """The whole table, hidden cards included. It never changes: `after` gives the next one.

    Seats and turns count from 1. A move is one of `moves()`, or its number in `codes()`.
    """

    def __init__(self, config: Config, states: np.ndarray) -> None:
        """`states` holds one state record, which is copied."""
        self.config = config
        self.states = states.copy()

    @classmethod
    def dealt(cls, config: Config, seed: int, game: int = 1) -> Self:
        """The opening of a numbered game, as every command deals it."""
        states = np.zeros(1, config.game.records.state)
        loop.begin_game(states, config.setup, seed, game)
        return cls(config, states)

    def copy(self) -> Self:
        return type(self)(self.config, self.states)

    __copy__ = copy

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.config, self.states)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return self.config.is_like(other.config) and bool(self.state == other.state)

    def __hash__(self) -> int:
        return hash((self.config.game.name, self.turn, int(self.state.stream)))

    def __repr__(self) -> str:
        stage = "over" if self.over else f"turn {self.turn}, seat {self.seat} to move"
        return f"<Position of {self.config.game.name} for {self.config.players}: {stage}>"

    def __str__(self) -> str:
        return str(self.view())

    def _repr_html_(self) -> str:
        """Notebooks call this. It shows the table as the mover sees it."""
        return RENDERERS["position"](self)

    @property
    def state(self) -> Record:
        return self.states[0]

    @property
    def seat(self) -> int:
        return int(self.states["seat"][0]) + 1

    @property
    def turn(self) -> int:
        return int(self.states["turn"][0]) + 1

    @property
    def over(self) -> bool:
        return bool(self.states["outcome"][0] != Outcome.PLAYING)

    @property
    def winners(self) -> tuple[int, ...]:
        """Nobody until the game is over, nor if it ended unfinished."""
        winners = int(self.state.winners) if self.over else 0
        return tuple(seat + 1 for seat in range(self.config.players) if winners >> seat & 1)

    def view(self, seed: int = 0) -> Any:
        """What the mover knows. Its `position` is this one, `redealt` with the seed."""
        view = self.config.game.view(self.config, self.state)
        vars(view)["_redeal"] = partial(self.redealt, seed)
        return view

    def redealt(self, seed: int = 0) -> Self:
        """A position that looks the same to the mover, with all that is hidden dealt afresh."""
        twin = self.copy()
        loop.redeal(twin.states, self.config.setup, seed)
        return twin

    @cached_property
    def _codes(self) -> tuple[int, ...]:
        if self.over:
            return ()
        codes = np.empty(MAX_MOVES, np.int64)
        return tuple(codes[: loop.list_moves(self.states, self.config.setup, codes)].tolist())

    def codes(self) -> list[int]:
        """The legal moves as the engine numbers them."""
        return list(self._codes)

    def describe(self, code: int) -> Any:
        return self.config.game.describe_move(self.config, self.state, code)

    @cached_property
    def _moves(self) -> tuple[Any, ...]:
        return tuple(map(self.describe, self._codes))

    def moves(self) -> list[Any]:
        """The legal moves. Each one's `str` says it in words."""
        return list(self._moves)

    def code(self, move: Any) -> int:
        """The number of a legal move. Compiled code checks nothing, so every move passes through here."""
        if isinstance(move, int | np.integer):
            if move in self._codes:
                return int(move)
        elif move in self._moves:
            return self._codes[self._moves.index(move)]
        cause = "the game is over" if self.over else "choose one of moves()"
        raise InputError(f"move '{shorten(str(move), 80)}' is not legal here: {cause}.")

    def after(self, move: Any) -> Self:
        code, following = self.code(move), self.copy()
        rows = self.config.game.records.rows
        no_log = LogBuffers(np.zeros(1, CURSOR), *(np.empty(0, rows[name]) for name in TABLES))
        loop.play_move(following.states, self.config.setup, code, no_log)
        return following

    def values(self, bot: Any, among: Iterable[Any] | None = None, seed: int = 0) -> dict[Any, float]:
        """What a bot, named as for `bots`, makes of each legal move, or of those `among`. Higher is better."""
        codes = self._shortlist(among)
        values = self.config.adviser(bot).values(self, codes, seed)
        return {self.describe(code): values[code] for code in codes}

    def choose(self, bot: Any, among: Iterable[Any] | None = None, seed: int = 0) -> Any:
        """The move that a bot would play, of all or of those `among`."""
        return self.describe(self.config.adviser(bot).choose(self, self._shortlist(among), seed))

    def _shortlist(self, among: Iterable[Any] | None) -> list[int]:
        codes = self.codes() if among is None else list(dict.fromkeys(map(self.code, among)))
        if not codes:
            raise InputError("there is no move to choose from: " + ("the game is over." if self.over else "give one."))
        return codes


class MoverView:
    """The base of a game's view of what the mover knows."""

    _redeal: Callable[[], Position]

    @cached_property
    def position(self) -> Position:
        """One of the positions that this could be, to try moves on or to put to a built-in bot."""
        return self._redeal()
