"""One game by hand, kept move by move, so that it can be taken back and taken up again."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

import click
import numpy as np

from saladlab.bots.runner import MatchRunner
from saladlab.cli.sitting import Sitting
from saladlab.engine.position import Position
from saladlab.runs.played import PlayedGame, Step
from saladlab.runs.saved import write_saved_game
from saladlab.runs.threads import result_of
from saladlab.words import counted, printable

Result = TypeVar("Result")


class Session:
    def __init__(self, sitting: Sitting, path: Path | None) -> None:
        self.sitting = sitting
        self.path = path
        self.steps: list[Step] = []
        self._saved = sitting.saved.model_copy(deep=True)
        self._turns_in_file = len(self._saved.turns) if path and path == sitting.file else None
        self._runner = MatchRunner(sitting.match, tables=())
        self._streams: list[np.ndarray] = []  # the bots' random streams after each step
        self._pool = ThreadPoolExecutor(1)

    @property
    def position(self) -> Position:
        return self.steps[-1].after if self.steps else self._runner.position

    def in_background(self, function: Callable[..., Result], *arguments: Any) -> Result:
        """Run compiled code on another thread, so that Ctrl-C is heard during a long search."""
        return result_of(self._pool.submit(function, *arguments))

    def close(self) -> None:
        self._runner.stop[0] = 1
        self._pool.shutdown(wait=False)

    def begin(self) -> None:
        if self._turns_in_file is None:
            self._keep()
        self.in_background(self._replay, self.sitting.moves)

    def play(self, move: int) -> None:
        self.in_background(self._step, move)
        self._keep()

    def let_bots_play(self) -> None:
        while not self.position.over and self.position.seat != self.sitting.seat:
            self.play(self.in_background(self._runner.bot_move))

    def undo(self) -> bool:
        """Go back to the start of the person's last turn, if they have had one."""
        own_turns = [step.before.turn for step in self.steps if step.before.seat == self.sitting.seat]
        if own_turns:
            self.in_background(self._replay, [step.move for step in self.steps if step.before.turn < own_turns[-1]])
            self._keep()
        return bool(own_turns)

    def played(self) -> PlayedGame:
        opening, moves = self.steps[0].before if self.steps else self.position, [step.move for step in self.steps]
        names, from_position = self._saved.names, self._saved.start is not None
        return PlayedGame(self.sitting.scenario, 1, opening, moves, self.position, names, from_position=from_position)

    def _replay(self, moves: Sequence[int]) -> None:
        """The bots think again on the way, so that they go on as if the game had never been broken off.

        A built-in bot keeps nothing but its random stream, and need not think where that is known.
        """
        runner, streams = self._runner, self._streams
        runner.begin(self._saved.deal)
        runner.states[:] = self._saved.opening(runner.match).states
        self.steps, self._streams = [], []
        self._saved.turns, self._saved.unfinished, self._saved.winners = [], True, None
        for index, move in enumerate(moves):
            seat = self.position.seat
            if index < len(streams) and not runner.match.bots[seat - 1].script:
                runner.bots["stream"] = streams[index]
            elif seat != self.sitting.seat and self.sitting.saved.unfinished:
                runner.bot_move()
            self._step(move)

    def _step(self, move: int) -> None:
        before = self.position
        self._runner.play(move)
        self.steps.append(Step(before, move, self._runner.position))
        self._streams.append(self._runner.bots["stream"].copy())
        self._saved.add(*self.steps[-1])

    def _keep(self) -> None:
        if self.path is None:
            return
        try:
            write_saved_game(self.path, self._saved)
        except OSError as error:
            way_on = "Nothing is saved yet. Mend that and give the same command again, or choose another --save."
            if self._turns_in_file is not None:
                way_on = (
                    f"It still holds {counted(self._turns_in_file, 'turn')}. To go on from there, mend that or add "
                    f"--save with another file, and run: {self.sitting.command('play', self.path)}"
                )
            message = f"cannot write {self.path}: {error.strerror or error}. {way_on}"
            raise click.ClickException(printable(message)) from None
        self._turns_in_file = len(self._saved.turns)
