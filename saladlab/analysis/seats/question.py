"""Does going first matter?"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Unpack

from saladlab.analysis.answer import Answer, Brief, Question, Words
from saladlab.analysis.entries import Entry, by_players
from saladlab.analysis.measures import robustness
from saladlab.analysis.measures.robustness import BotJobs, Check, CheckWith
from saladlab.analysis.measures.standings import SEATS
from saladlab.analysis.measures.wins import fairness, play
from saladlab.analysis.options import check_option, margin_option, read_margin
from saladlab.analysis.seats.first_player import first_player_plot, first_player_table
from saladlab.analysis.seats.second_opinions import FirstSeat, check_seats, first_seats
from saladlab.analysis.wording import checks as wording
from saladlab.analysis.wording import plots, tables
from saladlab.analysis.wording.phrases import points, points_in_full
from saladlab.analysis.wording.settings import bots_in_words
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
    """How one seat fares at one player count."""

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
    """Whether the seats are fair at one player count."""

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
    check_gap: Estimate | None = None
    check: str | None = None


@dataclass(frozen=True)
class SeatOrder:
    """All that `seats` found, with any second opinions."""

    scenario: Scenario
    margin: float
    seats: list[Seat]
    verdicts: list[Verdict]
    check_bots: list[str] = field(default_factory=list)
    checks: list[Check] = field(default_factory=list)
    first_seats: list[FirstSeat] = field(default_factory=list)
    expert: str | None = None


def seats(
    source: Source, *, margin: float | str | None = None, check_with: CheckWith = None, **settings: Unpack[Settings]
) -> Answer:
    """Win share by seat, with a verdict. Tables: `seats` and `verdicts`.

    Seats are fair when all lie within `margin` percentage points (2 by default) of an even share.
    `check_with` adds `first_player` and `seat_checks`.
    """
    scenario = open_source(source, **settings)
    tolerance = read_margin(margin)
    seconds = robustness.second_opinions(scenario, check_with)
    with Lab(settings) as lab:
        jobs = play(lab, scenario, [SEATS])
        opinions = [(second, play(lab, second, [SEATS])) for second in seconds]
    return answer_seats(scenario, jobs, tolerance, opinions, check_option(check_with, seconds))


def answer_seats(
    scenario: Scenario, jobs: Sequence[Job], margin: float, opinions: Sequence[BotJobs], options: Sequence[str] = ()
) -> Answer:
    order = seat_order(scenario, jobs, margin)
    details: dict[str, Any] = {"margin": margin}
    if opinions:
        order = _checked(order, jobs, opinions)
        details["check_bots"] = ", ".join(order.check_bots)
    return QUESTION.answer(order, scenario, jobs, options=[*margin_option(margin), *options], details=details)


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


def _checked(order: SeatOrder, jobs: Sequence[Job], opinions: Sequence[BotJobs]) -> SeatOrder:
    checks = [
        _check(fairness(job.tally, order.margin), fairness(other.tally), second.describe_bots(), len(jobs))
        for second, others in opinions
        for job, other in zip(jobs, others, strict=True)
    ]
    again = seat_order(*opinions[0], order.margin)
    seats = [
        replace(seat, check_win_share=other.win_share) for seat, other in zip(order.seats, again.seats, strict=True)
    ]
    verdicts = [
        replace(verdict, check_verdict=other.verdict, check_gap=other.gap, check=check.check)
        for verdict, other, check in zip(order.verdicts, again.verdicts, checks, strict=False)
    ]
    seconds = [second for second, _ in opinions]
    return replace(
        order,
        seats=seats,
        verdicts=verdicts,
        check_bots=[second.describe_bots() for second in seconds],
        checks=sorted(checks, key=lambda check: check.players or 0),
        first_seats=first_seats([(order.scenario, jobs), *opinions], order.margin),
        expert=robustness.expert_among(seconds, order.scenario),
    )


def _check(first: Fairness, second: Fairness, bot: str, comparisons: int) -> Check:
    """`fair` is a claim about every seat, `unfair` about the best and the worst, and `undecided` about none."""
    if first.verdict == "unfair":
        return check_seats(first, second, bot, comparisons, {int(first.wins.argmax()), int(first.wins.argmin())})
    check = check_seats(first, second, bot, comparisons)
    return check if first.verdict == "fair" else replace(check, check="")


def _words(order: SeatOrder) -> Words:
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
        wording.second_column("check_win_share", tables.SHARE, order.check_bots),
        Column("turns", tables.AMOUNT),
        Column(standing.column, tables.AMOUNT, standing.name.capitalize()),
    ]
    return Table("seats", order.seats, "Win share by seat", columns, rank=1)


def _tables(order: SeatOrder) -> list[Table]:
    columns = [
        tables.PLAYERS,
        tables.VERDICT,
        wording.mark_column(order.check_bots),
        tables.SEAT_GAP,
        Column("noise_floor", tables.GAP, "Gap by luck"),
        Column("tie_break", tables.SHARE, "Tie-break"),
        tables.UNFINISHED,
        Column("games_needed", tables.COUNT),
    ]
    found = [seats_table(order), Table("verdicts", order.verdicts, "Verdicts", columns)]
    if order.checks:
        checks = wording.checks_table("seat_checks", "Second opinions on seats", order.checks, tables.SHARE)
        found += [first_player_table(order.first_seats), replace(checks, in_terminal=False, folded=True)]
    return found


def _played_by(bots: str) -> str:
    return f"Played by {bots_in_words(bots)}"


def seats_plot(order: SeatOrder) -> plots.Plot:
    series = [plots.Series([seat.win_share for seat in order.seats], _played_by(order.scenario.describe_bots()))]
    if len(order.check_bots) == 1:  # more are told apart better in the chart by skill
        checks = [seat.check_win_share for seat in order.seats if seat.check_win_share]
        series.append(plots.Series(checks, _played_by(order.check_bots[0]), plots.Look(plots.ORANGE)))
    return plots.SeatBars(
        name="seats",
        finding=headline(order),
        key=f"{plots.EVEN_SHARE_KEY} {plots.FAIR_BAND_KEY}",
        entries=order.seats,
        seats=[(seat.players, seat.seat) for seat in order.seats],
        series=series,
        margin=order.margin,
    )


def _certainty(order: SeatOrder) -> str:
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


def _brief(order: SeatOrder) -> Brief:
    is_unfair = any(verdict.verdict == "unfair" for verdict in order.verdicts)
    return Brief(
        answer=f"{headline(order)}.",
        charts=_charts(order),
        price="No change is tried here. The fix command comparisons for some, and prices each." if is_unfair else "",
        certainty=_certainty(order),
    )


def _charts(order: SeatOrder) -> list[plots.Plot]:
    by_skill = [first_player_plot(order.first_seats, order.check_bots)] if order.checks else []
    return [seats_plot(order), *by_skill]


QUESTION = Question("seats", "Does going first matter?", _words, _tables, _charts, brief=_brief)
