"""Turning rules and a deck into the record that compiled code reads."""

from functools import lru_cache

import numpy as np

from saladlab.engine.jit import Record
from saladlab.errors import InputError
from saladlab.games.point_salad.cards.conditions import Condition
from saladlab.games.point_salad.cards.deck import PointSaladDeck
from saladlab.games.point_salad.cards.encoding import size_of_points, store_conditions
from saladlab.games.point_salad.cards.in_play import (
    cards_in_play,
    cards_kept,
    cards_scoring_wild,
    kinds_in_play,
    real_kinds,
    scarcest,
    wilds_kept,
)
from saladlab.games.point_salad.rules.clauses import COMPOSED, MajorityTies
from saladlab.games.point_salad.rules.options import PointSaladRules
from saladlab.games.point_salad.rules.state import SETUP, EmptyPile, Flip, TieBreak
from saladlab.words import counted

PRINTED_DECK_SIZE_OF_POINTS = 6  # the median of `size_of_points` in the printed deck


def _check(rules: PointSaladRules, deck: PointSaladDeck, players: int) -> None:
    kind, available = scarcest(rules, deck)
    if not available:
        raise InputError(f"ban leaves no {kind} cards. Ban fewer.")
    keep = cards_kept(rules, deck, players)
    if keep > available:
        raise InputError(f"cards_per_vegetable={keep} is more than the deck's {counted(available, kind + ' card')}.")
    if (rules.first_take or 0) > rules.take:
        raise InputError(f"first_take={rules.first_take} cannot be more than take={rules.take}.")
    cards = keep * len(real_kinds(rules, deck)) + wilds_kept(rules, deck, players)
    dealt = sum(rules.seat_values("starting_cards", players) + rules.seat_values("starting_vegetables", players))
    needed = dealt + players * rules.take
    if cards < needed:
        raise InputError(
            f"{counted(cards, 'card')} in play ({keep} of each vegetable) are too few: {needed} are needed "
            "for the starting cards and one turn each. Use more cards or fewer players."
        )


def build_setup(rules: PointSaladRules, deck: PointSaladDeck, players: int) -> np.ndarray:
    _check(rules, deck, players)
    setups = scoring_setup(rules, deck, players)
    setup = setups[0]
    setup.flip = Flip[rules.flip.upper()]
    setup.tie_break = TieBreak[rules.tie_break.upper().replace("-", "_")]
    setup.empty_pile = EmptyPile[rules.empty_pile.upper()]
    setup.keep = cards_kept(rules, deck, players)
    setup.keep_wild = wilds_kept(rules, deck, players)
    setup.rows = rules.market_rows
    setup.first_take = rules.first_take or rules.take
    setup.snake = rules.turn_order == "snake"
    setup.rotating = rules.turn_order == "rotating"
    setup.hand_limit = rules.hand_limit or 0
    setup.most_wins = rules.rounds_won_by == "most-wins"
    setup.take_size = rules.take
    for name in ("piles", "take_fewer", "equal_turns", "rounds"):
        setup[name] = getattr(rules, name)
    for name in ("starting_cards", "starting_vegetables"):
        setup[name][:players] = rules.seat_values(name, players)
    setup.slot_pile[:] = np.arange(len(setup.slot_pile)) // rules.market_rows
    setup.most_turns = setup.most_card_rows = (setup.keep * setup.kinds + setup.keep_wild) * rules.rounds
    return setups


def _rule_out_holding_wilds(setup: Record, cards: list[int]) -> None:
    """Bots then appraise these cards from their score, and do not hope for a kind that never comes."""
    setup.reads[:] &= ~(1 << int(setup.kinds))
    setup.form[cards] = COMPOSED
    setup.rates[cards] = 0


@lru_cache(8)
def _encoded(conditions: tuple[Condition, ...], kinds: tuple[str, ...], has_wild: bool) -> np.ndarray:
    """A setup with only its cards' conditions. They are slow to encode, and most of a question's matches share them."""
    setups = np.zeros(1, SETUP)
    setups[0].wild = has_wild
    setups[0].kinds = len(kinds) - has_wild
    store_conditions(setups[0], conditions, kinds)
    return setups


def scoring_setup(rules: PointSaladRules, deck: PointSaladDeck, players: int) -> np.ndarray:
    """Just the part that scoring needs."""
    cards, kinds = cards_in_play(rules, deck), kinds_in_play(rules, deck)
    setups = _encoded(tuple(card.condition for card in cards), kinds, rules.wild is not None).copy()
    setup = setups[0]
    setup.players = players
    setup.majority_ties = MajorityTies[rules.majority_ties.upper()]
    setup.zero_is_even = rules.zero_is_even
    setup.seat_bonus[:players] = rules.seat_values("seat_bonus", players)
    setup.kind_label[: len(kinds)] = [deck.kinds.index(kind) for kind in kinds]
    setup.cards = len(cards)
    labels = {card_id: label for label, card_id in enumerate(deck.ids)}
    setup.label[: len(cards)] = [labels[card.id] for card in cards]
    setup.vegetable[: len(cards)] = [kinds.index(card.vegetable) for card in cards]
    setup.kind_start[:] = np.searchsorted(setup.vegetable[: len(cards)], np.arange(len(setup.kind_start)))
    if setup.wild:
        _rule_out_holding_wilds(setup, cards_scoring_wild(rules, deck))
    # A median, so that editing one card leaves the planner's sense of scale, and so shared deals, alone.
    typical = np.median([size_of_points(card.condition) for card in deck.cards])
    setup.unit = max(typical, 1) / PRINTED_DECK_SIZE_OF_POINTS
    return setups
