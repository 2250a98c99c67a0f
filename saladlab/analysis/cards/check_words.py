"""Second opinions on cards, in sentences and tables."""

from collections.abc import Sequence
from dataclasses import replace

from saladlab.analysis.cards.results import CardChecks
from saladlab.analysis.measures.robustness import DEPENDS, UNCLEAR, Check
from saladlab.analysis.metrics import SHARE
from saladlab.analysis.wording import tables
from saladlab.analysis.wording.checks import both_sizes, check_counts, checks_table, marks_legend, outcome
from saladlab.analysis.wording.phrases import sample_text, value_text
from saladlab.analysis.wording.tables import Style, Table
from saladlab.engine.game import Game

MOST_TOLD = 3  # patterns in one sentence
POOLED = "Single cards take many games to check, so the cards of a flagged pattern are checked together."


def _worth(check: Check) -> str:
    style = tables.SHARE_CHANGE if check.unit == SHARE else Style(tables.CHANGE.format, unit=f" {check.unit}")
    return f"{check.finding} is worth {both_sizes(check, style)}"


def _most_telling(checks: Sequence[Check]) -> list[Check]:
    """Disagreements first, and then the findings that a second bot knows best."""
    ranked = sorted(checks, key=lambda check: (check.check != DEPENDS, not check.disagrees, check.second.half_width))
    return ranked[:MOST_TOLD]


def expert_findings(checks: CardChecks) -> list[str]:
    differing = [check for check in [*checks.together, *checks.pools] if check.bot == checks.expert and check.disagrees]
    if not differing:
        return []
    sizes = "; ".join(map(_worth, _most_telling(differing)))
    return [f"With {checks.expert} in place of {checks.first_bots}, {sizes}."]


def check_summaries(checks: CardChecks) -> list[str]:
    """One for each second bot."""
    return check_counts(checks.bots, checks.pools, "flagged pattern")


def check_findings(checks: CardChecks) -> list[str]:
    findings = []
    for bot, summary in zip(checks.bots, check_summaries(checks), strict=True):
        together = [_sentence(check).capitalize() for check in checks.together if check.bot == bot]
        told = _most_telling([check for check in checks.pools if check.bot == bot])
        findings.append(" ".join([summary, *together, *map(_sentence, told)]))
    return findings


def _sentence(check: Check) -> str:
    """Too few games to agree on a size may be enough to agree on the side."""
    sentence = f"{_worth(check)}: {outcome(check)}"
    same_side = check.second.excludes_zero and check.first.value * check.second.value > 0
    if check.check == UNCLEAR and same_side and not check.disagrees:
        sentence += f", though both put it {'above' if check.first.value > 0 else 'below'} the average"
    return f"{sentence}."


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
    side_by_side = sorted([*checks.pools, *checks.together], key=lambda check: -check.first.value)
    return [replace(checks_table("pool_checks", "Second opinions on flagged patterns", side_by_side, style), rank=0)]
