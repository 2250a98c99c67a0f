"""What the card tuner may do to any game's deck."""

from collections.abc import Sequence
from typing import Any

from saladlab.engine.game import Config
from saladlab.games.dial import Dial
from saladlab.games.greek_salad.cards.deck import SaladCard
from saladlab.games.greek_salad.cards.edits import amount_dials, copies_dials, faces
from saladlab.games.patterns import is_special
from saladlab.games.point_salad.cards.deck import PointCard
from saladlab.games.point_salad.cards.edits import outclasses, points_dials


def dials_of(twins: Sequence[Any], configs: Sequence[Config]) -> list[Dial]:
    """For cards of one pattern, under each of these settings. A house rule that counts a special overrides the deck."""
    card, dials = twins[0], []
    if isinstance(card, PointCard):
        dials = points_dials(twins)
    elif is_special(card):
        if all(getattr(config.rules, card.kind) is None for config in configs):
            dials = copies_dials(twins)
    elif isinstance(card, SaladCard):
        dials = amount_dials(twins, configs[0].deck)
    return [dial for dial in dials if dial.settings]


def overshadows(twins: Sequence[Any], others: Sequence[Any], kinds: int) -> bool:
    """Whether these cards make the others pointless: by being plainly better, or by repeating one of them."""
    if isinstance(twins[0], PointCard):
        return outclasses(twins[0].condition, others[0].condition, kinds)
    return not faces(twins).isdisjoint(faces(others))
