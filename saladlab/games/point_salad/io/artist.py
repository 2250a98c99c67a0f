"""What a Point Salad card shows: its condition on the front, and its vegetable on the back."""

import re
from itertools import chain

from saladlab.engine.faces import CardFace, Icon, IconLine
from saladlab.engine.position import Position
from saladlab.engine.zones import TableArtist, Zone
from saladlab.games.point_salad.cards.conditions import Clause, Condition, Form
from saladlab.games.point_salad.cards.deck import PointCard, PointSaladDeck
from saladlab.games.point_salad.cards.grammar.markup import has_markup
from saladlab.games.point_salad.cards.in_play import cards_in_play, wild_kind
from saladlab.games.point_salad.cards.plain_words import in_words
from saladlab.games.point_salad.io import layout
from saladlab.games.point_salad.rules.options import PointSaladRules

_LINE_ENDS = re.compile(r"[,:] | (?=max |if |than |of [np]|of a kind)|(?<=at least) |(?<=at most) |(?<=exactly) ")
_PIECES = re.compile(r"#\d+|\d+\+|-?\d+|[a-z][a-z-]*|\S")


class PointSaladArtist(TableArtist):
    def front(self, card: PointCard, deck: PointSaladDeck, rules: PointSaladRules) -> CardFace:
        return CardFace(
            label=": ".join(filter(None, [card.name, card.own_text])),
            title=card.name,
            lines=_condition_lines(card.condition, deck),
            text=card.wording if card.wording and not has_markup(card.wording) else f"{in_words(card.condition)}.",
            corner=Icon.of_kind(card.vegetable, deck),
            footnote=card.id if card.id != card.name else "",
        )

    def back(self, card: PointCard, deck: PointSaladDeck, rules: PointSaladRules) -> CardFace:
        return self.vegetable(card.vegetable, deck, rules)

    def cards_in_play(self, deck: PointSaladDeck, rules: PointSaladRules) -> list[PointCard]:
        return cards_in_play(rules, deck)

    def zones(self, position: Position, all_hands: bool) -> list[Zone]:
        return layout.zones(position)

    def places(self, position: Position, code: int) -> list[str]:
        return layout.places(position, code)

    def vegetable(self, kind: str, deck: PointSaladDeck, rules: PointSaladRules) -> CardFace:
        text = "Wild: name the vegetable that it becomes." if kind == wild_kind(rules, deck) else ""
        return CardFace(label=kind, title=kind, emblems=(Icon.of_kind(kind, deck),), text=text)


def _condition_lines(condition: Condition, deck: PointSaladDeck) -> tuple[IconLine, ...]:
    """Several clauses get a line each, with rules between."""
    first, *others = (_clause_lines(clause, deck) for clause in condition.clauses)
    if not others:
        return tuple(first)
    return tuple(line for lines in (first, *others) for line in [(), tuple(chain(*lines))])[1:]


def _clause_lines(clause: Clause, deck: PointSaladDeck) -> list[IconLine]:
    """The notation, with icons for vegetables. Those are numbered first, since a name may look like anything."""
    notation = str(clause.renamed({kind: f"#{place}" for place, kind in enumerate(deck.kinds)}))
    if len(clause.counts) > 2:
        notation = notation.replace(" + ", " ")
    if clause.form == Form.LADDER:
        notation = notation.replace(", ", " · ")
    elif clause.form != Form.PARITY:
        notation = notation.replace(" = ", ", = ")
    return [tuple(_piece(word, deck) for word in _PIECES.findall(line)) for line in _LINE_ENDS.split(notation)]


def _piece(word: str, deck: PointSaladDeck) -> Icon | int | str:
    if word.startswith("#"):
        return Icon.of_kind(deck.kinds[int(word[1:])], deck)
    return int(word) if word.lstrip("-").isdigit() else word
