"""Monte Carlo tree search for any number of players, each of whom plays to win.

Alpha-beta needs one side's gain to be the other's loss, which is not true with three players. Here
each node counts how its playouts ended for the player who moved into it. Under gravity this search
suits two players as well, because playouts show who will run out of safe moves.
"""

import math

import numpy as np

from adjoin.computer.compiled.any_board.moves import (
    jit_helper,
    list_moves,
    ordering_score,
    play,
    search_signature,
    take_best,
    undo,
)
from adjoin.computer.compiled.any_board.position import (
    CELL_BITS,
    MAX_CELLS,
    NOWHERE,
    LinePosition,
    Record,
)
from adjoin.computer.compiled.runtime import Integers, jit

MAX_NODES = 1 << 19
MAX_PLAYOUT_PLIES = 200  # A playout that goes on for longer counts as a tie.
MAX_CHILDREN = 16
VISITS_TO_EXPAND = 4
C_PUCT = 1.2
NOBODY = -1

NODE = np.dtype(
    [
        ("cell", "i4"),
        ("first_child", "i4"),
        ("children", "i4"),
        ("prior", "f4"),  # its share of the ordering scores of its parent's moves
        ("visits", "i8"),
        ("points", "f8"),
    ],
    align=True,
)
TREE = np.dtype(
    [
        ("size", "i8"),
        ("root_player", "i8"),
        ("rng_state", "i8"),
        ("values", "i8", 102),  # a line's value, by the number of pieces that it lacks
        ("excluded", "u1", MAX_CELLS),  # moves at the root that are known to be bad
        ("stack", "i8", MAX_CELLS),
        # For each move of the current playout:
        ("path", "i8", MAX_PLAYOUT_PLIES),
        ("cells", "i8", MAX_PLAYOUT_PLIES),
        ("slots", "i2", MAX_PLAYOUT_PLIES),
        ("nodes", NODE, MAX_NODES),  # the root comes first
    ],
    align=True,
)


@jit_helper
def _random_below(tree: Record, limit: int) -> int:
    """Return a random integer from 0 to `limit` - 1, by Park and Miller's generator.

    The generator's state is in the tree, so a seed gives the same numbers in any thread.
    """
    tree.rng_state = tree.rng_state * 48271 % 0x7FFFFFFF
    return int(tree.rng_state * limit >> 31)


@jit_helper
def _forced_move(position: LinePosition, tree: Record, mover: int) -> int:
    """Return a cell that the mover has to block, or NOWHERE.

    A player leaves a rival's threats to the players in between, if there are enough of them to
    block every threat. The root player never relies on the others to block.
    """
    for turns_away in range(1, position.players):
        rival = (mover + turns_away) % position.players
        if position.wins[rival] >= (1 if mover == tree.root_player else turns_away):
            for slot in range(position.move_count):
                if position.threats[position.moves[slot], rival]:
                    return int(np.int64(position.moves[slot]))
    return NOWHERE


@jit_helper
def _expand(position: LinePosition, tree: Record, node: Record, mover: int) -> None:
    """Give the node a child for each of its best-looking moves, or only for a forced block."""
    forced = _forced_move(position, tree, mover)
    if forced == NOWHERE:
        last = list_moves(position, tree.values, mover, tree.stack, 0)
    else:
        tree.stack[0], last = forced, 1
    node.first_child, node.children = tree.size, min(last, MAX_CHILDREN)
    tree.size += node.children
    total = 0.0
    for index in range(node.children):
        child = tree.nodes[node.first_child + index]
        child.cell = take_best(tree.stack, index, last)
        child.prior = math.sqrt(1 + (tree.stack[index] >> CELL_BITS))
        total += child.prior
    for index in range(node.children):
        tree.nodes[node.first_child + index].prior /= total


@jit_helper
def _select(position: LinePosition, tree: Record, node: Record) -> int:
    """Return the index of the child with the highest PUCT score: mean points plus exploration."""
    bonus = C_PUCT * math.sqrt(1 + node.visits)
    best, highest = 0, -math.inf
    for index in range(node.first_child, node.first_child + node.children):
        child = tree.nodes[index]
        score = (child.points + 1 / position.players + bonus * child.prior) / (1 + child.visits)
        if score > highest:
            best, highest = index, score
    return best


@jit_helper
def _playout_move(position: LinePosition, tree: Record, mover: int) -> int:
    """Return a forced block, or else the best-scored of a few random moves."""
    best = _forced_move(position, tree, mover)
    if best != NOWHERE:
        return best
    highest = -2
    for _ in range(2 if position.gravity else 4):
        cell = int(np.int64(position.moves[_random_below(tree, position.move_count)]))
        above = position.above[cell]
        lets_rival_win = (
            above != NOWHERE and position.threats[above, (mover + 1) % position.players] > 0
        )
        score = -1 if lets_rival_win else ordering_score(position, tree.values, cell, mover)
        if score > highest:
            best, highest = cell, score
    return best


@jit_helper
def _play_out(position: LinePosition, tree: Record) -> None:
    """Run one playout, down the tree and then beyond it, and update the nodes on its path."""
    node, mover = tree.nodes[0], tree.root_player
    plies = in_tree = 0
    while not position.wins[mover] and position.move_count and plies < MAX_PLAYOUT_PLIES:
        can_expand = in_tree == plies and node.visits >= VISITS_TO_EXPAND
        if can_expand and not node.children and tree.size + MAX_CHILDREN < MAX_NODES:
            _expand(position, tree, node, mover)
        if node.children:
            tree.path[plies] = _select(position, tree, node)
            node = tree.nodes[tree.path[plies]]
            tree.cells[plies] = node.cell
            in_tree += 1
        else:
            tree.cells[plies] = _playout_move(position, tree, mover)
        tree.slots[plies] = play(position, tree.cells[plies], mover)
        mover = (mover + 1) % position.players
        plies += 1

    winner = mover if position.wins[mover] else NOBODY
    tree.nodes[0].visits += 1
    for ply in range(plies - 1, -1, -1):
        mover = (tree.root_player + ply) % position.players
        undo(position, tree.cells[ply], mover, tree.slots[ply])
        if ply < in_tree:
            node = tree.nodes[tree.path[ply]]
            node.visits += 1
            node.points += 1 / position.players if winner == NOBODY else winner == mover


@jit(search_signature(TREE, integers=2), _nrt=False, no_cfunc_wrapper=True)
def run_playouts(
    position: LinePosition, tree: Record, flag: Integers, mover: int, playouts: int
) -> int:
    """Run at most `playouts` playouts and return how many ran. The mover must not win in one."""
    tree.size, tree.root_player = 1, mover
    root = tree.nodes[0]
    _expand(position, tree, root, mover)
    for index in range(root.first_child, root.first_child + root.children):
        if tree.excluded[tree.nodes[index].cell]:
            tree.nodes[index].points = -MAX_NODES
    while root.visits < playouts and root.children > 1 and not flag[0]:
        _play_out(position, tree)
    return int(root.visits)
