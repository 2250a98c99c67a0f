"""What does my house rule change?"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Unpack

from saladlab.analysis.answer import Answer, Question
from saladlab.analysis.card_changes.question import with_card_changes
from saladlab.analysis.compare.charts import compare_plots
from saladlab.analysis.compare.second_opinions import unsettled_checks, with_changes_checked
from saladlab.analysis.compare.stages import ComparisonPlan
from saladlab.analysis.compare.summary import compare_summary
from saladlab.analysis.compare.tables import compare_tables
from saladlab.analysis.compare.words import compare_words
from saladlab.analysis.exploit.quick import with_quick_search
from saladlab.analysis.measures import robustness
from saladlab.analysis.measures.robustness import CheckWith
from saladlab.analysis.metric_choice import Metrics, read_metrics
from saladlab.analysis.options import check_option, margin_option, read_margin
from saladlab.errors import InputError
from saladlab.runs.lab import Lab
from saladlab.runs.progress import planned
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.model import Scenario
from saladlab.scenario.settings import Settings

HOUSE_RULE_SETTINGS = ("preset", "rules", "rule_files", "deck", "add_cards", "cards")
# What each flag is called in a variant's name.
FLAG_WORDS = {
    "--preset": "preset ",
    "--deck": "deck ",
    "--add-cards": "with ",
    "--rule": "",
    "--rule-file": "",
    "--card": "",
}


def compare(
    source: Source,
    *others: Source,
    metrics: Metrics = None,
    margin: float | str | None = None,
    check_with: CheckWith = None,
    **settings: Unpack[Settings],
) -> Answer:
    """Variants against a baseline on the same deals. Tables: `differences` and `variants`.

    One source is held against itself plus `preset`, `rules`, `rule_files`, `deck` and `cards`, and against its own
    variants. With several, the first is the baseline and those settings apply to all. Seats are fair within
    `margin` percentage points (2 by default) of an even share. `metrics` names those to tell of, such as "skill",
    which is measured only then; or it gives your own, as {"name": function}.
    `check_with` adds `change_checks` and `change_conclusions`. Where the decks differ, `card_changes` has each
    changed or added card's value before and after.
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
    choice = read_metrics(metrics, *scenarios)
    plan = ComparisonPlan(scenarios, tolerance, choice)
    second_plans = {
        repeat[0].describe_bots(): ComparisonPlan(repeat, tolerance, choice.for_second_bots()) for repeat in repeats
    }
    with Lab(settings) as lab, planned(sum(each.most_work for each in (plan, *second_plans.values()))):
        comparison = plan.play(lab)
        repeated = {bot: each.play(lab, partial(unsettled_checks, comparison)) for bot, each in second_plans.items()}
    if repeated:
        comparison = with_changes_checked(comparison, scenarios[0].describe_bots(), repeated)
    comparison = replace(comparison, is_unnamed=bool(house_rules) and len(scenarios) == 2)
    options = choice.options + margin_option(tolerance) + check_option(check_with, seconds)
    command = asked.command("compare", options, given[1:])
    answer = QUESTION.answer(comparison, scenarios[0], plan.jobs, others=scenarios[1:], command=command)
    with Lab(settings) as lab:
        answer = with_card_changes(answer, lab)
    return with_quick_search(answer, scenarios, check_with, settings)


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


QUESTION = Question("compare", "What changed?", compare_words, compare_tables, compare_plots, summary=compare_summary)
