"""The engine's steps as entry points of their own, so that each experiment's loop does not compile the rules again."""

from saladlab.engine.contract import legal_moves
from saladlab.engine.jit import Record, entry_point
from saladlab.engine.loop import begin, choose, game_key


@entry_point
def open_game(state: Record, setup: Record, seed: int, game: int) -> None:
    begin(state, setup, game_key(setup, seed, game))


@entry_point
def lay_out_moves(state: Record, setup: Record, buffer: Record) -> int:
    return legal_moves(state, setup, buffer.moves)


@entry_point
def choose_freely(state: Record, setup: Record, player: Record, buffer: Record) -> int:
    return choose(state, setup, player, buffer)
