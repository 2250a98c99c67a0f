"""Games kept by `play --save`, and records that stop early."""

import json
from pathlib import Path

import pytest
from support import BOTH_GAMES, DATA, write

import saladlab

TO_THE_END = "1\n" * 2000
ODD_RULES = {
    "point-salad": "--preset printed --rule flip=any --rule wild=onion --rule rounds=2 --rule starting_cards=1,0,2",
    "greek-salad": "--rule play_after_draw=on --rule rounds=2 --rule hand_size=4,5,3 --rule salt=7",
}


def saved(name="game.jsonl"):
    return json.loads(Path(name).read_text(encoding="utf-8"))


@pytest.mark.parametrize("game", BOTH_GAMES)
def test_a_saved_game_replays_without_flags(cli, game):
    line = f"play {game} --seat 2 --game 5 --seed 9 --bots random {ODD_RULES[game]} --save game.jsonl"
    output = cli(line, typed=TO_THE_END).stdout
    told = cli("replay game.jsonl").stdout
    ending = output[output.rindex("Seat 1:" if game == "point-salad" else "Seat 1 holds") :]
    assert all(line.removesuffix("..") in told for line in ending.splitlines() if line.startswith("Seat"))
    assert next(line for line in ending.splitlines() if " after " in line) in told
    assert sum(row["win"] for row in cli.json("replay game.jsonl")["results"]) == pytest.approx(1)
    assert saved()["names"] == ["random", "you", "random"]


def test_a_saved_game_carries_its_deck(cli):
    write("deck.csv", cli("deck export point-salad").stdout.replace("carrot", "radish"))
    cli("play point-salad --deck deck.csv --bots random --save game.jsonl", typed=TO_THE_END)
    Path("deck.csv").unlink()
    assert "radish" in cli("replay game.jsonl").stdout


@pytest.mark.parametrize(("typed", "turns"), [("q\n", 0), ("1\n1\nq\n", 4), ("1\n", 2)])
def test_a_game_that_is_left_is_saved_so_far(cli, typed, turns):
    cli("play point-salad --bots random --save game.jsonl", typed=typed)
    assert f"Left unfinished after {turns} turns" in cli("replay game.jsonl").stdout
    assert [row["win"] for row in cli.json("replay game.jsonl")["results"]] == [0, 0]


@pytest.mark.parametrize(("name", "cause"), [("old.jsonl", "already exists"), ("old.jsonl/x.jsonl", "cannot save")])
def test_saving_never_replaces_a_file(cli, name, cause):
    write("old.jsonl", "precious")
    assert cause in cli.refusal(f"play point-salad --save {name}")
    assert Path("old.jsonl").read_text() == "precious"


@pytest.mark.parametrize("line", ["--save notes.doc", "--seat 9 --save game.jsonl"])
def test_a_refused_game_writes_nothing(cli, line):
    cli.refusal(f"play point-salad {line}")
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda game: game["turns"][1].update(moves=["take everything"]), "turn 2: illegal: unknown move"),
        (lambda game: game["turns"].pop(0), "turn 1: it is recorded as seat 2's"),
        (lambda game: game.update(saved_format=2), "Upgrade saladlab"),
        (lambda game: game.update(revision=0), "the code of the rules has changed"),
        (lambda game: game.pop("deck"), "deck: field required"),
        (lambda game: game["rules"].update(take=99), "take"),
        (lambda game: game.update(rule_files=[{"name": "a.py", "source": "LIMIT = 4"}]), "add --rule-file a.py"),
    ],
)
def test_a_faulty_saved_game_is_refused_with_the_cause(cli, spoil, cause):
    cli("play point-salad --bots random --save game.jsonl", typed="1\n1\n")
    game = saved()
    spoil(game)
    write("game.jsonl", json.dumps(game))
    assert cause in cli.refusal("replay game.jsonl")


@pytest.mark.slow
def test_a_saved_rule_file_runs_only_when_it_is_named(cli):
    write("short.py", "TURNS = 4\ndef game_over(game):\n    return game.turn >= TURNS\n")
    cli("play greek-salad --bots random --rule-file short.py --rule turns=6 --save game.jsonl", typed=TO_THE_END)
    assert "never run just because a saved game holds it" in cli.refusal("replay game.jsonl")
    assert "after 6 turns" in cli("replay game.jsonl --rule-file short.py").stdout


def test_a_record_may_say_that_it_is_unfinished(cli):
    record = json.loads((DATA / "recorded-games.jsonl").read_text().splitlines()[0])
    write("game.jsonl", json.dumps(record | {"turns": record["turns"][:7], "unfinished": True}))
    assert "stops after turn 7" in cli("replay game.jsonl").stdout
    assert [row["win"] for row in cli.json("replay game.jsonl")["results"]] == [0, 0]


@pytest.mark.parametrize(
    ("game", "ending"), [("point-salad", "Seat 2 wins after 26 turns."), ("greek-salad", "Seat 1 wins after 39 turns.")]
)
def test_games_saved_earlier_still_open(cli, game, ending):
    """They hold their moves in words, so a move cannot be worded anew unless the old words are still read."""
    assert ending in cli("replay", DATA / "saved-games" / f"{game}.jsonl").stdout


def test_a_saved_game_keeps_the_designers_names_and_words(cli):
    rows = [
        f"My-{number},Big Bowl {number},{kind},2 per carrot,6" for number, kind in enumerate(["carrot", "onion"] * 2)
    ]
    write("mine.csv", "\n".join(["id,name,vegetable,condition,count", *rows]))
    cli("play point-salad --deck mine.csv --bots random --save game.jsonl", typed="1\n" * 50)
    assert "Big Bowl" in saved()["turns"][0]["moves"][0]
    assert ": 2 per carrot]" in cli("replay game.jsonl").stdout


PRIZE_FOR_SEAT = "\n\ndef extra_points(game, player):\n    return PRIZE if player.seat == {} else 0\n"


def test_a_game_under_an_edited_rule_file_says_so_and_gives_the_old_file_back(cli):
    original = write("prize.py", "PRIZE = 500" + PRIZE_FOR_SEAT.format(2)).read_text()
    cli("play point-salad --bots random --rule-file prize.py --save game.jsonl", typed=TO_THE_END)
    cli("play point-salad --bots random --rule-file prize.py --save begun.jsonl", typed="1\n")
    write("prize.py", "PRIZE = 500" + PRIZE_FOR_SEAT.format(1))
    told = cli("replay game.jsonl --rule-file prize.py").stdout
    warning = "not the game as it was played: prize.py has been edited since it was saved. As played, seat 2 won."
    assert 0 < told.index(warning) < told.index("Seat 1 wins")
    assert warning in cli("replay game.jsonl --rule-file prize.py --json").stderr
    assert "prize.py has been edited" in cli.refusal("play begun.jsonl --rule-file prize.py")
    assert "may hold your edits" in cli.refusal("rules game.jsonl --export .")
    cli(told.partition("stored source: saladlab ")[2].splitlines()[0])
    assert Path("as-played/prize.py").read_text() == original
    again = cli("replay game.jsonl --rule-file as-played/prize.py").stdout
    assert "Seat 2 wins" in again
    assert "edited" not in again

    write("prize.py", "PRIZE = -500  # A comment too." + PRIZE_FOR_SEAT.format(2))
    renumbered = cli("replay game.jsonl --rule-file prize.py").stdout
    assert "Seat 2 wins" in renumbered
    assert "The game keeps its own" in renumbered
    assert "Seat 2 wins" in cli("play begun.jsonl --rule-file prize.py", typed=TO_THE_END).stdout


@pytest.mark.parametrize(
    ("options", "cause"),
    [("--rule seat_bonus=0,90", "seat_bonus was"), ("--card onion-01=9/onion", "it had other cards")],
)
def test_other_settings_never_change_a_saved_game_silently(cli, options, cause):
    cli("play point-salad --bots random --save game.jsonl", typed=TO_THE_END)
    assert f"not the game as it was played: {cause}" in cli(f"replay game.jsonl {options}").stdout
    assert "as it was played" not in cli("replay game.jsonl --rule take=2 --seed 5").stdout


def test_a_review_leads_with_that_warning_too(cli):
    cli("play greek-salad --bots random --save game.jsonl", typed="1\n")
    told = cli("review game.jsonl --rule max_turns=50 --effort 0.01").stdout
    assert "not the game as it was played: max_turns was 1000" in told.partition("\n\n")[0]


def test_a_game_that_no_longer_ends_as_it_did_says_so(cli):
    cli("play point-salad --bots random --save game.jsonl", typed=TO_THE_END)
    game = saved()
    game["rules"]["seat_bonus"] = [-99, 99] if game["winners"] == [1] else [99, -99]
    write("game.jsonl", json.dumps(game))
    assert "now ends otherwise" in cli("replay game.jsonl").stdout


def test_a_game_saved_before_cards_had_names_opens_with_a_deck_that_names_them(cli):
    header, *rows = cli("deck export point-salad").stdout.splitlines()
    write("named.csv", "\n".join([f"{header},name", *(f"{row},Bowl {number}" for number, row in enumerate(rows))]))
    told = cli("replay --deck named.csv", DATA / "saved-games" / "point-salad.jsonl").stdout
    assert "Seat 2 wins after 26 turns." in told
    assert "as it was played" not in told


def test_a_run_under_an_edited_rule_file_says_so(cli):
    write("prize.py", "PRIZE = 500" + PRIZE_FOR_SEAT.format(2))
    saladlab.simulate("point-salad", players=2, games=5, bots="random", rule_files="prize.py", out="run")
    assert "fresh" not in cli("replay run --rule-file prize.py").stdout
    write("prize.py", "PRIZE = 500" + PRIZE_FOR_SEAT.format(1))
    for command in ("replay run", "seats run -n 5"):
        assert "prize.py has been edited since the run" in cli(f"{command} --rule-file prize.py").stdout
    cli("rules run --export old")
    assert "player.seat == 2" in Path("old/prize.py").read_text()


@pytest.mark.parametrize("name", ["../outside.py", "..\\outside.py", "/outside.sh"])
def test_a_stored_rule_file_is_written_only_into_the_folder_named(cli, name):
    game = saved(DATA / "saved-games" / "greek-salad.jsonl")
    write("game.jsonl", json.dumps(game | {"rule_files": [{"name": name, "source": "LIMIT = 4"}]}))
    cli("rules game.jsonl --export here")
    assert {path.as_posix() for path in Path().rglob("*.*")} == {"game.jsonl", "here/outside.py"}
