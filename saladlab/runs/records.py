"""Files of games: those recorded at a real table, and those that `play` saved."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from saladlab.engine.jit import announcing_compiles
from saladlab.errors import InputError, located
from saladlab.games import RECORDED_GAME, RECORDED_PRESET, get_game
from saladlab.limits import MAX_UNPACKED_BYTES
from saladlab.paths import user_path
from saladlab.rule_files.file import RuleFile
from saladlab.runs.played import PlayedGame, numbered_game
from saladlab.runs.progress import listener
from saladlab.runs.saved import FORMAT_FIELD, RECORD_SUFFIXES, SavedGame
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.model import Scenario
from saladlab.scenario.settings import Settings, read_players
from saladlab.sheets.files import read_text
from saladlab.sheets.json_lines import read_json_lines


def is_record_file(source: object) -> bool:
    if not isinstance(source, str | Path):
        return False
    path = user_path(source)
    return path.suffix.lower() in RECORD_SUFFIXES and not path.is_dir()


def holds_records(source: str) -> bool:
    """For commands that have always taken a scenario under any name, such as salad.txt. No TOML opens with a brace."""
    if not is_record_file(source):
        return False
    path = user_path(source)
    return path.suffix.lower() == ".jsonl" or read_text(path, MAX_UNPACKED_BYTES).lstrip("[ \t\n").startswith("{")


def recorded_scenario(first: Mapping[str, Any], settings: Settings) -> Scenario:
    """For a file that starts with this record: its game under the printed rules, with the settings laid over."""
    scenario = Scenario.of_game(first.get("game", RECORDED_GAME))
    preset = RECORDED_PRESET if RECORDED_PRESET in scenario.game.presets else scenario.preset
    return replace(scenario, preset=preset).changed(**settings)


class RecordFile:
    """Records count from 1."""

    def __init__(self, file: str | Path, settings: Settings) -> None:
        self.file = file
        self.settings = settings
        self.records = list(read_json_lines(user_path(file)))

    @cached_property
    def _table_scenario(self) -> Scenario:
        scenario = recorded_scenario(self.records[0], self.settings)
        return replace(scenario, name=Path(self.file).stem, source=str(self.file))

    def is_saved(self, number: int) -> bool:
        return FORMAT_FIELD in self.records[number - 1]

    def _record(self, number: int) -> dict[str, Any]:
        if not 1 <= number <= len(self.records):
            raise InputError(f"there is no record {number}: {self.file} holds {len(self.records):,}.")
        return self.records[number - 1]

    def saved_game(self, number: int) -> SavedGame:
        record = self._record(number)
        with located(f"{self.file}, record {number}"):
            if not self.is_saved(number):
                raise InputError("`play --save` did not write it. A game recorded at a table is for replay and review.")
            return SavedGame.read(record)

    def games(self) -> Iterator[PlayedGame]:
        return (self.game(number) for number in range(1, len(self.records) + 1))

    def game(self, number: int, may_stop_early: bool = False) -> PlayedGame:
        """A record that says it is `unfinished` may always stop early."""
        record = self._record(number)
        with located(f"{self.file}, record {number}"):
            game = get_game(self.records[0].get("game", RECORDED_GAME))
            if get_game(record.get("game", game.name)) is not game:
                raise InputError(f"the file began with {game.title}. Keep one game to a file.")
            if self.is_saved(number):
                saved = SavedGame.read(record)
                scenario = saved.scenario(str(self.file), self.settings)
                return saved.played(scenario.match(saved.players), scenario, number)
            if not isinstance(record.get("players"), int | float | str):
                raise InputError('it needs the number of players, as in "players": 4.')
            match = self._table_scenario.match(read_players(record["players"])[0])
            read = game.read_record(match, record, may_stop_early)
        return PlayedGame(self._table_scenario, number, read.opening, read.moves, read.end, warnings=read.warnings)


@announcing_compiles(lambda text: listener.get().note(text))
def open_game(source: Source, number: int | None, settings: Settings) -> PlayedGame:
    """A numbered game, by default the first, of a file of records or of any other source. It may be unfinished."""
    chosen = 1 if number is None else number
    if not is_record_file(source):
        return numbered_game(open_source(source, **settings), chosen)
    file = RecordFile(str(source), settings)
    played = file.game(chosen, may_stop_early=True)
    if number is None and len(file.records) > 1:
        others = f"the file holds {len(file.records):,} games. Choose another with --game."
        return replace(played, warnings=[*played.warnings, others])
    return played


def rule_files_in(source: str) -> list[RuleFile]:
    """Those that a run or a file of saved games holds. None of them is run."""
    if holds_records(source):
        records = RecordFile(source, {})
        numbers = filter(records.is_saved, range(1, len(records.records) + 1))
        return [file for number in numbers for file in records.saved_game(number).stored_files()]
    return list(open_source(source).rule_files)
