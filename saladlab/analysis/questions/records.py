"""Were these recorded games played by the rules?"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Unpack

from saladlab.analysis.answer import Answer, Question, Words
from saladlab.analysis.questions.replay import SeatResult, results_table
from saladlab.analysis.wording.tables import Table
from saladlab.engine.jit import announcing_compiles
from saladlab.engine.position import Position
from saladlab.errors import InputError, located
from saladlab.games import RECORDED_GAME, RECORDED_PRESET, get_game
from saladlab.runs.progress import listener
from saladlab.scenario.model import Scenario
from saladlab.scenario.settings import Settings, read_players
from saladlab.sheets.json_lines import read_json_lines
from saladlab.words import counted


@dataclass(frozen=True)
class CheckedRecords:
    scenario: Scenario
    results: list[SeatResult]
    warnings: dict[int, list[str]]  # for every record checked


def recorded_scenario(first: Mapping[str, Any], settings: Settings) -> Scenario:
    """For a file that starts with this record: its game under the printed rules, with the settings laid over."""
    scenario = Scenario.of_game(first.get("game", RECORDED_GAME))
    preset = RECORDED_PRESET if RECORDED_PRESET in scenario.game.presets else scenario.preset
    return replace(scenario, preset=preset).changed(**settings)


@announcing_compiles(lambda text: listener.get().note(text))
def check_records(file: str | Path, only: int | None = None, **settings: Unpack[Settings]) -> Answer:
    """Play recorded games (or `only` that one) through the rules, the printed ones by default. Table: `results`."""
    records = list(read_json_lines(Path(file)))
    scenario = recorded_scenario(records[0], settings)
    game = scenario.game
    chosen = {number: record for number, record in enumerate(records, 1) if only in (None, number)}
    if not chosen:
        raise InputError(f"there is no record {only}: {file} holds {len(records):,}.")
    results, warnings_by_record = [], {}
    for number, record in chosen.items():
        with located(f"{file}, record {number}"):
            if get_game(record.get("game", game.name)) is not game:
                raise InputError(f"the file began with {game.title}. Keep one game to a file.")
            if not isinstance(record.get("players"), int | float | str):
                raise InputError('it needs the number of players, as in "players": 4.')
            match = scenario.match(read_players(record["players"])[0])
            states, warnings = game.replay_record(match, record)
        end = Position(match, states)
        for seat, standing in enumerate(game.recorded_standings(match, end.state), 1):
            win = end.winners.count(seat) / len(end.winners)
            results.append(SeatResult(record=number, seat=seat, score=standing, win=win))
        warnings_by_record[number] = warnings
    return QUESTION.answer(CheckedRecords(scenario, results, warnings_by_record), scenario)


def _words(checked: CheckedRecords) -> Words:
    games = counted(len(checked.warnings), "recorded game")
    finding = f"Every turn of {games} is legal under rules {checked.scenario.describe_rules()}."
    cautions = [f"Record {number}: {warning}" for number, own in checked.warnings.items() for warning in own]
    return Words([finding], cautions=cautions)


def _tables(checked: CheckedRecords) -> list[Table]:
    return [results_table(checked.scenario.game.standing, checked.results)]


QUESTION = Question("replay", "Were the games played by the rules?", _words, _tables)
