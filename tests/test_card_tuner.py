"""The card tuner: what it may edit, the logic that it keeps, and what it does with planted values."""

from pathlib import Path

import numpy as np
import pytest
from support import BOTH_GAMES, ROOT, write

import saladlab
from saladlab.analysis.tune_cards.measure import DeckEditor, DeckTrial, DialTurn, cards_under
from saladlab.analysis.tune_cards.scope import lots_of
from saladlab.analysis.tune_cards.search import confirm_edits, search_edits
from saladlab.games.patterns import patterns
from saladlab.games.point_salad.cards.edits import outclasses

POINT, GREEK = BOTH_GAMES
PRINTED = saladlab.open_source(POINT).deck


def editor_of(game, only=(), lock=(), **settings):
    scenario = saladlab.open_source(game, players=2, **settings)
    return DeckEditor(
        scenario.game, scenario.deck, lots_of(scenario.matches(), only, lock), scenario.game.valuing.least
    )


def editable(editor):
    return {card for lot in editor.lots if lot.dials for card in lot.group.ids}


def planted(editor, worths, slopes=None, error=0.1, seed=1):
    """Play in which each pattern has these values with two player counts, and each step adds its slope."""
    rng, names = np.random.default_rng(seed), [lot.group.pattern.name for lot in editor.lots]

    def play(plan):
        values = np.array([worths.get(name, (0, 0)) for name in names], float)
        for lot, turn in plan.items():
            values[editor.lots.index(lot)] += turn.step * (slopes or {}).get(lot.group.pattern.name, 1)
        values += rng.normal(0, error, values.shape) - editor.weights @ values
        return DeckTrial(values, np.full(values.shape, error), np.zeros(2))

    return play


def tuned(editor, play, edits=8):
    plan = confirm_edits(editor, search_edits(editor, play, edits), play).plan
    return {lot.group.pattern.name: cards_under(plan, lot)[0].pattern for lot in plan}


def test_a_card_is_judged_at_its_worst_count_and_not_on_average():
    editor = editor_of(POINT)
    worths = {"most total = 10": (6, 0), "fewest total = 7": (4, -4), "complete set = 12": (1, 1)}
    assert tuned(editor, planted(editor, worths)) == {"most total = 10": "most total = 7"}


def test_a_triple_goes_on_paying_more_than_a_pair():
    editor = editor_of(POINT)
    assert tuned(editor, planted(editor, {"A + B + C = 8": (6, 6)})) == {"A + B + C = 8": "A + B + C = 6"}
    raised = tuned(editor, planted(editor, {"A + A = 5": (-6, -6)}))
    assert raised == {"A + A = 5": "A + A = 7"}


def test_an_edit_that_leant_on_a_dropped_one_is_cut_back():
    editor = editor_of(POINT)
    (lot,) = [lot for lot in editor.lots if lot.group.text == "5/type with 3+"]
    assert editor.made_logical({lot: DialTurn(lot.dials[0], -2)})[lot].step == -1  # 3/type with 2+ is still there


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("carrot + onion = 6", "pepper + pepper + pepper = 6", True),
        ("carrot + onion = 5", "pepper + pepper + pepper = 6", False),
        ("carrot + onion + pepper = 8", "complete set = 8", True),
        ("carrot + carrot = 5", "carrot + onion = 4", False),
        ("2/carrot, 2/onion", "2/pepper", True),
        ("2/carrot", "2/pepper, -2/onion", True),
        ("2/carrot", "3/pepper, -2/onion", False),
        ("2/carrot", "2/onion", False),
        ("at least 3 onion = 9", "at least 4 carrot = 9", True),
        ("at most 3 onion = 9", "at most 4 carrot = 9", False),
        ("most carrot = 10", "most onion = 9", True),
        ("most carrot = 10", "most total = 9", False),
    ],
)
def test_which_card_is_plainly_the_better(one, other, expected):
    first, second = (PRINTED.rewritten(PRINTED.cards[0], text).condition for text in (one, other))
    assert outclasses(first, second, kinds=6) == expected


def test_equal_points_move_together_and_twins_stay_twins_in_any_order():
    cards = {"onion-05": "-4/pepper, 2/onion, 2/carrot"}
    editor = editor_of(POINT, cards=cards)
    (lot,) = [lot for lot in editor.lots if "onion-05" in lot.group.ids]
    (dial,) = lot.dials
    assert min(dial.settings) == -1
    assert {tuple(sorted(card.condition.numbers)) for card in dial.settings[1]} == {(-4, 3, 3)}


@pytest.mark.parametrize(("game", "deck"), [(POINT, None), (POINT, "expansion.csv"), (GREEK, None)])
def test_every_edit_on_offer_gives_a_deck_that_loads_with_its_twins_together(game, deck):
    editor = editor_of(game, deck=deck and ROOT / "scenarios" / deck)
    for place in range(3):
        for end in (min, max):
            dials = {lot: lot.dials[place] for lot in editor.lots if place < len(lot.dials)}
            edited = editor.edited({lot: DialTurn(dial, end(dial.settings)) for lot, dial in dials.items()})
            assert saladlab.open_source(game).game.deck_from_rows(edited.rows(), "edited") == edited
            homes = [set(pattern.ids) for pattern in patterns(edited)]
            assert all(any(set(lot.group.ids) <= home for home in homes) for lot in editor.lots)


def test_a_large_edit_for_a_small_gain_is_dropped():
    editor, name = editor_of(POINT), "most A = 10"
    (lot,) = [lot for lot in editor.lots if lot.group.text == name]
    plan = {lot: DialTurn(lot.dials[0], 10)}
    for slope, kept in ((0.04, {}), (0.1, {}), (0.3, plan)):
        assert confirm_edits(editor, plan, planted(editor, {name: (-3, -3)}, {name: slope}, error=0.02)).plan == kept


def test_an_edit_that_only_offsets_what_another_does_is_kept_and_told_apart():
    editor = editor_of(POINT)
    lead, offset = (next(lot for lot in editor.lots if name in lot.group.ids) for name in ("pepper-01", "cabbage-01"))
    plan = {lead: DialTurn(lead.dials[0], -4), offset: DialTurn(offset.dials[0], -2)}
    plain = planted(editor, {"most total = 10": (4, 4), "5/missing type": (2, 2)}, error=0.01)

    def play(tried):
        trial = plain(tried)
        if lead in tried:
            trial.values[editor.lots.index(offset)] += 1.8
        return trial

    assert confirm_edits(editor, plan, play) == (plan, {offset: plan[offset]})


@pytest.mark.slow
def test_luck_seldom_earns_an_edit_and_a_planted_outlier_nearly_always_does():
    editor, seeds = editor_of(POINT), range(100)
    assert sum(bool(tuned(editor, planted(editor, {}, error=1, seed=seed))) for seed in seeds) <= 2
    deaf = {"most total = 10": 0}
    outlier = {"most total = 10": (5, 5)}
    assert sum(bool(tuned(editor, planted(editor, outlier, deaf, 0.4, seed))) for seed in seeds) <= 8
    assert sum(list(tuned(editor, planted(editor, outlier, None, 0.4, seed))) == list(outlier) for seed in seeds) >= 90


@pytest.mark.parametrize(
    ("game", "name", "cards"),
    [
        (POINT, "Carrot-01", 1),
        (POINT, "pairs", 18),
        (POINT, "a+b+c", 12),
        (POINT, "“A + A + A = 8”", 6),
        (POINT, "2/A, 1/B, −2/C", 6),
        (POINT, "most total", 1),
        (POINT, "most carrot = 10", 1),
        (POINT, "pair, triple,carrot-01", 37),
        (GREEK, "specials", 3),
        (GREEK, "5 A, 3 B, 2 C", 6),
        (GREEK, "vegetable", 48),
    ],
)
def test_only_takes_cards_patterns_and_families_as_people_type_them(game, name, cards):
    assert len(editable(editor_of(game, only=[name]))) == cards


def test_a_locked_card_locks_its_twins_and_a_lock_beats_only():
    found = editable(editor_of(POINT, only=["pair"], lock=["cabbage-14"]))
    assert {PRINTED.card(card).pattern for card in found} == {"A + A = 5"}


@pytest.mark.parametrize(
    ("line", "name", "cause"),
    [
        ("point-salad --cards --only", "tripel", "pattern or family 'tripel'. Did you mean 'triple'?"),
        ("point-salad --cards --lock", "pair,onion-99", "--lock: unknown card, pattern or family 'onion-99'"),
        ("point-salad --cards --lock", "3/A, 2/B", "unknown card, pattern or family '3/A, 2/B'"),
        ("point-salad --cards --lock", "", "unknown card, pattern or family ''"),
        ("point-salad --cards --only pair --lock", "pair", "no card is left to edit"),
        ("greek-salad --cards --rule salt=3 --only", "salt", "counted by a house rule"),
        ("point-salad --vary take --lock", "pair", "--lock goes with --cards"),
    ],
)
def test_a_wrong_name_is_refused_before_any_game(cli, line, name, cause):
    assert cause in cli.refusal(f"tune {line}", name)
    assert not list(Path().iterdir())


def test_only_the_named_card_is_edited_and_each_count_is_shown():
    answer = saladlab.tune_cards(POINT, only="carrot-01", cards={"carrot-01": "flat = 30"}, players="2,3", games=1500)
    assert answer.others[0].deck.edited == ("carrot-01",)
    assert answer.card_values.query("old_text != new_text").card.tolist() == ["carrot-01"]
    assert answer.counts.players.tolist() == [2, 3]
    assert (answer.counts.after.abs() < answer.counts.before / 2).all()
    assert answer.findings[0].endswith(f"to {answer.counts.after.abs().max():.0f} points.")
    summary = answer.in_short()
    assert summary.items[0].startswith(f"Change “flat = 30” to “{answer.edits.new_text[0]}”")
    assert summary.points[0].claim == f"{answer.plots()[0].finding}."
    assert f"from {answer.counts.before.max():.0f} points off the average" in summary.points[0].claim
    assert "--only carrot-01" in answer.command
    assert answer.counts.flagged_after.min() > 1
    assert all("flat" in sentence for sentence in summary.points[0].sentences[1:])


@pytest.mark.slow
def test_greek_salad_is_tuned_on_specials_and_its_deck_plays(cli):
    tables = cli.json("tune greek-salad --cards --only specials -p 4 -n 25k --out out")
    assert tables["edits"]
    deck = saladlab.open_source("out/tuned.toml").deck
    for edit in tables["edits"]:
        assert deck.card(edit["example"]).count == 4 + edit["change"]
        assert abs(edit["after"]) < abs(edit["before"])
    assert cli.json("cards greek-salad --deck out/deck.csv -p 2 -n 20")["specials"]


@pytest.mark.slow
def test_greek_salad_is_tuned_on_amounts():
    ingredients = saladlab.open_source(GREEK).deck.kinds
    cards = {f"a{place + 1}": f"1 {name}, 1 {ingredients[place - 1]}" for place, name in enumerate(ingredients)}
    answer = saladlab.tune_cards(GREEK, only="1 A, 1 B", cards=cards, players=2, games=20_000)
    (edit,) = answer.rows["edits"]
    assert (edit["cards"], edit["new_text"]) == (6, "2 tomato, 2 feta")
    assert edit["before"] < edit["after"]


def test_the_deck_is_written_even_when_no_edit_is_proposed():
    answer = saladlab.tune_cards(GREEK, players=2, games=10)
    assert answer.findings[0].startswith("No edit is proposed")
    (deck,) = [file for file in answer.files() if file.name == "deck.csv"]
    assert saladlab.open_source(GREEK, deck=write("deck.csv", deck.text)).deck == answer.scenario.deck


@pytest.mark.slow
def test_card_tuning_pulls_back_a_planted_card(cli):
    write("planted.toml", 'game = "point-salad"\n[cards]\nonion-13 = "9/carrot"\n')
    tables = cli.json("tune planted.toml --cards --edits 1 -p 3 -n 6k --out out")
    (edit,) = tables["edits"]
    assert (edit["example"], edit["cards"]) == ("onion-13", 1)
    assert edit["before"] > 8
    assert abs(edit["after"]) < 2
    assert saladlab.open_source("out/tuned.toml").deck.card("onion-13").text == edit["new_text"]
    assert Path("out/charts/before-after.png").exists()
