"""Finding the card that a user names by its id or by its text."""

import re
from collections.abc import Sequence

from saladlab.errors import InputError, nearest, pick
from saladlab.games.point_salad.cards.deck import PointCard
from saladlab.games.point_salad.cards.parser import parse_condition
from saladlab.words import fold, shorten

NO_ID = ""
LIKE_AN_ID = re.compile(r"[\w.#-]*")  # a text has a space or a sign in it


def card_by_id_or_text(typed: str, cards: Sequence[PointCard], kinds: Sequence[str]) -> PointCard:
    """The card with this id, or else the first with this text.

    A text that none of `cards` has gives a new card, whose id is `NO_ID` and whose vegetable is the first kind.
    """
    by_id = {card.id: card for card in cards}
    if fold(typed) in map(fold, by_id) or LIKE_AN_ID.fullmatch(typed.strip()):
        return by_id[pick("card", typed, by_id)]
    try:
        condition = parse_condition(typed, kinds)
    except InputError as error:
        if guess := nearest(typed, by_id, cutoff=0.8):
            raise InputError(f"unknown card '{shorten(typed)}'. Did you mean '{guess}'?") from None
        raise InputError(f"'{shorten(typed)}' is no card's id, and as a card's text: {error}") from None
    return next((card for card in cards if card.condition == condition), PointCard(NO_ID, 1, kinds[0], condition))
