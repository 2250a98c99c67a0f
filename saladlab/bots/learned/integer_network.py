"""The networks' forward pass in fixed point, which takes half the time of network.py's and differs by under 0.01.

It reads the float features of the value network's batch. The body is the same for value and policy networks.
"""

from saladlab.bots.learned.integer_kernel import LONGEST_LONE_ROW, ONE, SHORT, block_multiplier, pool_block, quantize
from saladlab.bots.learned.kernel import BLOCK_ROWS, BLOCK_WIDTH, FLOAT
from saladlab.bots.learned.network import BATCH, ITEM_WIDTH, POOLED_WIDTH, SLOTS, finish_estimate
from saladlab.engine.jit import Record, compiled, entry_point, inlined, record
from saladlab.engine.pointers import array_at

SHORT_BYTES = SHORT.itemsize
HEAD_GAIN = 4  # the value head is scaled up by this, so that its outputs come in finer steps
ROW_BLOCK_WIDTH = 96  # for a lone row; the table's and the trunk's widths are multiples of it

# As the value network's layers, with a whole `floor`.
INTEGER_LAYER = record(
    inputs="i8", inputs_each="i8", weights="i8", width="i8", outputs="i8", starts="i8", start_stride="i8", floor="i8"
)
BODY_FIELDS = dict.fromkeys(("table", "item_code", "item_again", "other", "trunk"), INTEGER_LAYER)
INTEGER_NETWORK = record(
    run="i8",  # the address of `evaluate_in_integers`, or 0 where floats are to be used
    **BODY_FIELDS,
    top=INTEGER_LAYER,
    head=INTEGER_LAYER,
)

multiply_row = block_multiplier(1, ROW_BLOCK_WIDTH)
multiply_rows = block_multiplier(BLOCK_ROWS, BLOCK_WIDTH)


@inlined
def apply_to_lone_row(layer: Record) -> None:
    for column in range(0, layer.width * SHORT_BYTES, ROW_BLOCK_WIDTH * SHORT_BYTES):
        outputs, weights, start = layer.outputs + column, layer.weights + 2 * column, layer.starts + column
        multiply_row(outputs, layer.inputs, layer.inputs_each, weights, layer.width, (start,), layer.floor)


@compiled
def apply_integer_layer(layer: Record, group: Record, positions: int) -> None:
    """A last block that is not full works on stale rows, whose outputs nothing reads."""
    is_lone = positions == 1 and group.first[positions] == 1
    if is_lone and layer.width % ROW_BLOCK_WIDTH == 0 and layer.inputs_each <= LONGEST_LONE_ROW:
        apply_to_lone_row(layer)
        return
    for column in range(0, layer.width * SHORT_BYTES, BLOCK_WIDTH * SHORT_BYTES):
        weights, start = layer.weights + 2 * column, layer.starts + column
        for row in range(0, group.first[positions], BLOCK_ROWS):
            starts = (
                start + group.owner[row] * layer.start_stride,
                start + group.owner[row + 1] * layer.start_stride,
                start + group.owner[row + 2] * layer.start_stride,
            )
            outputs = layer.outputs + row * layer.width * SHORT_BYTES + column
            inputs = layer.inputs + row * layer.inputs_each * SHORT_BYTES
            multiply_rows(outputs, inputs, layer.inputs_each, weights, layer.width, starts, layer.floor)


@compiled
def pool_integers(layer: Record, group: Record, positions: int, pooled: int) -> None:
    for position in range(positions):
        first = group.first[position]
        for column in range(0, layer.width * SHORT_BYTES, BLOCK_WIDTH * SHORT_BYTES):
            inputs = layer.outputs + first * layer.width * SHORT_BYTES + column
            outputs = pooled + position * POOLED_WIDTH * SHORT_BYTES + column
            pool_block(outputs, inputs, group.first[position + 1] - first, layer.width)


@inlined
def run_body(body: Record, network: Record) -> None:
    positions = network.positions
    quantize(body.table.inputs, network.table.inputs, positions * body.table.inputs_each)
    items, others = network.items.first[positions], network.others.first[positions]
    quantize(body.item_code.inputs, network.item_code.inputs, items * body.item_code.inputs_each)
    quantize(body.other.inputs, network.other.inputs, others * body.other.inputs_each)
    apply_integer_layer(body.table, network.tables, positions)
    apply_integer_layer(body.item_code, network.items, positions)
    apply_integer_layer(body.other, network.others, positions)
    apply_integer_layer(body.item_again, network.items, positions)
    pool_integers(body.item_again, network.items, positions, body.trunk.inputs)
    pool_integers(body.other, network.others, positions, body.trunk.inputs + ITEM_WIDTH * SHORT_BYTES)
    apply_integer_layer(body.trunk, network.tables, positions)


@entry_point
def evaluate_in_integers(integers: Record, network: Record, players: int) -> None:
    """Does for the network's batch what `evaluate` does."""
    run_body(integers, network)
    apply_integer_layer(integers.top, network.tables, network.positions)
    apply_integer_layer(integers.head, network.tables, network.positions)
    found = array_at(integers.head.outputs, SHORT, BATCH * BLOCK_WIDTH)
    outputs = array_at(network.head.outputs, FLOAT, BATCH * BLOCK_WIDTH)
    for position in range(network.positions):
        for place in range(position * BLOCK_WIDTH, position * BLOCK_WIDTH + SLOTS):
            outputs[place] = found[place] / (ONE * HEAD_GAIN)
        finish_estimate(network, position, players)
