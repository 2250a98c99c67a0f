"""Seat order in sentences."""

import math

from saladlab.analysis.answer import Words
from saladlab.analysis.entries import by_players
from saladlab.analysis.measures.robustness import Check
from saladlab.analysis.seats.results import SeatFigures, SeatOrder, SeatVerdict
from saladlab.analysis.wording import checks as wording
from saladlab.analysis.wording import tables
from saladlab.analysis.wording.phrases import points, points_in_full
from saladlab.analysis.wording.settings import bots_in_words
from saladlab.engine.game import Standing
from saladlab.words import percent, player_counts


def seats_words(order: SeatOrder) -> Words:
    leading = _expert_findings(order)
    overall = [f"{headline(order)}."]
    if leading:
        overall = [*leading, f"With {bots_in_words(order.scenario.describe_bots())}: {overall[0]}"]
    findings = list(overall) if leading or len(order.verdicts) > 1 else []
    for verdict in order.verdicts:
        sentences = _sentences(order, verdict)
        sentences += [_check_sentence(order, check) for check in order.checks if check.players == verdict.players]
        findings.append(f"{verdict.players} players: {' '.join(sentences)}")
    counts = wording.check_counts(order.check_bots, order.checks, "seat verdict")
    cautions = []
    if len(set(order.scenario.bots)) > 1:
        cautions.append("The seats have different bots, so this mixes skill with seat order. Try `tournament`.")
    return Words(
        findings + counts,
        legend=[wording.marks_legend(points(order.margin))] if order.checks else [],
        cautions=cautions,
        highlights=[*overall, " ".join(counts)] if counts else [],
    )


def _expert_findings(order: SeatOrder) -> list[str]:
    """Told for the fewest players, since picking the widest difference would pick the luckiest."""
    disagreeing = [check for check in order.checks if check.bot == order.expert and check.disagrees]
    if not disagreeing:
        return []
    first, *others = disagreeing
    finding = (
        f"With {bots_in_words(first.bot)} in place of {bots_in_words(order.scenario.describe_bots())}, "
        f"{first.finding} of {first.players} wins {wording.both_sizes(first, tables.SHARE)}."
    )
    if others:
        finding += f" The two differ with {player_counts(check.players or 0 for check in others)} as well."
    return [finding]


def _check_sentence(order: SeatOrder, check: Check) -> str:
    verdict = next(row.verdict for row in order.first_seats if (row.players, row.bot) == (check.players, check.bot))
    sizes = f"With {check.bot} it is {verdict}, and {check.finding} wins {wording.both_sizes(check, tables.SHARE)}"
    return f"{sizes}: {wording.outcome(check)}." if check.check else f"{sizes}."


def headline(order: SeatOrder) -> str:
    parts = []
    for word in ("unfair", "fair", "undecided"):
        counts = [verdict.players for verdict in order.verdicts if verdict.verdict == word]
        if counts and word == "unfair":
            seats = [seat for seat in order.seats if seat.players in counts]
            best = max(seats, key=lambda seat: seat.win_share.value - 1 / seat.players)
            example = f"seat {best.seat} of {best.players} wins {percent(best.win_share.value, 0)}"
            parts.append(f"unfair with {player_counts(counts)}: {example}")
        elif counts:
            parts.append(f"{word} with {player_counts(counts)}")
    return f"Seat order is {'; '.join(parts)}"


def _sentences(order: SeatOrder, verdict: SeatVerdict) -> list[str]:
    if verdict.unfinished == 1:
        return ["undecided. No game was finished, so nobody won."]
    seats = by_players(order.seats)[verdict.players]
    best = max(seats, key=lambda seat: seat.win_share.value)
    worst = min(reversed(seats), key=lambda seat: seat.win_share.value)
    sentences = [
        f"{verdict.verdict}. Seat {best.seat} wins {percent(best.win_share.value)} and seat {worst.seat} "
        f"wins {percent(worst.win_share.value)}, where {percent(1 / verdict.players)} is even."
    ]
    margin = points(order.margin)
    if verdict.verdict == "fair":
        sentences.append(f"Every seat is within {margin} of that.")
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


def certainty(order: SeatOrder) -> str:
    known = [seat.win_share.half_width for seat in order.seats if not math.isnan(seat.win_share.half_width)]
    if not known:
        return "Too few games were finished to say."
    sentences = [
        f"We are 95% sure of each win share to within {points_in_full(max(known))}. Seats count as fair within "
        f"{points_in_full(order.margin)} of even."
    ]
    if needed := [verdict.games_needed for verdict in order.verdicts if verdict.games_needed]:
        sentences.append(f"About {max(needed):,} games should settle what is undecided.")
    sentences += _expert_findings(order)
    return " ".join(sentences + wording.check_counts(order.check_bots, order.checks, "seat verdict"))
