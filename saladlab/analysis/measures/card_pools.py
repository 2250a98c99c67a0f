"""Like cards valued together, so that a slow bot's few games can check them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from saladlab.analysis.entries import grouped
from saladlab.analysis.measures.card_values import tally_groups, value_effects
from saladlab.analysis.measures.robustness import SHARE, Check, judge
from saladlab.engine.deck import Card, Deck
from saladlab.engine.game import Game
from saladlab.runs.chunks import Chunk, Measure
from saladlab.runs.lab import Job
from saladlab.runs.tally import Tally
from saladlab.stats.effects import Effects, averaged
from saladlab.stats.intervals import Estimate

MOST_LONE_CARDS = 6  # a larger family in which no two cards share a pattern is pooled whole


@dataclass(frozen=True)
class Pool:
    name: str
    ids: frozenset[str]


def pools(deck: Deck) -> list[Pool]:
    found = []
    for family, cards in grouped(deck.catalogue, lambda card: card.family).items():
        patterns = grouped(cards, lambda card: card.pattern)
        if len(patterns) == len(cards) > MOST_LONE_CARDS:
            patterns = {family: cards}
        found += [_pool(name, alike) for name, alike in patterns.items()]
    return found


def _pool(name: str, cards: Sequence[Card]) -> Pool:
    words = f"“{name}” ({len(cards)} cards)" if len(cards) > 1 else f"“{cards[0].text}”"
    return Pool(words, frozenset(card.id for card in cards))


def tally_pools(chunk: Chunk) -> Tally:
    deck = chunk.match.deck
    places = {card: place for place, pool in enumerate(pools(deck)) for card in pool.ids}
    return tally_groups(chunk, {"pool": np.array([places[card.id] for card in deck.catalogue])})


POOLS = Measure(tally_pools, ("games", "seats", "cards"))


def _pool_values(jobs: Sequence[Job]) -> Effects:
    return averaged([value_effects(job.tally, "pool") for job in jobs])


def check_value(game: Game, name: str, bot: str, first: Estimate, second: Estimate, looks: int) -> Check:
    mark, disagrees = judge(first, second, game.valuing.least, looks)
    return Check(
        finding=name,
        bot=bot,
        first=first,
        second=second,
        unit=game.standing.unit if game.valuing.by_margin else SHARE,
        tolerance=game.valuing.least,
        check=mark,
        disagrees=disagrees,
    )


def check_pools(jobs: Sequence[Job], again: Sequence[Job], bot: str, flagged: Collection[str | None]) -> list[Check]:
    """The pools that the first bot flags, or that hold a card that it `flagged`; the strongest first."""
    match = jobs[0].match
    first, second = _pool_values(jobs), _pool_values(again)
    flags = first.flags(match.game.valuing.least)
    claimed = {
        place: pool for place, pool in enumerate(pools(match.deck)) if flags[place] or not pool.ids.isdisjoint(flagged)
    }
    checks = [
        check_value(match.game, pool.name, bot, first.estimate(place), second.estimate(place), len(claimed))
        for place, pool in claimed.items()
    ]
    return sorted(checks, key=lambda check: -check.first.value)
