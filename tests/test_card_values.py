"""Card values by pattern and player count: planted truths and nulls, and real games."""

import numpy as np
import pytest
from support import BOTH_GAMES, write

import saladlab
from saladlab.analysis.cards.question import QUESTION
from saladlab.analysis.cards.results import card_values
from saladlab.analysis.cards.second_opinions import with_pools_checked
from saladlab.analysis.measures.robustness import DEPENDS
from saladlab.runs.lab import Job
from saladlab.stats.conclusions import HOLDS
from saladlab.stats.effects import effect_sums

POINT, GREEK = BOTH_GAMES
SCORE_SPREAD = 9
HAND = 6


def planted_jobs(scenario, worth, games, seed):
    """Deals without play. `worth(card, players)` adds to a score, or in Greek Salad to the log-odds of a win."""
    rng, deck, jobs = np.random.default_rng(seed), scenario.deck, []
    by_margin = scenario.game.valuing.by_margin
    codes = np.repeat(np.arange(len(deck.cards)), [card.count for card in deck.cards])
    for match in scenario.matches():
        players, hand = match.players, 1 if by_margin else HAND
        dealt = rng.permuted(np.tile(codes, (games, 1)), axis=1)[:, : players * hand].reshape(games, players, hand)
        strength = np.array([worth(card, players) for card in deck.cards])[dealt].sum(axis=2)
        luck = rng.normal(0, SCORE_SPREAD, strength.shape) if by_margin else rng.gumbel(size=strength.shape)
        scores = strength + luck - 0.2 * np.arange(players)
        results = {"win": (scores == scores.max(axis=1, keepdims=True)).astype(float)}
        if by_margin:
            results["margin"] = scores - (scores.sum(axis=1, keepdims=True) - scores) / (players - 1)
        game, seat, _ = np.indices(dealt.shape).reshape(3, -1)
        tally = {"games": np.array(games), "held": np.zeros(len(deck.cards))}
        for name, result in results.items():
            tally[f"{name}_by_seat"] = result.sum(axis=0)
            tally[f"{name}_by_card"] = effect_sums(result, game, seat, dealt.ravel(), len(deck.cards))
        jobs.append(Job((match,), (), games, tally=tally))
    return jobs


def planted(game, worth, games, seed=1, players="2,6"):
    jobs = planted_jobs(saladlab.open_source(game, players=players), worth, games, seed)
    return card_values(jobs, jobs)


def nothing(_card, _players):
    return 0


def reversing(card, players):
    return {"most A = 10": 4 if players == 2 else -4, "A + B = 5": 3}.get(card.pattern, 0)


def one_dead_twin(card, _players):
    return -5 if card.id == "cabbage-05" else 0


def strong_specials(card, _players):
    return 0 if card.amounts else 0.5


@pytest.mark.parametrize(("game", "games"), [(POINT, 1000), (GREEK, 150)])
@pytest.mark.slow
def test_a_deck_of_equal_cards_seldom_gets_any_finding_and_its_ranges_cover(game, games):
    answers = [planted(game, nothing, games, seed) for seed in range(60)]
    rows = [[*each.patterns.by_count, *each.patterns.overall, *each.families.by_count] for each in answers]
    assert sum(any(worth.flag for worth in own) for own in rows) <= 7
    assert sum(any(group.apart for group in each.groups) for each in answers) <= 5
    assert not any(each.reversals for each in answers)
    covered = [not worth.value.excludes_zero for each in answers for worth in each.patterns.by_count]
    assert np.mean(covered) == pytest.approx(0.95, abs=0.02)


@pytest.mark.parametrize("seeds", [1, pytest.param(10, marks=pytest.mark.slow)])
def test_twins_agree_and_a_reversal_is_named_although_it_averages_to_nothing(seeds):
    for seed in range(seeds):
        values = planted(POINT, reversing, 5000, seed)
        assert [(each.pattern, each.strong_players, each.weak_players) for each in values.reversals] == [
            ("most A = 10", 2, 6)
        ]
        assert {worth.flag for worth in values.cards.overall if worth.pattern == "most A = 10"} == {""}
        assert {worth.flag for worth in values.cards.overall if worth.pattern == "A + B = 5"} == {"strong"}
    sentence = next(each for each in QUESTION.words(values).findings if each.startswith("Strong at one"))
    assert "“most A = 10” (6 cards) is +" in sentence


@pytest.mark.parametrize("seeds", [1, pytest.param(10, marks=pytest.mark.slow)])
def test_a_twin_that_truly_differs_is_valued_alone_and_does_not_drag_the_rest(seeds):
    for seed in range(seeds):
        values = planted(POINT, one_dead_twin, 5000, seed)
        twins = {worth.card: worth for worth in values.cards.overall if worth.pattern == "2/A"}
        dead = twins.pop("cabbage-05")
        assert (dead.flag, dead.value) == ("weak", dead.own_value)
        assert {worth.flag for worth in twins.values()} == {""}
    assert any("valued alone: cabbage-05 [2/carrot] at -" in each for each in QUESTION.words(values).findings)


def test_strong_specials_make_no_vegetable_weak():
    values = planted(GREEK, strong_specials, 6000)
    assert {(worth.family == "vegetable", worth.flag) for worth in values.cards.overall} == {
        (True, ""),
        (False, "strong"),
    }


def test_cards_that_name_a_wild_or_much_wanted_kind_are_not_pooled_but_one_edit_changes_nothing():
    def sizes(**settings):
        rows = saladlab.cards(POINT, players=2, games=20, **settings).overall_patterns
        return sorted(rows.query("pattern == 'most A = 10'").cards)

    wanted = {f"onion-{number:02}": "1/carrot" for number in range(5, 19)}
    assert sizes(cards={"onion-05": "9/carrot"}) == [6]
    assert sizes(rules="wild=tomato") == [1, 5]
    assert sizes(cards=wanted)[0] == 1


@pytest.mark.parametrize("rounds", [1, 2])
def test_wins_by_specials_dealt_equal_pandas(rounds):
    run = saladlab.simulate(GREEK, players=3, games=400, rules={"rounds": rounds})
    dealt = run.cards.query("turn == 0 and card in ['salt', 'bowl', 'chef']")
    held = (dealt.query("round == 1") if rounds > 1 else dealt).groupby(["game", "seat"]).size().rename("specials")
    seats = run.seats.join(held.clip(upper=3), on=["game", "seat"]).fillna({"specials": 0})
    seats["share"] = seats.win - seats.groupby("seat").win.transform("mean") + seats.win.mean()
    answer = saladlab.cards(run)
    assert answer.specials.win_share.tolist() == pytest.approx(seats.groupby("specials").share.mean().tolist())
    assert answer.specials.deals.tolist() == seats.groupby("specials").size().tolist()
    assert any(each.startswith("With 3 players, a hand dealt 0, 1, 2 or 3+ specials") for each in answer.findings)


def test_without_specials_nothing_is_said_of_them():
    answer = saladlab.cards(GREEK, players=2, games=50, rules=["salt=0", "bowl=0", "chef=0"])
    assert "specials" not in answer
    assert len(answer.overall) == 48
    with pytest.raises(saladlab.InputError, match="no special card was dealt"):
        saladlab.charts.specials_chart(answer)


@pytest.mark.slow
def test_the_few_games_that_a_report_affords_a_second_bot_judge_a_pattern_and_are_seldom_wrong():
    scenario, pairs = saladlab.open_source(POINT, players="4,6"), "“A + B = 5” (12 cards)"
    jobs = planted_jobs(scenario, reversing, 4000, seed=0)
    values = card_values(jobs, jobs)

    def marks(worth, seed):
        opinion = (scenario, planted_jobs(scenario, worth, 700, seed))
        return {each.finding: each.check for each in with_pools_checked(values, scenario, jobs, [opinion]).checks.pools}

    agreeing, differing = ([marks(worth, seed) for seed in range(1, 21)] for worth in (reversing, nothing))
    assert sum(each[pairs] == HOLDS for each in agreeing) >= 16
    assert sum(DEPENDS in each.values() for each in agreeing) <= 1
    assert sum(each[pairs] == DEPENDS for each in differing) >= 15
    assert not any(each[pairs] == HOLDS for each in differing)


def test_a_second_bot_is_asked_about_flagged_patterns_and_all_the_strong_cards_together():
    answer = saladlab.cards(POINT, players=2, games=4000, check_with="planner")
    findings = set(answer.pool_checks.finding)
    strong = (answer.overall.flag == "strong").sum()
    assert {"“A + B + C = 8” (12 cards)", "carrot-01 [5/type with 3+]"} <= findings
    assert answer.pool_checks.set_index("finding").check[f"the average of the {strong} strong cards"] == HOLDS
    best = answer.pool_conclusions.iloc[0]
    assert (best.finding, best.conclusion) == ("carrot-01 [5/type with 3+]", HOLDS)
    assert set(answer.overall[answer.overall.flag == ""].conclusion) == {""}
    assert any(finding.startswith(f"The best card, {best.finding}, is worth") for finding in answer.findings)


@pytest.mark.parametrize(("game", "patterns"), [(POINT, 20), (GREEK, 11)])
def test_the_charts_have_a_line_for_each_pattern(game, patterns):
    plots = {plot.name: plot for plot in saladlab.cards(game, players="2,8", games=30).plots()}
    assert len(plots["cards"].labels) == patterns
    assert np.shape(plots["cards-by-players"].values) == (patterns, 2)


def test_a_deck_of_one_card_is_its_own_average():
    deck = write("one.csv", "vegetable,condition,count\npea,1/pea,24\n")
    (row,) = saladlab.cards(POINT, deck=deck, players=2, games=50).rows["overall"]
    assert (row["value"], row["flag"]) == (0, "")


def test_only_shows_some_cards_with_the_values_that_they_have_in_the_whole_deck():
    added = write("more.csv", "name,vegetable,condition\nJackpot,onion,always 30 points\n")
    settings = {"players": 3, "games": 1000, "add_cards": added}
    every, new = saladlab.cards(POINT, **settings), saladlab.cards(POINT, only="new", **settings)
    assert new.rows["cards"] == every.rows["cards"][-1:]
    assert list(new.cards.loc[0, ["name", "wording", "text"]]) == ["Jackpot", "always 30 points", "flat = 30"]
    assert (len(new.patterns), list(new.families.family), new.plots()[0].labels) == (1, ["flat"], ["Jackpot"])
    assert new.in_short().points[0].claim.startswith("“Jackpot” is worth")
    assert "--only new" in new.command


def test_the_default_answer_names_a_planted_best_card_and_none_among_equals():
    def claim(worth):
        return QUESTION.summary(planted(POINT, worth, games=20_000)).points[0].claim

    assert claim(lambda card, _: 6 * (card.id == "carrot-01")) == (
        "The best card is “5 for each type you have 3 or more of”, worth 6 points more than the average card."
    )
    assert claim(nothing).startswith("No card stands out")


def test_greek_salads_default_answer_leads_with_the_specials():
    summary = saladlab.cards(GREEK, players=4, games=3000).in_short()
    assert summary.points[0].claim.startswith("The specials decide it: with four players, a hand dealt none wins")
    assert summary.charts[0].name == "specials"
