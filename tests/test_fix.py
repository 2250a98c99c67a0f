"""`fix` and the levers that it searches, held to planted truths."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import numpy as np
import pytest
from planting import EDGE_RULE, tilted
from pydantic import Field
from support import BOTH_GAMES, PowerCut, write

import saladlab
from saladlab.analysis.search.rule_changes import AdjustableRule, in_words
from saladlab.analysis.search.seat_patterns import pattern_of
from saladlab.analysis.wording.table_rules import house_rule_sentences
from saladlab.engine.levers import NO_LEVER, Lever, levers
from saladlab.engine.options import Rules, describe
from saladlab.errors import InputError
from saladlab.runs.lab import Lab
from saladlab.stats.fairness import Fairness, verdict_on
from saladlab.stats.worst_case import likely_gap, worst_gap


def fixes(game="point-salad", **settings):
    return saladlab.fix(game, **{"players": 2} | settings).fixes


@pytest.mark.parametrize(("game", "others"), [("point-salad", {"wild", "ban"}), ("greek-salad", {"max_turns"})])
def test_every_rule_that_can_bear_on_fairness_declares_itself(game, others):
    model = saladlab.open_source(game).rule_model
    assert set(describe(model)) - set(levers(model)) == others
    for name, lever in levers(model).items():
        assert lever in model.model_fields[name].metadata
        assert set(model.rule(name).choices) <= set(lever.say)


@pytest.mark.parametrize("game", BOTH_GAMES)
def test_every_rule_change_is_a_value_of_its_rule_in_plain_words_of_its_own(game):
    scenario = saladlab.open_source(game)
    rules = [AdjustableRule.named(scenario, name) for name in levers(scenario.rule_model)]
    for players in (2, 3, 6):
        changes = [change for rule in rules for change in rule.first_changes(players)]
        assert len({change.words for change in changes}) == len(changes)
        for change in changes:
            assert not set(change.words) & set("_={}.")
            rule = scenario.rule_model.rule(change.rule)
            assert rule.read(rule.show(change.value)) == change.value
            assert scenario.rule_model.for_table({change.rule: change.value}, players).changes()


@pytest.mark.parametrize(
    ("game", "rule", "words"),
    [
        ("point-salad", "ban=parity,onion-01", "Leave these cards out: parity and onion-01."),
        ("point-salad", "wild=onion", "Play onion as wild: whoever takes one names the vegetable that it becomes."),
        ("greek-salad", "max_turns=40", "Stop a deal after 40 turns."),
    ],
)
def test_a_rule_that_is_no_remedy_still_has_words_for_the_table(game, rule, words):
    assert house_rule_sentences(saladlab.open_source(game, rules=rule)) == [words]


def test_a_new_rule_joins_in_unless_it_declines():
    class NewRules(Rules):
        plain: bool = Field(False, description="Whether to hum. It is quiet.")
        worded: Annotated[int, Lever("noise", "hum {}", "tune")] = Field(1, ge=1, le=3)
        declined: Annotated[bool, NO_LEVER] = False

    found = levers(NewRules)
    assert list(found) == ["plain", "worded"]
    assert found["plain"].say[True] == "set plain to true (whether to hum)"
    assert (NewRules.rule("worded").low, NewRules.rule("worded").high) == (1, 3)


@pytest.mark.parametrize(
    ("numbers", "words", "memory"),
    [
        ((0, 0, 1), "the last player 1 card", 1),
        ((7, 6, 6), "the first player 7 cards and anyone else 6", 1),
        ((0, 2, 4), "each player 2 cards for every player who starts before them", 1),
        ((7, 6, 5), "the last player 5 cards and each earlier player 1 more than the next", 1),
        ((0, 4), "the last player 4 cards", 1),
        ((0, 2, 4, 7), "the players, in turn order, 0, 2, 4 and 7 cards", 1),
        ((0, 4, 2, 7), "the players, in turn order, 0, 4, 2 and 7 cards", 3),
    ],
)
def test_numbers_by_seat_are_said_as_plainly_as_they_can_be(numbers, words, memory):
    pattern = pattern_of(numbers, "card")
    assert (pattern.words, pattern.memory, pattern.numbers(len(numbers))) == (words, memory, numbers)


def test_any_setting_can_be_read_out():
    scenario = saladlab.open_source("greek-salad", rules=["rounds=2", "salt=4"])
    settings = {"rounds": 1, "step": 2, "salt": None, "max_turns": 9}
    changes = [AdjustableRule.named(scenario, name).set_to(value, 3) for name, value in settings.items()]
    assert in_words(sum(changes, ())) == (
        "Play a single round; more or fewer means by at least 2; set salt to auto; stop a deal after 9 turns."
    )


def test_the_menu_has_one_remedy_of_each_kind_and_the_cheapest_first(plant):
    def shares(match):
        rules = match.rules
        first, second = rules.seat_values("seat_bonus", 2)
        return tilted(2, 0 if rules.rounds == 2 or rules.take == 1 else 0.12 - 0.012 * (second - first))

    plant(shares, turns=lambda match: 20 * match.rules.rounds + 10 * (match.rules.take == 1))
    menu = fixes(only="seat_bonus,rounds,take")
    assert menu.rules.tolist() == ["seat_bonus=0,10", "take=1", "rounds=2"]
    assert (menu["rank"].tolist(), menu.length_ratio.tolist()) == ([1, 2, 3], [1, 1.5, 2])
    assert menu.words[1] == "When you take from the market, take 1 vegetable."
    assert menu.promising.all()


@pytest.mark.slow
def test_two_rules_that_only_work_together_are_found(plant):
    plant(lambda match: tilted(2, 0 if match.rules.take_fewer and match.rules.equal_turns else 0.1))
    menu = fixes(only="take_fewer,equal_turns,piles,turn_order")
    assert [set(rules.split()) for rules in menu.rules] == [{"take_fewer=true", "equal_turns=true"}]
    assert menu.memory[0] == 2


def test_a_rule_that_lowers_the_price_is_offered_beside_the_plain_remedy(plant):
    def shared(match):
        return match.rules.equal_turns * (0.4 if match.rules.tie_break == "shared" else 0.05)

    plant(lambda match: tilted(4, 0 if match.rules.equal_turns else 0.08), shared=shared)
    menu = fixes("greek-salad", players=4, only="equal_turns,tie_break,salt_chain")
    assert menu.rules.tolist() == ["equal_turns=true tie_break=biggest-card", "equal_turns=true"]
    assert menu.shared_wins.tolist() == pytest.approx([0.05, 0.4], abs=0.001)


@pytest.mark.slow
def test_a_rule_that_lowers_the_price_is_kept_on_any_seed(plant):
    def shared(match):
        return match.rules.equal_turns * (0.4 if match.rules.tie_break == "shared" else 0.1)

    plant(lambda match: tilted(5, 0.015 if match.rules.equal_turns else 0.09), shared=shared)
    scenario = saladlab.open_source("greek-salad", players=5)
    only = "equal_turns,tie_break,salt_chain"
    answers = [saladlab.fix(replace(scenario, seed=seed), only=only, check_with="none") for seed in range(20)]
    assert {answer.fixes.rules[0] for answer in answers} == {"equal_turns=true tie_break=biggest-card"}


def test_the_gap_is_the_worst_bots_and_a_remedy_must_suit_them_all(plant):
    def shares(match):
        snake = {"expert": 0.07}.get(match.bots[0].name, 0)
        return tilted(2, {"snake": snake, "rotating": 0.008}.get(match.rules.turn_order, 0.12))

    plant(shares)
    answer = saladlab.fix("point-salad", players=2, only="turn_order")
    assert answer.fixes.rules.tolist() == ["turn_order=rotating"]
    own = answer.by_bot[answer.by_bot.option == "A"]
    assert own.bot.tolist() == ["planner", "expert", "casual"]
    assert (answer.fixes.gap[0], answer.fixes.worst_bot[0]) == (own.gap.max(), own.bot[own.gap.idxmax()])


def test_a_cheap_rule_with_a_number_for_each_count_is_one_remedy_and_beats_a_dear_one_for_all(plant):
    def shares(match):
        rules = match.rules
        mended = rules.take == 1 or rules.piles == match.players + 2
        return tilted(match.players, 0 if mended or match.players == 4 else 0.1)

    plant(shares, turns=lambda match: 20 + 10 * (match.rules.take == 1))
    answer = saladlab.fix("point-salad", players="2-4", only="take,piles")
    lines = [[2, "A", "piles=4"], [2, "B", "take=1"], [3, "A", "piles=5"], [3, "B", "take=1"], [4, "", ""]]
    assert answer.fixes[["players", "option", "rules"]].values.tolist() == lines
    assert answer.fixes.every_count.tolist() == [True] * 4 + [False]
    assert "With 3 players: “Split the deck into 5 piles.”" in answer.findings[0]
    assert "already fair with 4 players" in answer.findings[0]
    assert answer.in_short().points[0].claim.startswith("One rule with its own numbers for each table size evens")

    (file,) = answer.files()
    variants = saladlab.open_source(write(file.name, file.text)).variants
    assert list(variants) == ["A - market", "B - taking"]
    assert [[variant.match(players).rules.changes() for players in (2, 3, 4)] for variant in variants.values()] == [
        [{"piles": 4}, {"piles": 5}, {}],
        [{"take": 1}, {"take": 1}, {}],
    ]


@pytest.mark.parametrize(("turns", "first_with_two"), [(20, "take=1"), (25, "equal_turns=true")])
def test_serving_every_count_decides_only_between_equal_prices(plant, turns, first_with_two):
    def shares(match):
        if match.rules.equal_turns and match.players == 2:
            return tilted(2, 0)
        return tilted(match.players, 0.005 if match.rules.take == 1 else 0.1)

    plant(shares, turns=lambda match: turns if match.rules.take == 1 else 20)
    assert fixes(players="2,3", only="take,equal_turns").query("rank == 1").rules.tolist() == [first_with_two, "take=1"]


def answers_by_seed(seeds, players, only):
    scenario = saladlab.open_source("point-salad", players=players)
    return [saladlab.fix(replace(scenario, seed=seed), only=only) for seed in range(seeds)]


@pytest.mark.slow
def test_the_cheap_nearly_even_remedy_leads_on_any_seed_though_a_dear_one_is_even(plant):
    def shares(match):
        casual = match.bots[0].name == "casual"
        return tilted(4, 0 if match.rules.rounds == 4 else 0.01 + 0.02 * casual if match.rules.take_fewer else 0.1)

    plant(shares, turns=lambda match: 20 * match.rules.rounds)
    firsts = [answer.rows["fixes"][0] for answer in answers_by_seed(20, 4, "take_fewer,rounds,piles")]
    assert {(row["rules"], row["grade"]) for row in firsts} == {("take_fewer=true", "nearly-even")}


@pytest.mark.slow
def test_a_cheap_remedy_that_just_fails_the_expert_is_seldom_graded_nearly_even(plant):
    def shares(match):
        expert = match.bots[0].name == "expert"
        return tilted(2, 0 if match.rules.take == 1 else 0.042 * expert if match.rules.take_fewer else 0.1)

    plant(shares, turns=lambda match: 20 + 10 * (match.rules.take == 1))
    firsts = [answer.rows["fixes"][0] for answer in answers_by_seed(40, 2, "take,take_fewer")]
    assert sum(row["rules"] == "take=1" for row in firsts) >= 38
    assert {row["grade"] for row in firsts} <= {"even", "nearly-even"}


def disputed_bonus(match):
    """The planner is even with 12 points, which leave the expert 6 pp off. 15 leave both 3 off."""
    first, second = match.rules.seat_values("seat_bonus", 2)
    return tilted(2, (0.18 if match.bots[0].name == "expert" else 0.12) - 0.01 * (second - first))


@pytest.mark.slow
def test_numbers_by_seat_are_fitted_between_bots_that_disagree(plant):
    plant(disputed_bonus)
    bonuses = [int(answer.fixes.rules[0].split(",")[1]) for answer in answers_by_seed(10, 2, "seat_bonus")]
    assert sum(abs(bonus - 15) <= 1 for bonus in bonuses) >= 8


@pytest.mark.slow
def test_a_first_choice_that_leaves_the_expert_3_points_off_is_shown_to_be_nearly_even(plant):
    plant(disputed_bonus)
    assert sum(answer.fixes.grade[0] == "nearly-even" for answer in answers_by_seed(10, 2, "seat_bonus")) >= 9


@pytest.mark.slow
def test_the_one_list_of_numbers_that_suits_every_bot_leads_on_any_seed(plant):
    """The planner is even with 0, 3 and 6, and the others pull each way. Only 0, 3 and 5 leaves all within 4 pp."""
    edges = {"planner": [0, 0, 0], "casual": [0.02, -0.014, -0.006], "expert": [-0.043, 0.005, 0.038]}

    def shares(match):
        extra = np.array(match.rules.seat_values("seat_bonus", 3)) - [0, 3, 6]
        planted = (1 / 3 + np.array(edges[match.bots[0].name]) + 0.036 * (extra - extra.mean())).clip(0.01)
        return tilted(3, 0) if match.rules.rounds == 3 else planted / planted.sum()

    plant(shares, turns=lambda match: 20 * match.rules.rounds)
    firsts = [answer.rows["fixes"][0] for answer in answers_by_seed(10, 3, "seat_bonus,rounds")]
    assert {(row["rules"], row["grade"]) for row in firsts} == {("seat_bonus=0,3,5", "nearly-even")}


def test_a_dearer_kind_is_tried_when_every_finalist_fails_the_expert(plant):
    def shares(match):
        rules = match.rules
        fools_the_rest = rules.piles != 3 or rules.take != 2 or rules.hand_limit or rules.turn_order != "clockwise"
        if rules.rounds == 2 and not fools_the_rest:
            return tilted(2, 0.02)
        return tilted(2, 0 if fools_the_rest and match.bots[0].name != "expert" else 0.1)

    plant(shares, turns=lambda match: 20 * match.rules.rounds)
    first = fixes(only="piles,take,hand_limit,turn_order,rounds").iloc[0]
    assert (first.rules, first.grade) == ("rounds=2", "nearly-even")


def test_bonus_points_that_are_nearly_even_come_before_a_new_turn_order_that_is_even(plant):
    def shares(match):
        first, second = match.rules.seat_values("seat_bonus", 2)
        casual = match.bots[0].name == "casual"
        return tilted(
            2, 0.12 + 0.025 * casual - 0.03 * (second - first) if match.rules.turn_order == "clockwise" else 0
        )

    plant(shares)
    menu = fixes(only="seat_bonus,turn_order")
    assert menu[["remedy", "grade"]].values.tolist() == [["bonus points", "nearly-even"], ["turn order", "even"]]
    assert menu.words[0] == "Give the last player 4 bonus points."


def test_a_rule_that_does_nothing_is_no_remedy_for_a_game_that_is_nearly_even(plant):
    plant(
        lambda match: tilted(2, 0 if match.rules.take == 1 else 0.035),
        turns=lambda match: 40 if match.rules.take == 1 else 20,
    )
    assert fixes(only="take,zero_is_even").rules[0] == "take=1"


def test_todays_gap_is_one_figure_in_the_sentences_the_tables_and_the_charts(plant):
    plant(lambda match: tilted(2, 0 if match.rules.take == 1 else 0.2 if match.bots[0].name == "expert" else 0.1))
    answer = saladlab.fix("point-salad", players=2, only="take")
    gap, (_, menu), (point,) = answer.present.gap[0], answer.plots(), answer.in_short().points
    assert gap == pytest.approx(0.2, abs=0.03)
    assert (menu.bars[0].value.value, answer.before_after.before[0] - 0.5) == pytest.approx((gap, gap))
    assert f"the first wins {50 + 100 * gap:.0f} games in 100 today" in point.support[0]
    assert f"Today the worst seat is {100 * gap:.0f} wins in 100" in answer.findings[1]
    assert (answer.present.grade[0], answer.present.conclusion[0]) == ("uneven", "holds")


def test_the_default_answer_reads_each_remedy_out_and_says_where_none_is_found_or_needed(plant):
    def shares(match):
        mended = match.players == 2 and (match.rules.take == 1 or match.rules.piles == 4)
        return tilted(match.players, 0 if mended or match.players == 4 else 0.1)

    plant(shares, turns=lambda match: 20 + 10 * (match.rules.take == 1))
    summary = saladlab.fix("point-salad", players="2-4", only="take,piles").in_short()
    claim, _, elsewhere = summary.points[0].sentences
    assert claim == "This evens the seats with two players: “Split the deck into 4 piles”."
    assert elsewhere == (
        "Nothing that was tried evens the seats with three players; the seats are already even with four players."
    )
    (other,) = summary.background
    assert other.claim.startswith("“When you take from the market, take 1 vegetable” evens")
    assert other.support[0].startswith("Games are 50% longer")
    assert summary.next_command == "saladlab report point-salad -p 2 --rule piles=4"


def test_a_fair_game_is_told_no_price(plant):
    plant(lambda match: tilted(2, 0))
    summary = saladlab.fix("point-salad", players=2).in_short()
    assert (summary.points[0].claim, summary.price) == ("The seats are already even.", "")


def test_fresh_games_stop_once_settled_unless_a_number_is_given(plant):
    plant(lambda match: tilted(2, 0.016 if match.rules.take == 1 else 0.1))
    staged = saladlab.fix("point-salad", players=2, only="take", check_with="none")
    present, remedy = staged.by_bot.games
    assert present < remedy
    assert staged.fixes.grade[0] in ("even", "nearly-even")
    assert set(saladlab.fix("point-salad", players=2, only="take", check_with="none", games=900).by_bot.games) == {900}


@pytest.mark.parametrize("games", [None, 200])
def test_a_fair_game_gets_no_fix_and_no_search(plant, games):
    played = plant(lambda match: tilted(3, 0))
    answer = saladlab.fix("greek-salad", players=3, games=games)
    assert answer.fixes[["rules", "words", "verdict"]].values.tolist() == [["", "Change nothing.", "fair"]]
    assert answer.findings[0] == "The game is already fair with 3 players: nothing needs fixing."
    assert not any(match.rules.changes() for match, _ in played)
    assert not answer.files()


@pytest.mark.parametrize(("gaps", "rules"), [({1: 0.06, 3: 0.09}, "take=1"), ({}, "")])
def test_where_no_remedy_exists_it_says_so_and_offers_the_least_unfair(plant, gaps, rules):
    plant(lambda match: tilted(2, gaps.get(match.rules.take, 0.15)))
    answer = saladlab.fix("point-salad", players=2, only="take,zero_is_even")
    assert answer.findings[0].startswith("No remedy was found that evens the seats with 2 players.")
    assert answer.fixes[["rules", "verdict"]].values.tolist() == [[rules, "unfair"]]


def test_every_figure_is_from_deals_that_the_search_never_saw(plant):
    plant(lambda match: tilted(2, 0 if match.rules.take == 1 and match.seed == 1 else 0.1))
    answer = saladlab.fix("point-salad", players=2, only="take")
    assert (answer.fixes.rules[0], answer.fixes.verdict[0]) == ("take=1", "unfair")
    assert answer.findings[0].startswith("No remedy was found")


def test_a_candidate_that_fails_in_play_does_not_end_the_search(plant, monkeypatch):
    plant(lambda match: tilted(2, 0 if match.rules.take != 2 else 0.1))
    planted = Lab.run

    def run(lab, jobs):
        if any(job.match.rules.take == 1 for job in jobs):
            raise InputError("division by zero.")
        planted(lab, jobs)

    monkeypatch.setattr(Lab, "run", run)
    assert fixes(only="take").rules.tolist() == ["take=3"]


def test_slow_bots_play_within_a_budget_unless_a_precision_is_asked_for(plant):
    played = plant(lambda match: tilted(6, 0 if match.rules.take_fewer else 0.1))
    fixes(players=6, only="take_fewer")
    assert sum(match.microseconds * games for match, games in played if match.bots[0].name == "expert") < 60e6
    assert set(saladlab.fix("point-salad", players=6, only="take_fewer", precision=0.5).by_bot.games) == {40_000}


def drawn(rng, edge, games):
    wins = rng.multinomial(games, tilted(2, edge)).astype(float)
    return Fairness(wins, wins, games)


def test_the_worst_of_three_gaps_keeps_its_verdicts_and_is_shrunk_for_choosing():
    rng = np.random.default_rng(1)
    on_margin = [[drawn(rng, 0.02, games) for games in (30_000, 30_000, 5000)] for _ in range(500)]
    assert np.mean([verdict_on(worst_gap(bots), 0.02) != "undecided" for bots in on_margin]) < 0.05
    fair = [[drawn(rng, 0, games) for games in (30_000, 30_000, 300)] for _ in range(200)]
    assert (
        np.mean([likely_gap(bots) for bots in fair]) < 0.01 < 0.02 < np.mean([worst_gap(bots).value for bots in fair])
    )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--only tak", "--only: unknown rule 'tak'. Did you mean 'take'?"),
        ("--only ban", "does not search ban"),
        ("--only take --lock take", "leaves no rule"),
        ("--check-with casul", "Did you mean 'casual'?"),
        ("--margin 0", "margin takes"),
    ],
)
def test_bad_options_are_refused_and_leave_nothing(cli, options, cause):
    assert cause in cli.refusal(f"fix point-salad -p 2 --out out {options}")
    assert not list(Path().iterdir())


@pytest.mark.slow
def test_a_game_that_never_ends_is_not_judged():
    answer = saladlab.fix("greek-salad", players=2, rules="max_turns=2", check_with="none", games=50)
    assert answer.findings == ["No game was finished with 2 players, so the seats cannot be judged."]


@pytest.mark.slow
def test_the_command_resumes_and_writes_a_menu_that_compare_opens(cli, monkeypatch):
    line = "fix greek-salad -p 3 --only equal_turns,tie_break --check-with casual -n 20k -j 1"
    power = PowerCut(monkeypatch)
    expected = saladlab.fix(
        "greek-salad", players=3, only="equal_turns,tie_break", check_with="casual", games=20_000
    ).rows["fixes"]
    whole = len(power.chunks)
    power.limit = whole + 5
    cli(line, "--out", "out", code=1)
    power.limit = np.inf
    assert cli.json(line, "--out", "out", "--brief")["fixes"] == expected
    assert len(power.chunks) == 2 * whole
    assert expected[0]["words"].removesuffix(".") in Path("out/brief.html").read_text(encoding="utf-8")
    assert Path("out/charts/menu.png").exists()
    variants = cli.json("compare out/fixes.toml -n 20k")["variants"]
    assert {row["variant"] for row in variants if row["verdict"] == "fair"} == {
        f"{row['option']} - {row['remedy']}" for row in expected
    }


@pytest.mark.slow
def test_a_planted_handicap_is_undone_in_real_games():
    menu = fixes("greek-salad", rules="hand_size=4,8", only="hand_size", check_with="casual")
    first, second = map(int, menu.rules[0].removeprefix("hand_size=").split(","))
    assert first - second == 1
    assert menu.verdict[0] != "unfair"


@pytest.mark.slow
def test_a_rule_files_number_is_a_lever_and_its_best_value_is_found(plant):
    plant(lambda match: tilted(2, 0.02 * (match.rules.edge - 17)))
    answer = saladlab.fix("point-salad", players=2, rule_files=write("edge.py", EDGE_RULE), only="edge")
    assert answer.fixes.rules.tolist() == ["edge=17"]
    assert answer.fixes.words[0].startswith("Set edge to 17 (points for the first seat")
    assert [file.name for file in answer.files()] == ["fixes.toml", "edge.py"]


@pytest.mark.slow
@pytest.mark.parametrize(("edge", "most_searches"), [(0.005, 0), (0.015, 4)])
def test_a_fair_game_is_seldom_searched_over_many_seeds(plant, edge, most_searches):
    plant(lambda match: tilted(4, edge))
    scenario = saladlab.open_source("point-salad", players=4)
    answers = [saladlab.fix(replace(scenario, seed=seed), only="take") for seed in range(40)]
    assert sum(answer.rows["present"][0]["searched"] for answer in answers) <= most_searches


@pytest.mark.slow
def test_a_game_that_is_unfair_only_for_the_expert_is_still_searched(plant):
    plant(lambda match: tilted(4, 0.03 if match.bots[0].name == "expert" else 0))
    scenario = saladlab.open_source("point-salad", players=4)
    answers = [saladlab.fix(replace(scenario, seed=seed), only="take") for seed in range(10)]
    assert sum(answer.rows["present"][0]["searched"] for answer in answers) >= 9
