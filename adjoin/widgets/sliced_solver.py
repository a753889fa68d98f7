"""The solver's work in slices, so that a Python without threads answers clicks between them.

A solver remembers what it has proved. So it ponders the boards that a question depends on, a slice
at a time, and then answers the question itself in a moment.
"""

from collections.abc import Sequence

from adjoin.board import Board
from adjoin.computer.coach.hints import Hint, find_hint
from adjoin.computer.limit import Limit
from adjoin.computer.slices import SLICE_SECONDS
from adjoin.computer.solver.solver import Solver
from adjoin.widgets.model import Sliced

MOMENT = 0.2  # seconds


def ponder(
    solver: Solver, boards: Sequence[Board], limit: Limit, *, distance: bool = False
) -> Sliced[None]:
    """Prove who wins each board in turn, or with `distance` how soon, until the limit."""
    for board in boards:
        while len(board.players) == 2 and not board.is_over and not limit.reached():
            value = solver.solve(board, SLICE_SECONDS, distance=distance)
            yield
            if value.outcome == "draw" or (value.plies if distance else value.outcome):
                break


def pondered_advice(board: Board, solver: Solver, seconds: float) -> Sliced[Hint]:
    limit = Limit(seconds)
    hint = find_hint(board, solver, MOMENT)
    if hint.lines or len(board.players) > 2:  # No proof would change it.
        return hint
    boards = [board, *map(board.play, board.legal_moves())]
    yield from ponder(solver, boards, limit)
    yield from ponder(solver, boards, limit, distance=True)
    return find_hint(board, solver, MOMENT)
