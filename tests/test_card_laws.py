"""Bots give up on a card that costs more than it pays, and go for one that is worth it."""

import runpy
from functools import cache
from types import SimpleNamespace

import numpy as np
import pytest
from support import ROOT

import saladlab
from saladlab.games.point_salad.bots import planner_bot
from saladlab.games.point_salad.bots.pools import pools
from saladlab.games.point_salad.cards.conditions import GUARDS, NEIGHBOURS
from saladlab.games.point_salad.cards.parser import parse_condition
from saladlab.games.point_salad.rules.clauses import FIRST_FAMILY, POINT_CARDS
from saladlab.games.point_salad.rules.forms import Counted, Form
from saladlab.scenario.model import Scenario

laws = SimpleNamespace(**runpy.run_path(str(ROOT / "benchmarks" / "card_laws.py")))
BOTS = ["casual", "planner", "expert"]
PRESETS = ["base", "printed"]
PLANTED_ON = [f"onion-{number:02}" for number in range(1, 13)]


def broken_laws(trials, bot, games):
    return [
        f"{trial}: {name} {gap}"
        for trial in trials
        for name, gap in laws.gaps(trial, bot, games).items()
        if gap.breaks_law
    ]


def over_blank(text, bot, players, preset):
    blank, card = laws.leads([laws.BLANK, text], bot, players, preset, games=100 if bot == "expert" else 500)
    return laws.Gap.between(card, blank)


@cache
def dealt_points(text, bot):
    """What the card scores for the first seat where it was dealt, and so not picked to suit the hand."""
    settings = {"cards": dict.fromkeys(PLANTED_ON, text), "rules": "starting_cards=2", "preset": "base"}
    run = saladlab.simulate("point-salad", bots=f"{bot},planner,planner", players=3, games=600, **settings)
    return run.cards.query("seat == 1 and turn == 0 and card in @PLANTED_ON").points.astype(float)


def test_a_penalty_breaks_both_laws():
    assert (
        len(broken_laws([laws.Trial("at least 1 total = -4", "at least 1 total = -8", 3, "base")], "planner", 300)) == 3
    )


def test_cards_are_drawn_from_the_whole_grammar_for_every_table():
    trials = list(laws.trials(400, seed=1))
    clauses = [clause for trial in trials for clause in parse_condition(trial.cheaper, laws.KINDS).clauses]
    assert {clause.form for clause in clauses} == set(Form) - {Form.FLAT}
    assert {count.of for clause in clauses for count in clause.counts} == set(Counted)
    assert NEIGHBOURS in {count.seat for clause in clauses for count in clause.counts}
    assert {clause.guard.form for clause in clauses if clause.guard} == set(GUARDS)
    assert len({(trial.players, trial.preset) for trial in trials}) == 10


@pytest.mark.parametrize(("bot", "cards", "games"), [("casual", 8, 300), ("planner", 8, 300), ("expert", 2, 60)])
def test_drawn_cards_keep_the_laws(bot, cards, games):
    assert broken_laws(laws.trials(cards, seed=7), bot, games) == []


@pytest.mark.slow
@pytest.mark.parametrize(("bot", "cards", "games"), [("casual", 40, 600), ("planner", 40, 600), ("expert", 12, 150)])
def test_many_drawn_cards_keep_the_laws(bot, cards, games):
    assert broken_laws(laws.trials(cards, seed=8), bot, games) == []


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize(
    ("cheaper", "dearer", "players", "preset"),
    [
        ("exactly 4 point cards = 7", "exactly 4 point cards = 14", 3, "printed"),
        ("at most 3 point cards = 3", "at most 3 point cards = 18", 3, "printed"),
        ("at most 2 point cards = 6", "at most 2 point cards = 18", 3, "printed"),
        ("at most 8 total = 5", "at most 8 total = 15", 2, "base"),
        ("at most 3 types = 8", "at most 3 types = 20", 2, "base"),
        ("at most 2 largest type = 4", "at most 2 largest type = 10", 3, "base"),
        ("at least 5 largest type = 15", "at least 5 largest type = 40", 2, "base"),
        ("at least 3 smallest type = 4", "at least 3 smallest type = 10", 3, "printed"),
        ("no per-vegetable cards = 3", "no per-vegetable cards = 8", 3, "printed"),
        ("more carrot than carrot of neighbours = 3", "more carrot than carrot of neighbours = 8", 4, "base"),
        ("as many total as point cards = 3", "as many total as point cards = 8", 3, "printed"),
        ("1/tomato if at most 2 types", "2/tomato if at most 2 types", 3, "base"),
    ],
)
def test_a_trap_is_not_walked_into(bot, cheaper, dearer, players, preset):
    games = 120 if bot == "expert" else 600
    assert broken_laws([laws.Trial(cheaper, dearer, players, preset)], bot, games) == []


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("text", ["at least 9 point cards = 40", "at most 2 point cards = 60"])
def test_a_prize_is_gone_for(bot, preset, text):
    gap = over_blank(text, bot, 3, preset)
    assert gap.mean - laws.SURE * gap.error > 5


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize(
    "text",
    [
        "at least 5 largest type = 60",
        "at least 1 smallest type = 60",
        "at least 3 pair cards = 60",
        "more carrot than carrot of neighbours = 60",
        "as many carrot as onion = 60",
        "12/tomato if no onion",
    ],
)
def test_a_further_form_is_played_for(bot, text):
    steered, unheeded = dealt_points(text, bot), dealt_points(text, f"planner:blank={'+'.join(PLANTED_ON)}")
    assert steered.mean() - unheeded.mean() > laws.SURE * np.hypot(steered.sem(), unheeded.sem())


@pytest.mark.parametrize("bot", BOTS)
def test_a_goal_beyond_the_supply_is_a_blank(bot):
    gap = over_blank("at least 7 carrot = 99", bot, 2, "base")
    assert abs(gap.mean) <= laws.SURE * gap.error < 2


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("at least 3 carrot or onion = 5; flat = 2", [0b1010]),
        ("more carrot or onion than total of next = 5", [0b110101, 0b1010]),
        ("at most 2 types = 5", [1, 2, 4, 8, 16, 32]),
        ("1/point card of next", [1 << POINT_CARDS]),
        ("1/carrot if no pair cards", [0b10, 1 << FIRST_FAMILY + 1]),
    ],
)
def test_kinds_that_a_card_cannot_tell_apart_are_pooled(text, expected):
    assert pools(parse_condition(text, laws.KINDS), laws.KINDS, reads=0) == expected


@pytest.mark.parametrize("bot", [*BOTS, "ismcts:10"])
@pytest.mark.parametrize(
    ("settings", "is_forecast"),
    [
        ({"preset": "printed"}, False),
        ({"rules": {"wild": "onion"}}, False),
        ({"cards": {"onion-04": "no carrot = 5"}, "rules": {"ban": ["onion-04"]}}, False),
        ({"cards": {"onion-04": "no carrot = 5"}}, True),
    ],
)
def test_forecasts_are_in_the_fingerprint_only_where_they_are_made(bot, settings, is_forecast, monkeypatch):
    scenario = Scenario.of_game("point-salad").changed(bots=bot, **settings)
    before = scenario.match(3).fingerprint
    monkeypatch.setattr(planner_bot, "FORECAST_REVISION", planner_bot.FORECAST_REVISION + 1)
    assert (scenario.match(3).fingerprint != before) == is_forecast
