"""The log columns that are added on loading."""

import pandas as pd
import pytest
from support import BOTH_GAMES, DATA, edit_manifest, played

import saladlab
from saladlab.games.patterns import patterns_by_card


@pytest.mark.parametrize("game", BOTH_GAMES)
@pytest.mark.parametrize("rounds", [1, 3])
def test_a_lap_is_a_turn_each_and_a_round_opens_a_new_one(game, rounds):
    turns = played(game, 3, games=6, rounds=rounds).turns
    for _, own in turns.groupby("game"):
        deals = own.groupby("round").size() if rounds > 1 else [len(own)]
        expected = []
        for length in deals:
            laps_before = max(expected, default=0)
            expected += [laps_before + turn // 3 + 1 for turn in range(length)]
        assert own.lap.tolist() == expected


@pytest.mark.parametrize("rules", [{}, {"take": 3, "take_fewer": True}])
def test_vegetables_are_those_that_the_replay_names(rules):
    run = played("point-salad", 2, games=3, **rules)
    kinds = sorted(run.scenario.deck.kinds)
    turns = run.turns.query("game == 3")
    for turn, told in zip(turns.itertuples(), saladlab.replay(run, 3).story.move, strict=True):
        if turn.action == "point":
            assert pd.isna(turn.vegetables)
        else:
            assert turn.vegetables.split(",") == [kind for kind in kinds for _ in range(told.count(f"{kind} ("))]
            assert pd.isna(turn.family)
            assert pd.isna(turn.pattern)


@pytest.mark.parametrize("game", BOTH_GAMES)
def test_a_released_run_has_each_cards_family_and_pattern(game):
    run = saladlab.load(DATA / "format-1" / game)
    by_card = patterns_by_card(run.scenario.deck)
    for table in (run.cards, run.turns.query("action not in ('vegetables', 'mix', 'pass')")):
        assert table.pattern.tolist() == [by_card[card].name for card in table.card]
        assert table.family.tolist() == [by_card[card].family for card in table.card]
        assert table.pattern.dtype == "category"
    assert run.turns.lap.equals((run.turns.turn - 1) // run.turns.players + 1)


def test_derived_columns_can_be_asked_for_alone():
    run = saladlab.simulate("point-salad", players="2,3", games=4, bots="random", out="run")
    wanted = ["pattern", "seat", "lap", "vegetables"]
    pd.testing.assert_frame_equal(run.table("turns", wanted), run.turns[wanted])
    assert list(saladlab.load("run", columns=wanted).cards) == ["pattern", "seat"]
    assert pd.concat(run.parts("turns", ["lap"])).lap.tolist() == run.turns.lap.tolist()
    with pytest.raises(saladlab.InputError, match="Did you mean 'pattern'"):
        run.table("cards", ["patern"])


def test_tables_open_without_them_if_the_deck_cannot_be_read():
    run = saladlab.simulate("point-salad", players=2, games=2, bots="random", out="run")
    deck = run.manifest.deck.model_dump()
    deck["rows"][1][-1] = "a wording from the future"
    edit_manifest(without=["seal"], deck=deck)
    assert list(saladlab.load("run").turns) == list(pd.read_parquet("run/turns"))
