"""What a playtest needs beyond the box: cards to print, cards to take out, and house rules."""

from collections import Counter
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from saladlab.analysis.entries import Entry
from saladlab.analysis.wording.table_rules import house_rule_sentences
from saladlab.engine.deck import Card, Deck
from saladlab.engine.faces import CardFace
from saladlab.engine.options import Rules
from saladlab.games.card_choice import chosen_ids, new_cards
from saladlab.scenario.model import Scenario


class CardCopies(NamedTuple):
    card: Card
    copies: int
    front: CardFace
    back: CardFace


@dataclass(frozen=True)
class PlaytestKit:
    scenario: Scenario
    box: Deck  # the cards that the user has
    to_print: list[CardCopies]
    to_take_out: list[CardCopies]
    lacking: list[CardCopies]  # further copies of published cards, which are never printed
    rules: list[str]

    @property
    def is_empty(self) -> bool:
        return not self.to_print and not self.rules

    @property
    def uses_the_box(self) -> bool:
        return sum(each.copies for each in self.to_take_out) < sum(card.count for card in self.box.cards)


@dataclass(frozen=True, kw_only=True)
class PrintedFile(Entry):
    file: str
    cards: int
    pages: int
    columns: int  # of cards on a page or picture
    rows: int


@dataclass(frozen=True)
class Printout:
    kit: PlaytestKit
    folder: Path | None = None  # None if there was nothing to print
    paper: str = ""
    files: Sequence[PrintedFile] = ()
    missing_letters: Collection[str] = ()  # that no installed font has


def playtest_kit(scenario: Scenario, box: Deck, only: Sequence[str] = ()) -> PlaytestKit:
    """Cards are matched by their faces, so a new id or name alone prints nothing."""
    game, deck = scenario.game, scenario.deck
    by_count = [scenario.table_rules(players) for players in scenario.player_counts]  # which checks them
    rules = by_count[0] if len(by_count) == 1 else scenario.rule_model(**scenario.rule_values())

    def counted(cards: Sequence[Card], own_deck: Deck, own_rules: Rules) -> list[CardCopies]:
        sides = (game.artist.front, game.artist.back)
        return [
            CardCopies(card, copies, *(side(card, own_deck, own_rules) for side in sides))
            for card, copies in Counter(cards).items()
        ]

    wanted = game.artist.cards_in_play(deck, rules)
    owned = [card for card in box.cards for _ in range(card.count)]
    needed, new = _without(wanted, owned), {card.id for card in new_cards(game, deck)}
    chosen = new & chosen_ids(game, deck, only) if only else new
    return PlaytestKit(
        scenario,
        box,
        to_print=counted([card for card in needed if card.id in chosen], deck, rules),
        to_take_out=counted(_without(owned, wanted), box, game.rules()),
        lacking=counted([card for card in needed if card.id not in new], deck, rules),
        rules=house_rule_sentences(scenario),
    )


def _without(cards: Sequence[Card], others: Sequence[Card]) -> list[Card]:
    """Less one copy for each of the others that has the same faces."""
    spare: Counter[Hashable] = Counter(card.faces for card in others)
    left = []
    for card in cards:
        spare[card.faces] -= 1
        if spare[card.faces] < 0:
            left.append(card)
    return left
