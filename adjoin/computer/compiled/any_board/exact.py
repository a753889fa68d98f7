"""Exact results for any board with two players: any size, line length, obstacles and rules.

The search itself is in `proof`. This module chooses which searches to run, and in what order.
"""

from __future__ import annotations

import threading
from dataclasses import dataclass

import numpy as np

from adjoin.board import Board
from adjoin.computer.compiled.any_board.position import (
    Array,
    LinePosition,
    Record,
    cell_at,
    new_record,
    position_of,
)
from adjoin.computer.compiled.runtime import Integers, Preparation, run
from adjoin.computer.limit import Limit
from adjoin.grid import Cell

FIRST_BUDGET = 256


@dataclass(frozen=True)
class ProofResult:
    """The result of a search for a forced win. `wins` is None if the search was stopped."""

    wins: bool | None
    moves: int = 0  # If the player wins, this many own moves are enough.
    best_move: Cell | None = None  # Set if the winner is to move and nobody can win at once.


class ExactSearch:
    """Proves forced wins, and keeps a transposition table of up to 64 MB between calls.

    Wait for `PREPARATION` before the first call.
    """

    def __init__(self, megabytes: int = 64) -> None:
        self._megabytes = megabytes
        self._proof: Record = None
        self._lock = threading.Lock()

    def wins_within(self, board: Board, letter: str, plies: int, limit: Limit) -> bool | None:
        """Return whether `letter` can force a win within `plies` moves, or None at the limit."""
        return self.find_win(board, letter, (plies + (letter == board.turn)) // 2, limit).wins

    def find_win(self, board: Board, letter: str, moves: int, limit: Limit) -> ProofResult:
        """Search for a forced win by `letter` that takes at most `moves` of that player's moves."""
        from adjoin.computer.compiled.any_board.proof import ENTRY, MAX_ENTRIES, PROOF

        if moves <= 0:
            return ProofResult(wins=False)
        with self._lock:
            if self._proof is None:
                self._proof = new_record(PROOF)
                entries = min(MAX_ENTRIES, (self._megabytes << 20) // ENTRY.itemsize)
                self._proof.table_mask = (1 << entries.bit_length() - 1) - 1
            query = _WinQuery(board, self._proof, limit.nodes_left)
            result = run(lambda flag: query.solve(letter, moves, flag), limit)
            limit.count(int(self._proof.nodes))
            return result


class _WinQuery:
    """The searches that decide whether a player can force a win on one board."""

    def __init__(self, board: Board, proof: Record, max_nodes: int) -> None:
        self._board = board
        self._position: LinePosition = position_of(board)
        self._proof = proof
        self._max_nodes = max_nodes
        self._too_few = dict.fromkeys(board.players, 0)
        proof.nodes = 0
        proof.root_empties = self._position.empty_count
        proof.mirrored[: board.rows * board.columns] = mirror_images(board)

    def solve(self, letter: str, moves: int, flag: Integers) -> ProofResult:
        """Alternate the full search with searches for a short win by either side.

        A deep search can spend very long on a poor move when another move wins quickly. Each round
        has twice the node budget of the last, and the table keeps what earlier rounds proved.
        """
        rival = self._board.players.replace(letter, "")
        moves = min(moves, int(self._position.empty_count + 1) // 2)
        budget = FIRST_BUDGET
        while not flag[0] and self._proof.nodes < self._max_nodes:
            short_budget = budget // (8 if self._board.gravity else 2)
            if short := self._shortest_win(letter, moves, short_budget, flag):
                return self._winning_result(letter, short)
            if self._shortest_win(rival, moves, short_budget // 2, flag):
                return ProofResult(wins=False)
            self._set_budget(budget)
            wins = self._prove(letter, moves, flag)
            if wins is not None:
                return self._winning_result(letter, moves) if wins else ProofResult(wins=False)
            budget = min(2 * budget, 1 << 60)
        return ProofResult(wins=None)

    def _shortest_win(self, letter: str, too_many: int, budget: int, flag: Integers) -> int:
        """Return the fewest moves, below `too_many`, in which `letter` wins; 0 if none is found."""
        self._set_budget(budget)
        for moves in range(self._too_few[letter] + 1, too_many):
            wins = self._prove(letter, moves, flag)
            if wins is not False:
                return moves if wins else 0
            self._too_few[letter] = moves
        return 0

    def _set_budget(self, nodes: int) -> None:
        self._proof.max_nodes = min(self._max_nodes, int(self._proof.nodes) + nodes)

    def _prove(self, letter: str, moves: int, flag: Integers) -> bool | None:
        from adjoin.computer.compiled.any_board.proof import STOPPED, WINS, prove

        players = self._board.players
        self._proof.attacker = players.index(letter)
        result = prove(self._position, self._proof, flag, players.index(self._board.turn), moves, 0)
        return None if result == STOPPED else result == WINS

    def _winning_result(self, letter: str, moves: int) -> ProofResult:
        searched = letter == self._board.turn and not self._position.wins.any()
        best_move = cell_at(self._board, self._proof.best_move) if searched else None
        return ProofResult(True, moves, best_move)


def mirror_images(board: Board) -> Array:
    """Return, for each cell, whether a symmetry of the board maps it to a later cell.

    >>> mirror_images(Board.empty(1, 5)).tolist()
    [True, True, False, False, False]
    """
    letters = np.frombuffer("".join(board.grid).encode("ascii"), np.uint8)
    cells = np.arange(len(letters)).reshape(board.rows, board.columns)
    images = [cells[:, ::-1]]
    if not board.gravity:
        images += [cells[::-1], cells[::-1, ::-1]]
        if board.rows == board.columns:
            images += [image.T for image in [cells, *images]]
    mirrored = np.zeros(len(letters), bool)
    for image in images:
        if np.array_equal(letters[image.ravel()], letters):
            mirrored |= (image > cells).ravel()
    return mirrored


def _warm_up() -> None:
    ExactSearch().wins_within(Board.empty(2, 2, connect=2), "x", 4, Limit())


PREPARATION = Preparation(_warm_up)
