"""The games. A new one is a folder here and a line in `GAMES`."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from saladlab.errors import pick

if TYPE_CHECKING:
    from saladlab.engine.game import Game

GAMES = {"point-salad": "point_salad", "greek-salad": "greek_salad"}
RECORDED_GAME = "point-salad"  # what a file of records holds unless it says otherwise
RECORDED_PRESET = "printed"


def get_game(name: object) -> "Game":
    return _load(pick("game", name, GAMES))


@cache
def _load(name: str) -> "Game":
    return import_module(f"saladlab.games.{GAMES[name]}.game").GAME
