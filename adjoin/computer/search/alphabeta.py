"""Alpha-beta: negamax that skips the moves which cannot change the result.

Values are for the player to move: 1 is a win, -1 a loss, and an estimate lies between.
"""

from collections.abc import Callable, Iterable, Sequence

from adjoin.board import Board
from adjoin.computer.limit import LimitReached
from adjoin.computer.search.minimax import final_value
from adjoin.grid import Cell

Moves = Callable[[Board], Iterable[Cell]]
Estimate = Callable[[Board], float]


def no_opinion(board: Board) -> float:
    """Return 0, an estimate that rates every unfinished game as even."""
    return 0


def alphabeta(
    board: Board,
    depth: int,
    alpha: float = -1,
    beta: float = 1,
    moves: Moves = Board.legal_moves,
    estimate: Estimate = no_opinion,
) -> float:
    """Return the value `depth` moves ahead: exact from alpha to beta, else a bound."""
    if board.is_over:
        return final_value(board)
    if depth == 0:
        return estimate(board)
    best: float = -1
    for cell in moves(board):
        after = board.play(cell)
        value = -alphabeta(after, depth - 1, -beta, -alpha, moves, estimate)
        best = max(best, value)
        alpha = max(alpha, value)
        if alpha >= beta:
            break  # The opponent has a choice at least as good, and will not come here.
    return best


def centre_first(board: Board) -> list[Cell]:
    """Return the legal moves from the middle outwards: more lines cross the middle."""
    middle_row, middle_column = (board.rows - 1) / 2, (board.columns - 1) / 2

    def distance(cell: Cell) -> float:
        row, column = cell
        down = 0 if board.gravity else row - middle_row
        return down**2 + (column - middle_column) ** 2

    return sorted(board.legal_moves(), key=distance)


def best_of(
    cells: Sequence[Cell], board: Board, depth: int, moves: Moves, estimate: Estimate
) -> tuple[Cell, float]:
    """Return the best of `cells` and its value. A tie goes to the earlier cell."""
    choice, best = cells[0], -1.0
    for cell in cells:
        value = -alphabeta(board.play(cell), depth - 1, -1, -best, moves, estimate)
        # Not >=: a worse move comes back as a bound, which may equal the best.
        if value > best:
            choice, best = cell, value
        if best == 1:
            break
    return choice, best


def deepen(board: Board, depth: int, moves: Moves, estimate: Estimate) -> Cell:
    """Return the best move found 1, 2, ... `depth` moves ahead, while time lasts.

    The first win found is the quickest. If every move turns out to lose, keep
    the choice of the previous round, which delays the loss longest.
    """
    cells = list(moves(board))
    for reach in range(1, depth + 1):
        try:
            choice, value = best_of(cells, board, reach, moves, estimate)
        except LimitReached:
            break
        cells.remove(choice)
        cells.insert(0, choice)  # Trying it first makes the next round cheaper.
        if abs(value) == 1:
            break
    return cells[0]
