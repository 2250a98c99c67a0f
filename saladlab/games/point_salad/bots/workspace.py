"""The expert's working memory, and access to the feature rows of the position that is being encoded."""

from saladlab.engine.jit import Record, inlined, record
from saladlab.engine.pointers import record_at
from saladlab.games.point_salad.bots.appraisal import CONTEXT, GAINS
from saladlab.games.point_salad.bots.ending import ENDING
from saladlab.games.point_salad.bots.features import KIND, PILE, TABLE
from saladlab.games.point_salad.rules.state import NO_CARD
from saladlab.limits import MAX_CARDS, MAX_KINDS, MAX_PILES, MAX_PLAYERS

WORKSPACE = record(
    network="i8",  # the address of its NETWORK
    integers="i8",  # and of its INTEGER_NETWORK, POLICY, SAMPLE_LOG and DECISION_LOG
    policy="i8",
    log="i8",
    decision_log="i8",
    worlds="i8",  # the address of two states: the one that moves are tried from, and the one after
    ending=ENDING,
    smooth=CONTEXT,  # for appraising cards with the turns that the seat has left
    exact=CONTEXT,  # and as if the game ended now
    # What never changes in a game.
    blank_table=TABLE,
    blank_kind=KIND,
    blank_pile=PILE,
    most_valued="i8",  # of the policy network's moves, or 0 where the planner makes the shortlist
    widest_gap="f8",  # in logits, between the first move on that shortlist and the last, as a round ends
    per_point="f8",
    hand_limit="i8",  # 0 for none
    card_sort=("u1", MAX_CARDS),
    card_size=("f4", MAX_CARDS),
    pull=("f4", MAX_CARDS, MAX_KINDS),  # roughly, a card's points for each vegetable of a kind
    # What the mover can see.
    known=("u1", NO_CARD + 1),
    offers=("u1", MAX_PILES),
    market=("i8", MAX_KINDS + 1),
    columns=("i8", MAX_PILES),  # the kinds known to be below each pile, as a bit set
    most=("i2", MAX_KINDS + 1),  # the two largest holdings of each kind, and of all kinds together
    second_most=("i2", MAX_KINDS + 1),
    # Exact gains that no move of this decision can change are worked out once. The sets of seats are bit sets.
    has_plain_deck="i8",  # whether every card is appraised by a formula, which reads only holdings
    unaffected="i8",
    appraised="i8",
    exact_gains=(GAINS, MAX_PLAYERS),
    # The seat being encoded.
    slot="u1",
    share="f8",  # its weight in the slot, which averages its seats
    flip_gain=("f8", MAX_KINDS + 1),
    worths=("f8", MAX_PLAYERS),
    scores=("f8", MAX_PLAYERS),
    order=("i8", MAX_PLAYERS),
)
MOST_FEATURE = 8.0  # features are clipped to this, so that an absurd card stays near the range seen in training
KIND_BYTES, PILE_BYTES, TABLE_BYTES = KIND.itemsize, PILE.itemsize, TABLE.itemsize


@inlined
def kind_row(network: Record, kind: int) -> Record:
    return record_at(network.item_code.inputs + (network.items.first[network.positions - 1] + kind) * KIND_BYTES, KIND)


@inlined
def pile_row(network: Record, pile: int) -> Record:
    return record_at(network.other.inputs + (network.others.first[network.positions - 1] + pile) * PILE_BYTES, PILE)


@inlined
def table_row(network: Record) -> Record:
    return record_at(network.table.inputs + (network.positions - 1) * TABLE_BYTES, TABLE)


@inlined
def scaled(workspace: Record, points: float) -> float:
    """Points as a feature: normalized, clipped, and weighted by the current seat's share of its slot."""
    return workspace.share * min(max(points * workspace.per_point, -MOST_FEATURE), MOST_FEATURE)
