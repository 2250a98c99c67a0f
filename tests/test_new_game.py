"""A game that supplies its rules and nothing else can be played, logged and searched."""

import numpy as np
import pytest

from saladlab.bots.match import Match
from saladlab.bots.runner import MatchRunner
from saladlab.bots.spec import read_bots
from saladlab.engine import contract
from saladlab.engine.contract import Outcome
from saladlab.engine.game import Game, Records
from saladlab.engine.hooks import implement
from saladlab.engine.jit import record
from saladlab.engine.turns import seat_after
from saladlab.games import get_game

STATE = record(**contract.STATE_FIELDS, sticks="i8")


def deal(state, setup):
    state.sticks = 7


def legal_moves(state, setup, moves):
    moves[0], moves[1] = 1, 2
    return min(state.sticks, 2)


def make_move(state, setup, move):
    state.sticks -= move


def pass_turn(state, setup):
    if state.sticks:
        state.seat = seat_after(setup, state.seat)
    else:
        state.outcome, state.winners = Outcome.WON.value, 1 << state.seat


implement(STATE, deal, legal_moves, make_move, pass_turn)


class Nim(Game):
    """Take one or two of seven sticks; the last wins. Seat 1 can force a win."""

    name = "nim"
    records = Records(STATE)
    read_deck = deck_from_rows = view = describe_move = adviser = None

    def build_setup(self, config):
        setups = np.zeros(1, record(**contract.SETUP_FIELDS))
        setups["players"], setups["most_turns"] = config.players, 7
        return setups


def first_seat_wins(bots):
    game = Nim()
    table = MatchRunner(Match(game, 2, None, get_game("greek-salad").read_deck(), read_bots(game, bots), 1), 200)
    table.play_games(1, 200)
    log = table.logged()
    assert len(log["turns"]["move_code"]) == log["games"]["turns"].sum()
    return np.mean(log["games"]["winner"] == 1)


def test_random_bots_and_the_search_need_only_the_rules():
    assert 0.3 < first_seat_wins("random,random") < 0.7
    assert first_seat_wins("ismcts:500,random") == 1


def test_a_missing_rule_is_named():
    with pytest.raises(TypeError, match="must implement make_move, pass_turn"):
        implement(record(other="i8"), deal, legal_moves)
