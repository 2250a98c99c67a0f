"""Single-observer information-set Monte Carlo tree search (ISMCTS; Cowling, Powley and Whitehouse, 2012).

Each iteration draws a determinization (`world`: the hidden cards redealt), descends the tree by PUCT with a softmax
of the evaluator's ratings as priors, and lets the evaluator play out the game, or one lap if it judges positions.
Each node backs up the reward of the seat that moved (max^n). The nth visit to every root move uses the same
determinization (common random numbers). It works for any game and any evaluator.
"""

import math

import numpy as np

from saladlab.bots.policy import best_move, drop_ruled_out, top_rated
from saladlab.bots.records import BOT, MOVE_BUFFER, past_horizon, reward
from saladlab.engine.contract import Outcome, legal_moves, resample_hidden
from saladlab.engine.jit import Record, compiled, entry_point, inlined, record
from saladlab.engine.pointers import array_at, copy_record, perform, record_at
from saladlab.engine.streams import branch, next_bits
from saladlab.engine.turns import advance

NODE = record(key="i8", parent="i8", seat="i8", visits="f8", total="f8")
TREE = record(
    iterations="i8",
    exploration="f8",
    temperature="f8",
    depth="i8",  # decisions after which a playout is cut off, if the evaluator judges positions
    nodes="i8",  # the address of a hash table keyed by parent and move
    capacity="i8",  # its length, a power of two
    world="i8",  # the address of the state that is being played out
    stop="i8",  # the address of the stop flag
    own=BOT,  # the bots that play out a world
    rivals=BOT,
    root=MOVE_BUFFER,
)
FLAG = np.dtype(np.uint8)
ROOT_NODE = 0
VISITS_TO_EXPAND = 24  # below this the evaluator's move says more than the statistics
EVEN_PRIOR = 0.1  # the part of the prior spread evenly, so that no move is ruled out


@inlined
def child_key(parent: int, move: int) -> int:
    return ((parent + 1) << 20) + move


@inlined
def find_child(nodes: np.ndarray, parent: int, move: int) -> int:
    """The child's place in the table: an unvisited node if it has never been tried."""
    key = child_key(parent, move)
    last = len(nodes) - 1
    place = (parent * 7919 + move * 40503) & last
    while nodes[place].key != key and nodes[place].key != 0:
        place = (place + 1) & last
    return place


@compiled
def ratings_to_priors(tree: Record, buffer: Record, count: int) -> None:
    values = buffer.values
    best = values[top_rated(buffer, 0, count)]
    total = 0.0
    for index in range(count):
        values[index] = math.exp((values[index] - best) / tree.temperature)
        total += values[index]
    for index in range(count):
        values[index] = (1 - EVEN_PRIOR) * values[index] / total + EVEN_PRIOR / count


@compiled
def select_move(tree: Record, nodes: np.ndarray, parent: int, options: Record, count: int) -> int:
    visits = 0.0
    total = 0.0
    for index in range(count):
        child = nodes[find_child(nodes, parent, options.moves[index])]
        visits += child.visits
        total += child.total
    average = total / max(visits, 1.0)
    exploration = tree.exploration * math.sqrt(visits + 1)
    best = -1.0
    chosen = 0
    for index in range(count):
        child = nodes[find_child(nodes, parent, options.moves[index])]
        puct = (child.total + average + exploration * options.values[index]) / (child.visits + 1)
        if puct > best:
            best = puct
            chosen = index
    return options.moves[chosen]


@compiled
def enter_child(nodes: np.ndarray, parent: int, move: int, seat: int) -> int:
    place = find_child(nodes, parent, move)
    nodes[place].key = child_key(parent, move)
    nodes[place].parent = parent
    nodes[place].seat = seat
    return place


@compiled
def play_out(state: Record, setup: Record, buffer: Record, tree: Record, node: int, move: int) -> int:
    """Play `move` in the determinization, then select, expand and play out; return the deepest node reached."""
    nodes = array_at(tree.nodes, NODE, tree.capacity)
    world = record_at(tree.world, state)
    in_tree = True
    depth = 0
    while True:
        buffer.judged = False
        advance(world, setup, move)
        if world.outcome != Outcome.PLAYING or past_horizon(world, state):
            return node
        bot = tree.own if world.seat == state.seat else tree.rivals
        count = drop_ruled_out(world, setup, bot, buffer, legal_moves(world, setup, buffer.moves))
        move = buffer.moves[0]
        if count == 1:
            continue
        perform(bot.rate, world, setup, bot, buffer, count)
        depth += 1
        if buffer.judged and depth >= tree.depth:
            return node
        in_tree = in_tree and nodes[node].visits >= VISITS_TO_EXPAND
        if in_tree:
            ratings_to_priors(tree, buffer, count)
            move = select_move(tree, nodes, node, buffer, count)
            node = enter_child(nodes, node, move, world.seat)
        else:
            move = best_move(bot, buffer, count)


@compiled
def reset_tree(tree: Record, nodes: np.ndarray, buffer: Record, count: int) -> None:
    """Start an empty tree whose root has the buffer's moves."""
    for place in range(len(nodes)):
        nodes[place].key = 0
        nodes[place].visits = 0
        nodes[place].total = 0
    nodes[ROOT_NODE].key = -1
    ratings_to_priors(tree, buffer, count)
    for index in range(count):
        tree.root.moves[index] = buffer.moves[index]
        tree.root.values[index] = buffer.values[index]


@inlined
def write_root_statistics(tree: Record, nodes: np.ndarray, buffer: Record, count: int) -> None:
    """A move's value is its visit count, and its reward the mean of those visits (0 without any)."""
    for index in range(count):
        child = nodes[find_child(nodes, ROOT_NODE, tree.root.moves[index])]
        buffer.moves[index] = tree.root.moves[index]
        buffer.values[index] = child.visits
        buffer.rewards[index] = child.total / max(child.visits, 1.0)


@entry_point
def search(state: Record, setup: Record, bot: Record, buffer: Record, count: int) -> None:
    tree = record_at(bot.memory, TREE)
    nodes = array_at(tree.nodes, NODE, tree.capacity)
    world = record_at(tree.world, state)
    tree.own.thorough = bot.thorough
    perform(tree.own.rate, state, setup, tree.own, buffer, count)
    tree.own.thorough = False
    reset_tree(tree, nodes, buffer, count)
    deals = next_bits(bot)
    for _ in range(tree.iterations):
        if array_at(tree.stop, FLAG, 1)[0]:
            break
        move = select_move(tree, nodes, ROOT_NODE, tree.root, count)
        node = enter_child(nodes, ROOT_NODE, move, state.seat)
        copy_record(world, state)
        world.stream = branch(deals, int(nodes[node].visits))
        tree.own.stream = branch(world.stream, 1)
        tree.rivals.stream = branch(world.stream, 2)
        resample_hidden(world, setup)
        node = play_out(state, setup, buffer, tree, node, move)
        while node != ROOT_NODE:
            nodes[node].visits += 1
            seat = nodes[node].seat
            nodes[node].total += buffer.outlook[seat] if buffer.judged else reward(world, setup, seat)
            node = nodes[node].parent
    write_root_statistics(tree, nodes, buffer, count)
