"""Checking and scoring what was written down at a real table."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack

from saladlab.analysis.answer import Answer
from saladlab.engine.jit import announcing_compiles
from saladlab.engine.position import Position
from saladlab.errors import InputError, located
from saladlab.games import RECORDED_GAME, RECORDED_PRESET, get_game
from saladlab.runs.progress import listener
from saladlab.scenario.model import Scenario
from saladlab.scenario.settings import Settings, read_players
from saladlab.sheets.json_lines import read_json_lines
from saladlab.words import counted, listing


def _scenario(first: Mapping[str, Any], settings: Settings) -> Scenario:
    scenario = Scenario.of_game(first.get("game", RECORDED_GAME))
    preset = RECORDED_PRESET if RECORDED_PRESET in scenario.game.presets else scenario.preset
    return replace(scenario, preset=preset).changed(**settings)


@announcing_compiles(lambda text: listener.get().note(text))
def check_records(file: str | Path, only: int | None = None, **settings: Unpack[Settings]) -> Answer:
    """Play recorded games (or `only` that one) through the rules, the printed ones by default. Table: `results`."""
    records = list(read_json_lines(Path(file)))
    scenario = _scenario(records[0], settings)
    game = scenario.game
    answer = Answer("replay", scenario, {"results": []})
    chosen = {number: record for number, record in enumerate(records, 1) if only in (None, number)}
    if not chosen:
        raise InputError(f"there is no record {only}: {file} holds {len(records):,}.")
    for number, record in chosen.items():
        with located(f"{file}, record {number}"):
            if get_game(record.get("game", game.name)) is not game:
                raise InputError(f"the file began with {game.title}. Keep one game to a file.")
            if not isinstance(record.get("players"), int | float | str):
                raise InputError('it needs the number of players, as in "players": 4.')
            match = scenario.match(read_players(record["players"])[0])
            states, warnings = game.replay_record(match, record)
        end = Position(match, states)
        answer.rows["results"] += [
            {"record": number, "seat": player.seat, "score": player.score}
            | {"win": end.winners.count(player.seat) / len(end.winners)}
            for player in end.view().players
        ]
        answer.notes += [f"Record {number}: {warning}" for warning in warnings]
    answer.findings.append(
        f"Every turn of {counted(len(chosen), 'recorded game')} is legal under rules {scenario.describe_rules()}."
    )
    return answer


def score(file: str | Path, **settings: Unpack[Settings]) -> Answer:
    """Score end positions. Tables: `scores`, and `card_scores` card by card."""
    positions = list(read_json_lines(Path(file)))
    scenario = _scenario(positions[0], settings)
    rules = scenario.game.rules(**scenario.rule_values())
    answer = Answer("score", scenario, {"scores": [], "card_scores": []})
    for number, position in enumerate(positions, 1):
        with located(f"{file}, position {number}"):
            seats = scenario.game.score_position(rules, scenario.deck, position)
        for seat, result in enumerate(seats, 1):
            place = {"position": number, "seat": seat}
            answer.rows["scores"].append(place | {"score": result.total})
            answer.rows["card_scores"] += [
                {**place, "card": card.id, "text": card.text, "points": points} for card, points in result.cards
            ]
    totals = listing(row["score"] for row in answer.rows["scores"])
    answer.findings.append(
        f"The seats score {totals}." if len(positions) == 1 else f"Scored {len(positions):,} positions."
    )
    return answer
