"""Finding a game by name: a built-in one, or one that an installed package offers as an entry point."""

from functools import cache
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from saladlab.errors import InputError, InstallError, pick
from saladlab.words import fold

if TYPE_CHECKING:
    from saladlab.engine.game import Game

ENTRY_POINT_GROUP = "saladlab.games"
GAMES = {  # the built-in ones
    "point-salad": "saladlab.games.point_salad.game:GAME",
    "greek-salad": "saladlab.games.greek_salad.game:GAME",
}
RECORDED_GAME = "point-salad"  # what a file of records holds unless it says otherwise
RECORDED_PRESET = "printed"


@cache
def installed_games() -> dict[str, str]:
    """Where each game is, as `module:name`. None is imported, and a plug-in cannot replace a built-in game."""
    from importlib.metadata import entry_points  # slow to import, and `--help` does not need it

    offered = {fold(entry.name): entry.value for entry in entry_points(group=ENTRY_POINT_GROUP)}
    return GAMES | {name: offered[name] for name in sorted(offered) if name not in GAMES}


def is_game(name: object) -> bool:
    return fold(str(name)) in GAMES or fold(str(name)) in installed_games()


def get_game(name: object) -> "Game":
    if fold(str(name)) in GAMES:
        return resolve_name(GAMES[fold(str(name))])
    return _load_plugin(pick("game", name, installed_games()))


@cache
def _load_plugin(name: str) -> "Game":
    address = installed_games()[name]
    try:
        from saladlab.engine.game import check_game

        return check_game(resolve_name(address), name)
    except InstallError:
        raise
    except Exception as error:
        raise InputError(f"the game {name} ({address}) cannot be loaded. {type(error).__name__}: {error}") from error
