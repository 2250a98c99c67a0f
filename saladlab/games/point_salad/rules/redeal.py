"""Dealing afresh the cards that the mover cannot know."""

from saladlab.engine.jit import Record, compiled
from saladlab.engine.streams import shuffle, swap
from saladlab.games.point_salad.rules.market import pile_size, top_card


@compiled
def redeal_kind(state: Record, setup: Record, kind: int) -> int:
    """Order one vegetable's part of the box as seen cards, then the unseen at random; return where those begin."""
    first = setup.kind_start[kind]
    end = setup.kind_start[kind + 1]
    unseen = first
    for card in range(first, end):
        state.box[card] = card
        if state.seen[card]:
            swap(state.box, card, unseen)
            unseen += 1
    shuffle(state, state.box[unseen:], end - unseen)
    return unseen


def resample_hidden(state: Record, setup: Record) -> None:
    """Everyone knows how many of each vegetable are buried, since they know how many were kept."""
    buried = 0
    for pile in range(setup.piles):
        if pile_size(state, pile):
            state.seen[top_card(state, pile)] = 1
    for kind in range(setup.kinds + setup.wild):
        unseen = redeal_kind(state, setup, kind)
        left = state.supply[kind]
        for slot in range(setup.piles * setup.rows):
            if state.filled >> slot & 1 and setup.vegetable[state.market[slot]] == kind:
                left -= 1
                if not state.seen[state.market[slot]]:
                    state.market[slot] = state.box[unseen]
                    unseen += 1
        for pile in range(setup.piles):
            if pile_size(state, pile) and setup.vegetable[top_card(state, pile)] == kind:
                left -= 1
        for place in range(unseen, unseen + left):
            state.spare[buried] = state.box[place]
            buried += 1
    shuffle(state, state.spare, buried)
    for pile in range(setup.piles):
        for place in range(state.pile_top[pile] + 1, state.pile_end[pile]):
            buried -= 1
            state.stock[place] = state.spare[buried]
