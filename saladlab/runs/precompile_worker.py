"""Fills the code cache: `python -m saladlab.runs.precompile_worker GAME BOT [GAME BOT...]`."""

import sys
from collections.abc import Sequence

from saladlab.bots.match import Match
from saladlab.bots.records import bot_code
from saladlab.bots.registry import RANDOM, evaluators
from saladlab.bots.runner import MatchRunner
from saladlab.scenario.model import Scenario


def _match(game: str, kind: str) -> Match:
    scenario = Scenario.of_game(game).changed(bots=kind)
    return scenario.match(scenario.player_counts[0])


def _compile_own_code(match: Match) -> None:
    kind = match.bots[0].kind
    if kind == RANDOM:  # it has none, and stands for the play loop
        MatchRunner(match, tables=()).play_games(1, 1)
    else:
        bot_code(evaluators(match.game)[kind].rate, match)


def precompile(names: Sequence[str]) -> None:
    """What bots share comes last, since another process is likely to have it in hand."""
    matches = [_match(*pair) for pair in zip(names[::2], names[1::2], strict=True)]
    for match in matches:
        _compile_own_code(match)
    for match in matches:
        MatchRunner(match, tables=())


if __name__ == "__main__":
    precompile(sys.argv[1:])
