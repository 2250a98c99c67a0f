"""What does my house rule change?"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Unpack

import numpy as np

from saladlab.analysis.answer import Answer, Question, Words
from saladlab.analysis.entries import Row, grouped
from saladlab.analysis.measures import robustness
from saladlab.analysis.measures.differences import PAIR, Difference, differences, share_half_width
from saladlab.analysis.measures.sizing import affordable, new_job
from saladlab.analysis.options import check_option
from saladlab.analysis.wording import plots, tables
from saladlab.analysis.wording.changes import largest_changes, metric_name, sentences
from saladlab.analysis.wording.phrases import check_findings
from saladlab.analysis.wording.tables import Column, Table
from saladlab.errors import InputError
from saladlab.runs.lab import Job, Lab
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.model import Scenario
from saladlab.scenario.settings import Settings

HOUSE_RULE_SETTINGS = ("preset", "rules", "rule_files", "deck", "cards")
# What each flag is called in a variant's name.
FLAG_WORDS = {
    "--preset": "preset ",
    "--deck": "deck ",
    "--rule": "",
    "--rule-file": "",
    "--card": "",
}
PANELS = {
    "seat_1_share": ("Seat 1 wins (pp)", plots.PERCENT),
    "gap": ("Seat gap (pp)", plots.PERCENT),
    "length": ("Length (turns)", 1),
    "unfinished": ("Unfinished (pp)", plots.PERCENT),
}


@dataclass(frozen=True)
class Comparison:
    differences: list[Difference]
    shares_deals: bool
    check_bots: str | None = None


def compare(source: Source, *others: Source, check_with: str | None = None, **settings: Unpack[Settings]) -> Answer:
    """Variants against a baseline on the same deals. Table: `differences`.

    One source is held against itself plus `preset`, `rules`, `rule_files`, `deck` and `cards`, and against its own
    variants. With several, the first is the baseline and those settings apply to all.
    """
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
    seconds = robustness.second_opinion(scenarios, check_with)
    with Lab(settings) as lab:
        comparison, jobs = play_comparison(lab, scenarios)
        if seconds:
            again, _ = play_comparison(lab, seconds)
            comparison = _checked(comparison, again, seconds[0].describe_bots())
    command = asked.command("compare", check_option(check_with), given[1:])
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


def play_comparison(lab: Lab, scenarios: Sequence[Scenario]) -> tuple[Comparison, list[Job]]:
    """Each of the other scenarios against the first."""
    baseline, *variants = scenarios
    baselines = baseline.matches()
    pairs = [(variant, pair) for variant in variants for pair in zip(baselines, variant.matches(), strict=True)]
    default = affordable([match for _, pair in pairs for match in pair])
    jobs = [
        new_job(baseline, pair, [PAIR], default, partial(share_half_width, pair[0].players), [variant])
        for variant, pair in pairs
    ]
    lab.run(jobs)
    found = []
    for (variant, _), job in zip(pairs, jobs, strict=True):
        found += differences(variant.name, job)
    return Comparison(found, shares_deals=all(variant.seed == baseline.seed for variant in variants)), jobs


def _checked(comparison: Comparison, again: Comparison, bots: str) -> Comparison:
    checked = []
    for change, other in zip(comparison.differences, again.differences, strict=True):
        check = robustness.mark_if_concluded(change.direction, other.direction, change.difference, other.difference)
        checked.append(replace(change, check_difference=other.difference.value, check=check))
    return replace(comparison, differences=checked, check_bots=bots)


def _words(comparison: Comparison) -> Words:
    changes = comparison.differences
    findings = sentences(changes)
    savings = [change.variance_saved for change in changes if change.seat == 1 and change.variance_saved > 0]
    cautions = []
    if not comparison.shares_deals:
        cautions.append("The runs have different seeds, so they share no deals and the intervals are wider.")
    elif savings:
        worth = f"{np.median(savings):.1f} times as many games"
        cautions.append(f"Variance saved: on win shares, shared deals were worth {worth}.")
    return Words(
        findings + check_findings(comparison.check_bots, (change.check for change in changes)),
        cautions=cautions,
        highlights=[f"{change}." for change in largest_changes(changes)] or findings,
    )


def _level_style(row: Row) -> tables.Style:
    if row["metric"] == "gap":
        return tables.GAP
    return tables.SHARE if row["unit"] == "share" else tables.FINE


def _difference_style(row: Row) -> tables.Style:
    return tables.SHARE_CHANGE if row["unit"] == "share" else tables.FINE_CHANGE


def _tables(comparison: Comparison) -> list[Table]:
    names = {change.metric: metric_name(change) for change in comparison.differences}
    columns = [
        tables.PLAYERS,
        Column("variant"),
        Column("metric", wording=lambda metric: names[metric]),
        Column("baseline", _level_style),
        Column("value", _level_style),
        Column("difference", _difference_style, with_range=True),
        Column("variance_saved", replace(tables.AMOUNT, unit="x")),
        tables.CHECK,
    ]
    return [Table("differences", comparison.differences, "What changed", columns)]


def compare_plot(comparison: Comparison) -> plots.Plot:
    by_metric = grouped(comparison.differences, lambda change: change.metric)
    metrics = list(PANELS)
    if not any(change.difference.value for change in by_metric["unfinished"]):
        metrics.remove("unfinished")
    largest = largest_changes([change for metric in metrics for change in by_metric[metric]])
    lines = [(change.variant, change.players) for change in by_metric["gap"]]
    return plots.Panels(
        name="differences",
        finding=largest[0] if largest else "No variant clearly changes the seats or the length",
        key="Change from the baseline (dashed) on shared deals. Whiskers are 95% intervals.",
        entries=comparison.differences,
        height=1.1 + 0.27 * max(len(lines), 3),
        lines=lines,
        panels=[plots.Panel(*PANELS[metric], [each.difference for each in by_metric[metric]]) for metric in metrics],
    )


def _charts(comparison: Comparison) -> list[plots.Plot]:
    return [compare_plot(comparison)]


QUESTION = Question("compare", "What changed?", _words, _tables, _charts)
