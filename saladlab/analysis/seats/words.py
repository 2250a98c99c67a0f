"""Seat order in sentences."""

import math

from saladlab.analysis.answer import Words
from saladlab.analysis.entries import by_players
from saladlab.analysis.seats.results import SeatFigures, SeatOrder, SeatVerdict
from saladlab.analysis.seats.summary import seats_point
from saladlab.analysis.wording import checks as wording
from saladlab.analysis.wording.phrases import points, seat_state
from saladlab.engine.game import Standing
from saladlab.stats.fairness import NEARLY_EVEN
from saladlab.words import counted, percent


def seats_words(order: SeatOrder) -> Words:
    findings = [seats_point(order).text] if order.consensus or len(order.verdicts) > 1 else []
    whose = f" {wording.with_bots([order.scenario.describe_bots()])}" if order.consensus else ""
    by_count = [f"{each.players} players{whose}: {' '.join(_sentences(order, each))}" for each in order.verdicts]
    cautions = []
    if len(set(order.scenario.bots)) > 1:
        cautions.append("The seats have different bots, so this mixes skill with seat order. Try `tournament`.")
    return Words(
        findings + by_count,
        legend=[wording.marks_legend(points(order.margin))] if order.checks else [],
        cautions=cautions,
    )


def _sentences(order: SeatOrder, verdict: SeatVerdict) -> list[str]:
    if verdict.unfinished == 1:
        return ["undecided. No game was finished, so nobody won."]
    seats = by_players(order.seats)[verdict.players]
    best = max(seats, key=lambda seat: seat.win_share.value)
    worst = min(reversed(seats), key=lambda seat: seat.win_share.value)
    sentences = [
        f"{seat_state(verdict.verdict, verdict.grade)}.",
        f"Seat {best.seat} wins {percent(best.win_share.value)} and seat {worst.seat} "
        f"wins {percent(worst.win_share.value)}, where {percent(1 / verdict.players)} is even.",
    ]
    margin = points(order.margin)
    if verdict.verdict == "fair":
        sentences.append(f"Every seat is within {margin} of that.")
    elif verdict.grade == NEARLY_EVEN:
        wins = counted(math.ceil(100 * verdict.gap.high), "win")
        sentences.append(f"No seat is more than {wins} in 100 from its share.")
    elif verdict.verdict == "undecided":
        sentences.append(f"About {verdict.games_needed:,} games should show whether that is within {margin}.")
    else:
        sentences.append(_causes(order.scenario.game.standing, verdict, best, worst))
    if verdict.unfinished:
        sentences.append(
            f"This counts finished games only: with the other {percent(verdict.unfinished)}, seat "
            f"{best.seat} could have anything from {percent(best.worst_low)} to {percent(best.worst_high)}."
        )
    return sentences


def _causes(standing: Standing, verdict: SeatVerdict, best: SeatFigures, worst: SeatFigures) -> str:
    turns = _more_or_fewer(best.turns.value - worst.turns.value)
    lead = _more_or_fewer(best.standing[standing.column].value - worst.standing[standing.column].value)
    causes = [f"Seat {best.seat} takes {turns} turns than seat {worst.seat} and ends with {lead} {standing.unit}"]
    if verdict.tie_break.value:
        causes.append(f"the tie-break settles {percent(verdict.tie_break.value)} of games")
    return f"{'; '.join(causes)}."


def _more_or_fewer(difference: float) -> str:
    return f"{abs(difference):.1f} {'more' if difference >= 0 else 'fewer'}"
