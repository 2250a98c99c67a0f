"""What `play` draws, and how it reads what is typed."""

import random
import re

import pytest
from rich.cells import cell_len
from support import AWKWARD, ROOT, write

import saladlab
from saladlab.cli import person
from saladlab.cli.person import read_move
from saladlab.cli.screens import NARROWEST, ScreenSize
from saladlab.errors import InputError
from saladlab.games.greek_salad.io.typed_moves import what_beats
from saladlab.games.point_salad.io.typed_moves import flip_label

PROMPT = re.compile(r"(?<=q to quit\): \n)")
TAVERNA = ROOT / "scenarios" / "taverna.toml"
HOARD, DRAW_MUCH = "1\n" * 300, "draw\nmix\n" * 45 + "1\n" * 30
WIDE = "--rule piles=5 --rule market_rows=3 --rule take=3"


def awkward_point_deck():
    kinds = ["白菜", "とても長い名前の野菜のサラダ用", *(f"slow roasted heirloom {end}" for end in "uvwxyz")]
    rows = [
        f'c{number},"{AWKWARD[number % 7]}",{kinds[number % 8]},"2/{kinds[number % 5]}, -1/{kinds[5 + number % 3]}",7'
        for number in range(32)
    ]
    write("awkward.csv", "\n".join(["id,name,vegetable,condition,count", *rows]))


def awkward_greek_deck():
    kinds = ["白菜", "とても長い名前の野菜のサラダ用", *(f"slow roasted heirloom {end}" for end in "uvwxyz")]
    dice, rows = random.Random(1), []
    for number in range(100):
        amounts = ",".join(str(dice.choice(["", dice.randint(1, 9)])) for _ in kinds[1:])
        rows.append(f'card-with-a-very-long-id-{number},"{AWKWARD[number % 7]}",vegetable,,{number % 9 + 1},{amounts}')
    rows += [f'special-{number},"{AWKWARD[number % 7]}",special,swap hands; skip{"," * 8}' for number in range(20)]
    rows += [f"{kind}-{number},,{kind},{',' * 8}" for kind in ("salt", "chef") for number in range(5)]
    write("awkward.csv", "\n".join([",".join(["id,name,kind,effect", *kinds]), *rows]))


@pytest.mark.parametrize(
    ("line", "typed"),
    [
        ("point-salad -p 2", HOARD),
        ("point-salad:printed -p 6 --seat 3", HOARD),
        (f"point-salad:printed -p 8 --seat 8 {WIDE} --rule rounds=2 --rule wild=onion --rule hand_limit=9", HOARD),
        (f"point-salad:printed -p 8 --deck awkward.csv {WIDE} --rule cards_per_vegetable=28", HOARD),
        ("point-salad:printed -p 2 --deck awkward.csv --rule cards_per_vegetable=14", HOARD),
        ("greek-salad -p 2 --rule draw=free --rule max_turns=90", DRAW_MUCH),
        (f"{TAVERNA} -p 8 --seat 5 --rule rounds=2 --rule play_after_draw=on --rule hand_size=4", HOARD),
        ("greek-salad -p 8 --deck awkward.csv --rule hand_size=70,3,3,3,3,3,3,3 --rule rounds=3", HOARD),
    ],
    ids=lambda value: value[:32].partition("\n")[0],
)
def test_every_screen_fits_80_by_24(cli, line, typed):
    awkward_point_deck() if "point" in line else awkward_greek_deck()
    screens = PROMPT.split(cli(f"play {line} --bots random", typed=typed).stdout)
    assert len(screens) > 5
    for screen in screens:
        assert len(screen.splitlines()) <= 24, screen
        assert max(map(cell_len, screen.splitlines())) < 80, screen
        assert "\x1b" not in screen
        assert screen.isascii() or "awkward" in line
        assert len({cell_len(row) for row in screen.splitlines() if row.startswith(("+-", "| "))}) <= 1, screen


@pytest.mark.parametrize("line", [f"point-salad {WIDE}", "greek-salad"])
def test_a_narrower_window_is_fitted_too(cli, monkeypatch, line):
    awkward_point_deck() if "point" in line else awkward_greek_deck()
    monkeypatch.setattr(person, "screen_size", lambda: ScreenSize(NARROWEST - 1, 40))
    assert (
        max(map(cell_len, cli(f"play {line} --deck awkward.csv --bots random", typed="1\n" * 4).stdout.splitlines()))
        < NARROWEST
    )


def test_the_market_is_drawn_as_it_lies(cli):
    rules = ["piles=4", "market_rows=3"]
    view, lines = (
        saladlab.deal("point-salad", rules=rules).view(),
        cli("play point-salad --rule", rules[0], "--rule", rules[1]).stdout,
    )
    cells = [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines.splitlines() if line.startswith("|")]
    for pile, (column, card, slots) in enumerate(
        zip(zip(*cells, strict=True), view.offers, view.market, strict=True), 1
    ):
        assert " ".join(filter(None, column[:-3])) == card.own_text
        assert column[-3:] == tuple(f"{pile}{row} {name}" for row, name in zip("abc", slots, strict=True))
    assert re.findall(r"back: (\w+)", lines) == [card.vegetable for card in view.offers]


def test_v_shows_every_card_that_did_not_fit(cli):
    *_, screen, whole, _ = PROMPT.split(
        cli("play point-salad -p 6 --bots random --save g.jsonl", typed="1\n" * 9 + "v\n").stdout
    )
    end = cli("replay g.jsonl").stdout.rpartition("Turn ")[2]
    cards = [text for text in re.findall(r"^ +-?\d+  \S+ \[(.+)\]$", end, re.MULTILINE) if "type with" not in text]
    assert len(cards) > 15
    assert all(text in whole for text in cards)
    assert not all(text in screen for text in cards)


def point_salad_shorthand(position, move):
    if move.action == "flip":
        return flip_label(position.view().me.cards.index(move.card))
    if move.slots:
        return " ".join(f"{column}{'abc'[row - 1]}" for column, row in reversed(move.slots))
    return {"point": f"p{move.pile}", "keep": "n", "name": "".join(move.vegetables)}[move.action]


def greek_salad_shorthand(position, move):
    if move.card:
        return f"{move.card.id} {move.rival or ''}".strip()
    return move.order or {"skipped": "1"}.get(move.action, move.action)


@pytest.mark.parametrize(
    ("source", "rules", "shorthand"),
    [
        ("point-salad", ["flip=any", "wild=onion", "take_fewer=on", "piles=4"], point_salad_shorthand),
        (TAVERNA, ["draw=free", "play_after_draw=on"], greek_salad_shorthand),
    ],
)
def test_every_move_can_be_typed_as_it_is_seen_and_by_its_number(source, rules, shorthand):
    position, dice, actions = saladlab.deal(source, players=3, rules=rules), random.Random(2), set()
    while not position.over:
        for number, move in enumerate(position.moves(), 1):
            assert read_move(position, str(number)) == position.codes()[number - 1]
            assert position.describe(read_move(position, shorthand(position, move))) == move
            actions.add(move.action)
        position = position.after(dice.choice(position.moves()[:6]))
    assert len(actions) >= 5


@pytest.mark.parametrize(
    "typed",
    ["1a 3b", "3B, 1A", "1a3b", "take 1a and 3b", "a1 b3", "1 a 3 b", "\uff11a+3b", "take tomato (1a) and pepper (3b)"],
)
def test_places_are_read_however_they_are_typed(cli, typed):
    assert "You: take tomato (1a) and pepper (3b)" in cli("play point-salad -p 3 --bots random", typed=typed).stdout


@pytest.mark.parametrize(
    ("game", "typed", "answer"),
    [
        ("point-salad", "tomatoes tom", "You: take tomato (1a) and tomato (1b)"),
        ("point-salad", "tomato 2a", "Which tomato? Type its place: 1a or 1b."),
        ("point-salad", "onion 2a", "The market has no onion."),
        ("point-salad", "letuce 1a", "Did you mean lettuce?"),
        ("point-salad", "1a", "That is 1 vegetable. Take 2 vegetables"),
        ("point-salad", "1a 1a", "1a is one card"),
        ("point-salad", "1a 4b", "There is no 4b: the market runs from 1a to 3b."),
        ("point-salad", "p4", "There is no pile 4"),
        ("point-salad", "p1 2a", "one point card or some vegetables"),
        ("point-salad", "fa", "These rules have no flip"),
        ("point-salad", "19", "run from 1 to 18"),
        ("point-salad:printed", "p1\n1a 2a", "You have taken already"),
        ("point-salad:printed", "p1\nf1", "Your card is fa."),
        ("point-salad --rule hand_limit=1", "p1\np1", "You hold 1 point card, and may take no more."),
        ("greek-salad", "a4", "to beat the salad it needs 2+ tomato, 4+ cucumber or 6+ pepper."),
        ("greek-salad", "a1\nc2", "You cannot play c2: the chef demands tomato."),
        ("greek-salad", "b2", "You hold no b2."),
        ("greek-salad", "bwl", "Did you mean bowl?"),
        ("greek-salad", "draw", "You cannot draw now."),
    ],
)
def test_a_mistyped_move_is_told_what_is_wrong(cli, game, typed, answer):
    assert answer in " ".join(cli(f"play {game} -p 3 --bots random", typed=typed).stdout.split())


@pytest.mark.parametrize("rules", [[], ["new_ingredients=on", "step=2", "chef_strict=on"], ["step=0"]])
def test_the_line_on_what_beats_the_salad_agrees_with_the_rules(rules):
    dice, checked = random.Random(1), 0
    for game in range(1, 6):
        position = saladlab.deal("greek-salad", game, players=4, rules=[*rules, "max_turns=60"])
        while not position.over:
            view, playable = position.view(), [move.card for move in position.moves()]
            ranges = re.findall(r"(\d+)(\+|-\d+|) (\w+)", what_beats(view, position.config.deck.kinds))
            verb, _, ordered = (view.order or "").partition(" ")
            for card in (card for card in view.hand if card.amounts and not view.salted):
                beats = any(
                    int(low) <= card.amount(kind) <= (99 if high == "+" else abs(int(high or low)))
                    for low, high, kind in ranges
                )
                obeys = not verb or (verb == "demand") == bool(card.amount(ordered))
                assert (beats and obeys) == (card in playable)
                checked += 1
            position = position.after(dice.choice(position.moves()))
    assert checked > 200


def test_a_move_that_only_a_rule_file_forbids_says_so():
    position = saladlab.deal("point-salad", rule_files=ROOT / "scenarios" / "hand_limit_rule.py", rules="limit=0")
    with pytest.raises(InputError, match=r"hand_limit_rule\.py does not allow"):
        read_move(position, "p1")
    with pytest.raises(InputError, match="no pile 7"):
        read_move(position, "p7")
