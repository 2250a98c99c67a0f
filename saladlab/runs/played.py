"""One game from its opening on, move by move, wherever it was kept."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from saladlab.bots.bot import Bot
from saladlab.bots.match import Match
from saladlab.bots.registry import RANDOM
from saladlab.bots.runner import MatchRunner
from saladlab.engine.board import LogMismatch, LogReplayer
from saladlab.engine.position import Position
from saladlab.errors import InputError
from saladlab.runs.chunks import Chunk
from saladlab.runs.stored_rules import edits_since_run
from saladlab.scenario.model import Scenario
from saladlab.scenario.settings import MAX_GAMES
from saladlab.words import player_counts, whole_number

FRESH_GAME = "The run lacks this game's turns, and its bots have changed: this is a fresh game on the same deal."
OTHER_SETTINGS = "The run has no game with these settings, so this is a fresh one."


class Step(NamedTuple):
    before: Position
    move: int
    after: Position


@dataclass(frozen=True)
class PlayedGame:
    scenario: Scenario
    number: int  # in its run or file
    opening: Position
    moves: Sequence[int]
    end: Position  # not over, if the game was left unfinished
    names: Sequence[str] = ()  # of the players by seat, where known
    warnings: Sequence[str] = ()
    from_position: bool = False  # whether the opening was given, and not dealt

    @property
    def wins(self) -> list[float]:
        """Each seat's share of the win."""
        winners = self.end.winners
        return [1 / len(winners) if seat in winners else 0.0 for seat in range(1, self.end.config.players + 1)]

    def steps(self) -> Iterator[Step]:
        position = self.opening
        for move in self.moves:
            following = position.after(move)
            yield Step(position, move, following)
            position = following

    def turns(self) -> Iterator[list[Step]]:
        """The steps of each turn. The last of an unfinished game may lack some."""
        return (list(steps) for _, steps in groupby(self.steps(), lambda step: step.before.turn))


def numbered_game(scenario: Scenario, number: int) -> PlayedGame:
    """A game of a run, or as the scenario's bots play it. Moves come from the turn log if there is one."""
    match = _only_match(scenario, number)
    stored = scenario.run.holds(match, ()) if scenario.run else 0
    if not 1 <= number <= (stored or MAX_GAMES):
        limit = f" to {stored:,}" if stored else ""
        raise InputError(f"there is no game {number}: games count from 1{limit}.")
    logged = scenario.run.chunk(match, number, 1, scenario.run.manifest.tables) if stored else None
    turn_log = logged.tables if logged and "turns" in logged.tables else None
    runner = MatchRunner(match.with_bots([Bot(RANDOM, RANDOM)] * match.players) if turn_log else match)
    runner.begin(number)
    opening, moves = Position(match, runner.states), []
    known = iter(match.game.logged_moves(opening, turn_log) if turn_log else ())
    while runner.playing:
        moves.append(next(known, -1) if turn_log else runner.bot_move())
        if moves[-1] not in runner.legal_moves():
            raise not_reproducible(scenario)
        runner.play(moves[-1])
    differs = logged and not _ends_alike(runner, logged)
    if differs and turn_log:
        raise not_reproducible(scenario)
    is_fresh = not turn_log and (differs or match.bots[0].outdated)
    end, names = Position(match, runner.states), [bot.name for bot in match.bots]
    warnings = [FRESH_GAME] if is_fresh else []
    if scenario.run and not stored:
        warnings = [OTHER_SETTINGS, *edits_since_run(scenario)]
    return PlayedGame(scenario, number, opening, moves, end, names, warnings)


def stored_position(scenario: Scenario, number: int, turn: int) -> Position:
    """Before a turn of a game of the scenario's run, which has its turn log."""
    match = _only_match(scenario, number)
    stored = scenario.run.holds(match, ())
    if not stored and match.players in scenario.run.manifest.games:
        raise InputError("these are not the rule files that the run was played with. Its manifest.json has those.")
    if not 1 <= (game := whole_number(number) or 0) <= stored:
        raise InputError(f"there is no game {number}: games count from 1 to {stored:,}.")
    tables = scenario.run.chunk(match, game, 1, scenario.run.manifest.tables).tables
    turns = len(tables["turns"]["turn"])
    if not 1 <= (wanted := whole_number(turn) or 0) <= turns:
        raise InputError(f"game {game} has no turn {turn}: its turns count from 1 to {turns:,}.")
    if not match.game.board_reader:
        return next(step.before for step in numbered_game(scenario, game).steps() if step.before.turn == wanted)
    try:
        return LogReplayer(match, match.seed).position(tables, wanted)
    except LogMismatch:
        raise not_reproducible(scenario) from None


def _only_match(scenario: Scenario, number: int) -> Match:
    if len(scenario.player_counts) > 1:
        counts = player_counts(scenario.player_counts)
        raise InputError(f"there is a game {number} for each of {counts}. Choose one with -p, or in Python `players`.")
    return scenario.matches()[0]


def _ends_alike(runner: MatchRunner, logged: Chunk) -> bool:
    seats, stored = runner.logged()["seats"], logged.tables["seats"]
    columns = ("win", "turns", runner.match.game.standing.column)
    return all(seats[name].tolist() == stored[name].tolist() for name in columns)


def not_reproducible(scenario: Scenario) -> InputError:
    return InputError(
        f"this saladlab does not reproduce that game of {scenario.source}, stored by version "
        f"{scenario.run.manifest.package_version}. Its tables still open with saladlab.load."
    )
