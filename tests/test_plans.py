"""A plan binds any built-in bot, does what its sentence says, and is played well."""

import pickle
import re
from dataclasses import replace

import numpy as np
import pytest
from support import assert_same_tables, match_of, played, write

import saladlab
from saladlab.bots.experiments.runner import ExperimentRunner
from saladlab.bots.plans.planbook import spell_names
from saladlab.bots.spec import read_bot
from saladlab.errors import InputError
from saladlab.runs.chunks import play_chunk

TEN_CARDS = "def extra_points(game, player):\n    return 50 if len(player.cards) >= 10 else 0\n"
SLOW = pytest.mark.slow


def first_seat(game, bot, players=3, games=300, rivals="planner", **rules):
    run = played(game, players, games, ",".join([bot, *[rivals] * (players - 1)]), **rules)
    return run, run.seats[run.seats.seat == 1]


def share(game, bot, players=2, games=2000, **settings):
    table = saladlab.tournament(game, bots=[bot, "planner"], players=players, games=games, **settings).bots
    return table.set_index("bot").win_share[bot]


@pytest.mark.parametrize(
    "bot",
    ["random", "greedy", "casual", "planner", *(pytest.param(name, marks=SLOW) for name in ("expert", "ismcts:20"))],
)
@pytest.mark.parametrize("flip", ["off", "any"])
def test_every_bot_reaches_a_number_of_point_cards_and_does_not_flip_them_away(bot, flip):
    _, seats = first_seat("point-salad", f"{bot}:reach=9-point-cards", games=40, flip=flip)
    assert (seats.point_cards >= 9).mean() >= 0.95


def test_reaching_a_number_in_good_time_beats_rushing_there():
    assert (
        share("point-salad", "planner:reach=6-point-cards") > share("point-salad", "planner:rush=6-point-cards") + 0.03
    )


@pytest.mark.parametrize(
    ("step", "column", "low", "high"),
    [
        ("exactly=4-point-cards", "point_cards", 4, 4),
        ("limit=2-point-cards", "point_cards", 0, 2),
        ("limit=8-vegetables", "vegetables", 0, 8),
        ("reach=18-vegetables", "vegetables", 18, 99),
    ],
)
def test_a_target_is_met_where_free_play_misses_it(step, column, low, high):
    _, bound = first_seat("point-salad", f"planner:{step}")
    _, free = first_seat("point-salad", "planner")
    assert bound[column].between(low, high).mean() > 0.9 and free[column].between(low, high).mean() < 0.4


def carrots_taken(bot):
    run, _ = first_seat("point-salad", bot)
    takes = run.turns[(run.turns.seat == 1) & (run.turns.action == "vegetables")]
    return sum(takes[column].astype(str).str.startswith("carrot").sum() for column in ("card", "card_2")) / 300


def test_chasing_and_shunning_move_a_count_in_their_order():
    steps = [":limit=0-carrots", ":shun=carrot", "", ":chase=carrots"]
    counts = [carrots_taken(f"planner{step}") for step in steps]
    assert (np.diff(counts) > 0.2).all(), counts


def lead_when_dealt(text, step):
    """The first seat's mean lead when it starts with a card that says this."""
    scenario = saladlab.open_source("point-salad", preset="printed", cards={"onion-01": text})
    match = scenario.match(3)
    match = match.with_bots([read_bot(match.game, f"planner{step}"), *match.bots[1:]])
    cards = np.full((1500, 3, 2), -1)
    cards[:, 0, 0] = match.setup[0].label.tolist().index(match.deck.ids.index("onion-01"))
    return ExperimentRunner(match, 1, len(cards)).openings(cards)["lead"][:, 0].mean()


def test_a_card_that_is_ignored_still_scores_and_one_that_is_played_for_pays():
    blank = lead_when_dealt("flat = 0", "")
    assert lead_when_dealt("flat = 0", ":blank=onion-01") == blank
    assert lead_when_dealt("exactly 4 point cards = 14", ":blank=onion-01") > blank - 0.5
    assert lead_when_dealt("3/carrot", ":blank=onion-01") < lead_when_dealt("3/carrot", "") - 3
    assert lead_when_dealt("at least 9 point cards = 40", ":play-for=onion-01") > blank + 15


def test_a_bot_can_be_blind_to_a_rule_files_points():
    rule = write("rule.py", "def extra_points(game, player):\n    return 6 * player.vegetables['carrot']\n")
    assert share("point-salad", "planner:blank=extra-points", rule_files=[rule]) < 0.3


def test_a_plan_wins_a_prize_that_the_free_bot_misses():
    assert share("point-salad", "planner:reach=10-point-cards", rule_files=[write("moon.py", TEN_CARDS)]) > 0.85


def test_a_player_who_hurries_ends_the_game_only_when_ahead():
    rule = write("rule.py", "def game_over(game):\n    return game.order_ingredient == 'olive'\n")
    assert share("greek-salad", "planner:hurry=end", rule_files=[rule]) > 0.55


def test_greek_salads_steps_do_what_they_say():
    def plays(step, **rules):
        run, _ = first_seat("greek-salad", f"planner:{step}", **rules)
        return run.turns[run.turns.seat == 1]

    assert set(plays("order=ban-feta").query("action == 'chef'").order) == {"ban feta"}
    assert "salt" not in set(plays("hoard=salt", draw="free", max_turns=30).action)
    assert plays("reach=9-cards", draw="free", max_turns=30).query("turn > 9").hand_size.ge(9).mean() > 0.95
    early = {step: plays(step).query("turn == 1").action.eq("chef").sum() for step in ("dump=chef", "hold=chef")}
    assert early["dump=chef"] > 5 * early["hold=chef"]


@pytest.mark.parametrize("game", ["point-salad", "greek-salad"])
def test_every_option_has_an_example_that_plays_and_has_words(game):
    match = match_of(game, 3)
    for option, value in match.game.planbook.options.items():
        bot = read_bot(match.game, f"planner:{option}={value}")
        assert bot.name == f"planner:{option}={value}"
        assert re.fullmatch(r"[A-Z][^{}]+[^.]", match.game.planbook.words(match, bot.plan))
        assert play_chunk(match.with_bots([bot] * 3), 1, 3, ["games"]).count == 3


def test_a_plan_survives_a_stored_run_and_the_way_to_a_cluster():
    bots = "planner:reach=7-point-cards:blank=tomato-01,planner"
    saladlab.simulate("point-salad", bots=bots, games=50, out="run")
    assert_same_tables(saladlab.simulate("run", games=80), played("point-salad", 2, 80, bots))
    match = match_of("point-salad", 2, bots)
    assert pickle.loads(pickle.dumps(match)).bots == match.bots


def test_a_card_of_any_name_can_be_spelled_in_a_list_of_bots():
    match = match_of("point-salad", 2)
    name = "Soup, or: salad + 100% of it.py"
    deck = replace(match.deck, cards=(replace(match.deck.cards[0], id=name), *match.deck.cards[1:]))
    bound = match_of("point-salad", 2, f"planner:play-for={spell_names([name])},planner", deck=deck)
    assert match.deck.cards[0].text in bound.game.planbook.words(bound, bound.bots[0].plan)


def test_a_position_is_valued_by_the_plan():
    position = saladlab.deal("point-salad")
    assert position.choose("planner:rush=9-point-cards").action == "point"
    assert position.choose("planner:limit=0-point-cards").action == "vegetables"


@pytest.mark.parametrize(
    ("game", "bot", "message"),
    [
        ("point-salad", "planner:reach=ten", "as in reach=10-point-cards"),
        ("point-salad", "planner:reach=5-carots", "Did you mean 'carrot'"),
        ("point-salad", "planner:play-for=nothing", "unknown card 'nothing'"),
        ("point-salad", "planner:chase=", "needs a value"),
        ("point-salad", "planner:hoard=salt", "unknown option 'hoard'"),
        ("greek-salad", "planner:dump=fetta", "Did you mean 'feta'"),
        ("greek-salad", "planner:order=feta", "unknown order"),
    ],
)
def test_a_bad_plan_is_refused_before_anything_is_written(game, bot, message, tmp_path):
    with pytest.raises(InputError, match=message):
        saladlab.simulate(game, bots=bot, games=5, out="run")
    assert not (tmp_path / "run").exists()
