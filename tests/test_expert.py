"""The learned bot: its arithmetic, its learning and its play."""

import sys
from dataclasses import replace
from functools import partial

import llvmlite.binding as llvm
import numba
import numpy as np
import pytest
from support import BOTH_GAMES, COMMAND, DATA, assert_same_tables, match_of, played, run

import saladlab
from saladlab.bots.learned.integer_network import INTEGER_NETWORK, evaluate_in_integers
from saladlab.bots.learned.integer_weights import value_memory
from saladlab.bots.learned.learner import Batch, ForwardPass
from saladlab.bots.learned.network import NETWORK, SLOTS, add_position, evaluate
from saladlab.bots.learned.policy_learner import PolicyBatch, PolicyPass
from saladlab.bots.learned.policy_network import POLICY, write_logits
from saladlab.bots.learned.policy_weights import policy_arrays, policy_memory, untrained_policy
from saladlab.bots.learned.sampler import Sampler
from saladlab.bots.learned.samples import SAMPLE, set_td_targets
from saladlab.bots.learned.training import Trainer
from saladlab.bots.learned.weights import NetworkMemory, untrained
from saladlab.engine.jit import OPTIONS
from saladlab.errors import InputError
from saladlab.games import get_game
from saladlab.games.point_salad.bots.ending import is_within_reach

RELEASED_MODEL = DATA / "second-release" / "point-salad.npz"
EXPERTS = {game: get_game(game).evaluators["expert"] for game in BOTH_GAMES}
SHAPE = EXPERTS["point-salad"].shape


def random_weights(random, arrays=SHAPE.arrays):
    return {name: random.normal(0, 0.15, size).astype(np.float32) for name, size in arrays.items()}


def random_batch(random, size=7):
    def numbers(*lengths):
        return random.normal(size=(size, *lengths)).astype(np.float32)

    items = numbers(SHAPE.most_items, SHAPE.size("item"))
    others = numbers(SHAPE.most_others, SHAPE.size("other"))
    counts = [random.integers(0, most + 1, size) for most in (SHAPE.most_items, SHAPE.most_others)]
    return Batch(numbers(SHAPE.size("table")), items, others, *counts, numbers(SLOTS), np.full((size, SLOTS), 0.25))


def batched(weights, batch):
    network_memory = NetworkMemory(SHAPE, weights)
    network, arrays = network_memory.records[0], network_memory.arrays
    for index, (items, others) in enumerate(zip(batch.item_counts, batch.other_counts, strict=True)):
        add_position(network, items, others)
        arrays["table_inputs"][index] = batch.tables[index]
        arrays["item_code_inputs"][network.items.first[index] :][:items] = batch.items[index, :items]
        arrays["other_inputs"][network.others.first[index] :][:others] = batch.others[index, :others]
    return network_memory


def outputs_in_play(weights, batch, run_network):
    network_memory = batched(weights, batch)
    run_network(network_memory.records[0], 2)
    return network_memory.arrays["head_outputs"][: len(batch.tables), :SLOTS].copy()


def test_the_vector_code_gives_the_bits_of_plain_python_and_the_numbers_of_the_learner():
    random = np.random.default_rng(1)
    weights, batch = random_weights(random), random_batch(random)
    outputs = outputs_in_play(weights, batch, evaluate)
    assert outputs.tobytes() == outputs_in_play(weights, batch, evaluate.py_func).tobytes()
    np.testing.assert_allclose(outputs, ForwardPass(weights, batch).outputs, rtol=1e-3, atol=1e-4)


def decisions(players=3, games=2, **rules):
    expert, game = EXPERTS["point-salad"], get_game("point-salad")
    sampler = Sampler(expert, expert.shipped_model(game).networks["few"], 0, 5000)
    return sampler.play_for_policy(match_of(game.name, players, **rules), np.random.default_rng(1), games)


def shipped_policy():
    return EXPERTS["point-salad"].shipped_model(get_game("point-salad")).networks["few_policy"]


def logits_in_play(weights, sample, run_policy):
    memory, inputs = policy_memory(SHAPE, weights), batched(random_weights(np.random.default_rng(1)), sample)
    policy, moves = memory.records[0], np.count_nonzero(sample.codes)
    policy.codes[:moves], policy.ratings[:moves] = sample.codes[0, :moves], sample.ratings[0, :moves]
    run_policy(policy, inputs.records[0], moves)
    return policy.logits[:moves].copy()


@pytest.mark.parametrize("rules", [{}, {"piles": 5, "take": 3}])
def test_the_integer_code_gives_the_bits_of_plain_python_and_nearly_the_logits_of_the_learner(rules):
    weights, batch = shipped_policy(), decisions(**rules)
    for number in range(0, 20, 4):
        sample = batch.take([number])
        logits = logits_in_play(weights, sample, write_logits)
        assert logits.tobytes() == logits_in_play(weights, sample, write_logits.py_func).tobytes()
        np.testing.assert_allclose(logits, PolicyPass(weights, sample).logits[0, : len(logits)], atol=0.15)


def test_the_value_network_in_integers_gives_the_bits_of_plain_python_and_nearly_the_floats():
    weights = EXPERTS["point-salad"].shipped_model(get_game("point-salad")).networks["few"]
    batch, memory = decisions().take(np.arange(7)), value_memory(SHAPE, weights)
    outputs, plain = (
        outputs_in_play(weights, batch, partial(function, memory.records[0]))
        for function in (evaluate_in_integers, evaluate_in_integers.py_func)
    )
    assert outputs.tobytes() == plain.tobytes()
    np.testing.assert_allclose(outputs, outputs_in_play(weights, batch, evaluate), atol=0.01)


def test_numbers_too_large_for_the_integer_code_give_the_same_bits_too():
    weights = {name: 100 * values for name, values in shipped_policy().items()}
    sample = decisions().take([5])
    sample = replace(sample, tables=1000 * sample.tables)
    with np.errstate(over="ignore"):
        plain = logits_in_play(weights, sample, write_logits.py_func)
    assert logits_in_play(weights, sample, write_logits).tobytes() == plain.tobytes()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("function", "records", "instruction"),
    [
        (evaluate, [NETWORK], "fmla"),
        (evaluate_in_integers, [INTEGER_NETWORK, NETWORK], "smlal"),
        (write_logits, [POLICY, NETWORK], "smlal"),
    ],
)
def test_the_vector_code_compiles_for_arm(function, records, instruction):
    fresh = numba.njit(**OPTIONS)(function.py_func)
    signature = (*map(numba.from_dtype, records), numba.int64)
    fresh.compile(signature)
    code = fresh.inspect_llvm(signature)
    assert "llvm.x86" not in code
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple("aarch64-unknown-linux-gnu").create_target_machine()
    module = llvm.parse_assembly(code)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    assert instruction in machine.emit_assembly(module).replace("smull", "smlal")


def assert_gradients_agree_with_small_changes(weights, gradients, loss):
    assert gradients.keys() == weights.keys()
    for name, gradient in gradients.items():
        step = 2e-3 * gradient / np.linalg.norm(gradient)
        up, down = (loss(weights | {name: weights[name] + sign * step}) for sign in (1, -1))
        assert up - down == pytest.approx(2 * (gradient * step).sum(), rel=0.05), name


def test_gradients_agree_with_small_changes():
    random = np.random.default_rng(2)
    weights, batch = random_weights(random), random_batch(random)
    gradients = ForwardPass(weights, batch).gradients(batch.targets)
    assert_gradients_agree_with_small_changes(
        weights, gradients, lambda changed: (ForwardPass(changed, batch).outputs * batch.targets).sum()
    )


def test_the_policys_gradients_agree_with_small_changes():
    random = np.random.default_rng(2)
    weights, inputs = random_weights(random, policy_arrays(SHAPE)), list(vars(random_batch(random)).values())[:5]
    ratings, slopes = random.normal(size=(2, 7, 5)).astype(np.float32)
    batch = PolicyBatch(*inputs, random.integers(1, 1 << 42, (7, 5)), ratings, slopes)
    assert_gradients_agree_with_small_changes(
        weights,
        PolicyPass(weights, batch).gradients(slopes),
        lambda changed: (PolicyPass(changed, batch).logits * slopes).sum(),
    )


def agreement(policy, batch):
    return np.mean(PolicyPass(policy, batch).logits.argmax(axis=1) == batch.targets.argmax(axis=1))


def test_the_shipped_policy_mostly_picks_the_value_networks_move():
    assert agreement(shipped_policy(), decisions(4, 20)) > 0.6


def test_self_play_teaches_the_policy():
    expert, config = EXPERTS["point-salad"], match_of("point-salad", 3)
    values = expert.shipped_model(config.game).networks["few"]
    policy = untrained_policy(SHAPE, values, np.random.default_rng(1))
    trainer = Trainer(expert, values, lambda: config, 1, policy)
    for _ in range(12):
        trainer.step(0.004, warm_up=0)
    unseen = decisions(3, 20)
    assert agreement(trainer.policy.weights, unseen) > agreement(policy, unseen) + 0.1


def test_a_noisy_choice_is_not_held_against_the_positions_before_it():
    samples = np.zeros(3, SAMPLE)
    samples["chosen"]["seats"] = [1, 2, 1]
    samples["best"][2, 0], samples["chosen"]["value"][2, 0] = 0.9, 0.2
    set_td_targets(samples, np.array([3]), np.array([[0.0, 1.0]]), 0.5)
    assert samples["target"][[0, 1, 2], [0, 1, 0]].tolist() == pytest.approx([0.9 + 0.5 * (0 - 0.2), 1, 0])


def test_nothing_is_learned_from_the_value_of_a_seat_that_shares_its_slot():
    samples = np.zeros(2, SAMPLE)
    samples["chosen"]["seats"] = 7
    samples["chosen"]["slot"][:, :3] = [0, 2, 2]
    samples["best"][1, :3] = samples["chosen"]["value"][1, :3] = 10
    set_td_targets(samples, np.array([2]), np.zeros((1, 3)), 0.5)
    assert samples["target"][0, :3].tolist() == [5, 0, 0]


@pytest.mark.parametrize("game", BOTH_GAMES)
def test_self_play_learns_and_repeats_with_its_seed(game):
    expert, config = EXPERTS[game], match_of(game, 3)

    def trained():
        trainer = Trainer(expert, untrained(expert.shape, np.random.default_rng(1)), lambda: config, seed=1)
        for _ in range(3):
            trainer.step(0.01, warm_up=0)
        return trainer.value

    one, other = trained(), trained()
    assert all(np.array_equal(one.weights[name], other.weights[name]) for name in one.weights)
    samples = one.buffer.take(np.arange(one.seen))
    errors = ForwardPass(one.weights, samples).outputs - samples.targets
    assert (errors**2 * samples.shares).sum() < (samples.targets**2 * samples.shares).sum()


@pytest.mark.parametrize("game", BOTH_GAMES)
def test_training_configs_vary_and_are_nearly_all_playable(game):
    configs = [EXPERTS[game].training_config(get_game(game), 3, np.random.default_rng(seed)) for seed in range(40)]
    refused = 0
    for config in configs:
        try:
            _ = config.setup
        except InputError:
            refused += 1
    assert refused < 4
    assert min(len({config.rules for config in configs}), len({config.deck for config in configs})) > 4


@pytest.mark.parametrize("game", BOTH_GAMES)
def test_card_ids_mean_nothing_to_it(game):
    scenario = saladlab.open_source(game, players=3, games=10, bots="expert")
    cards = [replace(card, id=f"x{900 - number}") for number, card in enumerate(scenario.deck.cards)]
    renamed = replace(scenario, deck=replace(scenario.deck, cards=tuple(cards)))
    assert saladlab.simulate(renamed).turns.move_code.tolist() == saladlab.simulate(scenario).turns.move_code.tolist()


@pytest.mark.slow
@pytest.mark.parametrize("game", BOTH_GAMES)
def test_a_processor_without_vector_instructions_plays_the_same_games(game):
    generic = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    run(*COMMAND, "simulate", game, "-p", "2,5", "-n", "40", "--bots", "expert", "--out", "generic", **generic)
    assert_same_tables(saladlab.load("generic"), saladlab.simulate(game, players="2,5", games=40, bots="expert"))


def test_the_shipped_weights_are_small_and_need_no_learning_framework():
    assert sum(expert.model_file.stat().st_size for expert in EXPERTS.values()) < 3e6
    code = "import sys, saladlab.bots.learned.training; print(*sys.modules)"
    assert not {"torch", "jax", "tensorflow"} & set(run(sys.executable, "-c", code).stdout.split())


@pytest.mark.parametrize(
    ("game", "bot", "rival", "settings", "least"),
    [
        ("point-salad", "expert", "planner", {"players": 2, "games": 400}, 0.68),
        ("point-salad", "expert", "planner", {"players": 4, "games": 600}, 0.31),
        ("point-salad", "expert", "planner", {"players": 2, "games": 400, "preset": "printed"}, 0.6),
        ("point-salad", "expert", "planner", {"players": 6, "games": 600}, 1 / 6),
        ("point-salad", "expert:shortlist=1", "planner", {"players": 2, "games": 600}, 0.66),
        ("point-salad", "planner", "casual", {"players": 2, "games": 1000}, 0.6),
        ("point-salad", "casual", "random", {"players": 2, "games": 400}, 0.95),
        ("greek-salad", "expert", "planner", {"players": 2, "games": 16_000}, 0.505),
        ("greek-salad", "planner", "casual", {"players": 2, "games": 20_000}, 0.505),
        ("greek-salad", "casual", "random", {"players": 2, "games": 10_000}, 0.55),
    ],
)
@pytest.mark.slow
def test_the_ladder_of_believable_players(game, bot, rival, settings, least):
    assert saladlab.skill(game, bots=[rival, bot], **settings).skill.low[0] > least


@pytest.mark.parametrize("game", BOTH_GAMES)
def test_a_casual_player_errs_but_only_between_close_moves(game):
    config = match_of(game, 3)
    rating_noise, losses = get_game(game).evaluators["casual"].rating_noise(config), []
    for number in range(1, 9):
        position = saladlab.deal(game, number, players=3)
        while not position.over:
            values, move = position.values("casual"), position.choose("casual", seed=number)
            losses.append(max(values.values()) - values[move])
            position = position.after(move)
    assert 0.03 < np.mean(np.array(losses) > 0) < 0.6
    assert max(losses) < 2 * rating_noise


def test_casual_players_leave_each_other_more_points_than_planners_do():
    casual, planner = (
        played("point-salad", 2, 500, bot, flip="once").seats.score.mean() for bot in ("casual", "planner")
    )
    assert casual > planner + 3


def final_scores(position):
    """By plain search: each seat's final score when every seat plays for its own lead."""
    if position.over:
        return [player.score + 0.5 * (player.seat in position.winners) for player in position.view().players]
    endings = [final_scores(position.after(move)) for move in position.moves()]
    return max(endings, key=lambda scores: lead_of(scores, position.seat))


def lead_of(scores, seat):
    return scores[seat - 1] - max(scores[: seat - 1] + scores[seat:])


def ending_of(number, cards, **settings):
    position = saladlab.deal("point-salad", number, **settings)
    while position.state.cards_left > cards or not is_within_reach(position.state, position.config.setup[0]):
        position = position.after(position.choose("planner"))
    return position


@pytest.mark.parametrize("number", range(1, 4))
@pytest.mark.parametrize(
    ("players", "rules"), [(2, {}), (4, {}), (2, {"turn_order": "snake"}), (2, {"empty_pile": "bottom", "take": 3})]
)
def test_the_last_cards_are_solved_exactly(number, players, rules):
    position = ending_of(number, 7, players=players, rules=rules)
    exact = {move: lead_of(final_scores(position.after(move)), position.seat) for move in position.moves()}
    assert position.values("expert") == exact
    assert exact[position.choose("expert")] == max(exact.values())


@pytest.mark.parametrize("rules", [{}, {"turn_order": "rotating"}, {"rounds": 2}, {"take_fewer": True, "piles": 2}])
def test_pruning_and_remembering_keep_the_longest_endings_exact(rules):
    """Each move's lead must be the best of the leads one move later, where another search begins afresh."""
    for number in range(1, 13):
        position = ending_of(number, 9, players=2, rules=rules)
        leads = position.values("expert")
        assert leads[position.choose("expert")] == max(leads.values())
        for move, lead in leads.items():
            after = position.after(move)
            assert lead == max(after.values("expert").values()) * (1 if after.seat == position.seat else -1)


def test_the_shortlist_option_sets_how_many_moves_are_valued():
    same_as_thorough = dict.fromkeys(("expert:shortlist=1", "expert", "expert:shortlist=20"), 0)
    for number in range(1, 41):
        position = saladlab.deal("point-salad", number, players=4)
        for _ in range(6):
            position = position.after(position.choose("planner"))
        values = position.values("expert")
        for bot in same_as_thorough:
            same_as_thorough[bot] += values[position.choose(bot)] == pytest.approx(max(values.values()), abs=0.03)
    alone, usual, every = same_as_thorough.values()
    assert 15 < alone < usual <= every == 40


@pytest.mark.parametrize(
    ("game", "bot", "cause"),
    [
        *[("point-salad", f"expert:shortlist={moves}", "from 1 to 20") for moves in ("0", "21", "1.5", "few")],
        ("point-salad", "planner:shortlist=1", "only expert takes shortlist"),
        ("point-salad", f"expert:shortlist=1:model={RELEASED_MODEL}", "no policy network"),
        ("greek-salad", "expert:shortlist=1", "unknown option"),
    ],
)
def test_a_shortlist_that_cannot_be_played_is_refused(cli, game, bot, cause):
    assert cause in cli.refusal(f"seats {game} --bots", bot)
