"""Find a board's score by repeatedly asking an exact search: is the score at least this target?

There are three exact searches, called provers. `preparation_for` chooses which one a board gets.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from adjoin.board import Board
from adjoin.computer.compiled import runtime
from adjoin.computer.compiled.gravity import layout
from adjoin.computer.compiled.runtime import Preparation
from adjoin.computer.jobs import Job
from adjoin.computer.limit import Limit
from adjoin.computer.solver.book import SOME_LOSS, SOME_WIN, book_entry
from adjoin.computer.solver.plain_prover import PlainProver
from adjoin.computer.solver.values import (
    Value,
    best_score,
    count_empties,
    opponent_of,
    plies_of,
    value_between,
    worst_score,
)
from adjoin.grid import Cell

if TYPE_CHECKING:
    from adjoin.computer.compiled.any_board.exact import ExactSearch

FIRST_TURN_NODES = 2000
TURN_GROWTH = 4
MAX_TARGET_STEP = 3
# If an outcome needs more than USUAL_NODES, short searches for an early win are tried next.
USUAL_NODES, EARLY_WIN_NODES = 50_000, 10_000

BITBOARDS = Preparation(lambda: import_module("adjoin.computer.compiled.gravity.prover"))

#: An exact search, which caches what it proves. `Searcher.bound` describes its result.
Prover = PlainProver | Callable[[Board, int, Limit], int | None]


def _any_board_bound(search: ExactSearch, board: Board, target: int, limit: Limit) -> int | None:
    """Prove a bound on the score, by asking if one side wins within a number of plies."""
    attacking = target > 0
    letter = board.turn if attacking else opponent_of(board)
    plies = plies_of(target if attacking else target - 1, count_empties(board))
    wins = search.wins_within(board, letter, plies, limit)
    if wins is None:
        return None
    return target if wins == attacking else target - 1


def preparation_for(board: Board) -> Preparation | None:
    """Return the compiled code that solves this board, or None if compiled code cannot run."""
    if not runtime.available():
        return None
    if layout.fits(board):
        return BITBOARDS
    from adjoin.computer.compiled.any_board import exact

    return exact.PREPARATION


def new_prover(preparation: Preparation | None, threads: int, megabytes: int) -> Prover:
    """Create the prover for this compiled code, which must be ready. None means plain Python."""
    if preparation is None:
        return PlainProver()
    if preparation is BITBOARDS:
        from adjoin.computer.compiled.gravity.prover import BitboardProver

        return BitboardProver(threads, megabytes).bound
    from adjoin.computer.compiled.any_board.exact import ExactSearch

    return partial(_any_board_bound, ExactSearch(max(1, megabytes // 4)))


@dataclass
class Searcher:
    """The provers that one call of the solver uses, and the limit on that call."""

    prover_for: Callable[[Board, Limit], Prover | None]
    limit: Limit

    def bound(self, board: Board, target: int, effort: int | None) -> Job[int | None]:
        """Prove a bound on an unfinished board's score. Return None at the limit or `effort` nodes.

        A result of `target` or more is a lower bound. A smaller result is an upper bound.
        """
        if self.limit.reached() or (prover := self.prover_for(board, self.limit)) is None:
            return None
        limit = self.limit.part(most_nodes=effort)
        if isinstance(prover, PlainProver):
            return (yield from prover.bound_job(board, target, limit))
        return prover(board, target, limit)


class Proof:
    """What is proved about one board: its score is at least `lower` and at most `upper`."""

    def __init__(self, board: Board, book: bool) -> None:
        self.board = board
        self.empties = count_empties(board)
        self.lower, self.upper = worst_score(self.empties), best_score(self.empties)
        self._tried_early_win = False
        known = book_entry(board) if book else None
        if board.is_over:
            # A line that is there already beats any line still to come.
            mover_won = board.winner == board.turn
            won = self.upper + 1 if mover_won else self.lower - 1
            self.lower = self.upper = won if board.winner else 0
        elif known == SOME_WIN:
            self.lower = 1
        elif known == SOME_LOSS:
            self.upper = -1
        elif known is not None:
            self.lower = self.upper = known

    @property
    def value(self) -> Value:
        """The outcome and the distance, as far as they are proved."""
        value = value_between(self.lower, self.upper, self.empties)
        return Value(value.outcome, 0) if self.board.is_over else value

    def reaches(
        self, target: int, searcher: Searcher, effort: int | None = None
    ) -> Job[bool | None]:
        """Find out whether the score is at least `target`. Return None if that is not decided."""
        if self.lower < target <= self.upper:
            bound = yield from searcher.bound(self.board, target, effort)
            if bound is None:
                return None
            if bound >= target:
                self.lower = bound
            else:
                self.upper = bound
        return self.lower >= target

    def _find_early_win(self, searcher: Searcher, effort: int) -> Job[None]:
        """Search ever deeper for a win by either side, until a search needs over `effort` nodes."""
        lookahead = 1
        while self.lower <= 0 <= self.upper and lookahead < best_score(self.empties):
            lookahead += 2
            for target in (
                best_score(self.empties) - lookahead,
                worst_score(self.empties) + lookahead,
            ):
                if (yield from self.reaches(target, searcher, effort)) is None:
                    return

    def find_outcome(self, searcher: Searcher, effort: int | None = None) -> Job[bool]:
        """Try to prove a win, a draw or a loss. Return whether that succeeded."""
        if not self._tried_early_win and (effort is None or effort > USUAL_NODES):
            self._tried_early_win = True
            if not (yield from self.find_outcome(searcher, USUAL_NODES)):
                yield from self._find_early_win(searcher, EARLY_WIN_NODES)
        wins = yield from self.reaches(1, searcher, effort)
        return wins is not None and (yield from self.reaches(0, searcher, effort)) is not None

    def find_score(self, searcher: Searcher, effort: int | None = None) -> Job[bool]:
        """Try to prove the outcome and then the distance. Return whether that succeeded."""
        if not (yield from self.find_outcome(searcher, effort)):
            return False
        while self.lower < self.upper:
            # Targets go upwards, so a search that ends early has still raised the lower bound.
            target = self.lower + min(MAX_TARGET_STEP, (self.upper - self.lower + 1) // 2)
            if (yield from self.reaches(target, searcher, effort)) is None:
                return False
        return True


#: Works on a proof for at most so many nodes, and returns whether the proof is finished.
Goal = Callable[[Proof, Searcher, int | None], Job[bool]]


def prove_in_turns(
    goal: Goal, proofs: dict[Cell, Proof], searcher: Searcher, after_turn: Callable[[Cell], object]
) -> Job[None]:
    """Work on each proof in turn, until all meet the goal or the limit is reached.

    Each round allows more nodes, so that a hard proof does not delay the easy proofs.
    `after_turn(cell)` is called after every turn, and ends the work by returning a true value.
    """
    waiting, effort = dict(proofs), FIRST_TURN_NODES
    while waiting:
        for cell, proof in list(waiting.items()):
            if searcher.limit.reached():
                return
            if (yield from goal(proof, searcher, effort if len(waiting) > 1 else None)):
                del waiting[cell]
            if after_turn(cell):
                return
        effort *= TURN_GROWTH
