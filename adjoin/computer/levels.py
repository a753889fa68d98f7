"""The computer's levels. A player is anything that takes a board and returns a cell."""

from __future__ import annotations

import math
import random
import threading
from collections.abc import Callable, Generator
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass
from importlib.util import find_spec
from numbers import Integral, Real
from random import Random
from typing import TYPE_CHECKING

from adjoin.board import Board
from adjoin.computer.compiled import runtime
from adjoin.computer.compiled.runtime import Preparation
from adjoin.computer.learning.puct import guided_move
from adjoin.computer.limit import Limit, LimitReached
from adjoin.computer.search.alphabeta import deepen
from adjoin.computer.search.evaluation import (
    estimate,
    promising_moves,
    shares,
    urgent_moves,
    win_or_block,
)
from adjoin.computer.search.mcts import Node, Points, grow, most_visited
from adjoin.computer.slices import SLICE_SECONDS, WHOLE, Slices
from adjoin.computer.solver.book import is_classic
from adjoin.computer.solver.solver import book_moves
from adjoin.computer.solver.values import count_empties
from adjoin.grid import Cell, IllegalMoveError
from adjoin.running.guard import Stop

if TYPE_CHECKING:
    from adjoin.computer.strategy import Strategy

# Blurring each estimate a little makes no two games alike.
BLUR = 0.05
PLAYOUT_LENGTH = 6
LOADING = "Starting the fast search."


@dataclass(frozen=True)
class Level:
    """How a level chooses its move. Depths are for two players, and None means all it can."""

    rule: Callable[[Board, Random], Cell] | None = None  # It takes the place of any search.
    plain_depth: int = 0
    plain_playouts: int = 0
    compiled: bool = False  # It searches in compiled code, wherever that can run.
    depths: tuple[int, int] | None = None  # In compiled code: with gravity, and without.
    playouts: int | None = None  # In compiled code.
    proves: bool = False  # It asks the book and the solver first.


TABLE = {
    "random": Level(rule=lambda board, random: random.choice(board.legal_moves())),
    "easy": Level(rule=win_or_block),
    "medium": Level(plain_depth=4, plain_playouts=200),
    "hard": Level(plain_depth=6, plain_playouts=1000, compiled=True, depths=(6, 4), playouts=2000),
    "expert": Level(plain_depth=100, plain_playouts=1_000_000, compiled=True, proves=True),
}
LEVELS = tuple(TABLE)


def look_ahead(
    board: Board, limit: Limit, random: Random, depth: int, slices: Slices = WHOLE
) -> Cell:
    """The move that alpha-beta picks for one of two players, up to `depth` ahead."""
    choices = promising_moves(board)
    if len(choices) == 1:
        return choices[0]

    def moves(position: Board) -> list[Cell]:
        if position is board:
            return choices
        limit.spend()
        return promising_moves(position)

    def blurred(position: Board) -> float:
        limit.spend()
        return (1 - BLUR) * estimate(position) + random.uniform(-BLUR, BLUR)

    moves_left = count_empties(board)
    return deepen(
        board, min(depth, moves_left), slices.remembered(moves), slices.remembered(blurred)
    )


def sample(
    board: Board, limit: Limit, random: Random, playouts: int, slices: Slices = WHOLE
) -> Cell:
    """The move that Monte Carlo tree search picks, after at most `playouts` rounds."""
    choices = promising_moves(board)
    if len(choices) == 1 or board.play(choices[0]).is_over:
        return choices[0]

    def simulate(position: Board) -> Points:
        # On a large board a few sensible moves tell more than hundreds at random.
        limit.spend()
        for _ in range(PLAYOUT_LENGTH):
            if position.is_over or limit.reached():
                break
            position = position.play(random.choice(promising_moves(position, most=3)))
        return shares(position)

    root = Node(board)
    try:
        while root.visits < playouts:
            grow(root, slices.remembered(simulate), slices.remembered(promising_moves))
    except LimitReached:
        pass
    return most_visited(root)


@dataclass(eq=False, repr=False)
class Player:
    """One level of the computer: call it with a board, and it returns a cell.

    `notice` is a sentence that the user should see, or "" when there is none. The first move
    may have to wait for compiled code, and `notice` says so for as long as it does.
    """

    level: str
    _: KW_ONLY
    seconds: float = 1.0
    effort: int | None = None
    seed: int | None = None

    def __post_init__(self) -> None:
        self.notice = ""
        self.random = random.Random(self.seed)
        self._row = TABLE[self.level]
        self._strategy: Strategy | None = None
        if self._row.compiled and find_spec("numba") is None:  # Importing it would be slow.
            self._say_weaker()

    def __call__(self, board: Board, stop: Stop | None = None) -> Cell:
        """The move chosen. Setting `stop` ends the search, with the best so far."""
        return self._move(board, self._begin(board, stop), WHOLE)

    def thinking(self, board: Board, stop: Stop | None = None) -> Generator[None, None, Cell]:
        """Like a call, for a Python without threads: it yields after each slice of the search."""
        limit, slices = self._begin(board, stop), Slices(SLICE_SECONDS)
        return slices.run(lambda: self._move(board, limit, slices))

    def _begin(self, board: Board, stop: Stop | None) -> Limit:
        if not isinstance(board, Board):
            raise TypeError(
                f"A player needs a Board, not a {type(board).__name__}. "
                "Use game.board for a game, or Board.from_rows(rows) for lists."
            )
        if board.is_over:
            raise IllegalMoveError("The game is over, so there is no move to choose.")
        if self.seed is None:
            # Follow the random module, so that a seeded match repeats.
            self.random.seed(random.getrandbits(64))
        return self._limit(stop)

    def _limit(self, stop: Stop | None) -> Limit:
        return Limit(self.seconds if self.effort is None else None, self.effort, stop)

    def _move(self, board: Board, limit: Limit, slices: Slices) -> Cell:
        if self._row.rule:
            return self._row.rule(board, self.random)
        if not self._row.compiled:
            return self._plain_move(board, limit, slices)
        known = urgent_moves(board) or (book_moves(board) if self._row.proves else [])
        if runtime.available():
            with suppress(runtime.Unavailable):
                return self._compiled_move(board, limit, known)
            limit = self._limit(limit.stop)
        self._say_weaker()
        return self.random.choice(known) if known else self._plain_move(board, limit, slices)

    def _compiled_move(self, board: Board, limit: Limit, known: list[Cell]) -> Cell:
        """The compiled searches' move. Even one that is `known` already sets them loading."""
        from adjoin.computer.strategy import Strategy  # It needs numpy.

        # With effort, what earlier searches left in their tables must not change the answer.
        if self._strategy is None or self.effort is not None:
            row = self._row
            self._strategy = Strategy(self.random, row.proves, row.depths, row.playouts)
        preparations = self._strategy.preparations(board)
        for preparation in preparations:
            preparation.start()
        if known:
            return self.random.choice(known)
        if not all(preparation.ready for preparation in preparations):
            self._wait_for(preparations, limit)
            # The wait comes out of the move's time, but some is kept: more where play is perfect.
            least = self.seconds * (0.5 if is_classic(board) else 0.125)
            limit = Limit(max(limit.seconds_left, least), self.effort, limit.stop)
        choice = None if limit.reached() else self._strategy.move(board, limit)
        return choice or promising_moves(board)[0]

    def _wait_for(self, preparations: list[Preparation], limit: Limit) -> None:
        """Return when the code is ready or the stop is set."""
        # A widget shows the notice. Anything printed from its thread would land in a stray cell.
        announce = threading.current_thread() is threading.main_thread()
        stopped = Limit(stop=limit.stop).reached
        self.notice = LOADING
        try:
            for preparation in preparations:
                moment = Limit(0)
                while not preparation.wait(moment, announce=announce) and not stopped():
                    if preparation.compiling:
                        self.notice = runtime.COMPILING
        finally:
            self.notice = ""

    def _plain_move(self, board: Board, limit: Limit, slices: Slices) -> Cell:
        if self._row.proves and is_classic(board):
            return guided_move(board, limit, self.random, slices)
        if len(board.players) == 2:
            return look_ahead(board, limit, self.random, self._row.plain_depth, slices)
        return sample(board, limit, self.random, self._row.plain_playouts, slices)

    def _say_weaker(self) -> None:
        self.notice = (
            f"The {self.level} level is weaker here, as {runtime.why_unavailable()}: "
            "it uses the plain searches."
        )

    def __repr__(self) -> str:
        return f"player({self.level!r})"


def player(
    level: str,
    *,
    seconds: float = 1.0,
    effort: int | None = None,
    seed: int | None = None,
) -> Player:
    """The computer at one of the `LEVELS`, thinking for at most `seconds` a move.

    `effort` counts nodes or playouts in place of time, so that with a `seed` the play
    repeats exactly.

    >>> player("easy")(Board.classic("112233"))
    (5, 3)
    """
    if level not in LEVELS:
        raise ValueError(f"There is no level called {level!r}. The levels are {', '.join(LEVELS)}.")
    if not (isinstance(seconds, Real) and 0 < float(seconds) < math.inf):
        raise ValueError(f"seconds must be a number above 0, not {seconds!r}.")
    if effort is not None and not (isinstance(effort, Integral) and effort > 0):
        raise ValueError(f"effort must be a whole number above 0, not {effort!r}.")
    return Player(level, seconds=seconds, effort=effort, seed=seed)
