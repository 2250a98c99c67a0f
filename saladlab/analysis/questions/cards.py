"""Which cards are too strong or dead?"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Unpack

import numpy as np

from saladlab.analysis.answer import Answer, Question, Words, games_played
from saladlab.analysis.entries import Entry
from saladlab.analysis.measures import robustness
from saladlab.analysis.measures.card_pools import POOLS, check_pools, check_value
from saladlab.analysis.measures.card_uses import descriptive_measures, ratios
from saladlab.analysis.measures.card_values import families, value_effects, valuing_jobs, win_effects
from saladlab.analysis.measures.robustness import Check, CheckWith
from saladlab.analysis.measures.seat_checks import Played
from saladlab.analysis.measures.sizing import USUAL_GAMES
from saladlab.analysis.options import check_option
from saladlab.analysis.wording import plots, tables
from saladlab.analysis.wording.card_checks import (
    CardChecks,
    check_findings,
    check_legend,
    check_tables,
    expert_findings,
)
from saladlab.analysis.wording.checks import check_counts, mark_column, second_column
from saladlab.analysis.wording.phrases import roughly, value_text
from saladlab.analysis.wording.tables import Column, Table
from saladlab.engine.deck import Deck
from saladlab.engine.game import Game
from saladlab.runs.lab import Job, Lab
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.model import Scenario
from saladlab.scenario.settings import Settings
from saladlab.stats.effects import averaged
from saladlab.stats.intervals import Estimate
from saladlab.words import counted, listing, player_counts

DESCRIPTIVE = "Pick rate, points and wins when held are descriptive: they show what happened, not what a card causes."
VALUE_KEY = "Causal value at the opening, averaged over player counts. Whiskers are 95% intervals."
FLAG_LOOKS = {
    "strong": ("Strong", plots.Look(plots.RED, "^")),
    "": ("Not flagged", plots.Look(plots.GREY, "o")),
    "weak": ("Weak", plots.Look(plots.BLUE, "v")),
}
EXTREMES = 10  # cards charted from each end
NAMED_EXTREMES = 3


@dataclass(frozen=True, kw_only=True)
class Worth(Entry):
    """Of a card or a family, at one player count or averaged over them."""

    range_prefixes = {"value": ""}

    players: int | None = None
    card: str | None = None
    family: str
    text: str | None = None
    value: Estimate
    flag: str
    win_change: Estimate
    deals: int
    pick_rate: float | None = None
    points: float | None = None
    win_when_held: float | None = None
    check_value: Estimate | None = None
    check: str | None = None

    @property
    def name(self) -> str:
        if self.card is None:
            return self.family
        return self.card if self.card == self.text else f"{self.card} [{self.text}]"


@dataclass(frozen=True)
class CardValues:
    game: Game
    games: dict[int, int]  # by player count
    cards: list[Worth]
    families: list[Worth]
    overall: list[Worth]
    overall_families: list[Worth]
    checks: CardChecks = field(default_factory=CardChecks)


def cards(source: Source, *, check_with: CheckWith = None, **settings: Unpack[Settings]) -> Answer:
    """Each card's causal value, flagged strong or weak.

    Tables: `cards` and `families` by player count, and `overall` and `overall_families` averaged over them.
    `check_with` adds `pool_checks` and `card_checks`.
    """
    scenario = open_source(source, **settings)
    seconds = robustness.second_opinions(scenario, check_with)
    with Lab(settings) as lab:
        experiments = _experiments(scenario, pooled=bool(seconds))
        ordinary = _play(lab, scenario, experiments)
        opinions = [(second, _experiments(second, pooled=True)) for second in seconds]
        lab.run([job for _, jobs in opinions for job in jobs])
    values = card_values(scenario, experiments, ordinary)
    if opinions:
        values = _with_cards_checked(with_pools_checked(values, scenario, experiments, opinions), opinions)
    return QUESTION.answer(values, scenario, [*experiments, *ordinary], options=check_option(check_with, seconds))


def _experiments(scenario: Scenario, pooled: bool) -> list[Job]:
    jobs = valuing_jobs(scenario)
    return [replace(job, measures=(*job.measures, POOLS)) for job in jobs] if pooled else jobs


def _play(lab: Lab, scenario: Scenario, experiments: Sequence[Job]) -> list[Job]:
    """Play the experiments that value cards, and return the ordinary games that describe them."""
    ordinary = []
    for experiment, match in zip(experiments, scenario.matches(), strict=True):
        measures = tuple(descriptive_measures(scenario))
        if experiment.match == match:
            experiment.measures += measures
            ordinary.append(experiment)
        else:
            games = experiment.games if scenario.games or scenario.run else min(experiment.games, USUAL_GAMES)
            ordinary.append(Job((match,), measures, games, experiment.runs))
    lab.run(list(dict.fromkeys([*experiments, *ordinary])))
    return ordinary


def card_values(scenario: Scenario, experiments: Sequence[Job], ordinary: Sequence[Job]) -> CardValues:
    def for_each_count(by: str) -> list[Worth]:
        return [
            replace(worth, players=experiment.match.players)
            for experiment, plain in zip(experiments, ordinary, strict=True)
            for worth in _worths(scenario, [experiment], [plain], by)
        ]

    return CardValues(
        scenario.game,
        games_played([*experiments, *ordinary]),
        cards=for_each_count("card"),
        families=for_each_count("family"),
        overall=_worths(scenario, experiments, ordinary, "card"),
        overall_families=_worths(scenario, experiments, ordinary, "family"),
    )


def _worths(scenario: Scenario, experiments: Sequence[Job], ordinary: Sequence[Job], by: str) -> list[Worth]:
    """Of each card or family in play, averaged over these jobs."""
    catalogue, family_names = scenario.deck.catalogue, families(scenario.deck)
    if by == "card":
        members = np.eye(len(catalogue), dtype=int)
    else:
        members = np.array([[card.family == name for card in catalogue] for name in family_names], int)
    values = averaged([value_effects(job.tally, by) for job in experiments])
    wins = averaged([win_effects(job.tally, by) for job in experiments])
    flags = values.flags(scenario.game.valuing.least)
    tallies = [job.tally for job in ordinary]
    pick_rates = ratios(tallies, members, "picks", "chances")
    held_points = ratios(tallies, members, "held_points", "held")
    held_wins = ratios(tallies, members, "held_wins", "held")
    worths = []
    for group in np.flatnonzero(members @ _in_play(scenario.deck, experiments)).tolist():
        card = catalogue[group] if by == "card" else None
        worth = Worth(
            card=card.id if card else None,
            family=card.family if card else family_names[group],
            text=card.text if card else None,
            value=values.estimate(group),
            flag=flags[group],
            win_change=wins.estimate(group),
            deals=int(values.deals[group]),
            pick_rate=pick_rates[group],
            points=held_points[group],
            win_when_held=held_wins[group],
        )
        worths.append(worth)
    return worths


def _in_play(deck: Deck, jobs: Sequence[Job]) -> np.ndarray:
    """1 for each card of the catalogue that any of the jobs plays with."""
    in_play = np.zeros(len(deck.catalogue), int)
    for job in jobs:
        setup = job.match.setup[0]
        in_play[setup.label[: setup.cards]] = 1
    return in_play


def with_pools_checked(
    values: CardValues, scenario: Scenario, experiments: Sequence[Job], opinions: Sequence[Played]
) -> CardValues:
    flagged = {worth.card for worth in values.overall if worth.flag}
    samples = {second.describe_bots(): games_played(jobs) for second, jobs in opinions}
    pooled = [
        check for second, jobs in opinions for check in check_pools(experiments, jobs, second.describe_bots(), flagged)
    ]
    expert = robustness.expert_among([second for second, _ in opinions], scenario)
    return replace(values, checks=CardChecks(samples, pooled, expert=expert, first_bots=scenario.describe_bots()))


def _with_cards_checked(values: CardValues, opinions: Sequence[Played]) -> CardValues:
    """The cards' own tables take the first of the second bots."""
    agains = {second.describe_bots(): card_values(second, jobs, jobs) for second, jobs in opinions}
    singles = [
        check
        for bot, again in agains.items()
        for check in _checks(values.game, values.overall, again.overall, bot)
        if check.check
    ]
    bot, again = next(iter(agains.items()))

    def marked(worths: Sequence[Worth], others: Sequence[Worth]) -> list[Worth]:
        pairs = zip(worths, _checks(values.game, worths, others, bot), strict=True)
        return [replace(worth, check_value=check.second, check=check.check) for worth, check in pairs]

    return replace(
        values,
        cards=marked(values.cards, again.cards),
        families=marked(values.families, again.families),
        overall=marked(values.overall, again.overall),
        overall_families=marked(values.overall_families, again.overall_families),
        checks=replace(values.checks, singles=singles),
    )


def _checks(game: Game, worths: Sequence[Worth], others: Sequence[Worth], bot: str) -> list[Check]:
    """Only a flag is a claim."""
    looks = sum(1 for worth in worths if worth.flag)
    checks = []
    for worth, other in zip(worths, others, strict=True):
        check = check_value(game, worth.name, bot, worth.value, other.value, looks)
        checks.append(check if worth.flag else replace(check, check=""))
    return checks


def _words(values: CardValues) -> Words:
    game = values.game
    joiner = "averaged over" if len(values.games) > 1 else "with"
    opening = f"{_headline(values.overall)}, {joiner} {player_counts(values.games)}."
    leading = expert_findings(values.checks)
    if leading:
        opening = f"With {values.checks.first_bots}: {opening}"
    findings, highlights = [*leading, opening], [*leading, opening]
    for flag, superlative in (("strong", "Strongest"), ("weak", "Weakest")):
        if flagged := _flagged(values.overall, flag)[:NAMED_EXTREMES]:
            names = listing(f"{each.name} at {value_text(game, each.value.value)}" for each in flagged)
            extremes = f"{superlative} against the average card: {names}."
            findings.append(extremes)
            highlights.append(extremes)
        if flagged := _flagged(values.overall_families, flag):
            names = listing(f"{each.name} ({value_text(game, each.value.value)})" for each in flagged)
            findings.append(f"{flag.capitalize()} as a family: {names}.")
    findings += _too_few_games(values)
    findings += check_findings(values.checks)
    if counts := check_counts(values.checks.bots, values.checks.pools, "card group"):
        highlights.append(" ".join(counts))
    legend = [game.valuing.meaning, DESCRIPTIVE, *check_legend(game, values.checks)]
    return Words(findings, legend=legend, highlights=highlights)


def _flagged(worths: Sequence[Worth], flag: str) -> list[Worth]:
    """Furthest from the average first."""
    return sorted((worth for worth in worths if worth.flag == flag), key=lambda worth: -abs(worth.value.value))


def _headline(worths: Sequence[Worth]) -> str:
    strong, weak = len(_flagged(worths, "strong")), len(_flagged(worths, "weak"))
    if not strong and not weak:
        return f"None of the {counted(len(worths), 'card')} is clearly strong or weak"
    verb = "is" if strong == 1 else "are"
    return f"Of {counted(len(worths), 'card')}, {strong} {verb} clearly strong and {weak} clearly weak"


def _too_few_games(values: CardValues) -> list[str]:
    least = values.game.valuing.least
    widths = [worth.value.high - worth.value.value for worth in values.overall]
    width = float(np.median(np.nan_to_num(widths, nan=math.inf)))
    if width <= least:
        return []
    needed = max(values.games.values()) * (1.5 * width / least) ** 2
    advice = f"about {roughly(needed, 1)}" if math.isfinite(needed) else "many more"
    return [f"These are too few games to show any but the largest differences: play {advice}."]


def _tables(values: CardValues) -> list[Table]:
    style, bots = tables.value_style(values.game), values.checks.bots
    figures = [Column("value", style, with_range=True), Column("flag")]
    figures += [mark_column(bots), second_column("check_value", style, bots)]
    if values.game.valuing.by_margin:  # or else it is the value itself
        figures.append(Column("win_change", tables.SHARE_CHANGE))
    figures += [
        Column("pick_rate", tables.SHARE, "Picked*"),
        Column("points", tables.AMOUNT, "Points*"),
        Column("win_when_held", tables.SHARE, "Wins when held*"),
    ]
    card_columns = [Column("card"), Column("text"), *figures]
    by_count = [tables.PLAYERS, *card_columns] if len(values.games) > 1 else []
    family_columns = [Column("family"), *figures]
    return [
        Table(
            "cards",
            values.cards,
            "Cards by player count (* descriptive)",
            by_count,
            rank=2,
            in_terminal=False,
            folded=True,
            searchable=True,
        ),
        Table("families", values.families),
        Table(
            "overall",
            values.overall,
            "Cards (* descriptive)",
            card_columns,
            rank=1,
            searchable=True,
            largest_first="value",
        ),
        Table(
            "overall_families",
            values.overall_families,
            "Families (* descriptive)",
            family_columns,
            largest_first="value",
        ),
        *check_tables(values.game, values.checks),
    ]


def _ranked(worths: Sequence[Worth]) -> list[Worth]:
    return sorted(worths, key=lambda worth: -np.nan_to_num(worth.value.value))


def _line_height(lines: int) -> float:
    if lines > plots.MOST_ROOMY_LINES:
        return 0.17
    return 0.22 if lines > 9 else 0.32


def _values_plot(game: Game, name: str, finding: str, worths: Sequence[Worth], key: str = VALUE_KEY) -> plots.Dots:
    series = []
    for flag, (label, look) in FLAG_LOOKS.items():
        if places := [index for index, worth in enumerate(worths) if worth.flag == flag]:
            series.append(plots.Series([worths[index].value for index in places], label, look, places))
    scale, unit = plots.value_axis(game)
    return plots.Dots(
        name=name,
        finding=finding,
        key=key,
        entries=worths,
        height=1.2 + len(worths) * _line_height(len(worths)),
        labels=[worth.name for worth in worths],
        series=series,
        axis_label=f"Against the average card ({unit})",
        scale=scale,
    )


def cards_plot(values: CardValues) -> plots.Plot:
    """The strongest and weakest cards."""
    worths, key = _ranked(values.overall), VALUE_KEY
    if len(worths) > 2 * EXTREMES:
        worths = worths[:EXTREMES] + worths[-EXTREMES:]
        key = f"The {EXTREMES} highest and {EXTREMES} lowest. {VALUE_KEY}"
    return _values_plot(values.game, "cards", _headline(values.overall), worths, key)


def every_card_plot(values: CardValues) -> plots.Plot:
    plot = _values_plot(values.game, "every-card", _headline(values.overall), _ranked(values.overall))
    return replace(plot, folded_under="Chart of every card")


def families_plot(values: CardValues) -> plots.Plot:
    worths = _ranked(values.overall_families)
    finding = "No family of cards is clearly strong or weak"
    if any(worth.flag for worth in worths):
        finding = f"The strongest family of cards is “{worths[0].family}”, and the weakest “{worths[-1].family}”"
    return _values_plot(values.game, "families", finding, worths)


def _charts(values: CardValues) -> Iterator[plots.Plot]:
    yield cards_plot(values)
    yield families_plot(values)
    if len(values.overall) > 2 * EXTREMES:
        yield every_card_plot(values)


QUESTION = Question("cards", "Which cards are too strong or dead?", _words, _tables, _charts)
