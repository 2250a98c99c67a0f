"""A person at the terminal, playing against bots."""

import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import Unpack

import click

from saladlab.analysis.wording.outcomes import describe_outcome
from saladlab.bots.bot import DEFAULT_BOT, Bot
from saladlab.bots.match import Match
from saladlab.bots.table import Table
from saladlab.engine.jit import announcing_compiles
from saladlab.errors import InputError
from saladlab.paths import user_path
from saladlab.runs.saved import YOU, SavedGame, claim_save_file, write_saved_game
from saladlab.runs.sources import open_source
from saladlab.runs.threads import result_of
from saladlab.scenario.model import STAND_IN_NOTICE, Scenario
from saladlab.scenario.settings import Settings
from saladlab.words import plain, printable, whole_number


def _say(text: str = "", err: bool = False) -> None:
    click.echo(printable(text), err=err)


def _seat_bots(scenario: Scenario, seat: int, settings: Settings) -> Match:
    """The person's own seat holds the bot that gives hints. A list may name just the opponents."""
    counts = scenario.fixed_players or (2,)
    if settings.get("players") and len(counts) > 1:
        raise InputError("a game has one player count. Give one, as in -p 3.")
    players = counts[0]
    if not 1 <= seat <= players:
        raise InputError(f"there is no seat {seat} with {players} players. Choose 1 to {players}, or change -p.")
    bots = list(scenario.bots)
    if len(bots) == players - 1:
        bots.insert(seat - 1, bots[0])
    match = replace(scenario, bots=tuple(bots)).match(players)
    return match.with_bots([Bot(DEFAULT_BOT) if place == seat - 1 else bot for place, bot in enumerate(match.bots)])


def _ask_move(table: Table, hint: Callable[[], int]) -> int:
    moves = table.legal_moves()
    _say(f"\n{table.view()}\n")
    for number, move in enumerate(moves, 1):
        _say(f"{number:3}. {table.describe(move)}")
    while True:
        click.echo(f"Turn {table.state.turn + 1}, your move (1-{len(moves)}, h for a hint, q to quit): ", nl=False)
        line = sys.stdin.readline()
        typed = plain(line)
        if not line or typed in ("q", "quit", "exit"):
            raise EOFError
        if typed in ("h", "hint", "?", "help"):
            move = hint()
            _say(f"Hint: the planner would choose {moves.index(move) + 1}, {table.describe(move)}.")
        elif 1 <= (number := whole_number(typed) or 0) <= len(moves):
            return moves[number - 1]
        else:
            _say(f"That is not one of the moves. Type a number from 1 to {len(moves)}.")


def play_in_terminal(source: str, seat: int, number: int, save: str | None, **settings: Unpack[Settings]) -> None:
    scenario = open_source(source, **settings)
    match = _seat_bots(scenario, seat, settings)
    if save is not None:
        claim_save_file(user_path(save))
    _say(f"{match.game.title} for {match.players}, seed {match.seed}, game {number}. You are seat {seat}.")
    if match.deck.stand_in:
        _say(STAND_IN_NOTICE)
    table, pool = Table(match), ThreadPoolExecutor(1)

    def think() -> int:
        """Off the main thread, like all compiled code here, so that Ctrl-C is heard during a long search."""
        return result_of(pool.submit(table.bot_move))

    try:
        with announcing_compiles(partial(_say, err=True)):
            result_of(pool.submit(table.begin, number))
            names = [YOU if place == seat else bot.name for place, bot in enumerate(match.bots, 1)]
            saved = SavedGame.of(scenario, table.position, number, names)
            if save is not None:
                write_saved_game(user_path(save), saved)
            while table.playing:
                mover, own_turn = int(table.state.seat), table.state.seat == seat - 1
                move = _ask_move(table, think) if own_turn else think()
                who = "You" if own_turn else f"Seat {mover + 1} ({match.bots[mover].name})"
                _say(f"{who}: {table.describe(move)}")
                before = table.position
                result_of(pool.submit(table.play, move))
                saved.add(before, move, table.position)
                if save is not None:
                    write_saved_game(user_path(save), saved)
                for line in match.game.describe_effect(match, table.state) if own_turn else ():
                    _say(f"You {line}")
    except (EOFError, KeyboardInterrupt):
        _say("\nGame left unfinished.")
        return
    finally:
        table.stop[0] = 1
        pool.shutdown(wait=False)
    _say("\n".join(["", *match.game.describe_end(match, table.state), describe_outcome(table.position)]))
