"""Rule files: that they play as written, that mistakes are placed, and that they travel with their results."""

import json
import pickle
from pathlib import Path

import pytest
from support import ROOT, assert_same_tables, write

import saladlab
from saladlab.engine import loop
from saladlab.engine.code_cache import cache_folder
from saladlab.engine.contract import extra_points
from saladlab.errors import InputError
from saladlab.games.greek_salad.io.rule_view import rule_view as greek_view
from saladlab.games.point_salad.io.rule_view import rule_view as point_view
from saladlab.rule_files import program

HAND_LIMIT, CARROT_RACE, MERCY = (ROOT / f"scenarios/{name}_rule.py" for name in ("hand_limit", "carrot_race", "mercy"))
ALLOWED, POINTS, OVER = "def allowed(game, move):\n", "def extra_points(game, player):\n", "def game_over(game):\n"


def rule(text, name="rule.py"):
    Path(name).write_text(text, encoding="utf-8")
    return name


def play(game, *files, bots="random", players=3, games=30, **settings):
    return saladlab.simulate(game, rule_files=files, bots=bots, players=players, games=games, **settings)


@pytest.mark.parametrize("bots", ["random", "greedy", "planner", "expert", "ismcts:30"])
@pytest.mark.parametrize("preset", ["base", "printed"])
def test_the_hand_limit_file_plays_as_the_house_rule(bots, preset):
    settings = {"bots": bots, "preset": preset, "games": 3 if "ismcts" in bots else 40}
    by_file = play("point-salad", HAND_LIMIT, **settings)
    assert_same_tables(by_file, play("point-salad", rules="hand_limit=4", **settings))
    assert by_file.seats.point_cards.max() <= 4


def test_the_hand_limit_file_plays_as_the_house_rule_among_others():
    others = ["wild=onion", "flip=any", "rounds=2", "take_fewer=yes", "turn_order=snake"]
    settings = {"bots": "random,greedy,planner"}
    by_file = play("point-salad", HAND_LIMIT, rules=[*others, "limit=2"], **settings)
    assert_same_tables(by_file, play("point-salad", rules=[*others, "hand_limit=2"], **settings))


def test_a_number_is_set_without_compiling_again():
    play("point-salad", HAND_LIMIT)
    compiled = len(program._programs)
    assert_same_tables(play("point-salad", HAND_LIMIT, rules="limit=1"), play("point-salad", rules="hand_limit=1"))
    assert len(program._programs) == compiled


def test_a_new_file_leaves_the_stock_cache_alone(tmp_path, monkeypatch):
    play("greek-salad")
    stock = {path: path.stat().st_mtime_ns for path in cache_folder().glob("*.nbc")}
    compiled = len(loop.play_games.overloads)
    monkeypatch.setenv("SALADLAB_CACHE", str(tmp_path))
    monkeypatch.setattr("saladlab.engine.jit.cache_folder", cache_folder.__wrapped__)
    assert set(play("greek-salad", rule(f"{OVER}    return game.turn == 2")).games.turns) == {2}
    assert [path.parent.name for path in tmp_path.rglob("*.nbc")] == [program.CACHE_FOLDER]
    assert {path: path.stat().st_mtime_ns for path in stock} == stock
    assert len(loop.play_games.overloads) == compiled


def test_a_rule_can_tell_takes_from_the_market_apart():
    twins = "len(move.vegetables) == 2 and move.vegetables[0] == move.vegetables[-1]"
    file = rule(f"{ALLOWED}    return not ({twins}) or max(game.market.values()) == game.market_size")
    position, refused = saladlab.deal("point-salad", rule_files=file), 0
    while not position.over:
        free = saladlab.Position(saladlab.deal("point-salad").config, position.states)
        kinds = {name for column in position.view().market for name in column if name}
        alike = [move for move in free.moves() if len(move.vegetables) == 2 and len(set(move.vegetables)) == 1]
        assert position.moves() == [move for move in free.moves() if move not in alike or len(kinds) == 1]
        refused += len(free.moves()) - len(position.moves())
        position = position.after(position.moves()[-1])
    assert refused > 0


EXPRESSIONS = [
    "sum(count ** 2 for count in player.vegetables.values()) // 3 - player.seat % 2",
    "max([count for name, count in player.vegetables.items() if name not in ('carrot', 'onion')])",
    "round(len(player.cards) / 3) + int(-1.5 * player.seat) + abs(min(player.seat - 2, 0, 5))",
    "sum(3 for card in player.cards if card.family in ['pair', 'most'] or card.vegetable == 'tomato')",
    "(1 < player.seat <= 2) + (player.vegetables['carrot'] or 9) + len(game.players[-1].cards)",
    "min((card.id != 'onion-01' for card in player.cards), default=7) + (0, 10, 20)[player.seat - 1]",
    "(player.seat + 2) ** 27 % 97 + (2**62 + 2**61 - player.seat) % 89",
    "sum(step for step in range(9, player.seat, -2)) + all(other.score <= player.score for other in game.players)",
]


def test_expressions_mean_what_they_mean_in_python():
    cases = "".join(f"    if CASE == {case}:\n        return {text}\n" for case, text in enumerate(EXPRESSIONS))
    file = rule(f"CASE = 0\n{POINTS}{cases}    return 0")
    position = saladlab.deal("point-salad", players=3)
    while not position.over:
        position = position.after(position.moves()[position.turn % 5 * 2 % len(position.moves())])
    game = position.view()
    for case, text in enumerate(EXPRESSIONS):
        config = saladlab.open_source("point-salad", rule_files=file, rules={"case": case}).match(3)
        with_rule = saladlab.Position(config, position.states).view()
        extras = [after.score - before.score for before, after in zip(game.players, with_rule.players, strict=True)]
        assert extras == [eval(text, {"game": game, "player": player}) for player in game.players], text


GREEK_FIELDS = {
    "sum(card.amounts['olive'] for card in game.me.cards)": lambda view: sum(c.amount("olive") for c in view.hand),
    "len(game.me.previous.cards)": lambda view: view.hand_sizes[view.seat - 2],
    "game.top.amounts['feta'] + 10 * game.draw_pile": lambda view: view.top.amount("feta") + 10 * view.draw_pile,
    "game.salted + 2 * (game.direction == 'fewer')": lambda view: view.salted + 2 * (view.direction == "fewer"),
    "0 + (game.order == 'ban' and game.order_ingredient == 'olive')": lambda view: view.order == "ban olive",
}


def test_greek_salads_fields_agree_with_what_a_player_sees():
    cases = "".join(f"    if CASE == {case}:\n        return {text}\n" for case, text in enumerate(GREEK_FIELDS))
    file = rule(f"CASE = 0\n{POINTS}{cases}    return 0")
    positions = []
    for game in range(1, 16):
        position = saladlab.deal("greek-salad", game, players=3)
        while not position.over:
            positions.append(position)
            position = position.after(position.choose("random", seed=game))
    for case, seen in enumerate(GREEK_FIELDS.values()):
        setup = saladlab.open_source("greek-salad", rule_files=file, rules={"case": case}).match(3).setup[0]
        read = [extra_points(position.state, setup, 0) for position in positions]
        assert read == [seen(position.view()) for position in positions]
        assert len(set(read)) > 1


def test_loops_helpers_and_several_files_add_up():
    loops = """
LATE = {"onion": 2}

def twice(number):
    return 2 * number

def extra_points(game, player):
    total = 0
    for name in game.vegetables:
        if name in LATE:
            continue
        total += twice(player.vegetables[name])
    return total + sum(LATE[name] * player.vegetables[name] for name in LATE)
"""
    files = rule(loops), rule(f"{POINTS}    return -player.next.seat", "other.py")
    base, seats = play("point-salad").seats, play("point-salad", *files).seats
    assert (seats.score - base.score).tolist() == (2 * base.vegetables - (base.seat % 3 + 1)).tolist()


@pytest.mark.parametrize("bot", ["greedy", "planner"])
def test_bots_go_for_extra_points(bot):
    file = rule(f"PRIZE = 0\n{POINTS}    return PRIZE * len(player.cards)")
    assert play("point-salad", file, bots=bot, rules="prize=-20").seats.point_cards.mean() < 1
    assert play("point-salad", file, bots=bot, rules="prize=20").seats.point_cards.mean() > 8


def test_a_game_ended_early_is_scored_and_logged():
    run = play("point-salad", CARROT_RACE, rules="goal=2", bots="greedy")
    assert set(run.games.turns % 3) == {0}
    assert run.games.turns.max() < play("point-salad", bots="greedy").games.turns.min()
    by_cards = run.cards.groupby(["game", "seat"]).points.sum()
    prizes = run.seats.set_index(["game", "seat"]).score.sub(by_cards, fill_value=0)
    assert set(prizes) == {0, 8}
    assert set(prizes.groupby("game").max()) == {8}


def test_greek_salad_ends_by_rule_with_the_fewest_cards_winning():
    run = play("greek-salad", MERCY, rules=["laps=3", "mercy=0"])
    assert set(run.games.turns) == {9}
    assert "salt" not in set(run.turns.action)
    fewest = run.seats.groupby("game").cards_left.transform("min")
    assert (run.seats.win > 0).tolist() == (run.seats.cards_left == fewest).tolist()


def test_greek_salad_draws_when_every_card_is_refused_and_counts_points_against_cards():
    text = f"{ALLOWED}    return not move.card or move.card.amounts['feta'] == 0\n"
    text += f"{POINTS}    return 100 * (player.seat == 2) + sum(card.kind == 'salt' for card in player.cards)\n"
    run = play("greek-salad", rule(f"{text}{OVER}    return game.turn == 40"))
    with_feta = {card.id for card in run.scenario.deck.cards if card.amount("feta")}
    played = set(run.turns.query("action == 'vegetable'").card)
    assert played
    assert played.isdisjoint(with_feta)
    assert set(run.games.winner) == {2}


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        (f"{ALLOWED}    return (True", 2, "not valid Python"),
        (f"LIMIT = 4\n{ALLOWED}    return game.turn < LIMT", 3, "Did you mean 'LIMIT'"),
        (f"{ALLOWED}    return game.me.vegetables['carot'] < 3", 2, "unknown vegetable 'carot'. Did you mean 'carrot'"),
        (f"{ALLOWED}    return move.action in ('keep', 'points')", 2, "Did you mean 'point'"),
        (f"{ALLOWED}    return game.me.scor > 0", 2, "Did you mean 'score'"),
        (f"{ALLOWED}    return 1", 2, "True or False, not a whole number"),
        (f"{POINTS}    return player.seat / 2", 2, "whole number, not a fraction"),
        (f"{POINTS}    return 'five'", 2, "whole number, not a text"),
        (f"{ALLOWED}    if game.turn > 1:\n        return True", 3, "without returning"),
        (f"{ALLOWED}    if game.turn > 1:\n        fine = True\n    return fine", 4, "may have no value"),
        (f"{ALLOWED}    game.me.vegetables['carrot'] += 1\n    return True", 2, "read-only"),
        (f"{ALLOWED}    game.turn = 1\n    return True", 2, "read-only"),
        (f"{ALLOWED}    while True:\n        pass", 2, "never end"),
        (f"{ALLOWED}    print(move)\n    return True", 2, "unknown function 'print'"),
        (f"{ALLOWED}    return f'{{move}}' == 'x'", 2, "cannot use"),
        (f"{ALLOWED}    return move.action == 1", 2, "mixes a text with a whole number"),
        (f"{ALLOWED}    return allowed(game, move)", 2, "cannot call itself"),
        ("import os\n", 1, "cannot import"),
        ("open('made', 'w')\n", 1, "only lines such as"),
        ("def allow(game, move):\n    return True", 1, r"Did you mean allowed\(game, move\)"),
        ("def game_over():\n    return True", 1, r"def game_over\(game\)"),
        (f"HAND_LIMIT = 4\n{OVER}    return False", 1, "taken by a built-in rule"),
        ("", 1, "no rule here"),
        pytest.param(f"{ALLOWED}    return [0x{'f' * 5000}][:1]", 2, "too large", id="huge number"),
        pytest.param(f"{ALLOWED}    return {'(0 < ' * 40}1{' < 2)' * 40}", 2, "too involved", id="nested chains"),
    ],
)
def test_a_mistake_in_the_text_has_its_line(text, line, message):
    with pytest.raises(InputError, match=f"rule.py, line {line}: .*{message}"):
        play("point-salad", rule(text))
    assert not Path("made").exists()


def test_a_long_file_is_told_the_limit():
    with pytest.raises(InputError, match="larger than the limit of 50 kB"):
        play("point-salad", rule("#" * 50_001))


def test_helpers_that_each_call_the_last_twice_compile():
    helpers = "".join(f"def step{n + 1}(n):\n    return step{n}(n) if n else step{n}(n + 1)\n" for n in range(24))
    file = rule(f"def step0(n):\n    return n\n{helpers}{OVER}    return game.turn == step24(2)")
    assert set(play("point-salad", file).games.turns) == {2}


FAULTS = {
    "game.players[game.turn].seat > 0": "out of range",
    "1 // len(game.me.cards) > 0": "division by zero",
    "move.card.family != 'set'": "move.card is None",
    "max(card.id == 'onion-01' for card in game.me.cards) > 0": "empty list",
    "any(step < 0 for step in range(game.turn * 10**9))": "range must stay within",
    "game.turn < 5": "no legal move",
    "(game.turn + 2) ** 40 % 97 > 0": "too large",
    "game.turn * 10**15 * 10**15 > 0": "too large",
    "-(2**62) - 2**62 * game.turn < 0": "too large",
    "sum(2**62 for player in game.players) > 0": "too large",
    "round(game.turn * 1e15 * 1e15) > 0": "too large",
}


@pytest.mark.parametrize("case", range(len(FAULTS)))
def test_a_mistake_in_play_has_its_line(case):
    cases = "".join(f"    if CASE == {number}:\n        return {text}\n" for number, text in enumerate(FAULTS))
    with pytest.raises(InputError, match=f"rule.py, line {4 + 2 * case}: .*{list(FAULTS.values())[case]}"):
        play("point-salad", rule(f"CASE = 0\n{ALLOWED}{cases}    return True"), rules={"case": case})


@pytest.mark.parametrize(("game", "rule_view"), [("point-salad", point_view), ("greek-salad", greek_view)])
def test_every_field_is_documented(game, rule_view):
    page = (ROOT / "docs/rule-files.md").read_text(encoding="utf-8")
    objects = rule_view(saladlab.deal(game).config).objects
    assert [(thing, name) for thing in objects for name in objects[thing] if f"`{thing}.{name}" not in page] == []


def test_comments_and_names_leave_the_fingerprint_alone_and_a_match_travels():
    def match(text, name):
        return saladlab.open_source("point-salad", rule_files=rule(text, name), rules="limit=2").match(2)

    text = HAND_LIMIT.read_text(encoding="utf-8")
    original, commented = match(text, "one.py"), match("# mine\n" + text.replace("The most", "All the"), "two.py")
    assert (original, original.fingerprint) == (commented, commented.fingerprint)
    assert original.fingerprint != match(text.replace(">=", ">"), "three.py").fingerprint
    Path("one.py").unlink()
    sent = pickle.loads(pickle.dumps(original))
    assert (sent, hash(sent), sent.rules.limit) == (original, hash(original), 2)
    assert sent.setup[0].rule_moves == original.setup[0].rule_moves != 0


def test_a_stored_run_is_analysed_without_running_its_rule(monkeypatch):
    play("greek-salad", MERCY, rules="laps=3", out="run")
    stored = json.loads(Path("run/manifest.json").read_bytes())["rule_files"]
    assert stored == [{"name": MERCY.name, "source": MERCY.read_text(encoding="utf-8")}]
    with monkeypatch.context() as patched:
        patched.setattr(program, "_translated", None)
        assert saladlab.seats("run").games == {3: 30}
        for needs_code in (
            lambda: saladlab.seats("run", games=60),
            lambda: saladlab.replay("run", 1),
            lambda: saladlab.deal("run").moves(),
            lambda: saladlab.sweep("run", "laps=2,3"),
        ):
            with pytest.raises(InputError, match="--rule-file"):
                needs_code()
    assert set(saladlab.simulate("run", games=60, rule_files=MERCY).games.turns) == {9}
    compared = saladlab.compare("run", rule_files=MERCY, rules="laps=2").differences
    assert compared.set_index("metric").difference["length"] == -3


def test_scenarios_variants_and_sweeps_set_the_numbers():
    Path("ideas").mkdir()
    rule(MERCY.read_text(encoding="utf-8"), "ideas/mercy.py")
    text = 'game = "greek-salad"\nbots = "random"\n[variants.short]\nlaps = 2\nrule_files = "mercy.py"'
    short = saladlab.open_source(write("ideas/test.toml", text)).variants["short"]
    assert short.describe_rules() == "mercy.py, laps=2"
    assert set(saladlab.simulate(short, players=2, games=20).games.turns) == {4}
    cells = saladlab.sweep(short, "laps=1..2", players=2, games=20).sweep
    assert cells["mean"].tolist() == [2, 4]


def test_a_tuned_scenario_takes_its_rule_file_along():
    file = rule(f"HEAD_START = 30\n{POINTS}    return HEAD_START * (player.seat == 1)")
    answer = saladlab.tune("point-salad", "head_start=0,30", rule_files=file, players=2, bots="greedy", games=300)
    Path(file).unlink()
    for made in answer.files():
        write(made.name, made.text)
    assert saladlab.open_source("tuned.toml").match(2).rules.head_start == 0


def extras_by_hand(*files, cards=None):
    """For each player at the end of some games: its cards' scores by id, and its extra points."""
    run = play("point-salad", *files, cards=cards, games=60)
    held = run.cards.dropna(subset="points").groupby(["game", "seat"])
    hands = {place: dict(zip(rows.card, rows.points, strict=True)) for place, rows in held}
    scores = run.seats.set_index(["game", "seat"]).score
    return [(hand, scores[place] - sum(hand.values())) for place, hand in hands.items()]


def test_a_rule_can_copy_a_card():
    hands = extras_by_hand(ROOT / "scenarios/copycat_rule.py", cards={"tomato-01": "flat = 0"})
    assert [extra for _, extra in hands] == [max(hand.values()) if "tomato-01" in hand else 0 for hand, _ in hands]
    assert any(extra for _, extra in hands)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("min(player.card_scores, default=0)", min),
        ("sum(-points for points in player.card_scores if points < 0)", lambda all: sum(max(-n, 0) for n in all)),
    ],
)
def test_a_rule_can_double_the_lowest_card_or_ignore_losses(text, expected):
    assert f"`{text}`" in (ROOT / "docs/rule-files.md").read_text(encoding="utf-8")
    hands = extras_by_hand(rule(f"{POINTS}    return {text}"))
    assert [extra for _, extra in hands] == [expected(hand.values()) for hand, _ in hands]
    assert any(extra for _, extra in hands)


def test_a_rule_reads_the_true_hand_and_score_of_a_move_that_a_bot_only_tries():
    """Every card counts differently here, so a hand that lacks the wrong one gives another value."""
    text = "    return player.score + sum(card.vegetable == 'onion' for card in player.cards) * 7\n"
    position = saladlab.deal("point-salad:printed", rule_files=rule(POINTS + text), rules="starting_cards=2")
    flips = 0
    while not position.over:
        seat, before = position.seat - 1, position.view()
        after = {move: position.after(move).view().players[seat].score for move in position.moves()}
        assert position.values("greedy") == pytest.approx(after, abs=0.1)
        assert position.view() == before
        flips += sum(move.action == "flip" for move in after)
        position = position.after(position.moves()[0])
    assert flips > 20
