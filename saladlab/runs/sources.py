"""What a SOURCE can be: a game, a scenario file or a stored run."""

from pathlib import Path
from typing import Unpack

from saladlab.errors import InputError, nearest
from saladlab.games import GAMES
from saladlab.runs.run import Run, load
from saladlab.scenario.file import read_scenario
from saladlab.scenario.model import Scenario
from saladlab.scenario.settings import Settings
from saladlab.words import fold, listing, shorten

Source = str | Path | Run | Scenario


def open_source(source: Source, **settings: Unpack[Settings]) -> Scenario:
    """The scenario that a source stands for, with these settings laid over it."""
    return _open(source).changed(**settings)


def _open(source: Source) -> Scenario:
    if isinstance(source, Scenario):
        return source
    if isinstance(source, Run):
        return source.scenario
    if isinstance(source, str) and fold(source) in GAMES:
        return Scenario.of_game(source)
    path = Path(source).expanduser()
    if path.is_dir():
        return load(path).scenario
    if path.suffix.lower() in (".csv", ".tsv", ".xlsx", ".ods"):
        raise InputError(f"{path} looks like a deck. Name the game first, and give the file with --deck.")
    if path.exists() or path.suffix.lower() == ".toml":
        return read_scenario(path)
    neighbours = [str(other) for other in path.parent.glob("*") if other.is_dir() or other.suffix == ".toml"]
    guess = nearest(str(source), GAMES, cutoff=0.5) or nearest(str(source), neighbours)
    hint = f"Did you mean '{guess}'?" if guess else f"The games are {listing(GAMES)}."
    raise InputError(f"'{shorten(str(source))}' is not a game, a scenario file or a run folder. {hint}")
