"""The default answer of a search for even seats, which `fix` and `tune` share."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from saladlab.analysis.entries import grouped
from saladlab.analysis.search.results import SeatBeforeAfter
from saladlab.analysis.search.rule_changes import Candidate, as_typed, in_words, outline_of
from saladlab.analysis.wording.phrases import NO_GAME_FINISHED
from saladlab.analysis.wording.speech import (
    capital,
    in_100,
    next_command,
    number_word,
    quoted,
    seat_name,
    sentence,
    table_sizes,
    where,
)
from saladlab.analysis.wording.summary import Point
from saladlab.scenario.model import Scenario
from saladlab.stats.fairness import EVEN, NEARLY_EVEN, worst_grade
from saladlab.stats.intervals import Estimate

FRESH_GAMES = "Every figure is from fresh games, played after the search."
DOES = {EVEN: "evens", NEARLY_EVEN: "nearly evens"}
ARE = {EVEN: "are already even", NEARLY_EVEN: "are already nearly even"}


@dataclass(frozen=True, kw_only=True)
class Recommendation:
    """What a search advises at one player count, which may be to change nothing, and the seats that it leaves."""

    players: int
    candidate: Candidate
    works: bool  # it seems to give what was wanted
    grade: str
    gap: Estimate
    seats: Sequence[SeatBeforeAfter]

    @property
    def is_judged(self) -> bool:
        return not math.isnan(self.gap.value)


def read_out(candidate: Candidate) -> str:
    """The changes in quotes, as they are said at the table, with no full stop."""
    return quoted(in_words(candidate).removesuffix("."))


def remedy_verb(grades: Iterable[str]) -> str:
    """To go before 'the seats'. What is not shown must not sound better than what is."""
    return DOES.get(worst_grade(grades), "may nearly even")


def try_it(scenario: Scenario, candidate: Candidate, players: int, verb: str = "report", *options: str) -> str:
    """The command that asks another question of the game with these changes."""
    any_count = scenario.without_flags("-p")
    return next_command(any_count.changed(players=players, rules=as_typed(candidate).split()), verb, *options)


@dataclass(frozen=True)
class SeatAdvice:
    """The recommendations at all player counts, in words."""

    scenario: Scenario
    recommendations: Sequence[Recommendation]
    also: str = ""  # what is wanted besides even seats, to follow "with"

    @property
    def remedies(self) -> list[Recommendation]:
        return [each for each in self.recommendations if each.is_judged and each.works and each.candidate]

    @property
    def failures(self) -> list[Recommendation]:
        return [each for each in self.recommendations if each.is_judged and not each.works]

    @property
    def left_alone(self) -> list[Recommendation]:
        return [each for each in self.recommendations if each.is_judged and each.works and not each.candidate]

    def points(self) -> list[Point]:
        """The answer, a figure that proves it, and then the player counts at which it does not apply."""
        claim, *others = self._clauses()
        if len(self._orders()) == 1:
            claim = f"this {self._effect()}: {read_out(self.remedies[0].candidate)}"
        return [Point(sentence(claim), [self._proof(), sentence("; ".join(others))])]

    def items(self) -> list[str]:
        """The rules to read out, where they differ by player count."""
        orders = self._orders()
        return [f"With {table_sizes(counts)}: {words}." for words, counts in orders.items() if len(orders) > 1]

    def finding(self) -> str:
        """The answer as a chart's title."""
        return capital(self._clauses()[0])

    def certainty(self) -> str:
        told = [*self.remedies, *self.left_alone] or self.failures
        if not told:
            return ""
        if told[0].works:
            most = max(1, math.ceil(round(100 * max(each.gap.high for each in told), 6)))
            then = "then " if self.remedies else ""
            wins = f"{most} win{'s' if most > 1 else ''} in 100"
            sure = f"we are 95% sure that no seat is {then}more than {wins} from an even share{self._where(told)}"
        else:
            doubt = max(seat.after.half_width for each in told for seat in each.seats)
            sure = f"win rates are right to within {in_100(math.ceil(100 * doubt) / 100)}"
        return f"{sentence(sure)} {FRESH_GAMES}"

    def next_step(self) -> tuple[str, str]:
        """What to do, and the command for it if there is one."""
        if doubtful := [each for each in self.remedies if each.grade not in DOES]:
            command = try_it(self.scenario, doubtful[0].candidate, doubtful[0].players, "seats")
            return "To make sure of the seats with more games", command
        if self.remedies:
            first = self.remedies[0]
            command = try_it(self.scenario, first.candidate, first.players)
            return f"Try it at a real table. To see it in a full report{self._where([first])}", command
        if self.failures:
            return "Let the search try more rules or values, or write a new rule as a rule file.", ""
        if self.left_alone:
            return "Keep the rules as they are.", ""
        return "To see why games do not end", next_command(self.scenario, "length")

    def _where(self, some: Sequence[Recommendation]) -> str:
        return where((each.players for each in some), (each.players for each in self.recommendations))

    def _orders(self) -> dict[str, list[int]]:
        by_words = grouped(self.remedies, lambda each: read_out(each.candidate))
        return {words: [each.players for each in alike] for words, alike in by_words.items()}

    def _with_also(self) -> str:
        return self.also and f", with {self.also}"

    def _effect(self) -> str:
        does = remedy_verb(each.grade for each in self.remedies)
        return f"{does} the seats{self._where(self.remedies)}{self._with_also()}"

    def _clauses(self) -> list[str]:
        """One each for the counts that have a remedy, lack one, need none and have no result."""
        clauses = []
        if orders := list(self._orders()):
            is_one_remedy = len({outline_of(each.candidate) for each in self.remedies}) == 1
            several = f"{'one rule with its own numbers' if is_one_remedy else 'a rule'} for each table size"
            clauses.append(f"{orders[0] if len(orders) == 1 else several} {self._effect()}")
        if self.failures:
            also = "" if clauses else self._with_also()
            clauses.append(f"nothing that was tried evens the seats{self._where(self.failures)}{also}")
        if self.left_alone:
            are = ARE.get(worst_grade(each.grade for each in self.left_alone), "already look even")
            clauses.append(f"the seats {are}{self._where(self.left_alone)}{'' if clauses else self._with_also()}")
        if unjudged := [each for each in self.recommendations if not each.is_judged]:
            clauses.append(f"{NO_GAME_FINISHED.lower()}{self._where(unjudged)}")
        return clauses

    def _proof(self) -> str:
        """The seat that is furthest from its share: today if there is a remedy, and otherwise at best."""
        told = self.remedies or self.failures or self.left_alone
        pairs = [(each, seat) for each in told for seat in each.seats if not math.isnan(seat.before.value)]
        if not pairs:
            return ""

        def distance(pair: tuple[Recommendation, SeatBeforeAfter]) -> float:
            share = pair[1].before if self.remedies else pair[1].after
            return round(abs(share.value - 1 / pair[1].players), 9)

        advice, seat = max(pairs, key=distance)
        who = f"Of {number_word(seat.players)} players, {seat_name(seat.seat, seat.players).removesuffix(' player')}"
        today = f"{who} wins {in_100(seat.before.value)}"
        if not advice.candidate:
            return f"{today}."
        change = "the change" if advice.works else f"the best that was found: {read_out(advice.candidate)}"
        return f"{today} today, and {100 * seat.after.value:.0f} with {change}."


def rules_to_remember(counts: Sequence[int]) -> str:
    most = max(counts)
    amount = number_word(most) if min(counts) == most else f"up to {number_word(most)}"
    return f"{amount} {'thing' if most == 1 else 'things'} to remember"
