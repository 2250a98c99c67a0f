"""Random rules and decks for training the shipped expert. Most draws are the usual ones."""

from typing import Any

import numpy as np

from saladlab.bots.learned.expert import random_house_rules
from saladlab.engine.game import Config, Game
from saladlab.games.greek_salad.cards.deck import PUBLISHED_INGREDIENTS, SPECIALS, GreekSaladDeck, SaladCard

MOST_TURNS = 150  # a stalled game teaches little
SHARE_WITH_HOUSE_RULES = 0.35
SHARE_WITH_OTHER_DECK = 0.2
HOUSE_RULES: dict[str, list[Any]] = {
    "hand_size": [3, 4, 8, 9],
    "draw": ["free", "until-playable"],
    "draw_count": [2, 3],
    "play_after_draw": [True],
    "step": [0, 2],
    "new_ingredients": [True],
    "salt": [0, 8],
    "bowl": [0, 8],
    "chef": [0, 8],
    "salt_chain": [False],
    "salt_penalty": [1, 2, 3],
    "salt_stacks": [True],
    "chef_lasts": ["one-card", "one-round"],
    "chef_strict": [True],
    "special_finish": [True],
    "equal_turns": [True],
}


def random_deck(random: np.random.Generator) -> GreekSaladDeck:
    kinds = PUBLISHED_INGREDIENTS[: random.integers(4, 7)]
    most = random.integers(3, 8)
    cards = [SaladCard(kind, int(random.integers(2, 6)), kind) for kind in SPECIALS]
    for number in range(48):
        shown = sorted(random.choice(len(kinds), size=random.integers(1, 5), replace=False))
        amounts = tuple((kinds[index], int(random.integers(1, most + 1))) for index in shown)
        cards.append(SaladCard(f"card-{number}", 1, "vegetable", amounts))
    return GreekSaladDeck(kinds, tuple(cards), "random")


def training_config(game: Game, players: int, random: np.random.Generator) -> Config:
    rules = random_house_rules(HOUSE_RULES, random) if random.random() < SHARE_WITH_HOUSE_RULES else {}
    deck = random_deck(random) if random.random() < SHARE_WITH_OTHER_DECK else game.read_deck()
    rules["max_turns"] = MOST_TURNS
    return Config(game, players, game.rules.for_table(game.rules.read(rules), players), deck)
