"""Show me a game, turn by turn."""

from collections.abc import Iterator
from typing import Unpack

from saladlab.analysis.answer import Answer, Row
from saladlab.bots.table import Table
from saladlab.engine.contract import SECOND_MOVE, Outcome
from saladlab.engine.jit import announcing_compiles
from saladlab.errors import InputError
from saladlab.runs.chunks import Chunk
from saladlab.runs.progress import listener
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.model import STAND_IN_NOTICE, Scenario
from saladlab.scenario.settings import MAX_GAMES, Settings
from saladlab.words import counted, listing, player_counts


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
        raise InputError(f"there is no game {game}: games count from 1" + (f" to {stored:,}." if stored else "."))
    logged = scenario.run.chunk(match, game, 1, scenario.run.manifest.tables) if stored else None
    with announcing_compiles(listener.get().note):
        table = Table(match)
        table.begin(game)
        story = list(_tell(scenario, table, logged))
    seats = table.logged()["seats"]
    column = match.game.standing.column
    if logged and any(
        seats[name].tolist() != logged.tables["seats"][name].tolist() for name in ("win", "turns", column)
    ):
        raise _not_reproducible(scenario)
    results = [
        {"record": game, "seat": seat, "score": result, "win": win}
        for seat, result, win in zip(*(seats[name].tolist() for name in ("seat", column, "win")), strict=True)
    ]
    answer = Answer("replay", scenario, {"story": story, "results": results}, [describe_outcome(table)])
    answer.details["end"] = match.game.describe_end(match, table.state)
    answer.notes = [STAND_IN_NOTICE] * answer.stand_in
    return answer


def _not_reproducible(scenario: Scenario) -> InputError:
    return InputError(
        f"this saladlab does not reproduce that game of {scenario.source}, stored by version "
        f"{scenario.run.manifest.package_version}. Its tables still open with saladlab.load."
    )


def _tell(scenario: Scenario, table: Table, logged: Chunk | None) -> Iterator[Row]:
    """Moves come from the turn log if there is one, and otherwise from the bots again."""
    match = table.match
    codes = logged.tables["turns"]["move_code"].tolist() if logged and "turns" in logged.tables else []
    moves = iter([move for code in codes for move in (code % SECOND_MOVE, code // SECOND_MOVE - 1) if move >= 0])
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
        yield {"turn": turn + 1, "seat": seat + 1, "before": "\n".join(before), "move": "; ".join(actions)}


def describe_outcome(table: Table) -> str:
    state = table.state
    winners = [seat + 1 for seat in range(table.match.players) if state.winners >> seat & 1]
    ending = {
        Outcome.WON: f"Seat {listing(winners)} wins",
        Outcome.SHARED: f"Seats {listing(winners)} share the win",
        Outcome.STALEMATE: "Stalemate: everyone passed, and nobody wins",
        Outcome.CAPPED: "Capped: nobody has won",
    }
    return f"{ending[Outcome(state.outcome)]} after {counted(int(state.turn), 'turn')}."
