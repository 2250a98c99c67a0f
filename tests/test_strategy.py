"""`strategy`: planted truths, a null, and the experiments' own workings."""

import pickle
from dataclasses import replace
from itertools import permutations
from pathlib import Path

import numpy as np
import pytest
from plain_language import assert_plain
from support import BOTH_GAMES, ROOT, match_of, write

import saladlab
from saladlab.analysis.strategy import pairs
from saladlab.analysis.strategy.habits import Habits
from saladlab.analysis.strategy.measure import plan_experiments, with_usual_players
from saladlab.bots.experiments.experimenter import habit_of
from saladlab.bots.experiments.probes import Probe
from saladlab.bots.experiments.records import NO_GIFT, OPENING, PHASES
from saladlab.bots.experiments.runner import ExperimentRunner
from saladlab.bots.plans.binding import habit_memory
from saladlab.bots.plans.records import EXEMPT
from saladlab.bots.runner import Stopped
from saladlab.engine.position import Position
from saladlab.games.patterns import patterns
from saladlab.runs.played import numbered_game
from saladlab.stats.claims import ClaimJudge, Mean, VerdictWords, controlled_mean, mean_from, moments
from saladlab.stats.intervals import cross_products

VEGETABLES = ("carrot", "onion", "pepper", "tomato", "lettuce", "cabbage")
FLATS = {"cabbage-01": "flat = 5", "carrot-01": "flat = 20"}
CLASHING = {"cabbage-05": "3/carrot", "carrot-05": "-3/carrot, 4/onion"}
WORDS = VerdictWords("above", "below", "small")


def deck_of(conditions):
    """With every condition on the back of every vegetable."""
    rows = [f'{kind}-{place},{kind},"{text}"' for kind in VEGETABLES for place, text in enumerate(conditions)]
    return write("deck.csv", "\n".join(["id,vegetable,condition", *rows]))


@pytest.fixture(scope="module")
def planted():
    return saladlab.strategy("point-salad", cards=FLATS, games=300, bots="planner", players=2)


@pytest.fixture(scope="module")
def greek():
    """Without bowls nothing can be played that shows only 1 of an ingredient."""
    dead = {"a1": "1 tomato", "a2": "1 olive"}
    return saladlab.strategy("greek-salad", cards=dead, rules={"bowl": 0}, players=2, games=6000)


def test_flat_cards_15_points_apart_read_15_apart_in_every_phase(planted):
    values = planted.timing.pivot(index="pattern", columns="phase", values="value")
    assert (values.loc["flat = 20"] - values.loc["flat = 5"]).tolist() == pytest.approx([15] * 3, abs=0.2)
    assert set(planted.timing.query("pattern == 'flat = 20'").finding) == {"strong"}
    (rule,) = [rule for rule in planted.numbers.rules if rule.topic == "which cards"]
    assert rule.advice == "Take “flat = 20” at any time"
    assert rule.example.position.describe(rule.example.better).card.text == "flat = 20"


def test_a_guide_opens_with_a_few_rules_in_order_of_worth(planted, greek):
    for answer in (planted, greek):
        worths = answer.rules_of_thumb.worth.tolist()
        assert 3 <= len(worths) == len(answer.in_short().items) <= 7
        assert worths == sorted(worths, reverse=True)
        assert (answer.rules_of_thumb.low > 0).all()
        assert_plain(repr(answer))
    assert planted.rules_of_thumb.topic.tolist().count("how many point cards") == 1
    assert not {"which cards", "pairs of cards"} & set(greek.rules_of_thumb.topic)


def test_each_example_has_a_picture_with_both_moves(planted, greek):
    for answer in (planted, greek):
        assert len(answer.diagrams()) == len(answer.numbers.rules)
        for rank, (rule, diagram) in enumerate(zip(answer.numbers.rules, answer.diagrams(), strict=True), 1):
            assert diagram.finding.startswith(f"Rule {rank}: ")
            marked = [(move.code, move.is_good) for move in diagram.moves]
            assert marked == [(rule.example.better, True), (rule.example.worse, False)]
            assert (diagram.position, diagram.all_hands) == (rule.example.position, False)


def test_each_example_is_from_a_played_game_and_has_a_move_that_breaks_its_rule(planted, greek):
    for answer in (planted, greek):
        for rule in answer.numbers.rules:
            example = rule.example
            steps = numbered_game(answer.scenario, example.game).steps()
            (played,) = [step.move for step in steps if repr(step.before.view()) == repr(example.position.view())]
            assert example.better != example.worse
            assert {example.better, example.worse} <= set(example.position.codes())
            if "costs" in rule.proof and rule.step:
                match = example.position.config
                allowed = Probe(match).allowed(example.position, habit_of(match, rule.step))
                assert (example.better, example.better in allowed, example.worse in allowed) == (played, False, True)


def test_the_chefs_order_is_for_ones_own_hand():
    costs = habit_costs(match_of("greek-salad", 2, "planner"), 8000)
    assert costs["Give the chef's order that is hardest to follow"].finding == "costly"
    assert costs["Give the chef's order that most of your own cards obey"].finding == "harmless"


@pytest.mark.parametrize(
    ("steps", "advice"),
    [
        ("limit=3 limit=4 spread=6", "Take 4 to 6 point cards, as good ones turn up"),
        ("limit=3", "Be ready to take more than 3 point cards"),
        ("spread=4 spread=6", "Don't force yourself to take 4 point cards"),
        ("limit=6 spread=4", "Let the cards on offer decide how many point cards you take"),
    ],
)
def test_how_many_point_cards_is_one_sentence(steps, advice):
    experimenter = match_of("point-salad", 2).game.experimenter
    lessons = experimenter.lessons([f"{step}-point-cards" for step in steps.split()])
    assert {lesson.advice for lesson in lessons.values()} == {advice}


def test_too_few_games_give_no_rule():
    answer = saladlab.strategy("greek-salad", players=2, games=10)
    assert answer.numbers.rules == []
    assert answer.in_short().points[0].claim == "No rule of thumb stands out in these games."


def test_the_average_card_is_the_decks(planted):
    sizes = {each.name: len(each.ids) for each in patterns(planted.scenario.deck)}
    weighted = planted.timing.value * planted.timing.pattern.map(sizes)
    assert weighted.groupby(planted.timing.phase).sum().tolist() == pytest.approx([0] * 3, abs=1e-9)


def test_a_flat_card_has_no_synergy_and_opposed_cards_clash():
    """With four players: in a duel the rival fights for whatever one wants, and so takes most of the clash away."""
    others = [f"2/{kind}" for kind in VEGETABLES] + ["pepper + tomato = 5", "lettuce + cabbage = 5"]
    deck = deck_of(["flat = 10", *CLASHING.values(), *others])
    answer = saladlab.strategy("point-salad", deck=deck, games=1500, bots="planner", players=4)
    rows = answer.pairs
    flat = rows[(rows.pattern == "flat = 10") | (rows.other == "flat = 10")]
    assert len(flat) == 5
    assert ((flat.low < 0) & (flat.high > 0)).all()
    (clash,) = rows.query("pattern == '3/A' and other == '-3/A, 4/B'").itertuples()
    assert (clash.overlap, clash.finding) == ("opposed", "clashes")
    assert "Worst together are cards like “3/carrot” with “-3/carrot, 4/onion”" in " ".join(answer.findings)


@pytest.mark.slow
def test_the_planted_clash_is_found_among_all_the_printed_cards():
    scenario = with_usual_players(saladlab.open_source("point-salad", cards=FLATS | CLASHING, players=4))
    (planned,) = plan_experiments(scenario)[-1]
    tally = planned.experiment.tally(1, 70_000, None)
    rows = [row for row in planned.experiment.entries(tally, planned.judge) if isinstance(row, pairs.Pair)]
    assert [row.finding for row in rows if {row.example, row.other_example} == {*CLASHING.values()}] == ["clashes"]
    flat = [row.finding for row in rows if "flat" in row.pattern + row.other]
    assert len(flat) > 40
    assert not {"helps", "clashes"} & set(flat)


def null_guide(seed, deck):
    """Under random play each of these cards scores 0 on average, alone or with others, whenever it is taken."""
    answer = saladlab.strategy("point-salad", deck=deck, bots="random", players=2, games=900, seed=seed)
    rows = [row for table in answer.rows.values() for row in table if row.get("topic") != "denying"]
    misses = any(row["low"] > 0 or row["high"] < 0 for row in rows)
    quiet = {None, "can't tell", "average", "steady", "neutral", "harmless", "changes nothing"}
    return misses, any(row.get("finding") not in quiet for row in rows), answer


def null_deck():
    pairs_of_kinds = list(permutations(VEGETABLES[:3], 2))
    return deck_of([f"{size}/{one}, -{size}/{other}" for size in (1, 2, 3) for one, other in pairs_of_kinds])


def test_a_null_gives_no_claim_but_a_habit_that_really_helps_pays():
    _, claims, answer = null_guide(1, null_deck())
    assert not claims
    assert {rule.topic for rule in answer.numbers.rules} == {"denying"}
    assert "can't tell any pattern from the average card" in answer.findings[1]
    assert answer.habits.set_index("habit").finding["Take the vegetables that score most for you now"] == "pays"


@pytest.mark.slow
def test_a_null_misleads_in_about_one_guide_in_twenty_at_most():
    deck = null_deck()
    misses, claims = np.sum([null_guide(seed, deck)[:2] for seed in range(30)], axis=0)
    assert claims <= misses <= 3


def test_a_card_that_can_never_be_played_is_weak_and_a_second_does_no_more_harm(greek):
    dead = greek.timing.query("pattern == '1 A'")
    assert dead.finding.tolist() == ["weak"] * 3
    assert (dead.high < -0.25).all()
    (both,) = greek.pairs.query("pattern == '1 A' and other == '1 A'").itertuples()
    assert both.finding == "helps"
    assert both.low < 0.5 < both.high + 0.1


def test_a_special_must_be_played_before_the_last_vegetable(greek):
    assert set(greek.specials.special) == {"salt", "chef"}
    assert greek.specials.query("phase == 'late'").advice.tolist() == ["play", "play"]
    assert greek.timing.dropna(subset="advice").play_now.tolist() == greek.specials.play_now.tolist()
    assert greek.findings[0].startswith("With 1 or 2 cards in hand, play a salt or chef before a vegetable.")
    assert greek.phases.when.tolist() == [f"with {cards} cards in hand" for cards in ("5 or more", "3 or 4", "1 or 2")]


def habit_costs(match, games):
    experiment = Habits(match)
    tally = {"games": games, **experiment.tally(1, games, None)}
    return {row.habit: row for row in experiment.entries(tally, ClaimJudge(1, experiment.effect_scale.least))}


@pytest.mark.parametrize(
    ("game", "bots", "rules", "habit"),
    [
        ("point-salad", "planner", {"hand_limit": 3, "take": 1, "cards_per_vegetable": 4}, "Stop at 4 point cards"),
        ("point-salad", "planner:flip=never", {"flip": "once"}, "Never flip"),
        ("greek-salad", "random:hold=specials", {}, "Hold specials until no vegetable fits or only one is left"),
    ],
)
def test_a_habit_that_changes_nothing_costs_exactly_nothing(game, bots, rules, habit):
    costs = habit_costs(match_of(game, 2, bots, **rules), 60)
    assert (costs[habit].cost, costs[habit].win_cost) == ((0, 0, 0), (0, 0, 0))
    assert (costs[habit].finding, costs[habit].changed) == ("changes nothing", 0)
    assert max(row.changed for row in costs.values()) > 0.5


def test_a_habits_cost_is_what_a_bot_with_that_restriction_loses():
    habit = "Hold specials until no vegetable fits or only one is left"
    cost = habit_costs(match_of("greek-salad", 2), 12_000)[habit].cost
    bots = saladlab.tournament("greek-salad", bots="random,random:hold=specials", players=2, games=20_000).bots
    share = bots.set_index("bot").win_share["random:hold=specials"]
    assert share > 0.515
    assert cost.value == pytest.approx(0.5 - share, abs=0.012)


@pytest.mark.parametrize("game", BOTH_GAMES)
def test_the_free_game_is_the_one_that_simulate_plays(game):
    match = match_of(game, 3, "planner")
    experiment = Habits(match)
    free = ExperimentRunner(match, 1, 30).habits(experiment.habits)[:, -1]
    seats = saladlab.simulate(game, players=3, games=30).seats
    assert free["win"].tolist() == seats[seats.seat == seats.game % 3 + 1].win.tolist()


def test_the_stop_flag_ends_an_experiment():
    match = match_of("greek-salad", 2)
    with pytest.raises(Stopped):
        Habits(match).tally(1, 10, np.ones(1, np.uint8))


def allowed(position, words):
    """The moves that the habit so worded allows."""
    config = position.config
    (habit,) = [each for each in config.game.experimenter.habits(config) if each.words.startswith(words)]
    memory = habit_memory(config, [habit])
    objections = [
        config.game.planbook.objection(position.state, config.setup[0], memory[0][0], code) for code in position.codes()
    ]
    least = min((each for each in objections if each != EXEMPT), default=EXEMPT)
    return [move for move, objection in zip(position.moves(), objections, strict=True) if objection <= least]


def played_on(position, turns):
    while position.turn <= turns:
        position = position.after(position.choose("planner"))
    return position


def test_point_salads_habits_allow_what_they_say():
    opening = saladlab.deal("point-salad", preset="printed")
    assert {move.action for move in allowed(opening, "Take point cards on your first 2")} == {"point"}
    assert {move.action for move in allowed(opening, "Take vegetables on your first 2")} == {"vegetables"}
    assert allowed(opening, "Never flip") == allowed(opening, "Take no point cards in the last") == opening.moves()
    flipping = opening.after(0)
    assert [move.action for move in allowed(flipping, "Flip only in the last third")] == ["keep"]

    later = played_on(saladlab.deal("point-salad", rules={"starting_cards": 2}), 8)
    assert allowed(later, "Take vegetables on your first 4") == later.moves()
    takes = [move for move in later.moves() if move.action == "vegetables"]
    scores = [later.after(move).view().players[later.seat - 1].score for move in takes]
    best = [move for move, score in zip(takes, scores, strict=True) if score == max(scores)]
    assert len(best) < len(takes)
    assert allowed(later, "Take the vegetables that score most for you") == [*later.moves()[:3], *best]


def test_denying_habits_look_at_the_next_players_cards():
    deck = deck_of([f"2/{kind}" for kind in VEGETABLES])
    position = saladlab.deal("point-salad", deck=deck, rules={"starting_cards": (0, 1)})
    wanted = position.view().players[1].cards[0].condition.vegetables[0]

    def amounts(moves):
        return {move.vegetables.count(wanted) for move in moves if move.action == "vegetables"}

    possible = amounts(position.moves())
    assert len(possible) > 1
    assert amounts(allowed(position, "Take the vegetables that would score most for the next")) == {max(possible)}
    assert amounts(allowed(position, "Leave the vegetables")) == {min(possible)}


@pytest.mark.parametrize(
    ("one", "other", "overlap"),
    [
        ("2/carrot", "carrot + onion = 5", "shared"),
        ("most carrot = 10", "fewest carrot = 7", "opposed"),
        ("3/carrot, -2/onion", "no onion = 8", "both avoid"),
        ("3/carrot, -2/onion", "complete set = 12", "mixed"),
        ("more carrot than onion = 7", "onion: 1, 3, 6", "opposed"),
        ("2/carrot of next", "2/carrot", "apart"),
        ("flat = 9", "most total = 10", "apart"),
    ],
)
def test_overlap_follows_from_the_score(one, other, overlap):
    match = saladlab.open_source("point-salad", deck=deck_of([one, other])).match(2)
    assert match.game.experimenter.overlaps(match)[0, 1] == overlap


def test_a_greek_opening_is_made_by_swaps_that_lose_no_card():
    match = match_of("greek-salad", 4)
    setup, random, failures = match.setup[0], np.random.default_rng(1), 0
    for game in range(1, 200):
        state, opening = Position.dealt(match, 1, game).state, np.zeros(1, OPENING)[0]
        opening.cards[:4] = [random.choice(np.arange(NO_GIFT, 60), 2, replace=False) for _ in range(4)]
        match.game.experimenter.open_with(state, setup, opening)
        hands = [[card for card in range(60) if state.hand[seat, 0] >> card & 1] for seat in range(4)]
        assert [len(hand) for hand in hands] == [6] * 4
        assert sorted([*np.ravel(hands), *state.draw_pile[: state.draw_size], state.top]) == list(range(60))
        for seat, hand in enumerate(hands):
            assert opening.failed[seat] == (not set(opening.cards[seat].tolist()) <= {*hand, NO_GIFT})
        failures += int(opening.failed.sum())
    assert 0 < failures < 160


def test_verdicts_need_enough_trials_a_clear_sign_and_a_size_that_matters():
    judge = ClaimJudge(comparisons=1, least=1)
    means = [
        Mean(3, 1, 99),
        Mean(-3, 1, 99),
        Mean(0.3, 0.01, 99),
        Mean(0.5, 1, 99),
        Mean(30, 1, 9),
        Mean(np.nan, np.nan, 0),
    ]
    assert [judge.verdict(mean, WORDS) for mean in means] == [*WORDS, *["can't tell"] * 3]
    assert replace(judge, comparisons=100).verdict(Mean(3, 1, 99), WORDS) == "can't tell"
    assert judge.verdict(mean_from(moments(np.zeros(10)), swing=10), WORDS) == "can't tell"


def test_the_free_games_luck_is_taken_out_of_a_cost():
    luck = np.random.default_rng(1).normal(0, 10, 400)
    mean = controlled_mean(cross_products(np.column_stack([2 + luck / 2, luck])), swing=1)
    assert mean.value == pytest.approx(2)
    assert mean.variance < 1e-4


def test_the_expert_tries_point_salads_habits_unless_bots_are_chosen():
    def bots(source, **settings):
        kinds = plan_experiments(with_usual_players(saladlab.open_source(source, players=2, **settings)))
        return [kind[0].job.match.bots[0].name for kind in kinds]

    deck = deck_of([f"2/{kind}" for kind in VEGETABLES])
    assert bots("point-salad", deck=deck) == ["expert", "planner", "planner"]
    assert bots("point-salad", deck=deck, bots="planner") == ["planner"] * 3
    assert bots(saladlab.simulate("point-salad", deck=deck, players=2, games=1)) == ["planner"] * 3
    assert bots("greek-salad", bots="greedy") == ["greedy"] * 4


def test_one_seed_gives_one_guide_whatever_the_jobs(cli):
    line = "strategy greek-salad -n 300"
    rows = cli.json(f"{line} -j 1")
    assert rows == cli.json(f"{line} -j 3") != cli.json(f"{line} --seed 2")
    assert {row["players"] for row in rows["timing"]} == {2, 4}
    assert {row["phase"] for row in rows["timing"]} == set(PHASES)
    assert {"players", "pattern", "phase", "value", "low", "high"} <= set(rows["timing"][0])


def test_an_experiment_sent_to_a_worker_plays_the_same():
    for (planned,) in plan_experiments(saladlab.open_source("greek-salad", players=2, games=20)):
        task = next(planned.job.tasks())
        np.testing.assert_equal(pickle.loads(pickle.dumps(task))().tally, task().tally)


def test_precision_sets_the_usual_range(monkeypatch):
    monkeypatch.setattr("saladlab.analysis.strategy.measure.PILOT_SHARE", 0.0005)
    timing = saladlab.strategy("greek-salad", players=2, precision=8).timing
    assert 0.06 < ((timing.high - timing.low) / 2).median() <= 0.08


def test_a_deck_of_very_many_patterns_is_paired_by_family(monkeypatch):
    monkeypatch.setattr(pairs, "MOST_PATTERNS", 10)
    names = {cell.pattern for cell in pairs.Openings(match_of("greek-salad", 2)).cells}
    assert names == {"vegetable", "salt", "bowl", "chef"}


@pytest.mark.parametrize(
    ("game", "rules", "note"),
    [
        ("point-salad", "rounds=2 flip=any wild=tomato turn_order=snake", "for a single round"),
        ("point-salad", "cards_per_vegetable=1", "no card could be handed over early"),
        ("greek-salad", "hand_size=1 salt=0 bowl=0 chef=0", "no card could be handed over early"),
        ("greek-salad", "max_turns=2 draw=free play_after_draw=true", "can't tell"),
    ],
)
@pytest.mark.slow
def test_odd_rules_give_a_guide_with_no_stray_figure(cli, game, rules, note):
    options = " ".join(f"--rule {rule}" for rule in rules.split())
    printed = cli(f"strategy {game} -p 2 -n 6 --bots planner {options} --details --out out").stdout
    assert note in printed
    assert not {"nan", "inf"} & set(printed.replace("(", " ").replace(")", " ").replace("+", " ").split())


def test_a_python_bot_is_refused(cli):
    bot = f"{ROOT / 'scenarios' / 'example_bot.py'}:Hoarder"
    assert "too slow" in cli.refusal("strategy point-salad --bots", bot)


@pytest.mark.slow
def test_the_folder_has_the_charts_and_the_brief(greek):
    saladlab.save(greek, "out", brief=True)
    charts = {path.stem for path in Path("out/charts").glob("*.svg")}
    assert {"rules-of-thumb", "timing-2", "holding", "overlaps", "pairs-2", "habits"} <= charts
    assert "play a salt or chef before a vegetable" in Path("out/brief.html").read_text(encoding="utf-8")
    assert saladlab.charts.habits_chart(greek).finding.startswith("The habit")
    assert "worth more together" in saladlab.charts.pairs_chart(greek).finding
    with pytest.raises(saladlab.InputError, match="for 2 players, not 3"):
        saladlab.charts.timing_chart(greek, players=3)
