"""It's unfair: what could we do?"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from saladlab.analysis.answer import Answer, File, Question
from saladlab.analysis.exploit.quick import with_quick_search
from saladlab.analysis.fix.charts import menu_charts
from saladlab.analysis.fix.goal_charts import goal_charts
from saladlab.analysis.fix.goal_summary import goal_summary
from saladlab.analysis.fix.goal_words import goal_words
from saladlab.analysis.fix.goals import goal_options, read_goals
from saladlab.analysis.fix.measure import find_remedies
from saladlab.analysis.fix.menu import MenuMaker
from saladlab.analysis.fix.results import Menu
from saladlab.analysis.fix.summary import menu_summary
from saladlab.analysis.fix.tables import goal_tables, menu_tables
from saladlab.analysis.fix.words import menu_words
from saladlab.analysis.measures import robustness
from saladlab.analysis.measures.robustness import CheckWith
from saladlab.analysis.metric_choice import Metrics, read_metrics
from saladlab.analysis.options import check_option, margin_option, read_margin
from saladlab.analysis.search.confirmation import fresh_scoreboard
from saladlab.analysis.search.files import tuned_files
from saladlab.analysis.search.rule_changes import PRESENT_RULES, AdjustableRule
from saladlab.analysis.search.scoreboard import Scoreboard
from saladlab.engine.levers import levers
from saladlab.errors import InputError, located
from saladlab.runs.lab import Lab
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.model import Scenario
from saladlab.scenario.settings import Assignments, Settings
from saladlab.words import listing, tidy

MENU_SCENARIO = "fixes.toml"

RuleNames = str | Sequence[str] | None


def fix(
    source: Source,
    *,
    goals: Assignments | None = None,
    metrics: Metrics = None,
    only: RuleNames = None,
    lock: RuleNames = None,
    margin: float | str | None = None,
    check_with: CheckWith = None,
    work: str | Path | None = None,
    **settings: Unpack[Settings],
) -> Answer:
    """Search every rule, alone and together, for a ranked menu of remedies that even the seats or meet `goals`.

    A goal is `METRIC=LOW..HIGH`, such as "length=..0.8x"; with any, the tables `goals` and `trade_offs` are added.
    `metrics` names more to tell with the price, such as "skill", or gives your own, as {"name": function}.
    `only` and `lock` name the rules to search, and to leave alone. The scenario's bots search, and they and
    `check_with` (by default casual, planner and expert) confirm on fresh seeds, until settled or for `games`.
    Tables: `fixes`, `present`, `by_bot` and `before_after`. `answer.others[0]` is the menu as a scenario with a
    variant for each remedy. Finished work is kept in the folder `work`.
    """
    scenario = open_source(source, **settings)
    rules, rule_flags = _rules_to_search(scenario, only, lock)
    tolerance = read_margin(margin)
    checkers = robustness.second_opinions(
        scenario, robustness.usual_bots(scenario) if check_with is None else check_with
    )
    line_ups = list(dict.fromkeys(each.bots for each in (scenario, *checkers)))
    choice = read_metrics(metrics, replace(scenario, run=None))
    wanted = read_goals(scenario.goals, goals, choice)
    choice = choice.adding([goal.metric for goal in wanted])
    searched_by = [goal.metric for goal in wanted if not goal.metric.is_of_seats]
    with Lab(settings, choice.work_folder(work)) as lab:
        search = Scoreboard(lab, scenario, line_ups, tolerance, metrics=searched_by)
        fresh = fresh_scoreboard(search, choice.measured)
        menu = MenuMaker(search, find_remedies(search, fresh, rules, wanted), choice.asked).menu()
    jobs = [fresh.job(fresh.setup(PRESENT_RULES, players)) for players in scenario.player_counts]
    options = rule_flags + margin_option(tolerance) + check_option(check_with, checkers)
    answer = (GOAL_QUESTION if wanted else QUESTION).answer(
        menu,
        scenario,
        jobs,
        options=[*goal_options(wanted), *choice.options, *options],
        others=[menu.scenario],
        games={offer.players: offer.by_bot[0].games for offer in menu.first_choices},
        details={"margin": tolerance},
    )
    return with_quick_search(answer, [scenario], check_with, settings)


def _rules_to_search(scenario: Scenario, only: RuleNames, lock: RuleNames) -> tuple[list[AdjustableRule], list[str]]:
    """The rules that `only` and `lock` leave, and the same choice as command-line flags."""
    every = levers(scenario.rule_model)
    if not every:
        raise InputError(f"{scenario.game.title} has no house rule that fix could try.")
    wanted, locked = _rule_names(scenario, "--only", only), _rule_names(scenario, "--lock", lock)
    if others := [name for name in wanted if name not in every]:
        raise InputError(f"--only: fix does not search {listing(others)}. Try it with `tune --vary {others[0]}=A,B`.")
    chosen = [name for name in every if name in (wanted or every) and name not in locked]
    if not chosen:
        raise InputError("--lock leaves no rule to search. Lock fewer.")
    named = {"--only": wanted, "--lock": locked}
    flags = [word for flag, names in named.items() if names for word in (flag, ",".join(names))]
    return [AdjustableRule.named(scenario, name) for name in chosen], flags


def _rule_names(scenario: Scenario, flag: str, typed: RuleNames) -> list[str]:
    lists = [typed] if isinstance(typed, str) else typed or ()
    names = [name for each in lists for name in map(tidy, str(each).split(",")) if name]
    with located(flag):
        return list(dict.fromkeys(scenario.rule_model.rule(name).name for name in names))


def _files(menu: Menu) -> list[File]:
    return tuned_files(menu.scenario, MENU_SCENARIO) if menu.remedies else []


QUESTION = Question(
    "fix", "It's unfair: what could we do?", menu_words, menu_tables, menu_charts, _files, summary=menu_summary
)
GOAL_QUESTION = Question(
    "fix",
    "Which rules would give the game that we want?",
    goal_words,
    goal_tables,
    goal_charts,
    _files,
    summary=goal_summary,
)
