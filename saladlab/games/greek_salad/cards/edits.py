"""The edits to a Greek Salad deck that keep its character: an amount by one, or how many of a special there are."""

from collections.abc import Sequence
from dataclasses import replace

from saladlab.games.dial import Dial
from saladlab.games.greek_salad.cards.deck import GreekSaladDeck, SaladCard


def amount_dials(twins: Sequence[SaladCard], deck: GreekSaladDeck) -> list[Dial]:
    """One for each amount, with its equals. Amounts stay within the deck's own, and different cards stay different."""
    usual = [amount for card in deck.cards for _, amount in card.amounts]
    dials = []
    for amount in sorted({amount for _, amount in twins[0].amounts}):
        steps = [step for step in (-1, 1) if min(usual) <= amount + step <= max(usual)]
        settings = {step: tuple(_with_amount(card, amount, amount + step) for card in twins) for step in steps}
        kept = {step: cards for step, cards in settings.items() if len(faces(cards)) == len(faces(twins))}
        dials.append(Dial(kept, stride=1))
    return dials


def _with_amount(card: SaladCard, old: int, new: int) -> SaladCard:
    return replace(card, amounts=tuple((name, new if amount == old else amount) for name, amount in card.amounts))


def faces(cards: Sequence[SaladCard]) -> set[str]:
    return {card.text for card in cards}


def copies_dials(specials: Sequence[SaladCard]) -> list[Dial]:
    """Up to half as many more or fewer. No card leaves the deck."""
    reach = max(sum(card.count for card in specials) // 2, 1)
    commonest = max(specials, key=lambda card: card.count)
    settings = {
        step: tuple(replace(card, count=card.count + step) if card == commonest else card for card in specials)
        for step in range(-reach, reach + 1)
        if step and commonest.count + step > 0
    }
    return [Dial(settings, stride=reach)]
