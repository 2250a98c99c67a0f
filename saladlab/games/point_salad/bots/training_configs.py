"""Random rules and decks for training the shipped expert. Most draws are the usual ones."""

from dataclasses import replace
from typing import Any

import numpy as np

from saladlab.bots.learned.expert import random_house_rules
from saladlab.engine.game import Config, Game
from saladlab.games.point_salad.cards.deck import PointCard, PointSaladDeck
from saladlab.games.point_salad.cards.parser import parse_condition

KINDS = ("beet", "kale", "leek", "pea", "yam", "okra", "corn", "fig")
SHARE_WITH_FLIP = 0.3
SHARE_WITH_HOUSE_RULES = 0.15
SHARE_WITH_OTHER_DECK = 0.22
HOUSE_RULES: dict[str, list[Any]] = {
    "flip": ["any"],
    "empty_pile": ["bottom", "stay"],
    "cards_per_vegetable": [5, 8, 10, 14],
    "piles": [2, 4, 5],
    "market_rows": [1, 3],
    "take": [1, 3],
    "take_fewer": [True],
    "turn_order": ["snake", "rotating"],
    "equal_turns": [True],
    "majority_ties": ["nobody", "split"],
    "zero_is_even": [True],
    "starting_cards": [1, 2],
    "starting_vegetables": [1, 3],
    "hand_limit": [2, 3, 4, 6],
}
# A, B and C stand for kinds; few, some and many for points.
PRINTED_FORMS = (
    "{few}/{A}", "{few}/{A}, {few}/{B}", "{few}/{A}, -{few}/{B}", "{few}/{A}, {few}/{B}, -{few}/{C}",
    "{some}/{A}, -{few}/{B}, -{few}/{C}", "{A} + {A} = {some}", "{A} + {B} = {some}", "{A} + {A} + {A} = {many}",
    "{A} + {B} + {C} = {many}", "{A} + {A} + {B} = {many}", "complete set = {many}", "most {A} = {many}",
    "fewest {A} = {some}", "most total = {many}", "fewest total = {some}", "{A}: even = {many}, odd = {few}",
    "{A}: even = {few}, odd = {some}", "{some}/missing type", "{some}/type with {count}+", "flat = {some}",
)  # fmt: skip
NEW_FORMS = (
    "at least {count} {A} = {many}", "at least {large} {A} or {B} = {many}", "at most 1 {A} = {some}",
    "exactly {count} {A} = {many}", "no {A} = {many}", "at least {count} types = {some}",
    "{A}: 1, 3, 6, 10, 15", "{A}: {some}, {few}, {many}", "types: 0, 1, 3, {some}, {many}",
    "more {A} than {B} = {some}", "more {A} than {A} of next = {many}", "second most {A} = {many}",
    "any {count} of a kind = {some}", "{some}/{A} max {many}", "{A} + {B} = {some} max 15", "{few}/point card",
    "{few}/{A} of next", "{few}/{A} of previous, -1/{B}", "{few}/{A} or {B}", "most {A} or {B} = {many}",
    "fewest point cards = {many}", "total: even = {some}, odd = {few}", "{few}/{A}; no {B} = {some}",
    "most {A} = {some}; 1/{B}", "{A} + {B} = {some}; at least {count} {C} = {some}",
)  # fmt: skip


def _random_text(forms: tuple[str, ...], kinds: tuple[str, ...], random: np.random.Generator) -> str:
    named = dict(zip("ABC", random.permutation(kinds), strict=False))
    absurd = 5 if random.random() < 0.01 else 1
    return str(random.choice(forms)).format(
        **named,
        few=random.integers(1, 4) * absurd,
        some=random.integers(3, 8) * absurd,
        many=random.integers(6, 14) * absurd,
        count=random.integers(2, 6),
        large=random.integers(4, 9),
    )


def random_deck(random: np.random.Generator, new_share: float) -> PointSaladDeck:
    kinds = tuple(sorted(KINDS[: random.choice([3, 4, 5, 5, 6, 6, 6, 7, 8])]))
    copies = int(random.choice([1, 1, 2, 3]))
    cards = []
    for kind in kinds:
        for number in range(18 // copies):
            text = _random_text(NEW_FORMS if random.random() < new_share else PRINTED_FORMS, kinds, random)
            cards.append(PointCard(f"{kind}-{number}", copies, kind, parse_condition(text, kinds)))
    return PointSaladDeck(kinds, tuple(cards), "random")


def _with_wild_cards(deck: PointSaladDeck) -> PointSaladDeck:
    wild = [replace(card, id=f"wild-{card.id}", vegetable="wild", count=1) for card in deck.cards[::7][:9]]
    return replace(deck, kinds=(*deck.kinds, "wild"), cards=(*deck.cards, *wild))


def training_config(game: Game, players: int, random: np.random.Generator) -> Config:
    rules: dict[str, Any] = {"starting_cards": int(random.random() < 0.08)}  # as when cards are valued
    deck: Any = game.read_deck()
    if random.random() < SHARE_WITH_FLIP:
        rules["flip"] = "once"
    if random.random() < SHARE_WITH_OTHER_DECK:
        deck = random_deck(random, new_share=random.choice([0, 0, 0.3, 0.6]))
    if random.random() < SHARE_WITH_HOUSE_RULES:
        rules |= random_house_rules(HOUSE_RULES, random)
        if random.random() < 0.1 and len(deck.kinds) < len(KINDS):
            rules["wild"], deck = "wild", _with_wild_cards(deck)
    return Config(game, players, game.rules.for_table(game.rules.read(rules), players), deck)
