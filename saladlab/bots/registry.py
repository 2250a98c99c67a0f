"""The built-in bots. A new one is a line here or, if it knows one game, in that game's `evaluators`."""

from saladlab.bots.bot import Bot
from saladlab.bots.evaluator import Evaluator
from saladlab.bots.searcher import Searcher
from saladlab.engine.game import Game

RANDOM = "random"
USUAL_SEARCH = "ismcts:100"


def guides(game: Game) -> dict[str, Evaluator]:
    """The bots that rate a position by themselves, any of which can guide a search."""
    return {RANDOM: Evaluator(), **game.evaluators}


def evaluators(game: Game) -> dict[str, Evaluator]:
    return guides(game) | {"ismcts": Searcher(guides(game))}


def bot_ladder(game: Game) -> list[str]:
    """The usual bots that do not search, weakest first."""
    return [RANDOM, *(game.bot_ladder or game.evaluators)]


def default_bot(game: Game) -> Bot:
    kind = bot_ladder(game)[-1]
    return Bot(kind, kind)
