"""What a SOURCE can be: a game, with or without a preset; a scenario file; or a stored run."""

from pathlib import Path
from typing import Unpack

from saladlab.engine.position import Position
from saladlab.errors import InputError, nearest
from saladlab.games import installed_games, is_game
from saladlab.paths import user_path
from saladlab.runs.manifest import Manifest
from saladlab.runs.played import PlayedGame
from saladlab.runs.run import Run, load
from saladlab.scenario.file import read_scenario
from saladlab.scenario.model import Scenario
from saladlab.scenario.settings import MAX_GAMES, Settings
from saladlab.words import listing, shorten

Source = str | Path | Run | Scenario | PlayedGame


def open_source(source: Source, **settings: Unpack[Settings]) -> Scenario:
    """The scenario that a source stands for, with these settings laid over it."""
    return _open(source).changed(**settings)


def deal(source: Source, game: int = 1, **settings: Unpack[Settings]) -> Position:
    """The opening position of a numbered game, for two players unless the settings say otherwise."""
    scenario = open_source(source, **settings)
    counts = scenario.fixed_players or (2,)
    if len(counts) > 1:
        raise InputError(f"a position has one player count, not {listing(counts)}. Choose one with `players`.")
    if not isinstance(game, int) or not 1 <= game <= MAX_GAMES:
        raise InputError(f"there is no game {game}: games count from 1.")
    return Position.dealt(scenario.match(counts[0]), scenario.seed, game)


def to_mend(source: Source, out: str | Path | None) -> Run | None:
    """The finished run that is both source and destination, opened without a check of its parts."""
    if out is None or not isinstance(source, str | Path) or is_game(source):
        return None
    folder = user_path(out)
    if not folder.is_dir() or user_path(source).resolve() != folder.resolve():
        return None
    manifest = Manifest.read(folder)
    return Run(manifest, folder) if manifest.complete else None


def _open(source: Source) -> Scenario:
    if isinstance(source, Scenario):
        return source
    if isinstance(source, Run | PlayedGame):
        return source.scenario
    if isinstance(source, str) and is_game(source):
        return Scenario.of_game(source)
    path = user_path(source)
    if isinstance(source, str) and is_game(source.partition(":")[0]) and not path.exists():
        return Scenario.of_game(source)
    if path.is_dir():
        return load(path).scenario
    if path.suffix.lower() in (".csv", ".tsv", ".xlsx", ".ods"):
        raise InputError(f"{path} looks like a deck. Name the game first, and give the file with --deck.")
    if path.exists() or path.suffix.lower() == ".toml":
        return read_scenario(path)
    neighbours = [str(other) for other in path.parent.glob("*") if other.is_dir() or other.suffix == ".toml"]
    guess = nearest(str(source), installed_games(), cutoff=0.5) or nearest(str(source), neighbours)
    hint = f"Did you mean '{guess}'?" if guess else f"The games are {listing(installed_games())}."
    raise InputError(f"'{shorten(str(source))}' is not a game, a scenario file or a run folder. {hint}")
