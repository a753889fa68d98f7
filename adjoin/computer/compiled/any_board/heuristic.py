"""The Python entry points of the searches that estimate rather than prove: `alphabeta` and `mcts`.

Importing this module compiles nothing. Wait for a search's `Preparation` before calling it.
"""

import math
from collections.abc import Iterable
from importlib import import_module
from random import Random

import numpy as np

from adjoin.board import Board
from adjoin.computer.compiled.any_board.position import (
    Array,
    LinePosition,
    Record,
    cell_at,
    cell_number,
    new_record,
    position_of,
)
from adjoin.computer.compiled.runtime import Integers, Preparation, run
from adjoin.computer.limit import Limit
from adjoin.grid import Cell

ALPHABETA_PREPARATION = Preparation(
    lambda: import_module("adjoin.computer.compiled.any_board.alphabeta")
)
MCTS_PREPARATION = Preparation(lambda: import_module("adjoin.computer.compiled.any_board.mcts"))

# A search keeps about this many lines, which is all of a 15 x 15 board.
SEARCH_LINES = 700
THREAT_VALUE = 1 << 16
MAX_UNPROVED = 0.95
UNSEARCHED = -(1 << 40)

# The moves that were searched, best first, each with an estimate from -1 to 1 for the mover.
Ranking = dict[Cell, float]


def rank_moves(
    board: Board,
    limit: Limit,
    *,
    depth: int | None = None,
    rng: Random | None = None,
    every_move: bool = False,
) -> Ranking:
    """Rank the moves of a two-player board by iterative deepening, up to `depth` or the limit.

    Unless `every_move` is set, all estimates after the first are only upper bounds. `rng` varies
    the choice between nearly equal moves. If there is no time at all, the ranking is empty.
    """
    from adjoin.computer.compiled.any_board.alphabeta import (
        MAX_ESTIMATE,
        MAX_PLIES,
        SEARCH,
        WIN,
        negamax,
    )

    position = position_of(board, SEARCH_LINES)
    search = new_record(SEARCH)
    _set_up_root(search, position, board, rng)
    search.max_nodes = limit.nodes_left
    search.every_move = every_move
    mover = board.players.index(board.turn)
    max_depth = min(depth or MAX_PLIES, position.empty_count)
    results = search.results[: board.rows * board.columns]
    results[:] = UNSEARCHED

    def deepen(flag: Integers) -> None:
        for current_depth in range(1, max_depth + 1):
            finished = results.copy()
            value = negamax(position, search, flag, mover, current_depth, -WIN, WIN, 0, 0)
            if search.stopped:
                if every_move and current_depth > 1:  # Values from two depths cannot be compared.
                    results[:] = finished
                return
            undecided = abs(results) <= MAX_ESTIMATE
            if abs(value) > MAX_ESTIMATE and not (every_move and undecided.any()):
                return

    def to_estimate(value: int) -> float:
        if abs(value) > MAX_ESTIMATE:
            return math.copysign(1, value)
        return MAX_UNPROVED * math.tanh(value / (3 * THREAT_VALUE))

    run(deepen, limit)
    limit.count(int(search.nodes))
    cells = np.flatnonzero(results != UNSEARCHED).tolist()
    best_move = None if every_move else search.best_move
    cells.sort(key=lambda cell: (cell != best_move, -results[cell]))
    return {cell_at(board, cell): to_estimate(results[cell]) for cell in cells}


def _set_up_root(search: Record, position: LinePosition, board: Board, rng: Random | None) -> None:
    """Set the line values, the root's totals and hash, and the random noise of a new search."""
    values = search.values[:] = _line_values(position, len(search.values))
    lines = slice(position.line_count)
    search.line_totals[0] = np.bincount(position.owner[lines], values[position.missing[lines]], 2)
    search.key[0] = position.empty_key | 1
    if rng is not None:
        cells = board.rows * board.columns
        noise_rng = np.random.default_rng(rng.getrandbits(64))
        search.noise[:cells] = noise_rng.integers(1 + values[position.connect - 1] // 2, size=cells)


def _line_values(position: LinePosition, count: int) -> Array:
    """Return the value of a line for each number of missing pieces. An empty line has value 0."""
    missing = np.arange(count)
    decay = 0.4 if position.gravity else 0.25
    values: Array = (THREAT_VALUE * decay ** (missing - 1.0)).astype(int)
    values += position.connect - missing
    if position.gravity:
        values[1] = values[2]  # `threat_parity_score` adds the rest of a threat's value.
    values[position.connect :] = 0
    return values


def sample_moves(board: Board, limit: Limit, rng: Random, excluded: Iterable[Cell] = ()) -> Ranking:
    """Rank the moves by Monte Carlo tree search, for any number of players.

    The mover must have no win in one. An estimate is the mover's share of the points, scaled from
    -1 to 1. The `excluded` moves get no playouts.
    """
    from adjoin.computer.compiled.any_board.mcts import TREE, run_playouts

    position = position_of(board, SEARCH_LINES)
    tree = new_record(TREE)
    tree.values[:] = _line_values(position, len(tree.values))
    tree.rng_state = rng.randrange(1, 0x7FFFFFFF)
    tree.excluded[[cell_number(board, cell) for cell in excluded]] = True
    mover = board.players.index(board.turn)
    playouts = run(lambda flag: run_playouts(position, tree, flag, mover, limit.nodes_left), limit)
    limit.count(playouts)

    children = tree.nodes[1 : 1 + tree.nodes[0]["children"]]
    return {
        cell_at(board, child["cell"]): max(-1, 2 * child["points"] / max(1, child["visits"]) - 1)
        for child in sorted(children, key=lambda child: (-child["visits"], -child["points"]))
    }
