"""Is it decided by halfway?"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Unpack

from saladlab.analysis.answer import Answer, Question, Words
from saladlab.analysis.entries import Entry, by_players
from saladlab.analysis.measures.leads import DRAMA
from saladlab.analysis.measures.wins import has_turn_log, play
from saladlab.analysis.wording import plots, tables
from saladlab.analysis.wording.phrases import NO_GAME_FINISHED, whole_percents
from saladlab.analysis.wording.tables import Column, Table
from saladlab.runs.lab import Job, Lab
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.model import Scenario
from saladlab.scenario.settings import Settings
from saladlab.stats.intervals import Distribution, Estimate, share_of, wilson
from saladlab.words import percent, span

FEWEST_STILL_PLAYING = 0.02  # later laps than this describe only freak games
ROUGH_SHARE = 0.03
VERDICTS = ((2 / 3, "mostly decided by halfway"), (1 / 3, "leaning by halfway"))  # from chance (0) to certainty (1)
TIES = "In how often the leader wins, players tied for the lead share the credit. The winner counts as the last leader."
REPLAYED = "The run has no turn log, so its games were played again from the seed to follow the lead."


@dataclass(frozen=True, kw_only=True)
class Leader(Entry):
    range_prefixes = {"leader_wins": ""}

    players: int
    round: int  # the lap, one turn each
    leader_wins: Estimate
    games: int
    still_playing: float


@dataclass(frozen=True, kw_only=True)
class Suspense(Entry):
    players: int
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

    def share_of_games(count: float) -> Estimate:
        return wilson(count / max(games, 1), games)

    return Suspense(
        players=job.match.players,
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
    return Words(findings, legend=[TIES], cautions=cautions)


def _headline(found: Drama) -> str:
    shares = [each.halfway_leader_wins.value for each in found.suspense]
    known = [share for share in shares if not math.isnan(share)]
    if not known:
        return "No finished game lasted past its first lap"
    return f"The leader at halfway goes on to win {span(known, lambda share: percent(share, 0))} of games"


def _margin_text(margins: Sequence[float], unit: str) -> str:
    amount = span(margins, "{:.0f}".format)
    return f"1 {unit.removesuffix('s')}" if amount == "1" else f"{amount} {unit}"


def _sentence(suspense: Suspense, unit: str) -> str:
    share, chance = suspense.halfway_leader_wins.value, 1 / suspense.players
    if math.isnan(share):
        return "no finished game lasted past its first lap."
    settled = (share - chance) / (1 - chance)
    verdict = next((words for least, words in VERDICTS if settled > least), "open at halfway")
    margin = _margin_text([suspense.median_margin.value], unit)
    return (
        f"{verdict}. {_winners_at_halfway(suspense)} "
        f"The typical winning margin is {margin}, and the lead changes {suspense.lead_changes.value:.1f} times."
    )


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
        Column("halfway_leader_wins", tables.SHARE, with_range=True),
        Column("comebacks", tables.SHARE),
        Column("margin", tables.AMOUNT, "Mean margin"),
        Column("lead_changes", tables.AMOUNT),
    ]
    return [
        Table(
            "leader", found.leaders, "The leader after each lap", lap_columns, rank=1, in_terminal=False, folded=True
        ),
        Table("drama", found.suspense, "Drama", columns),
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
        finding=_headline(found),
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
