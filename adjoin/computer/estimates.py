"""A quick opinion of every move, for when the solver has not finished or cannot."""

from adjoin.board import Board
from adjoin.computer.alphabeta import alphabeta
from adjoin.computer.budget import Budget, BudgetSpent, Stop
from adjoin.computer.fast import runtime
from adjoin.computer.fast.runtime import Limits
from adjoin.computer.judgement import estimate, promising_moves
from adjoin.computer.open_lines import OpenLines
from adjoin.grid import BoardError, Cell

PLAIN_DEPTH = 4
PLAIN_WIDTH = 50


def estimate_moves(
    board: Board, seconds: float = 1.0, *, stop: Stop | None = None, effort: int | None = None
) -> dict[Cell, float]:
    """A guess from -1 (lost) to 1 (won) at each legal move, for the one of two players who moves.

    It never waits for a compile, unless `effort` counts nodes in place of time. A move that there
    was no time for, or that is far from the action, is taken to be as bad as the worst.

    >>> guesses = estimate_moves(Board.classic("11223"), effort=500)
    >>> [cell for cell, guess in guesses.items() if guess > -1]
    [(5, 3)]
    """
    if len(board.players) != 2:
        raise BoardError(f"Estimates need two players, and this game has {len(board.players)}.")
    if board.is_over:
        return {}
    budget = Budget(seconds, effort, stop)
    guesses = _compiled_guesses(board, budget)
    if guesses is None:
        guesses = _plain_guesses(board, budget)
    worst = min(guesses.values(), default=0.0)
    return {cell: guesses.get(cell, worst) for cell in board.legal_moves()}


def _compiled_guesses(board: Board, budget: Budget) -> dict[Cell, float] | None:
    """None if the compiled search cannot run, or is not ready within half of the time."""
    if not runtime.available():
        return None
    from adjoin.computer.fast.heuristic import LOOKING_AHEAD, rank_moves

    if not LOOKING_AHEAD.wait(Limits.after(budget.seconds_left / 2, budget.stop), announce=False):
        return None
    limits = Limits.after(budget.seconds_left, budget.stop)
    return rank_moves(board, limits, budget.effort, every_move=True).guesses


def _plain_guesses(board: Board, budget: Budget) -> dict[Cell, float]:
    """The guesses of the deepest round of plain alpha-beta that there is time for."""

    def judge(position: Board) -> float:
        budget.spend()
        lines = OpenLines(position)
        return 1 if lines.completing(lines.of(position.turn)) else estimate(position)

    likeliest = promising_moves(board, most=PLAIN_WIDTH)
    cells = dict.fromkeys([*likeliest, *board.legal_moves()[:PLAIN_WIDTH]])
    guesses: dict[Cell, float] = {}
    for depth in range(PLAIN_DEPTH):
        deeper: dict[Cell, float] = {}
        try:
            for cell in cells:
                deeper[cell] = -alphabeta(board.play(cell), depth, -1, 1, promising_moves, judge)
        except BudgetSpent:
            return guesses or deeper
        guesses = deeper
    return guesses
