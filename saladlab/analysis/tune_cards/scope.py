"""Which cards the tuner may edit, in the lots that it edits together."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from saladlab.analysis.cards.groups import CardGroup
from saladlab.analysis.entries import grouped
from saladlab.engine.deck import CardDial
from saladlab.engine.game import Config
from saladlab.errors import InputError, located
from saladlab.games.card_choice import chosen_ids
from saladlab.games.patterns import patterns
from saladlab.games.uneven_kinds import cards_at_table


@dataclass(frozen=True, eq=False)
class Lot:
    """Cards of one pattern (twins) that every edit changes together."""

    group: CardGroup
    copies: int  # in play
    dials: Sequence[CardDial]  # none where it may not be edited


def lots_of(configs: Sequence[Config], only: Sequence[str], lock: Sequence[str]) -> list[Lot]:
    """The cards in play. A locked card locks its twins; one that `only` names is edited without them."""
    game, deck = configs[0].game, configs[0].deck
    with located("--only"):
        allowed = chosen_ids(game, deck, only) if only else set(deck.ids)
    with located("--lock"):
        locked = chosen_ids(game, deck, lock)
    tables = [Counter(card.id for card in cards_at_table(config)) for config in configs]
    lots = []
    for pattern in patterns(deck):
        is_locked = not locked.isdisjoint(pattern.ids)
        cards = [deck.catalogue[place] for place in pattern.places]
        for is_allowed, twins in grouped(cards, lambda card: card.id in allowed).items():
            if copies := max(sum(table[card.id] for card in twins) for table in tables):
                offered = game.card_dials(twins, configs) if is_allowed and not is_locked else []
                dials = [dial for dial in offered if dial.settings]
                lots.append(Lot(CardGroup(pattern, tuple(twins)), copies, dials))
    if not any(lot.dials for lot in lots):
        raise InputError(
            "no card is left to edit: each is locked (a locked card locks its twins), left out by --only, "
            "or banned or counted by a house rule."
        )
    return lots
