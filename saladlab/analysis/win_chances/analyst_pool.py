"""A pool of `Analyst`s, so that each thread has working memory of its own."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import TypeVar

from saladlab.analysis.measures.robustness import EXPERT
from saladlab.bots.advice.analyst import Analyst
from saladlab.bots.bot import Bot
from saladlab.bots.match import Match
from saladlab.bots.registry import evaluators
from saladlab.engine.features import Feature
from saladlab.engine.game import Config
from saladlab.engine.position import Position
from saladlab.runs.threads import side_by_side

Work = TypeVar("Work")
Result = TypeVar("Result")
USUAL_MOVES = 25  # the most to choose from in a game for which the expert's own nominal cost holds
WIDTH_POWER = 0.5  # its cost grows more slowly than the number of moves, since it values only a shortlist
FIT_SEED = 2**62 + 1  # no seed that a user would choose, so that their games are fresh ones


def expert_match(config: Config, seed: int = FIT_SEED) -> Match:
    """The expert in every seat: the shipped one, unless one of a match's bots has a model of the user's own."""
    config.game.require(Feature.ADVICE)
    bots = config.bots if isinstance(config, Match) else ()
    trained = [Bot(bot.name, EXPERT, weights=bot.weights) for bot in bots if bot.kind == EXPERT and bot.weights]
    expert = trained[0] if trained else Bot(EXPERT, EXPERT)
    return Match.of(config, [expert] * config.players, seed)


class AnalystPool:
    def __init__(self, match: Match) -> None:
        self.match = match
        self._idle: list[Analyst] = []

    @cached_property
    def microseconds(self) -> float:
        """The nominal cost of one of the expert's moves. It is a formula, so that no answer depends on the machine."""
        opening = Position.dealt(self.match, FIT_SEED)
        width = max(len(opening.codes()) / USUAL_MOVES, 1) ** WIDTH_POWER
        return width * evaluators(self.match.game)[EXPERT].microseconds(self.match.bots[0], self.match)

    @property
    def game_microseconds(self) -> float:
        return self.microseconds * self.match.game.typical_turns(self.match)

    @contextmanager
    def analyst(self) -> Iterator[Analyst]:
        try:
            analyst = self._idle.pop()
        except IndexError:
            analyst = Analyst(self.match)
        yield analyst
        self._idle.append(analyst)

    def each(self, function: Callable[[Analyst, Work], Result], work: Sequence[Work], jobs: int | None) -> list[Result]:
        def carry_out(piece: Work) -> Result:
            with self.analyst() as analyst:
                return function(analyst, piece)

        return side_by_side(carry_out, work, jobs)
