"""Scenario files: TOML in, and TOML out."""

import re
import textwrap
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import tomli_w

from saladlab.bots.registry import default_bot
from saladlab.engine.options import describe, show_value
from saladlab.errors import InputError, located, pick
from saladlab.scenario.model import Scenario
from saladlab.scenario.progressions import Progression, progression_through, read_rules
from saladlab.scenario.settings import read_paths, read_players
from saladlab.scenario.toml import parse_toml
from saladlab.sheets.files import read_text
from saladlab.words import fold, printable, tidy

SIZES = ("players", "games", "precision", "seed")
CHANGES = ("preset", "bots", "deck", "add_cards", "rule_files", "rules", "cards")
KEYS = ("name", "game", *SIZES, *CHANGES, "goals", "variants")
TABLES = ("rules", "cards", "variants")


def read_scenario(path: Path) -> Scenario:
    text = read_text(path)
    with located(path):
        fields = parse_toml(text)
    return scenario_from_fields(fields, path)


def scenario_from_fields(typed: Mapping[str, Any], path: Path) -> Scenario:
    with located(path):
        fields = _named(typed, "key", KEYS)
        if "game" not in fields:
            raise InputError('it must name its game, as in game = "point-salad".')
        scenario = _apply(Scenario.of_game(fields["game"]), fields, path.parent)
        title = tidy(str(fields.get("name", ""))) or printable(path.stem)
        scenario = replace(scenario, name=title, source=str(path), flags=(), goals=_goals(fields.get("goals", [])))
        variants = {}
        for name, table in fields.get("variants", {}).items():
            with located(f"[variants.{name}]"):
                if tidy(name) in variants:
                    raise InputError(f"two variants are called '{tidy(name)}'. Rename one.")
                variant = _apply(scenario, _variant_fields(scenario, table, path.parent), path.parent)
            variants[tidy(name)] = replace(variant, name=tidy(name), flags=())
    return replace(scenario, variants=variants)


def _goals(typed: object) -> tuple[str, ...]:
    """From a list, a table by metric or a single goal. `fix` reads their metrics and ranges."""
    if isinstance(typed, Mapping):
        return tuple(f"{metric}={wanted}" for metric, wanted in typed.items())
    goals = typed if isinstance(typed, list) else [typed]
    if not all(isinstance(goal, str) for goal in goals):
        raise InputError('goals takes a list, as in goals = ["length=..0.8x"].')
    return tuple(map(str, goals))


def _named(table: object, what: str, names: tuple[str, ...]) -> dict[str, Any]:
    if not isinstance(table, Mapping):
        raise InputError("must be a table of NAME = VALUE lines.")
    fields: dict[str, Any] = {}
    for key, value in table.items():
        name = pick(what, key, names)
        if name in fields and name in TABLES and isinstance(value, Mapping) and not value.keys() & fields[name].keys():
            value = fields[name] | value  # one table under two spellings, such as [Rules] and [rules.players.4]
        elif name in fields:
            raise InputError(f"{name} is given twice.")
        if isinstance(value, Mapping) != (name in TABLES) and name not in ("players", "goals"):
            raise InputError(f"{name} must {'' if name in TABLES else 'not '}be a table, written [{name}].")
        fields[name] = value
    return fields


def _variant_fields(scenario: Scenario, table: object, folder: Path) -> dict[str, Any]:
    """A variant may name rules directly, without a `rules` table of its own."""
    rules = tuple(describe(_with_rule_files(scenario, table, folder).rule_model))
    fields = _named(table, "key", (*CHANGES, *rules))
    direct = {name: fields.pop(name) for name in rules if name in fields}
    return fields | {"rules": direct | fields.get("rules", {})}


def _with_rule_files(scenario: Scenario, table: object, folder: Path) -> Scenario:
    """The scenario with the table's rule files. They come first, since the table may set their numbers."""
    for key, typed in table.items() if isinstance(table, Mapping) else ():
        if fold(key) == fold("rule_files"):
            paths = [path.replace("\\", "/") for path in read_paths("rule_files", typed)]
            scenario = scenario.with_rule_files(folder, paths)
    return scenario


def _apply(scenario: Scenario, fields: Mapping[str, Any], folder: Path) -> Scenario:
    scenario = _with_rule_files(scenario, fields, folder)
    names = tuple(describe(scenario.rule_model))
    settings = {name: fields[name] for name in (*SIZES, *CHANGES) if name in fields and name != "rule_files"}
    rules = settings["rules"] = _named(fields.get("rules", {}), "rule", (*names, "players"))
    by_count = rules.pop("players", {})
    if not isinstance(by_count, Mapping):
        raise InputError("players belongs above [rules]. Rules for one count go under [rules.players.4].")
    if "deck" in settings:
        settings["deck"] = str(settings["deck"]).replace("\\", "/")
    if "add_cards" in settings:
        settings["add_cards"] = [path.replace("\\", "/") for path in read_paths("add_cards", settings["add_cards"])]
    if not isinstance(settings.get("bots", ""), str | list):
        raise InputError('bots takes a name or a list, as in bots = "planner".')
    scenario = scenario.changed(folder, **settings)
    by_players = dict(scenario.rules_by_players)
    for counts, table in by_count.items():
        with located(f"[rules.players.{counts}]"):
            values = read_rules(scenario.rule_model, _named(table, "rule", names))
            by_players |= {players: {**by_players.get(players, {}), **values} for players in read_players(counts)}
    return replace(scenario, rules_by_players=by_players)


def storable(values: Mapping[str, Any]) -> dict[str, Any]:
    def stored(value: Any) -> Any:
        if isinstance(value, tuple) and len(value) == 1 and isinstance(value[0], int):
            return value[0]
        if isinstance(value, Progression):
            return str(value)
        return "auto" if value is None else value

    return {name: stored(value) for name, value in values.items()}


def toml_lines(values: Mapping[str, Any]) -> str:
    """TOML with each list on one line."""
    return re.sub(r",?\n\]", "]", re.sub(r"\[\n +", "[", tomli_w.dumps(values))).replace(",\n    ", ", ")


def write_scenario(scenario: Scenario, deck_file: str | None) -> str:
    """A scenario file for these settings, with its deck in `deck_file` if it has its own. Rule files go beside it.

    Of its variants, only the rules are written.
    """
    fields: dict[str, Any] = {"name": scenario.name, "game": scenario.game.name, "preset": scenario.preset}
    fields |= {"players": scenario.player_counts, "bots": [bot.spec for bot in scenario.bots], "seed": scenario.seed}
    if deck_file:
        fields["deck"] = deck_file
    if scenario.rule_files:
        fields["rule_files"] = [file.name for file in scenario.rule_files]
    fields["rules"] = _rules_table(scenario, scenario.rules, scenario.rules_by_players)
    if scenario.variants:
        fields["variants"] = {name: {"rules": _own_rules(each, scenario)} for name, each in scenario.variants.items()}
    return toml_lines(fields)


def _rules_table(
    scenario: Scenario, rules: Mapping[str, Any], rules_by_players: Mapping[int, Mapping[str, Any]]
) -> dict[str, Any]:
    """A by-seat rule is one line with dots, where that gives its numbers at every player count."""
    dotted = _progressions(scenario, rules_by_players)
    by_players = {
        str(players): storable(rest)
        for players, values in rules_by_players.items()
        if (rest := {name: value for name, value in values.items() if name not in dotted})
    }
    return storable({**rules, **dotted}) | ({"players": by_players} if by_players else {})


def _progressions(scenario: Scenario, rules_by_players: Mapping[int, Mapping[str, Any]]) -> dict[str, Progression]:
    counts, found = {*scenario.player_counts, *rules_by_players}, {}
    for name, rule in describe(scenario.rule_model).items():
        if rule.form == "by-seat" and len(counts) > 1:
            values = {players: rules_by_players.get(players, {}).get(name) for players in counts}
            if progression := progression_through(values):
                found[name] = progression
    return found


def _own_rules(variant: Scenario, scenario: Scenario) -> dict[str, Any]:
    """The rules in which a variant differs. One that is the same for every player count is given once."""
    by_players = {
        players: dict(variant.rule_values(players).items() - scenario.rule_values(players).items())
        for players in scenario.player_counts
    }
    common = set.intersection(*(set(values.items()) for values in by_players.values()))
    rest = {players: dict(sorted(values.items() - common)) for players, values in by_players.items()}
    return _rules_table(scenario, dict(sorted(common)), rest)


def _span(counts: tuple[int, ...]) -> str:
    is_unbroken = len(counts) > 1 and counts[-1] - counts[0] == len(counts) - 1
    return f"{counts[0]}-{counts[-1]}" if is_unbroken else show_value(counts)


def scenario_template(scenario: Scenario) -> str:
    """A scenario to edit: every rule with its help, commented out at its present value."""
    game = scenario.game
    values = storable(scenario.rule_model(**scenario.rule_values()).model_dump() | scenario.progressions())
    lines = [
        toml_lines({"name": f"My {game.title}", "game": game.name}).strip(),
        f'preset = "{scenario.preset}"  # {" or ".join(game.presets)}',
        f'players = "{_span(Scenario.of_game(game.name).player_counts)}"',
        f'bots = "{default_bot(game).name}"',
        f"seed = {scenario.seed}",
        "# games = 20000",
        '# goals = ["length=..0.8x"]  # for `saladlab fix`',
        '# deck = "my-deck.csv"  # relative to this file',
        '# add_cards = ["my-expansion.csv"]  # likewise',
        '# rule_files = ["my_rule.py"]  # likewise; these run with your rights',
        "\n# Remove the # in front of a rule to change it.\n[rules]",
    ]
    for rule in describe(scenario.rule_model).values():
        lines += [
            "",
            *textwrap.wrap(f"{rule.help} ({rule.allowed})", 100, initial_indent="## ", subsequent_indent="## "),
        ]
        lines.append("# " + toml_lines({rule.name: values[rule.name]}).strip())
    lines += ["\n## Rules for one player count only.\n# [rules.players.4]"]
    for card in scenario.deck.cards[:1]:
        lines += ["\n## Rewritten cards.\n# [cards]", "# " + toml_lines({card.id: card.text}).strip()]
    lines += ["\n## An alternative to compare, with its own rules below it.\n# [variants.my-idea]"]
    return "\n".join(lines) + "\n"
