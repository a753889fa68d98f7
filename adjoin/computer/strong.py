"""The levels `hard` and `expert`, as players: what they know at once, and what they wait for."""

from __future__ import annotations

import threading
from importlib.util import find_spec
from typing import TYPE_CHECKING

from adjoin.board import Board
from adjoin.computer.book import is_classic
from adjoin.computer.budget import Budget
from adjoin.computer.fast import runtime
from adjoin.computer.fast.runtime import Limits, Preparation
from adjoin.computer.judgement import promising_moves
from adjoin.computer.perfect import book_moves
from adjoin.computer.plain import look_ahead, sample
from adjoin.computer.players import Player
from adjoin.computer.tactics import urgent_moves
from adjoin.grid import Cell

if TYPE_CHECKING:
    from adjoin.computer.strategy import Strategy

PLAIN_DEPTH = {"hard": 6, "expert": 100}
PLAIN_PLAYOUTS = {"hard": 1000, "expert": 1_000_000}
LOADING = "Starting the fast search."


class StrongPlayer(Player):
    """A level that searches in compiled code, or failing that as well as plain Python can.

    The first move may have to wait for that code. `notice` says so for as long as it does.
    """

    def __post_init__(self) -> None:
        super().__post_init__()
        self._strategy: Strategy | None = None
        if find_spec("numba") is None:  # Importing it to find out would be slow.
            self._say_weaker()

    def choose(self, board: Board, budget: Budget) -> Cell:
        """The move for a board whose game is not over."""
        known = urgent_moves(board) or (book_moves(board) if self.level == "expert" else [])
        if not runtime.available():
            self._say_weaker()
            return self.random.choice(known) if known else self._plain_move(board, budget)

        from adjoin.computer.strategy import Strategy  # It needs numpy.

        # With effort, what earlier searches left in their tables must not change the answer.
        if self._strategy is None or self.effort is not None:
            self._strategy = Strategy(self.level, self.random)
        preparations = self._strategy.preparations(board)
        for preparation in preparations:
            preparation.start()
        if known:
            return self.random.choice(known)
        if not all(preparation.ready for preparation in preparations):
            self._wait_for(preparations, budget)
            # The wait comes out of the move's time, but some is kept: more where play is perfect.
            least = self.seconds * (0.5 if is_classic(board) else 0.125)
            budget = Budget(max(budget.seconds_left, least), self.effort, budget.stop)
        choice = None if budget.is_spent else self._strategy.move(board, budget)
        return choice or promising_moves(board)[0]

    def _wait_for(self, preparations: list[Preparation], budget: Budget) -> None:
        """Return when the code is ready or the stop is set."""
        # A widget shows the notice. Anything printed from its thread would land in a stray cell.
        announce = threading.current_thread() is threading.main_thread()
        stopped = Limits(stop=budget.stop).reached
        self.notice = LOADING
        try:
            for preparation in preparations:
                moment = Limits.after(0)
                while not preparation.wait(moment, announce=announce) and not stopped():
                    if preparation.compiling:
                        self.notice = runtime.COMPILING
        finally:
            self.notice = ""

    def _plain_move(self, board: Board, budget: Budget) -> Cell:
        if len(board.players) == 2:
            return look_ahead(board, budget, self.random, PLAIN_DEPTH[self.level])
        return sample(board, budget, self.random, PLAIN_PLAYOUTS[self.level])

    def _say_weaker(self) -> None:
        self.notice = (
            f"The {self.level} level is weaker here, as {runtime.why_unavailable()}: "
            "it uses the plain searches."
        )
