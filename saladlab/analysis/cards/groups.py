"""The cards that share one value: those of a pattern, less any that are not like their twins after all."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from saladlab.analysis.cards.measure import membership, value_effects
from saladlab.analysis.entries import grouped
from saladlab.engine.card_names import cards_in_words
from saladlab.engine.deck import Card
from saladlab.games.patterns import Pattern, pattern_name, patterns
from saladlab.games.uneven_kinds import cards_at_table, uneven_kinds
from saladlab.runs.lab import Job
from saladlab.stats.pooling import standing_apart

LEAST_APART = 1 / 3  # of the least value worth a flag: a twin nearer than this to its pattern shares its value


@dataclass(frozen=True)
class CardGroup:
    """Cards that are valued together. Twins are cards of one pattern: alike but for the kinds that they name."""

    pattern: Pattern
    cards: tuple[Card, ...]
    apart: bool = False  # from its twins, as the games showed
    chosen: tuple[Card, ...] = ()  # those that an answer is about, if not all

    @property
    def shown(self) -> tuple[Card, ...]:
        return self.chosen or self.cards

    def showing(self, ids: Collection[str]) -> "CardGroup":
        return replace(self, chosen=tuple(card for card in self.cards if card.id in ids))

    @property
    def in_words(self) -> str:
        return cards_in_words(self.shown)

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(card.id for card in self.cards)

    @property
    def special(self) -> bool:
        return self.cards[0].is_special

    @cached_property
    def text(self) -> str:
        """With letters only where its cards name different kinds."""
        texts = {card.text for card in self.cards}
        return texts.pop() if len(texts) == 1 else pattern_name(self.cards)

    @property
    def label(self) -> str:
        return self._named(self.text)

    @property
    def name(self) -> str:
        """For the tables, and the findings that go with them."""
        return self._named(f"“{self.text}”")

    def _named(self, text: str) -> str:
        return str(self.cards[0]) if len(self.cards) == 1 else f"{text} ({len(self.cards)} cards)"


def uneven_in(jobs: Sequence[Job]) -> set[str]:
    return {kind for job in jobs for kind in uneven_kinds(job.match)}


def groups_of(experiments: Sequence[Job]) -> list[CardGroup]:
    """Of the cards in play. They are the same at every player count."""
    match = experiments[0].match
    expected = _expected_groups(experiments)
    places = standing_apart(
        [value_effects(job.tally) for job in experiments],
        membership(match.deck, [group.ids for group in expected]),
        LEAST_APART * match.game.valuing.least,
    )
    apart = {match.deck.ids[place] for place in places}
    groups = []
    for group in expected:
        groups.append(CardGroup(group.pattern, tuple(card for card in group.cards if card.id not in apart)))
        groups += [CardGroup(group.pattern, (card,), apart=True) for card in group.cards if card.id in apart]
    return groups


def _expected_groups(jobs: Sequence[Job]) -> list[CardGroup]:
    """A card that names an uneven kind is alike only to those with its very text."""
    deck, uneven = jobs[0].match.deck, uneven_in(jobs)
    in_play, catalogue = {card.id for job in jobs for card in cards_at_table(job.match)}, deck.catalogue
    groups = []
    for pattern in patterns(deck):
        cards = [catalogue[place] for place in pattern.places if catalogue[place].id in in_play]
        alike = grouped(cards, lambda card: card.text if card.kinds_named & uneven else "")
        groups += [CardGroup(pattern, tuple(twins)) for twins in alike.values()]
    return groups
