"""Training an expert, judging it, and playing from its file."""

import io
import math
import pickle
import random
import shutil
import zipfile
from dataclasses import replace
from itertools import count
from pathlib import Path

import numpy as np
import pytest
from plain_language import assert_plain
from support import BOTH_GAMES, DATA, WINDOWS, files_in, write

import saladlab
from saladlab.analysis.train import measure as check
from saladlab.analysis.train import self_play
from saladlab.analysis.train.checkpoint import Checkpoint
from saladlab.analysis.train.question import QUESTION
from saladlab.analysis.train.results import CheckResult, Training
from saladlab.bots.learned import sampler, training
from saladlab.bots.learned.model import NETWORKS, Model, policy_of
from saladlab.bots.spec import read_bot
from saladlab.games import get_game
from saladlab.limits import MAX_FILE_BYTES
from saladlab.runs.lab import Lab
from saladlab.stats.intervals import UNKNOWN, Estimate, cross_products

GREEK, POINT = "greek-salad", "point-salad"
FILE = Path("mine.npz")
MINE = f"expert:model={FILE}"
TRAIN = f"train {GREEK} -p 2 -n 4 -j 1 --out {FILE} --minutes 0.2"


@pytest.fixture(autouse=True)
def small_and_off_the_clock(monkeypatch):
    """A second passes whenever training looks at the time, so a few steps fill any budget here."""
    monkeypatch.setattr(self_play, "monotonic", count().__next__)
    monkeypatch.setattr(self_play, "WARM_UP", 100)
    monkeypatch.setattr(self_play, "LEAST_WARM_UP", 100)
    monkeypatch.setattr(training, "SAMPLES_PER_STEP", 300)
    monkeypatch.setattr(training, "REPLAY_CAPACITY", 5000)


def expert_of(game):
    return get_game(game).evaluators["expert"]


def read(path=FILE, game=GREEK):
    return expert_of(game).read_model(get_game(game), Path(path))


def shipped(game=GREEK):
    return read(expert_of(game).model_file, game)


def altered(model, name, change):
    changed = {each: model.networks[each] | {name: change(model.networks[each][name])} for each in NETWORKS}
    return replace(model, networks=changed)


def spoiled(game=GREEK):
    return altered(shipped(game), "head", lambda values: -20 * values)


def plant(model, players, seconds=1e6):
    """As if training had finished with this model."""
    checkpoint = Checkpoint(FILE, saladlab.open_source(model.game, players=players), expert_of(model.game), False)
    notes = checkpoint.blank.model_dump() | {"seconds": seconds, "positions": dict.fromkeys(model.networks, 1)}
    checkpoint.save(replace(model, notes=notes))


@pytest.mark.parametrize("game", BOTH_GAMES)
@pytest.mark.parametrize(("players", "trained"), [("2", {"duel"}), ("3,4", {"few"}), ("2,6", {"duel", "crowd"})])
def test_only_the_networks_asked_for_change(cli, game, players, trained):
    rows = cli.json(f"train {game} -p {players} -n 12 -j 2 --minutes 1 --out", FILE)["training"]
    model = read(game=game)
    if game == POINT:
        trained = trained | set(map(policy_of, trained))
    assert {network for network in model.networks if model.digest(network) != shipped(game).digest(network)} == trained
    assert [(row["players"], row["games"]) for row in rows] == [(int(each), 12) for each in players.split(",")]
    assert all(row["positions"] and row["low"] <= row["win_share"] <= row["high"] for row in rows)
    assert [path.name for path in Path().iterdir()] == [FILE.name]


def test_training_plays_the_users_settings_and_the_check_other_seeds(monkeypatch):
    matches, runner = [], sampler.MatchRunner
    monkeypatch.setattr(sampler, "MatchRunner", lambda match, *rest: matches.append(match) or runner(match, *rest))
    checked, run = [], Lab.run
    monkeypatch.setattr(Lab, "run", lambda lab, jobs: checked.extend(jobs[0].matches) or run(lab, jobs))
    rules = {"step": 2, "rounds": 3, "max_turns": 5000}
    saladlab.train(GREEK, FILE, 0.1, players=3, rules=rules, games=6, seed=sampler.FIRST_SEED + 5)
    assert {(each.players, each.rules.step, each.rules.rounds, each.rules.max_turns) for each in matches} == {
        (3, 2, 1, 500)
    }
    assert max(each.seed for each in checked) < sampler.FIRST_SEED <= min(each.seed for each in matches)
    assert {(each.rules.rounds, each.rules.max_turns) for each in checked} == {(3, 5000)}
    assert sorted([bot.name for bot in each.bots].index(MINE) for each in checked) == [0, 1, 2]


def test_the_rate_falls_to_nothing_and_a_resumed_session_takes_it_up():
    whole, resumed = self_play.RateSchedule(0, 100, 100), self_play.RateSchedule(1000, 1025, 100)
    assert [whole.rate(now, 10**6) for now in (0, 50, 100, 101)] == [self_play.RATE, self_play.RATE / 2, 0, 0]
    assert resumed.rate(1000, 10**6) == whole.rate(75, 10**6)


def test_an_interrupted_command_resumes_and_a_finished_one_only_checks(cli, monkeypatch):
    save = Checkpoint.save

    def save_and_stop(checkpoint, model):
        save(checkpoint, model)
        if model.notes["positions"]:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Checkpoint, "save", save_and_stop)
        saladlab.train(GREEK, FILE, 0.2, players=2, jobs=1)
    stopped = read()
    assert "Resuming" in cli(TRAIN, "--force").stderr
    finished, data = read(), FILE.read_bytes()
    assert "has had its training" in cli(TRAIN, "--seed", 2).stderr
    assert FILE.read_bytes() == data
    assert "Resuming" in cli(TRAIN, "--minutes", 0.4).stderr
    stages = [stopped, finished, read()]
    assert len({shipped(), *stages}) == 4
    assert 0 < stopped.notes["seconds"] < finished.notes["seconds"] == read().notes["seconds"] / 2
    assert stopped.notes["positions"]["duel"] < finished.notes["positions"]["duel"] < read().notes["positions"]["duel"]


def test_a_released_model_trains_on_and_gains_a_policy_network():
    released = read(DATA / "second-release" / f"{POINT}.npz", POINT)
    assert set(released.networks) == set(NETWORKS)
    plant(released, 2, seconds=1)
    saladlab.train(POINT, FILE, 0.5, players=2, games=2, jobs=1)
    model = read(game=POINT)
    assert set(model.networks) == {*NETWORKS, "duel_policy"}
    assert model.digest("few") == released.digest("few")


def test_a_network_that_diverges_is_never_saved(cli, monkeypatch):
    monkeypatch.setattr(self_play, "is_sound", lambda weights: False)
    assert "does not settle" in cli.refusal(TRAIN)
    assert read() == shipped()


@pytest.mark.parametrize("other", ["-p 3", "--rule step=2", "--deck deck.csv", "--rule-file rule.py"])
def test_a_model_for_other_settings_is_kept(cli, other):
    write("deck.csv", cli(f"deck export {GREEK}").stdout.rstrip().rpartition("\n")[0])
    write("rule.py", "def game_over(game):\n    return game.turn > 30\n")
    plant(shipped(), 2)
    before = files_in()
    assert "trained for other settings (2 players, rules base" in cli.refusal(f"{TRAIN} {other}")
    assert files_in() == before
    assert "Training" in cli(f"{TRAIN} {other} --force").stderr
    assert read() != shipped()


def test_another_file_is_kept(cli):
    for data in (b"my notes", shipped().to_bytes(), shipped(POINT).to_bytes()):
        FILE.write_bytes(data)
        assert "--force" in cli.refusal(TRAIN)
        assert FILE.read_bytes() == data
    cli(TRAIN, "--force")
    assert read().notes["seconds"]


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        *[("--out", out, "takes a file") for out in (".", "", "folder", "new/")],
        *[("--out", out, "--bots could not name") for out in ("a,b.npz", "a:b.npz", "a.py")],
        *[("--out", out, "cannot write") for out in ("file/model.npz", "what?.npz" if WINDOWS else "x" * 300)],
        *[("--minutes", minutes, "minutes takes") for minutes in ("0", "-1", "nan", "inf", "soon")],
        ("--rule", "hand_size=40", "hand_size"),
    ],
)
def test_bad_input_is_refused_before_any_training(cli, monkeypatch, option, value, cause):
    monkeypatch.delattr(training.Trainer, "step")
    Path("folder").mkdir()
    write("file", "text")
    assert cause in cli.refusal(TRAIN, "--force", option, value)
    assert sorted(path.name for path in Path().rglob("*")) == ["file", "folder"]


def test_two_commands_cannot_train_one_file(cli):
    with Checkpoint(FILE, saladlab.open_source(GREEK, players=2), expert_of(GREEK), False).held():
        assert "another saladlab is training" in cli.refusal(TRAIN)


@pytest.mark.parametrize("turns", [1, 3])
def test_games_that_never_finish_give_no_verdict(turns):
    answer = saladlab.train(GREEK, FILE, 0.1, players=2, rules={"max_turns": turns}, games=100)
    [row] = answer.rows["training"]
    assert (row["verdict"], row["unfinished"], math.isnan(row["win_share"])) == ("undecided", 1, True)
    assert "why games do not finish" in answer.findings[-1]


def test_too_little_self_play_is_owned_up_to(cli, monkeypatch):
    monkeypatch.setattr(self_play, "WARM_UP", 10**6)
    monkeypatch.setattr(self_play, "LEAST_WARM_UP", 10**6)
    assert "too little self-play" in cli(TRAIN).stdout
    assert read() == shipped()


def test_the_clock_sizes_the_check_whatever_a_scenario_asks_for(monkeypatch):
    monkeypatch.setattr(check, "monotonic", count().__next__)
    write("mine.toml", f'game = "{GREEK}"\ngames = 1000000\nbots = "random,greedy,random"\n')
    [row] = saladlab.train("mine.toml", FILE, 0.5).rows["training"]
    assert row["players"] == 3 < row["games"] < 100


@pytest.mark.parametrize("game", BOTH_GAMES)
def test_a_copy_of_the_shipped_expert_is_not_shown_to_differ(game):
    plant(shipped(game), "2,3")
    answer = saladlab.train(game, FILE, players="2,3", games=120)
    assert [row["win_share"] for row in answer.rows["training"]] == pytest.approx([1 / 2, 1 / 3])
    assert answer.findings[0] == "The trained expert is not shown to differ from the shipped one."
    assert answer.findings[-1].startswith("Keep to --bots expert,")


def test_a_handful_of_games_gives_no_verdict():
    plant(spoiled(POINT), 2)
    answer = saladlab.train(POINT, FILE, players=2, games=40)
    assert answer.training.verdict.tolist() == ["undecided"]
    assert answer.findings[1] == "2 players: too few games were finished to judge."


def test_a_worse_and_a_better_expert_are_told_so(monkeypatch):
    plant(spoiled(POINT), "2,3")
    findings = saladlab.train(POINT, FILE, players="2,3", games=120).findings
    assert findings[0] == "The trained expert is worse than the shipped one with 2 and 3 players."
    assert findings[-1].startswith("Keep to --bots expert,")
    poor = FILE.rename("poor.npz").resolve()
    plant(shipped(POINT), "2,3")
    monkeypatch.setattr(type(expert_of(POINT)), "model_file", poor)
    findings = saladlab.train(POINT, FILE, players="2,3", games=120).findings
    assert findings[0] == "The trained expert is better than the shipped one with 2 and 3 players."
    assert findings[-1] == f"Use it with --bots {MINE}."


@pytest.mark.parametrize("changed", [1.0, 0.03])
def test_equals_seldom_get_a_verdict_at_any_of_five_player_counts(changed):
    """The trained expert changes the winner of some games, to its gain no more than to its loss."""
    generator, deals, trials = np.random.default_rng(1), 300, 300
    scenario = saladlab.open_source(GREEK, games=1)
    FILE.write_bytes(shipped().to_bytes())
    bots = [read_bot(scenario.game, name) for name in (MINE, "expert")]
    with Lab({}) as lab:
        jobs = check.play_check(lab, scenario, *bots, seconds=0)

    def verdict(job):
        players = job.match.players
        usual, other = generator.integers(players, size=(deals, 1)), generator.integers(players, size=(deals, players))
        winners = np.where(generator.random((deals, players)) < changed, other, usual)
        job.tally = {"games": deals, "lineup_wins": cross_products(np.eye(players)[winners].reshape(deals, -1))}
        return check.check_result(job, bots[0], 1, len(jobs)).verdict

    wrong = sum({verdict(job) for job in jobs} != {"undecided"} for _ in range(trials))
    assert 0 < wrong / trials < 0.08


def test_mixed_results_are_told_count_by_count():
    def check_result(players, share, verdict):
        figures = {"positions": 1, "games": 1000, "even": 1 / players, "unfinished": 0}
        return CheckResult(players=players, win_share=share, verdict=verdict, **figures)

    checks = [
        check_result(2, Estimate(0.55, 0.53, 0.57), "better"),
        check_result(3, UNKNOWN, "undecided"),
        check_result(4, Estimate(0.2, 0.18, 0.22), "worse"),
        check_result(5, Estimate(0.21, 0.19, 0.23), "undecided"),
    ]
    findings = QUESTION.words(Training(MINE, checks)).findings
    assert findings[0].endswith("better than the shipped one with 2 players, but worse with 4 players.")
    assert "no game was finished" in findings[2]
    assert findings[4].endswith("any gain is probably under 3.0 pp.")
    assert findings[5].startswith(f"Use --bots {MINE} only with 2 players.")
    (point,) = QUESTION.summary(Training(MINE, checks)).points
    assert point.support == [
        "With two players, it wins 55 games in 100, where 50 is even.",
        "With four players, it wins 20 games in 100, where 25 is even.",
    ]
    assert_plain(" ".join(point.sentences))


def test_a_scenario_finds_its_model_and_a_tuned_one_keeps_it(cli, monkeypatch):
    Path("club").mkdir()
    Path("club", FILE).write_bytes(spoiled().to_bytes())
    write("club/night.toml", f'game = "{GREEK}"\nplayers = 2\nbots = "{MINE}"\n')
    cli("tune club/night.toml --vary hand_size=4,5 -n 20 --out tuned")
    monkeypatch.chdir("tuned")
    assert saladlab.open_source("tuned.toml").bots[0].weights == spoiled()


def test_a_model_travels_to_a_worker_without_its_file(cli):
    FILE.write_bytes(spoiled().to_bytes())
    scenario = saladlab.open_source(GREEK, players=2, bots=f"{MINE},expert")
    sent = pickle.dumps(scenario.match(2))
    ratings = cli.json(f"tournament {GREEK} -p 2 -n 400 --bots {MINE},expert")["bots"]
    assert [row["bot"] for row in ratings] == ["expert", MINE]
    FILE.unlink()
    assert pickle.loads(sent).bots[0].weights == spoiled()
    assert pickle.loads(sent).fingerprint == scenario.match(2).fingerprint


def test_a_stored_run_is_extended_only_by_the_same_model(cli, monkeypatch, tmp_path):
    Path("project").mkdir()
    monkeypatch.chdir("project")
    FILE.write_bytes(spoiled().to_bytes())
    simulate = f"simulate {GREEK} -p 2 --bots {MINE} --out run -n"
    cli(simulate, 10)
    cli(simulate, 20)
    more = cli.json("seats run -n 30")
    monkeypatch.chdir(tmp_path)
    assert cli.json("seats project/run -n 30") == more
    shutil.move("project", "moved")
    monkeypatch.chdir("moved")
    assert cli.json("seats run -n 30") == more
    stored = cli.json("seats run")
    FILE.write_bytes(shipped().to_bytes())
    assert f"bot {MINE} has changed" in cli.refusal(simulate, 30)
    assert f"bot {MINE} has changed" in cli("seats run -n 30").stdout
    FILE.unlink()
    assert cli.json("seats run") == stored
    assert "cannot read the model file" in cli.refusal("seats run -n 30")


class Trap:
    def __reduce__(self):
        return Path.touch, (Path("unpickled"),)  # a file that shows it was unpickled


def repacked(member, contents, compression=zipfile.ZIP_DEFLATED):
    """The shipped model with one member replaced."""
    if isinstance(contents, np.ndarray):
        array, buffer = contents, io.BytesIO()
        np.save(buffer, array)
        contents = buffer.getvalue()
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(shipped().to_bytes())) as old, zipfile.ZipFile(packed, "w", compression) as new:
        for name in old.namelist():
            new.writestr(name, contents if name == f"{member}.npy" else old.read(name))
    return packed.getvalue()


def with_about(text):
    return repacked("about", np.frombuffer(text.encode(), np.uint8))


BAD_FILES = {
    "empty": (lambda: b"", "no model file"),
    "truncated": (lambda: shipped().to_bytes()[:-50], "damaged"),
    "huge": (lambda: bytes(MAX_FILE_BYTES + 1), "too large"),
    "huge once unpacked": (lambda: repacked("duel.head", bytes(2 * MAX_FILE_BYTES)), "damaged"),
    "the other game's": (lambda: shipped(POINT).to_bytes(), f"a model for {POINT}, not {GREEK}"),
    "NaN": (lambda: altered(shipped(), "top", lambda values: values * np.nan).to_bytes(), "not usable numbers"),
    "enormous": (lambda: altered(shipped(), "top", lambda values: values + 1e30).to_bytes(), "not usable numbers"),
    "a pickle": (lambda: pickle.dumps(Trap()), "no model file"),
    "a pickled array": (lambda: repacked("duel.head", np.array([Trap()])), "no model file"),
    "narrower": (lambda: altered(shipped(), "top", lambda values: values[1:]).to_bytes(), "another shape"),
    "transposed": (lambda: altered(shipped(), "head", np.transpose).to_bytes(), "another shape"),
    "one network": (lambda: Model(GREEK, {"duel": shipped().networks["duel"]}).to_bytes(), "damaged"),
    "an open header": (lambda: repacked("duel.head", b"\x93NUMPY\x01\x00\x02\x00{("), "damaged"),
    "newer": (lambda: with_about('{"format": 2}'), "newer saladlab"),
    "a list for notes": (lambda: with_about(f'{{"format": 1, "game": "{GREEK}", "notes": [1]}}'), "damaged"),
    "nested": (lambda: with_about("[" * 100_000), "damaged"),
}


@pytest.mark.parametrize("kind", BAD_FILES)
def test_a_bad_model_file_gets_a_clear_error(cli, kind):
    make, cause = BAD_FILES[kind]
    FILE.write_bytes(make())
    message = cli.refusal(f"seats {GREEK} --bots {MINE}")
    assert cause in message
    assert list(Path().iterdir()) == [FILE]


@pytest.mark.parametrize(
    ("change", "cause"), [(lambda values: values[1:], "another shape"), (lambda values: values * np.nan, "not usable")]
)
def test_a_bad_policy_network_gets_a_clear_error(cli, change, cause):
    model = shipped(POINT)
    policy = {name: change(values) for name, values in model.networks["few_policy"].items()}
    FILE.write_bytes(replace(model, networks=model.networks | {"few_policy": policy}).to_bytes())
    assert cause in cli.refusal(f"seats {POINT} --bots {MINE}")


def test_a_folder_or_a_missing_file_is_no_model(cli):
    assert "cannot read the model file mine.npz" in cli.refusal(f"seats {GREEK} --bots {MINE}")
    FILE.mkdir()
    assert "is not a file" in cli.refusal(f"seats {GREEK} --bots {MINE}")


def test_a_flipped_bit_is_refused_or_changes_nothing():
    model, dice, refused = shipped(), random.Random(1), 0
    data = model.to_bytes()
    headers = [*range(400), *range(len(data) - 1600, len(data))]
    for place in dice.sample(headers, 250) + dice.sample(range(len(data)), 50):
        flipped = bytearray(data)
        flipped[place] ^= 1 << dice.randrange(8)
        FILE.write_bytes(flipped)
        try:
            assert read() == model
        except saladlab.InputError:
            refused += 1
    assert refused > 100
