"""Show me a game, turn by turn."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Unpack

from saladlab.analysis.answer import Answer, Line, Question, Words, stand_in_notes
from saladlab.analysis.entries import Entry
from saladlab.analysis.wording import tables
from saladlab.analysis.wording.tables import Column
from saladlab.bots.bot import Bot
from saladlab.bots.registry import RANDOM
from saladlab.bots.table import Table
from saladlab.engine.contract import Outcome
from saladlab.engine.game import Standing
from saladlab.engine.jit import announcing_compiles
from saladlab.errors import InputError
from saladlab.runs.chunks import Chunk
from saladlab.runs.progress import listener
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.model import Scenario
from saladlab.scenario.settings import MAX_GAMES, Settings
from saladlab.words import counted, listing, player_counts


@dataclass(frozen=True, kw_only=True)
class Turn(Entry):
    turn: int
    seat: int
    before: str
    move: str


@dataclass(frozen=True, kw_only=True)
class SeatResult(Entry):
    record: int
    seat: int
    score: int  # the seat's standing, whatever the game calls it
    win: float


@dataclass(frozen=True)
class Story:
    scenario: Scenario
    turns: list[Turn]
    end: list[str]
    outcome: Outcome
    winners: list[int]
    results: list[SeatResult]


def replay(source: Source, game: int = 1, **settings: Unpack[Settings]) -> Answer:
    """One numbered game of a run, or as it would be played from a game or scenario.

    Tables: `story`, with a row for each turn, and `results`.
    """
    scenario = open_source(source, **settings)
    if len(scenario.player_counts) > 1:
        raise InputError(
            f"there is a game {game} for each of {player_counts(scenario.player_counts)}. Choose one with -p."
        )
    match = scenario.matches()[0]
    stored = scenario.run.holds(match, ()) if scenario.run else 0
    if not 1 <= game <= (stored or MAX_GAMES):
        limit = f" to {stored:,}" if stored else ""
        raise InputError(f"there is no game {game}: games count from 1{limit}.")
    logged = scenario.run.chunk(match, game, 1, scenario.run.manifest.tables) if stored else None
    with announcing_compiles(listener.get().note):
        moves_are_logged = logged is not None and "turns" in logged.tables
        table = Table(match.with_bots([Bot(RANDOM, RANDOM)] * match.players) if moves_are_logged else match)
        table.begin(game)
        turns = list(_tell(scenario, table, logged))
    seats = table.logged()["seats"]
    column = match.game.standing.column
    if logged and any(
        seats[name].tolist() != logged.tables["seats"][name].tolist() for name in ("win", "turns", column)
    ):
        raise _not_reproducible(scenario)
    results = [
        SeatResult(record=game, seat=seat, score=standing, win=win)
        for seat, standing, win in zip(*(seats[name].tolist() for name in ("seat", column, "win")), strict=True)
    ]
    end = match.game.describe_end(match, table.state)
    story = Story(scenario, turns, end, Outcome(table.state.outcome), _winners(table), results)
    return QUESTION.answer(story, scenario, details={"end": end})


def _not_reproducible(scenario: Scenario) -> InputError:
    return InputError(
        f"this saladlab does not reproduce that game of {scenario.source}, stored by version "
        f"{scenario.run.manifest.package_version}. Its tables still open with saladlab.load."
    )


def _tell(scenario: Scenario, table: Table, logged: Chunk | None) -> Iterator[Turn]:
    """Moves come from the turn log if there is one, and otherwise from the bots again."""
    match = table.match
    codes = match.game.logged_moves(table.position, logged.tables) if logged and "turns" in logged.tables else []
    moves = iter(codes)
    while table.playing:
        turn, seat = int(table.state.turn), int(table.state.seat)
        before = match.game.describe_table(match, table.state)
        actions = []
        while table.playing and table.state.turn == turn:
            move = next(moves, -1) if codes else table.bot_move()
            if move not in table.legal_moves():
                raise _not_reproducible(scenario)
            actions.append(str(table.describe(move)))
            table.play(move)
        actions += match.game.describe_effect(match, table.state)
        yield Turn(turn=turn + 1, seat=seat + 1, before="\n".join(before), move="; ".join(actions))


def _winners(table: Table) -> list[int]:
    return [seat + 1 for seat in range(table.match.players) if table.state.winners >> seat & 1]


def describe_outcome(table: Table) -> str:
    return _outcome_sentence(Outcome(table.state.outcome), _winners(table), int(table.state.turn))


def _outcome_sentence(outcome: Outcome, winners: Sequence[int], turns: int) -> str:
    ending = {
        Outcome.WON: f"Seat {listing(winners)} wins",
        Outcome.SHARED: f"Seats {listing(winners)} share the win",
        Outcome.STALEMATE: "Stalemate: everyone passed, and nobody wins",
        Outcome.CAPPED: "Capped: nobody has won",
    }
    return f"{ending[outcome]} after {counted(turns, 'turn')}."


def _words(story: Story) -> Words:
    transcript = []
    for turn in story.turns:
        transcript.append(Line(textwrap.indent(turn.before, "    "), quiet=True))
        transcript.append(Line(f"Turn {turn.turn}, seat {turn.seat}: {turn.move}"))
    transcript += map(Line, story.end)
    finding = _outcome_sentence(story.outcome, story.winners, len(story.turns))
    return Words([finding], cautions=stand_in_notes(story.scenario), transcript=transcript)


def results_table(standing: Standing, results: Sequence[SeatResult], in_terminal: bool = True) -> tables.Table:
    score = Column("score", heading=standing.name.capitalize())
    columns = [Column("record"), tables.SEAT, score, Column("win", tables.Style(".2g"))]
    return tables.Table("results", results, "Results", columns, in_terminal=in_terminal)


def _tables(story: Story) -> list[tables.Table]:
    columns = [Column("turn"), tables.SEAT, Column("move"), Column("before")]
    return [
        tables.Table("story", story.turns, "Turn by turn", columns, rank=1, in_terminal=False),
        results_table(story.scenario.game.standing, story.results, in_terminal=False),
    ]


QUESTION = Question("replay", "How did the game go?", _words, _tables)
