"""The built-in bots. A new one is a line here or, if it knows one game, in that game's `evaluators`."""

from saladlab.bots.bot import DEFAULT_BOT, Bot
from saladlab.bots.evaluator import Evaluator
from saladlab.bots.searcher import Searcher
from saladlab.engine.game import Game

RANDOM = "random"


def guides(game: Game) -> dict[str, Evaluator]:
    """The bots that rate a position by themselves, any of which can guide a search."""
    return {RANDOM: Evaluator(), **game.evaluators}


def evaluators(game: Game) -> dict[str, Evaluator]:
    return guides(game) | {"ismcts": Searcher(guides(game))}


def default_bot(game: Game) -> Bot:
    kind = DEFAULT_BOT if DEFAULT_BOT in game.evaluators else RANDOM
    return Bot(kind, kind)
