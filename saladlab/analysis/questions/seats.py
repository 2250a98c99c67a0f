"""Does going first matter?"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Unpack

from saladlab.analysis.answer import Answer, Question, Words
from saladlab.analysis.entries import Entry, by_players
from saladlab.analysis.measures import robustness
from saladlab.analysis.measures.standings import SEATS
from saladlab.analysis.measures.wins import fairness, play
from saladlab.analysis.options import check_option, margin_option, read_margin
from saladlab.analysis.wording import plots, tables
from saladlab.analysis.wording.phrases import check_findings, points
from saladlab.analysis.wording.tables import Column, Table
from saladlab.engine.game import Standing
from saladlab.runs.lab import Job, Lab
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.model import Scenario
from saladlab.scenario.settings import Settings
from saladlab.stats.fairness import DEFAULT_MARGIN, Fairness
from saladlab.stats.intervals import Estimate, mean_of, share_of, wilson
from saladlab.words import percent, player_counts


@dataclass(frozen=True, kw_only=True)
class Seat(Entry):
    range_prefixes = {"win_share": "", "check_win_share": "check_"}

    players: int
    seat: int
    win_share: Estimate  # in finished games
    worst_low: float  # had it won none of the unfinished games
    worst_high: float  # had it won them all
    turns: Estimate
    standing: Mapping[str, Estimate]  # under the game's name for it
    check_win_share: Estimate | None = None


@dataclass(frozen=True, kw_only=True)
class Verdict(Entry):
    players: int
    verdict: str
    gap: Estimate
    noise_floor: float
    games: int
    games_needed: int | None
    unfinished: float
    shared: float
    tie_break: Estimate
    check_verdict: str | None = None
    check_gap: float | None = None
    check: str | None = None


@dataclass(frozen=True)
class SeatOrder:
    scenario: Scenario
    margin: float
    seats: list[Seat]
    verdicts: list[Verdict]
    check_bots: str | None = None


def seats(
    source: Source, *, margin: float | str | None = None, check_with: str | None = None, **settings: Unpack[Settings]
) -> Answer:
    """Win share by seat, with a verdict. Tables: `seats` and `verdicts`.

    Seats are fair when all lie within `margin` percentage points (2 by default) of an even share.
    """
    scenario = open_source(source, **settings)
    tolerance = read_margin(margin)
    seconds = robustness.second_opinion([scenario], check_with)
    details: dict[str, Any] = {"margin": tolerance}
    with Lab(settings) as lab:
        jobs = play(lab, scenario, [SEATS])
        order = seat_order(scenario, jobs, tolerance)
        for second in seconds:
            order = _checked(order, seat_order(second, play(lab, second, [SEATS]), tolerance))
            details["check_bots"] = order.check_bots
    options = margin_option(tolerance) + check_option(check_with)
    return QUESTION.answer(order, scenario, jobs, options=options, details=details)


def seat_order(scenario: Scenario, jobs: Sequence[Job], margin: float = DEFAULT_MARGIN) -> SeatOrder:
    judged = [(job, fairness(job.tally, margin)) for job in jobs]
    seats = [_seat(job, fair, index) for job, fair in judged for index in range(job.match.players)]
    return SeatOrder(scenario, margin, seats, [_verdict(job, fair) for job, fair in judged])


def _seat(job: Job, fair: Fairness, index: int) -> Seat:
    def mean(key: str) -> Estimate:
        total, squares = job.tally[key][:, index]
        return mean_of(total, squares, job.done)

    wins, squares = job.tally["wins"][:, index]
    unfinished = job.done - fair.finished
    return Seat(
        players=job.match.players,
        seat=index + 1,
        win_share=fair.shares[index],
        worst_low=share_of(wins, squares, job.done, fair.comparisons).low,
        worst_high=share_of(wins + unfinished, squares + unfinished, job.done, fair.comparisons).high,
        turns=mean("seat_turns"),
        standing={job.match.game.standing.column: mean("seat_standing")},
    )


def _verdict(job: Job, fair: Fairness) -> Verdict:
    undecided = fair.verdict == "undecided" and fair.finished > 0
    return Verdict(
        players=job.match.players,
        verdict=fair.verdict,
        gap=fair.gap,
        noise_floor=fair.noise_floor,
        games=job.done,
        games_needed=round(fair.games_needed * job.done / fair.finished) if undecided else None,
        unfinished=1 - fair.finished / job.done,
        shared=int(job.tally["shared"]) / job.done,
        tie_break=wilson(int(job.tally["tie_broken"]) / job.done, job.done),
    )


def _checked(order: SeatOrder, again: SeatOrder) -> SeatOrder:
    pairs = list(zip(order.seats, again.seats, strict=True))
    seats = [replace(seat, check_win_share=other.win_share) for seat, other in pairs]
    verdicts = []
    for verdict, other in zip(order.verdicts, again.verdicts, strict=True):
        shares = [(one.win_share, two.win_share) for one, two in pairs if one.players == verdict.players]
        check = _mark(verdict, other, shares)
        verdicts.append(replace(verdict, check_verdict=other.verdict, check_gap=other.gap.value, check=check))
    return replace(order, seats=seats, verdicts=verdicts, check_bots=again.scenario.describe_bots())


def _mark(verdict: Verdict, other: Verdict, shares: Sequence[tuple[Estimate, Estimate]]) -> str:
    """A finding is the verdict and, if unfair, which way the seat furthest from even leans."""
    even = 1 / verdict.players
    telling_bot = 0 if verdict.verdict == "unfair" else 1
    first, second = max(shares, key=lambda pair: abs(pair[telling_bot].value - even))
    same_way = verdict.verdict == "fair" or (first.value > even) == (second.value > even)
    same_verdict = verdict.verdict == other.verdict and verdict.verdict != "undecided"
    return robustness.mark(same_verdict and same_way, first, second)


def _words(order: SeatOrder) -> Words:
    findings = [f"{headline(order)}."] if len(order.verdicts) > 1 else []
    for verdict in order.verdicts:
        sentences = _sentences(order, verdict)
        if verdict.check:
            sentences.append(f"With {order.check_bots}: {verdict.check}.")
        findings.append(f"{verdict.players} players: {' '.join(sentences)}")
    findings += check_findings(order.check_bots, (verdict.check for verdict in order.verdicts))
    cautions = []
    if len(set(order.scenario.bots)) > 1:
        cautions.append("The seats have different bots, so this mixes skill with seat order. Try `tournament`.")
    return Words(findings, cautions=cautions)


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


def _sentences(order: SeatOrder, verdict: Verdict) -> list[str]:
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


def _causes(standing: Standing, verdict: Verdict, best: Seat, worst: Seat) -> str:
    turns = _more_or_fewer(best.turns.value - worst.turns.value)
    lead = _more_or_fewer(best.standing[standing.column].value - worst.standing[standing.column].value)
    causes = [f"Seat {best.seat} takes {turns} turns than seat {worst.seat} and ends with {lead} {standing.unit}"]
    if verdict.tie_break.value:
        causes.append(f"the tie-break settles {percent(verdict.tie_break.value)} of games")
    return f"{'; '.join(causes)}."


def _more_or_fewer(difference: float) -> str:
    return f"{abs(difference):.1f} {'more' if difference >= 0 else 'fewer'}"


def seats_table(order: SeatOrder) -> Table:
    standing = order.scenario.game.standing
    columns = [
        tables.PLAYERS,
        tables.SEAT,
        tables.WIN_SHARE,
        Column("check_win_share", tables.SHARE, "Second bot"),
        Column("turns", tables.AMOUNT),
        Column(standing.column, tables.AMOUNT, standing.name.capitalize()),
    ]
    return Table("seats", order.seats, "Win share by seat", columns, rank=1)


def _tables(order: SeatOrder) -> list[Table]:
    columns = [
        tables.PLAYERS,
        tables.VERDICT,
        tables.CHECK,
        tables.SEAT_GAP,
        Column("noise_floor", tables.GAP, "Gap by luck"),
        Column("tie_break", tables.SHARE, "Tie-break"),
        tables.UNFINISHED,
        Column("games_needed", tables.COUNT),
    ]
    return [seats_table(order), Table("verdicts", order.verdicts, "Verdicts", columns)]


def seats_plot(order: SeatOrder) -> plots.Plot:
    series = [plots.Series([seat.win_share for seat in order.seats], f"Bots: {order.scenario.describe_bots()}")]
    if checks := [seat.check_win_share for seat in order.seats if seat.check_win_share]:
        series.append(plots.Series(checks, f"Bots: {order.check_bots}", plots.Look(plots.ORANGE)))
    return plots.SeatBars(
        name="seats",
        finding=headline(order),
        key=f"{plots.EVEN_SHARE_KEY} {plots.FAIR_BAND_KEY}",
        entries=order.seats,
        seats=[(seat.players, seat.seat) for seat in order.seats],
        series=series,
        margin=order.margin,
    )


def _charts(order: SeatOrder) -> list[plots.Plot]:
    return [seats_plot(order)]


QUESTION = Question("seats", "Does going first matter?", _words, _tables, _charts)
