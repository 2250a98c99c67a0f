"""Options that several questions take: reading each, and writing it back for the command line."""

from collections.abc import Sequence

from saladlab.scenario.model import Scenario
from saladlab.scenario.settings import read_amount
from saladlab.stats.fairness import DEFAULT_MARGIN


def read_margin(margin: float | str | None) -> float:
    if margin is None:
        return DEFAULT_MARGIN
    return read_amount("margin", margin, 0.01, 50, "percentage points") / 100


def margin_option(margin: float) -> list[str]:
    return [] if margin == DEFAULT_MARGIN else ["--margin", f"{100 * margin:g}"]


def read_pace(seconds_per_turn: float | str | None) -> float | None:
    if seconds_per_turn is None:
        return None
    return read_amount("seconds per turn", seconds_per_turn, 0.1, 3600, "seconds")


def pace_option(seconds: float | None) -> list[str]:
    return ["--seconds-per-turn", f"{seconds:g}"] if seconds else []


def read_effort(effort: float | str | None) -> float:
    return 1.0 if effort is None else read_amount("effort", effort, 0.01, 1000, "times the usual")


def effort_option(effort: float) -> list[str]:
    return [] if effort == 1 else ["--effort", f"{effort:g}"]


def check_option(typed: object, seconds: Sequence[Scenario]) -> list[str]:
    """`seconds` are the scenarios that the second bots play."""
    if typed is None:
        return []
    tables = [",".join(bot.spec for bot in second.bots) for second in seconds]
    return [word for table in tables or ["none"] for word in ("--check-with", table)]
