"""Before a bot is trusted, it must notice an absurdly good card of every form."""

import pytest
from support import ROOT

import saladlab
from saladlab.games import get_game
from saladlab.games.point_salad.rules.forms import Form

CARD = "onion-04"
# Rivals can starve a card of one kind, so a threshold counts two.
PLANTED = [
    *("20/carrot", "carrot + tomato = 50", "complete set = 99", "carrot: even = 60, odd = 3", "most carrot = 70"),
    *("fewest carrot = 70", "40/missing type", "40/type with 3+", "flat = 60", "at least 4 carrot or tomato = 80"),
    *("at most 1 carrot = 60", "exactly 2 carrot = 70", "no carrot = 70", "carrot: 10, 30, 60, 99"),
    *("more carrot than tomato = 60", "second most carrot = 99", "any 3 of a kind = 40", "30/carrot max 70"),
    *("15/point card", "20/carrot of next", "most carrot or tomato = 99", "fewest point cards = 99"),
    *("at least 5 types = 70", "no carrot = 35; 10/tomato"),
    *("20/largest type", "70/smallest type", "40/pair card", "12/carrot of neighbours"),
    *("as many carrot as tomato = 99", "30/tomato if no carrot"),
]
PRESETS = ["base", "printed"]


def test_every_form_is_planted():
    deck = get_game("point-salad").read_deck()
    conditions = [deck.rewritten(deck.card(CARD), text).condition for text in PLANTED]
    assert {clause.form for condition in conditions for clause in condition.clauses} == set(Form)


def assert_reads_strong(text, games, **settings):
    """An all-or-nothing card that rivals contest is noisy, and gets more games."""
    for size in (games, 5 * games):
        rows = saladlab.cards("point-salad", cards={CARD: text}, games=size, **settings).cards
        planted = rows[rows.card == CARD]
        if set(planted.flag) == {"strong"}:
            break
    assert set(planted.flag) == {"strong"}, planted[["players", "value"]].values.tolist()
    assert planted.value.tolist() == rows.groupby("players").value.max().tolist()


@pytest.mark.slow
@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("text", PLANTED)
def test_a_hugely_rewarding_card_reads_strong_with_four(text, preset):
    assert_reads_strong(text, preset=preset, players=4, games=2000)


@pytest.mark.slow
@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("text", PLANTED)
def test_a_hugely_rewarding_card_reads_strong_at_every_other_count(text, preset):
    assert_reads_strong(text, preset=preset, players="2,3,5,6", games=2500)


@pytest.mark.parametrize("bot", ["planner", "casual", "expert"])
@pytest.mark.parametrize("text", ["carrot: even = 60, odd = 3", "40/missing type", "exactly 2 carrot = 70"])
def test_such_a_card_is_taken_kept_and_played_for(text, bot):
    bots = f"{bot},planner,planner"
    run = saladlab.simulate("point-salad", preset="printed", games=500, bots=bots, cards={CARD: text})
    turns, cards = (table.query("seat == 1 and turn <= 16") for table in (run.turns, run.cards))
    offered = turns[(turns.filter(like="offer") == CARD).any(axis=1)]
    held = cards[cards.card == CARD]
    assert len(offered) >= 5
    assert (offered.card == CARD).mean() > 0.8
    assert held.points.mean() > 25
    if bot != "expert":  # which spoils such a card more often, and then flips it
        assert held.flipped.mean() < 0.3


@pytest.mark.parametrize(("players", "least"), [(2, 0.70), (4, 0.33)])
def test_the_planner_beats_greedy_on_the_expansion(players, least):
    deck = ROOT / "scenarios" / "expansion.csv"
    assert (
        saladlab.skill("point-salad", deck=deck, bots="greedy,planner", players=players, games=2000).skill.low[0]
        > least
    )
