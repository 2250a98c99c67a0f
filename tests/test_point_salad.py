"""Point Salad's rules, and each house rule."""

import json
from collections import Counter
from dataclasses import replace

import pytest
from referees import referee
from support import dealt, match_of, played, write

import saladlab
from saladlab.games import get_game
from saladlab.games.point_salad.bots.planner import next_rival

GAME = "point-salad"
DECK = get_game(GAME).read_deck()


def card_points(condition, mine, rival=None, **rules):
    players = [{"vegetables": mine, "cards": ["onion-01"]}, {"vegetables": rival or {}, "cards": []}]
    path = write("position.jsonl", json.dumps({"players": players}))
    return saladlab.score(path, cards={"onion-01": condition}, rules=rules).scores.score[0]


def vegetables_taken(turns):
    return turns.filter(regex=r"^card(_\d)?$").notna().sum(axis=1)[turns.action == "vegetables"]


def cards_met(run):
    """Every card taken, with its game and round."""
    taken = run.turns.melt(["game", "round"], list(run.turns.filter(regex=r"^card(_\d)?$")), value_name="id")
    return taken.dropna().astype({"id": str})


def test_the_deck_has_18_of_each_of_six_vegetables():
    assert list(Counter(card.vegetable for card in DECK.cards).values()) == [18] * 6


@pytest.mark.parametrize(
    ("condition", "mine", "rival", "points"),
    [
        ("2/carrot, 1/pepper, -2/cabbage", {"carrot": 1, "cabbage": 3}, None, -4),
        ("carrot + carrot = 5", {"carrot": 5}, None, 10),
        ("cabbage + carrot + tomato = 8", {"cabbage": 2, "carrot": 3, "tomato": 1}, None, 8),
        ("complete set = 12", dict.fromkeys(DECK.kinds, 2), None, 24),
        ("carrot: even = 7, odd = 3", {"carrot": 3}, None, 3),
        ("most carrot = 10", {}, {}, 10),
        ("most total = 10", {"onion": 2}, {"carrot": 3}, 0),
        ("fewest carrot = 7", {"carrot": 1}, {"carrot": 1}, 7),
        ("5/missing type", {"carrot": 1, "onion": 4}, None, 20),
        ("5/type with 3+", {"carrot": 2, "onion": 4, "pepper": 3}, None, 10),
        ("flat = 10", {}, None, 10),
    ],
)
def test_conditions(condition, mine, rival, points):
    assert card_points(condition, mine, rival) == points


@pytest.mark.parametrize(("players", "each"), [(2, 6), (6, 18), (8, 18)])
def test_three_of_each_vegetable_are_kept_for_each_player_and_all_are_taken(players, each):
    taken = cards_met(played(GAME, players, 20))
    assert not taken.duplicated(["game", "id"]).any()
    assert set(taken.groupby(["game", taken.id.str[:-3]]).size()) == {each}


def test_the_summary_says_when_the_deck_has_too_few_cards(cli):
    assert "18 cards of each vegetable are kept instead of 21" in cli("simulate point-salad -p 7 -n 10").stdout


def test_flip():
    assert played(GAME, 2).turns.flip.isna().all()
    run = played(GAME, 2, flip="once")
    flips = run.turns.dropna(subset="flip")
    assert (flips.flip == flips.card).any()
    assert len(flips) == run.cards.flipped.sum()
    assert set(run.cards.query("flipped").points) == {0}
    assert run.seats.vegetables.sum() == vegetables_taken(run.turns).sum() + len(flips)


def test_preset_printed():
    rules = saladlab.open_source(GAME, preset="printed").match(2).rules
    assert rules.changes() == {"flip": "once", "tie_break": "later-seat"}


@pytest.mark.parametrize(
    ("tie_break", "rank"),
    [("last-mover", "last_turn"), ("later-seat", "seat"), ("most-vegetables", "vegetables"), ("shared", "players")],
)
def test_tie_break(tie_break, rank):
    run = played(GAME, 3, 1000, tie_break=tie_break)
    seats = run.seats.assign(last_turn=run.turns.groupby(["game", "seat"]).turn.max().to_numpy())
    tied = seats[seats.score == seats.groupby("game").score.transform("max")]
    winners = tied[rank] == tied.groupby("game")[rank].transform("max")
    assert run.games.tied.sum() > 20
    assert tied.win.tolist() == (winners / winners.groupby(tied.game).transform("sum")).tolist()
    assert run.games.winner.isna().equals(run.games.outcome == "shared")


@pytest.mark.parametrize(
    ("empty_pile", "sizes", "filled"),
    [("split", (4, 5, 10), True), ("bottom", (0, 9, 10), True), ("stay", (0, 10, 10), False)],
)
def test_empty_pile(empty_pile, sizes, filled):
    table = dealt(match_of(GAME, 2, empty_pile=empty_pile))
    while table.view().pile_sizes[0] > 1:
        table.play(0)
    table.play(next(move for move in table.legal_moves() if table.describe(move).slots == ((1, 1), (1, 2))))
    assert table.view().pile_sizes == sizes
    assert bool(table.view().market[0][1]) == filled


def test_cards_per_vegetable():
    assert set(cards_met(played(GAME, 4, cards_per_vegetable=5)).groupby("game").size()) == {30}


def test_piles_and_market_rows():
    table = dealt(match_of(GAME, 4, piles=5, market_rows=3, take=3, take_fewer=True))
    assert [len(column) for column in table.view().market] == [3] * 5
    assert table.view().pile_sizes == (12, 12, 11, 11, 11)
    assert len(table.legal_moves()) == 580


@pytest.mark.parametrize("take", [1, 2, 3])
def test_take_and_take_fewer(take):
    for fewer, sizes in ((False, {take}), (True, set(range(1, take + 1)))):
        turns = played(GAME, 2, take=take, take_fewer=fewer).turns
        assert set(vegetables_taken(turns.query("turn < 8"))) == sizes


def test_first_take():
    turns = played(GAME, 2, first_take=1).turns
    assert set(vegetables_taken(turns.query("turn == 1"))) == {1}
    assert set(vegetables_taken(turns.query("turn in (2, 3)"))) == {2}


def test_snake():
    assert played(GAME, 3, 1, turn_order="snake").turns.seat[:9].tolist() == [1, 2, 3, 3, 2, 1, 1, 2, 3]


def test_rotating_starts_each_lap_one_seat_later():
    turns = played(GAME, 3, 1, turn_order="rotating", rounds=2).turns
    assert turns.seat[:12].tolist() == [1, 2, 3, 2, 3, 1, 3, 1, 2, 1, 2, 3]
    assert turns.query("round == 2").seat[:6].tolist() == [2, 3, 1, 3, 1, 2]


@pytest.mark.parametrize("order", ["clockwise", "snake", "rotating"])
@pytest.mark.parametrize("players", [2, 3, 5])
def test_the_planner_knows_which_rival_moves_next(order, players):
    table, movers, foreseen = dealt(match_of(GAME, players, turn_order=order)), [], []
    while table.playing:
        movers.append(table.state.seat)
        foreseen.append(next_rival(table.state, table.match.setup[0]))
        table.play(table.bot_move())
    for turn, rival in enumerate(foreseen[:-2]):
        assert rival == next(seat for seat in movers[turn:] if seat != movers[turn])


def test_equal_turns():
    run = played(GAME, 3, equal_turns=True)
    assert set(run.seats.groupby("game").turns.nunique()) == {1}
    assert run.turns.groupby("game").cards_left.last().max() == 5
    assert played(GAME, 3).seats.groupby("game").turns.nunique().max() == 2


def test_majority_ties():
    assert card_points("most carrot = 10", {"carrot": 2}, {"carrot": 2}, majority_ties="nobody") == 0
    assert card_points("fewest total = 7", {}, {}, majority_ties="nobody") == 0
    assert card_points("most carrot = 10", {"carrot": 3}, {"carrot": 2}, majority_ties="nobody") == 10


def test_a_split_majority_is_divided_among_those_tied_and_rounded_down():
    assert card_points("most carrot = 11", {"carrot": 2}, {"carrot": 2}, majority_ties="split") == 5
    assert card_points("fewest total = 7", {}, {}, majority_ties="split") == 3
    assert card_points("most carrot = 11", {"carrot": 3}, {"carrot": 2}, majority_ties="split") == 11
    assert card_points("most carrot = 11", {"carrot": 1}, {"carrot": 2}, majority_ties="split") == 0


def test_zero_is_even():
    assert card_points("carrot: even = 7, odd = 3", {}) == 0
    assert card_points("carrot: even = 7, odd = 3", {}, zero_is_even=True) == 7


def test_seat_bonus_counts_once():
    plain, helped = (played(GAME, 3, 20, rounds=2, seat_bonus=bonus).seats.score for bonus in ("none", "0,2,5"))
    assert (helped - plain).tolist() == [0, 2, 5] * 20


def test_starting_cards():
    run = played(GAME, 3, starting_cards=2)
    assert set(run.cards.query("turn == 0").groupby(["game", "seat"]).size()) == {2}
    assert set(cards_met(run).groupby("game").size()) == {54 - 6}


def test_starting_cards_and_vegetables_stay_with_their_seats_in_every_round():
    run = played(GAME, 3, 20, starting_cards="0,1,2", starting_vegetables="3,0,1", rounds=2)
    assert run.cards.query("turn == 0").groupby(["game", "round", "seat"]).size().tolist() == [1, 2] * 40
    assert set(cards_met(run).groupby(["game", "round"]).size()) == {54 - 3 - 4}
    players = dealt(run.scenario.match(3)).view().players
    assert [sum(player.vegetables.values()) for player in players] == [3, 0, 1]


def test_one_number_of_starting_cards_stays_a_number():
    run = played(GAME, 2, 1, starting_cards="1")
    assert run.scenario.match(2).rules.starting_cards == run.scenario.rules["starting_cards"] == 1
    assert run.manifest.rules[2]["starting_cards"] == 1
    assert match_of(GAME, 2).rules.starting_cards == 0
    assert saladlab.open_source(GAME, rules="starting_cards=0,0,1").player_counts == (3,)


def test_starting_cards_are_swept_for_all_and_tuned_by_seat():
    swept = saladlab.sweep(GAME, "starting_cards=0,1", players=2, games=20, bots="random")
    assert swept["sweep"].starting_cards.tolist() == [0, 1]
    tuned = saladlab.tune(GAME, "starting_vegetables", players=2, games=600, bots="greedy", rules="seat_bonus=12,0")
    first, second = map(int, tuned["best"].value[0].split(","))
    assert first < second


def test_cards_are_valued_alike_whichever_seats_start_with_more():
    cards = {"onion-01": "flat = 40"}
    even, uneven = (
        saladlab.cards(GAME, players=3, games=6000, cards=cards, rules={"starting_cards": dealt_cards})["overall"]
        for dealt_cards in ("1", "0,1,2")
    )
    planted = uneven.set_index("card").loc["onion-01"]
    assert planted.flag == "strong"
    assert planted.value == pytest.approx(even.set_index("card").value["onion-01"], abs=5)
    assert abs((uneven.value - even.value).mean()) < 0.5


@pytest.mark.parametrize("bot", ["random", "greedy", "planner", "expert", "ismcts:10"])
def test_hand_limit(bot):
    assert played(GAME, 2, 10, bot, hand_limit=2).seats.point_cards.max() == 2
    assert played(GAME, 2, 10, bot, hand_limit="none").seats.point_cards.max() > 2


def test_a_flip_makes_room_under_the_hand_limit():
    run = played(GAME, 2, hand_limit=1, flip="once")
    assert run.seats.point_cards.max() == 1
    assert run.cards.groupby(["game", "seat"]).size().max() > 1


def test_flip_any_logs_every_flip_of_a_turn():
    run = played(GAME, 2, flip="any")
    flips = run.cards.query("flipped").sort_values(["game", "flip_turn", "flip_order"]).groupby(["game", "flip_turn"])
    assert flips.size().max() > 2
    assert flips.flip_order.last().equals(flips.size().astype("int16"))
    assert flips.card.first().tolist() == run.turns.flip.dropna().tolist()
    assert set(run.cards.query("not flipped").flip_turn) == {0}


def with_jokers(count):
    """The wild kind sorts into the middle of the deck's."""
    joker = replace(DECK.cards[0], id="joker", vegetable="joker", count=count)
    return replace(DECK, kinds=tuple(sorted([*DECK.kinds, "joker"])), cards=(*DECK.cards, joker))


@pytest.mark.parametrize(("jokers", "players", "kept"), [(6, 2, 2), (6, 6, 6), (5, 3, 3), (4, 2, 1), (1, 2, 0)])
def test_the_same_share_of_wild_cards_is_kept_as_of_the_others(jokers, players, kept):
    table = dealt(match_of(GAME, players, deck=with_jokers(jokers), wild="Jokers"))
    assert table.state.cards_left == 18 * players + kept


def test_a_wild_card_is_named_and_is_no_type_of_its_own():
    deck = with_jokers(18).with_cards([DECK.rewritten(card, "1/missing type") for card in DECK.cards])
    table = dealt(match_of(GAME, 2, deck=deck, wild="joker", starting_cards=1, starting_vegetables=3))
    names = 0
    while table.playing:
        view, moves = table.view(), table.position.moves()
        assert tuple(view.me.vegetables) == DECK.kinds
        missing = list(view.me.vegetables.values()).count(0)
        scored = zip(view.me.cards, view.me.card_scores, strict=True)
        assert {points for card, points in scored if card.id != "joker"} <= {missing}
        if moves[0].action == "name":
            assert [str(move) for move in moves] == [f"name a wild card {kind}" for kind in DECK.kinds]
            assert " to name" in str(view)
            names += 1
        table.play(table.bot_move())
    assert names > 1


def test_the_log_says_what_each_wild_card_became():
    run = played(GAME, 2, wild="carrot", flip="any")
    taken = run.turns.query("action == 'vegetables'")
    wilds = sum(taken[column].str.startswith("carrot", na=False).astype(int) for column in ("card", "card_2"))
    assert wilds.tolist() == taken[["named_1", "named_2"]].notna().sum(axis=1).tolist()
    assert set(taken.named_1.dropna()) == set(DECK.kinds) - {"carrot"}
    assert run.cards.named.notna().equals(run.cards.flipped & run.cards.card.str.startswith("carrot"))


def test_a_condition_counts_the_wild_kind_as_none_and_the_summary_says_so(cli):
    assert card_points("2/carrot, 1/pepper", {"pepper": 3}, wild="carrot") == 3
    assert card_points("complete set = 12", dict.fromkeys(set(DECK.kinds) - {"carrot"}, 1), wild="carrot") == 12
    assert "Nobody ever holds carrot" in cli("simulate point-salad -p 2 -n 10 --rule wild=carrot").stdout


@pytest.mark.parametrize("bot", ["greedy", "planner", "ismcts:30"])
def test_bots_name_a_wild_card_what_their_cards_score(bot):
    cards = dict.fromkeys(DECK.ids, "5/onion, -1/pepper")
    rules = {"wild": "carrot", "starting_cards": 1}
    named = saladlab.simulate(GAME, players=2, games=20, bots=bot, cards=cards, rules=rules).turns.named_1.dropna()
    assert len(named) > 20
    assert (named == "onion").mean() > 0.9


@pytest.mark.parametrize("bot", ["random", "greedy", "planner", "expert", "ismcts:10"])
def test_the_referee_agrees_when_the_house_rules_are_combined(bot):
    rules = {"flip": "any", "wild": "joker", "turn_order": "rotating", "hand_limit": 3, "majority_ties": "split"}
    rules |= {"starting_cards": "0,2,1", "starting_vegetables": "3,0,2", "rounds": 3, "rounds_won_by": "most-wins"}
    referee(dealt(match_of(GAME, 3, bot, with_jokers(17), cards_per_vegetable=6, **rules)))


def test_rounds_add_up_move_the_start_and_use_unplayed_cards_while_they_last():
    run = played(GAME, 3, 20, rounds=3)
    assert run.turns.groupby(["game", "round"]).seat.first().tolist() == [1, 2, 3] * 20
    assert run.cards.groupby("game").points.sum().tolist() == run.seats.groupby("game").score.sum().tolist()
    taken = cards_met(run)
    assert set(taken.query("round < 3").groupby("game").id.nunique()) == {108}
    assert set(taken.query("round == 3").groupby("game").size()) == {54}


def test_ban():
    met = set(cards_met(played(GAME, 2, ban="parity, Carrot-01")).id)
    assert set(DECK.ids) - met == {"carrot-01", *(card.id for card in DECK.named("parity"))}


def test_the_log_names_the_leaders_after_each_lap():
    match = match_of(GAME, 3, "planner", flip="once")
    for game in range(1, 11):
        table, expected = dealt(match, game), []
        while table.playing:
            table.play(table.bot_move())
            if not table.state.mid_turn and table.state.turn % 3 == 0:
                scores = {str(player.seat): player.score for player in table.view().players}
                expected.append(",".join(seat for seat in scores if scores[seat] == max(scores.values())))
        assert [match.labels["leaders"][code] for code in table.logged()["turns"]["leaders"][2::3]] == expected


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"cards_per_vegetable": 19}, "more than the deck's 18"),
        ({"seat_bonus": "0,2"}, "lists 2 of 4 seats"),
        ({"first_take": 3}, "cannot be more than take=2"),
        ({"cards_per_vegetable": 1}, "too few"),
        ({"starting_vegetables": "0,1"}, "lists 2 of 4 seats"),
        ({"starting_vegetables": 3, "cards_per_vegetable": 3}, "too few"),
        ({"wild": "carot"}, "Did you mean 'carrot'"),
        ({"hand_limit": 0}, "1 to 20, or none"),
        ({"ban": "pairs"}, "Did you mean 'pair'"),
        ({"ban": ",".join(DECK.ids[:18])}, "leaves no cabbage"),
    ],
)
def test_impossible_settings_are_refused_with_the_reason(rules, cause):
    with pytest.raises(saladlab.InputError, match=cause):
        match_of(GAME, 4, **rules)
