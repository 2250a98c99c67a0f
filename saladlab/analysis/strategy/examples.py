"""A real position for each rule of thumb: of some from played games, the one in which it plays out most clearly."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from saladlab.analysis.strategy.experiment import Experiment
from saladlab.analysis.strategy.habits import Habits
from saladlab.analysis.strategy.results import Guide, RuleOfThumb
from saladlab.analysis.strategy.sides import Sorter
from saladlab.analysis.strategy.timing import Gifts
from saladlab.analysis.wording import speech
from saladlab.analysis.wording.diagrams import BETTER, WORSE, Diagram, MarkedMove
from saladlab.bots.experiments.experimenter import Example
from saladlab.bots.experiments.probes import Probe
from saladlab.bots.match import Match
from saladlab.bots.runner import MatchRunner
from saladlab.engine.position import Position
from saladlab.runs.saved import YOU

MOST_DECISIONS = 4000  # that are looked through at one player count
CANDIDATES = 16
BUDGET_MICROSECONDS = 3e5  # of one core, for the playouts of one rule
FEWEST_DEALS, MOST_DEALS = 16, 400


class ExampleFinder:
    """At one player count. The games are those of `match`, and the experiment's quicker bots play the moves out."""

    def __init__(self, match: Match, experiment: Experiment) -> None:
        self._match = match
        self._experiment = experiment
        self._probe = Probe(experiment.match)
        self._seen: list[tuple[int, Position, int]] = []
        self._used: set[int] = set()  # games, so that no two rules share one
        self._unseen = islice(self._play(), MOST_DECISIONS)

    def _play(self) -> Iterator[tuple[int, Position, int]]:
        runner = MatchRunner(self._match, tables=())
        for game in range(1, MOST_DECISIONS + 1):
            runner.begin(game)
            while runner.playing:
                move = runner.bot_move()
                yield game, runner.position, move
                runner.play(move)

    def _decisions(self) -> Iterator[tuple[int, Position, int]]:
        """Each game's number, position and move. Games are played only as far as some rule needs."""
        yield from self._seen
        for decision in self._unseen:
            self._seen.append(decision)
            yield decision

    def _candidates(self, sort: Sorter, step: str) -> list[Example]:
        """Those that are easy to follow, if there are any."""
        easy: list[Example] = []
        hard: list[Example] = []
        for game, position, move in self._decisions():
            better, worse = sort(position, move)
            if better and worse and game not in self._used:
                example = Example(game, position, self._best(position, better), self._best(position, worse), step)
                (easy if self._experiment.experimenter.is_easy_to_follow(example) else hard).append(example)
                if len(easy) == CANDIDATES:
                    break
        return easy or hard[:CANDIDATES]

    def _best(self, position: Position, codes: list[int]) -> int:
        if len(codes) == 1:
            return codes[0]
        return position.code(position.choose(self._match.bots[position.seat - 1].name, codes))

    def _clearness(self, example: Example) -> float:
        """A paired t statistic: how surely the better move does better, over fresh deals of the hidden cards."""
        affordable = BUDGET_MICROSECONDS / (2 * CANDIDATES * self._experiment.match.microseconds)
        deals = int(np.clip(affordable, FEWEST_DEALS, MOST_DEALS))
        better, worse = (
            self._experiment.values(self._probe.play_out(example.position, move, deals))
            for move in (example.better, example.worse)
        )
        gains = better - worse
        return float(gains.mean() / np.hypot(gains.std(), self._experiment.effect_scale.least) * np.sqrt(deals))

    def find(self, rule: RuleOfThumb) -> Example | None:
        """None unless the better move did do better in some position."""
        candidates = self._candidates(rule.sides.sorter(self._probe), rule.step)
        rated = [(self._clearness(each), each) for each in candidates]
        clearness, example = max(rated, key=lambda pair: pair[0], default=(0.0, None))
        if not example or clearness <= 0:
            return None
        self._used.add(example.game)
        return example


def with_examples(rules: Sequence[RuleOfThumb], experiments: Sequence[Experiment]) -> list[RuleOfThumb]:
    """Each from the player count at which the rule is worth most, in games of the bots that tried the habits."""
    matches = {each.match.players: each.match for each in experiments if isinstance(each, Habits)}
    finders = {
        each.match.players: ExampleFinder(matches[each.match.players], each)
        for each in experiments
        if isinstance(each, Gifts)
    }

    def example(rule: RuleOfThumb) -> Example | None:
        return finders[max(rule.worth, key=lambda players: rule.worth[players].value)].find(rule)

    return [replace(rule, example=example(rule)) for rule in rules]


def example_diagrams(guide: Guide) -> list[Diagram]:
    examples = [(rank, rule, rule.example) for rank, rule in enumerate(guide.rules, 1) if rule.example]
    return [
        Diagram(
            finding=f"Rule {rank}: {speech.sentence(rule.advice).removesuffix('.')}",
            position=example.position,
            moves=[
                MarkedMove(BETTER, example.position, example.better, is_good=True),
                MarkedMove(WORSE, example.position, example.worse),
            ],
            names=[
                YOU if seat == example.position.seat else "" for seat in range(1, example.position.config.players + 1)
            ],
        )
        for rank, rule, example in examples
    ]
