"""Replays and recorded games."""

import json

import pytest
from support import BOTH_GAMES, DATA, write

import saladlab


@pytest.fixture
def record():
    line = (DATA / "recorded-games.jsonl").read_text().splitlines()[0]
    copy = json.loads(line)
    turns = [{"take": turn["take"], "flip": turn["flip"]} for turn in copy["turns"]]
    return {"game": "point-salad", "players": 2, "piles": copy["piles"], "turns": turns}, json.loads(line)


@pytest.mark.parametrize("game", BOTH_GAMES)
@pytest.mark.parametrize("flag", ["", "--no-turns"])
def test_a_stored_game_is_told_turn_by_turn(cli, game, flag):
    rule = {"point-salad": "flip=once", "greek-salad": "play_after_draw=on"}[game]
    cli(f"simulate {game} -p 3 -n 9 --rule {rule} --out run {flag}")
    turns = saladlab.simulate(game, players=3, games=9, rules=rule).turns.query("game == 8")
    told = cli.json("replay run --game 8")
    assert [row["seat"] for row in told["story"]] == turns.seat.tolist()
    for row, turn in zip(told["story"], turns.itertuples(), strict=True):
        assert turn.action in ("vegetables", "mix", "pass") or turn.card in row["move"]
    assert [row["win"] for row in told["results"]] == saladlab.load("run").seats.query("game == 8").win.tolist()
    assert f"wins after {len(turns)} turns" in cli("replay run --game 8").stdout
    assert "from 1 to 9" in cli.refusal("replay run --game 10")


def test_a_bare_record_is_scored(cli, record):
    bare, full = record
    write("game.jsonl", "\ufeff" + json.dumps(bare, indent=2).replace("\n", "\r\n"))
    assert [row["score"] for row in cli.json("replay game.jsonl")["results"]] == full["scores"]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda game: game["turns"][2].update(take=[game["piles"][2][-1]]), "turn 3: illegal take"),
        (lambda game: game["turns"][0]["take"].pop(), "turn 1: illegal take"),
        (lambda game: game["turns"][0].update(flip="onion-06"), "turn 1: illegal flip"),
        (lambda game: game["turns"][4].update(pile_sizes=[1, 1, 1]), "turn 5: pile_sizes is recorded as"),
        (lambda game: game["turns"].pop(), "still on the table"),
        (lambda game: game["turns"].append({"take": ["onion-01"]}), "already over"),
        (lambda game: game["piles"][0].append(game["piles"][1][0]), "more often than in the deck"),
        (lambda game: game.update(scores=[0, 0]), "scores is recorded as [0, 0]"),
        (lambda game: game.pop("piles"), "piles: field required"),
    ],
)
def test_a_faulty_record_is_named(cli, record, spoil, cause):
    bare, full = record
    spoil(bare)
    write("games.jsonl", f"{json.dumps(full)}\n{json.dumps(bare)}\n")
    message = cli.refusal("replay games.jsonl")
    assert "record 2" in message
    assert cause in message
