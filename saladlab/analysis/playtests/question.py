"""Does it match our table?"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Unpack

from saladlab.analysis.answer import Answer, Brief, Question, Words
from saladlab.analysis.entries import by_players
from saladlab.analysis.measures.standings import SEATS
from saladlab.analysis.measures.wins import play
from saladlab.analysis.playtests import nearest_bot as likeness
from saladlab.analysis.playtests import words as sentences
from saladlab.analysis.playtests.differences import DIFFERS, MeanStanding, SeatWins, differences
from saladlab.analysis.playtests.measure import PADS
from saladlab.analysis.playtests.nearest_bot import Likeness
from saladlab.analysis.playtests.pace import Pace, pace
from saladlab.analysis.playtests.usage import Usage, usable_plays
from saladlab.analysis.wording import plots, tables
from saladlab.analysis.wording.tables import Column, Table
from saladlab.engine.game import Standing
from saladlab.errors import InputError
from saladlab.runs.lab import Lab
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.model import Scenario
from saladlab.scenario.settings import Settings
from saladlab.stats.intervals import Estimate

MOST_PRINTED_ROWS = 10  # of those skipped
MOST_ROWS_ON_A_PAGE = 1000


@dataclass(frozen=True)
class Playtests:
    standing: Standing
    usage: Usage
    seats: list[SeatWins]
    means: list[MeanStanding]
    paces: list[Pace]
    bots: list[Likeness]
    why_no_bots: str


def playtests(
    file: str | Path,
    against: Source,
    *,
    game: str | int | Sequence[str | int] | None = None,
    **settings: Unpack[Settings],
) -> Answer:
    """A table's own plays beside the simulation.

    `game` is the name or BoardGameGeek id under which the log has the game, or several, if it is not the usual one.
    Tables: `playtests`, `scores`, `pace`, `resemblance`, `used`, `left_out` and `skipped`.
    """
    names = [str(name) for name in ([game] if isinstance(game, str | int) else game or ())]
    scenario = open_source(against, **settings)
    usage = usable_plays(file, scenario, names)
    scenario = scenario.changed(players=list(usage.plays))
    with Lab(settings) as lab:
        jobs = play(lab, scenario, [SEATS, PADS])
        if stalled := [job.match.players for job in jobs if not job.tally["finished"]]:
            raise InputError(
                f"no simulated game with {stalled[0]} players was finished, so there is nothing to compare with."
            )
        bots, why_no_bots = _resemblance(lab, scenario, usage)
    seats, means = differences(jobs, usage.plays)
    paces = [each for job in jobs if (each := pace(job, usage.plays[job.match.players]))]
    found = Playtests(scenario.game.standing, usage, seats, means, paces, bots, why_no_bots)
    options = [word for name in names for word in ("--game", name)]
    command = scenario.command("playtests", options, before_source=[str(file), "--against"])
    return QUESTION.answer(found, scenario, jobs, command=command)


def _resemblance(lab: Lab, scenario: Scenario, usage: Usage) -> tuple[list[Likeness], str]:
    """How like each bot the table is, or why that cannot be said."""
    real = likeness.scores_to_compare(usage.plays)
    if not real:
        return [], (
            f"It takes {likeness.FEWEST_PLAYS} scored plays, at player counts with {likeness.FEWEST_AT_A_COUNT} "
            "or more each, to say which bot your table resembles."
        )
    try:
        return likeness.likenesses(list(real.values()), likeness.play_bots(lab, scenario, real)), ""
    except InputError as error:
        return [], f"Which bot your table resembles is left out: {error}"


def _headline(found: Playtests) -> str:
    return f"{sentences.headline(found.usage, found.seats, found.means, found.standing.name)}."


def _words(found: Playtests) -> Words:
    usage, standing = found.usage, found.standing
    findings = [_headline(found)]
    findings += sentences.usage_sentences(usage)
    if not found.seats:
        findings.append("No play shows who went first, so there is no verdict on seats. Row order is not seat order.")
    seats = by_players(found.seats)
    for players in usage.plays:
        if players in seats:
            findings.append(sentences.seat_sentence(seats[players]))
        findings += [sentences.mean_sentence(mean, standing.unit) for mean in found.means if mean.players == players]
        findings += [sentences.pace_sentence(each) for each in found.paces if each.players == players]
    if found.bots:
        findings.append(sentences.likeness_sentence(found.bots))
    return Words(findings, cautions=_cautions(found))


def _cautions(found: Playtests) -> list[str]:
    usage = found.usage
    cautions = list(usage.remarks)
    if any(0 < win < 1 for own in usage.plays.values() for one in own if one.seats_known for win in one.wins or ()):
        cautions.append("Tied plays with no single marked winner count as shared wins.")
    if found.means and found.why_no_bots:
        cautions.append(found.why_no_bots)
    if found.paces:
        cautions.append("The pace includes any setting up that was timed. `length` takes it as --seconds-per-turn.")
    if len(usage.skipped) > MOST_PRINTED_ROWS:
        cautions.append("Everything left out is listed in the table `skipped`, which --json and --out give.")
    return cautions


def _tables(found: Playtests) -> list[Table]:
    plays = Column("plays", tables.COUNT)
    judged = [tables.VERDICT, Column("more_plays", tables.COUNT)]
    wins = [plays, Column("wins", tables.Style(".6g")), tables.WIN_SHARE, Column("simulated", tables.SHARE)]
    means = [plays, tables.MEAN, Column("simulated_mean", tables.AMOUNT, "Simulated")]
    pace_columns = [
        Column("minutes", tables.AMOUNT),
        Column("turns", tables.AMOUNT),
        Column("minutes_per_turn", tables.FINE, "Minutes a turn", with_range=True),
    ]
    likeness_columns = [
        Column("mean", tables.AMOUNT, "Your mean"),
        Column("simulated_mean", tables.AMOUNT, "Bot's mean"),
        Column("spread", tables.AMOUNT, "Your spread"),
        Column("simulated_spread", tables.AMOUNT, "Bot's spread"),
    ]
    return [
        Table("playtests", found.seats, "Wins by seat", [tables.PLAYERS, tables.SEAT, *wins, *judged]),
        Table("scores", found.means, "At the end", [tables.PLAYERS, *means, *judged]),
        Table("pace", found.paces, "Pace", [tables.PLAYERS, plays, *pace_columns]),
        Table("resemblance", found.bots, "Which bot you resemble", [Column("bot"), *likeness_columns, tables.VERDICT]),
        *_usage_tables(found.usage),
    ]


def _usage_tables(usage: Usage) -> list[Table]:
    """A short list of skipped rows is printed whole, and a long one as a count for each cause."""
    counts = [
        Column(name, tables.COUNT)
        for name in ("plays", "with_seats", "with_starter_only", "with_scores", "with_minutes")
    ]
    causes = [Column("cause"), Column("plays", tables.COUNT), Column("first_row"), Column("example", heading="Reason")]
    rows = [Column("row"), Column("play"), Column("reason")] if len(usage.skipped) <= MOST_ROWS_ON_A_PAGE else []
    is_short = len(usage.skipped) <= MOST_PRINTED_ROWS
    return [
        Table("used", usage.used, "Plays used", [tables.PLAYERS, *counts], in_terminal=False),
        Table("left_out", usage.left_out, "Plays left out", causes, in_terminal=not is_short),
        Table("skipped", usage.skipped, "Skipped rows", rows, in_terminal=is_short, folded=not is_short),
    ]


def _any_differs(rows: Sequence[SeatWins | MeanStanding]) -> bool:
    return any(row.judgement.verdict == DIFFERS for row in rows)


def _extent(rows: Sequence[SeatWins | MeanStanding]) -> str:
    return "more" if _any_differs(rows) else "no more"


def playtests_plot(found: Playtests) -> plots.Plot:
    """Wins by seat; for a log without seats, the scores."""
    charts = _charts(found)
    if not charts:
        raise InputError("these plays have no seats and too few scores for a chart.")
    return charts[0]


def _seats_plot(seats: Sequence[SeatWins]) -> plots.Plot:
    plays = sum(seat.plays for seat in seats if seat.seat == 1)
    return plots.SeatBars(
        name="playtests",
        finding=f"Your table's wins by seat differ from the simulation by {_extent(seats)} than chance",
        key=plots.EVEN_SHARE_KEY,
        entries=seats,
        seats=[(seat.players, seat.seat) for seat in seats],
        series=[
            plots.Series([seat.win_share for seat in seats], f"Your table ({plays:,} plays)", plots.Look(plots.ORANGE)),
            plots.Series([seat.simulated for seat in seats], "Simulated", plots.Look(plots.BLUE)),
        ],
    )


def _scores_plot(means: Sequence[MeanStanding], unit: str) -> plots.Plot:
    gaps = [Estimate(*(value - mean.simulated_mean for value in mean.mean)) for mean in means]
    return plots.Dots(
        name="playtest-scores",
        finding=f"Your table's {unit} at the end differ from the simulation by {_extent(means)} than chance",
        key="Whiskers are 95% intervals, each taken alone; the dashed line is the simulation.",
        entries=means,
        labels=[f"{mean.players} players ({mean.plays:,} plays)" for mean in means],
        series=[plots.Series(gaps, look=plots.Look(plots.ORANGE))],
        axis_label=f"{unit.capitalize()} a player, above the bots",
        height=1.2 + 0.35 * len(means),
    )


def _charts(found: Playtests) -> list[plots.Plot]:
    charts = []
    if found.seats:
        charts.append(_seats_plot(found.seats))
    if means := [mean for mean in found.means if mean.plays > 1]:
        charts.append(_scores_plot(means, found.standing.unit))
    return charts


def _brief(found: Playtests) -> Brief:
    """With the chart of the scores if only they differ."""
    charts = _charts(found)
    only_scores_differ = _any_differs(found.means) and not _any_differs(found.seats)
    return Brief(
        answer=_headline(found),
        charts=charts[-1:] if only_scores_differ else charts[:1],
        certainty=" ".join(sentences.usage_sentences(found.usage)),
        details=[sentences.likeness_sentence(found.bots)] if found.bots else [],
    )


QUESTION = Question("playtests", "Does it match our table?", _words, _tables, _charts, brief=_brief)
