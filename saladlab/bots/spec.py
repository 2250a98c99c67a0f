"""Bots as users name them: `planner`, `ismcts:1000:deny=1`, `mybot.py:MyBot`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from saladlab.bots.python_bots import Script
from saladlab.engine.contract import Strategy
from saladlab.engine.game import Game
from saladlab.errors import InputError, located, pick
from saladlab.limits import MAX_ITERATIONS
from saladlab.words import fold, plain, tidy, whole_number

DEFAULT_BOT = "planner"
DEFAULT_ITERATIONS = 1000
MAX_DENY = 10


@dataclass(frozen=True)
class Bot:
    name: str
    strategy: Strategy = Strategy.PLANNER
    iterations: int = 0
    error: float = 0.0
    deny: float = 0.0
    avoid: int = 0
    script: Script | None = None
    weights: dict[str, float] | None = field(default=None, hash=False)  # in place of the fitted ones

    @property
    def spec(self) -> str:
        """The bot as `--bots` takes it from any folder."""
        return f"{self.script.path}:{self.script.class_name}" if self.script else self.name


def read_bots(game: Game, typed: str | Sequence[str | Bot], folder: Path = Path()) -> tuple[Bot, ...]:
    """A list of bots; script paths are relative to `folder`."""
    items = typed.split(",") if isinstance(typed, str) else typed
    bots = [item if isinstance(item, Bot) else read_bot(game, str(item), folder) for item in items]
    if not bots:
        raise InputError("the list of bots is empty. Name one, such as planner.")
    if len({bot.name for bot in bots}) < len({bot.spec for bot in bots}):
        bots = [Bot(bot.spec, script=bot.script) if bot.script else bot for bot in bots]
    return tuple(bots)


def read_bot(game: Game, typed: str, folder: Path = Path()) -> Bot:
    if script := re.fullmatch(r"(.+\.py)(?::(.*))?", typed.strip(), re.IGNORECASE):
        if not script[2]:
            raise InputError(f"bot '{typed}' needs its class too, as in {script[1]}:MyBot.")
        path = folder / Path(script[1]).expanduser()
        return Bot(f"{path.name}:{script[2]}", script=Script.read(path, script[2]))
    return read_built_in_bot(game, typed)


def read_built_in_bot(game: Game, typed: str) -> Bot:
    head, *options = [tidy(part) for part in typed.split(":")]
    strategy = Strategy[pick("bot", head, [member.name.lower() for member in Strategy]).upper()]
    with located(f"bot '{typed.strip()}'"):
        return _with_options(game, strategy, options)


def _with_options(game: Game, strategy: Strategy, options: list[str]) -> Bot:
    words = [strategy.name.lower()]
    iterations = 0
    if strategy == Strategy.ISMCTS:
        given = options.pop(0) if options and not options[0][:1].isalpha() else DEFAULT_ITERATIONS
        iterations = whole_number(given) or 0
        if not 1 <= iterations <= MAX_ITERATIONS:
            raise InputError(f"iterations are a whole number from 1 to {MAX_ITERATIONS:,}, as in ismcts:1000.")
        words.append(str(iterations))
    rates = {"error": 0.0, "deny": 0.0}
    avoid = 0
    for option in options:
        typed_name, equals, value = option.partition("=")
        name = pick("option", typed_name, [*rates, *game.restrictions])
        if not equals:
            raise InputError(f"option {name} needs a value, as in {name}=VALUE.")
        if name == "deny" and strategy < Strategy.PLANNER:
            raise InputError("only planner and ismcts take deny.")
        if name in rates:
            rates[name] = _read_rate(name, value, 1 if name == "error" else MAX_DENY)
            words.append(f"{name}={rates[name]:g}")
        else:
            avoid |= game.restriction(name, value)
            words.append(f"{name}={fold(value)}")
    return Bot(":".join(words), strategy, iterations, rates["error"], rates["deny"], avoid)


def _read_rate(name: str, value: str, most: int) -> float:
    text = plain(value)
    try:
        rate = float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except ValueError:
        rate = -1
    if not 0 <= rate <= most:
        raise InputError(f"{name} takes a number from 0 to {most}, not '{value}'.")
    return rate


def bot_records(game: Game, bots: Sequence[Bot], players: int) -> np.ndarray:
    names = list(dict.fromkeys(bot.name for bot in bots))
    records = np.zeros(len(bots), game.records.bot)
    records["label"] = [names.index(bot.name) for bot in bots]
    for setting in ("strategy", "iterations", "avoid", "error", "deny"):
        records[setting] = [getattr(bot, setting) for bot in bots]
    for seat, bot in enumerate(bots):
        weights = bot.weights or game.planner_weights(players)
        records["weights"][seat] = tuple(weights[name] for name in records["weights"].dtype.names or ())
    return records
