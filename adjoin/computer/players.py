"""The computer's levels. A player is anything that takes a board and returns a cell."""

import math
import random
from dataclasses import KW_ONLY, dataclass
from numbers import Integral, Real

from adjoin.board import Board
from adjoin.computer.budget import Budget, Stop
from adjoin.computer.plain import look_ahead, sample
from adjoin.computer.tactics import win_or_block
from adjoin.grid import Cell, IllegalMoveError

LEVELS = ("random", "easy", "medium", "hard", "expert")


@dataclass(eq=False, repr=False)
class Player:
    """One level of the computer: call it with a board, and it returns a cell.

    `notice` is a sentence that the user should see, or "" when there is none.
    """

    level: str
    _: KW_ONLY
    seconds: float = 1.0
    effort: int | None = None
    seed: int | None = None

    def __post_init__(self) -> None:
        self.notice = ""
        self.random = random.Random(self.seed)

    def __call__(self, board: Board, stop: Stop | None = None) -> Cell:
        """The move chosen. Setting `stop` ends the search, with the best so far."""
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
        return self.choose(board, Budget(self.seconds, self.effort, stop))

    def choose(self, board: Board, budget: Budget) -> Cell:
        """The move for a board whose game is not over."""
        if self.level == "random":
            return self.random.choice(board.legal_moves())
        if self.level == "easy":
            return win_or_block(board, self.random)
        if len(board.players) == 2:
            return look_ahead(board, budget, self.random)
        return sample(board, budget, self.random)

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
    if level in ("hard", "expert"):
        from adjoin.computer.strong import StrongPlayer  # It builds on this module.

        return StrongPlayer(level, seconds=seconds, effort=effort, seed=seed)
    return Player(level, seconds=seconds, effort=effort, seed=seed)
