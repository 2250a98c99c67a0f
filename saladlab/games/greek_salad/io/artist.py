"""What a Greek Salad card shows: amounts of ingredients, or what a special does under the rules in force."""

from itertools import zip_longest

from saladlab.engine.faces import CardFace, Icon, IconLine
from saladlab.engine.position import Position
from saladlab.engine.zones import TableArtist, Zone
from saladlab.games.greek_salad.cards.deck import GreekSaladDeck, SaladCard
from saladlab.games.greek_salad.io import layout
from saladlab.games.greek_salad.rules.options import GreekSaladRules
from saladlab.games.greek_salad.setup import cards_in_play
from saladlab.words import counted

MOST_ROWS = 4  # more ingredients stand two abreast
BACK = CardFace(label="a face-down card", title="Greek Salad", is_hidden=True)
EFFECT_TEXTS = {
    "bowl": "More becomes fewer, or fewer becomes more, until the next bowl.",
    "skip": "The next player loses their turn.",
    "reverse": "Play goes the other way round.",
    "next draws": "The next player draws {cards}.",
    "others draw": "Every other player draws {cards}.",
    "swap hands": "Swap hands with a player of your choice.",
    "play again": "Take another turn.",
}
ORDER_ENDS = {
    "until-special": "until the next special",
    "one-card": "until the next card is played",
    "one-round": "until the next special or the end of your next turn",
}


class GreekSaladArtist(TableArtist):
    def front(self, card: SaladCard, deck: GreekSaladDeck, rules: GreekSaladRules) -> CardFace:
        label = ": ".join(filter(None, [card.name, card.text]))
        footnote = card.id if card.id not in (card.kind, card.name) else ""
        if not card.is_special:
            return CardFace(label, card.name, lines=_amount_lines(card, deck), text=card.text, footnote=footnote)
        effects = card.effects or ((card.kind, 0),)
        return CardFace(
            label,
            title=card.name or card.text,
            emblems=tuple(Icon(name) for name, _ in effects),
            text=" ".join(_effect_text(name, amount, rules) for name, amount in effects),
            footnote=footnote,
        )

    def back(self, card: SaladCard | None, deck: GreekSaladDeck, rules: GreekSaladRules) -> CardFace:
        return BACK

    def zones(self, position: Position, all_hands: bool) -> list[Zone]:
        return layout.zones(position, all_hands)

    def places(self, position: Position, code: int) -> list[str]:
        return layout.places(position, code)

    def cards_in_play(self, deck: GreekSaladDeck, rules: GreekSaladRules) -> list[SaladCard]:
        return cards_in_play(rules, deck)


def _amount_lines(card: SaladCard, deck: GreekSaladDeck) -> tuple[IconLine, ...]:
    rows = [(amount, Icon.of_kind(kind, deck)) for kind, amount in card.amounts]
    if len(rows) <= MOST_ROWS:
        return tuple(rows)
    return tuple((*left, " ", *right) if right else left for left, right in zip_longest(rows[::2], rows[1::2]))


def _effect_text(name: str, amount: int, rules: GreekSaladRules) -> str:
    if name == "chef":
        return f"Name an ingredient that cards must show, or must not show, {ORDER_ENDS[rules.chef_lasts]}."
    if name == "salt":
        passes = "passes it on with another salt, or " if rules.salt_chain else ""
        draws = f" and draws {counted(rules.salt_penalty, 'card')}" if rules.salt_penalty else ""
        stacks = " for each salt in a row" if draws and rules.salt_stacks else ""
        return f"The next player {passes}spends their turn mixing the salad{draws}{stacks}."
    return EFFECT_TEXTS[name].format(cards=counted(amount, "card"))
