"""Turning rules and a deck into the record that compiled code reads."""

from collections import Counter

import numpy as np

from saladlab.engine.jit import Record
from saladlab.errors import InputError
from saladlab.games.point_salad.cards.conditions import FAMILIES, Condition, Form
from saladlab.games.point_salad.cards.deck import PointSaladDeck
from saladlab.games.point_salad.cards.in_play import cards_in_play, cards_kept, scarcest
from saladlab.games.point_salad.rules.options import PointSaladRules
from saladlab.games.point_salad.rules.state import SETUP, TOTAL, EmptyPile, TieBreak
from saladlab.limits import MAX_KINDS
from saladlab.words import counted

PRINTED_DECK_SIZE_OF_POINTS = 6  # the median of `_size_of_points` in the printed deck


def _check(rules: PointSaladRules, deck: PointSaladDeck, players: int) -> None:
    kind, available = scarcest(rules, deck)
    if not available:
        raise InputError(f"ban leaves no {kind} cards. Ban fewer.")
    keep = cards_kept(rules, deck, players)
    if keep > available:
        raise InputError(f"cards_per_vegetable={keep} is more than the deck's {counted(available, kind + ' card')}.")
    if (rules.first_take or 0) > rules.take:
        raise InputError(f"first_take={rules.first_take} cannot be more than take={rules.take}.")
    cards, needed = keep * len(deck.kinds), players * (rules.take + rules.starting_cards)
    if cards < needed:
        raise InputError(
            f"{counted(cards, 'card')} in play ({keep} of each vegetable) are too few: {needed} are needed "
            "for the starting cards and one turn each. Use more cards or fewer players."
        )


def build_setup(rules: PointSaladRules, deck: PointSaladDeck, players: int) -> np.ndarray:
    _check(rules, deck, players)
    setups = scoring_setup(rules, deck, players)
    setup = setups[0]
    setup.flip = rules.flip == "once"
    setup.tie_break = TieBreak[rules.tie_break.upper().replace("-", "_")]
    setup.empty_pile = EmptyPile[rules.empty_pile.upper()]
    setup.keep = cards_kept(rules, deck, players)
    setup.rows = rules.market_rows
    setup.first_take = rules.first_take or rules.take
    setup.snake = rules.turn_order == "snake"
    setup.take_size = rules.take
    for name in ("piles", "take_fewer", "equal_turns", "starting_cards", "rounds"):
        setup[name] = getattr(rules, name)
    setup.slot_pile[:] = np.arange(len(setup.slot_pile)) // rules.market_rows
    setup.most_turns = setup.most_card_rows = setup.keep * setup.kinds * rules.rounds
    return setups


def scoring_setup(rules: PointSaladRules, deck: PointSaladDeck, players: int) -> np.ndarray:
    """Just the part that scoring needs."""
    cards = cards_in_play(rules, deck)
    setups = np.zeros(1, SETUP)
    setup = setups[0]
    setup.players = players
    setup.lead_needed = rules.majority_ties == "nobody"
    setup.zero_is_even = rules.zero_is_even
    setup.seat_bonus[:players] = rules.seat_values("seat_bonus", players)
    setup.kinds = len(deck.kinds)
    setup.cards = len(cards)
    labels = {card_id: label for label, card_id in enumerate(deck.ids)}
    setup.label[: len(cards)] = [labels[card.id] for card in cards]
    setup.vegetable[: len(cards)] = [deck.kinds.index(card.vegetable) for card in cards]
    setup.kind_start[:] = np.searchsorted(setup.vegetable[: len(cards)], np.arange(len(setup.kind_start)))
    for index, card in enumerate(cards):
        _store_condition(setup, index, card.condition, deck.kinds)
    # A median, so that editing one card leaves the planner's sense of scale, and so shared deals, alone.
    typical = np.median([_size_of_points(card.condition) for card in deck.cards])
    setup.unit = max(typical, 1) / PRINTED_DECK_SIZE_OF_POINTS
    return setups


def _store_condition(setup: Record, card: int, condition: Condition, kinds: tuple[str, ...]) -> None:
    named = [kinds.index(name) for name in condition.vegetables]
    form = condition.form
    if form == Form.COMPLETE_SET:
        form, named = Form.SET, list(range(len(kinds)))
    if form == Form.PER_VEGETABLE:
        setup.rates[card, named] = condition.numbers
    needs = Counter(named or [TOTAL])
    setup.form[card] = form
    setup.family[card] = FAMILIES.index(condition.family)
    setup.points[card] = condition.points
    setup.second_number[card] = len(named) if form == Form.SET else condition.least or condition.numbers[-1]
    setup.points_each[card] = condition.points / max(setup.second_number[card], 1)
    setup.terms[card] = len(needs)
    setup.term_kind[card] = np.resize(list(needs), MAX_KINDS)
    setup.term_need[card] = np.resize(list(needs.values()), MAX_KINDS)


def _size_of_points(condition: Condition) -> int:
    if condition.form == Form.PER_VEGETABLE:
        return 2 * sum(max(number, 0) for number in condition.numbers)
    return max(map(abs, condition.numbers))
