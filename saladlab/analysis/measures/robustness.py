"""Second opinions: repeating a finding with other bots, to see whether it depends on how people play."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from saladlab.analysis.entries import NO_COLUMN, Entry, grouped
from saladlab.bots.bot import DEFAULT_BOT, Bot
from saladlab.bots.registry import evaluators
from saladlab.bots.spec import TypedBot, read_bots
from saladlab.errors import located
from saladlab.runs.lab import Job
from saladlab.scenario.model import Scenario
from saladlab.stats.agreement import agreement
from saladlab.stats.conclusions import HOLDS, side_conclusion, worst_conclusion
from saladlab.stats.intervals import Estimate, critical_z
from saladlab.words import fold

DEPENDS = "depends on play"
UNCLEAR = "too few games"
NO_CHECK = "none"
EXPERT = "expert"
USUAL_BOTS = (EXPERT, "casual", DEFAULT_BOT)

CheckWith = TypedBot | Sequence[TypedBot] | None
BotJobs = tuple[Scenario, Sequence[Job]]  # one table of bots, with a job for each player count


@dataclass(frozen=True, kw_only=True)
class Check(Entry):
    """One figure as the first bot found it, and as a second one did."""

    players: int | None = None
    variant: str | None = None
    finding: str
    bot: str
    first: Estimate
    second: Estimate
    unit: str
    tolerance: float
    check: str  # on the two sizes; empty where the first bot claimed nothing
    conclusion: str  # whether the second bot finds the same by itself, at whatever size
    disagrees: bool = field(metadata=NO_COLUMN)  # surely another figure, and not shown to be near enough

    @classmethod
    def of(
        cls,
        finding: str,
        bot: str,
        first: Estimate,
        second: Estimate,
        unit: str,
        tolerance: float,
        comparisons: int,
        allowed_for: int = 1,
    ) -> Self:
        mark, disagrees = judge(first, second, tolerance, comparisons, allowed_for)
        return cls(
            finding=finding,
            bot=bot,
            first=first,
            second=second,
            unit=unit,
            tolerance=tolerance,
            check=mark,
            conclusion=conclude(first, second, tolerance, comparisons, allowed_for),
            disagrees=disagrees,
        )


@dataclass(frozen=True, kw_only=True)
class Consensus(Entry):
    """One finding over all the bots: whether each reaches it, and apart from that the span of their sizes."""

    players: int | None = None
    variant: str | None = None
    finding: str
    conclusion: str
    grade: str | None = None  # of seats: the worst of any bot
    smallest: float
    largest: float
    unit: str
    sizes: Mapping[str, float] = field(metadata=NO_COLUMN)  # by bot, the first bot first
    conclusions: Mapping[str, str] = field(metadata=NO_COLUMN)  # by second bot

    @property
    def claimed(self) -> float:
        """The first bot's size."""
        return next(iter(self.sizes.values()))

    def bots_with(self, conclusion: str) -> list[str]:
        return [bot for bot, own in self.conclusions.items() if own == conclusion]


def size_span(sizes: Mapping[str, float]) -> tuple[float, float]:
    """The smallest and the largest of those that are known."""
    known = [size for size in sizes.values() if not math.isnan(size)]
    return min(known, default=math.nan), max(known, default=math.nan)


def consensus_of(checks: Sequence[Check], first_bot: str) -> list[Consensus]:
    """One for each finding, from every second bot's check of it."""
    by_finding = grouped(checks, lambda check: (check.players, check.variant, check.finding))
    return [_consensus(own, first_bot) for own in by_finding.values()]


def _consensus(checks: Sequence[Check], first_bot: str) -> Consensus:
    claim = checks[0]
    sizes = {first_bot: claim.first.value} | {check.bot: check.second.value for check in checks}
    smallest, largest = size_span(sizes)
    return Consensus(
        players=claim.players,
        variant=claim.variant,
        finding=claim.finding,
        conclusion=worst_conclusion(check.conclusion for check in checks),
        smallest=smallest,
        largest=largest,
        unit=claim.unit,
        sizes=sizes,
        conclusions={check.bot: check.conclusion for check in checks},
    )


def conclude(first: Estimate, second: Estimate, least: float, comparisons: int, allowed_for: int = 1) -> str:
    """Whether the second bot is on the first one's side of zero, with a Bonferroni correction as in `judge`."""
    widening = critical_z(max(comparisons, 1) * allowed_for) / critical_z(allowed_for)
    return side_conclusion(first.value, second.stretched(widening), least)


def judge(
    first: Estimate, second: Estimate, tolerance: float, comparisons: int, allowed_for: int = 1
) -> tuple[str, bool]:
    """The mark, and whether the bots disagree. `comparisons` is how many findings this bot is asked about."""
    found = agreement(first, second, tolerance, max(comparisons, 1), allowed_for)
    if found.alike:
        return HOLDS, False
    return DEPENDS if found.apart else UNCLEAR, found.unequal


def usual_bots(scenario: Scenario) -> list[str]:
    """The ladder of skill, as far as the game has it, without the scenario's own bot."""
    own = {bot.name for bot in scenario.bots}
    return [name for name in USUAL_BOTS if name in evaluators(scenario.game) and {name} != own]


def played_by(scenario: Scenario, bots: tuple[Bot, ...]) -> Scenario:
    """With one bot for all seats or one for each, checked before any game is played."""
    changed = replace(scenario, bots=bots, players=scenario.player_counts, variants={})
    changed.matches()
    return changed


def second_opinions(scenario: Scenario, check_with: CheckWith) -> list[Scenario]:
    """Each item of a list is an opinion of its own. Within one, commas part the seats, as in `bots`."""
    items = [check_with] if isinstance(check_with, TypedBot) else check_with or []
    with located("--check-with"):
        tables = [read_bots(scenario.game, item) for item in items if item and fold(str(item)) != NO_CHECK]
    return [played_by(scenario, bots) for bots in dict.fromkeys(tables)]


def expert_among(seconds: Sequence[Scenario], scenario: Scenario) -> str | None:
    """The second bot whose figure leads where it disagrees: an expert, unless experts gave the first figure."""
    if all(_is_expert(bot) for bot in scenario.bots):
        return None
    return next((second.describe_bots() for second in seconds if all(map(_is_expert, second.bots))), None)


def _is_expert(bot: Bot) -> bool:
    return EXPERT in (bot.kind, bot.guide) and not (bot.error or bot.plan)
