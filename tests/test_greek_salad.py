"""Greek Salad, a sentence of the rules at a time, and then each house rule."""

from collections import Counter

import pytest
from greek_tables import DECK, DUD, TOP, LaidTable
from support import dealt, match_of, played

import saladlab
from saladlab.engine.contract import Outcome
from saladlab.games.greek_salad.cards.deck import SPECIALS
from saladlab.games.greek_salad.setup import cards_in_play

GAME = "greek-salad"


def fits(card, after=(), **rules):
    """Whether the second seat may play the card on TOP, after the first has played a special."""
    first = ["bowl" if "bowl" in after else "chef", DUD] if after else [DUD]
    return card in LaidTable(first, [card, DUD], **rules).play(*after or ["draw"]).moves


def test_the_deck_has_48_vegetables_of_six_ingredients_and_12_specials():
    kinds = Counter(card.kind for card in DECK.cards for _ in range(card.count))
    assert kinds == {"vegetable": 48, "salt": 4, "bowl": 4, "chef": 4}
    assert len(DECK.kinds) == 6


def test_six_cards_each_are_dealt_and_a_vegetable_starts_the_salad():
    run = played(GAME, 4)
    assert set(run.cards.query("turn == 0").groupby(["game", "seat"]).size()) == {6}
    assert not run.games.start_card.isin(SPECIALS).any()


def test_specials_turned_up_are_shuffled_back_in():
    match = match_of(GAME, 2, salt=12, bowl=12, chef=12)
    states = [dealt(match, game).state for game in range(1, 1501)]
    assert {state.draw_size for state in states} == {84 - 12 - 1}
    specials_on_top = sum(state.draw_pile[state.draw_size - 1] >= 48 for state in states)
    assert specials_on_top / len(states) == pytest.approx(36 / 83, abs=0.04)


def test_a_deal_that_leaves_no_vegetable_to_turn_is_dealt_again():
    run = played(GAME, 2, hand_size="30,29")
    assert not run.games.start_card.isin(SPECIALS).any()


def test_settings_that_leave_no_card_to_turn_are_refused():
    with pytest.raises(saladlab.InputError, match="leaves none to start the salad"):
        match_of(GAME, 6, hand_size=10)


def test_specials_go_on_a_second_pile():
    view = LaidTable(["bowl", DUD], [DUD]).play("bowl").view
    assert view.top.id == TOP
    assert {card.id for card in view.played} == {TOP, "bowl"}


def test_a_turn_is_one_card():
    view = LaidTable(["5 tomato", "6 tomato"], [DUD]).play("5 tomato").view
    assert (view.seat, view.top.id, view.hand_sizes) == (2, "5 tomato", (1, 1))


def test_only_a_player_who_cannot_play_draws_and_the_turn_ends():
    assert LaidTable(["5 tomato", DUD], [DUD]).allows("5 tomato")
    position = LaidTable([DUD], [DUD], draw_pile=["5 tomato"])
    assert position.allows("draw")
    assert (position.play("draw").view.seat, position.view.hand_sizes) == (2, (2, 1))


def test_a_vegetable_must_show_more_of_one_ingredient():
    assert all(map(fits, ["3 pepper", "5 tomato", "2 feta", "1 tomato, 2 feta"]))
    assert not any(map(fits, ["2 pepper", "3 tomato", "4 tomato, 1 feta"]))


def test_an_ingredient_that_the_top_card_lacks_does_not_count():
    assert not fits("5 olive")


def test_bowl_turns_more_into_fewer_but_at_least_one():
    assert fits("3 tomato", ["bowl"])
    assert not any(fits(card, ["bowl"]) for card in ["5 tomato", "4 tomato", "1 feta", "3 olive"])


def test_only_the_next_bowl_turns_it_back():
    position = LaidTable(["bowl", "salt", "chef", "bowl", DUD], ["1 tomato", DUD])
    for move in ("bowl", "1 tomato", "salt", "mix", "ban olive", "draw"):
        assert position.play(move).view.direction == "fewer"
    assert position.play("bowl").view.direction == "more"


def test_chef_demands_or_bans_any_one_ingredient():
    assert len(LaidTable(["chef", DUD], [DUD]).moves) == 12
    assert fits("5 tomato, 1 olive", ["demand olive"])
    assert not fits("5 tomato", ["demand olive"])
    assert fits("5 tomato", ["ban olive"])
    assert not fits("5 tomato, 1 olive", ["ban olive"])


def test_more_or_fewer_still_applies_under_a_chef_on_any_shared_ingredient():
    assert fits("5 tomato, 1 pepper", ["demand pepper"])
    assert not fits("1 pepper", ["demand pepper"])


def test_the_order_binds_its_giver_too():
    assert LaidTable(["chef", "5 tomato"], [DUD]).play("ban tomato", "draw").allows("draw")


@pytest.mark.parametrize(("special", "order"), [("salt", None), ("bowl", None), ("ban feta", "ban feta")])
def test_the_order_lasts_until_the_next_special_of_any_kind(special, order):
    position = LaidTable(["chef", "6 tomato", DUD], ["5 tomato", "salt", "bowl", "chef", DUD])
    assert position.play("ban olive", "5 tomato", "6 tomato").view.order == "ban olive"
    assert position.play(special).view.order == order


def test_salt_may_be_answered_with_salt_which_passes_the_duty_on():
    position = LaidTable(["salt", DUD], ["salt", "bowl", "5 tomato"], ["5 tomato", "chef"]).play("salt")
    assert position.allows("salt", "mix")
    assert position.play("salt").allows("mix")


def test_mixing_is_the_whole_turn_and_any_card_of_the_salad_may_come_to_the_top():
    tops = Counter()
    for game in range(1, 151):
        position = LaidTable(["salt", DUD], ["5 tomato"], salad=["1 olive", "2 olive", TOP], game=game)
        view = position.play("salt", "mix").view
        assert (view.seat, view.salted, view.hand_sizes) == (1, False, (1, 1))
        tops[view.top.id] += 1
    assert len(tops) == 3
    assert min(tops.values()) > 30


def test_the_first_to_play_their_last_card_wins():
    position = LaidTable([DUD], ["5 tomato"]).play("draw", "5 tomato")
    assert position.outcome == Outcome.WON
    assert position.table.logged()["games"]["winner"].tolist() == [2]


@pytest.mark.parametrize("special", SPECIALS)
def test_a_lone_special_cannot_be_played_even_against_salt(special):
    assert LaidTable([special], [DUD]).allows("draw")
    assert LaidTable(["salt", DUD], [special]).play("salt").allows("mix")


DRY = {"salad": ["1 olive", "2 olive", TOP], "specials": ["salt", "bowl"], "draw_pile": []}


def test_an_empty_pile_is_remade_from_both_played_piles_less_their_tops():
    view = LaidTable([DUD], [DUD], **DRY).play("draw").view
    assert (view.draw_pile, view.hand_sizes) == (2, (2, 1))
    assert {card.id for card in view.played} == {TOP, "bowl"}


def test_bowl_and_chef_effects_survive_a_reshuffle():
    view = LaidTable(["bowl", DUD], ["chef", DUD], **DRY).play("bowl", "ban feta", "draw").view
    assert (view.direction, view.order, len(view.played)) == ("fewer", "ban feta", 2)


def test_with_nothing_to_draw_a_player_passes_and_a_full_round_is_a_stalemate():
    position = LaidTable([DUD], [DUD], [DUD], draw_pile=[])
    assert position.allows("pass")
    assert position.play("pass", "pass").outcome == Outcome.PLAYING
    assert position.play("pass").outcome == Outcome.STALEMATE


@pytest.mark.parametrize(
    ("rules", "outcome"), [({"max_turns": 9}, "capped"), ({"step": 3, "reshuffle": "none"}, "stalemate")]
)
def test_unfinished_games_have_no_winner_and_are_reported(rules, outcome):
    run = played(GAME, 2, **rules)
    unfinished = run.games[run.games.outcome == outcome]
    assert len(run.games) == 200
    assert len(unfinished) > 10
    assert unfinished.winner.isna().all()
    assert run.seats[run.seats.game.isin(unfinished.game)].win.sum() == 0


def test_the_log_names_each_card_drawn_and_each_order():
    run = played(GAME, 3, draw_count=2)
    turns, drawn = run.turns, run.cards.query("turn > 0").groupby(["game", "turn"]).card
    draws = turns.query("action == 'draw'")
    assert draws.card.tolist() == drawn.first().tolist()
    assert draws.drawn.tolist() == drawn.size().tolist()
    assert turns.card.isna().equals(turns.action.isin(["mix", "pass"]))
    assert turns.order.notna().equals(turns.action == "chef")
    assert {"demand feta", "ban olive"} < set(turns.order)
    vegetables = turns.query("action == 'vegetable'")
    assert vegetables.top.tolist() == vegetables.card.tolist()


def test_hand_size_by_seat():
    hands = played(GAME, 3, 5, hand_size="7,6,2").cards.query("turn == 0").groupby(["game", "seat"]).size()
    assert hands.tolist() == [7, 6, 2] * 5


def test_free_draw_unless_salted_or_there_is_nothing_to_draw():
    assert LaidTable(["5 tomato"], [DUD], draw="free").allows("5 tomato", "draw")
    assert LaidTable(["5 tomato"], [DUD], draw="free", draw_pile=[]).allows("5 tomato")
    assert LaidTable(["salt", DUD], [DUD], draw="free").play("salt").allows("mix")


def test_draw_count():
    assert LaidTable([DUD], [DUD], draw_count=3).play("draw").view.hand_sizes == (4, 1)


def test_play_after_draw_offers_only_the_card_just_drawn():
    position = LaidTable(["6 tomato"], [DUD], draw_pile=["5 tomato"], play_after_draw=True, draw="free")
    assert position.play("draw").allows("5 tomato", "keep")
    assert (position.play("5 tomato").view.seat, position.view.turn) == (2, 2)


def test_step():
    assert fits("4 tomato", step=0)
    assert not fits("5 tomato", step=2)
    assert fits("6 tomato", step=2)
    assert not fits("3 tomato", ["bowl"], step=2)


def test_new_ingredients_count_as_zero_on_the_top_card_only():
    assert LaidTable(["1 olive"], [DUD], new_ingredients=True).allows("1 olive")
    assert not fits("1 olive", ["bowl"], new_ingredients=True)


@pytest.mark.parametrize("special", SPECIALS)
def test_the_number_of_each_special(special):
    for count in (0, 9):
        match = match_of(GAME, 2, **{special: count})
        assert sum(card.kind == special for card in cards_in_play(match.rules, DECK)) == count
        assert (special in set(played(GAME, 2, **{special: count}).turns.action)) == bool(count)


def test_salt_chain_off():
    assert LaidTable(["salt", DUD], ["salt", DUD], salt_chain=False).play("salt").allows("mix")


def test_salt_penalty():
    assert LaidTable(["salt", DUD], [DUD], salt_penalty=2).play("salt", "mix").view.hand_sizes == (1, 3)


@pytest.mark.parametrize(("lasts", "turns"), [("one-card", 2), ("one-round", 3), ("until-special", 5)])
def test_chef_lasts(lasts, turns):
    position = LaidTable(["chef", DUD], [DUD], ["5 tomato", DUD], chef_lasts=lasts)
    in_force = [bool(position.play(move).view.order) for move in ("ban olive", "draw", "5 tomato", "draw", "draw")]
    assert in_force == [True] * turns + [False] * (5 - turns)


def test_chef_strict():
    assert not fits("5 tomato, 1 pepper", ["demand pepper"], chef_strict=True)
    assert fits("3 pepper", ["demand pepper"], chef_strict=True)
    assert fits("5 tomato, 1 olive", ["demand olive"], chef_strict=True)
    assert fits("5 tomato", ["ban pepper"], chef_strict=True)


def test_special_finish():
    assert LaidTable(["bowl"], [DUD], special_finish=True).play("bowl").outcome == Outcome.WON


def test_reshuffle():
    assert LaidTable([DUD], [DUD], **DRY, reshuffle="vegetables").play("draw").view.draw_pile == 1
    assert LaidTable([DUD], [DUD], **DRY, reshuffle="none").allows("pass")


def test_max_turns():
    assert played(GAME, 4, max_turns=25).games.turns.max() == 25


def test_until_playable_draws_until_the_hand_holds_a_legal_card():
    pile = ["6 tomato", "5 tomato", DUD, DUD]
    view = LaidTable([DUD], [DUD], draw_pile=pile, draw="until-playable").play("draw").view
    assert (view.seat, view.hand_sizes, view.draw_pile) == (2, (4, 1), 1)
    position = LaidTable([DUD], [DUD], draw_pile=pile, draw="until-playable", play_after_draw=True)
    assert position.play("draw").allows("5 tomato", "keep")
    assert LaidTable(["5 tomato"], [DUD], draw="until-playable").allows("5 tomato")


def test_until_playable_stops_when_nothing_is_left_or_a_lone_special_is_freed():
    assert LaidTable([DUD], [DUD], draw="until-playable").play("draw").view.hand_sizes == (5, 1)
    assert LaidTable(["bowl"], [DUD], draw="until-playable").play("draw").view.hand_sizes == (2, 1)


@pytest.mark.parametrize(("stacks", "drawn"), [(False, 2), (True, 6)])
def test_salt_stacks(stacks, drawn):
    hands = ["salt", "salt", "salt", DUD], ["salt", DUD]
    position = LaidTable(*hands, draw_pile=[DUD] * 9, salt_penalty=2, salt_stacks=stacks).play("salt", "salt", "salt")
    assert ("salted 3 times" in str(position.view)) == stacks
    assert position.play("mix").view.hand_sizes == (2, 1 + drawn)
    assert position.play("salt", "mix").view.hand_sizes == (1, 3 + drawn)


def test_equal_turns_finishes_the_lap_and_all_who_go_out_tie():
    position = LaidTable([DUD], ["5 tomato"], ["6 tomato"], [DUD], equal_turns=True).play("draw", "5 tomato")
    assert "last lap" in str(position.view)
    assert position.play("6 tomato", "draw").outcome == Outcome.SHARED
    assert position.table.logged()["seats"]["win"].tolist() == [0, 0.5, 0.5, 0]
    assert set(played(GAME, 3, bots="planner", equal_turns=True).seats.groupby("game").turns.nunique()) == {1}


@pytest.mark.parametrize(("last", "wins"), [("6 tomato", [1, 0]), ("7 tomato", [0.5, 0.5]), ("8 tomato", [0, 1])])
def test_biggest_card_adds_up_the_amounts(last, wins):
    position = LaidTable(["5 tomato, 2 feta"], [last], equal_turns=True, tie_break="biggest-card")
    position.play("5 tomato, 2 feta", last)
    assert position.table.logged()["seats"]["win"].tolist() == wins


@pytest.mark.parametrize("rule", ["tie_break=biggest-card", "salt_stacks=true"])
def test_a_rule_that_needs_another_says_so(cli, rule):
    assert "changes nothing without" in cli(f"simulate {GAME} -p 2 -n 10 --rule {rule}").stdout
