"""Plays the games of a match: whole batches in compiled code, or one move at a time."""

from collections.abc import Callable, Collection
from typing import Any

import numpy as np

from saladlab.bots.match import Match
from saladlab.bots.python_bots import PythonPlayer
from saladlab.bots.seating import Seating, new_stop_flag
from saladlab.engine import loop
from saladlab.engine.columns import as_columns
from saladlab.engine.contract import CURSOR, LogBuffers, Outcome
from saladlab.engine.game import TABLES, Columns
from saladlab.engine.jit import Record
from saladlab.engine.position import Position
from saladlab.errors import InputError


class Stopped(Exception):
    """The stop flag was raised, so the games logged are incomplete."""


class MatchRunner:
    """Owns the memory that compiled code works in, with room to log `games` games in arrays from `allocate`."""

    def __init__(
        self,
        match: Match,
        games: int = 1,
        tables: Collection[str] = TABLES,
        stop: np.ndarray | None = None,
        allocate: Callable[[int, np.dtype], np.ndarray] = np.empty,
    ) -> None:
        records = match.game.records
        self.allocate = allocate
        self.match = match
        self.tables = tables
        self.stop = new_stop_flag() if stop is None else stop
        self.states = np.zeros(1, records.state)
        self.seating = Seating(match, match.bots, self.stop)
        self.bots = self.seating.records
        self.log = self._new_log(games)
        self._python_players: dict[int, PythonPlayer] = {}

    def _new_log(self, games: int) -> LogBuffers:
        cursor, names = np.zeros(1, CURSOR), self.match.labels["bot"]
        cursor["keep_results"] = bool(self.tables)
        cursor["keep_turns"] = "turns" in self.tables
        cursor["keep_cards"] = "cards" in self.tables
        cursor["bot_labels"][0, : self.match.players] = [names.index(bot.name) for bot in self.match.bots]
        games = games if self.tables else 0
        turns = int(games * self.match.game.typical_turns(self.match) * 1.2)
        sizes = {
            "games": games,
            "seats": games * self.match.players,
            "turns": turns if "turns" in self.tables else 0,
            "cards": turns if "cards" in self.tables else 0,
        }
        rows = self.match.game.records.rows
        return LogBuffers(cursor, *(self.allocate(sizes[name], rows[name]) for name in TABLES))

    def _make_room(self) -> None:
        """Grow the log until it can take the longest game that the rules allow."""
        cursor, setup = self.log.cursor[0], self.match.setup[0]
        for name, most in (("turns", setup.most_turns), ("cards", setup.most_card_rows)):
            rows = getattr(self.log, name)
            if name in self.tables and cursor[name] + most > len(rows):
                larger = self.allocate(2 * cursor[name] + most if cursor[name] else len(rows) + most, rows.dtype)
                larger[: cursor[name]] = rows[: cursor[name]]
                self.log = self.log._replace(**{name: larger})

    def play_games(self, first: int, count: int) -> None:
        game, end = first, first + count
        scripted = any(bot.script for bot in self.match.bots)
        while game < end:
            if scripted:
                self.begin(game)
                while self.playing and not self.stop[0]:
                    self.play(self.bot_move())
                game += 1
            else:
                self._make_room()
                match, buffers = self.match, self.seating.buffers
                game = loop.play_games(
                    self.states, match.setup, self.bots, buffers, self.log, self.stop, match.seed, game, end
                )
            if self.stop[0]:
                raise Stopped

    def logged(self) -> dict[str, Columns]:
        """The rows logged so far, by table and column."""
        cursor = self.log.cursor[0]
        sizes = {"games": cursor.games, "seats": cursor.games * self.match.players}
        sizes |= {"turns": cursor.turns, "cards": cursor.cards}
        tables = {name: getattr(self.log, name)[: sizes[name]] for name in TABLES if name in self.tables}
        return {name: as_columns(rows, self.match.setup[0]) for name, rows in tables.items()}

    @property
    def state(self) -> Record:
        return self.states[0]

    @property
    def position(self) -> Position:
        return Position(self.match, self.states)

    @property
    def playing(self) -> bool:
        return bool(self.states["outcome"][0] == Outcome.PLAYING)

    def begin(self, game: int) -> None:
        if self.tables and self.log.cursor[0].games >= len(self.log.games):
            raise ValueError("this runner's log has no room for another game")
        self._make_room()
        self.log.cursor["game"] = game
        loop.begin_game(self.states, self.match.setup, self.match.seed, game)
        with np.errstate(over="ignore"):
            loop.seed_players(self.bots, loop.game_key(self.match.setup[0], self.match.seed, game))
        self._python_players = {
            seat: PythonPlayer(bot.script, int(self.bots["stream"][seat]))
            for seat, bot in enumerate(self.match.bots)
            if bot.script
        }

    def legal_moves(self) -> list[int]:
        return self.position.codes()

    def describe(self, move: int) -> Any:
        return self.match.game.describe_move(self.match, self.state, move)

    def view(self) -> Any:
        return self.position.view()

    def bot_move(self) -> int:
        """What the bot in the mover's seat would play."""
        seat = int(self.states["seat"][0])
        if seat not in self._python_players:
            return int(loop.choose_move(self.states, self.match.setup, self.bots, self.seating.buffers))
        position = self.position
        view = position.view(seed=int(self.bots["stream"][seat]) >> 1)
        try:
            return position.codes()[self._python_players[seat].choose(view, position.moves())]
        except InputError as error:
            raise InputError(
                f"bot {self.match.bots[seat].name} (seat {seat + 1} of {self.match.players}), "
                f"game {self.log.cursor[0].game}, turn {self.state.turn + 1}: {error}"
            ) from error.__cause__

    def play(self, move: int) -> None:
        loop.play_move(self.states, self.match.setup, self.position.code(move), self.log)
