"""Playing by hand."""

import re
import subprocess

import pytest
from support import BOTH_GAMES, press_ctrl_c, start, write

import saladlab
from saladlab.cli import person

TO_THE_END = "1\n" * 500


@pytest.fixture(autouse=True)
def hasty(monkeypatch):
    monkeypatch.setattr(person, "HINT_EFFORT", 0.01)
    monkeypatch.setattr(person, "review", lambda played: saladlab.review(played, effort=0.01))


@pytest.mark.parametrize("game", BOTH_GAMES)
def test_a_person_plays_to_the_end_with_hints(cli, game):
    output = cli(f"play {game} -p 2 --seat 2", typed="h\nnonsense\n0\n" + "1\n" * 500).stdout
    assert "Hint: your chance to win after the best moves" in output
    assert output.count("That is not one of the moves") == 2
    assert "Seat 1 (planner):" in output
    assert " wins after " in output


def test_a_person_never_sees_a_rivals_cards(cli):
    hands = saladlab.simulate("greek-salad", players=2, games=1).cards.query("turn == 0").groupby("seat").card
    output = cli("play greek-salad", typed="").stdout
    assert all(card in output for card in hands.get_group(1))
    assert not any(f"{card} [" in output for card in hands.get_group(2))


def test_closed_input_ends_play_cleanly(cli):
    assert cli("play point-salad", typed="1\n").stdout.endswith("Game left unfinished.\n")


def test_ctrl_c_ends_play_cleanly():
    process = start("play greek-salad", stdin=subprocess.PIPE)
    assert any(line.startswith("Salad:") for line in process.stdout)
    press_ctrl_c(process)
    assert process.wait() == 0
    output, errors = process.communicate()
    assert "Traceback" not in errors
    assert "Game left unfinished" in output


def test_a_hint_gives_the_best_three_by_their_numbers(cli):
    output = cli("play point-salad", typed="h\n").stdout
    hints = re.findall(r"^ *(\d+)\. (\d+)% \(\d+ to \d+\), (.+?): (.+)$", output, re.MULTILINE)
    moves = saladlab.deal("point-salad").moves()
    assert [str(moves[int(number) - 1]) for number, *_ in hints] == [move for _, _, move, _ in hints]
    chances = [int(chance) for _, chance, *_ in hints]
    assert len(chances) == 3
    assert chances == sorted(chances, reverse=True)


def test_a_hint_does_not_change_the_game(cli):
    hinted, plain = (cli("play greek-salad", typed=typed + TO_THE_END).stdout for typed in ("h\n", ""))
    assert hinted[hinted.index("You: ") :] == plain[plain.index("You: ") :]


@pytest.mark.parametrize("game", BOTH_GAMES)
def test_a_game_from_a_position_is_saved_with_it(cli, game):
    path = write("position.toml", cli(f"advise {game} --template").stdout)
    _, position = saladlab.read_position(path)
    output = cli("play position.toml --bots random --save game.jsonl", typed="1\nq\n").stdout
    assert f"You are seat {position.seat}" in output
    assert str(position.view()) in output
    path.unlink()
    moves = cli.json("review game.jsonl --effort 0.01")["moves"]
    assert (moves[0]["turn"], moves[0]["move"]) == (position.turn, str(position.moves()[0]))
    assert f"Seat {moves[1]['seat']} (random): {moves[1]['move']}" in output


def test_a_script_is_never_asked_about_the_review(cli):
    result = cli("play greek-salad --save game.jsonl", typed=TO_THE_END)
    assert " wins after " in result.stdout.splitlines()[-1]
    assert "run saladlab review game.jsonl" in result.stderr
    assert "your chance most was" in cli("play greek-salad --review", typed=TO_THE_END).stdout


@pytest.mark.parametrize(("answer", "reviewed"), [("y\n", True), ("n\n", False), ("", False)])
def test_a_person_is_offered_the_review(cli, monkeypatch, answer, reviewed):
    monkeypatch.setattr(person, "_is_at_terminal", lambda: True)
    output = cli("play greek-salad", typed=f"1\nq\n{answer}").stdout
    assert "Review the game?" in output
    assert ("your chance most was" in output) == reviewed
