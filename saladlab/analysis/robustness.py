"""Repeating a finding with another bot."""

import math
from collections.abc import Callable, Iterable, Sequence

from saladlab.analysis.answer import Answer, Row
from saladlab.scenario.model import Scenario
from saladlab.stats.intervals import Estimate
from saladlab.words import counted

HOLDS = "holds"
DEPENDS = "depends on play"
UNCLEAR = "too few games"


def second_opinion(scenarios: Sequence[Scenario], bot: str | None) -> list[Scenario]:
    """The scenarios with `bot` in place of their own, checked before any game is played."""
    changed = [scenario.changed(bots=bot, players=scenarios[0].player_counts) for scenario in scenarios if bot]
    for scenario in changed:
        scenario.matches()
    return changed


def mark(same_conclusion: bool, first: Estimate, second: Estimate) -> str:
    """A conclusion that the second bot merely fails to reach is no evidence against it."""
    if same_conclusion:
        return HOLDS
    return DEPENDS if abs(first.value - second.value) > math.hypot(first.half_width, second.half_width) else UNCLEAR


def estimate(row: Row, column: str) -> Estimate:
    return Estimate(row[column], row["low"], row["high"])


def mark_rows(rows: Sequence[Row], again: Sequence[Row], column: str, conclusion: Callable[[Row], object]) -> None:
    """Mark each row that has a conclusion under either bot."""
    for row, other in zip(rows, again, strict=True):
        row[f"check_{column}"] = other[column]
        row["check"] = ""
        if conclusion(row) or conclusion(other):
            found = mark(conclusion(row) == conclusion(other), estimate(row, column), estimate(other, column))
            row["check"] = found if conclusion(row) or found == DEPENDS else ""


def add_verdict(answer: Answer, second: Scenario, marks: Iterable[str]) -> None:
    found = [each for each in marks if each]
    holds, depends, unclear = (found.count(each) for each in (HOLDS, DEPENDS, UNCLEAR))
    parts = [f"{holds} of {counted(len(found), 'finding')} hold{'s' * (holds == 1)}"]
    parts += [f"{depends} depend{'s' * (depends == 1)} on play"] * bool(depends)
    parts += [f"{unclear} need{'s' * (unclear == 1)} more games to check"] * bool(unclear)
    outcome = "; ".join(parts) if found else "there is no finding to check"
    answer.findings.append(f"Checked with {second.describe_bots()}: {outcome}.")


def check_option(bot: str | None) -> list[str]:
    return ["--check-with", bot] if bot else []
