"""The solver: who wins a board if both sides play perfectly, and how soon."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from numbers import Integral, Real

from adjoin.board import Board
from adjoin.computer.budget import Stop
from adjoin.computer.fast import runtime
from adjoin.computer.fast.runtime import Limits, Preparation
from adjoin.computer.proof import Inquiry, Proof, in_turns
from adjoin.computer.provers import Prover, new_prover, preparation_for
from adjoin.computer.values import Value
from adjoin.grid import BoardError, Cell


class Solver:
    """Proves the value of two-player boards. What it has proved helps it with later boards.

    `book=False` ignores the opening book. On boards with gravity that fit in 64 bits, `threads`
    search together and share a table, which grows as needed up to `megabytes`. The table for other
    boards takes a quarter of that. After each call, `nodes` counts the positions visited.

    >>> solver = Solver()
    >>> solver.solve(Board.classic())
    Value(outcome='win', plies=41)
    >>> [value.outcome for value in solver.analyse(Board.classic()).values()]
    ['loss', 'loss', 'draw', 'win', 'draw', 'loss', 'loss']
    """

    def __init__(self, book: bool = True, threads: int = 1, *, megabytes: int = 128) -> None:
        for name, number in {"threads": threads, "megabytes": megabytes}.items():
            if not isinstance(number, Integral) or number < 1:
                raise ValueError(f"{name} is a whole number, 1 or more, not {number!r:.60}.")
        self.book = book
        self.threads = threads
        self.megabytes = megabytes
        self.nodes = 0
        self._provers: dict[Preparation | None, Prover] = {}
        self._one_at_a_time = threading.RLock()

    def solve(
        self,
        board: Board,
        seconds: float | None = None,
        *,
        stop: Stop | None = None,
        effort: int | None = None,
        distance: bool = True,
    ) -> Value:
        """The value of the board for the side to move.

        The search ends after `seconds`, after `effort` nodes, or once the event `stop` is set, and
        the value then holds only what was proved. `distance=False` is quicker and settles for the
        outcome. The seconds do not include the wait for the first compile.
        """
        _check(board, seconds, effort)
        proof = Proof(board, self.book)
        with inquiry_of(self, Limits.after(seconds, stop), effort) as inquiry:
            (proof.find_score if distance else proof.find_outcome)(inquiry)
        return proof.value

    def analyse(
        self,
        board: Board,
        seconds: float | None = None,
        *,
        stop: Stop | None = None,
        effort: int | None = None,
        distance: bool = True,
        on_result: Callable[[Cell, Value], object] | None = None,
    ) -> dict[Cell, Value]:
        """The value of each legal move for the side that plays it, that move counted.

        The limits are those of `solve`, for all the moves together. `on_result(cell, value)` is
        called whenever more is known about a move: outcomes come first, and easy moves first.
        """
        _check(board, seconds, effort)
        values = dict.fromkeys(board.legal_moves(), Value(None))
        with inquiry_of(self, Limits.after(seconds, stop), effort) as inquiry:
            for cell, proof in self._prove_moves(board, inquiry, distance):
                value = proof.value.for_previous_mover()
                if value != values[cell]:
                    values[cell] = value
                    if on_result is not None:
                        on_result(cell, value)
        return values

    def _prove_moves(
        self, board: Board, inquiry: Inquiry, distance: bool
    ) -> Iterator[tuple[Cell, Proof]]:
        """Each move with its proof, again and again as the proofs grow."""
        proofs = {}
        for cell in board.legal_moves():
            proofs[cell] = Proof(board.play(cell), self.book)
            yield cell, proofs[cell]
        for goal in [Proof.find_outcome, Proof.find_score] if distance else [Proof.find_outcome]:
            for cell in in_turns(goal, proofs, inquiry):
                yield cell, proofs[cell]

    def _prover_for(self, board: Board, inquiry: Inquiry) -> Prover | None:
        """The search for this board; None if the inquiry was stopped while it compiled."""
        with inquiry.clock_stopped():
            preparation = preparation_for(board)
            if preparation not in self._provers:
                if preparation is None:
                    _say_slow()
                elif not preparation.wait(Limits(stop=inquiry.limits.stop)):
                    return None
                self._provers[preparation] = new_prover(preparation, self.threads, self.megabytes)
        return self._provers[preparation]


@contextmanager
def inquiry_of(solver: Solver, limits: Limits, effort: int | None) -> Iterator[Inquiry]:
    """The use of a solver's searches, within limits, for one caller at a time."""
    inquiry = Inquiry(solver._prover_for, limits, effort)
    with solver._one_at_a_time:
        try:
            yield inquiry
        finally:
            solver.nodes = inquiry.nodes


@cache
def _say_slow() -> None:
    """Say, once, why the plain search is in use."""
    runtime.say(f"The solver is much slower here, as {runtime.why_unavailable()}.")


def _check(board: Board, seconds: float | None, effort: int | None) -> None:
    if not isinstance(board, Board):
        raise TypeError(
            f"The solver needs a Board, not a {type(board).__name__}. "
            "Use game.board for a game, or Board.from_rows(rows) for lists."
        )
    if len(board.players) != 2:
        raise BoardError(
            f"The solver needs a game of two players, and this one has {len(board.players)}. "
            "With more, who wins depends on whom the others choose to help."
        )
    if seconds is not None and not (isinstance(seconds, Real) and seconds >= 0):
        raise ValueError(f"seconds is a number, 0 or more, or None, not {seconds!r:.60}.")
    if effort is not None and not (isinstance(effort, Integral) and effort >= 0):
        raise ValueError(f"effort is a whole number of nodes, or None, not {effort!r:.60}.")
