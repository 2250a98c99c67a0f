"""What a rule file can read of Greek Salad."""

from saladlab.engine.bits import bit_count, nth_bit
from saladlab.engine.contract import NULL
from saladlab.engine.game import Config
from saladlab.engine.jit import Record, inlined
from saladlab.games.greek_salad.cards.deck import FAMILIES
from saladlab.games.greek_salad.io.view import DIRECTIONS, PLAIN_MOVES
from saladlab.games.greek_salad.rules.moves import move_without_card
from saladlab.games.greek_salad.rules.state import CHEF, NO_ORDER, SALT, WORD_BITS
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

ACTIONS = ("vegetable", *(PLAIN_MOVES[move] for move in range(SALT, CHEF)), "chef")  # in the order of their codes
NONE = "none"


@inlined
def action_of(move: int) -> int:
    return min(max(move - SALT + 1, 0), CHEF - SALT + 1)


@inlined
def card_of(setup: Record, move: int) -> int:
    return int(setup.label[move]) if move < SALT else NULL


@inlined
def order_of(move: int) -> int:
    return move - CHEF if move >= CHEF else NO_ORDER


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
    objects = {
        "game": {
            **GAME_FIELDS,
            **_order_fields(ingredients, "state.order"),
            "ingredients": each_word("ingredient", ingredients),
            "top": Field(CARD, "setup.label[state.top]"),
            "direction": word("direction", DIRECTIONS, "state.fewer"),
            "salted": Field(TRUTH, "state.salted != 0"),
            "draw_pile": Field(WHOLE, "state.draw_size"),
            "salad_size": Field(WHOLE, "state.salad_size"),
            "reshuffles": Field(WHOLE, "state.reshuffles"),
        },
        "player": {
            **PLAYER_FIELDS,
            "cards": Field(ListType("state.hand_size[{0}]", Field(CARD, "card_held(state, setup, {0}, {1})"))),
        },
        "move": {
            **_order_fields(ingredients, "order_of({0})"),
            "action": word("action", ACTIONS, "action_of({0})"),
            "card": Field(ObjectType("card", optional=True), "card_of(setup, {0})"),
        },
        "card": {
            "id": word("card", config.deck.ids),
            "kind": word("kind", [card.kind for card in cards], others=FAMILIES),
            "amounts": counts("ingredient", ingredients, "AMOUNTS[{0}, {1}]"),
        },
    }
    amounts = [[card.amount(name) for name in ingredients] for card in cards]
    helpers = (action_of, card_of, order_of, card_held)
    return RuleView(__name__, objects, helpers, {"AMOUNTS": amounts}, last_resort=move_without_card)
