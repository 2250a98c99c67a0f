"""Each question's answer, against pandas on the whole table or against a planted truth."""

import math

import numpy as np
import pandas as pd
import pytest
from support import BOTH_GAMES, write

import saladlab
from saladlab.runs import chunks

STALLING = {"step": 3, "reshuffle": "none", "max_turns": 90}
RULES = {"point-salad": {"tie_break": "shared"}, "greek-salad": STALLING}
FLAT_DECK = "vegetable,condition,count\npea,flat = 0,24\n"


@pytest.fixture(params=BOTH_GAMES)
def run(request, monkeypatch):
    """Stored in parts of one size and read back in chunks of another."""
    monkeypatch.setattr(chunks, "MOST_GAMES", 200)
    saladlab.simulate(request.param, players=3, games=1234, rules=RULES[request.param], out="run")
    monkeypatch.setattr(chunks, "MOST_GAMES", 500)
    return saladlab.load("run")


def finished_seats(run):
    return run.seats[run.seats.groupby("game").win.transform("sum") > 0]


def test_streamed_seats_equal_pandas(run):
    answer, column = saladlab.seats("run"), run.scenario.game.standing.column
    assert answer.seats.win_share.tolist() == pytest.approx(finished_seats(run).groupby("seat").win.mean().tolist())
    for name in ("turns", column):
        assert answer.seats[name].tolist() == pytest.approx(run.seats.groupby("seat")[name].mean().tolist())
    outcomes = run.games.outcome.value_counts(normalize=True)
    assert outcomes.won < 1
    assert answer.verdicts.shared[0] == pytest.approx(outcomes.shared)
    assert answer.verdicts.unfinished[0] == pytest.approx(outcomes.stalemate + outcomes.capped)
    all_games = run.seats.groupby("seat").win.mean().to_numpy()
    assert (answer.seats.worst_low < all_games).all()
    assert (answer.seats.worst_high > all_games + answer.verdicts.unfinished[0]).all()


def test_streamed_length_equals_pandas(run):
    answer = saladlab.length("run", seconds_per_turn=30)
    row, turns = answer.length.iloc[0], run.games.turns
    assert row["mean"] == pytest.approx(turns.mean())
    assert row["median"] == np.quantile(turns, 0.5, method="inverted_cdf")
    assert (row.median_rounds, row.median_minutes) == (row["median"] / 3, row["median"] / 2)
    assert row.no_choice == pytest.approx((run.turns.legal_moves == 1).mean())
    assert answer.distribution.games.tolist() == turns.value_counts().sort_index().tolist()
    assert answer.longest.game.tolist() == run.games.nlargest(5, "turns").game.tolist()


def test_streamed_card_figures_equal_pandas(run):
    rows = saladlab.cards("run").cards.set_index("card")
    held = run.cards.merge(run.seats[["game", "seat", "win"]]).astype({"card": str})
    assert rows.win_when_held.to_dict() == pytest.approx(held.groupby("card").win.mean().to_dict())
    if run.manifest.game == "point-salad":
        picks = run.turns.query("action == 'point'").card.value_counts()
        offers = run.turns.filter(like="offer").melt().value.value_counts()
        assert rows.pick_rate.to_dict() == pytest.approx((picks / offers).to_dict())
        assert rows.points.to_dict() == pytest.approx(held.groupby("card").points.mean().to_dict())
    else:
        held["edge"] = held.win - held.seat.map(run.seats.groupby("seat").win.mean())
        dealt = held.query("turn == 0").astype({"pattern": str})
        dealt["edge"] -= dealt.query("family == 'vegetable'").edge.mean()
        assert rows.own_value.to_dict() == pytest.approx(dealt.groupby("card").edge.mean().to_dict())
        assert rows.value.to_dict() == pytest.approx(rows.pattern.map(dealt.groupby("pattern").edge.mean()).to_dict())


def test_streamed_drama_equals_pandas(run):
    answer, seats, standing = saladlab.drama("run"), finished_seats(run), run.scenario.game.standing
    ranked = np.sort(standing.sign * seats[standing.column].to_numpy().reshape(-1, 3))
    assert answer.drama.margin[0] == pytest.approx((ranked[:, -1] - ranked[:, -2]).mean())
    leaders = run.turns.query("turn == 6").merge(run.games.query("turns > 6")[["game"]])
    leaders = leaders.assign(seat=leaders.leaders.astype(str).str.split(",")).explode("seat").astype({"seat": int})
    wins = leaders[["game", "seat"]].merge(seats).groupby("game").win.mean()
    assert answer.leader.leader_wins[1] == pytest.approx(wins.mean())


@pytest.mark.parametrize("question", ["seats", "length", "cards", "drama"])
def test_a_stored_run_and_fresh_games_give_one_answer(run, question):
    game, ask = run.manifest.game, getattr(saladlab, question)
    fresh, stored = ask(game, players=3, games=1234, rules=RULES[game]), ask("run")
    assert stored.findings == fresh.findings
    for name in fresh:
        pd.testing.assert_frame_equal(stored[name], fresh[name])


def test_capped_games_stay_in_the_mean_and_hide_the_quantiles_past_them(cli):
    row = cli.json("length greek-salad -p 4 -n 2000 --rule max_turns=30")["length"][0]
    turns = saladlab.simulate("greek-salad", players=4, games=2000).games.turns
    assert (row["mean"], row["unfinished"]) == pytest.approx((turns.clip(upper=30).mean(), (turns > 30).mean()))
    assert (row["median"], row["p90"]) == (turns.quantile(0.5, "lower"), "> cap")


@pytest.mark.parametrize("question", ["seats", "length", "cards", "drama", "tournament", "report"])
@pytest.mark.parametrize("words", ["-n 50 --rule max_turns=2", "-n 1"])
@pytest.mark.slow
def test_questions_cope_with_no_finished_game_and_with_a_single_game(cli, question, words):
    assert cli.json(f"{question} greek-salad -p 2 {words} --out out")


def test_a_game_that_is_all_ties_is_fair_and_one_settled_by_the_tie_break_says_so():
    settings = {"deck": write("flat.csv", FLAT_DECK), "players": 3, "games": 3000}
    shared = saladlab.seats("point-salad", rules="tie_break=shared", **settings)
    assert (shared.verdicts.verdict[0], shared.verdicts.gap[0]) == ("fair", pytest.approx(0))
    broken = saladlab.seats("point-salad", rules="tie_break=later-seat", **settings)
    assert (broken.verdicts.verdict[0], broken.verdicts.tie_break[0]) == ("unfair", 1)
    assert broken.seats.win_share.tolist() == [0, 0, 1]


def test_too_few_games_leave_it_undecided_and_say_how_many_are_needed():
    answer = saladlab.seats("greek-salad", players=2, games=100)
    assert answer.verdicts.verdict[0] == "undecided"
    assert f"About {answer.verdicts.games_needed[0]:,} games" in answer.findings[0]


def test_precision_stops_on_width_whatever_the_threads():
    one, three = (saladlab.seats("greek-salad", players="2,5", precision=0.6, jobs=jobs) for jobs in (1, 3))
    pd.testing.assert_frame_equal(one.seats, three.seats)
    widest = ((one.seats.high - one.seats.low) / 2).groupby(one.seats.players).max()
    assert widest.between(0.005, 0.006).all()


@pytest.mark.slow
def test_flat_cards_measure_their_known_worth():
    edits = {"onion-01": "flat = 10", "onion-02": "flat = 20"}
    rows = saladlab.cards("point-salad", players=4, games=40_000, cards=edits).cards.set_index("card")
    assert rows.value["onion-02"] - rows.value["onion-01"] == pytest.approx(10, abs=1)
    assert rows.flag["onion-02"] == "strong"
    assert rows.win_change["onion-02"] > rows.win_change["onion-01"] + 0.1


def test_identical_cards_are_not_flagged():
    deck = "vegetable,condition\n" + "pea,pea + pea = 5\n" * 60
    answer = saladlab.cards("point-salad", deck=write("same.csv", deck), players=3, games=5000)
    assert set(answer.cards.flag) == {""}


def test_the_stand_in_decks_rotations_are_equal_and_specials_are_valued():
    rows = saladlab.cards("greek-salad", players=3, games=50_000).cards
    assert {"salt", "bowl", "chef"} < set(rows.card)
    vegetables = rows.query("family == 'vegetable'")
    pattern = vegetables.groupby(vegetables.card.str[0]).own_value.transform("mean")
    assert ((vegetables.own_value_low < pattern) & (pattern < vegetables.own_value_high)).mean() > 0.88
    assert (vegetables.groupby(vegetables.card.str[0])[["value", "flag"]].nunique() == 1).all(axis=None)
    assert (vegetables.flag == "weak").sum() <= 6


def test_a_game_decided_before_it_starts_has_no_drama():
    answer = saladlab.drama("point-salad", rules="seat_bonus=0,99,0", bots="random", games=300)
    assert set(answer.leader.leader_wins) == {1}
    assert answer.drama.iloc[0][["halfway_leader_wins", "comebacks", "lead_changes"]].tolist() == [1, 0, 0]


def test_the_greek_salad_leader_holds_the_fewest_cards():
    answer = saladlab.drama("greek-salad", rules="hand_size=20,4", games=500)
    assert (
        answer.leader.leader_wins[0]
        == saladlab.seats("greek-salad", rules="hand_size=20,4", games=500).seats.win_share[1]
    )


@pytest.mark.parametrize(("game", "rule"), [("point-salad", "flip=off"), ("greek-salad", "step=1")])
def test_a_rule_against_itself_gives_exactly_zero(game, rule):
    answer = saladlab.compare(game, rules=rule, players="2,4", games=500)
    assert (answer.differences[["difference", "low", "high"]] == 0).all().all()
    assert all("changed nothing" in finding for finding in answer.findings)


def test_differences_are_paired_game_by_game():
    settings = {"players": 2, "games": 3000}
    answer = saladlab.compare("point-salad", rules="seat_bonus=0,2", **settings)
    rows = answer.differences.set_index("metric")
    released = ["seat_1_share", "seat_2_share", "gap", "length", "unfinished", "score", "margin"]
    assert list(rows.index) == [*released, "no_choice", "comebacks"]
    before, after = (
        saladlab.simulate("point-salad", rules=rules, **settings).seats.query("seat == 1").win
        for rules in (None, "seat_bonus=0,2")
    )
    row = rows.loc["seat_1_share"]
    assert (row.difference, row.high - row.difference) == pytest.approx(
        ((after - before).mean(), 1.96 * (after - before).sem()), rel=1e-3
    )
    assert row.variance_saved > 5
    assert rows.difference.score == pytest.approx(1)
    assert "lowers seat 1's win share" in answer.findings[0]


def test_with_several_sources_the_options_apply_to_all():
    write("two.toml", 'game = "greek-salad"\n[rules]\nstep = 2\n[variants.three]\nstep = 3\n')
    answer = saladlab.compare("greek-salad", "two.toml", rules="hand_size=3", players=2, games=200)
    assert answer.differences.variant.unique().tolist() == ["two", "three"]
    assert {each.match(2).rules.hand_size for each in (answer.scenario, *answer.others)} == {(3,)}


def test_there_must_be_something_to_compare(cli):
    assert "nothing to compare" in cli.refusal("compare point-salad")
    assert "different games" in cli.refusal("compare point-salad greek-salad")


@pytest.mark.parametrize(("bot", "mark"), [("casual", "holds"), ("random", "depends on play")])
def test_first_player_advantage_holds_with_competent_bots_only(bot, mark):
    answer = saladlab.seats("point-salad", players=2, games=5000, margin=6, check_with=bot)
    assert answer.verdicts.check[0] == mark
    assert ("at every skill level" in answer.findings[0]) == (bot == "casual")
    assert answer.verdicts.conclusion[0] == ("holds" if bot == "casual" else "differs")


@pytest.mark.slow
def test_cards_and_compare_are_checked_with_a_second_bot():
    settings = {"players": 2, "games": 5000, "check_with": "greedy"}
    answer = saladlab.cards("point-salad", cards={"onion-01": "flat = 30"}, players=2, games=5000, check_with="planner")
    planted = answer.overall.set_index("card").loc["onion-01"]
    assert (planted.flag, planted.check_value) == ("strong", planted.value)
    assert planted.check == "too few games"  # one card's range is too wide, even where the bots are the same
    assert answer.pool_checks.set_index("finding").check["“A + B + C = 8” (12 cards)"] == "holds"
    assert (answer.overall.check != "").equals(answer.overall.flag != "")
    changes = saladlab.compare("point-salad", rules="seat_bonus=0,5", **settings).differences.set_index("metric")
    assert (changes.check["score"], changes.check["unfinished"]) == ("holds", "")


@pytest.mark.parametrize("game", BOTH_GAMES)
def test_identical_bots_rate_equal_and_show_no_skill(game):
    twins = {"bots": "planner,planner:error=0", "players": "2,3", "games": 600}
    rows = saladlab.tournament(game, **twins).bots
    assert rows.win_share.tolist() == pytest.approx((1 / rows.players).tolist())
    assert rows.rating.tolist() == pytest.approx([0] * 4, abs=1e-3)
    assert saladlab.skill(game, **twins).skill.odds.tolist() == pytest.approx([1, 1])


def test_a_tournament_ranks_bots_and_repeats_a_short_list():
    answer = saladlab.tournament("point-salad", bots="random,planner,greedy", players="2,5", games=900)
    assert answer.bots.bot.tolist() == ["planner", "greedy", "random"] * 2
    assert answer.bots.query("players == 5").win_share.sum() * 5 / 3 == pytest.approx(1)  # seats for each bot
    shares = answer.matchups.set_index(["players", "bot", "rival"]).share
    assert shares[5, "planner", "greedy"] == pytest.approx(1 - shares[5, "greedy", "planner"])


def test_skill_is_the_odds_against_each_weaker_rival():
    row = saladlab.skill("point-salad", bots="greedy,planner", players=4, games=1000).skill.iloc[0]
    assert row.odds == pytest.approx(row.win_share * 3 / (1 - row.win_share))
    assert 1 < row.odds_low < row.odds < row.odds_high < math.inf


@pytest.mark.parametrize(
    ("line", "table", "columns"),
    [
        ("simulate", "summary", "players games"),
        ("seats", "seats", "players seat win_share low high"),
        ("seats", "verdicts", "players verdict gap"),
        ("length", "length", "players mean median p90 p99 unfinished"),
        ("cards", "cards", "players card value low high flag"),
        ("drama", "leader", "players round leader_wins"),
        ("compare --rule take=1", "differences", "players variant metric difference low high"),
        ("sweep --vary take=1,2", "sweep", "players take gap median unfinished"),
        ("tune --vary take", "best", "players rule value gap"),
        ("tournament", "bots", "players bot win_share low high"),
        ("skill --bots greedy,planner", "skill", "players odds"),
    ],
)
def test_json_has_the_promised_tables_and_columns(cli, line, table, columns):
    assert set(columns.split()) <= set(cli.json(f"{line} point-salad -p 2 --precision 5")[table][0])
