"""The value of a position: as a `Value` for people, and as a score for the exact searches.

A score is for the player to move. It is 0 for a draw. A win scores 1, plus 1 for every two cells
that are still empty when the game ends, so that earlier is better. A loss scores minus that.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from adjoin.board import Board
from adjoin.grid import EMPTY

Outcome = Literal["win", "draw", "loss"]


@dataclass(frozen=True)
class Value:
    """How a game ends if both sides play perfectly.

    `outcome` is None if it was not proved. `plies` counts the moves of both sides until a win or a
    loss, if the winner wins as soon as possible and the loser delays. It is 0 if the game is over,
    and otherwise None for a draw, or if only the outcome was proved.

    >>> print(Value("win", 7), Value("loss"), Value("draw"), Value(None), sep=", ")
    win in 4, loss, draw, unknown
    """

    outcome: Outcome | None
    plies: int | None = None

    @property
    def moves(self) -> int | None:
        """The number of own moves left for the side that this value is for, if it is known."""
        return None if self.plies is None else (self.plies + 1) // 2

    def __str__(self) -> str:
        if self.outcome is None or not self.plies:
            return self.outcome or "unknown"
        return f"{self.outcome} in {self.moves}"

    def for_previous_mover(self) -> Value:
        """Return this value as seen by the player who has just moved, with that move counted."""
        if self.outcome is None or self.outcome == "draw":
            return Value(self.outcome)
        plies = None if self.plies is None else self.plies + 1
        return Value("loss" if self.outcome == "win" else "win", plies)


def check_is_board(board: object, user: str) -> None:
    """Raise a TypeError unless `board` is a Board. `user`, such as "A player", begins the error."""
    if not isinstance(board, Board):
        raise TypeError(
            f"{user} needs a Board, not a {type(board).__name__}. "
            "Use game.board for a game, or Board.from_rows(rows) for lists."
        )


def count_empties(board: Board) -> int:
    """Return the number of empty cells."""
    return "".join(board.grid).count(EMPTY)


def opponent_of(board: Board) -> str:
    """Return the letter of the player who is not to move, on a two-player board."""
    return board.players.replace(board.turn, "")


def best_score(empties: int) -> int:
    """Return the score for winning with the next move, with `empties` cells empty before it."""
    return (empties + 1) // 2


def worst_score(empties: int) -> int:
    """Return the score for losing to the opponent's next move, with `empties` cells empty now."""
    return -(empties // 2)


def plies_of(score: int, empties: int) -> int:
    """Return how many more moves a game lasts, given a winning or a losing score.

    >>> plies_of(1, empties=42), plies_of(-21, empties=42)
    (41, 2)
    """
    if score > 0:
        return 1 + 2 * (best_score(empties) - score)
    return 2 + 2 * (score - worst_score(empties))


def value_between(lower: int, upper: int, empties: int) -> Value:
    """Return as much of the `Value` as follows from a lower and an upper bound on the score."""
    if lower == upper == 0:
        return Value("draw")
    if lower <= 0 <= upper:
        return Value(None)
    plies = plies_of(lower, empties) if lower == upper else None
    return Value("win" if lower > 0 else "loss", plies)


def score_of(value: Value, empties: int) -> int:
    """Convert a `Value` to a score. Raise ValueError unless it is a draw or has a distance."""
    if value.outcome == "draw":
        return 0
    if value.plies is None:
        raise ValueError(f"A score needs an outcome and a distance, but this is just '{value}'.")
    size = (empties - value.plies) // 2 + 1
    return size if value.outcome == "win" else -size
