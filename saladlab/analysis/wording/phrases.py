"""Phrases that several questions use."""

import math
from collections.abc import Mapping, Sequence

from saladlab.engine.game import Game
from saladlab.stats.fairness import NEARLY_EVEN
from saladlab.words import counted, percent, player_counts

PAST_CAP = "> cap"
ALIKE_SIZES = 1.01  # samples within this ratio are told as one size
NO_GAME_FINISHED = "No game was finished"


def points(share: float, signed: bool = False) -> str:
    """A difference between shares, in percentage points."""
    return f"{100 * share:+.1f} pp" if signed else f"{100 * share:.1f} pp"


def points_in_full(share: float, signed: bool = False) -> str:
    """The same, for a headline."""
    return f"{100 * share:+.1f} percentage points" if signed else f"{100 * share:.1f} percentage points"


def seat_state(verdict: str, grade: str) -> str:
    """The verdict, or the size where the seats are surely near the margin."""
    if grade != NEARLY_EVEN:
        return verdict
    return "slightly unfair" if verdict == "unfair" else "nearly even"


def turns_text(turns: float) -> str:
    return PAST_CAP if math.isinf(turns) else f"{turns:.0f}"


def rare_percent(share: float) -> str:
    return percent(share) if share >= 0.001 else "under 0.1%"


def whole_percents(shares: Sequence[float]) -> list[int]:
    """Rounded so that they keep their sum: those with the largest remainders go up."""
    percents = [math.floor(100 * share) for share in shares]
    by_remainder = sorted(range(len(shares)), key=lambda index: percents[index] - 100 * shares[index])
    for index in by_remainder[: round(100 * sum(shares)) - sum(percents)]:
        percents[index] += 1
    return percents


def roughly(number: float, digits: int) -> str:
    """To so many significant digits, written out in full."""
    rounded = float(f"{number:.{digits}g}")
    return f"{rounded:,.0f}"


def value_text(game: Game, value: float, signed: bool = True) -> str:
    """A card's value, in the game's unit."""
    if not game.valuing.by_margin:
        return points_in_full(value, signed)
    return f"{value:+.1f} points" if signed else f"{value:.1f} points"


def sample_text(games: Mapping[int, int]) -> str:
    """The number of games at each player count."""
    if not games:
        return ""
    fewest, most = min(games.values()), max(games.values())
    if fewest == most:
        amount = counted(fewest, "game")
    elif most < ALIKE_SIZES * fewest:
        amount = f"about {roughly(fewest, 3)} games"
    else:
        amount = f"{fewest:,} to {most:,} games"
    joiner = "each with" if len(games) > 1 else "with"
    return f"{amount} {joiner} {player_counts(games)}"


def fresh_games_note(seed: int) -> str:
    return f"Every figure is from fresh games (seed {seed}) that played no part in the search."


def few_deals_notes(games_needed: int | None) -> list[str]:
    if games_needed is None:
        return []
    return [
        f"Every seating plays each deal, and with so few deals the ranges are rough. Try -n {games_needed} or more."
    ]
