"""Reviews: what a judgement may rest on, planted truths, and the command."""

import json
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from support import BOTH_GAMES, DATA, played, write

import saladlab
from saladlab.analysis.review import measure
from saladlab.analysis.review.measure import judge_move
from saladlab.analysis.win_chances.analyst_pool import AnalystPool
from saladlab.runs.played import PlayedGame

QUICK = 0.1


def scripted_game(game, number, choose, turns=1000, **settings):
    """A two-player game in which `choose(position)` moves."""
    scenario = saladlab.open_source(game, players=2, **settings)
    opening = position = saladlab.deal(scenario, number)
    moves = []
    while not position.over and position.turn <= turns:
        moves.append(position.code(choose(position)))
        position = position.after(moves[-1])
    return PlayedGame(scenario, number, opening, moves, position)


def first_record(**changes):
    return json.loads((DATA / "recorded-games.jsonl").read_text().splitlines()[0]) | changes


@pytest.fixture(scope="module")
def answer():
    return saladlab.review(played("greek-salad", 2, games=3), 3, effort=2 * QUICK)


def test_each_turn_has_a_row_and_each_seat_its_mean(answer):
    story = saladlab.replay(played("greek-salad", 2, games=3), 3).story
    assert answer.moves[["turn", "seat"]].equals(story[["turn", "seat"]])
    assert all(told.startswith(move) for told, move in zip(story.move, answer.moves.move, strict=True))
    assert (answer.moves.loss >= 0).all()
    assert (answer.moves.loss == 0).equals(answer.moves.move == answer.moves.best)
    assert answer.seats.mean_loss.tolist() == pytest.approx(answer.moves.groupby("seat").loss.mean().tolist())
    assert answer.chances.turn.unique().tolist() == list(range(len(story) + 1))


def test_play_and_luck_add_up_to_the_result(answer):
    seats = answer.seats
    assert seats.end.tolist() == played("greek-salad", 2, games=3).seats.query("game == 3").win.tolist()
    assert (seats.start + seats.own_play + seats.rivals_play + seats.luck).tolist() == pytest.approx(seats.end.tolist())
    assert seats.own_play.tolist() == pytest.approx((-answer.moves.groupby("seat").loss.sum()).tolist())
    assert seats.rivals_play.tolist() == pytest.approx((-seats.own_play[::-1]).tolist(), abs=1e-6)
    assert seats.own_play.min() < 0


def assert_the_chart_shows_the_figures_told(answer):
    lines = saladlab.charts.review_chart(answer).axes[0].lines
    assert len(lines) == len(answer.seats) + len(answer.mistakes) > len(answer.seats)
    for seat in answer.seats.itertuples():
        assert lines[seat.seat - 1].get_ydata()[[0, -1]] == pytest.approx([100 * seat.start, 100 * seat.end])
    flags = [line.get_xydata()[0] for line in lines[len(answer.seats) :]]
    for mistake in answer.mistakes.itertuples():
        fall = pytest.approx([100 * mistake.win_chance, 100 * (mistake.win_chance - mistake.loss)], abs=1e-6)
        moments, chances = lines[mistake.seat - 1].get_data()
        places = [list(moments).index(moment) for moment, _ in flags if np.ceil(moment) == mistake.turn]
        assert any(chances[place - 1 : place + 1] == fall for place in places)


def test_the_chart_shows_the_figures_that_the_sentences_give():
    game = scripted_game("greek-salad", 2, lambda position: position.codes()[-1], turns=12)
    assert_the_chart_shows_the_figures_told(saladlab.review(game, effort=2 * QUICK))


def test_a_review_that_must_outlast_its_effort_says_how_long_it_will_take(monkeypatch, capsys):
    game = scripted_game("greek-salad", 2, lambda position: position.codes()[-1], turns=4)
    saladlab.review(game, effort=0.01)
    assert "even at the least effort" not in capsys.readouterr().err
    monkeypatch.setattr(AnalystPool, "microseconds", property(lambda pool: 1e7))
    saladlab.review(game, effort=0.01, jobs=1)
    assert re.search(r"may take about \d+ minutes even at the least effort", capsys.readouterr().err)


@pytest.mark.slow
def test_mistakes_are_marked_in_a_game_that_starts_late_and_stops_in_mid_turn():
    def worst(position):
        values = position.values("planner")
        return min(values, key=values.get)

    whole = scripted_game("point-salad", 1, worst, turns=9, preset="printed")
    steps = [step for step in whole.steps() if step.before.turn > 5][:-1]
    assert steps[-1].after.state.mid_turn
    part = replace(whole, opening=steps[0].before, moves=[step.move for step in steps], end=steps[-1].after)
    answer = saladlab.review(part, effort=2 * QUICK)
    moments = saladlab.charts.review_chart(answer).axes[0].lines[0].get_xdata()
    assert [moment for moment in moments if moment % 1 == 0] == [5, 6, 7, 8, 9]
    assert_the_chart_shows_the_figures_told(answer)


@pytest.mark.parametrize("game", BOTH_GAMES)
def test_hidden_cards_cannot_change_a_judgement(game):
    steps = list(scripted_game(game, 2, lambda position: position.codes()[-1], turns=8).steps())
    losses = []
    for position, move, _ in steps[::2]:
        twin = position.redealt(seed=5)
        assert twin != position
        one, other = (judge_move(each, move, 0.005, seed=1) for each in (position, twin))
        assert (one.best, one.chance, one.loss, one.reason) == (other.best, other.chance, other.loss, other.reason)
        losses.append(one.loss.value)
    assert any(losses)


def test_the_deal_counts_as_luck():
    game = scripted_game("greek-salad", 1, lambda position: position.codes()[0], turns=0)
    seats = saladlab.review(game).seats
    assert seats.own_play.tolist() == seats.rivals_play.tolist() == [0, 0]
    assert (seats.start + seats.luck).tolist() == pytest.approx(seats.end.tolist())
    assert seats.start[0] == pytest.approx(0.54, abs=0.05)
    assert seats.luck[0] == pytest.approx(-seats.luck[1])
    assert seats.luck[0]


def test_a_saved_game_is_reviewed_for_its_player(cli):
    cli("play greek-salad --seat 2 --bots random --save game.jsonl", typed="1\n1\n1\nq\n")
    output = cli(f"review game.jsonl --effort {QUICK} --details --out review").stdout
    assert "Left unfinished after 7 turns" in output
    assert "Your chance went from" in output
    assert Path("review/charts/review.svg").exists()
    assert "seat 1's chance most was" in cli(f"review game.jsonl --effort {QUICK} --seat 1").stdout
    assert "different results" in cli.refusal(f"review game.jsonl --effort {QUICK} --seat 1 --out review")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("greek-salad", "Choose one with -p"),
        ("greek-salad -p 2 --seat 3", "no seat 3"),
        ("greek-salad -p 2 --game 0", "no game 0"),
        ("greek-salad -p 2 --effort lots", "effort takes"),
        ("greek-salad -p 2 -j 0", "jobs takes"),
        ("nothing.jsonl", "no such file"),
    ],
)
def test_bad_input_is_refused(cli, words, cause):
    assert cause in cli.refusal(f"review {words}")


@pytest.mark.slow
def test_an_unfinished_record_is_judged_alike_whatever_lies_deep_in_the_piles(cli):
    record = first_record()
    record["turns"] = [{"take": turn["take"]} for turn in record["turns"][:4]]
    write("one.jsonl", json.dumps(record))
    first, second, _ = record["piles"]
    first[-2:], second[-2:] = second[-2:], first[-2:]
    write("other.jsonl", json.dumps(record))
    one, other = (cli.json(f"review {name}.jsonl --effort {QUICK}") for name in ("one", "other"))
    assert [row["turn"] for row in one["moves"]] == [1, 2, 3, 4]
    assert (one["moves"], one["mistakes"]) == (other["moves"], other["mistakes"])
    assert 0 < one["seats"][0]["end"] < 1


@pytest.mark.slow
def test_a_last_look_settles_large_losses_that_were_in_doubt(monkeypatch):
    def mistakes():
        reviews = (saladlab.review("point-salad", players=3, bots="casual", seed=seed) for seed in (1, 2, 3, 4))
        return sum(each.moves.mistake.sum() for each in reviews)

    settled = mistakes()
    monkeypatch.setattr(measure, "WORTH_A_LAST_LOOK", 2)
    assert settled >= mistakes() + 3


def game_with_a_blunder(number):
    """In a deck with a few cards of 30 points, the first one on offer is left there. Gives its turn too, if any."""
    prizes = {f"{kind}-0{index}": "flat = 30" for kind in ("onion", "carrot", "pepper") for index in (1, 2)}
    blunders = []

    def choose(position):
        cards = [move for move in position.moves() if move.card]
        others = [move for move in cards if move.card.id not in prizes]
        if len(cards) - len(others) != 1 or blunders:
            return position.choose("expert")
        blunders.append(position.turn)
        return others[0]

    return scripted_game("point-salad", number, choose, turns=8, cards=prizes), blunders


@pytest.mark.slow
def test_a_planted_blunder_is_the_costliest_mistake():
    planted = [(game, turns) for game, turns in map(game_with_a_blunder, range(1, 7)) if turns]
    assert len(planted) >= 2
    for game, turns in planted:
        worst = saladlab.review(game, effort=3 * QUICK).mistakes.iloc[0]
        assert [worst.turn] == turns
        assert "[flat = 30]" in worst.best
        assert "30 points" in worst.reason


@pytest.mark.slow
def test_better_bots_lose_less_and_noise_invents_no_mistakes():
    moves = {}
    for bot in ("random", "planner", "expert"):
        games = [
            scripted_game("point-salad", number, lambda position, bot=bot: position.choose(bot), turns=10)
            for number in range(1, 5)
        ]
        moves[bot] = [row for game in games for row in saladlab.review(game, effort=3 * QUICK).rows["moves"]]
    random, planner, expert = (np.mean([row["loss"] for row in rows]) for rows in moves.values())
    assert random > planner > expert
    assert np.mean([row["mistake"] for row in moves["expert"]]) < 0.1
    assert np.mean([row["mistake"] for row in moves["random"]]) > 0.2
