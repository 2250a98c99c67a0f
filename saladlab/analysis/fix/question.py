"""It's unfair: what could we do?"""

import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from saladlab.analysis.answer import Answer, Brief, File, Question, Words
from saladlab.analysis.budget import USUAL_GAMES, fresh_seed
from saladlab.analysis.fix import words as wording
from saladlab.analysis.fix.charts import menu_plot
from saladlab.analysis.fix.confirmation import Confirmation
from saladlab.analysis.fix.menus import MenuMaker
from saladlab.analysis.fix.panel import AS_IT_IS, Panel
from saladlab.analysis.fix.results import Menu
from saladlab.analysis.fix.shortlist import Shortlist
from saladlab.analysis.measures import robustness
from saladlab.analysis.measures.lengths import LENGTH
from saladlab.analysis.measures.robustness import CheckWith
from saladlab.analysis.measures.standings import SEATS
from saladlab.analysis.options import check_option, margin_option, read_margin
from saladlab.analysis.search.files import tuned_files
from saladlab.analysis.search.rule_changes import Dial, dials
from saladlab.analysis.search.trials import Trials
from saladlab.analysis.tune.words import before_after_plot
from saladlab.analysis.wording import plots, tables
from saladlab.analysis.wording.phrases import fresh_games_note
from saladlab.analysis.wording.tables import Column, Table
from saladlab.errors import InputError, located
from saladlab.runs.lab import Lab
from saladlab.runs.progress import listener
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.model import Scenario
from saladlab.scenario.settings import Settings
from saladlab.words import counted, listing, tidy

MENU_SCENARIO = "fixes.toml"
BRIEF_OPTIONS = 5
BRIEF_SEATS_HEIGHT, BRIEF_MENU_HEIGHT = 2.3, 2.1  # inches

RuleNames = str | Sequence[str] | None


def fix(
    source: Source,
    *,
    only: RuleNames = None,
    lock: RuleNames = None,
    margin: float | str | None = None,
    check_with: CheckWith = None,
    work: str | Path | None = None,
    **settings: Unpack[Settings],
) -> Answer:
    """Search every rule that can bear on fairness, alone and in pairs, for a ranked menu of remedies.

    `only` and `lock` name the rules to search, and to leave alone. The scenario's bots search, and they and
    `check_with` (by default casual, planner and expert) confirm on fresh seeds; `games` sets the size of that.
    Tables: `fixes`, `present`, `by_bot` and `before_after`. `answer.others[0]` is the menu as a scenario with a
    variant for each remedy. Finished work is kept in the folder `work`.
    """
    scenario = open_source(source, **settings)
    chosen, rule_options = _chosen_dials(scenario, only, lock)
    tolerance = read_margin(margin)
    seconds = robustness.second_opinions(
        scenario, robustness.usual_bots(scenario) if check_with is None else check_with
    )
    bot_tables = list(dict.fromkeys(each.bots for each in (scenario, *seconds)))
    games = math.ceil((100 / scenario.precision) ** 2) if scenario.precision else scenario.games
    with Lab(settings, work) as lab:
        search, fresh = (
            Panel(Trials(lab, replace(scenario, seed=seed), [LENGTH, SEATS]), bot_tables, tolerance)
            for seed in (scenario.seed, fresh_seed(scenario.seed))
        )
        menu = _menu(search, Confirmation(fresh, games, bool(scenario.precision)), chosen)
    jobs = [fresh.trials.job(fresh.trial(AS_IT_IS, players), 0) for players in scenario.player_counts]
    return QUESTION.answer(
        menu,
        scenario,
        jobs,
        options=rule_options + margin_option(tolerance) + check_option(check_with, seconds),
        others=[menu.scenario],
        games={offer.players: offer.by_bot[0].games for offer in menu.first_choices},
        details={"margin": tolerance},
    )


def _chosen_dials(scenario: Scenario, only: RuleNames, lock: RuleNames) -> tuple[list[Dial], list[str]]:
    """The levers to search, and the options that say so."""
    every = dials(scenario)
    wanted, locked = _rule_names(scenario, "--only", only), _rule_names(scenario, "--lock", lock)
    if others := [name for name in wanted if name not in every]:
        raise InputError(f"--only: fix does not search {listing(others)}. Try it with `tune --vary {others[0]}=A,B`.")
    chosen = [dial for name, dial in every.items() if name in (wanted or every) and name not in locked]
    if not chosen:
        raise InputError("--lock leaves no rule to search. Lock fewer.")
    named = {"--only": wanted, "--lock": locked}
    return chosen, [word for flag, names in named.items() if names for word in (flag, ",".join(names))]


def _rule_names(scenario: Scenario, flag: str, typed: RuleNames) -> list[str]:
    lists = [typed] if isinstance(typed, str) else typed or ()
    names = [name for each in lists for name in map(tidy, str(each).split(",")) if name]
    with located(flag):
        return list(dict.fromkeys(scenario.rule_model.rule(name).name for name in names))


def _menu(search: Panel, confirmation: Confirmation, chosen: Sequence[Dial]) -> Menu:
    counts = tuple(filter(confirmation.needs_remedy, search.trials.scenario.player_counts))
    effort = min((confirmation.games or USUAL_GAMES) / USUAL_GAMES, 1)
    shortlists = Shortlist(search, counts, effort).remedies(chosen) if counts else {}
    for players, remedies in shortlists.items():
        if remedies:
            listener.get().note(f"Confirming {counted(len(remedies), 'candidate')} with {players} players.")
            confirmation.confirm(players, remedies, search)
    return MenuMaker(confirmation.panel, search.trials, shortlists).menu()


def _words(menu: Menu) -> Words:
    options = [wording.option_sentence(offers, menu.scenario.game.standing) for offers in menu.options]
    findings = [wording.headline(menu), wording.present_sentence(menu), *options, *wording.problem_sentences(menu)]
    return Words(list(filter(None, findings)), legend=[*wording.legend(menu), fresh_games_note(menu.fresh_seed)])


def _tables(menu: Menu) -> list[Table]:
    fix_columns = [
        tables.PLAYERS,
        Column("option"),
        Column("rules"),
        tables.SEAT_GAP,
        tables.VERDICT,
        Column("length_ratio", tables.FINE, "Length"),
        Column("shared_wins", tables.SHARE),
        Column("score_change", tables.CHANGE, f"Change in {menu.scenario.game.standing.name}"),
        Column("memory", heading="To remember"),
    ]
    present_columns = [tables.PLAYERS, tables.SEAT_GAP, tables.VERDICT, Column("worst_bot"), Column("candidates")]
    bot_columns = [tables.PLAYERS, Column("option"), Column("bot"), tables.SEAT_GAP, tables.VERDICT, tables.GAMES]
    by_bot = [line for present in menu.present for line in present.by_bot]
    by_bot += [line for offer in menu.offers if offer.rules for line in offer.by_bot]
    seats = [seat for offer in menu.first_choices for seat in offer.seats]
    shares = [
        tables.PLAYERS,
        tables.SEAT,
        Column("before", tables.SHARE),
        Column("after", tables.SHARE, with_range=True),
    ]
    return [
        Table("fixes", menu.offers, "Remedies, best first", fix_columns),
        Table("present", menu.present, "The game as it is", present_columns, in_terminal=False),
        Table("by_bot", by_bot, "Each bot's gap", bot_columns, in_terminal=False),
        Table("before_after", seats, "Win share by seat, with the first choice", shares, in_terminal=False),
    ]


def seats_plot(menu: Menu) -> plots.Plot:
    seats = [seat for offer in menu.first_choices for seat in offer.seats]
    return before_after_plot(wording.seats_finding(menu), "Fresh games.", seats, menu.margin)


def _charts(menu: Menu) -> list[plots.Plot]:
    return [menu_plot(menu), seats_plot(menu)] if menu.options else [seats_plot(menu)]


def _files(menu: Menu) -> list[File]:
    return tuned_files(menu.scenario, MENU_SCENARIO) if menu.options else []


def _brief(menu: Menu) -> Brief:
    charts = [replace(seats_plot(menu), height=BRIEF_SEATS_HEIGHT)]
    if menu.options:
        charts.append(replace(menu_plot(menu, BRIEF_OPTIONS), height=BRIEF_MENU_HEIGHT))
    return Brief(
        answer=wording.headline(menu),
        charts=charts,
        price=wording.brief_price(menu),
        certainty=wording.brief_certainty(menu),
    )


QUESTION = Question("fix", "It's unfair: what could we do?", _words, _tables, _charts, _files, brief=_brief)
