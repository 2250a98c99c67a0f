"""What did my edits do: planted edits and nulls, and which card became which."""

from dataclasses import replace

import pytest
from plain_language import assert_plain
from support import BOTH_GAMES, write
from test_card_values import planted_jobs

import saladlab
from saladlab.analysis.card_changes import words
from saladlab.analysis.card_changes.matching import deck_difference
from saladlab.analysis.card_changes.results import deck_edits
from saladlab.analysis.cards.results import card_values
from saladlab.analysis.study.question import Study
from saladlab.analysis.wording.summary import Priority
from saladlab.runs.lab import Lab

POINT, GREEK = BOTH_GAMES
SHIFTS = {"onion-01": -7, "onion-02": -3, "onion-03": -2, "onion-04": 2, "onion-05": 3, "onion-06": 4}


def flat_cards(first_points):
    """Each a pattern of its own."""
    return saladlab.open_source(
        POINT, players=3, cards={card: f"flat = {n}" for n, card in enumerate(SHIFTS, first_points)}
    )


def planted_edits(shifts, seed):
    """Before the edits, onion-01 is 7 points better than any other card."""
    sides = []
    for side, scenario in enumerate(decks := [flat_cards(10), flat_cards(20)]):
        worths = {card: 7 * (card == "onion-01") + side * shifts.get(card, 0) for card in SHIFTS}
        jobs = planted_jobs(scenario, lambda card, _, own=worths: own.get(card.id, 0), 40_000, 2 * seed + side)
        sides.append(card_values(jobs, jobs))
    return deck_edits("edits", deck_difference(*(each.deck for each in decks)), *sides)


def test_six_planted_edits_are_found_and_the_largest_is_told_first():
    edits = planted_edits(SHIFTS, seed=1)
    assert {each.card: each.finding for each in edits.by_count} == {
        card: "stronger" if shift > 0 else "weaker" for card, shift in SHIFTS.items()
    }
    assert [each.difference.value for each in edits.by_count] == pytest.approx(list(SHIFTS.values()), abs=1.3)
    assert [point.claim for point in words.points([edits], names_variants=False)][:2] == [
        "Of six changed cards, three are weaker and three are stronger.",
        "“flat = 10”, now “flat = 20”, was 7 points above average and is about average.",
    ]


@pytest.mark.slow
def test_edits_that_do_nothing_are_seldom_said_to_do_something():
    nulls = [planted_edits({}, seed).by_count for seed in range(30)]
    assert sum(any(each.finding != "unclear" for each in shifts) for shifts in nulls) <= 3
    assert sum(each.difference.low < 0 < each.difference.high for shifts in nulls for each in shifts) >= 0.9 * 180


def test_a_reordered_or_renumbered_deck_has_no_changed_card():
    deck = saladlab.open_source(POINT).deck
    cards = [replace(card, id=other.id) for card, other in zip(deck.cards[::-1], deck.cards, strict=True)]
    assert deck_difference(deck, replace(deck, cards=tuple(cards))) == ([], [])


def test_cards_are_followed_by_name_and_copies_are_counted():
    def deck(rows):
        return saladlab.open_source(POINT, deck=write("deck.csv", f"id,name,vegetable,condition,count\n{rows}")).deck

    before = deck("a,Soup,leek,2/leek,1\nb,,leek,flat = 1,2\nc,,leek,flat = 2,1\nd,,leek,flat = 3,1\n")
    after = deck(
        "x,Soup,leek,3/leek,1\nb,,leek,flat = 1,1\ny,,leek,flat = 1,1\nc,,leek,flat = 2,4\nz,,leek,flat = 9,1\n"
    )
    pairs, removed = deck_difference(before, after)
    assert [(old and old.id, new.id) for old, new in pairs] == [("a", "x"), ("c", "c"), (None, "z")]
    assert [card.id for card in removed] == ["d"]


def test_a_comparison_of_decks_leads_with_the_cards():
    added = write("more.csv", "name,vegetable,condition\nJackpot,onion,flat = 30\n")
    answer = saladlab.compare(POINT, players=3, games=4000, cards={"carrot-01": "1/type with 3+"}, add_cards=added)
    changed, new = answer.card_changes.itertuples()
    assert (changed.card, changed.finding, changed.low < changed.after - changed.before < changed.high < 0) == (
        "carrot-01", "weaker", True,
    )  # fmt: skip
    assert (new.name, new.finding, new.after > 10) == ("Jackpot", "added", True)
    summary = answer.in_short()
    assert summary.points[0].claim == "The changed card is weaker; the added card is strong."
    assert summary.points[1].claim.startswith("“Jackpot” is new, and")
    assert summary.charts[0].name == answer.plots()[0].name == "card-changes"
    assert_plain("\n".join(point.claim for point in summary.points if point.priority == Priority.CHANGED_CARDS))


def test_a_report_tells_what_more_copies_of_a_special_do():
    base = saladlab.open_source(GREEK, players=3, games=500)
    variant = replace(base.changed(add_cards=write("more.csv", "kind,count\nsalt,2\n")), name="salty")
    with Lab({}) as lab:
        (answer,) = Study([base, variant], 0.02, [], ["compare"]).answers(lab, None)
    assert list(answer.card_changes.card) == ["salt"]
    assert answer.in_short().points[1].claim.startswith("“salt”, with 6 copies and not 4,")


def test_a_comparison_of_rules_values_no_cards():
    assert "card_changes" not in saladlab.compare(GREEK, players=2, games=50, rules="hand_size=5")
