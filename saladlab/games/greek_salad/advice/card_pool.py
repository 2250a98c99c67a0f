"""Finding the physical card that each name in a position file stands for."""

from contextlib import suppress

from saladlab.engine.game import Config
from saladlab.errors import InputError, located, unknown
from saladlab.games.decks import singular
from saladlab.games.fields import card_name, is_blank, places_by, read_list
from saladlab.games.greek_salad.cards.deck import SPECIALS
from saladlab.games.greek_salad.cards.effect_text import read_effects
from saladlab.games.greek_salad.setup import cards_in_play
from saladlab.words import counted, fold, shorten


class CardPool:
    """The deck's cards, from which each is taken as the file names it."""

    def __init__(self, config: Config) -> None:
        self.deck = config.deck
        self.cards = cards_in_play(config.rules, config.deck)
        self.left = list(range(len(self.cards)))
        self._by_name = places_by(card.text for card in self.cards) | places_by(fold(card.id) for card in self.cards)

    def matches(self, typed: object) -> list[int]:
        """The physical cards with this id, of this kind of special, or with this text."""
        name = card_name(typed)
        special = singular(name, SPECIALS)
        if found := self._by_name.get(fold(name)) or self._by_name.get(name):
            return found
        if special in SPECIALS:
            return [index for index, card in enumerate(self.cards) if card.kind == special]
        with suppress(InputError):
            effects = read_effects(name)
            if found := [index for index, card in enumerate(self.cards) if card.effects == effects]:
                return found
        if " " not in name and "," not in name:
            raise unknown("card", name, [*(card.id for card in self.cards), *SPECIALS])
        with located(f"'{shorten(name)}'"):
            amounts = self.deck.rewritten(self.cards[0], name).amounts
        if found := [index for index, card in enumerate(self.cards) if card.amounts == amounts]:
            return found
        stand_in = "It is a stand-in for the published one. " if self.deck.stand_in else ""
        raise InputError(
            f"no card in the deck shows '{shorten(name)}'. {stand_in}Name your own with deck = \"FILE.csv\", "
            "or rewrite a card under [cards]."
        )

    def take(self, typed: object) -> int:
        matches = self.matches(typed)
        for card in matches:
            if card in self.left:
                self.left.remove(card)
                return card
        copies = f"only {counted(len(matches), 'such card')}" if matches else "no such card under these rules"
        raise InputError(f"there is one '{shorten(card_name(typed))}' too many: the deck has {copies}.")

    def take_all(self, name: str, typed: object, but_for: int | None = None) -> list[int]:
        """Take each card of a typed list. `but_for` is a card already taken, which the list may name once more."""
        entries = [entry for entry in read_list(name, typed, '["3 tomato, 1 feta", "salt"]') if not is_blank(entry)]
        with located(name):
            again = [entry for entry in entries if but_for in self.matches(entry)]
            if again:
                entries.remove(again[0])
            return [self.take(entry) for entry in entries]
