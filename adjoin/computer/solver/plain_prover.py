"""An exact search in plain Python for any two-player board, used where compiled code cannot run.

Python's integers have no size limit, so every board fits in a bitboard here.
"""

from __future__ import annotations

from collections.abc import Generator

from adjoin.board import Board
from adjoin.computer.compiled.gravity.layout import Layout, bitboards_of
from adjoin.computer.jobs import Job
from adjoin.computer.limit import Limit
from adjoin.computer.solver.values import best_score, worst_score

TABLE_BYTES = 64 * 2**20
ENTRY_BYTES = 256  # What Python needs for an entry, apart from the bits of the position.

# Instead of calling itself, a search yields (mine, theirs, target), and is sent back the bound.
Search = Generator[tuple[int, int, int], int, int]


class PlainProver:
    """Negamax with a table of bounds. It keeps its own stack, so it has no recursion limit."""

    def __init__(self) -> None:
        self._layout, self._gravity = Layout(1, 1, 2), False
        self._limit = Limit()
        self._bounds: dict[tuple[int, int], tuple[int, int]] = {}

    def bound_job(self, board: Board, target: int, limit: Limit) -> Job[int | None]:
        """Prove a bound on a board's score, as `Searcher.bound` does. Yield before each node."""
        layout, mine, theirs = bitboards_of(board)
        rules = layout, board.gravity
        if rules != (self._layout, self._gravity):
            self._layout, self._gravity = rules
            self._bounds.clear()
        self._limit = limit
        stack = [self._search(mine, theirs, target)]
        answer: int | None = None
        while stack:
            if answer is None:
                yield
                if limit.reached():
                    return None
                limit.count(1)
            try:
                arguments = next(stack[-1]) if answer is None else stack[-1].send(answer)
            except StopIteration as finished:
                stack.pop()
                answer = finished.value
            else:
                stack.append(self._search(*arguments))
                answer = None
        return answer

    def _search(self, mine: int, theirs: int, target: int) -> Search:
        """Search one position, and return a bound on its score, as `Searcher.bound` does."""
        empty = self._layout.cells & ~(mine | theirs)
        empties, moves = empty.bit_count(), self._playable_cells(empty)
        if self._almost_lines(mine) & moves:
            return best_score(empties)
        if empties <= 1:
            return 0
        if forced := self._almost_lines(theirs) & moves:
            if forced.bit_count() > 1:
                return worst_score(empties)
            moves = forced
        widest = worst_score(empties), best_score(empties) - 1
        lower, upper = self._bounds.get((mine, theirs), widest)
        if not lower < target <= upper:
            return lower if lower >= target else upper

        best = worst_score(empties)
        for bit in self._ordered_moves(moves, mine, empty):
            best = max(best, -(yield theirs, mine | 1 << bit, 1 - target))
            if best >= target:
                break
        if len(self._bounds) * (ENTRY_BYTES + self._layout.cells.bit_length() // 4) > TABLE_BYTES:
            self._bounds.clear()
        self._bounds[mine, theirs] = (best, upper) if best >= target else (lower, best)
        return best

    def _playable_cells(self, empty: int) -> int:
        """Return the bitboard of the `empty` cells that are legal moves."""
        if not self._gravity:
            return empty
        # Subtracting 1 in each column changes the bits up to its lowest empty cell.
        stops = empty | self._layout.bottom << self._layout.rows
        return empty & ~(stops - self._layout.bottom)

    def _almost_lines(self, pieces: int) -> int:
        """Return the bitboard of the cells of every line that lacks at most one of `pieces`."""
        cells, connect = 0, self._layout.connect
        for step in self._layout.steps:
            none_missing, one_missing = pieces, -1
            for distance in range(step, connect * step, step):
                shifted = pieces >> distance
                one_missing = one_missing & shifted | none_missing
                none_missing &= shifted
            if one_missing:
                for distance in range(0, connect * step, step):
                    cells |= one_missing << distance
        return cells

    def _ordered_moves(self, moves: int, mine: int, empty: int) -> list[int]:
        """Return the moves' bit numbers, sorted by most threats made and then by most central."""
        layout = self._layout

        def priority(bit: int) -> tuple[int, int, int]:
            if self._limit.reached():  # On a huge board, even sorting takes seconds.
                return 0, 0, 0
            column, row = divmod(bit, layout.height)
            threats = (self._almost_lines(mine | 1 << bit) & empty).bit_count()
            return -threats, abs(2 * column + 1 - layout.columns), abs(2 * row + 1 - layout.rows)

        bits = [bit for bit, digit in enumerate(reversed(f"{moves:b}")) if digit == "1"]
        return sorted(bits, key=priority)
