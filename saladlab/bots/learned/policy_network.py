"""The policy network's compiled forward pass. It looks at the present position once, and gives every move a logit.

Its inputs and its body, up to the trunk, have the value network's shape (network.py). From the trunk, and from each
row of the two sets, a linear layer then makes ROLES vectors, called codes. The game describes a move as a set of
codes, such as "this kind, taken" and "this pile, drawn from", and gives its heuristic's rating of the move. The head
adds up those codes and the rating times the trunk's first, and turns the sum into the logit with one hidden layer.
"""

from saladlab.bots.learned.integer_kernel import CODE_WIDTH, ONE, WEIGHT_BITS, head_output
from saladlab.bots.learned.integer_network import BODY_FIELDS, INTEGER_LAYER, apply_integer_layer, run_body
from saladlab.engine.contract import MAX_MOVES
from saladlab.engine.jit import Record, entry_point, record

ROLES = 3
CODES_WIDTH = ROLES * CODE_WIDTH

POLICY = record(
    run="i8",  # the address of `write_logits`
    **BODY_FIELDS,
    trunk_roles=INTEGER_LAYER,  # the outputs of these three lie end to end, so a code's number is ROLES * row + role
    item_roles=INTEGER_LAYER,
    other_roles=INTEGER_LAYER,
    head="i8",  # the address of its weights
    # By move. The game writes the first two.
    codes=("i8", MAX_MOVES),  # as a bit set
    ratings=("f8", MAX_MOVES),
    logits=("f8", MAX_MOVES),
)


@entry_point
def write_logits(policy: Record, network: Record, count: int) -> None:
    """For so many moves, in the one position of the value network's batch."""
    run_body(policy, network)
    apply_integer_layer(policy.trunk_roles, network.tables, 1)
    apply_integer_layer(policy.item_roles, network.items, 1)
    apply_integer_layer(policy.other_roles, network.others, 1)  # last: the items' last block may reach into its rows
    for move in range(count):
        rating = int(policy.ratings[move] * ONE)
        output = head_output(policy.trunk_roles.outputs, policy.codes[move], rating, policy.head)
        policy.logits[move] = output / (ONE << WEIGHT_BITS)
