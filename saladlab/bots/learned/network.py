"""The value network's compiled forward pass, over a batch of positions. Its architecture is Deep Sets.

A position is one row of features for the table as a whole and two unordered sets of rows, `items` and `others`
(in Point Salad, the kinds of vegetable and the piles). Each set has one encoder, biased by the table's row, and is
pooled by sum and maximum, so the network cannot tell which vegetable or card is which. Two dense layers (`trunk`,
`top`) and the `head` then give an output for each slot, which stands for one or more seats. The output is a
residual: a seat's value is the game's heuristic `baseline` plus the scaled output of its slot.
"""

from saladlab.bots.learned.kernel import BLOCK_ROWS, BLOCK_WIDTH, FLOAT, multiply_block, pool_block
from saladlab.engine.jit import Record, compiled, entry_point, inlined, record
from saladlab.engine.pointers import array_at
from saladlab.limits import MAX_PLAYERS

ITEM_WIDTH = 64
OTHER_WIDTH = 32
POOLED_WIDTH = ITEM_WIDTH + OTHER_WIDTH
TRUNK_WIDTH = 96
TOP_WIDTH = 32
SLOTS = 4
NO_SLOT = -1  # the seat's baseline is exact

BATCH = 24
MOST_ROWS = 12  # of items, or of others, in one position
BYTES = FLOAT.itemsize

# All but `inputs_each`, `width` and `floor` are addresses or strides in bytes.
LAYER = record(
    inputs="i8",
    inputs_each="i8",
    weights="i8",
    width="i8",
    outputs="i8",
    starts="i8",  # what each row's sums start from: a bias, or the table's outputs for the row's position
    start_stride="i8",
    floor="f4",  # 0 for a ReLU, minus infinity for a linear layer
)
GROUP = record(
    first=("i8", BATCH + 1),  # each position's first row
    owner=("i8", BATCH * MOST_ROWS + BLOCK_ROWS),  # each row's position
)
ESTIMATE = record(
    seats="i8",  # those that are valued, as a bit set
    scale="f8",  # of the outputs
    slot=("i8", MAX_PLAYERS),
    baseline=("f8", MAX_PLAYERS),
    value=("f8", MAX_PLAYERS),
)
NETWORK = record(
    run="i8",  # the address of `evaluate`
    centred="i8",  # whether the seats' values are shifted to a mean of 0
    positions="i8",
    tables=GROUP,
    items=GROUP,
    others=GROUP,
    table=LAYER,
    item_code=LAYER,
    item_again=LAYER,
    other=LAYER,
    trunk=LAYER,
    top=LAYER,
    head=LAYER,
    estimates=(ESTIMATE, BATCH),
)


@inlined
def add_rows(group: Record, position: int, rows: int) -> None:
    group.first[position + 1] = group.first[position] + rows
    for row in range(group.first[position], group.first[position + 1]):
        group.owner[row] = position


@compiled
def add_position(network: Record, items: int, others: int) -> int:
    """Make room for a position in the batch, and return its place. The caller fills its rows and estimate."""
    position = network.positions
    network.positions += 1
    add_rows(network.tables, position, 1)
    add_rows(network.items, position, items)
    add_rows(network.others, position, others)
    return position


@compiled
def apply_layer(layer: Record, group: Record, positions: int) -> None:
    """A last block that is not full works on stale rows, whose outputs nothing reads."""
    for column in range(0, layer.width * BYTES, BLOCK_WIDTH * BYTES):
        start = layer.starts + column
        for row in range(0, group.first[positions], BLOCK_ROWS):
            starts = (
                start + group.owner[row] * layer.start_stride,
                start + group.owner[row + 1] * layer.start_stride,
                start + group.owner[row + 2] * layer.start_stride,
            )
            outputs = layer.outputs + row * layer.width * BYTES + column
            inputs = layer.inputs + row * layer.inputs_each * BYTES
            multiply_block(outputs, inputs, layer.inputs_each, layer.weights + column, layer.width, starts, layer.floor)


@compiled
def pool(layer: Record, group: Record, positions: int, pooled: int) -> None:
    for position in range(positions):
        first = group.first[position]
        for column in range(0, layer.width * BYTES, BLOCK_WIDTH * BYTES):
            inputs = layer.outputs + first * layer.width * BYTES + column
            outputs = pooled + position * POOLED_WIDTH * BYTES + column
            pool_block(outputs, inputs, group.first[position + 1] - first, layer.width)


@inlined
def finish_estimate(network: Record, position: int, players: int) -> None:
    estimate = network.estimates[position]
    outputs = array_at(network.head.outputs + position * network.head.width * BYTES, FLOAT, SLOTS)
    total = 0.0
    for seat in range(players):
        slot = estimate.slot[seat]
        estimate.value[seat] = estimate.baseline[seat] + (0.0 if slot == NO_SLOT else estimate.scale * outputs[slot])
        total += estimate.value[seat]
    if network.centred:
        for seat in range(players):
            estimate.value[seat] -= total / players


@entry_point
def evaluate(network: Record, players: int) -> None:
    positions = network.positions
    apply_layer(network.table, network.tables, positions)
    apply_layer(network.item_code, network.items, positions)
    apply_layer(network.item_again, network.items, positions)
    apply_layer(network.other, network.others, positions)
    pool(network.item_again, network.items, positions, network.trunk.inputs)
    pool(network.other, network.others, positions, network.trunk.inputs + ITEM_WIDTH * BYTES)
    apply_layer(network.trunk, network.tables, positions)
    apply_layer(network.top, network.tables, positions)
    apply_layer(network.head, network.tables, positions)
    for position in range(positions):
        finish_estimate(network, position, players)
