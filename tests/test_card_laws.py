"""Bots give up on a card that costs more than it pays, and go for one that is worth it."""

import runpy
from types import SimpleNamespace

import pytest
from support import ROOT

from saladlab.games.point_salad.bots import planner_bot
from saladlab.games.point_salad.bots.pools import pools
from saladlab.games.point_salad.cards.parser import parse_condition
from saladlab.games.point_salad.rules.clauses import POINT_CARDS
from saladlab.games.point_salad.rules.forms import Form
from saladlab.scenario.model import Scenario

laws = SimpleNamespace(**runpy.run_path(str(ROOT / "benchmarks" / "card_laws.py")))
BOTS = ["casual", "planner", "expert"]
PRESETS = ["base", "printed"]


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


def test_a_penalty_breaks_both_laws():
    assert (
        len(broken_laws([laws.Trial("at least 1 total = -4", "at least 1 total = -8", 3, "base")], "planner", 300)) == 3
    )


def test_cards_are_drawn_from_the_whole_grammar_for_every_table():
    trials = list(laws.trials(400, seed=1))
    clauses = [clause for trial in trials for clause in parse_condition(trial.cheaper, laws.KINDS).clauses]
    assert {clause.form for clause in clauses} == set(Form) - {Form.FLAT}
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
