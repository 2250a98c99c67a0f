"""What every game and every bot must do."""

import numpy as np
import pandas as pd
import pytest
from referees import referee
from support import BOTH_GAMES, assert_same_tables, dealt, match_of, played

import saladlab
from saladlab.bots.learned.network import NETWORK
from saladlab.bots.records import BOT, MOVE_BUFFER
from saladlab.bots.runner import MatchRunner
from saladlab.runs import chunks

SEARCH = "ismcts:30"
BOTS = ["random", "greedy", "planner", SEARCH, "planner:deny=1:error=0.2", "casual", "expert"]
COLUMNS = {
    "games": "players game turns outcome winner",
    "seats": "players game seat bot win turns",
    "turns": "players game turn seat action card",
    "cards": "players game seat card turn",
}

pytestmark = pytest.mark.parametrize("game", BOTH_GAMES)


@pytest.mark.parametrize("bot", BOTS)
def test_moves_are_legal_cards_are_conserved_and_games_end(game, bot):
    for players in range(2, 9):
        for number in (1, 2):
            referee(dealt(match_of(game, players, bot), number))


@pytest.mark.parametrize("bot", [pytest.param(bot, marks=pytest.mark.slow) if bot == SEARCH else bot for bot in BOTS])
def test_a_seed_gives_the_same_tables_for_any_threads_or_chunks(game, bot, monkeypatch):
    settings = {"players": "2,5", "games": 23, "bots": bot, "seed": 9}
    whole = saladlab.simulate(game, jobs=1, **settings)
    monkeypatch.setattr(chunks, "MOST_GAMES", 5)
    pieces = saladlab.simulate(game, jobs=3, **settings)
    assert len(pieces.manifest.parts) > len(whole.manifest.parts)
    assert_same_tables(whole, pieces)
    assert not whole.turns.equals(saladlab.simulate(game, **settings | {"seed": 10}).turns)


@pytest.mark.parametrize("bot", BOTS)
def test_stepping_from_python_logs_what_the_batch_loop_does(game, bot):
    match = match_of(game, 3, bot)
    batch, stepped = MatchRunner(match), dealt(match, 4)
    batch.play_games(4, 1)
    while stepped.playing:
        stepped.play(stepped.bot_move())
    np.testing.assert_equal(stepped.logged(), batch.logged())


def test_other_bots_leave_the_deal_unchanged(game):
    def openings(bot):
        run = played(game, 3, 30, bot)
        if game == "greek-salad":
            return run.cards.query("turn == 0").reset_index(drop=True).join(run.games.start_card)
        return run.turns.query("turn == 1").filter(like="offer").reset_index(drop=True)

    for bot in BOTS[1:]:
        pd.testing.assert_frame_equal(openings(bot), openings("random"))
        states = [dealt(match_of(game, 3, each), 7).states.tobytes() for each in (bot, "random")]
        assert states[0] == states[1]


def test_tables_are_readable_and_agree_with_each_other(game):
    run = played(game, 3, 200, "planner,greedy,random")
    for name, columns in COLUMNS.items():
        assert set(columns.split()) <= set(run.table(name))
    assert run.games.game.tolist() == list(range(1, 201))
    assert run.seats.bot[:3].tolist() == ["planner", "greedy", "random"]
    assert all(column.dtype == "category" for column in (run.turns.action, run.turns.card, run.games.outcome))
    assert run.turns.groupby("game").turn.max().tolist() == run.games.turns.tolist()
    assert run.turns.groupby(["game", "seat"]).size().tolist() == run.seats.turns.tolist()
    assert run.seats.query("win == 1").seat.tolist() == run.games.winner.tolist()


def test_an_illegal_move_never_reaches_compiled_code(game):
    with pytest.raises(ValueError, match="not legal"):
        dealt(match_of(game, 2)).play(100_000)


def field_names(dtype):
    return [each for name in dtype.names or () for each in (name, *field_names(dtype[name].base))]


def test_python_can_read_every_field_of_the_records(game):
    match = match_of(game, 2)
    records, context = match.game.records, match.game.evaluators["planner"].context_dtype
    workspace = match.game.evaluators["expert"].workspace_dtype
    names = [
        name
        for dtype in (records.state, BOT, MOVE_BUFFER, context, workspace, NETWORK, match.setup.dtype)
        for name in field_names(dtype)
    ]
    assert [name for name in names if hasattr(np.record, name)] == []
