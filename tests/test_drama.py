"""Who leads, who is likeliest to win, and how that is told."""

import re

import pytest
from support import BOTH_GAMES, DATA, played, write

import saladlab
from saladlab.analysis.win_chances.calibration import WinChances
from saladlab.runs.played import numbered_game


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
    findings = " ".join(answer.findings)
    told = re.findall(r"alone in (\d+)% of games, shared the lead in (\d+)% and was behind in (\d+)%", findings)
    assert [sum(map(int, percents)) for percents in told] == [100, 100]


def test_the_likeliest_winner_beats_the_leader_and_the_seat():
    row = saladlab.drama("point-salad", players=2, games=1000).drama.iloc[0]
    assert row.likeliest_wins_low > max(row.best_seat_wins_high, row.halfway_leader_wins_high)
    assert row.best_seat == 1


def test_the_best_seat_is_the_one_that_a_bonus_favours():
    row = saladlab.drama("point-salad", rules="seat_bonus=0,99,0", bots="random", games=50).drama.iloc[0]
    assert row[["best_seat", "best_seat_wins", "likeliest_wins", "likeliest_games"]].tolist() == [2, 1, 1, 50]


@pytest.mark.parametrize(
    ("game", "rules"), [("point-salad", {"flip": "any", "wild": "onion"}), ("greek-salad", {"play_after_draw": True})]
)
def test_the_likeliest_winner_is_judged_at_halfway(game, rules):
    run = played(game, 2, games=12, **rules)
    model, wins = WinChances.rough(run.scenario.match(2)), []
    for number in range(1, 13):
        stored = numbered_game(run.scenario, number)
        laps = (stored.end.turn - 2) // 2
        halfway = next(step.after for step in stored.steps() if step.after.turn == 2 * ((laps + 1) // 2) + 1)
        wins.append(stored.wins[model.of(halfway).argmax()])
    assert saladlab.drama(run).drama.likeliest_wins[0] == pytest.approx(sum(wins) / 12)


@pytest.mark.parametrize("game", BOTH_GAMES)
def test_a_released_run_has_a_likeliest_winner(game):
    assert (saladlab.drama(DATA / "format-1" / game).drama.likeliest_games > 0).all()


@pytest.mark.slow
def test_a_runs_rule_file_is_not_run_to_find_the_likeliest_winner(cli):
    write("short.py", "TURNS = 4\ndef game_over(game):\n    return game.turn >= TURNS\n")
    cli("simulate greek-salad -p 2 -n 20 --bots random --rule-file short.py --out run")
    output = cli("drama run --details").stdout
    assert "The likeliest winner is left out" in output
    assert "The leader then wins" in output
    assert cli.json("drama run --rule-file short.py")["drama"][0]["likeliest_games"] == 20
