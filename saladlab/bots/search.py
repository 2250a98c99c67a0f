"""Information-set Monte Carlo tree search, for any game.

Each iteration redeals what the searcher cannot know, descends a tree of moves, and lets the planner
finish the game. The planner's ratings in that deal are the prior (PUCT), so the tree leaves the planner's
line only on evidence. The nth visit to every root move uses the same deal, so that moves are compared on
equal luck.
"""

import math
from typing import NamedTuple

import numpy as np

from saladlab.bots.policy import best_move, candidate_moves, plan
from saladlab.engine.contract import MAX_MOVES, Outcome, past_horizon, resample_hidden, reward
from saladlab.engine.jit import Record, compiled, inlined, record
from saladlab.engine.streams import branch, next_bits
from saladlab.engine.turns import advance

NODE = record(key="i8", parent="i8", seat="i8", visits="f8", total="f8")
ROOT = record(moves=("i8", MAX_MOVES), values=("f8", MAX_MOVES))
ROOT_NODE = 0
VISITS_TO_EXPAND = 24  # below this the planner's move says more than the statistics
EVEN_PRIOR = 0.1  # the part of the prior spread evenly, so that no move is ruled out


class Tree(NamedTuple):
    nodes: np.ndarray  # a hash table keyed by parent and move; its length is a power of two
    root: np.ndarray
    world: np.ndarray
    stand_ins: np.ndarray  # the bots that play out a world: the searcher's own, then its rivals'


def new_tree(iterations: int, state: np.dtype, planner: np.ndarray) -> Tree:
    size = 1 << (2 * iterations + 4).bit_length()
    return Tree(np.zeros(size, NODE), np.zeros(1, ROOT), np.zeros(1, state), np.repeat(planner, 2))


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
def ratings_to_priors(setup: Record, values: np.ndarray, count: int) -> None:
    best = values[0]
    for index in range(count):
        best = max(best, values[index])
    total = 0.0
    for index in range(count):
        values[index] = math.exp((values[index] - best) / setup.prior_temperature)
        total += values[index]
    for index in range(count):
        values[index] = (1 - EVEN_PRIOR) * values[index] / total + EVEN_PRIOR / count


@compiled
def select_move(setup: Record, nodes: np.ndarray, parent: int, options: Record, count: int) -> int:
    visits = 0.0
    total = 0.0
    for index in range(count):
        child = nodes[find_child(nodes, parent, options.moves[index])]
        visits += child.visits
        total += child.total
    average = total / max(visits, 1.0)
    curiosity = setup.exploration * math.sqrt(visits + 1)
    best = -1.0
    chosen = 0
    for index in range(count):
        child = nodes[find_child(nodes, parent, options.moves[index])]
        promise = (child.total + average + curiosity * options.values[index]) / (child.visits + 1)
        if promise > best:
            best = promise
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
def play_out(state: Record, setup: Record, desk: Record, tree: Tree, node: int, move: int) -> int:
    """Play `move` and the rest of the sampled world; return the deepest node reached."""
    world = tree.world[0]
    in_tree = True
    while True:
        advance(world, setup, move)
        if world.outcome != Outcome.PLAYING or past_horizon(world, state):
            return node
        bot = tree.stand_ins[0 if world.seat == state.seat else 1]
        count = candidate_moves(world, setup, bot, desk)
        move = desk.moves[0]
        if count == 1:
            continue
        plan(world, setup, bot, desk, count)
        in_tree = in_tree and tree.nodes[node].visits >= VISITS_TO_EXPAND
        if in_tree:
            ratings_to_priors(setup, desk.values, count)
            move = select_move(setup, tree.nodes, node, desk, count)
            node = enter_child(tree.nodes, node, move, world.seat)
        else:
            move = best_move(bot, desk, count)


@compiled
def plant(setup: Record, bot: Record, desk: Record, count: int, tree: Tree) -> None:
    """Start an empty tree whose root has the desk's moves."""
    for place in range(len(tree.nodes)):
        tree.nodes[place].key = 0
        tree.nodes[place].visits = 0
        tree.nodes[place].total = 0
    tree.nodes[ROOT_NODE].key = -1
    tree.stand_ins[0] = bot
    ratings_to_priors(setup, desk.values, count)
    for index in range(count):
        tree.root[0].moves[index] = desk.moves[index]
        tree.root[0].values[index] = desk.values[index]


@compiled
def search(state: Record, setup: Record, bot: Record, desk: Record, count: int, tree: Tree, stop: np.ndarray) -> None:
    """Replace the planner's values on the desk with the number of visits that each move earned."""
    plant(setup, bot, desk, count, tree)
    nodes = tree.nodes
    root = tree.root[0]
    world = tree.world[0]
    deals = next_bits(bot)
    for _ in range(bot.iterations):
        if stop[0]:
            break
        move = select_move(setup, nodes, ROOT_NODE, root, count)
        node = enter_child(nodes, ROOT_NODE, move, state.seat)
        tree.world[0] = state
        world.stream = branch(deals, int(nodes[node].visits))
        tree.stand_ins[0].stream = branch(world.stream, 1)
        tree.stand_ins[1].stream = branch(world.stream, 2)
        resample_hidden(world, setup)
        node = play_out(state, setup, desk, tree, node, move)
        while node != ROOT_NODE:
            nodes[node].visits += 1
            nodes[node].total += reward(world, setup, nodes[node].seat)
            node = nodes[node].parent
    for index in range(count):
        desk.moves[index] = root.moves[index]
        desk.values[index] = nodes[find_child(nodes, ROOT_NODE, root.moves[index])].visits
