"""Second opinions on cards, in sentences and tables."""

from dataclasses import replace

from saladlab.analysis.cards.results import CardChecks
from saladlab.analysis.measures.robustness import Consensus
from saladlab.analysis.metrics import SHARE
from saladlab.analysis.wording import tables
from saladlab.analysis.wording.checks import checks_table, consensus_table, marks_legend, with_bots
from saladlab.analysis.wording.phrases import sample_text, value_text
from saladlab.analysis.wording.tables import Table
from saladlab.engine.game import Game
from saladlab.stats.conclusions import DIFFERS, HOLDS, UNSETTLED
from saladlab.words import span

POOLED = "Single cards take many games to check, so the cards of a flagged pattern are checked together."


def _worth(found: Consensus) -> str:
    """'4 to 6 points more than the average card', over the bots that find so."""
    sizes = [found.claimed, *(found.sizes[bot] for bot in found.bots_with(HOLDS))]
    scale, unit = (100, "wins in 100") if found.unit == SHARE else (1, found.unit)
    amounts = [scale * abs(size) for size in sizes]
    digits = 0 if min(amounts) >= 1.5 else 1
    amount = span(amounts, lambda amount: f"{amount:.{digits}f}")
    return f"{amount} {unit} {'more' if found.claimed > 0 else 'less'} than the average card"


def _told(subject: str, found: Consensus) -> str:
    claim = f"{subject} is worth {_worth(found)}"
    if found.conclusion == HOLDS:
        least_moved = min(found.sizes, key=lambda bot: abs(found.sizes[bot]))
        is_uneven = abs(found.sizes[least_moved]) < max(map(abs, found.sizes.values())) / 2
        aside = f" It matters least {with_bots([least_moved])}." if is_uneven else ""
        return f"{claim} at every skill level.{aside}"
    sentences = [f"{claim}."]
    if differing := found.bots_with(DIFFERS):
        sentences.append(f"It is not {'strong' if found.claimed > 0 else 'weak'} {with_bots(differing)}.")
    if doubtful := found.bots_with(UNSETTLED):
        sentences.append(f"We can't tell yet whether that holds {with_bots(doubtful)}.")
    return " ".join(sentences)


def _in_words(found: Consensus) -> str:
    name = found.finding
    return _told(name.capitalize() if name.startswith("the average of") else name, found)


def _ends(checks: CardChecks, expert_differs: bool) -> list[str]:
    ends = [("best", found) for found in checks.best[:1]] + [("worst", found) for found in checks.worst[:1]]
    return [
        _told(f"The {end} card, {found.finding},", found)
        for end, found in ends
        if (checks.expert in found.bots_with(DIFFERS)) == expert_differs
    ]


def expert_findings(checks: CardChecks) -> list[str]:
    """The best card and the worst, where an expert comes to another conclusion."""
    return _ends(checks, expert_differs=True)


def check_findings(checks: CardChecks) -> list[str]:
    """The ends, each flag's cards together, and any other named card or disagreement that has not been told."""
    pooled = {check.finding for check in checks.together}
    named = [*checks.best, *checks.worst]
    others = [
        _in_words(found)
        for found in checks.consensus
        if found not in [*checks.best[:1], *checks.worst[:1]]
        and (found.finding in pooled or found.conclusion == DIFFERS or (found in named and found.conclusion != HOLDS))
    ]
    return [*_ends(checks, expert_differs=False), *others]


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
    pools = checks_table("pool_checks", "Second opinions on flagged patterns", side_by_side, style)
    return [consensus_table("pool_conclusions", checks.consensus, style), replace(pools, rank=0)]
