"""Bots as users name them: `planner`, `ismcts:1000:deny=1`, `mybot.py:MyBot`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from saladlab.bots.bot import Bot
from saladlab.bots.learned.expert import Expert
from saladlab.bots.python_bots import Script
from saladlab.bots.registry import default_bot, evaluators, guides
from saladlab.engine.game import Game
from saladlab.errors import InputError, located, pick
from saladlab.limits import MAX_ITERATIONS
from saladlab.paths import user_path
from saladlab.words import fold, listing, plain, printable, whole_number

DEFAULT_ITERATIONS = 1000
LONGEST_SHORTLIST = 20
MOST = {"error": 1, "deny": 10}

TypedBot = str | type | Bot


def read_bots(game: Game, typed: TypedBot | Sequence[TypedBot], folder: Path = Path()) -> tuple[Bot, ...]:
    """A list of bots; script paths are relative to `folder`."""
    if isinstance(typed, str):
        typed = typed.split(",")
    elif isinstance(typed, type | Bot):
        typed = [typed]
    bots = [read_bot(game, item, folder) for item in typed]
    if not bots:
        raise InputError(f"the list of bots is empty. Name one, such as {default_bot(game).name}.")
    if len({bot.name for bot in bots}) < len(set(bots)):
        bots = [replace(bot, name=printable(bot.script.full_name)) if bot.script else bot for bot in bots]
    return tuple(bots)


def read_bot(game: Game, typed: TypedBot, folder: Path = Path()) -> Bot:
    if isinstance(typed, Bot):
        return typed
    if isinstance(typed, type):
        return Bot(typed.__name__, script=Script.of_class(typed))
    if hasattr(typed, "choose"):
        raise InputError(f"give the class {type(typed).__name__} itself: each game needs a new instance of it.")
    if script := re.fullmatch(r"(.+\.py)(?::(.*))?", str(typed).strip(), re.IGNORECASE):
        if not script[2]:
            raise InputError(f"bot '{typed}' needs its class too, as in {script[1]}:MyBot.")
        path = folder / user_path(script[1])
        return Bot(printable(f"{path.name}:{script[2]}"), script=Script.read(path, script[2]))
    return read_built_in_bot(game, str(typed), folder)


def read_built_in_bot(game: Game, typed: str, folder: Path = Path()) -> Bot:
    head, *options = [part.strip() for part in re.split(r":(?![\\/])", typed)]  # a drive's colon parts nothing
    kind = pick("bot", head, evaluators(game))
    with located(f"bot '{typed.strip()}'"):
        return _with_options(game, kind, options, folder)


def _with_options(game: Game, kind: str, options: list[str], folder: Path) -> Bot:
    words = [kind]
    fields: dict[str, Any] = {"plan": ()}
    if "iterations" in evaluators(game)[kind].options:
        given = options.pop(0) if options and not options[0][:1].isalpha() else DEFAULT_ITERATIONS
        fields |= {"iterations": _read_iterations(given), "guide": default_bot(game).kind}
        words.append(str(fields["iterations"]))
    model = None
    for option in options:
        name, value = _split_option(game, kind, option)
        if name in MOST:
            fields[name] = _read_rate(name, value, MOST[name])
            words.append(f"{name}={fields[name]:g}")
        elif name == "shortlist":
            fields[name] = _read_shortlist(value)
            words.append(f"{name}={fields[name]}")
        elif name == "with":
            fields["guide"] = pick("bot", value, guides(game))
            words.append(f"with={fields['guide']}")
        elif name == "model":
            model = folder / user_path(value.strip())
            words.append(f"model={model}")
        else:
            step = game.planbook.read_step(name, value)
            if step and step not in fields["plan"]:
                fields["plan"] += (step,)
            words.append(f"{name}={fold(value)}")
    bot = Bot(":".join(words), kind, **fields)
    return _with_model(game, bot, model) if model else bot


def _with_model(game: Game, bot: Bot, path: Path) -> Bot:
    expert = evaluators(game)[bot.guide if bot.iterations else bot.kind]
    if not isinstance(expert, Expert):
        raise InputError(f"a search takes a model only with the expert, as in ismcts:100:with=expert:model={path}.")
    full_name = bot.name.replace(f"model={path}", f"model={path.resolve()}")
    return replace(bot, weights=expert.read_model(game, path), full_name=full_name)


def _split_option(game: Game, kind: str, option: str) -> tuple[str, str]:
    typed_name, equals, value = option.partition("=")
    steps = game.planbook.options if game.planbook else ()
    own = ["shortlist"] if any("shortlist" in each.options for each in evaluators(game).values()) else []
    name = pick("option", typed_name, [*MOST, *steps, "with", "model", *own])
    if not equals:
        raise InputError(f"option {name} needs a value, as in {name}=VALUE.")
    takers = [each for each, evaluator in evaluators(game).items() if name in evaluator.options]
    if takers and kind not in takers:
        raise InputError(f"only {listing(takers)} {'takes' if len(takers) == 1 else 'take'} {name}.")
    return name, value


def _read_iterations(given: object) -> int:
    iterations = whole_number(given) or 0
    if not 1 <= iterations <= MAX_ITERATIONS:
        raise InputError(f"iterations are a whole number from 1 to {MAX_ITERATIONS:,}, as in ismcts:1000.")
    return iterations


def _read_shortlist(given: str) -> int:
    moves = whole_number(given) or 0
    if not 1 <= moves <= LONGEST_SHORTLIST:
        raise InputError(f"shortlist takes a whole number of moves from 1 to {LONGEST_SHORTLIST}, not '{given}'.")
    return moves


def _read_rate(name: str, value: str, most: int) -> float:
    text = plain(value)
    try:
        rate = float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except ValueError:
        rate = -1
    if not 0 <= rate <= most:
        raise InputError(f"{name} takes a number from 0 to {most}, not '{value}'.")
    return rate
