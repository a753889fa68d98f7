"""The three exact searches behind the solver, and which board goes to which."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol

from adjoin.board import Board
from adjoin.computer.fast import runtime
from adjoin.computer.fast.gravity import PREPARATION, layout
from adjoin.computer.fast.runtime import Limits, Preparation
from adjoin.computer.plain_prover import PlainProver
from adjoin.computer.values import count_empties, opponent_of, plies_of

if TYPE_CHECKING:
    from adjoin.computer.fast.exact import ExactSearch


class Prover(Protocol):
    """An exact search. It keeps what it has proved from one call to the next."""

    def bound(
        self, board: Board, target: int, limits: Limits, effort: int | None
    ) -> tuple[int | None, int]:
        """A bound on the score of an unfinished board, and the nodes that it took.

        The bound is a lower one if it reaches the target, and otherwise an upper one. It is None
        if the limits were reached first, or `effort` nodes were not enough.
        """


class AnyBoardProver:
    """The compiled search for the boards that bitboards cannot hold."""

    def __init__(self, search: ExactSearch) -> None:
        self._search = search

    def bound(
        self, board: Board, target: int, limits: Limits, effort: int | None
    ) -> tuple[int | None, int]:
        """See `Prover`. To reach a target is to win in time, or not to lose too soon."""
        attacking = target > 0
        letter = board.turn if attacking else opponent_of(board)
        plies = plies_of(target if attacking else target - 1, count_empties(board))
        wins, nodes = self._search.wins_within(board, letter, plies, limits, effort)
        if wins is None:
            return None, nodes
        return target if wins == attacking else target - 1, nodes


def preparation_for(board: Board) -> Preparation | None:
    """The compiled code that solves this board, or None if compiled code cannot run here."""
    if not runtime.available():
        return None
    if layout.fits(board):
        return PREPARATION
    from adjoin.computer.fast import exact

    return exact.PREPARATION


def new_prover(preparation: Preparation | None, threads: int, megabytes: int) -> Prover:
    """A prover that uses this compiled code, which must be ready."""
    if preparation is None:
        return PlainProver()
    if preparation is PREPARATION:
        from adjoin.computer.fast.gravity.prover import BitboardProver

        return BitboardProver(threads, megabytes)
    from adjoin.computer.fast.exact import ExactSearch

    return AnyBoardProver(ExactSearch(max(1, megabytes // 4)))
