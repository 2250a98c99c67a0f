"""Dealing afresh the cards that the mover cannot know."""

from saladlab.engine.bits import bit_count, lowest_bit
from saladlab.engine.jit import Record, compiled
from saladlab.engine.streams import shuffle
from saladlab.games.greek_salad.rules.piles import give
from saladlab.games.greek_salad.rules.state import WORD_BITS

NONE_LEFT = 1 << 30


@compiled
def gather_batch(state: Record, setup: Record, batch: int) -> tuple[int, int]:
    """List one reshuffle's hidden cards in deck order; return how many, and the next batch to have any."""
    count = 0
    following = NONE_LEFT
    for word in range(setup.words):
        cards = 0
        for seat in range(setup.players):
            cards |= state.hand[seat, word] if seat != state.seat else 0
        for place in range(state.draw_size):
            card = state.draw_pile[place]
            cards |= setup.bit[card] if setup.word[card] == word else 0
        state.pool[word] = 0
        while cards:
            card = word * WORD_BITS + lowest_bit(cards)
            cards &= cards - 1
            if state.batch[card] == batch:
                state.spare[count] = card
                state.pool[word] |= setup.bit[card]
                count += 1
            elif state.batch[card] > batch:
                following = min(following, state.batch[card])
    return count, following


def resample_hidden(state: Record, setup: Record) -> None:
    """Cards change places only within a reshuffle: everyone saw what went in, and who drew from it."""
    state.deals = state.stream
    batch = 0
    while batch != NONE_LEFT:
        count, batch = gather_batch(state, setup, batch)
        shuffle(state, state.spare, count)
        for seat in range(setup.players):
            owed = 0
            for word in range(setup.words):
                owed += bit_count(state.hand[seat, word] & state.pool[word])
                state.hand[seat, word] &= ~state.pool[word]
            state.hand_size[seat] -= owed
            for _ in range(owed):
                count -= 1
                give(state, setup, seat, state.spare[count])
        for place in range(count):
            state.draw_pile[place] = state.spare[place]
