"""A quick estimate of every move, for when the solver has not finished or cannot finish."""

from functools import partial

from adjoin.board import Board
from adjoin.computer.compiled import runtime
from adjoin.computer.jobs import Job, recursive_job
from adjoin.computer.limit import Limit, LimitReached
from adjoin.computer.search.alphabeta import alphabeta
from adjoin.computer.search.evaluation import OpenLines, estimate, promising_moves
from adjoin.grid import Cell

PLAIN_DEPTH = 4
PLAIN_WIDTH = 50


def estimates_job(board: Board, limit: Limit) -> Job[dict[Cell, float]]:
    """Estimate each legal move of an unfinished two-player game, from -1 (loses) to 1 (wins).

    A wait for the compiled search takes at most half of the limit's time. A move that was not
    searched, for lack of time or as it is far from all pieces, gets the worst value.
    """
    estimates = _compiled_estimates(board, limit)
    if estimates is None:
        estimates = yield from _plain_estimates(board, limit)
    worst = min(estimates.values(), default=0.0)
    return {cell: estimates.get(cell, worst) for cell in board.legal_moves()}


def _compiled_estimates(board: Board, limit: Limit) -> dict[Cell, float] | None:
    """Use the compiled search. Return None if it cannot run, or is not ready in half the time."""
    if not runtime.available():
        return None
    from adjoin.computer.compiled.any_board.heuristic import ALPHABETA_PREPARATION, rank_moves

    if ALPHABETA_PREPARATION.wait(limit.part(0.5)):
        return rank_moves(board, limit, every_move=True)
    return None


def _plain_estimates(board: Board, limit: Limit) -> Job[dict[Cell, float]]:
    """Estimate the moves by plain alpha-beta search, as deeply as the limit allows."""

    def evaluate(position: Board) -> float:
        limit.spend()
        lines = OpenLines(position)
        return 1 if lines.completing(lines.of(position.turn)) else estimate(position)

    promising = promising_moves(board, most=PLAIN_WIDTH)
    cells = dict.fromkeys([*promising, *board.legal_moves()[:PLAIN_WIDTH]])
    estimates: dict[Cell, float] = {}
    for depth in range(PLAIN_DEPTH):
        deeper: dict[Cell, float] = {}
        try:
            for cell in cells:
                search = partial(alphabeta, board.play(cell), depth, -1, 1)
                deeper[cell] = -(yield from recursive_job(search, promising_moves, evaluate))
        except LimitReached:
            return estimates or deeper
        estimates = deeper
    return estimates
