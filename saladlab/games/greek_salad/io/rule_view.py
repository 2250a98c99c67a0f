"""What a rule file can read of Greek Salad."""

import numpy as np

from saladlab.engine.bits import bit_count, nth_bit
from saladlab.engine.contract import NULL
from saladlab.engine.game import Config
from saladlab.engine.jit import Record, inlined
from saladlab.games.greek_salad.cards.deck import FAMILIES
from saladlab.games.greek_salad.io.view import DIRECTIONS, WITHOUT_CARD, action_name
from saladlab.games.greek_salad.rules.codes import (
    MOVE_CODES,
    choice_made,
    kind_played,
    order_given,
    plays_own_special,
    plays_vegetable,
)
from saladlab.games.greek_salad.rules.effects import OWN_EFFECTS
from saladlab.games.greek_salad.rules.moves import move_without_card
from saladlab.games.greek_salad.rules.seats import is_skipped, rival_chosen
from saladlab.games.greek_salad.rules.state import NO_ORDER, WORD_BITS
from saladlab.rule_files.view import (
    CARD,
    GAME_FIELDS,
    PLAYER_FIELDS,
    TRUTH,
    WHOLE,
    Field,
    ListType,
    ObjectType,
    RuleView,
    counts,
    each_word,
    word,
)

ACTIONS = (*FAMILIES, *WITHOUT_CARD.values())
ACTION_BY_MOVE = np.array([ACTIONS.index(action_name(move)) for move in range(MOVE_CODES)], np.int8)
NONE = "none"


@inlined
def action_of(move: int) -> int:
    return int(ACTION_BY_MOVE[move])


@inlined
def card_of(setup: Record, move: int) -> int:
    if plays_own_special(move):
        return int(setup.kind_label[kind_played(move)])
    return int(setup.label[move]) if plays_vegetable(move) else NULL


@inlined
def rival_of(state: Record, setup: Record, move: int) -> int:
    if plays_own_special(move) and setup.picks_rival[kind_played(move)]:
        return rival_chosen(state, setup, choice_made(move))
    return NULL


@inlined
def card_held(state: Record, setup: Record, seat: int, index: int) -> int:
    part = 0
    while index >= bit_count(state.hand[seat, part]):
        index -= bit_count(state.hand[seat, part])
        part += 1
    return int(setup.label[part * WORD_BITS + nth_bit(state.hand[seat, part], index)])


def _order_fields(ingredients: tuple[str, ...], template: str) -> dict[str, Field]:
    """For the order whose code the template gives."""
    unused = [NONE] * (NO_ORDER + 1 - 2 * len(ingredients))
    orders = [(verb, name) for name in ingredients for verb in ("demand", "ban")]
    return {
        "order": word("order", [verb for verb, _ in orders] + unused, template),
        "order_ingredient": word("ingredient", [name for _, name in orders] + unused, template),
    }


def rule_view(config: Config) -> RuleView:
    ingredients, cards = config.deck.kinds, config.deck.catalogue
    effect_names = [effect.name for effect in OWN_EFFECTS]
    objects = {
        "game": {
            **GAME_FIELDS,
            **_order_fields(ingredients, "state.order"),
            "ingredients": each_word("ingredient", ingredients),
            "top": Field(CARD, "setup.label[state.top]"),
            "direction": word("direction", DIRECTIONS, "state.fewer"),
            "salted": Field(TRUTH, "state.salted != 0"),
            "reversed": Field(TRUTH, "state.reversed != 0"),
            "draw_pile": Field(WHOLE, "state.draw_size"),
            "salad_size": Field(WHOLE, "state.salad_size"),
            "reshuffles": Field(WHOLE, "state.reshuffles"),
        },
        "player": {
            **PLAYER_FIELDS,
            "skipped": Field(TRUTH, "is_skipped(state, {0})"),
            "cards": Field(ListType("state.hand_size[{0}]", Field(CARD, "card_held(state, setup, {0}, {1})"))),
        },
        "move": {
            **_order_fields(ingredients, "order_given({0})"),
            "action": word("action", ACTIONS, "action_of({0})"),
            "card": Field(ObjectType("card", optional=True), "card_of(setup, {0})"),
            "rival": Field(ObjectType("player", optional=True), "rival_of(state, setup, {0})"),
        },
        "card": {
            "id": word("card", config.deck.ids),
            "kind": word("kind", [card.kind for card in cards], others=FAMILIES),
            "amounts": counts("ingredient", ingredients, "AMOUNTS[{0}, {1}]"),
            "effects": counts("effect", effect_names, "EFFECTS[{0}, {1}]"),
        },
    }
    amounts = [[card.amount(name) for name in ingredients] for card in cards]
    effects = [[card.effect(name) for name in effect_names] for card in cards]
    helpers = (action_of, card_of, order_given, rival_of, is_skipped, card_held)
    return RuleView(__name__, objects, helpers, {"AMOUNTS": amounts, "EFFECTS": effects}, last_resort=move_without_card)
