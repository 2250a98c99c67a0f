"""What users' programs can rely on, as data. `python tests/surface.py` prints it, to pin a release."""

import hashlib
import inspect
import json
import re
import tempfile
from functools import cache
from pathlib import Path

import click

import saladlab
from saladlab.cli import main

ROOT = Path(__file__).parents[1]
GAMES = ("point-salad", "greek-salad")
TABLES = ("games", "seats", "turns", "cards")
BOTS = {
    "point-salad": [
        "random",
        "greedy",
        "planner",
        "planner:deny=1:error=0.1:ignore=pair",
        "ismcts:40",
        "casual",
        "expert",
    ],
    "greek-salad": [
        "random",
        "greedy",
        "planner",
        "planner:deny=1:error=0.1:hold=specials",
        "ismcts:40",
        "casual",
        "expert",
    ],
}
RULES = {
    "point-salad": [
        "",
        "flip=once tie_break=later-seat",
        "rounds=2 starting_cards=1 turn_order=snake take_fewer=on majority_ties=nobody empty_pile=bottom",
        "take=3 piles=4 market_rows=3 equal_turns=on zero_is_even=on tie_break=shared first_take=1",
        "flip=any hand_limit=4 starting_vegetables=1 turn_order=rotating rounds=2 rounds_won_by=most-wins",
    ],
    "greek-salad": [
        "",
        "draw=free play_after_draw=on draw_count=2 salt_penalty=2 step=2 chef_lasts=one-round",
        "equal_turns=on tie_break=biggest-card rounds=2 salt_penalty=1 salt_stacks=on draw=until-playable",
    ],
}


def commands(group=main, prefix=""):
    """Each command's flags, and its arguments in order."""
    found = {}
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        if isinstance(command, click.Group):
            found |= commands(command, f"{prefix}{name} ")
            continue
        options = [each for each in command.params if isinstance(each, click.Option)]
        found[prefix + name] = {
            "flags": sorted(flag for option in options for flag in option.opts + option.secondary_opts),
            "arguments": [each.name for each in command.params if isinstance(each, click.Argument)],
        }
    return found


def functions():
    """Each public function's and method's parameters, with how each may be passed."""
    owners = {"": saladlab, "charts.": saladlab.charts, "Run.": saladlab.Run, "Position.": saladlab.Position}
    found = {}
    for prefix, owner in owners.items():
        for name in dir(owner):
            function = getattr(owner, name)
            public = name.endswith("_chart") if owner is saladlab.charts else not name.startswith("_")
            if public and inspect.isfunction(function):
                parameters = inspect.signature(function).parameters.values()
                found[prefix + name] = [[each.name, each.kind.name, each.default is each.empty] for each in parameters]
    return found


@cache
def answers(game):
    small = {"players": 2, "games": 200}
    rule, values = {"point-salad": ("take", "1,2"), "greek-salad": ("step", "1,2")}[game]
    checked = small | {"check_with": "greedy"}
    found = {
        "seats": saladlab.seats(game, **checked),
        "length": saladlab.length(game, seconds_per_turn=20, **small),
        "cards": saladlab.cards(game, **checked),
        "drama": saladlab.drama(game, **small),
        "compare": saladlab.compare(game, rules={rule: values[0] if rule == "take" else values[-1]}, **checked),
        "sweep": saladlab.sweep(game, f"{rule}={values}", **small),
        "tune": saladlab.tune(game, f"{rule}={values}", **small),
        "tournament": saladlab.tournament(game, bots="planner,greedy", **small),
        "skill": saladlab.skill(game, bots="greedy,planner", **small),
        "rules": saladlab.rules(game),
        "check_deck": saladlab.check_deck(game),
        "replay": saladlab.replay(game, players=2),
        "fix": saladlab.fix(game, only="tie_break,equal_turns", **checked),
        "advise": saladlab.advise(saladlab.deal(game), effort=0.02),
        "review": saladlab.review(game, players=2, effort=0.02),
        "strategy": saladlab.strategy(game, players=2, games=20, bots="planner"),
    }
    if game == "point-salad":
        found["tune_cards"] = saladlab.tune_cards(game, edits=1, players=2, games=4000)
        found["playtests"] = saladlab.playtests(ROOT / "scenarios" / "example-plays.csv", against=game, games=200)
        found["check_records"] = saladlab.check_records(ROOT / "tests" / "data" / "recorded-games.jsonl", only=1)
        found["score"] = saladlab.score(ROOT / "scenarios" / "example-position.jsonl")
    return found


def columns(game):
    found = {f"{name}.{table}": list(answer[table]) for name, answer in answers(game).items() for table in answer}
    run = saladlab.simulate(game, players=2, games=2)
    return found | {f"run.{table}": list(run.table(table)) for table in TABLES}


def attributes():
    """Of the objects that users are handed."""
    run = saladlab.simulate(GAMES[0], players=2, games=2)
    objects = {"package": saladlab, "run": run, "answer": saladlab.seats(run), "scenario": run.scenario}
    for game in GAMES:
        position = saladlab.deal(game)
        objects |= {f"{game} view": position.view(), f"{game} move": position.moves()[0], "position": position}
    return {name: [each for each in dir(value) if not each.startswith("_")] for name, value in objects.items()}


def report_files(game):
    with tempfile.TemporaryDirectory() as folder:
        saladlab.write_report(game, out=folder, players=2, games=200)
        paths = [path for path in Path(folder).rglob("[!.]*") if path.is_file()]
        return sorted(path.relative_to(folder).as_posix() for path in paths)


def digest_of_games(game, bot, rules, tables=None):
    """A hash of every cell of some games, in the columns of `tables` if given."""
    games = 6 if bot.startswith(("ismcts", "expert")) else 60
    run = saladlab.simulate(game, players="2,4", games=games, bots=bot, rules=rules.split(), seed=7)
    digest = hashlib.sha256()
    for name in TABLES:
        frame = run.table(name)
        for column in tables[f"run.{name}"] if tables else frame:
            digest.update(repr(frame[column].astype(object).where(frame[column].notna(), None).tolist()).encode())
    return digest.hexdigest()[:16]


def describe():
    tables = {game: columns(game) for game in GAMES}
    return {
        "commands": commands(),
        "functions": functions(),
        "attributes": attributes(),
        "columns": tables,
        "files": {game: report_files(game) for game in GAMES},
        "games": [
            [game, bot, rules, digest_of_games(game, bot, rules, tables[game])]
            for game in GAMES
            for bot in BOTS[game]
            for rules in RULES[game]
        ],
    }


if __name__ == "__main__":
    print(re.sub(r'(\]\]|"\]|\}), ', r"\1,\n", json.dumps(describe())))  # about one entry to a line
