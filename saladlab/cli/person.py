"""A person at the terminal, playing against bots."""

import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, Unpack

import click

from saladlab.analysis.answer import stand_in_notes
from saladlab.analysis.review.question import review
from saladlab.analysis.win_chances.ranking import rank_moves
from saladlab.analysis.wording.outcomes import describe_outcome
from saladlab.bots.runner import MatchRunner
from saladlab.cli.progress import showing_progress
from saladlab.cli.running import show
from saladlab.cli.sitting import Sitting, sit_down
from saladlab.engine.features import Feature
from saladlab.engine.jit import announcing_compiles
from saladlab.engine.position import Position
from saladlab.errors import InputError
from saladlab.paths import command_line, user_path
from saladlab.runs.saved import SavedGame, claim_save_file, write_saved_game
from saladlab.runs.threads import result_of
from saladlab.scenario.settings import Settings
from saladlab.words import percent, plain, printable, truth, whole_number

HINTS = 3
HINT_EFFORT = 0.5
Result = TypeVar("Result")


def _say(text: str = "", err: bool = False) -> None:
    click.echo(printable(text), err=err)


def _read_answer(prompt: str) -> str:
    click.echo(prompt, nl=False)
    if not (line := sys.stdin.readline()):
        raise EOFError
    return plain(line)


def _hint(position: Position, seed: int) -> list[str]:
    try:
        position.config.game.require(Feature.ADVICE)
    except InputError as error:
        return [str(error)]
    best = rank_moves(position, HINT_EFFORT, seed).moves[:HINTS]
    lines = ["Hint: your chance to win after the best moves, if everyone then plays as the expert does."]
    for ranked in best:
        number, chance = position.codes().index(ranked.code) + 1, ranked.chance
        spread = f" ({100 * chance.low:.0f} to {100 * chance.high:.0f})" if chance.low < chance.high else ""
        reason = f": {ranked.reason}" if ranked.reason else ""
        lines.append(f"{number:3}. {percent(chance.value, 0)}{spread}, {ranked.move}{reason}")
    return lines


class Session:
    """One game, kept move by move."""

    def __init__(self, sitting: Sitting, path: Path | None) -> None:
        self.sitting = sitting
        self.path = path
        self.saved = SavedGame.of(sitting.scenario, sitting.match, sitting.deal, sitting.names, sitting.start)
        self.table = MatchRunner(sitting.match, tables=())
        self._pool = ThreadPoolExecutor(1)

    def _in_background(self, function: Callable[..., Result], *arguments: Any) -> Result:
        """Run compiled code on another thread, so that Ctrl-C is heard during a long search."""
        return result_of(self._pool.submit(function, *arguments))

    def _keep(self) -> None:
        if self.path:
            write_saved_game(self.path, self.saved)

    def play(self) -> None:
        try:
            self._keep()
            self._in_background(self._begin)
            while self.table.playing:
                self._play_move()
        finally:
            self.table.stop[0] = 1
            self._pool.shutdown(wait=False)

    def _begin(self) -> None:
        self.table.begin(self.sitting.deal)
        self.table.states[:] = self.saved.opening(self.sitting.match).states

    def _play_move(self) -> None:
        match, before = self.sitting.match, self.table.position
        is_own = before.seat == self.sitting.seat
        move = self._ask_move(before) if is_own else self._in_background(self.table.bot_move)
        who = "You" if is_own else f"Seat {before.seat} ({match.bots[before.seat - 1].name})"
        self._in_background(self.table.play, move)
        self.saved.add(before, move, self.table.position)
        self._keep()
        _say(f"{who}: {before.describe(move)}")
        for line in match.game.describe_effect(match, self.table.state) if is_own else ():
            _say(f"You {line}")

    def _ask_move(self, position: Position) -> int:
        moves = position.codes()
        _say(f"\n{position.view()}\n")
        for number, move in enumerate(position.moves(), 1):
            _say(f"{number:3}. {move}")
        while True:
            typed = _read_answer(f"Turn {position.turn}, your move (1-{len(moves)}, h for a hint, q to quit): ")
            if typed in ("q", "quit", "exit"):
                raise EOFError
            if typed in ("h", "hint", "?", "help"):
                _say("\n".join(self._in_background(_hint, position, self.sitting.match.seed)))
            elif 1 <= (number := whole_number(typed) or 0) <= len(moves):
                return moves[number - 1]
            else:
                _say(f"That is not one of the moves. Type a number from 1 to {len(moves)}.")


def _is_at_terminal() -> bool:
    return sys.stdin.isatty()


def _wants_review(session: Session) -> bool:
    """Only a person is asked: a script that pipes its moves in would never answer."""
    if Feature.ADVICE not in session.sitting.match.game.features:
        return False
    if not any(turn.seat == session.sitting.seat for turn in session.saved.turns):
        return False
    if not _is_at_terminal():
        later = f"run {command_line(['saladlab', 'review', str(session.path)])}" if session.path else "add --review"
        _say(f"For a review of the game, {later}.", err=True)
        return False
    try:
        return truth(_read_answer("Review the game? (y/n): ")) is True
    except (EOFError, KeyboardInterrupt):
        _say()
        return False


def play_in_terminal(
    source: str, seat: int | None, number: int, save: str | None, reviews: bool | None, **settings: Unpack[Settings]
) -> None:
    """`reviews` is None to offer the review."""
    with announcing_compiles(partial(_say, err=True)):
        sitting = sit_down(source, seat, number, settings)
        match, session = sitting.match, Session(sitting, None if save is None else user_path(save))
        if reviews:
            match.game.require(Feature.ADVICE)
        if session.path:
            claim_save_file(session.path)
        _say(f"{match.game.title} for {match.players}, seed {match.seed}, game {number}. You are seat {sitting.seat}.")
        for note in [*sitting.remarks, *stand_in_notes(sitting.scenario)]:
            _say(note)
        try:
            session.play()
            end = session.table.position
            _say("\n".join(["", *match.game.describe_end(match, end.state), describe_outcome(end)]))
        except EOFError:
            _say("\nGame left unfinished.")
        except KeyboardInterrupt:
            _say("\nGame left unfinished.")
            reviews = False
    if session.path:
        _say(f"Saved: {session.path}", err=True)
    if reviews or (reviews is None and _wants_review(session)):
        _say()
        with showing_progress():
            answer = review(session.saved.played(match, sitting.scenario, 1))
        show(answer, as_json=False)
