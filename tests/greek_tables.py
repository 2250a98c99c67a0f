"""Greek Salad positions laid out by hand."""

from collections import Counter
from dataclasses import replace

from support import dealt, match_of

from saladlab.engine.contract import Outcome
from saladlab.games import get_game
from saladlab.games.greek_salad.cards.deck import SPECIALS, SaladCard
from saladlab.games.greek_salad.cards.effect_text import read_effects
from saladlab.games.greek_salad.rules.piles import add_to_salad, give
from saladlab.games.greek_salad.setup import cards_in_play

GAME = "greek-salad"
DECK = get_game(GAME).read_deck()
TOP = "4 tomato, 2 pepper, 1 feta"
DUD = "1 onion"  # fits on nothing here


def card_named(name, count):
    if name in SPECIALS:
        return SaladCard(name, count, name)
    if name[0].isdigit():
        return DECK.rewritten(SaladCard(name, count, "vegetable"), name)
    return SaladCard(name, count, "special", effects=read_effects(name))


class LaidTable:
    """A table laid out by hand. Cards are named by their text; the last of a pile is its top."""

    def __init__(self, *hands, salad=(TOP,), specials=(), draw_pile=(DUD,) * 4, game=1, **rules):
        names = Counter([*sum(hands, []), *salad, *specials, *draw_pile])
        cards = [card_named(name, count) for name, count in names.items()]
        match = match_of(GAME, len(hands), deck=replace(DECK, cards=tuple(cards)), hand_size=1, **rules)
        self.table = dealt(match, game)
        state, setup = self.table.state, match.setup[0]
        unplaced = dict(enumerate(cards_in_play(match.rules, match.deck)))

        def find(name):
            index = next(index for index, card in unplaced.items() if card.id == name)
            del unplaced[index]
            return index

        state.hand[:] = state.hand_size[:] = state.in_salad[:] = state.salad_size = 0
        for seat, hand in enumerate(hands):
            for name in hand:
                give(state, setup, seat, find(name))
        for name in salad:
            add_to_salad(state, setup, find(name))
        state.special_size, state.draw_size = len(specials), len(draw_pile)
        state.specials[: len(specials)] = [find(name) for name in specials]
        state.draw_pile[: len(draw_pile)] = [find(name) for name in draw_pile]

    @staticmethod
    def name(move):
        name = (move.card and move.card.id) or move.order or move.action
        return f"{name} on {move.rival}" if move.rival else name

    @property
    def moves(self):
        return {self.name(self.table.describe(code)): code for code in self.table.legal_moves()}

    def play(self, *names):
        for name in names:
            self.table.play(self.moves[name])
        return self

    def allows(self, *names):
        return set(self.moves) == set(names)

    @property
    def view(self):
        return self.table.view()

    @property
    def outcome(self):
        return Outcome(self.table.state.outcome)
