"""The solver: who wins a board if both sides play perfectly, how soon, and by which move.

`Solver` returns values, and `best_moves` finds the moves of the `expert` level. Both use the
proofs in `bounds.py`.
"""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from numbers import Integral, Real

from adjoin.board import Board
from adjoin.computer.compiled import runtime
from adjoin.computer.compiled.runtime import Preparation
from adjoin.computer.jobs import Job, run_job
from adjoin.computer.limit import Limit
from adjoin.computer.solver.book import SOME_LOSS, SOME_WIN, book_entry
from adjoin.computer.solver.bounds import (
    Proof,
    Prover,
    Searcher,
    new_prover,
    preparation_for,
    prove_in_turns,
)
from adjoin.computer.solver.values import Value, check_is_board
from adjoin.grid import BoardError, Cell
from adjoin.running.guard import StopSignal

# The most nodes to spend on finding out whether another move is as good as the best move.
VARIETY_NODES = 10_000


class Solver:
    """Proves the values of two-player boards, and caches its results to speed up later calls.

    `book=False` ignores the opening book. On boards with gravity that fit in 64 bits, `threads`
    threads search together and share a table, which grows as needed up to `megabytes`. The table
    for other boards is a quarter of that size. `nodes` counts the positions of the last call.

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
        self._lock = threading.RLock()

    def solve(
        self,
        board: Board,
        seconds: float | None = None,
        *,
        stop: StopSignal | None = None,
        effort: int | None = None,
        distance: bool = True,
    ) -> Value:
        """Return the value of the board for the side to move.

        The search ends after `seconds`, after `effort` nodes, or when the event `stop` is set. The
        value then holds only what was proved. `distance=False` is faster, and proves only the
        outcome. The seconds do not include the wait for the first compile.
        """
        _check_arguments(board, seconds, effort)
        return run_job(self.solve_job(board, Limit(seconds, effort, stop), distance))

    def solve_job(self, board: Board, limit: Limit, distance: bool = True) -> Job[Value]:
        """Prove a two-player board's value, within `limit`. This is `solve` as a job."""
        proof = Proof(board, self.book)
        goal = Proof.find_score if distance else Proof.find_outcome
        with self.searcher(limit) as searcher:
            yield from goal(proof, searcher)
        return proof.value

    def analyse(
        self,
        board: Board,
        seconds: float | None = None,
        *,
        stop: StopSignal | None = None,
        effort: int | None = None,
        distance: bool = True,
        on_result: Callable[[Cell, Value], object] | None = None,
    ) -> dict[Cell, Value]:
        """Return the value of each legal move for its player. Distances include that move.

        The limits are as in `solve`, for all the moves together. `on_result(cell, value)` is called
        whenever more is proved about a move: outcomes come first, and easy moves first.
        """
        _check_arguments(board, seconds, effort)
        return run_job(self.analyse_job(board, Limit(seconds, effort, stop), distance, on_result))

    def analyse_job(
        self,
        board: Board,
        limit: Limit,
        distance: bool = True,
        on_result: Callable[[Cell, Value], object] | None = None,
    ) -> Job[dict[Cell, Value]]:
        """Prove the value of each legal move, within `limit`. This is `analyse` as a job."""
        values = dict.fromkeys(board.legal_moves(), Value(None))
        proofs: dict[Cell, Proof] = {}

        def update_value(cell: Cell) -> None:
            value = proofs[cell].value.for_previous_mover()
            if value != values[cell]:
                values[cell] = value
                if on_result is not None:
                    on_result(cell, value)

        with self.searcher(limit) as searcher:
            for cell in board.legal_moves():
                # On a large board, even creating every proof takes a long time.
                if len(proofs) > 100 and searcher.limit.reached():
                    return values
                proofs[cell] = Proof(board.play(cell), self.book)
                update_value(cell)
                yield
            yield from prove_in_turns(Proof.find_outcome, proofs, searcher, update_value)
            if distance:
                yield from prove_in_turns(Proof.find_score, proofs, searcher, update_value)
        return values

    @contextmanager
    def searcher(self, limit: Limit) -> Iterator[Searcher]:
        """Lock the solver against other threads, and provide its provers, within `limit`."""
        while not self._lock.acquire(timeout=runtime.POLL_SECONDS):
            if limit.reached():  # Another thread still has the provers, so search nothing.
                yield Searcher(lambda *_: None, Limit(nodes=0))
                return
        try:
            yield Searcher(self._prover_for, limit)
        finally:
            self.nodes = limit.used
            self._lock.release()

    def _prover_for(self, board: Board, limit: Limit) -> Prover | None:
        """Return the prover for this board, or None if `limit.stop` was set during compiling."""
        with limit.paused():
            preparation = preparation_for(board)
            if preparation not in self._provers:
                if preparation is None:
                    _warn_slow()
                elif not preparation.wait(Limit(stop=limit.stop)):
                    # After a failed compile, a second call chooses the plain prover.
                    return None if runtime.available() else self._prover_for(board, Limit())
                self._provers[preparation] = new_prover(preparation, self.threads, self.megabytes)
        return self._provers[preparation]


def book_moves(board: Board) -> list[Cell]:
    """Return the best moves according to the opening book, or []. This never searches or waits."""
    score = book_entry(board)
    if score is None or score in (SOME_WIN, SOME_LOSS):
        return []
    return [cell for cell in board.legal_moves() if book_entry(board.play(cell)) == -score]


def best_moves(board: Board, solver: Solver, limit: Limit, *, distance: bool = True) -> list[Cell]:
    """Return moves that are proved equally best, or [] if the limit leaves the outcome unproved.

    The moves keep a win or a draw. With `distance`, they are the fastest win, or the slowest loss,
    that there was time to prove.
    """
    proof = Proof(board, solver.book)
    replies = {cell: Proof(board.play(cell), solver.book) for cell in board.legal_moves()}
    with solver.searcher(limit) as searcher:
        if not run_job(proof.find_outcome(searcher)):
            return []
        # First find a move that keeps the outcome. Only then look for a better move.
        moves = _find_moves(min(proof.lower, 1), replies, searcher) if proof.lower >= 0 else []
        if not distance:
            return moves
        run_job(proof.find_score(searcher))
        moves = _find_moves(proof.lower, replies, searcher) or moves
        if limit.reached():
            # The move that proved the last bound is in the table, so finding it takes no time.
            limit.lift()
        for reply in replies.values():
            run_job(reply.reaches(1 - proof.lower, searcher, VARIETY_NODES))
    return _proved_to_reach(proof.lower, replies) or moves


def _find_moves(score: int, replies: dict[Cell, Proof], searcher: Searcher) -> list[Cell]:
    """Search until a move is proved to be worth `score`, and return all moves proved so far."""

    def decide(reply: Proof, searcher: Searcher, effort: int | None) -> Job[bool]:
        return (yield from reply.reaches(1 - score, searcher, effort)) is not None

    run_job(prove_in_turns(decide, replies, searcher, lambda _: _proved_to_reach(score, replies)))
    return _proved_to_reach(score, replies)


def _proved_to_reach(score: int, replies: dict[Cell, Proof]) -> list[Cell]:
    """Return the moves that are already proved to be worth at least `score`."""
    return [cell for cell, reply in replies.items() if -reply.upper >= score]


@cache
def _warn_slow() -> None:
    """Tell the user, only once, why the solver is using the slow search."""
    runtime.tell_user(f"The solver is much slower here, as {runtime.why_unavailable()}.")


def _check_arguments(board: Board, seconds: float | None, effort: int | None) -> None:
    """Raise an error if the board or a limit is not valid for the solver."""
    check_is_board(board, "The solver")
    if len(board.players) != 2:
        raise BoardError(
            f"The solver needs a game of two players, and this one has {len(board.players)}. "
            "With more, who wins depends on whom the others choose to help."
        )
    if seconds is not None and not (isinstance(seconds, Real) and seconds >= 0):
        raise ValueError(f"seconds is a number, 0 or more, or None, not {seconds!r:.60}.")
    if effort is not None and not (isinstance(effort, Integral) and effort >= 0):
        raise ValueError(f"effort is a whole number of nodes, or None, not {effort!r:.60}.")
