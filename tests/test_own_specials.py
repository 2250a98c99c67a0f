"""Specials of a Greek Salad deck's own: reading them, playing them, the bots, and every command."""

import pytest
from greek_tables import DUD, LaidTable
from referees import referee
from support import ROOT, dealt, match_of, write

import saladlab
from saladlab.engine.contract import Outcome, extra_points
from saladlab.games import get_game
from saladlab.games.greek_salad.cards.effect_text import effects_in_words, read_effects

GAME = "greek-salad"
TAVERNA = ROOT / "scenarios" / "taverna.toml"
FITS, FITS_TOO, HIGHEST = "5 tomato", "3 pepper, 1 tomato", "6 tomato"
BOTS = ["greedy", "casual", "planner", "expert"]
COMBINED = [
    "skip; play again",
    "reverse; skip",
    "skip; reverse",
    "swap hands; next draws 4",
    "others draw 4; swap hands; play again",
]


def deck_with(*effects, count=3):
    rows = "".join(f"special,{count},{effect}\n" for effect in effects)
    game = get_game(GAME)
    return game.add_cards(game.read_deck(), write("more.csv", f"kind,count,effect\n{rows}"))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Skip the next player.", "skip"),
        ("The next player loses their turn", "skip"),
        ("next player misses a turn", "skip"),
        ("Skip the next player's turn", "skip"),
        ("Reverse the direction of play", "reverse"),
        ("Next player must draw two cards and loses a turn", "next draws 2; skip"),
        ("+2", "next draws 2"),
        ("skip + reverse", "skip; reverse"),
        ("Everyone else draws a card", "others draw 1"),
        ("each other player takes 3 cards", "others draw 3"),
        ("Trade hands with a player of your choice, then take another turn", "swap hands; play again"),
        ("PLAY-AGAIN", "play again"),
    ],
)
def test_effects_as_people_type_them(typed, meant):
    assert effects_in_words(read_effects(typed)) == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("steal a card", "The effects are skip, reverse, next draws 2, others draw 2, swap hands and play again"),
        ("revrse", "Did you mean 'reverse'?"),
        ("", "needs an effect"),
        ("next draws 5", "from 1 to 4"),
        ("others draw", "from 1 to 4"),
        ("draw 2", "cannot read"),  # which does not say who
        ("skip your next turn", "cannot read"),
        ("skip; skip", "given twice"),
        ("skip; reverse; play again; swap hands", "at most 3"),
    ],
)
def test_other_effects_are_refused_with_their_row(typed, cause):
    with pytest.raises(saladlab.InputError, match="row 3, column 'effect'") as refusal:
        deck_with("skip", typed)
    assert cause in str(refusal.value)


def test_more_rows_than_the_engine_holds_are_refused():
    referee(dealt(match_of(GAME, 8, deck=deck_with(*["swap hands"] * 32, count=1))))
    with pytest.raises(saladlab.InputError, match="the limit is 32"):
        deck_with(*["skip"] * 33, count=1)


def test_an_effect_beside_another_kind_of_card_is_only_a_note():
    text = "kind,tomato,effect\nvegetable,1,tasty\nvegetable,2,\nsalt,,the next player mixes\n"
    deck = get_game(GAME).read_deck(write("deck.csv", text))
    assert not deck.own_specials
    assert "effect" not in deck.rows()[0]
    assert "effect is not played" in deck.remarks[0]


def test_a_skipped_player_loses_a_turn_which_is_logged():
    table = LaidTable(["skip", DUD], [FITS, DUD], [DUD]).play("skip")
    assert table.allows("skipped")
    assert table.play("skipped").view.seat == 3
    turns = table.table.logged()["turns"]
    assert [table.table.match.labels["action"][code] for code in turns["action"]] == ["special", "skipped"]


def test_play_goes_the_other_way_until_the_next_reverse():
    table = LaidTable(["reverse", DUD], [DUD], ["reverse", DUD], [DUD])
    assert [table.play(move).view.seat for move in ("reverse", "draw", "reverse", "draw")] == [4, 3, 4, 1]
    assert not LaidTable(["reverse", DUD], [DUD]).play("reverse").view.reversed


@pytest.mark.parametrize(
    ("effect", "sizes"),
    [("next draws 2", (1, 3, 1)), ("others draw 3", (1, 4, 2)), ("reverse; next draws 1", (1, 1, 2))],
)
def test_rivals_draw_in_turn_order_while_there_are_cards(effect, sizes):
    assert LaidTable([effect, DUD], [DUD], [DUD]).play(effect).view.hand_sizes == sizes


def test_hands_are_swapped_once_the_card_is_played():
    table = LaidTable(["swap hands; play again", DUD, DUD], [DUD], [FITS])
    assert table.allows("swap hands; play again on 2", "swap hands; play again on 3")
    assert table.play("swap hands; play again on 3").view.hand_sizes == (1, 1, 2)
    assert table.play(FITS).table.state.winners == 0b001


def test_it_ends_an_order_and_neither_answers_salt_nor_goes_out():
    assert LaidTable(["chef", DUD], ["skip", DUD]).play("ban feta", "skip").view.order is None
    assert LaidTable(["salt", DUD], ["skip", DUD]).play("salt").allows("mix")
    assert LaidTable(["skip"], [DUD]).allows("draw")
    assert LaidTable(["swap hands"], [DUD], special_finish=True).play("swap hands on 2").table.state.winners == 0b01


def test_salt_is_wasted_on_a_lost_turn_and_a_one_round_order_counts_it():
    table = LaidTable(["skip; play again", "salt", DUD], [DUD], [FITS]).play("skip; play again", "salt", "skipped")
    assert table.allows(FITS)
    table = LaidTable(["skip; play again", "chef", DUD], [DUD], [DUD], chef_lasts="one-round")
    assert table.play("skip; play again", "ban feta", "skipped", "draw").view.order == "ban feta"
    assert table.play("draw").view.order is None


def test_the_last_lap_runs_on_to_the_start_player_and_leaves_alone_whoever_is_out():
    effect = "reverse; others draw 1; play again"
    table = LaidTable(["reverse", DUD], ["swap hands", DUD], [effect, DUD], [FITS], equal_turns=True)
    assert table.play("reverse", FITS, effect).view.seat == 2
    assert table.play("swap hands on 4").outcome == Outcome.WON
    assert table.table.state.hand_size[:4].tolist() == [2, 2, 1, 0]


@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"equal_turns": True, "special_finish": True, "rounds": 2, "tie_break": "biggest-card"},
        {"play_after_draw": True, "chef_lasts": "one-round", "reshuffle": "none", "salt_penalty": 1},
    ],
)
@pytest.mark.parametrize("bot", ["random", "planner", "expert"])
def test_the_referee_agrees(bot, rules):
    for deck in (saladlab.open_source(TAVERNA).deck, deck_with(*COMBINED)):
        for players in (2, 3, 5, 8):
            match = match_of(GAME, players, bot, deck=deck, max_turns=200, **rules)
            for game in (1, 2):
                referee(dealt(match, game))


def test_the_tables_account_for_every_card():
    run = saladlab.simulate(TAVERNA, players=4, games=200)
    turns = run.turns
    played = turns[turns.action.isin(["vegetable", "salt", "bowl", "chef", "special"])]
    assert (run.cards.groupby("game").size() - played.groupby("game").size()).equals(
        run.seats.groupby("game").cards_left.sum().astype("int64")
    )
    assert set(turns[turns.action == "special"].card) == {
        card.id for card in saladlab.open_source(TAVERNA).deck.own_specials
    }
    assert 0 < (turns.action == "skipped").sum() <= (played.card == "siesta").sum()
    assert "special" not in saladlab.simulate(GAME, players=2, games=5).turns.action.cat.categories


def choices(table, bot):
    position = table.table.position
    return {table.name(position.choose(bot, seed=seed)) for seed in range(10)}


@pytest.mark.parametrize("others", [0, 2])
@pytest.mark.parametrize("effect", ["skip", "next draws 2", "others draw 1"])
@pytest.mark.parametrize("bot", BOTS)
def test_bots_skip_or_load_a_rival_who_is_about_to_go_out(bot, effect, others):
    hand = [effect, FITS, FITS_TOO, HIGHEST]
    assert choices(LaidTable(hand, [DUD], *[[DUD] * 4] * others), bot) == {effect}


@pytest.mark.parametrize("bot", ["greedy", "planner", "expert"])
def test_bots_keep_a_skip_while_nobody_is_near_going_out(bot):
    assert "skip" not in choices(LaidTable(["skip", FITS, FITS_TOO, HIGHEST], *[[DUD] * 6] * 3), bot)


@pytest.mark.parametrize("bot", BOTS)
def test_bots_swap_a_big_hand_for_the_smallest(bot):
    hand = ["swap hands", FITS, FITS_TOO, HIGHEST, DUD, DUD]
    assert choices(LaidTable(hand, [DUD] * 7, [DUD] * 2, [DUD] * 4), bot) == {"swap hands on 3"}


@pytest.mark.parametrize("bot", BOTS)
def test_bots_never_swap_for_a_bigger_hand_while_they_have_another_move(bot):
    swaps, declined = 0, 0
    for game in range(1, 31):
        table = dealt(match_of(GAME, 2 + game % 3, bot, deck=deck_with("swap hands", "swap hands; skip")), game)
        while table.playing:
            view, code = table.view(), table.bot_move()
            moves = {each: table.describe(each) for each in table.legal_moves()}
            bad = {
                each for each, move in moves.items() if move.rival and view.hand_sizes[move.rival - 1] >= len(view.hand)
            }
            if 0 < len(bad) < len(moves):
                declined += 1
                assert code not in bad
            swaps += bool(moves[code].rival)
            table.play(code)
    assert min(swaps, declined) > 30


@pytest.mark.parametrize("bot", BOTS)
def test_what_a_bot_would_get_in_a_swap_does_not_sway_it(bot):
    hand, effect = ["swap hands; play again", DUD, FITS_TOO], "swap hands; play again"
    one, other = (LaidTable(hand, [held], draw_pile=[hidden]) for held, hidden in ((FITS, DUD), (DUD, FITS)))
    assert f"{effect} on 2" in one.moves
    values = [
        {table.name(move): value for move, value in table.table.position.values(bot).items()} for table in (one, other)
    ]
    assert values[0] == values[1]


def test_the_ladder_of_bots_holds_with_the_expansion():
    def share(bot, rival):
        runs = [saladlab.simulate(TAVERNA, players=2, games=3000, bots=bots) for bots in ([bot, rival], [rival, bot])]
        return sum(run.seats[run.seats.bot == bot].win.mean() for run in runs) / 2

    assert share("planner", "greedy") > 0.515
    assert share("expert", "planner") > 0.5


def test_rule_files_read_effects_and_forbid_moves():
    text = """
def allowed(game, move):
    if move.rival is not None:
        return move.rival.seat != 1
    return move.card is None or move.card.effects["next draws"] < 2

def extra_points(game, player):
    return game.reversed + 2 * player.skipped
"""
    file = write("gentle.py", text)
    turns = saladlab.simulate(TAVERNA, players=3, games=200, bots="random", rule_files=file).turns
    played = turns[turns.action == "special"]
    assert "seconds" not in set(played.card)
    table = LaidTable(["reverse; skip", DUD], [DUD], [DUD]).play("reverse; skip")
    setup = saladlab.open_source(TAVERNA, rule_files=file).match(3).setup[0]
    assert [extra_points(table.table.state, setup, seat) for seat in range(3)] == [1, 1, 3]
    rivals = set()
    for game in range(1, 30):
        table = dealt(saladlab.open_source(TAVERNA, rule_files=file).match(3), game)
        rivals |= {table.describe(code).rival for code in table.legal_moves()}
        table.play(table.bot_move())
        rivals |= {table.describe(code).rival for code in table.legal_moves()}
    assert rivals == {None, 2, 3}


def test_a_plan_names_a_special_by_its_id():
    def first_turns(bot):
        turns = saladlab.simulate(TAVERNA, players=3, games=300, bots=bot).turns
        return ((turns.turn == 1) & (turns.card == "turnabout") & (turns.action == "special")).sum()

    assert first_turns("planner:dump=turnabout") > 30 > 5 * first_turns("planner:hoard=specials")


def test_the_card_tuner_may_change_copies_and_amounts():
    config = saladlab.open_source(TAVERNA).match(3)
    dials = config.game.card_dials([config.deck.card("seconds")], [config])
    edits = {(card.count, card.text) for dial in dials for (card,) in dial.settings.values()}
    assert edits == {(1, "next draws 2"), (3, "next draws 2"), (2, "next draws 1"), (2, "next draws 3")}


POSITION = f"""
game = "greek-salad"
add_cards = ['{TAVERNA.with_suffix(".csv")}']
to_move = 2
hand = ["Swap hands", "siesta", "a1", "a2", "b1", "b2"]
hand_sizes = [1, 6, 5, 5]
top = "c1"
reversed = true
skipped = [4]
"""


def test_advice_on_a_position_file_says_what_a_special_does():
    _, position = saladlab.read_position(write("table.toml", POSITION))
    assert (position.view().next_seat, position.view().skipped) == (1, (4,))
    best = saladlab.advise("table.toml", effort=0.1).moves.iloc[0]
    assert best.move.endswith("on seat 1")
    assert "swaps 5 cards for seat 1's 1" in best.reason


def test_a_position_cannot_have_effects_that_no_card_has():
    text = 'game = "greek-salad"\nhand = ["a1"]\nhand_sizes = [1, 2, 3]\ntop = "c1"\nskipped = [2]\n'
    with pytest.raises(saladlab.InputError, match="no card in the game has the effect 'skip'"):
        saladlab.read_position(write("table.toml", text))
