"""What does my house rule change?"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Unpack

import numpy as np

from saladlab.analysis.answer import Answer, Brief, Question, Words
from saladlab.analysis.budget import affordable, new_job
from saladlab.analysis.compare.charts import before_and_after_plot, ranking_plot
from saladlab.analysis.compare.measure import (
    PAIR,
    Difference,
    count_comparisons,
    differences,
    share_half_width,
)
from saladlab.analysis.compare.results import Variant, fairest_first, ranked, variant_of
from saladlab.analysis.compare.variant_words import (
    certainty_sentence,
    headline,
    outcome_of,
    price_sentence,
    runner_up_sentence,
    seats_sentence,
)
from saladlab.analysis.compare.words import largest_changes, sentences
from saladlab.analysis.entries import Row
from saladlab.analysis.measures import robustness
from saladlab.analysis.measures.robustness import Check, CheckWith
from saladlab.analysis.metrics import GAP, LEAST_FRACTION, LEAST_SHARE, MEAN_LENGTH, SHARE, SHARED_WINS
from saladlab.analysis.options import check_option, margin_option, read_margin
from saladlab.analysis.wording import plots, tables
from saladlab.analysis.wording.checks import check_counts, checks_table, mark_column, marks_legend, second_column
from saladlab.analysis.wording.phrases import points
from saladlab.analysis.wording.tables import Column, Table
from saladlab.errors import InputError
from saladlab.runs.lab import Job, Lab
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.model import Scenario
from saladlab.scenario.settings import Settings
from saladlab.stats.fairness import DEFAULT_MARGIN, seat_comparisons
from saladlab.words import percent

HOUSE_RULE_SETTINGS = ("preset", "rules", "rule_files", "deck", "cards")
# What each flag is called in a variant's name.
FLAG_WORDS = {
    "--preset": "preset ",
    "--deck": "deck ",
    "--rule": "",
    "--rule-file": "",
    "--card": "",
}
MOST_BRIEF_DETAILS = 3
MOST_BRIEF_RANKING = 3.3  # inches: a taller chart of all the variants would not fit the page


@dataclass(frozen=True)
class Comparison:
    """Every variant against the baseline, at every player count."""

    differences: list[Difference]
    variants: list[Variant]  # at each player count, the fairest first
    shares_deals: bool
    check_bots: list[str] = field(default_factory=list)
    checks: list[Check] = field(default_factory=list)

    @property
    def ranking(self) -> list[list[Variant]]:
        """Each variant with its player counts, the fairest first."""
        return fairest_first(self.variants)


def compare(
    source: Source,
    *others: Source,
    margin: float | str | None = None,
    check_with: CheckWith = None,
    **settings: Unpack[Settings],
) -> Answer:
    """Variants against a baseline on the same deals. Tables: `differences` and `variants`.

    One source is held against itself plus `preset`, `rules`, `rule_files`, `deck` and `cards`, and against its own
    variants. With several, the first is the baseline and those settings apply to all. Seats are fair within
    `margin` percentage points (2 by default) of an even share. `check_with` adds `change_checks`.
    """
    tolerance = read_margin(margin)
    typed: Any = settings
    house_rules: Any = {name: typed[name] for name in HOUSE_RULE_SETTINGS if typed.get(name) and not others}
    common: Any = {name: value for name, value in settings.items() if name not in house_rules}
    given = [open_source(each, **common) for each in (source, *others)]
    scenarios = [variant for scenario in given for variant in (scenario, *scenario.variants.values())]
    asked = given[0].changed(**house_rules)
    if house_rules:
        scenarios[0] = scenarios[0].trusting(asked)
        scenarios.append(replace(asked, name=_variant_name(asked.flags[len(given[0].flags) :])))
    if len(scenarios) < 2:
        raise InputError(
            "there is nothing to compare. Add a house rule (--rule, --rule-file, --preset, --deck or --card), "
            "a second source, or [variants] in the scenario."
        )
    scenarios = aligned(scenarios)
    seconds = robustness.second_opinions(scenarios[0], check_with)
    repeats = [[robustness.played_by(scenario, second.bots) for scenario in scenarios] for second in seconds]
    with Lab(settings) as lab:
        comparison, jobs = play_comparison(lab, scenarios, tolerance)
        agains = {repeat[0].describe_bots(): play_comparison(lab, repeat)[0] for repeat in repeats}
    if agains:
        comparison = _checked(comparison, agains)
    command = asked.command("compare", margin_option(tolerance) + check_option(check_with, seconds), given[1:])
    return QUESTION.answer(comparison, scenarios[0], jobs, others=scenarios[1:], command=command)


def _variant_name(flags: Sequence[str]) -> str:
    """'preset printed, take=1', from flags that each have a value."""
    return ", ".join(FLAG_WORDS[flag] + value for flag, value in zip(flags[::2], flags[1::2], strict=True))


def aligned(scenarios: Sequence[Scenario]) -> list[Scenario]:
    """With distinct names, the same player counts, and the baseline's seed unless their games are stored."""
    baseline = scenarios[0]
    if any(scenario.game is not baseline.game for scenario in scenarios):
        raise InputError("these are different games, so there is nothing to compare deal by deal.")
    fixed = [set(counts) for scenario in scenarios if (counts := scenario.fixed_players)]
    players = tuple(sorted(set.intersection(*fixed))) if fixed else baseline.player_counts
    if not players:
        raise InputError("these have no player count in common. Choose one with --players.")
    names = [scenario.name for scenario in scenarios]
    names = [scenario.source if names.count(scenario.name) > 1 else scenario.name for scenario in scenarios]
    names = [f"{name} ({index + 1})" if name in names[:index] else name for index, name in enumerate(names)]
    return [
        replace(scenario, name=name, players=players, seed=scenario.seed if scenario.run else baseline.seed)
        for scenario, name in zip(scenarios, names, strict=True)
    ]


def play_comparison(
    lab: Lab, scenarios: Sequence[Scenario], margin: float = DEFAULT_MARGIN
) -> tuple[Comparison, list[Job]]:
    """Each of the other scenarios against the first."""
    baseline, *variants = scenarios
    baselines = baseline.matches()
    pairs = [(variant, pair) for variant in variants for pair in zip(baselines, variant.matches(), strict=True)]
    default = affordable([match for _, pair in pairs for match in pair])
    jobs = [
        new_job(baseline, pair, [PAIR], default, partial(share_half_width, pair[0]), [variant])
        for variant, pair in pairs
    ]
    lab.run(jobs)
    comparisons, verdicts = count_comparisons(jobs), len(jobs) + len(baselines)
    found = [
        variant_of(job, differences(variant.name, job, comparisons), margin, verdicts)
        for (variant, _), job in zip(pairs, jobs, strict=True)
    ]
    # Shared wins are a price, and have their column among the variants.
    changes = [change for each in found for metric, change in each.changes.items() if metric != SHARED_WINS.name]
    return Comparison(changes, ranked(found), all(variant.seed == baseline.seed for variant in variants)), jobs


def _checked(comparison: Comparison, agains: Mapping[str, Comparison]) -> Comparison:
    """`differences` takes the first of the second bots."""
    changes = comparison.differences
    comparisons = sum(change.matters for change in changes)
    by_bot = [
        [_check(change, other, bot, comparisons) for change, other in zip(changes, again.differences, strict=True)]
        for bot, again in agains.items()
    ]
    marked = [
        replace(change, check_difference=check.second, check=check.check)
        for change, check in zip(changes, by_bot[0], strict=True)
    ]
    checks = [check for own in by_bot for check in own if check.check]
    return replace(comparison, differences=marked, check_bots=list(agains), checks=checks)


def _check(change: Difference, other: Difference, bot: str, comparisons: int) -> Check:
    """Only a change that matters is a claim."""
    allowed_for = seat_comparisons(change.players) if change.seat else 1
    figures = change.difference, other.difference
    check = Check.of(change.words, bot, *figures, change.unit, change.least, comparisons, allowed_for)
    return replace(check, players=change.players, variant=change.variant, check=check.check if change.matters else "")


def _words(comparison: Comparison) -> Words:
    changes, ranking = comparison.differences, comparison.ranking
    findings = sentences(ranking, comparison.checks)
    lead = _lead(ranking)
    if len(ranking) > 1 or len(findings) > 1:
        findings.insert(0, lead)
    savings = [change.variance_saved for change in changes if change.seat == 1 and change.variance_saved > 0]
    cautions = []
    if not comparison.shares_deals:
        cautions.append("The runs have different seeds, so they share no deals and the intervals are wider.")
    elif savings:
        worth = f"{np.median(savings):.1f} times as many games"
        cautions.append(f"Variance saved: on win shares, shared deals were worth {worth}.")
    tolerance = f"{points(LEAST_SHARE)} (or {percent(LEAST_FRACTION, 0)} of a length, score or margin)"
    legend = [
        f"A figure has changed if it surely moved, by about {tolerance} or more, and is the same if it surely moved "
        "less. That allows for how many figures there are, so it asks for more than one range that misses zero."
    ]
    if comparison.checks:
        legend.append(marks_legend(tolerance))
    return Words(
        findings + check_counts(comparison.check_bots, comparison.checks),
        legend=legend,
        cautions=cautions,
        highlights=[lead, *(f"{change}." for change in largest_changes(changes))],
    )


def _lead(ranking: Sequence[Sequence[Variant]]) -> str:
    best = ranking[0]
    return _joined(f"{headline(ranking)}.", seats_sentence(best), price_sentence(best), runner_up_sentence(ranking))


def _joined(*some_sentences: str) -> str:
    return " ".join(filter(None, some_sentences))


def _level_style(row: Row) -> tables.Style:
    if row["metric"] == GAP.name:
        return tables.GAP
    return tables.SHARE if row["unit"] == SHARE else tables.FINE


def _difference_style(row: Row) -> tables.Style:
    return tables.SHARE_CHANGE if row["unit"] == SHARE else tables.FINE_CHANGE


def _tables(comparison: Comparison) -> list[Table]:
    names = {change.metric: change.words for change in comparison.differences}
    columns = [
        tables.PLAYERS,
        Column("variant"),
        Column("metric", wording=lambda metric: names[metric]),
        Column("baseline", _level_style),
        Column("value", _level_style),
        Column("difference", _difference_style, with_range=True),
        Column("finding"),
        mark_column(comparison.check_bots),
        second_column("check_difference", _difference_style, comparison.check_bots),
        Column("variance_saved", replace(tables.AMOUNT, unit="x")),
    ]
    found = [Table("differences", comparison.differences, "What changed", columns, rank=1), _variants_table(comparison)]
    if comparison.check_bots:
        checks = checks_table("change_checks", "Second opinions", comparison.checks, _difference_style)
        found.append(checks if len(comparison.check_bots) > 1 else replace(checks, columns=()))
    return found


def _variants_table(comparison: Comparison) -> Table:
    columns = [
        tables.PLAYERS,
        Column("rank"),
        Column("variant"),
        tables.VERDICT,
        tables.SEAT_GAP,
        Column("baseline_gap", tables.GAP, "Before"),
        Column("length_ratio", replace(tables.FINE, unit="x"), "Length"),
        *(tables.metric_column(each) for each in comparison.variants[0].side_effects if each is not MEAN_LENGTH),
    ]
    return Table("variants", comparison.variants, "Where each variant ends up", columns)


def compare_plot(comparison: Comparison) -> plots.Plot:
    return ranking_plot(comparison.ranking)


def _charts(comparison: Comparison) -> list[plots.Plot]:
    return [before_and_after_plot(comparison.ranking[0]), compare_plot(comparison)]


def _brief(comparison: Comparison) -> Brief:
    ranking = comparison.ranking
    best, *others = ranking
    seats, every_variant = _charts(comparison)
    details = [f"{outcome_of(own)}." for own in others]
    details = details or [f"{change}." for change in largest_changes(comparison.differences)]
    checks = check_counts(comparison.check_bots, comparison.checks)
    return Brief(
        question="Which variant is fairest?" if others else "What does this variant change?",
        answer=_joined(f"{headline(ranking)}.", seats_sentence(best)),
        charts=[seats, every_variant] if others and every_variant.height <= MOST_BRIEF_RANKING else [seats],
        price=price_sentence(best),
        certainty=_joined(certainty_sentence(best), runner_up_sentence(ranking), *checks),
        details=details[:MOST_BRIEF_DETAILS],
    )


QUESTION = Question("compare", "What changed?", _words, _tables, _charts, brief=_brief)
