"""Results from other implementations: see data/README.md."""

import json
import math

import pytest
from support import DATA, write

import saladlab

GAMES = 40_000
ROUNDING = 0.005


def records(name):
    return [json.loads(line) for line in (DATA / name).read_text().splitlines()]


@pytest.mark.slow
def test_every_end_position_scores_as_recorded():
    positions = records("scored-positions.jsonl")
    write("bare.jsonl", "\n".join(json.dumps({"players": position["players"]}) for position in positions))
    answer = saladlab.score("bare.jsonl")
    assert len(positions) == 309
    assert answer.scores.score.tolist() == [score for position in positions for score in position["scores"]]
    points = answer.card_scores.groupby("position").points.agg(list)
    itemised = {number: sum(one["card_scores"], []) for number, one in enumerate(positions, 1) if "card_scores" in one}
    assert len(itemised) == 300
    assert {number: points.get(number, []) for number in itemised} == itemised


@pytest.mark.slow
def test_every_recorded_game_replays_turn_for_turn():
    games = records("recorded-games.jsonl")
    results = saladlab.check_records(DATA / "recorded-games.jsonl").results
    assert len(games) == 40
    assert results.score.tolist() == [score for game in games for score in game["scores"]]
    assert results.query("win == 1").seat.tolist() == [game["winner"] for game in games]


@pytest.mark.parametrize(
    ("game", "rules", "bots", "players", "their_games", "turns", "score", "wins"),
    [
        ("point-salad", {}, "random", 2, 400_000, (19.648, 0.87), (7.98, 6.5), None),
        ("point-salad", {}, "random", 4, 400_000, (39.283, 1.25), (7.55, 4.5), None),
        ("point-salad", "tie_break=later-seat", "greedy", 2, 200_000, (24.394, 1.35), (47.01, 8.3), [57.2, 42.8]),
        (
            "point-salad",
            "tie_break=later-seat",
            "greedy",
            4,
            200_000,
            (48.733, 1.96),
            (58.08, 7.4),
            [30.6, 27.7, 22.9, 18.8],
        ),
        ("greek-salad", {}, "random", 2, 1_000_000, (20.33, 11.9), None, [53.4, 46.6]),
        ("greek-salad", {}, "random", 4, 1_000_000, (28.27, 9.4), None, [31.5, 26.6, 22.6, 19.4]),
    ],
)
@pytest.mark.slow
def test_reference_figures(game, rules, bots, players, their_games, turns, score, wins):
    run = saladlab.simulate(game, rules=rules, bots=bots, players=players, games=GAMES, turns=False)
    reach = 3.5 * math.sqrt(1 / GAMES + 1 / their_games)

    def check(values, mean, deviation):
        assert values.mean() == pytest.approx(mean, abs=reach * deviation + ROUNDING)
        assert values.std() == pytest.approx(deviation, rel=0.03)

    assert set(run.games.outcome) == {"won"}
    check(run.games.turns, *turns)
    if score:
        check(run.seats.groupby("game").score.mean(), *score)
    if wins:
        assert (100 * run.seats.groupby("seat").win.mean()).tolist() == pytest.approx(wins, abs=50 * reach + 0.05)
