"""The planner for decks that count cards of a family, as `2/pair card` does.

planner.py takes one more point card to add the same to a hand whatever its family. This corrects its ratings.
"""

from saladlab.engine.jit import Record, compiled, entry_point
from saladlab.engine.pointers import perform, record_at
from saladlab.games.point_salad.bots.appraisal import CONTEXT
from saladlab.games.point_salad.bots.greedy import score_after
from saladlab.games.point_salad.rules.clauses import ALL_FAMILIES, FIRST_FAMILY
from saladlab.games.point_salad.rules.market import top_card
from saladlab.games.point_salad.rules.state import FLIP, KEEP, NAME


@compiled
def family_gain(state: Record, setup: Record, model: Record, card: int, is_taken: bool) -> float:
    """What taking or flipping a card does to the forecasts of the mover's other cards that count its family."""
    family = int(setup.family[card])
    gain = 0.0
    for place in range(state.complex_cards[state.seat]):
        held = state.hand[state.seat, place]
        if held != card and setup.reads[held] >> FIRST_FAMILY:
            gain += model.held[held].one_more[family] if is_taken else model.held[held].one_fewer[family]
    return gain


@compiled
def last_flip_correction(state: Record, setup: Record, move: int) -> int:
    """`score_after` shortens the hand, so a family loses the last card in it and not the one flipped."""
    imagined = state.imagined_cards[state.seat]
    family = setup.family[move - FLIP]
    imagined[family] -= 1
    imagined[ALL_FAMILIES] -= 1
    exact = score_after(state, setup, move, -1)
    imagined[family] += 1
    imagined[ALL_FAMILIES] += 1
    return exact - score_after(state, setup, move, -1)


@entry_point
def rate_with_families(state: Record, setup: Record, bot: Record, buffer: Record, count: int) -> None:
    context = record_at(bot.memory, CONTEXT)
    model = context.forecaster
    perform(model.rate_plans, state, setup, bot, buffer, count)
    is_last_turn = context.turns == 0  # its moves are scored, and not forecast
    for index in range(count):
        move = buffer.moves[index]
        if move < KEEP and not is_last_turn:
            buffer.values[index] += family_gain(state, setup, model, int(top_card(state, move)), True)
        elif FLIP <= move < NAME and not is_last_turn:
            buffer.values[index] += family_gain(state, setup, model, move - FLIP, False)
        elif FLIP <= move < NAME:
            buffer.values[index] += last_flip_correction(state, setup, move)
