"""What the card tuner may do to any game's deck."""

from collections.abc import Sequence
from typing import Any

from saladlab.engine.game import Config
from saladlab.games.dial import Dial
from saladlab.games.greek_salad.cards.edits import faces
from saladlab.games.point_salad.cards.deck import PointCard
from saladlab.games.point_salad.cards.edits import outclasses


def dials_of(twins: Sequence[Any], configs: Sequence[Config]) -> list[Dial]:
    """For cards of one pattern, under each of these settings. A house rule that counts a special overrides the deck."""
    return [dial for dial in configs[0].game.card_dials(twins, configs) if dial.settings]


def overshadows(twins: Sequence[Any], others: Sequence[Any], kinds: int) -> bool:
    """Whether these cards make the others pointless: by being plainly better, or by repeating one of them."""
    if isinstance(twins[0], PointCard):
        return outclasses(twins[0].condition, others[0].condition, kinds)
    return not faces(twins).isdisjoint(faces(others))
