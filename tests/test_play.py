"""Playing by hand."""

import errno
import json
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from support import BOTH_GAMES, DATA, ROOT, WINDOWS, press_ctrl_c, start, write

import saladlab
from saladlab.cli import person, session

TO_THE_END = "1\n" * 500
COUNTING = """
class Counting:
    total = 0

    def choose(self, view, moves, rng):
        self.total += rng.randrange(9)
        return moves[self.total % len(moves)]
"""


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
    shown = set(re.findall(r"\w+", output))
    assert set(hands.get_group(1)) <= shown
    assert not shown & set(hands.get_group(2)) - set(hands.get_group(1))


def test_closed_input_ends_play_cleanly(cli):
    assert cli("play point-salad", typed="1\n").stdout.endswith("Game left unfinished.\n")


def test_ctrl_c_ends_play_cleanly():
    process = start("play greek-salad", stdin=subprocess.PIPE)
    assert any(line.startswith("Salad:") for line in process.stdout)
    press_ctrl_c(process)
    if not WINDOWS:  # there a read from a pipe outlasts Ctrl-C, until the pipe is closed
        process.wait()
    output, errors = process.communicate()
    assert process.returncode == 0
    assert "Traceback" not in errors
    assert "Game left unfinished" in output


def test_a_hint_gives_the_best_three_by_their_numbers(cli):
    output = cli("play point-salad", typed="h\n").stdout.replace("\n     ", " ")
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
    assert f"- Turn {position.turn} -" in output
    path.unlink()
    moves = cli.json("review game.jsonl --effort 0.01")["moves"]
    assert (moves[0]["turn"], moves[0]["move"]) == (position.turn, str(position.moves()[0]))
    assert f"Seat {moves[1]['seat']} (random): " in output


def test_a_script_is_never_asked_about_the_review(cli):
    result = cli("play greek-salad --save game.jsonl", typed=TO_THE_END)
    assert " wins after " in result.stdout.splitlines()[-1]
    assert "run saladlab review game.jsonl" in result.stderr
    assert "your chance most was" in cli("play greek-salad --review", typed=TO_THE_END).stdout


@pytest.mark.parametrize(("answer", "reviewed"), [("y\n", True), ("n\n", False), ("", False)])
def test_a_person_is_offered_the_review(cli, monkeypatch, answer, reviewed):
    monkeypatch.setattr(person, "_is_at_terminal", lambda: True)
    output = cli("play greek-salad --seed 1", typed=f"1\nq\n{answer}").stdout
    assert "Review the game?" in output
    assert ("your chance most was" in output) == reviewed


def turns(name):
    return json.loads(Path(name).read_text(encoding="utf-8"))["turns"]


@pytest.mark.parametrize("game", BOTH_GAMES)
def test_a_script_of_numbers_plays_the_game_that_it_played_in_a_release(cli, game):
    """Blank lines and numbers that are too large were passed over then, and must be now."""
    name = DATA / "second-release" / f"{game}-scripted.jsonl"
    rules = {"point-salad": "--preset printed --rule wild=onion", "greek-salad": "--rule play_after_draw=on"}
    cli(f"play {game} -p 3 --seat 2 {rules[game]} --bots random --save now.jsonl", typed="7\n\n2\n12\n1\n3\n" * 99)
    assert turns("now.jsonl") == turns(name)


def test_only_a_person_without_a_seed_gets_a_new_deal(cli, monkeypatch):
    def deal(options=""):
        output = cli(f"play point-salad --bots random {options}", typed="q\n").stdout
        return re.search(r"seed (\d+)", output)[1], output

    assert deal()[0] == "1"
    monkeypatch.setattr(person, "_is_at_terminal", lambda: True)
    seeds = dict(deal() for _ in range(3))
    assert len(seeds) > 1
    assert all(deal(f"--seed {seed}")[1] == screen for seed, screen in seeds.items())
    assert deal("--game 7")[0] == "1"


def test_enter_ends_a_turn_without_a_flip(cli, monkeypatch):
    monkeypatch.setattr(person, "_is_at_terminal", lambda: True)
    cli("play point-salad:printed --bots random --save game.jsonl", typed="\np1\n\nq\nn\n")
    assert turns("game.jsonl")[0]["moves"][1:] == ["flip nothing"]


@pytest.mark.parametrize(
    "line",
    [
        "point-salad:printed -p 3 --seat 2 --bots casual,ismcts:20",
        "greek-salad -p 3 --seat 2 --bots random,ismcts:20",
        "greek-salad --bots counting.py:Counting",
        pytest.param("point-salad:printed --bots expert", marks=pytest.mark.slow),
    ],
)
def test_neither_undoing_nor_resuming_changes_what_the_bots_go_on_to_do(cli, line):
    write("counting.py", COUNTING)
    cli(f"play {line} --save straight.jsonl", typed=TO_THE_END)
    cli(f"play {line} --save undone.jsonl", typed="u\n" + "1\n" * 4 + "u\nu\n" + "1\n" * 3 + "u\n" + TO_THE_END)
    way_on = cli(f"play {line} --save resumed.jsonl", typed="1\n" * 3).stderr.partition("go on with it: saladlab ")[2]
    assert 0 < len(turns("resumed.jsonl")) < len(turns("straight.jsonl"))
    cli(*(word.strip('"') for word in shlex.split(way_on.splitlines()[0], posix=False)), typed=TO_THE_END)
    assert turns("undone.jsonl") == turns("resumed.jsonl") == turns("straight.jsonl")


@pytest.mark.parametrize("typed", ["p1\nu\n", "p1\nfa\nu\n", "p1\nn\n1a 1b\nu\nu\n"])
def test_undo_takes_back_a_whole_turn_in_the_saved_game_too(cli, typed):
    screens = cli("play point-salad:printed --bots random --save game.jsonl", typed=typed).stdout.split("- Turn ")
    assert screens[-1].startswith(screens[1].rstrip())
    assert turns("game.jsonl") == []


@pytest.mark.parametrize("game", BOTH_GAMES)
def test_a_game_saved_by_a_release_is_resumed(cli, game):
    saved = json.loads((DATA / "second-release" / f"{game}-scripted.jsonl").read_text(encoding="utf-8"))
    write("game.jsonl", json.dumps(saved | {"turns": saved["turns"][:7], "unfinished": True, "note": "mine"}))
    output = cli("play game.jsonl", typed=TO_THE_END).stdout
    assert "You are seat 2.\nAn earlier saladlab saved this game." in output
    assert turns("game.jsonl")[:7] == saved["turns"][:7]
    assert output.splitlines()[-1] in cli("replay game.jsonl").stdout
    assert '"note":"mine"' in Path("game.jsonl").read_text(encoding="utf-8")
    finished = Path("game.jsonl").read_bytes()
    assert cli("play game.jsonl").stdout.splitlines()[-1] == output.splitlines()[-1]
    assert Path("game.jsonl").read_bytes() == finished


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--rule take=3", "take was 2"),
        ("--card tomato-01=9/onion", "it had other cards"),
        ("--seed 2 -p 3", "Leave out --seed and -p"),
        ("--seat 2", "you have seat 1"),
    ],
)
def test_a_resumed_game_keeps_its_own_settings(cli, options, cause):
    cli("play point-salad --bots random --save game.jsonl", typed="1\n")
    before = Path("game.jsonl").read_bytes()
    assert cause in cli.refusal(f"play game.jsonl {options}")
    cli("play game.jsonl --seed 1 -p 2 --rule take=2 --save copy.jsonl", typed="1\n")
    assert Path("game.jsonl").read_bytes() == before
    assert len(turns("copy.jsonl")) == 4


def test_a_bot_that_was_edited_or_replaced_is_announced_and_never_run_unasked(cli):
    bot = "class Mine:\n    def choose(self, view, moves, rng):\n        return moves[0]\n"
    write("mine.py", bot)
    cli("play point-salad --bots mine.py:Mine --save game.jsonl", typed="1\n")
    assert "add --bots mine.py:Mine" in cli.refusal("play game.jsonl")
    assert "has changed" not in cli("play game.jsonl --bots mine.py:Mine").stdout
    write("mine.py", bot.replace("[0]", "[-1]"))
    assert "Bot mine.py:Mine has changed since" in cli("play game.jsonl --bots mine.py:Mine").stdout
    assert "Seat 2 was mine.py:Mine, and is now random." in cli("play game.jsonl --bots random").stdout


def test_a_person_who_put_their_name_in_the_file_says_which_seat_is_theirs(cli):
    cli("play point-salad --bots random --save game.jsonl", typed="1\n")
    write("game.jsonl", Path("game.jsonl").read_text(encoding="utf-8").replace('"you"', '"me"'))
    assert "with --seat" in cli.refusal("play game.jsonl")
    assert "- Turn 3 -" in cli("play game.jsonl --seat 1").stdout


def test_a_file_of_several_games_is_never_written_over(cli):
    cli("play point-salad --bots random --save one.jsonl", typed="1\n")
    both = write("both.jsonl", Path("one.jsonl").read_text(encoding="utf-8") * 2).read_bytes()
    assert "Choose one with --game" in cli.refusal("play both.jsonl")
    assert "Only --save" in " ".join(cli("play both.jsonl --game 2", typed="1\n").stdout.split())
    assert Path("both.jsonl").read_bytes() == both
    assert "recorded at a table" in cli.refusal("play --game 1", DATA / "recorded-games.jsonl")


def test_a_scenario_may_still_be_a_txt_file(cli):
    write("mine.txt", (ROOT / "scenarios" / "greek-salad.toml").read_text(encoding="utf-8"))
    assert "Greek Salad for 2" in cli("play mine.txt -p 2 --bots random").stdout


@pytest.mark.parametrize(
    ("writes", "way_on"), [(0, "give the same command again"), (3, "run: saladlab play game.jsonl")]
)
def test_a_failed_write_says_how_to_go_on(cli, monkeypatch, writes, way_on):
    line, real, left = "play point-salad --bots random --save game.jsonl", session.write_saved_game, iter(range(writes))

    def write_until_full(path, saved):
        if next(left, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")
        real(path, saved)

    with monkeypatch.context() as patched:
        patched.setattr(session, "write_saved_game", write_until_full)
        message = cli(line, typed=TO_THE_END, code=1).stderr
    assert "No space left on device" in message
    assert way_on in message
    assert " wins after " in cli("play game.jsonl" if writes else line, typed=TO_THE_END).stdout


@pytest.mark.slow
def test_a_model_that_was_trained_on_since_is_announced(cli):
    shutil.copy(DATA / "second-release" / "greek-salad.npz", "model.npz")
    cli("play greek-salad --bots expert:model=model.npz --save game.jsonl", typed="1\n")
    assert "has changed" not in cli("play game.jsonl").stdout
    shutil.copy(ROOT / "saladlab" / "games" / "greek_salad" / "bots" / "expert.npz", "model.npz")
    assert "Bot expert:model=model.npz has changed" in cli("play game.jsonl").stdout
    Path("model.npz").unlink()
    assert "give --bots" in cli.refusal("play game.jsonl")
