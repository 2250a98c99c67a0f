"""Games of several rounds, in both games."""

import numpy as np
import pytest
from referees import referee
from support import BOTH_GAMES, dealt, match_of, played, write

import saladlab
from saladlab.games import get_game


def by_round(run, name, players=3):
    """By game, seat and round."""
    cells = run.seats.filter(regex=rf"^round_{name}_\d+$").to_numpy()
    return cells.reshape(-1, players, cells.shape[1])


@pytest.mark.parametrize("game", BOTH_GAMES)
def test_each_seats_result_and_win_in_each_round_are_logged(game):
    run, column = played(game, 3, 30, rounds=4), get_game(game).standing.column
    assert by_round(run, column).shape == (30, 3, 4)
    assert by_round(run, column).sum(axis=2).ravel().tolist() == run.seats[column].tolist()
    assert by_round(run, "win").sum(axis=1) == pytest.approx(np.ones((30, 4)))
    assert run.turns.groupby(["game", "round"]).seat.first().tolist() == [1, 2, 3, 1] * 30
    first = played(game, 3, 30).seats
    assert run.seats[f"round_{column}_1"].tolist() == first[column].tolist()
    assert run.seats.round_win_1.tolist() == first.win.tolist()
    assert first.filter(like="round").empty


@pytest.mark.parametrize("game", BOTH_GAMES)
def test_a_round_that_one_player_count_does_not_play_is_empty(cli, game):
    write("rounds.toml", f'game = "{game}"\nplayers = "2-3"\n[rules.players.3]\nrounds = 2\n')
    cli("simulate rounds.toml -n 5 --bots random --no-turns --out run")
    seats = saladlab.load("run", columns=["players", "round_win_2"]).seats
    assert seats.round_win_2.isna().equals(seats.players == 2)


@pytest.mark.parametrize(("game", "total"), [("point-salad", "total"), ("greek-salad", "fewest-cards")])
def test_rounds_won_by(game, total):
    standing = get_game(game).standing
    by_wins, by_total = (played(game, 3, 300, rounds=3, rounds_won_by=rule) for rule in ("most-wins", total))
    wins = by_round(by_wins, "win").sum(axis=2)
    totals = standing.sign * by_round(by_wins, standing.column).sum(axis=2)
    for run, rank in ((by_wins, 10_000 * wins + totals), (by_total, totals)):
        winners = run.seats.win.to_numpy().reshape(-1, 3) > 0
        assert (rank == rank.max(axis=1, keepdims=True))[winners].all()
    assert (by_wins.seats.win != by_total.seats.win).sum() > 10


def test_a_shared_round_is_split():
    run = played("greek-salad", 3, 200, rounds=2, equal_turns=True)
    assert 0.5 in by_round(run, "win")
    assert by_round(run, "win").sum(axis=1) == pytest.approx(np.ones((200, 2)))


def test_an_unfinished_round_has_no_winner_but_its_cards_count():
    run = played("greek-salad", 3, 50, rounds=2, max_turns=9)
    assert set(run.games.turns) == {18}
    assert set(run.games.unfinished_rounds) == {2}
    assert not by_round(run, "win").any()
    assert (run.seats.win > 0).equals(run.seats.cards_left == run.seats.groupby("game").cards_left.transform("min"))


def test_length_reports_unfinished_rounds():
    def findings(rules):
        return " ".join(saladlab.length("greek-salad", players="2,3", games=50, rules=rules).findings)

    assert "of games have a round that never finishes" in findings({"rounds": 2, "max_turns": 9})
    assert "none stalled" not in findings({"rounds": 2, "max_turns": 9})
    assert "no game stalled" in findings({"rounds": 2})
    assert "a round that" not in findings({"max_turns": 9})


def test_other_bots_leave_every_rounds_deal_unchanged():
    one, other = (played("greek-salad", 3, 20, bot, rounds=3).cards.query("turn == 0") for bot in ("random", "planner"))
    assert one.card.tolist() == other.card.tolist()
    assert one.groupby(["game", "round"]).card.agg(tuple).nunique() == 60


def test_a_card_is_valued_from_the_opening_hands_of_every_round():
    card = get_game("greek-salad").read_deck().cards[0].id
    settings = {"players": 3, "games": 6000, "bots": "greedy", "cards": {card: "1 olive"}}
    one, three = (
        saladlab.cards("greek-salad", rules={"rounds": rounds}, **settings)["overall"].set_index("card")
        for rounds in (1, 3)
    )
    assert three.deals.sum() == 3 * one.deals.sum()
    assert three.flag[card] == "weak"
    assert one.value[card] < three.value[card] < 0  # one hand in three decides less
    vegetables = three[three.family == "vegetable"]
    assert np.average(vegetables.value, weights=vegetables.deals) == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("bot", ["random", "greedy", "planner", "expert", "ismcts:10"])
@pytest.mark.parametrize("won_by", ["most-wins", "fewest-cards"])
def test_the_referee_agrees_when_greek_salads_house_rules_are_combined(bot, won_by):
    rules = {"draw": "until-playable", "salt_penalty": 1, "salt_stacks": True, "salt": 12, "hand_size": 3}
    rules |= {"equal_turns": True, "tie_break": "biggest-card", "rounds": 4, "rounds_won_by": won_by, "max_turns": 14}
    referee(dealt(match_of("greek-salad", 3, bot, **rules)))


@pytest.mark.parametrize(("game", "words"), [("point-salad", "rounds scored"), ("greek-salad", "Cards left by round")])
def test_a_person_is_shown_the_finished_rounds(cli, game, words):
    assert words in cli(f"play {game} --rule rounds=2", typed="1\n" * 500).stdout
