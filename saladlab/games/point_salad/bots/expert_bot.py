"""Point Salad's expert as an evaluator: its settings, and the parts of its workspace that are fixed for a game."""

from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from saladlab.bots.bot import Bot
from saladlab.bots.learned.expert import PLANNER, Expert, NetworkInTraining
from saladlab.bots.learned.integer_weights import value_memory
from saladlab.bots.learned.model import network_for
from saladlab.bots.learned.policy_weights import policy_memory
from saladlab.bots.records import MOVE_BUFFER
from saladlab.engine.game import Columns, Config
from saladlab.engine.jit import Record
from saladlab.engine.pointers import code_address, memory_address
from saladlab.engine.position import Position
from saladlab.errors import InputError
from saladlab.games.point_salad.bots import planner_bot
from saladlab.games.point_salad.bots.ending import DEPTH, ENDING, solve
from saladlab.games.point_salad.bots.expert import rate_expertly
from saladlab.games.point_salad.bots.features import POINTS, SHAPE
from saladlab.games.point_salad.bots.training_configs import training_config
from saladlab.games.point_salad.bots.workspace import MOST_FEATURE, WORKSPACE
from saladlab.games.point_salad.rules.clauses import COMPOSED, MajorityTies
from saladlab.games.point_salad.rules.flow import add_point_card
from saladlab.games.point_salad.rules.forms import Form
from saladlab.games.point_salad.rules.state import KEEP, EmptyPile

SORTS = {Form.PER_VEGETABLE: 0, Form.SET: 1, Form.PARITY: 2, Form.MOST: 3, Form.FEWEST: 3, COMPOSED: 4}
OTHER_SORT = 5
MOST_TRIED_HAND = 20
COMPOSED_MICROSECONDS = 70.0  # for each position encoded, with a whole deck of composed cards


class ShortlistSize(NamedTuple):
    most: int  # of the policy network's moves, or 0 where the planner picks them
    gap: float  # in logits, from the first to the last, as a round ends
    positions: float  # that a decision encodes, roughly


PLANNERS_SHORTLIST = ShortlistSize(0, 0.0, 7.0)
DUEL_SHORTLIST = ShortlistSize(5, 6.0, 3.2)
CROWD_SHORTLIST = ShortlistSize(3, 3.2, 2.4)
CAUTIOUS_SHORTLIST = ShortlistSize(6, 10.0, 4.5)  # for cards unlike the printed ones, of which the policy saw fewer


class PointSaladExpert(Expert):
    """Its features come from the planner's appraisal, so new planner weights call for a new model."""

    rate = staticmethod(rate_expertly)
    training_config = staticmethod(training_config)
    revision = 3
    options = ("model", "shortlist")
    shape = SHAPE
    workspace_dtype = WORKSPACE
    model_file = Path(__file__).with_name("expert.npz")
    noise = 0.3 / POINTS
    td_lambda = 0.65
    exploration = 0.15
    judges = True
    planner = planner_bot.Planner()

    def temperature(self, config: Config) -> float:
        return float(config.setup[0].unit)

    def microseconds(self, bot: Bot, config: Config) -> float:
        each = 2.2 + 0.7 * config.players + COMPOSED_MICROSECONDS * planner_bot.composed_share(config)
        ending = 5.0 if config.players == 2 else 1.0
        return ending + self.shortlist(bot, config).positions * each

    def shortlist(self, bot: Bot, config: Config) -> ShortlistSize:
        setup = config.setup[0]
        if bot.shortlist:
            return ShortlistSize(bot.shortlist, np.inf, 1 + bot.shortlist if bot.shortlist > 1 else 1)
        if not self.policy(bot, config) or setup.rule_points or setup.rule_ends:
            return PLANNERS_SHORTLIST
        if _unprinted_cards(config).any():
            return CAUTIOUS_SHORTLIST
        return DUEL_SHORTLIST if config.players == 2 else CROWD_SHORTLIST

    def behaviour(self, bot: Bot, config: Config) -> list[Any]:
        planner = self.planner.behaviour(PLANNER, config)
        return [*super().behaviour(bot, config), planner_bot.PROJECTION_REVISION, planner]

    def prepare(self, workspace: Any, bot: Bot, config: Config, stop: np.ndarray) -> list[np.ndarray]:
        setup = config.setup[0]
        worlds = np.zeros(2 + DEPTH, config.game.records.state)
        workspace.worlds = memory_address(worlds)
        workspace.ending.worlds = memory_address(worlds[2:])
        workspace.ending.solve = code_address(solve, worlds.dtype, setup.dtype, ENDING, MOVE_BUFFER, int, int)
        planner = self.planner.seat(PLANNER, config, stop, workspace.ending.planner)
        projected = _unprinted_cards(config)
        for context in (workspace.smooth, workspace.exact):
            context.weights = planner[0][0].weights
            planner_bot.prepare_context(context, config, projected)
        workspace.has_plain_deck = not projected.any()
        workspace.exact.urgency = 1.0
        workspace.exact.spread = 0.01
        workspace.per_point = 1 / (POINTS * setup.unit)
        workspace.hand_limit = _tried_hand_limit(config) if setup.rule_moves else setup.hand_limit
        _encode_cards(workspace, config)
        _encode_rules(workspace.blank_table, setup)
        return [worlds, *planner, *self._prepare_policy(workspace, bot, config)]

    def _prepare_policy(self, workspace: Any, bot: Bot, config: Config) -> list[np.ndarray]:
        """A model that has a policy network plays both of its networks in fixed point."""
        weights = self.policy(bot, config)
        if bot.shortlist and not weights:
            raise InputError(
                f"bot {bot.name}: its model has no policy network for {config.players} players. "
                "Leave out shortlist, or train the model further."
            )
        policy = policy_memory(self.shape, weights)
        values = self.model(bot, config.game).networks[network_for(config.players)] if weights else None
        integers = value_memory(self.shape, values)
        workspace.integers = memory_address(integers.records)
        workspace.policy = memory_address(policy.records)
        if isinstance(bot.weights, NetworkInTraining):
            workspace.decision_log = memory_address(bot.weights.decision_log)
        workspace.most_valued, workspace.widest_gap, _ = self.shortlist(bot, config)
        return [policy.records, *policy.arrays.values(), integers.records, *integers.arrays.values()]

    def results(self, seats: Columns, players: int) -> np.ndarray:
        scores = (seats["score"] + 0.5 * (seats["win"] > 0)).reshape(-1, players)
        return scores - scores.mean(axis=1, keepdims=True)


def _unprinted_cards(config: Config) -> np.ndarray:
    """Whether each card is composed, or has larger numbers than the printed ones."""
    setup = config.setup[0]
    return (setup.form[: setup.cards] == COMPOSED) | planner_bot.outsized_cards(config)


def _tried_hand_limit(config: Config) -> int:
    """The hand limit that a rule file sets, found by adding point cards to a hand until no more may be taken."""
    states = Position.dealt(config, seed=1).states
    state, setup = states[0], config.setup[0]
    with suppress(InputError):  # the rule was not written for such a hand
        while (held := int(state.hand_size[0])) <= MOST_TRIED_HAND:
            if min(Position(config, states).codes()) >= KEEP:
                return held
            add_point_card(state, setup, 0, held % setup.cards)
    return 0


def _encode_cards(workspace: Record, config: Config) -> None:
    setup = config.setup[0]
    cards = int(setup.cards)
    forms = setup.form[:cards]
    workspace.card_sort[:cards] = [SORTS.get(form, OTHER_SORT) for form in forms.tolist()]
    workspace.card_size[:cards] = np.minimum(planner_bot.card_sizes(config) * workspace.per_point / 2, MOST_FEATURE)
    reads = setup.reads[:cards, None] >> np.arange(workspace.pull.shape[1]) & 1
    for_sets = reads * np.where(forms == Form.SET, workspace.smooth.points_each[:cards], 0)[:, None]
    pull = (setup.rates[:cards] + for_sets) * workspace.per_point * 2
    workspace.pull[:cards] = np.clip(pull, -MOST_FEATURE, MOST_FEATURE)
    cards_of_sort = np.bincount(workspace.card_sort[:cards], minlength=OTHER_SORT)
    workspace.blank_table.deck = 2 * cards_of_sort[[0, 1, 3, 4]] / cards


def _encode_rules(table: Record, setup: Record) -> None:
    table.rules = [
        setup.flip > 0,
        setup.flip > 1,
        setup.take_size == 1,
        setup.take_size == 3,
        setup.take_fewer,
        setup.snake,
        setup.rotating,
        setup.equal_turns,
        setup.majority_ties != MajorityTies.SCORE,
        setup.zero_is_even,
        setup.empty_pile != EmptyPile.SPLIT,
        setup.piles - 3,
        setup.rows - 2,
        (setup.kinds - 6) / 2,
    ]
