"""Who leads, who is likeliest to win, and how that is told."""

import re

import pytest
from support import BOTH_GAMES, played

import saladlab


@pytest.mark.parametrize("game", BOTH_GAMES)
def test_lead_changes_run_to_the_winner(game):
    run = played(game, 3, games=60)
    turns = run.turns.merge(run.games[["game", "turns"]]).query("turn < turns").dropna(subset="leaders")
    changes = overtaken_at_the_end = 0
    for ending in run.games.itertuples():
        leaders = [int(seats) for seats in turns[turns.game == ending.game].leaders if "," not in seats]
        if ending.outcome == "won":
            overtaken_at_the_end += leaders[-1:] not in ([], [ending.winner])
            leaders.append(ending.winner)
        changes += sum(one != other for one, other in zip(leaders, leaders[1:], strict=False))
    assert overtaken_at_the_end
    assert saladlab.drama(run).drama.lead_changes[0] == pytest.approx(changes / 60)


def test_the_ways_to_win_add_up():
    answer = saladlab.drama(played("greek-salad", "2,4", games=61))
    ways = answer.drama[["from_sole_lead", "from_shared_lead", "comebacks"]]
    assert ways.sum(axis=1).tolist() == pytest.approx([1, 1])
    assert (ways > 0).all(axis=None)
    told = re.findall(r"alone in (\d+)% of games, shared the lead in (\d+)% and was behind in (\d+)%", str(answer))
    assert [sum(map(int, percents)) for percents in told] == [100, 100]
