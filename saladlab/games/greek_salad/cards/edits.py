"""The edits to a Greek Salad deck that keep its character: an amount by one, or how many of a special there are."""

from collections.abc import Sequence
from dataclasses import replace

from saladlab.engine.deck import CardDial
from saladlab.games.greek_salad.cards.deck import GreekSaladDeck, SaladCard
from saladlab.games.greek_salad.rules.effects import BY_NAME


def amount_dials(twins: Sequence[SaladCard], deck: GreekSaladDeck) -> list[CardDial]:
    """A dial for each different amount on the cards. Amounts stay in the deck's range, and cards stay distinct."""
    usual = [amount for card in deck.cards for _, amount in card.amounts]
    dials = []
    for amount in sorted({amount for _, amount in twins[0].amounts}):
        steps = [step for step in (-1, 1) if min(usual) <= amount + step <= max(usual)]
        settings = {step: tuple(_with_amount(card, amount, amount + step) for card in twins) for step in steps}
        kept = {step: cards for step, cards in settings.items() if len(faces(cards)) == len(faces(twins))}
        dials.append(CardDial(kept, stride=1))
    return dials


def _with_amount(card: SaladCard, old: int, new: int) -> SaladCard:
    return replace(card, amounts=tuple((name, new if amount == old else amount) for name, amount in card.amounts))


def faces(cards: Sequence[SaladCard]) -> set[str]:
    return {card.text for card in cards}


def effect_dials(twins: Sequence[SaladCard]) -> list[CardDial]:
    """A dial for each amount in a special's effects, such as the cards that it makes a rival draw."""
    dials = []
    for name, amount in twins[0].effects:
        steps = [step for step in (-1, 1) if 1 <= amount + step <= BY_NAME[name].most]
        if steps:
            settings = {step: tuple(_with_effect(card, name, amount + step) for card in twins) for step in steps}
            dials.append(CardDial(settings, stride=1))
    return dials


def _with_effect(card: SaladCard, name: str, amount: int) -> SaladCard:
    return replace(card, effects=tuple((dict(card.effects) | {name: amount}).items()))


def copies_dials(specials: Sequence[SaladCard]) -> list[CardDial]:
    """A dial for how many copies of a special there are: up to half as many more or fewer, and never none."""
    reach = max(sum(card.count for card in specials) // 2, 1)
    commonest = max(specials, key=lambda card: card.count)
    settings = {
        step: tuple(replace(card, count=card.count + step) if card == commonest else card for card in specials)
        for step in range(-reach, reach + 1)
        if step and commonest.count + step > 0
    }
    return [CardDial(settings, stride=reach)]
