"""Lesson 4's bug hunt: a window that wraps round the edge."""

from itertools import product

from adjoin.course import Exercise, Mistake
from adjoin.course.exercises.lesson04 import LESSON, WRAPS
from adjoin.course.samples import board_with, random_boards


def count_open_windows(board, length):
    count = 0
    for row in range(len(board)):
        for column in range(len(board[0])):
            for down, across in [(0, 1), (1, 0), (1, 1), (1, -1)]:
                last_row = row + (length - 1) * down
                last_column = column + (length - 1) * across
                if last_row < len(board) and 0 <= last_column < len(board[0]):
                    window = []
                    for step in range(length):
                        window.append(board[row + step * down][column + step * across])
                    if "*" not in window:
                        count = count + 1
    return count


def is_roomy(board, length):
    """On a narrower board the bug is an IndexError, which would give the hunt away."""
    return min(len(board), len(board[0])) >= length


def boards_to_count():
    yield board_with(3, 3, []), 3
    yield board_with(6, 7, []), 4
    trials = product(random_boards(16, "     x*", seed=10, most=7), (2, 3, 4))
    yield from (trial for trial in trials if is_roomy(*trial))


Exercise(
    count_open_windows,
    lesson=LESSON,
    inputs=boards_to_count,
    valid=is_roomy,
    starter={"0 <= last_column": "last_column"},
    hints=[
        "Run `trace(count_open_windows)`, and press Skip ahead.",
        "One direction goes to the left. Which edge does the `if` forget?",
        "`last_column` can be negative. Test for `0 <= last_column` as well.",
    ],
    why="A window is straight, so if its first and last cells are on the board then all are. None "
    "of the four directions goes up, so the top edge needs no test, but `(1, -1)` goes left.",
    mistakes=[
        Mistake(
            "a negative index wraps", WRAPS, {"0 <= last_column": "0 <= last_row and last_column"}
        ),
        Mistake(
            "leaves out index 0",
            "A window may end in column 0. Use `<=`, not `<`.",
            {"0 <=": "0 <"},
        ),
        Mistake(
            "a diagonal is missing",
            "Without `(1, -1)` nothing wraps, but the windows that run down to the left are lost.",
            {", (1, -1)": ""},
        ),
    ],
)
