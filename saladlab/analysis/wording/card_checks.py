"""Second opinions on cards, in sentences and tables."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from saladlab.analysis.measures.robustness import DEPENDS, SHARE, Check
from saladlab.analysis.wording import tables
from saladlab.analysis.wording.checks import both_sizes, check_counts, checks_table, marks_legend, outcome
from saladlab.analysis.wording.phrases import sample_text, value_text
from saladlab.analysis.wording.tables import Style, Table
from saladlab.engine.game import Game

MOST_TOLD = 3  # groups in one sentence
POOLED = (
    "Single cards take many games to check, so cards of one pattern or family are checked as a group, "
    "if the group or a card in it is flagged."
)


@dataclass(frozen=True)
class CardChecks:
    games: dict[str, dict[int, int]] = field(default_factory=dict)  # by second bot and player count
    pools: list[Check] = field(default_factory=list)
    singles: list[Check] | None = None  # None where only pools were checked
    expert: str | None = None
    first_bots: str = ""

    @property
    def bots(self) -> list[str]:
        return list(self.games)


def _worth(check: Check) -> str:
    style = tables.SHARE_CHANGE if check.unit == SHARE else Style(tables.CHANGE.format, unit=f" {check.unit}")
    return f"{check.finding} is worth {both_sizes(check, style)}"


def _most_telling(checks: Sequence[Check]) -> list[Check]:
    """Disagreements first, and then the findings that a second bot knows best."""
    ranked = sorted(checks, key=lambda check: (check.check != DEPENDS, not check.disagrees, check.second.half_width))
    return ranked[:MOST_TOLD]


def expert_findings(checks: CardChecks) -> list[str]:
    differing = [check for check in checks.pools if check.bot == checks.expert and check.disagrees]
    if not differing:
        return []
    sizes = "; ".join(map(_worth, _most_telling(differing)))
    return [f"With {checks.expert} in place of {checks.first_bots}, {sizes}."]


def check_findings(checks: CardChecks) -> list[str]:
    findings = []
    for bot, count in zip(checks.bots, check_counts(checks.bots, checks.pools, "card group"), strict=True):
        told = _most_telling([check for check in checks.pools if check.bot == bot])
        findings.append(" ".join([count, *(f"{_worth(check)}: {outcome(check)}." for check in told)]))
    if checks.singles:
        findings += check_counts(checks.bots, checks.singles, "flagged card")
    return findings


def check_legend(game: Game, checks: CardChecks) -> list[str]:
    if not checks.pools:
        return []
    samples = [f"{bot} played {sample_text(games)}" for bot, games in checks.games.items()]
    tolerance = value_text(game, game.valuing.least, signed=False)
    return [f"{POOLED} For that, {'; '.join(samples)}.", marks_legend(tolerance)]


def check_tables(game: Game, checks: CardChecks) -> list[Table]:
    if not checks.bots:
        return []
    style = tables.value_style(game)
    side_by_side = sorted(checks.pools, key=lambda check: -check.first.value)
    found = [replace(checks_table("pool_checks", "Second opinions on groups of cards", side_by_side, style), rank=0)]
    if checks.singles is not None:
        singles = checks_table("card_checks", "Second opinions on flagged cards", checks.singles, style)
        found.append(replace(singles, in_terminal=False, folded=True))
    return found
