"""Random rule sets and decks. test_compilation.py runs this file with bounds checking on."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import Phase, assume, given, settings
from hypothesis import strategies as st
from referees import referee
from strategies import greek_decks, point_decks, rule_sets
from support import dealt, match_of

from saladlab import InputError
from saladlab.bots.bot import Bot
from saladlab.bots.runner import MatchRunner
from saladlab.engine.contract import Outcome

DECKS = {"point-salad": point_decks(), "greek-salad": greek_decks()}
BOTS = {
    "point-salad": ["random", "greedy", "planner", "expert", "ismcts:40", "planner:flip=never:ignore=pair:error=0.3"],
    "greek-salad": ["random", "greedy", "planner", "expert", "ismcts:40", "planner:hold=specials:ignore=salt:deny=2"],
}
SLOWEST_GAME = 40_000  # microseconds


def test_bounds_checking_is_on():
    table = dealt(match_of("greek-salad", 2))
    table.state.seat = 8
    with pytest.raises(IndexError):
        table.legal_moves()


@pytest.mark.parametrize("game", DECKS)
@settings(max_examples=200, phases=[Phase.generate])  # shrinking would take many minutes
@given(st.data())
def test_any_settings_are_refused_or_played_by_the_rules_to_the_end(game, data):
    players = data.draw(st.integers(2, 8))
    deck = data.draw(st.none() | DECKS[game])
    bots = data.draw(st.lists(st.sampled_from(BOTS[game]), min_size=players, max_size=players))
    rules = data.draw(rule_sets(game, players, deck))
    try:
        match = match_of(game, players, bots, deck, **rules)
    except InputError:
        assume(False)
    if match.microseconds > SLOWEST_GAME:  # a search or the expert on hundreds of composed cards
        match = match.with_bots([Bot("planner")] * players)
    match = replace(match, seed=data.draw(st.integers(0, 2**63 - 1)))
    referee(dealt(match))
    batch = MatchRunner(match, 3)
    batch.play_games(2, 3)
    assert np.less(batch.logged()["games"]["outcome"], Outcome.PLAYING).tolist() == [True] * 3
