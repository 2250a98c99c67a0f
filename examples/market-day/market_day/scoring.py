from saladlab.plugin import Record, inlined

PAIR_BONUS = 3


@inlined
def gain(state: Record, setup: Record, seat: int, card: int) -> int:
    """What the card would add to the seat's score."""
    makes_pair = state.baskets[seat, setup.vegetable[card]] % 2
    return setup.points[card] + PAIR_BONUS * makes_pair
