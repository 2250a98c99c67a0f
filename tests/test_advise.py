"""Advice finds planted truths, knows only what the mover knows, and says how sure it is."""

import json
import random
from collections import Counter
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from support import BOTH_GAMES, DATA, ROOT, match_of, write

import saladlab
from saladlab import InputError, Position
from saladlab.analysis.win_chances import calibration as fitting
from saladlab.analysis.win_chances.analyst_pool import AnalystPool, expert_match
from saladlab.analysis.win_chances.calibration import WinChances
from saladlab.analysis.win_chances.ranking import rank_moves
from saladlab.bots.advice.coach import coach_of
from saladlab.bots.advice.reasons import main_reason
from saladlab.bots.experiments.experimenter import Example
from saladlab.games.point_salad.advice.preview import Preview
from saladlab.games.point_salad.experiments import teaching
from saladlab.games.point_salad.rules.state import VEGETABLES
from saladlab.stats import logit
from saladlab.stats.odds import KNOTS, by_stage, calibration, fit_weights

QUICK = 0.02
TABLE = """
game = "point-salad"
to_move = 1
market = [["carrot", "onion"], ["tomato", "lettuce"], ["pepper", "pepper"]]
piles = [{ top = "2/carrot", size = 5 }, { top = "most onion = 10", size = 6 }, { top = "lettuce-13", size = 6 }]
[[players]]
vegetables = { carrot = 3, onion = 1 }
cards = ["3/carrot, -2/onion", "fewest pepper = 7"]
[[players]]
vegetables = { cabbage = 3, tomato = 3 }
cards = ["cabbage + carrot + tomato = 8"]
"""
# Whoever gets the carrot wins. Nothing tells pepper from lettuce.
ENDING = """
game = "point-salad"
to_move = 1
market = [["carrot", ""], ["lettuce", "pepper"], ["onion", ""]]
piles = [{ size = 0 }, { size = 0 }, { size = 0 }]
[rules]
cards_per_vegetable = 2
[[players]]
vegetables = { carrot = 1, tomato = 1, pepper = 1 }
cards = ["carrot + carrot = 5"]
[[players]]
vegetables = { lettuce = 1, onion = 1, tomato = 1 }
cards = ["2/carrot"]
"""
HAND = """
game = "greek-salad"
hand = ["h1", "salt"]
hand_sizes = [2, 1]
top = "a1"
draw_pile = 40
"""


@pytest.fixture(autouse=True)
def without_fitting(request, monkeypatch):
    """A fit takes seconds for each set of rules, and only the slow tests depend on it."""
    if not request.node.get_closest_marker("slow"):
        monkeypatch.setattr(WinChances, "fitted", lambda config, jobs=None: WinChances.rough(config))


def advised(text, effort=QUICK, **settings):
    return saladlab.advise(write("position.toml", text), effort, **settings)


def played_to(match, is_wanted, game=1):
    position, chance = Position.dealt(match, 5, game), random.Random(game)
    while not is_wanted(position) and not position.over:
        position = position.after(chance.choice(position.codes()))
    return position


def test_the_moves_table_has_each_distinct_move_once_and_best_first():
    moves = advised(TABLE).moves
    assert len(moves) == 3 + 15 - 4  # either pepper goes with each of four others
    assert moves.move.is_unique and moves.win_chance.is_monotonic_decreasing
    assert ((moves.low < moves.win_chance) & (moves.win_chance < moves.high)).all()
    assert sorted(moves.pile.dropna()) == [1, 2, 3]
    assert {"carrot,onion", "pepper,pepper", "lettuce,tomato"} < set(moves.vegetables)
    reasons = dict(zip(moves.vegetables.fillna(moves.card), moves.reason, strict=True))
    assert reasons["cabbage-05"].startswith("scores 6 points now")
    assert "gains from more carrot" in reasons["cabbage-05"]
    assert reasons["cabbage-05"].endswith("leaves seat 2 a move worth 8 points")
    assert reasons["pepper,pepper"].startswith('costs 7 points now; gives up "fewest pepper = 7"')
    assert "keeps carrot from seat 2" in reasons["carrot,onion"]


def reasons_by_move(path):
    position = saladlab.read_position(path)[1]
    coach = coach_of(position.config.game)
    return {str(position.describe(code)): coach.reasons(position, code) for code in position.codes()}


def test_reasons_allow_for_the_known_refill():
    """Pile 2's top card has an onion on its back, so taking from that column gives seats 1 and 3 another."""
    reasons = reasons_by_move(DATA / "misadvised.toml")
    refilled = reasons["take onion (1b) and lettuce (2a)"]
    assert 'keeps "most lettuce = 10" from seat 1' in refilled
    assert not any("onion from" in phrase or "short of onion" in phrase for phrase in refilled)
    assert "keeps onion from seat 3" in reasons["take onion (1b) and carrot (3a)"]
    assert reasons["take onion (1b) and lettuce (2a)"][-1] == "leaves seat 3 a move worth 5 points"
    assert 'builds towards "cabbage + carrot + tomato = 8"' not in reasons["take lettuce (2a) and lettuce (2b)"]


def test_a_guides_example_allows_for_the_known_refill_too():
    """Seat 3 wants an onion. Column 2 is refilled with an onion, and column 3 is not."""
    position = saladlab.read_position(DATA / "misadvised.toml")[1]
    codes = {str(position.describe(code)): code for code in position.codes()}

    def told(take):
        example = Example(1, position, codes[take], codes["take lettuce (2a) and lettuce (2b)"], teaching.LEAVE)
        return teaching.example_words(example)

    assert "5 kept from the next player" in told("take onion (1b) and carrot (3a)")
    assert "kept from" not in told("take onion (1b) and lettuce (2a)")


def test_a_move_is_not_recommended_by_its_drawback():
    reasons = reasons_by_move(write("position.toml", TABLE))
    costly = reasons["take carrot (1a) and pepper (3a)"]
    assert costly[0] == "costs 4 points now"
    assert main_reason(costly) == "keeps carrot from seat 2, though it costs 4 points now"
    assert main_reason(reasons["take point card cabbage-05 [2/carrot] from pile 1"]) == "scores 6 points now"


@pytest.mark.parametrize("rules", [{}, {"empty_pile": "bottom", "take": 3, "take_fewer": True}])
def test_what_is_said_to_stay_on_show_is_what_every_deal_leaves(rules):
    position, chance = saladlab.deal("point-salad", rules={"cards_per_vegetable": 3, **rules}), random.Random(3)
    while not position.over:
        code = chance.choice(position.codes())
        sure = Preview(position).on_show_after(code)
        real = [Preview(position.redealt(seed).after(code)).on_show for seed in range(12)]
        assert all(Counter(sure.kinds) <= Counter(each.kinds) and {*sure.cards} <= {*each.cards} for each in real)
        if code >= VEGETABLES and position.state.stocked == 0b111:
            assert len(sure.kinds) > 6 - len(position.describe(code).slots)
        position = position.after(code)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [2, 4])
def test_full_playouts_overturn_a_move_that_the_short_look_overrates(seed):
    """The short look prefers pile 3's card, which wins 30 games in 100 when played out, to pile 2's, which wins 36."""
    moves = saladlab.advise(DATA / "misadvised.toml", seed=seed).moves
    assert moves.pile[0] == 2
    assert moves.win_chance.is_monotonic_decreasing
    assert ((moves.low <= moves.win_chance) & (moves.win_chance <= moves.high)).all()
    assert moves.loss.tolist() == pytest.approx((moves.win_chance[0] - moves.win_chance).tolist())


def test_a_wide_market_counts_as_dearer_to_play():
    wide, usual = (saladlab.read_position(DATA / name)[1].config for name in ("wide-market.toml", "misadvised.toml"))
    assert AnalystPool(expert_match(wide)).microseconds > 3 * AnalystPool(expert_match(usual)).microseconds


def test_a_damaged_file_of_fitted_chances_is_fitted_again(monkeypatch, tmp_path):
    monkeypatch.setattr(fitting, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(fitting, "MOST_GAMES", 20)
    monkeypatch.setattr(fitting, "FEWEST_GAMES", 20)
    config = match_of("greek-salad", 2)

    def weights():
        monkeypatch.setattr(fitting, "_FITTED", {})
        return WinChances(config).weights.tolist()

    fitted = weights()
    (path,) = tmp_path.glob("chances-*.json")
    intact = path.read_text()
    zeros, nans = [0.0] * len(fitted), [float("nan")] * len(fitted)
    for damage in ([], None, zeros, nans, *(json.loads(intact) | {"weights": each} for each in (zeros, nans, [], 7))):
        path.write_text(json.dumps(damage))
        assert weights() == fitted
        assert path.read_text() == intact
    monkeypatch.setattr(fitting, "trace_games", None)
    assert weights() == fitted


def test_an_ending_is_solved_and_moves_equal_by_symmetry_read_equal():
    answer = advised(ENDING, rules={"tie_break": "shared"})
    moves = answer.moves.set_index("vegetables")
    assert (moves.low == moves.high).all()
    assert moves.win_chance.to_dict() == {name: float("carrot" in name) for name in moves.index}
    assert moves.reason["carrot,lettuce"] == moves.reason["carrot,pepper"]
    assert moves.reason["carrot,onion"] == "scores 5 points now; completes 1 set"
    assert "a certain win" in answer.findings[0]


def test_an_absurdly_good_card_is_taken():
    best = advised(TABLE, cards={"lettuce-13": "flat = 99"}).rows["moves"][0]
    assert (best["pile"], best["reason"].split(";")[0]) == (3, "scores 99 points now")
    assert best["win_chance"] > 0.95


def test_going_out_is_a_certain_win_and_keeping_a_lone_special_a_mistake():
    last_card = HAND.replace(', "salt"', "").replace("[2, 1]", "[1, 1]") + '[rules]\ndraw = "free"'
    out, draw = advised(last_card).rows["moves"]
    assert (out["card"], out["low"], out["high"], out["reason"]) == ("h1", 1, 1, "goes out")
    assert draw["action"] == "draw" and draw["loss_low"] > 0
    salt, vegetable = advised(HAND, 0.05).rows["moves"]
    assert salt["reason"] == "makes seat 2, on its last card, mix instead of playing"
    assert vegetable["reason"].endswith("keeps no vegetable to go out on") and vegetable["loss_low"] > 0


def by_brute_force(position, seat):
    """A seat's share of the win if both of two players play their best."""

    @cache
    def share(here):
        if here.over:
            return (seat in here.winners) / max(len(here.winners), 1)
        best = max if here.seat == seat else min
        return best(share(here.after(code)) for code in here.codes())

    return {code: share(position.after(code)) for code in position.codes()}


@pytest.mark.parametrize(
    ("game", "rules", "is_near_the_end"),
    [
        ("point-salad", {"tie_break": "shared", "cards_per_vegetable": 3}, lambda state: state.cards_left <= 5),
        (
            "point-salad",
            {"flip": "any", "wild": "onion", "cards_per_vegetable": 2},
            lambda state: state.cards_left <= 2,
        ),
        ("greek-salad", {"hand_size": [30, 29], "salt": 0, "chef": 0, "bowl": 12, "reshuffle": "none"}, None),
    ],
)
@pytest.mark.slow
def test_solved_endings_agree_with_trying_every_line(game, rules, is_near_the_end):
    is_near_the_end = is_near_the_end or (lambda state: state.hand_size.sum() <= 7)
    match, found = match_of(game, 2, **rules), set()
    for number in range(1, 9):
        position = played_to(match, lambda here: is_near_the_end(here.state), number)
        if not position.over and coach_of(match.game).hides_nothing(position):
            ranking, shares = rank_moves(position, QUICK), by_brute_force(position, position.seat)
            assert ranking.solved
            assert {code: ranking.find(code).chance.value for code in shares} == shares
            found |= set(shares.values())
    assert found >= {0, 1}


@pytest.mark.parametrize("game", BOTH_GAMES)
def test_advice_depends_on_the_seed_but_not_on_threads_or_hidden_cards(game):
    position = played_to(match_of(game, 3), lambda here: here.turn > 6 and len(here.codes()) > 1)
    answer = saladlab.advise(position, 0.1, jobs=1)
    assert answer == saladlab.advise(position.redealt(9), 0.1, jobs=3)
    assert saladlab.advise(position, QUICK, seed=2) != saladlab.advise(position, QUICK)


@pytest.mark.parametrize(
    ("game", "settings"),
    [
        ("point-salad", {"rules": {"flip": "any", "wild": "onion", "rounds": 2, "cards_per_vegetable": 3}}),
        ("point-salad", {"deck": ROOT / "scenarios" / "expansion.csv", "rules": {"cards_per_vegetable": 3}}),
        ("greek-salad", {"rules": {"draw": "free", "play_after_draw": True, "salt_penalty": 1, "hand_size": 3}}),
    ],
)
def test_every_move_of_a_game_has_a_reason_that_hides_what_is_hidden(game, settings):
    position = saladlab.deal(game, **settings)
    coach, chance = coach_of(position.config.game), random.Random(1)
    while not position.over and position.turn < 30:
        code = chance.choice(position.codes())
        assert coach.reasons(position, code) == coach.reasons(position.redealt(position.turn), code) != []
        assert not coach.reasons(position, code)[0].startswith("leaves seat 2 a move")
        position = position.after(code)


def test_the_command_prints_json_and_writes_a_chart(cli):
    write("ending.toml", ENDING)
    assert "Seat 1 should take carrot" in cli("advise ending.toml --out advice").stdout
    assert Path("advice/charts/moves.png").exists()
    tables = cli.json("advise ending.toml")
    assert {"move", "action", "pile", "vegetables", "win_chance", "low", "high", "reason"} <= set(tables["moves"][0])
    assert tables["seats"] == [{"seat": 1, "win_chance": 1}, {"seat": 2, "win_chance": 0}]


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("point-salad", "advise point-salad --template"),
        ("ending.toml --effort 0", "effort takes"),
        ("ending.toml -p 3", "has 2 players, not 3"),
        ("ending.toml --bots greedy", "comes from the expert"),
        ("ending.toml --rule take=9", "take"),
        ("point-salad --template --json", "only prints"),
        ("point-salad --template -p 2-4", "one player count"),
    ],
)
def test_bad_options_are_refused(cli, words, reason):
    write("ending.toml", ENDING)
    assert reason in cli.refusal(f"advise {words}")


def test_a_position_in_hand_keeps_its_rules():
    with pytest.raises(InputError, match="rules cannot change a Position"):
        saladlab.advise(saladlab.deal("point-salad"), rules={"flip": "once"})


@pytest.mark.parametrize("game", BOTH_GAMES)
def test_chances_along_a_game_are_those_of_its_positions_and_end_in_its_result(game):
    positions, codes = [saladlab.deal(game, players=3)], []
    while not positions[-1].over:
        codes.append(positions[-1].codes()[0])
        positions.append(positions[-1].after(codes[-1]))
    model = WinChances.rough(positions[0].config)
    chances = model.along(positions[0], codes, at=[len(codes), 4, 0])
    assert chances[0].nonzero()[0].tolist() == [seat - 1 for seat in positions[-1].winners]
    assert chances[1:] == pytest.approx(np.array([model.of(positions[4]), model.of(positions[0])]))
    assert chances.sum(axis=1) == pytest.approx(1)
    with pytest.raises(InputError, match="move 3 of this game is not legal"):
        model.along(positions[0], [*codes[:2], 9999])


def test_the_fit_recovers_planted_weights_and_the_check_tells_it_from_overconfidence():
    chance = np.random.default_rng(1)
    design = by_stage(chance.normal(size=(8000, 3, 1)), chance.random(8000))
    truth = logit.probabilities(design, 1 + KNOTS)
    results = chance.multinomial(1, truth)
    weights = fit_weights(design, results, np.zeros(len(KNOTS)))
    assert weights == pytest.approx(1 + KNOTS, abs=0.15)

    def worst_miss(weights):
        tenths = calibration(
            logit.probabilities(design, weights).ravel(), results.ravel(), np.repeat(np.arange(8000), 3)
        )
        return max(abs(tenth.forecast - tenth.happened) for tenth in tenths)

    assert worst_miss(weights) < 0.03 < 0.06 < worst_miss(1.6 * weights)


@pytest.mark.slow
def test_chances_leave_room_for_games_that_nobody_wins():
    rules = {"max_turns": 14}
    opening = [saladlab.deal("greek-salad", game, rules=rules) for game in range(1, 41)]
    chances = WinChances.fitted(opening[0].config).of_states(np.concatenate([each.states for each in opening]))
    run = saladlab.simulate("greek-salad", players=2, games=2000, bots="expert", rules=rules)
    finished = run.seats.win.sum() / 2000
    assert finished < 0.8
    assert chances.sum(axis=1).mean() == pytest.approx(finished, abs=0.07)
