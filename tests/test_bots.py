"""Bots know only what their player knows, and play as their names say."""

import random
from collections import Counter
from itertools import permutations
from pathlib import Path

import numpy as np
import pytest
from support import BOTH_GAMES, ROOT, assert_same_tables, dealt, match_of, played, write

import saladlab
from saladlab.engine.contract import resample_hidden
from saladlab.games.greek_salad.io.view import hand_indices
from saladlab.games.greek_salad.rules.piles import give
from saladlab.runs import chunks
from saladlab.stats.seatings import balanced_orders

SEARCH = pytest.param("ismcts:60", marks=pytest.mark.slow)
CASES = [
    ("point-salad", {}),
    ("point-salad", {"flip": "once", "empty_pile": "bottom", "rounds": 2, "starting_cards": 1}),
    ("point-salad", {"flip": "any", "wild": "carrot", "starting_vegetables": 2, "turn_order": "rotating"}),
    ("greek-salad", {}),
    ("greek-salad", {"rounds": 2, "equal_turns": True, "draw": "until-playable"}),
    ("greek-salad", {"hand_size": 16, "play_after_draw": True, "step": 2, "max_turns": 120}),
]


def buried_places(state):
    return [place for top, end in zip(state.pile_top, state.pile_end, strict=True) for place in range(top + 1, end)]


def rearrange_point_salad(state, setup, rng):
    """Reorder the buried cards, and trade every unseen card for one of its vegetable."""
    places = buried_places(state)
    state.stock[places] = rng.sample(state.stock[places].tolist(), len(places))
    tops = {state.stock[top] for top, end in zip(state.pile_top, state.pile_end, strict=True) if top < end}
    traded = np.arange(256)
    for kind in range(setup.kinds + setup.wild):
        unseen = [
            card for card in range(*setup.kind_start[kind : kind + 2]) if not state.seen[card] and card not in tops
        ]
        traded[unseen] = rng.sample(unseen, len(unseen))
    for cards in (state.stock, state.market, state.box):
        cards[:] = traded[cards]


def rearrange_greek_salad(state, setup, rng):
    """Trade rivals' cards and the draw pile, among cards that went into the same reshuffle."""
    hands = {seat: hand_indices(state, seat) for seat in range(setup.players) if seat != state.seat}
    hidden = [*sum(hands.values(), []), *state.draw_pile[: state.draw_size].tolist()]
    traded = {}
    for batch in {state.batch[card] for card in hidden}:
        cards = [card for card in hidden if state.batch[card] == batch]
        traded |= zip(cards, rng.sample(cards, len(cards)), strict=True)
    state.draw_pile[: state.draw_size] = [traded[card] for card in state.draw_pile[: state.draw_size]]
    for seat, cards in hands.items():
        state.hand[seat] = state.hand_size[seat] = 0
        for card in cards:
            give(state, setup, seat, traded[card])


def hidden_cards(game, state):
    if game == "point-salad":
        return tuple(state.stock[buried_places(state)].tolist())
    return (*(card for seat in range(3) for card in hand_indices(state, seat)), *state.draw_pile[: state.draw_size])


def batches_by_holder(state):
    """Everyone saw which reshuffle each hand, and the draw pile, got its cards from."""
    holdings = [*(hand_indices(state, seat) for seat in range(3)), state.draw_pile[: state.draw_size]]
    return [sorted(state.batch[cards].tolist()) for cards in holdings]


@pytest.mark.parametrize(
    "bot", ["random", "greedy", "planner", "planner:deny=2", SEARCH, "casual", "expert", "ismcts:5:with=expert"]
)
@pytest.mark.parametrize(("game", "rules"), CASES)
def test_rearranging_what_a_player_cannot_know_never_changes_the_move(game, rules, bot):
    match, rng, changed = match_of(game, 3, bot, **rules), random.Random(1), 0
    rearrange = rearrange_point_salad if game == "point-salad" else rearrange_greek_salad
    runner, twin = dealt(match), dealt(match)
    while runner.playing:
        twin.states[:], twin.bots[:] = runner.states, runner.bots
        rearrange(twin.state, match.setup[0], rng)
        twin.state.stream = rng.getrandbits(64)
        changed += hidden_cards(game, twin.state) != hidden_cards(game, runner.state)
        move = runner.bot_move()
        assert twin.view() == runner.view()
        assert twin.bot_move() == move
        runner.play(move)
    assert changed > 10


@pytest.mark.parametrize(("game", "rules"), CASES)
def test_sampled_worlds_vary_conserve_cards_and_keep_all_that_is_known(game, rules):
    match = match_of(game, 3, **rules)
    runner, world, setup = dealt(match), dealt(match), match.setup[0]
    while runner.playing:
        truth, samples = hidden_cards(game, runner.state), set()
        for stream in range(4):
            world.states[:] = runner.states
            world.state.stream = stream
            with np.errstate(over="ignore"):
                resample_hidden(world.state, setup)
            sample = hidden_cards(game, world.state)
            samples.add(sample)
            assert world.view() == runner.view()
            assert len(set(sample)) == len(truth)
            if game == "point-salad":
                assert Counter(setup.vegetable[list(sample)]) == Counter(setup.vegetable[list(truth)])
                assert not world.state.seen[list(sample)].any()
                assert not set(sample) & set(world.state.market[:6].tolist())
            else:
                assert set(sample) == set(truth)
                assert batches_by_holder(world.state) == batches_by_holder(runner.state)
        assert len(samples) == 4 or runner.state.turn > 10
        runner.play(runner.bot_move())


def share_of(game, bot, rival, games=2000, **settings):
    rows = saladlab.tournament(game, bots=[bot, rival], games=games, **settings).bots
    return rows.set_index("bot").loc[bot]


@pytest.mark.parametrize(
    ("game", "bot", "rival", "games", "least"),
    [
        ("point-salad", "greedy", "random", 500, 0.95),
        ("point-salad", "planner", "greedy", 2000, 0.85),
        ("point-salad", "ismcts:100", "planner", 200, 0.55),
        ("point-salad", "planner", "planner:error=0.2", 2000, 0.6),
        ("greek-salad", "greedy", "random", 10_000, 0.53),
        ("greek-salad", "planner", "random", 10_000, 0.59),
        ("greek-salad", "ismcts:50", "random", 2000, 0.58),
    ],
)
@pytest.mark.slow
def test_the_ladder_of_strength(game, bot, rival, games, least):
    assert share_of(game, bot, rival, games).low > least


@pytest.mark.parametrize(
    "rule",
    [
        *("flip=once", "take=1", "take=3", "take_fewer=on", "piles=5", "market_rows=1", "market_rows=3", "rounds=3"),
        *("turn_order=snake", "equal_turns=on", "empty_pile=stay", "majority_ties=nobody", "cards_per_vegetable=18"),
        *("flip=any", "turn_order=rotating", "hand_limit=3", "wild=tomato", "starting_vegetables=3"),
        "majority_ties=split",
    ],
)
def test_the_point_salad_planner_stays_ahead_of_greedy_under_house_rules(rule):
    assert share_of("point-salad", "planner", "greedy", 1000, rules=rule).low > 0.65


@pytest.mark.parametrize(
    "rule",
    [
        *("draw=free", "draw_count=3", "play_after_draw=on", "step=0", "step=2", "new_ingredients=on", "salt=12"),
        *("salt_penalty=3", "chef_lasts=one-round", "chef_strict=on", "special_finish=on", "hand_size=12"),
        *("draw=until-playable", "equal_turns=on", "rounds=3"),
    ],
)
def test_the_greek_salad_planner_stays_ahead_of_greedy_under_house_rules(rule):
    assert share_of("greek-salad", "planner", "greedy", 10_000, rules=rule).low > 0.5


def test_the_planner_values_conditions_not_ids():
    first_move = saladlab.simulate("point-salad", players=2, games=500, cards={"onion-04": "flat = 60"}).turns
    on_offer = first_move[(first_move.filter(like="offer") == "onion-04").any(axis=1)]
    assert len(on_offer) > 50
    assert set(on_offer.card) == {"onion-04"}


def test_denial_lowers_the_next_players_score():
    plain, denied = (played("point-salad", 3, 3000, f"{bot},planner,planner") for bot in ("planner", "planner:deny=1"))
    assert denied.seats.query("seat == 2").score.mean() < plain.seats.query("seat == 2").score.mean() - 1


def test_denial_stops_a_next_player_who_is_nearly_out_more_often():
    def goes_out(bot):
        turns = played("greek-salad", 4, 20_000, f"{bot},greedy,greedy,greedy").turns.query("seat == 2")
        return (turns.hand_size[turns.groupby("game").hand_size.shift() == 1] == 0).mean()

    assert goes_out("planner:deny=1") < goes_out("planner") - 0.01


@pytest.mark.parametrize("game", BOTH_GAMES)
def test_a_bot_that_always_errs_plays_like_random(game):
    row = share_of(game, "planner:error=1", "random", 40_000)
    assert row.win_share == pytest.approx(0.5, abs=0.01)


@pytest.mark.parametrize("size", range(2, 9))
def test_every_entrant_has_every_seat_and_neighbour_equally_often(size):
    orders = balanced_orders(size)
    assert len(orders) <= 60
    for one, other in permutations(range(size), 2):
        pairs = Counter((order[one], order[other]) for order in orders)
        assert pairs == dict.fromkeys(permutations(range(size), 2), len(orders) / size / (size - 1))


def test_identical_bots_rate_equal_whoever_they_are_listed_after():
    bots = "random,planner,planner:deny=0,greedy"
    rows = saladlab.tournament("point-salad", bots=bots, players="3-6", games=6000).bots
    shares = rows[rows.bot.str.startswith("planner")].pivot(index="players", columns="bot", values="win_share")
    assert shares["planner"].tolist() == pytest.approx(shares["planner:deny=0"].tolist(), abs=0.03)


def test_restricted_play():
    flips = played("point-salad", 2, 200, "planner:flip=never,planner", flip="once").turns.dropna(subset="flip")
    assert set(flips.seat) == {2}
    run = played("point-salad", 2, 200, "planner:ignore=pair,planner")
    pairs = run.cards[run.cards.card.isin([card.id for card in run.scenario.deck.named("pair")])]
    assert (pairs.seat == 1).sum() == 0 < (pairs.seat == 2).sum()
    turns = played("greek-salad", 2, 2000, "random:hold=specials,random").turns
    opening = turns.query("turn <= 2").groupby("seat").action.agg(lambda actions: (actions == "chef").mean())
    assert opening[1] < opening[2] / 3


OWN_BOT = """
class Dice:
    def choose(self, view, moves, rng):
        assert view.seat == 2 and str(view) and all(map(str, moves))
        return rng.choice(moves)

class Cheat:
    def choose(self, view, moves, rng):
        return moves[0] if view.turn < 4 else "everything"

class Broken:
    def choose(self, view, moves, rng):
        return 1 / 0
"""


@pytest.mark.parametrize("game", BOTH_GAMES)
def test_a_python_bot_is_seeded(game, monkeypatch):
    write("mine.py", OWN_BOT)
    first = played(game, 2, 12, "planner,mine.py:Dice")
    monkeypatch.setattr(chunks, "MOST_GAMES", 5)
    assert_same_tables(first, played(game, 2, 12, "planner,mine.py:Dice"))
    assert first.seats.bot[1] == "mine.py:Dice"


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        ("mine.py:Cheat", "bot mine.py:Cheat (seat 2 of 2), game 1, turn 4: illegal move 'everything'"),
        ("mine.py:Broken", "game 1, turn 2: raised ZeroDivisionError at line 13"),
        ("mine.py:dyce", "Did you mean 'Dice'?"),
        ("mine.py", "needs its class"),
        ("yours.py:Dice", "cannot read the bot file"),
    ],
)
def test_a_faulty_python_bot_is_named(cli, bot, cause):
    write("mine.py", OWN_BOT)
    assert cause in cli.refusal(f"simulate point-salad -n 5 --bots greedy,{bot}")
    assert not Path("runs").exists()


def test_the_example_bot_beats_random():
    bot = f"{ROOT}/scenarios/example_bot.py:Hoarder"
    rows = saladlab.tournament("point-salad", bots=[bot, "random"], games=60).bots
    assert (rows.bot[0], rows.low[0] > 0.5) == ("example_bot.py:Hoarder", True)


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_bot_file_that_python_cannot_decode_is_to_be_saved_as_utf8(encoding):
    Path("accent.py").write_text("class Zoe:\n    name = 'Zoë'\n", encoding=encoding)
    with pytest.raises(saladlab.InputError, match="Save the file as UTF-8"):
        saladlab.open_source("point-salad", bots="accent.py:Zoe")
