"""Turning rules and a deck into the record that compiled code reads."""

from itertools import cycle, islice

import numpy as np

from saladlab.engine.jit import Record
from saladlab.errors import InputError
from saladlab.games.greek_salad.cards.deck import FAMILIES, SPECIALS, GreekSaladDeck, SaladCard
from saladlab.games.greek_salad.rules.effects import BY_NAME, EFFECTS, PlayersPick
from saladlab.games.greek_salad.rules.options import GreekSaladRules
from saladlab.games.greek_salad.rules.state import (
    CARD_KINDS,
    FIRST_OWN,
    NO_ORDER,
    SETUP,
    WORD_BITS,
    WORDS,
    ChefLasts,
    Reshuffle,
)
from saladlab.limits import MAX_CARDS

PLAIN_RULES = (
    "draw_count", "play_after_draw", "salt_chain", "salt_penalty", "salt_stacks", "special_finish", "equal_turns",
    "rounds", "max_turns",
)  # fmt: skip


def cards_in_play(rules: GreekSaladRules, deck: GreekSaladDeck) -> list[SaladCard]:
    """The physical cards, vegetables first."""
    cards = [card for card in deck.cards if card.kind == "vegetable" for _ in range(card.count)]
    for kind in SPECIALS:
        own = [card for card in deck.cards if card.kind == kind for _ in range(card.count)]
        wanted = getattr(rules, kind)
        cards += own if wanted is None else islice(cycle(own or [SaladCard(kind, 0, kind)]), wanted)
    return cards + [card for card in deck.own_specials for _ in range(card.count)]


def kind_numbers(deck: GreekSaladDeck, cards: list[SaladCard]) -> list[int]:
    """Each card's kind, as compiled code numbers them."""
    own = {card.id: kind for kind, card in enumerate(deck.own_specials, FIRST_OWN)}
    return [own[card.id] if card.effects else FAMILIES.index(card.kind) for card in cards]


def fit_table(rules: GreekSaladRules, deck: GreekSaladDeck, vegetables: list[SaladCard]) -> np.ndarray:
    """Whether a card may be played, by direction, order, top card and card."""
    amounts = np.array([[card.amount(name) for name in deck.kinds] for card in vegetables])
    top, card = amounts[:, None, :], amounts[None, :, :]
    comparable = (card > 0) & ((top > 0) | rules.new_ingredients)
    beats = np.stack([comparable & (card >= top + rules.step), comparable & (card <= top - rules.step)])
    on_any = beats.any(axis=-1)
    fits = np.zeros((2, NO_ORDER + 1, len(vegetables), len(vegetables)), bool)
    fits[:, NO_ORDER] = on_any
    for kind in range(len(deck.kinds)):
        shows = card[..., kind] > 0
        strictly = (top[..., kind] > 0) & rules.chef_strict
        fits[:, 2 * kind] = shows & np.where(strictly, beats[..., kind], on_any)
        fits[:, 2 * kind + 1] = ~shows & on_any
    return fits


def _as_words(members: np.ndarray) -> np.ndarray:
    """Bit sets of the last axis, with the word as the first axis."""
    bits = 1 << np.arange(WORD_BITS, dtype=np.int64)
    pieces = [members[..., first : first + WORD_BITS] for first in range(0, WORDS * WORD_BITS, WORD_BITS)]
    return np.stack([piece @ bits[: piece.shape[-1]] for piece in pieces])


def _describe_specials(setup: Record, deck: GreekSaladDeck) -> None:
    """Fill in what each kind of special does, from the table of effects."""
    own = deck.own_specials
    choices = {PlayersPick.NOTHING: 1, PlayersPick.ORDER: 2 * setup.kinds, PlayersPick.RIVAL: setup.players - 1}
    setup.own_specials = len(own)
    setup.kind_label[FIRST_OWN : FIRST_OWN + len(own)] = [deck.cards.index(card) for card in own]
    for kind, steps in enumerate([*(((name, 0),) for name in SPECIALS), *(card.effects for card in own)], 1):
        effects = [BY_NAME[name] for name, _ in steps]
        setup.effect_count[kind] = len(steps)
        setup.effect_row[kind, : len(steps)] = [EFFECTS.index(effect) for effect in effects]
        setup.effect_amount[kind, : len(steps)] = [amount for _, amount in steps]
        setup.choices[kind] = max(choices[effect.pick] for effect in effects)
        setup.picks_rival[kind] = any(effect.pick is PlayersPick.RIVAL for effect in effects)
        setup.may_play[0] |= 1 << kind
        if setup.salt_chain and any(effect.answers_salt for effect in effects):
            setup.may_play[1] |= 1 << kind


def build_setup(rules: GreekSaladRules, deck: GreekSaladDeck, players: int) -> np.ndarray:
    cards = cards_in_play(rules, deck)
    hands = rules.seat_values("hand_size", players)
    if len(cards) > MAX_CARDS:
        raise InputError(f"these specials make {len(cards)} cards; the limit is {MAX_CARDS}.")
    if sum(hands) >= len(cards):
        raise InputError(
            f"hand_size deals {sum(hands)} of the deck's {len(cards)} cards and leaves none to start the salad. "
            "Deal fewer cards or use fewer players."
        )
    setups = np.zeros(1, SETUP)
    setup = setups[0]
    setup.players = players
    setup.free_draw = rules.draw == "free"
    setup.until_playable = rules.draw == "until-playable"
    setup.most_wins = rules.rounds_won_by == "most-wins"
    setup.chef_lasts = ChefLasts[rules.chef_lasts.upper().replace("-", "_")]
    setup.reshuffle = Reshuffle[rules.reshuffle.upper()]
    for name in PLAIN_RULES:
        setup[name] = getattr(rules, name)
    setup.hand_size[:players] = hands
    setup.largest_hand = max(hands)
    setup.most_turns = rules.rounds * (rules.max_turns + (players if rules.equal_turns else 0))
    setup.most_card_rows = rules.rounds * len(cards) + setup.most_turns  # a card must be played to be drawn again

    size = setup.cards = len(cards)
    setup.kinds = len(deck.kinds)
    setup.words = -(-size // WORD_BITS)
    labels = {card_id: label for label, card_id in enumerate(deck.ids)}
    setup.label[:size] = [labels[card.id] for card in cards]
    setup.kind[:size] = kind_numbers(deck, cards)
    if rules.tie_break == "biggest-card":
        setup.finish[:size] = [sum(amount for _, amount in card.amounts) for card in cards]
    setup.word[:size], places = np.divmod(np.arange(size, dtype=np.int64), WORD_BITS)
    setup.bit[:size] = 1 << places
    setup.of_kind[:] = _as_words(setup.kind[:size] == np.arange(CARD_KINDS)[:, None]).T
    _describe_specials(setup, deck)

    vegetables = setup.vegetables = sum(card.kind == "vegetable" for card in cards)
    fits = fit_table(rules, deck, cards[:vegetables])
    setup.playable[..., :vegetables] = _as_words(fits)
    setup.ease[:, :vegetables] = fits[:, NO_ORDER].mean(axis=1)
    setup.usual_ease = fits[:, NO_ORDER].mean()
    shows = np.array([[card.amount(name) > 0 for card in cards[:vegetables]] for name in deck.kinds])
    setup.obeys[0 : 2 * len(shows) : 2] = _as_words(shows).T
    setup.obeys[1 : 2 * len(shows) : 2] = _as_words(~shows).T
    setup.sits_on[..., :vegetables] = _as_words(fits[:, NO_ORDER].swapaxes(1, 2)).swapaxes(0, 1)
    return setups
