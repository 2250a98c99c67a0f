"""The learned bot: its arithmetic, its learning and its play."""

import sys
from dataclasses import replace

import numpy as np
import pytest
from support import BOTH_GAMES, COMMAND, assert_same_tables, match_of, played, run

import saladlab
from saladlab.bots.learned.learner import Batch, ForwardPass
from saladlab.bots.learned.network import SLOTS, add_position, evaluate
from saladlab.bots.learned.samples import SAMPLE, set_td_targets
from saladlab.bots.learned.training import Trainer
from saladlab.bots.learned.weights import NetworkMemory, untrained
from saladlab.errors import InputError
from saladlab.games import get_game

EXPERTS = {game: get_game(game).evaluators["expert"] for game in BOTH_GAMES}
SHAPE = EXPERTS["point-salad"].shape


def random_weights(random):
    return {name: random.normal(0, 0.15, size).astype(np.float32) for name, size in SHAPE.arrays.items()}


def random_batch(random, size=7):
    def numbers(*lengths):
        return random.normal(size=(size, *lengths)).astype(np.float32)

    items = numbers(SHAPE.most_items, SHAPE.size("item"))
    others = numbers(SHAPE.most_others, SHAPE.size("other"))
    counts = [random.integers(0, most + 1, size) for most in (SHAPE.most_items, SHAPE.most_others)]
    return Batch(numbers(SHAPE.size("table")), items, others, *counts, numbers(SLOTS), np.full((size, SLOTS), 0.25))


def outputs_in_play(weights, batch, run_network):
    network_memory = NetworkMemory(SHAPE, weights)
    network, arrays = network_memory.records[0], network_memory.arrays
    for index, (items, others) in enumerate(zip(batch.item_counts, batch.other_counts, strict=True)):
        add_position(network, items, others)
        arrays["table_inputs"][index] = batch.tables[index]
        arrays["item_code_inputs"][network.items.first[index] :][:items] = batch.items[index, :items]
        arrays["other_inputs"][network.others.first[index] :][:others] = batch.others[index, :others]
    run_network(network, 2)
    return arrays["head_outputs"][: len(batch.tables), :SLOTS].copy()


def test_the_vector_code_gives_the_bits_of_plain_python_and_the_numbers_of_the_learner():
    random = np.random.default_rng(1)
    weights, batch = random_weights(random), random_batch(random)
    outputs = outputs_in_play(weights, batch, evaluate)
    assert outputs.tobytes() == outputs_in_play(weights, batch, evaluate.py_func).tobytes()
    np.testing.assert_allclose(outputs, ForwardPass(weights, batch).outputs, rtol=1e-3, atol=1e-4)


def test_gradients_agree_with_small_changes():
    random = np.random.default_rng(2)
    weights, batch = random_weights(random), random_batch(random)
    for name, gradient in ForwardPass(weights, batch).gradients(batch.targets).items():
        step = 2e-3 * gradient / np.linalg.norm(gradient)
        up, down = (ForwardPass(weights | {name: weights[name] + sign * step}, batch).outputs for sign in (1, -1))
        assert ((up - down) * batch.targets).sum() == pytest.approx(2 * (gradient * step).sum(), rel=0.05), name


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
        return trainer

    one, other = trained(), trained()
    assert all(np.array_equal(one.weights[name], other.weights[name]) for name in one.weights)
    samples = one.replay_buffer.take(np.arange(one.seen))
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


@pytest.mark.parametrize("number", range(1, 5))
def test_the_last_cards_are_solved_exactly(number):
    position = saladlab.deal("point-salad", number)
    while position.state.cards_left > 7:
        position = position.after(position.choose("planner"))
    exact = {move: lead_of(final_scores(position.after(move)), position.seat) for move in position.moves()}
    assert position.values("expert") == exact
    assert exact[position.choose("expert")] == max(exact.values())
