"""Cards' names and their designer's wording, added cards, and the cards that a name stands for."""

import re
from pathlib import Path

import pytest
from support import BOTH_GAMES, write

import saladlab
from saladlab.engine.card_names import cards_in_words
from saladlab.errors import InputError
from saladlab.games.card_choice import chosen_ids, new_cards

POINT, GREEK = BOTH_GAMES
WORDING = "2 points for each onion, up to 10 points"
EXPANSION = f'name,vegetable,condition\nCrème fraîche,carrot,"{WORDING}"\n,leek,2/leek\n'


def deck_of(game, **settings):
    return saladlab.open_source(game, **settings).deck


def own_words(deck):
    return [(card.id, card.name, card.wording) for card in deck.cards]


def with_expansion():
    return deck_of(POINT, add_cards=write("more.csv", EXPANSION.replace("leek", "tomato")))


def test_a_card_is_its_name_or_its_wording_or_a_real_text():
    named, _ = with_expansion().cards[-2:]
    deck = deck_of(POINT, cards={"tomato-01": WORDING, "tomato-02": "2 per <img src='onion.png'>"})
    triples = [card for card in deck.cards if card.family == "triple"][:2]
    assert cards_in_words([named]) == "“Crème fraîche”"
    assert cards_in_words([deck.card("tomato-01")]) == f"“{WORDING}”"
    assert cards_in_words([deck.card("tomato-02")]) == "“2/onion”"
    assert cards_in_words([triples[0], named, triples[1]]) == f"“{triples[0].text}” and 2 other cards"
    assert cards_in_words(deck.named("parity")) == f"cards like “{deck.named('parity')[0].text}”"


def test_an_edit_keeps_the_name_and_drops_wording_that_is_no_longer_true():
    card = with_expansion().cards[-2]
    assert [(each.name, each.wording) for each in (card.shifted(1), card.with_points(3))] == [(card.name, "")] * 2


def test_names_are_still_the_ids_of_a_sheet_without_others():
    rows = "Soup,leek,2/leek\n,leek,3/leek\n"
    assert deck_of(POINT, deck=write("a.csv", f"name,vegetable,condition\n{rows}")).ids == ("Soup", "leek-01")
    deck = deck_of(POINT, deck=write("b.csv", "id,name,vegetable,condition\nx,Soup,leek,2/leek\ny,Soup,leek,3/leek\n"))
    assert (own_words(deck), deck.remarks) == ([("x", "Soup", ""), ("y", "Soup", "")], ())


@pytest.mark.parametrize(("game", "sheet"), [(POINT, EXPANSION), (GREEK, "name,kind,feta\nCrème,vegetable,2\n")])
def test_own_words_survive_export(cli, game, sheet):
    cli(f"deck export {game} --out out.csv --add-cards", write("more.csv", sheet))
    before, after = deck_of(game, add_cards="more.csv"), deck_of(game, deck="out.csv")
    assert (after, own_words(after)) == (before, own_words(before))
    assert "Crème" in Path("out.csv").read_text(encoding="utf-8")


def test_wording_that_an_edit_has_outdated_is_left_out():
    deck = deck_of(POINT, deck=write("a.csv", "vegetable,condition,wording\nleek,3/leek,2 for each leek\n"))
    assert (deck.cards[0].label, "they differ: 2" in deck.remarks[0]) == ("3/leek", True)


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("4 for every herb type you are missing", "4/missing type"),
        ("2 per kind of herb", "2/type"),
        ("12 per complete set of herbs", "complete set = 12"),
        ("2 per different herb", "2/type"),
        ("most total herbs = 10", "most total = 10"),
    ],
)
def test_a_themes_word_for_vegetable_is_answered_with_the_right_one(text, meaning):
    deck = f"vegetable,condition\nmint,{text}\ndill,2/mint\n"
    with pytest.raises(InputError, match="write 'vegetable' in place of 'herb"):
        deck_of(POINT, deck=write("a.csv", deck))
    assert deck_of(POINT, deck=write("b.csv", re.sub("herbs?", "vegetable", deck))).cards[0].text == meaning


def test_export_keeps_a_file_that_may_hold_edits(cli):
    write("mine.csv", "my edits")
    assert "--force" in cli.refusal("deck export point-salad --out mine.csv")
    assert Path("mine.csv").read_text() == "my edits"
    cli("deck export point-salad --out mine.csv --force")
    assert deck_of(POINT, deck="mine.csv") == deck_of(POINT)


def test_own_words_survive_a_stored_run(cli):
    deck = with_expansion()
    cli("simulate point-salad -p 2 -n 5 --bots random --add-cards more.csv --out run")
    assert own_words(deck_of("run")) == own_words(deck)


def test_added_cards_may_score_the_decks_vegetables_and_take_free_ids():
    deck = deck_of(POINT, add_cards=[write("a.csv", "vegetable,condition\ncarrot,4/onion\n")] * 2)
    assert deck.cards[:108] == deck_of(POINT).cards
    assert [(card.id, card.text) for card in deck.cards[108:]] == [("carrot-19", "4/onion"), ("carrot-20", "4/onion")]


def test_added_specials_are_more_copies():
    deck = deck_of(GREEK, add_cards=write("a.csv", "kind,count\nsalt,2\n"))
    assert (deck.card("salt").count, deck.ids) == (deck_of(GREEK).card("salt").count + 2, deck_of(GREEK).ids)


@pytest.mark.parametrize(
    ("sheet", "fault"),
    [
        ("id,vegetable,condition\ncarrot-01,carrot,4/onion\n", "already has a card 'carrot-01'"),
        ("vegetable,condition\ncarot,4/onion\n", "Did you mean 'carrot'"),
        ("vegetable,condition,count\ncarrot,4/onion,200\n", "308 cards"),
    ],
)
def test_cards_that_cannot_be_added_are_refused(sheet, fault):
    with pytest.raises(InputError, match=fault):
        deck_of(POINT, add_cards=write("a.csv", sheet))


def test_a_variant_adds_cards_to_its_scenarios():
    write("a.csv", "vegetable,condition\ncarrot,4/onion\n")
    text = 'game = "point-salad"\nadd_cards = "a.csv"\n[variants.more]\nadd_cards = ["a.csv"]\n'
    scenario = saladlab.open_source(write("s.toml", text))
    assert [len(each.deck.cards) for each in (scenario, scenario.variants["more"])] == [109, 110]


def test_a_second_deck_is_not_dropped_silently(cli):
    decks = [write(name, f"vegetable,condition\nleek,{points}/leek\n") for name, points in (("a.csv", 2), ("b.csv", 3))]
    result = cli("deck export point-salad --deck", decks[0], "--deck", decks[1])
    assert ("3/leek" in result.stdout, "--add-cards" in result.stderr) == (True, True)


def test_new_cards_go_by_their_faces_and_not_by_their_ids():
    printed = deck_of(POINT).named("triple")[-1]
    reordered = f"{' + '.join(reversed(printed.condition.vegetables))} = {printed.points}"
    other_back = next(kind for kind in deck_of(POINT).kinds if kind != printed.vegetable)
    sheet = f"id,name,vegetable,condition\nsame,,{printed.vegetable},{reordered}\nx,Stew,{other_back},{printed.text}\n"
    scenario = saladlab.open_source(POINT, add_cards=write("a.csv", sheet), cards={"onion-01": "flat = 3"})
    assert [card.id for card in new_cards(scenario.game, scenario.deck)] == ["onion-01", "x"]
    assert chosen_ids(scenario.game, scenario.deck, ["stew"]) == {"x"}
    with pytest.raises(InputError, match="no card is new"):
        chosen_ids(scenario.game, deck_of(POINT), ["new"])
