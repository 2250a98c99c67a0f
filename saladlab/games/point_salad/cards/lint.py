"""Warnings about a deck that can be played, but perhaps not as its designer meant."""

from collections import Counter

from saladlab.games.point_salad.cards.conditions import Condition, Form
from saladlab.games.point_salad.cards.deck import PointSaladDeck
from saladlab.games.point_salad.cards.in_play import cards_in_play, scarcest
from saladlab.games.point_salad.rules.options import CARDS_PER_PLAYER, PointSaladRules
from saladlab.limits import MAX_PLAYERS


def deck_warnings(deck: PointSaladDeck, rules: PointSaladRules) -> list[str]:
    rarest, available = scarcest(rules, deck)
    most = rules.cards_per_vegetable or min(available, CARDS_PER_PLAYER * MAX_PLAYERS)
    cards = cards_in_play(rules, deck)
    warnings = []
    if len(set(Counter(card.vegetable for card in cards).values())) > 1:
        warnings.append(
            f"The vegetables are uneven. Every game keeps equal numbers, so at most {available} of each, "
            f"as {rarest} has no more."
        )
    for card in dict.fromkeys(cards):
        if reason := _why_it_cannot_score(card.condition, card.vegetable, most):
            warnings.append(f"{card.id} [{card.text}] can never score: {reason}.")
    return warnings


def _why_it_cannot_score(condition: Condition, own_vegetable: str, most: int) -> str:
    if max(condition.numbers) <= 0:
        return "it has no positive points"
    if condition.least > most:
        return f"a game never has more than {most} of a vegetable"
    needs = Counter(condition.vegetables if condition.form == Form.SET else ())
    if condition.form == Form.COMPLETE_SET:
        needs[own_vegetable] = 1
    for name, need in needs.items():
        # The card itself is one of those kept, and cannot be both sides up.
        if need > (available := most - (name == own_vegetable)):
            return f"it needs {need} {name} and a game never has more than {available} to take"
    return ""
