"""Setting Point Salad's expert up for a table."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from saladlab.bots.bot import Bot
from saladlab.bots.learned.expert import Expert
from saladlab.engine.game import Columns, Config, Game
from saladlab.engine.jit import Record
from saladlab.engine.pointers import memory_address
from saladlab.engine.position import Position
from saladlab.errors import InputError
from saladlab.games.point_salad.bots.card_notes import card_sizes, composed_share, note_cards, outsized_cards
from saladlab.games.point_salad.bots.ending import DEPTH
from saladlab.games.point_salad.bots.expert import rate_expertly
from saladlab.games.point_salad.bots.features import POINTS, SHAPE
from saladlab.games.point_salad.bots.mind import MIND, MOST_FEATURE
from saladlab.games.point_salad.bots.planner_bot import PROSPECTS_REVISION, Planner
from saladlab.games.point_salad.bots.practice import practice
from saladlab.games.point_salad.rules.clauses import COMPOSED, MajorityTies
from saladlab.games.point_salad.rules.flow import add_point_card
from saladlab.games.point_salad.rules.forms import Form
from saladlab.games.point_salad.rules.state import KEEP, EmptyPile

PLANNER = Bot("planner")
SORTS = {Form.PER_VEGETABLE: 0, Form.SET: 1, Form.PARITY: 2, Form.MOST: 3, Form.FEWEST: 3, COMPOSED: 4}
OTHER_SORT = 5
MOST_TRIED_HAND = 20
DUEL_MICROSECONDS = 48.0  # with more takes to try, and a deeper ending
COMPOSED_MICROSECONDS = 500.0


class PointSaladExpert(Expert):
    """Its features come from the planner's appraisal, so new planner weights call for a new model."""

    rate = staticmethod(rate_expertly)
    shape = SHAPE
    mind = MIND
    model_file = Path(__file__).with_name("expert.npz")
    noise = 0.3 / POINTS
    trust = 0.65
    exploration = 0.15
    judges = True
    planner = Planner()

    def temperature(self, config: Config) -> float:
        return float(config.setup[0].unit)

    def microseconds(self, bot: Bot, config: Config) -> float:
        usual = DUEL_MICROSECONDS if config.players == 2 else 30.0 + 2.5 * config.players
        return usual + COMPOSED_MICROSECONDS * composed_share(config)

    def behaviour(self, bot: Bot, config: Config) -> list[Any]:
        return [*super().behaviour(bot, config), PROSPECTS_REVISION, self.planner.behaviour(PLANNER, config)]

    def prepare(self, mind: Any, config: Config, stop: np.ndarray) -> list[np.ndarray]:
        setup = config.setup[0]
        worlds = np.zeros(2 + DEPTH, config.game.records.state)
        mind.worlds = memory_address(worlds)
        mind.ending.worlds = memory_address(worlds[2:])
        planner = self.planner.seat(PLANNER, config, stop, mind.ending.planner)
        by_score = (setup.form[: setup.cards] == COMPOSED) | outsized_cards(config)
        for notes in (mind.smooth, mind.exact):
            notes.weights = planner[0][0].weights
            note_cards(notes, config, by_score)
        mind.exact.urgency = 1.0
        mind.exact.spread = 0.01
        mind.per_point = 1 / (POINTS * setup.unit)
        mind.hand_limit = _tried_hand_limit(config) if setup.rule_moves else setup.hand_limit
        _describe_cards(mind, config)
        _describe_rules(mind.blank_table, setup)
        return [worlds, *planner]

    def results(self, seats: Columns, players: int) -> np.ndarray:
        scores = (seats["score"] + 0.5 * (seats["win"] > 0)).reshape(-1, players)
        return scores - scores.mean(axis=1, keepdims=True)

    def practice(self, game: Game, players: int, random: np.random.Generator) -> Config:
        return practice(game, players, random)


def _tried_hand_limit(config: Config) -> int:
    """A rule file may set one too: find with how many point cards a player at the opening can take no more."""
    states = Position.dealt(config, seed=1).states
    state, setup = states[0], config.setup[0]
    with suppress(InputError):  # the rule was not written for such a hand
        while (held := int(state.hand_size[0])) <= MOST_TRIED_HAND:
            if min(Position(config, states).codes()) >= KEEP:
                return held
            add_point_card(state, setup, 0, held % setup.cards)
    return 0


def _describe_cards(mind: Record, config: Config) -> None:
    setup = config.setup[0]
    cards = int(setup.cards)
    forms = setup.form[:cards]
    mind.card_sort[:cards] = [SORTS.get(form, OTHER_SORT) for form in forms.tolist()]
    mind.card_size[:cards] = np.minimum(card_sizes(config) * mind.per_point / 2, MOST_FEATURE)
    reads = setup.reads[:cards, None] >> np.arange(mind.pull.shape[1]) & 1
    for_sets = reads * np.where(forms == Form.SET, mind.smooth.points_each[:cards], 0)[:, None]
    mind.pull[:cards] = np.clip((setup.rates[:cards] + for_sets) * mind.per_point * 2, -MOST_FEATURE, MOST_FEATURE)
    mind.blank_table.deck = 2 * np.bincount(mind.card_sort[:cards], minlength=OTHER_SORT)[[0, 1, 3, 4]] / cards


def _describe_rules(table: Record, setup: Record) -> None:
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
