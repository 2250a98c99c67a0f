"""Is it decided by halfway?"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Unpack

from saladlab.analysis.answer import Answer, Question, Words
from saladlab.analysis.drama.measure import DRAMA
from saladlab.analysis.entries import Entry, by_players
from saladlab.analysis.measures.wins import has_turn_log, play
from saladlab.analysis.wording import plots, tables
from saladlab.analysis.wording.phrases import NO_GAME_FINISHED, whole_percents
from saladlab.analysis.wording.tables import Column, Table
from saladlab.runs.lab import Job, Lab
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.model import Scenario
from saladlab.scenario.settings import Settings
from saladlab.stats.fairness import seat_comparisons
from saladlab.stats.intervals import Distribution, Estimate, share_of, wilson
from saladlab.words import percent, span

FEWEST_STILL_PLAYING = 0.02  # later laps than this describe only freak games
ROUGH_SHARE = 0.03
VERDICTS = ((2 / 3, "mostly decided by halfway"), (1 / 3, "leaning by halfway"))  # from chance (0) to certainty (1)
TIES = "In how often the leader wins, players tied for the lead share the credit. The winner counts as the last leader."
LIKELIEST = (
    "The likeliest winner is the seat with the best chance at halfway, as the expert judges it with every hand in "
    "view. It is found for {games} at each player count."
)
NO_LIKELIEST = (
    "The likeliest winner is left out, since these games cannot be played again from their log. If the run has "
    "rule files that you trust, give each with --rule-file."
)
REPLAYED = "The run has no turn log, so its games were played again from the seed to follow the lead."


@dataclass(frozen=True, kw_only=True)
class Leader(Entry):
    """How often whoever leads after one lap goes on to win."""

    range_prefixes = {"leader_wins": ""}

    players: int
    round: int  # the lap, one turn each
    leader_wins: Estimate
    games: int
    still_playing: float


@dataclass(frozen=True, kw_only=True)
class Suspense(Entry):
    """How well the winner can be named at halfway, and how close games end, at one player count."""

    players: int
    likeliest_wins: Estimate  # the seat with the best chance at halfway
    likeliest_games: int  # the sample behind that
    best_seat: int
    best_seat_wins: Estimate
    halfway_leader_wins: Estimate
    from_sole_lead: Estimate  # this and the next two are shares of games, and add up to 1
    from_shared_lead: Estimate
    comebacks: Estimate
    margin: Estimate
    median_margin: Estimate
    lead_changes: Estimate


@dataclass(frozen=True, kw_only=True)
class MarginShare(Entry):
    players: int
    margin: int
    share: float


@dataclass(frozen=True)
class Drama:
    scenario: Scenario
    leaders: list[Leader]
    suspense: list[Suspense]
    margins: list[MarginShare]


def drama(source: Source, **settings: Unpack[Settings]) -> Answer:
    """How early the winner is known, in finished games. Tables: `leader`, `drama` and `margins`."""
    scenario = open_source(source, **settings)
    with Lab(settings) as lab:
        jobs = play(lab, scenario, [DRAMA])
    return QUESTION.answer(drama_of(scenario, jobs), scenario, jobs)


def drama_of(scenario: Scenario, jobs: Sequence[Job]) -> Drama:
    leaders = [leader for job in jobs for leader in _leaders(job)]
    margins = [
        MarginShare(players=job.match.players, margin=margin, share=count / int(job.tally["finished"]))
        for job in jobs
        for margin, count in job.tally["margin_histogram"].tolist()
    ]
    return Drama(scenario, leaders, [_suspense(job) for job in jobs], margins)


def _leaders(job: Job) -> Iterator[Leader]:
    finished = int(job.tally["finished"])
    for lap, (wins, squares, games) in enumerate(job.tally["leader_by_lap"].tolist(), 1):
        if games >= FEWEST_STILL_PLAYING * finished:
            yield Leader(
                players=job.match.players,
                round=lap,
                leader_wins=share_of(wins, squares, games),
                games=int(games),
                still_playing=games / finished,
            )


def _suspense(job: Job) -> Suspense:
    margins = Distribution.of(job.tally["margin_histogram"])
    wins, squares, games = job.tally["halfway"].tolist()
    alone, behind = int(job.tally["wins_from_sole_lead"]), int(job.tally["comebacks"])
    favourite = job.tally["favourite"].tolist()
    best_seat = int(job.tally["halfway_seats"][0].argmax())
    seat_wins, seat_squares = job.tally["halfway_seats"][:, best_seat].tolist()

    def share_of_games(count: float) -> Estimate:
        return wilson(count / max(games, 1), games)

    return Suspense(
        players=job.match.players,
        likeliest_wins=share_of(*favourite),
        likeliest_games=int(favourite[-1]),
        best_seat=best_seat + 1,
        best_seat_wins=share_of(seat_wins, seat_squares, games, seat_comparisons(job.match.players)),
        halfway_leader_wins=share_of(wins, squares, games),
        from_sole_lead=share_of_games(alone),
        from_shared_lead=share_of_games(games - alone - behind),
        comebacks=share_of_games(behind),
        margin=margins.mean,
        median_margin=margins.quantile(0.5),
        lead_changes=Distribution.of(job.tally["changes_histogram"]).mean,
    )


def _words(found: Drama) -> Words:
    unit = found.scenario.game.standing.unit
    findings = [f"{_headline(found)}."] if len(found.suspense) > 1 else []
    findings += [f"{each.players} players: {_sentence(each, unit)}" for each in found.suspense]
    cautions = []
    shares = [each.halfway_leader_wins for each in found.suspense]
    if any(share.high - share.value > ROUGH_SHARE for share in shares):
        cautions.append("So few games leave these figures rough. Play more with -n.")
    if not has_turn_log(found.scenario):
        cautions.append(REPLAYED)
    samples = [each.likeliest_games for each in found.suspense if each.likeliest_games]
    legend = [TIES]
    if samples:
        legend.insert(0, LIKELIEST.format(games=f"{span(samples, '{:,.0f}'.format)} games"))
    elif _percents(shares):
        cautions.append(NO_LIKELIEST)
    return Words(findings, legend=legend, cautions=cautions)


def _percents(shares: Iterable[Estimate]) -> str:
    """The span of those that are known."""
    return span([share.value for share in shares if not math.isnan(share.value)], lambda share: percent(share, 0))


def _headline(found: Drama) -> str:
    likeliest = _percents(each.likeliest_wins for each in found.suspense)
    if not likeliest:
        return _leader_headline(found)
    by_seat = _percents(each.best_seat_wins for each in found.suspense)
    return (
        f"The likeliest winner at halfway goes on to win {likeliest} of games, where naming the best seat "
        f"before the deal is right in {by_seat}"
    )


def _leader_headline(found: Drama) -> str:
    leader = _percents(each.halfway_leader_wins for each in found.suspense)
    if not leader:
        return "No finished game lasted past its first lap"
    return f"The leader at halfway goes on to win {leader} of games"


def _margin_text(margins: Sequence[float], unit: str) -> str:
    amount = span(margins, "{:.0f}".format)
    return f"1 {unit.removesuffix('s')}" if amount == "1" else f"{amount} {unit}"


def _sentence(suspense: Suspense, unit: str) -> str:
    if math.isnan(suspense.halfway_leader_wins.value):
        return "no finished game lasted past its first lap."
    margin = _margin_text([suspense.median_margin.value], unit)
    return (
        f"{_verdict(suspense)}. {_forecasts(suspense)} {_winners_at_halfway(suspense)} "
        f"The typical winning margin is {margin}, and the lead changes {suspense.lead_changes.value:.1f} times."
    )


def _verdict(suspense: Suspense) -> str:
    """By the better way to name the winner at halfway."""
    share = suspense.halfway_leader_wins.value
    if suspense.likeliest_games:
        share = max(share, suspense.likeliest_wins.value)
    chance = 1 / suspense.players
    settled = (share - chance) / (1 - chance)
    return next((words for least, words in VERDICTS if settled > least), "open at halfway")


def _forecasts(suspense: Suspense) -> str:
    by_seat = f"naming seat {suspense.best_seat} before the deal is right in {_percents([suspense.best_seat_wins])}"
    if not suspense.likeliest_games:
        return f"The leader then wins {_percents([suspense.halfway_leader_wins])} of games, where {by_seat}."
    return f"The likeliest winner then wins {_percents([suspense.likeliest_wins])} of games, where {by_seat}."


def _winners_at_halfway(suspense: Suspense) -> str:
    ways = [suspense.from_sole_lead.value, suspense.from_shared_lead.value, suspense.comebacks.value]
    alone, shared, behind = whole_percents(ways)
    return (
        f"At halfway the winner led alone in {alone}% of games, shared the lead in {shared}% "
        f"and was behind in {behind}%."
    )


def _tables(found: Drama) -> list[Table]:
    lap_columns = [
        tables.PLAYERS,
        Column("round", heading="Lap"),
        Column("leader_wins", tables.SHARE, with_range=True),
        Column("still_playing", tables.SHARE),
    ]
    columns = [
        tables.PLAYERS,
        Column("likeliest_wins", tables.SHARE, "Likeliest wins", with_range=True),
        Column("best_seat_wins", tables.SHARE, with_range=True),
        Column("halfway_leader_wins", tables.SHARE, "Leader wins", with_range=True),
        Column("comebacks", tables.SHARE),
        Column("margin", tables.AMOUNT, "Mean margin"),
        Column("lead_changes", tables.AMOUNT),
    ]
    return [
        Table(
            "leader", found.leaders, "The leader after each lap", lap_columns, rank=1, in_terminal=False, folded=True
        ),
        Table("drama", found.suspense, "Drama at halfway", columns),
        Table("margins", found.margins),
    ]


def drama_plot(found: Drama) -> plots.Plot:
    series = [
        plots.Series(
            [leader.leader_wins for leader in own],
            f"{players} players",
            plots.players_look(players),
            places=[leader.round for leader in own],
            chance=1 / players,
        )
        for players, own in by_players(found.leaders).items()
    ]
    return plots.Curves(
        name="drama",
        finding=_leader_headline(found),
        key="Among games still going. Bands are 95% intervals; dotted lines are pure chance.",
        entries=found.leaders,
        series=series,
        x_label="After lap (one turn each)",
        y_label="Leader goes on to win (%)",
        scale=plots.PERCENT,
        y_limits=(0, 100),
    )


def margins_plot(found: Drama) -> plots.Plot:
    unit = found.scenario.game.standing.unit
    medians = [each.median_margin.value for each in found.suspense if math.isfinite(each.median_margin.value)]
    return plots.Distributions(
        name="margins",
        finding=f"The typical winning margin is {_margin_text(medians, unit)}" if medians else NO_GAME_FINISHED,
        key=f"The winner against the runner-up, in finished games. {plots.SPREAD_KEY}",
        entries=found.margins,
        shares=[(each.players, each.margin, each.share) for each in found.margins],
        axis_label=f"Winning margin ({unit})",
    )


def _charts(found: Drama) -> list[plots.Plot]:
    return [drama_plot(found), margins_plot(found)]


QUESTION = Question("drama", "Is it decided by halfway?", _words, _tables, _charts)
