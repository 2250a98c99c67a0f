"""What a rule file can read of Point Salad."""

import numpy as np

from saladlab.engine.bits import bit_count, nth_bit
from saladlab.engine.contract import NULL, own_legal_moves
from saladlab.engine.game import Config
from saladlab.engine.jit import Record, inlined
from saladlab.games.point_salad.cards.conditions import FAMILIES
from saladlab.games.point_salad.cards.in_play import kinds_in_play, real_kinds
from saladlab.games.point_salad.rules.clauses import TOTAL
from saladlab.games.point_salad.rules.market import top_card
from saladlab.games.point_salad.rules.moves import nth_take, open_piles, take_sizes
from saladlab.games.point_salad.rules.scoring import card_score, score_before_extras
from saladlab.games.point_salad.rules.state import FLIP, KEEP, NAME, VEGETABLES
from saladlab.rule_files.view import (
    CARD,
    GAME_FIELDS,
    PLAYER_FIELDS,
    WHOLE,
    Field,
    ListType,
    ObjectType,
    RuleView,
    counts,
    each_word,
    word,
)

ACTIONS = ("point", "keep", "flip", "name", "vegetables")  # in the order of their codes


@inlined
def action_of(move: int) -> int:
    return int(move >= KEEP) + int(move >= FLIP) + int(move >= NAME) + int(move >= VEGETABLES)


@inlined
def card_of(state: Record, setup: Record, move: int) -> int:
    if move < KEEP:
        return int(setup.label[top_card(state, move)])
    return int(setup.label[move - FLIP]) if FLIP <= move < NAME else NULL


@inlined
def vegetables_taken(move: int) -> int:
    return bit_count(move - VEGETABLES) if move >= VEGETABLES else int(move >= NAME)


@inlined
def kind_taken(state: Record, setup: Record, move: int, index: int) -> int:
    if move < VEGETABLES:
        return move - NAME
    return int(np.int64(setup.vegetable[state.market[nth_bit(move - VEGETABLES, index)]]))


@inlined
def in_market(state: Record, setup: Record, kind: int) -> int:
    count = 0
    for slot in range(setup.piles * setup.rows):
        if state.filled >> slot & 1 and setup.vegetable[state.market[slot]] == kind:
            count += 1
    return count


@inlined
def sample_moves(state: Record, setup: Record, moves: np.ndarray) -> int:
    """One take from the market stands for them all."""
    if state.mid_turn:
        return own_legal_moves(state, setup, moves)
    count = 0
    piles = open_piles(state, setup)
    for pile in range(setup.piles):
        moves[count] = pile
        count += piles >> pile & 1
    if not state.filled:
        return count
    moves[count] = nth_take(state, take_sizes(state, setup)[1], 0)
    return count + 1


def rule_view(config: Config) -> RuleView:
    cards = config.deck.cards
    held, in_play = real_kinds(config.rules, config.deck), kinds_in_play(config.rules, config.deck)
    taken = ListType("vegetables_taken({0})", word("vegetable", in_play, "kind_taken(state, setup, {0}, {1})"))
    score_of_card = Field(WHOLE, "card_score(state, setup, {0}, state.hand[{0}, {1}])")
    objects = {
        "game": {
            **GAME_FIELDS,
            "vegetables": each_word("vegetable", held),
            "market": counts("vegetable", in_play, "in_market(state, setup, {1})"),
            "market_size": Field(WHOLE, "bit_count(state.filled)"),
            "cards_left": Field(WHOLE, "state.cards_left"),
        },
        "player": {
            **PLAYER_FIELDS,
            "score": Field(WHOLE, "score_before_extras(state, setup, {0})"),
            "vegetables": counts("vegetable", held, "state.vegetables[{0}, {1}]"),
            "vegetable_count": Field(WHOLE, f"state.vegetables[{{0}}, {TOTAL}]"),
            "cards": Field(ListType("state.hand_size[{0}]", Field(CARD, "setup.label[state.hand[{0}, {1}]]"))),
            "card_scores": Field(ListType("state.hand_size[{0}]", score_of_card)),
        },
        "move": {
            "action": word("action", ACTIONS, "action_of({0})"),
            "card": Field(ObjectType("card", optional=True), "card_of(state, setup, {0})"),
            "pile": Field(WHOLE, f"{{0}} + 1 if {{0}} < {KEEP} else 0"),
            "vegetables": Field(taken, beyond_samples=True),
        },
        "card": {
            "id": word("card", config.deck.ids),
            "family": word("family", [card.family for card in cards], others=FAMILIES),
            "vegetable": word("vegetable", [card.vegetable for card in cards]),
        },
    }
    helpers = (action_of, card_of, vegetables_taken, kind_taken, in_market, bit_count, card_score, score_before_extras)
    return RuleView(__name__, objects, helpers, sample_moves=sample_moves)
