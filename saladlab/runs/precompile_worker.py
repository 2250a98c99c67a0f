"""Fills the code cache: `python -m saladlab.runs.precompile_worker GAME BOT [GAME BOT...]`."""

import sys

from saladlab.bots.registry import RANDOM
from saladlab.bots.runner import MatchRunner
from saladlab.scenario.model import Scenario


def compile_bot(game: str, kind: str) -> None:
    """Seating a bot compiles it. `random` has no code of its own, and stands for the play loop."""
    scenario = Scenario.of_game(game).changed(bots=kind)
    runner = MatchRunner(scenario.match(scenario.player_counts[0]), tables=())
    if kind == RANDOM:
        runner.play_games(1, 1)


if __name__ == "__main__":
    for pair in zip(sys.argv[1::2], sys.argv[2::2], strict=True):
        compile_bot(*pair)
