"""Position files: a scenario's settings, and what the mover can see."""

import json
import re
import textwrap
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack

from saladlab.bots.advice.coach import coach_of
from saladlab.bots.advice.typed import PositionForm, TypedPosition
from saladlab.engine.game import Config, Game
from saladlab.engine.position import Position
from saladlab.errors import InputError, located
from saladlab.games import get_game, is_game
from saladlab.games.fields import named_fields
from saladlab.paths import user_path
from saladlab.scenario.file import CHANGES, scenario_from_fields, storable
from saladlab.scenario.model import Scenario
from saladlab.scenario.settings import Settings, read_paths, read_players
from saladlab.scenario.toml import parse_toml
from saladlab.sheets.files import read_text
from saladlab.words import fold, listing

SETTINGS = ("name", "game", "seed", *CHANGES)
HEADINGS = ("rules", "cards", "players")
STRAIGHT_QUOTES = str.maketrans("“”„‘’", '"""\'\'')
TEMPLATE_LAPS = 3  # played before the position that a template shows
WIDTH = 100


def _parse(text: str) -> dict[str, Any]:
    """TOML, forgiving the curly quotes that a phone types, in lists too."""
    try:
        return parse_toml(text)
    except InputError:
        return parse_toml(text.translate(STRAIGHT_QUOTES))


def _game_of(fields: Mapping[str, Any]) -> Game:
    for key, value in fields.items():
        if fold(key) == "game":
            return get_game(value)
    raise InputError('it must name its game on its first line, as in game = "point-salad".')


def is_position_file(source: object) -> bool:
    """Whether this is a file with any key that a position has and a scenario has not."""
    if not isinstance(source, str | Path) or is_game(source):
        return False
    try:
        fields = _parse(read_text(user_path(source)))
        own_keys = set(map(fold, coach_of(_game_of(fields)).form.keys)) - {"players"}
    except InputError:
        return False
    return any(fold(key) in own_keys for key in fields)


def read_position(source: str | Path, **settings: Unpack[Settings]) -> tuple[Scenario, TypedPosition]:
    """The file's settings with these laid over them, and its position with all that is hidden dealt by the seed."""
    path = user_path(source)
    if is_game(source) or path.is_dir():
        name = fold(str(source)) if is_game(source) else "GAME"
        raise InputError(f"{source} is not a position file. `saladlab advise {name} --template` prints one to edit.")
    text = read_text(path)
    with located(path):
        typed = _parse(text)
        game = _game_of(typed)
        form = coach_of(game).form
        _check_placing(typed, game)
        fields = named_fields(typed, dict.fromkeys((*SETTINGS, *form.keys, "players")), "a position")
        own = {key: value for key, value in fields.items() if key in form.keys}
        players = _player_count(form, own)
        for stated in (settings.get("players"), None if "players" in own else fields.get("players")):
            if stated is not None and read_players(stated) != (players,):
                raise InputError(f"the position has {players} players, not {stated}.")
    scenario = scenario_from_fields({key: value for key, value in fields.items() if key in SETTINGS}, path)
    scenario = replace(scenario.changed(**settings), players=(players,))
    with located(path):
        return scenario, form.read(scenario.match(players), own, scenario.seed)


def _check_placing(typed: Mapping[str, Any], game: Game) -> None:
    """Refuse a position's key under a heading: in TOML a line belongs to the last heading above it."""
    own_keys = {fold(key) for key in (*coach_of(game).form.keys, "preset", "deck", "add_cards") if key != "players"}
    rules = set(map(fold, game.rules.model_fields))
    for heading, value in typed.items():
        for key, entry in _lines_under(value) if fold(heading) in HEADINGS else ():
            is_rule = fold(heading) == "rules" and not isinstance(entry, list) and fold(key) in rules
            if fold(key) in own_keys and not is_rule:
                raise InputError(f"{key} stands under the heading for {heading}. Move it above the first heading.")


def _lines_under(value: object) -> list[tuple[str, Any]]:
    tables = value if isinstance(value, list) else [value]
    return [line for table in tables if isinstance(table, Mapping) for line in table.items()]


def _player_count(form: PositionForm, fields: Mapping[str, Any]) -> int:
    if missing := [key for key in form.needed if key not in fields]:
        raise InputError(f"a position needs {listing(missing)}. `saladlab advise GAME --template` prints one to edit.")
    return form.player_count(fields)


def position_fields(position: Position) -> dict[str, Any]:
    """What the mover knows, as a position file has it."""
    return coach_of(position.config.game).form.write(position)


def position_from_fields(config: Config, fields: Mapping[str, Any], seed: int = 0) -> TypedPosition:
    form = coach_of(config.game).form
    own = named_fields(fields, form.keys, "a position file")
    if (players := _player_count(form, own)) != config.players:
        raise InputError(f"the position has {players} players, not {config.players}.")
    return form.read(config, own, seed)


def position_template(game: str, **settings: Unpack[Settings]) -> str:
    """A position to edit: one from a real game under these settings, with help on every key."""
    scenario = Scenario.of_game(game).changed(**settings)
    counts = scenario.fixed_players or scenario.player_counts[:1]
    if len(counts) > 1:
        raise InputError(f"a position has one player count, not {listing(counts)}. Choose one with -p.")
    form = coach_of(scenario.game).form
    fields = form.write(_early_position(scenario, counts[0]), from_memory=False)
    lines = [_line("game", scenario.game.name), _line("preset", scenario.preset)]
    if deck := settings.get("deck"):
        lines.append(_line("deck", user_path(deck).resolve().as_posix()))
    for name, typed in (("add_cards", settings.get("add_cards")), ("rule_files", settings.get("rule_files"))):
        if typed:
            lines.append(_line(name, [user_path(path).resolve().as_posix() for path in read_paths(name, typed)]))
    for key, help_text in form.keys.items():
        lines += ["", *textwrap.wrap(help_text, WIDTH, initial_indent="# ", subsequent_indent="# ")]
        if key == "players":
            lines += ["\n".join(["[[players]]", *_table(player), ""]) for player in fields[key]]
        elif key in fields:
            lines.append(_line(key, fields[key]))
    lines += ["", "# House rules, as `saladlab rules` lists them.", "[rules]", *_table(storable(scenario.rules))]
    if edited := scenario.deck.edited:
        lines += ["", "[cards]", *_table({card_id: scenario.deck.card(card_id).text for card_id in edited})]
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)) + "\n"


def _early_position(scenario: Scenario, players: int) -> Position:
    """The last in the first few laps at which a turn begins with a choice."""
    position = chosen = Position.dealt(scenario.match(players), scenario.seed)
    while not position.over and position.turn <= TEMPLATE_LAPS * players + 1:
        if len(position.codes()) > 1 and not position.state.mid_turn:
            chosen = position
        position = position.after(position.choose(scenario.bots[0].spec))
    return chosen


def _table(values: Mapping[str, Any]) -> list[str]:
    return [_line(key, value) for key, value in values.items()]


def _line(key: str, value: object) -> str:
    line = f"{_key(key)} = {_value(value)}"
    if len(line) > WIDTH and isinstance(value, list):
        return "\n".join([f"{_key(key)} = [", *(f"    {_value(each)}," for each in value), "]"])
    return line


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _value(key)


def _value(value: object) -> str:
    """On one line, which tomli_w does not offer for tables. JSON spells plain values as TOML does."""
    if isinstance(value, Mapping):
        return (
            "{ " + ", ".join(f"{_key(key)} = {_value(each)}" for key, each in value.items()) + " }" if value else "{}"
        )
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_value, value))}]"
    return json.dumps(value, ensure_ascii=False)
