"""Lesson 4: a direction is a step, and a window must stay on the board."""

from itertools import pairwise, product

from adjoin.assignments.lists import DIRECTIONS
from adjoin.course import Exercise, Mistake
from adjoin.course.exercises.lesson03 import HEIGHT_FOR_WIDTH, right_or_off_the_edge
from adjoin.course.samples import board_with, lists, random_boards
from adjoin.lines import window
from adjoin.svg.board import draw

LESSON = "04_diagonals"


def cells_along(row, column, direction, length):
    down, across = direction
    cells = []
    for step in range(length):
        cells.append((row + step * down, column + step * across))
    return cells


LENGTH_IGNORED = "That is right for lines of 4 only. Use `length` in place of a fixed number."

Exercise(
    cells_along,
    lesson=LESSON,
    inputs=[(2, 5, (1, -1), 3), *product([0, 3], [1, 5], DIRECTIONS, [4, 1, 2, 5])],
    hints=[
        "After one step the row has changed by `down`. By how much has it changed after three?",
        "After `step` steps the row has changed by `step * down`, and the column likewise.",
        "The row is `row + step * down`.",
    ],
    why="Each step adds the same amounts, so `step` steps add `step` times those amounts. The "
    "first value of `step` is 0, which gives the starting cell itself.",
    mistakes=[
        Mistake(
            "never moves",
            "Every cell is one step from the start. Multiply the direction by `step`.",
            {"step * ": ""},
        ),
        Mistake(
            "down and across swapped",
            "`down` changes the row, and `across` changes the column.",
            {"down, across =": "across, down ="},
        ),
        Mistake(
            "the direction is ignored",
            "Adding `step` alone always goes down and to the right. Multiply it by the direction.",
            {" * down": "", " * across": ""},
        ),
        Mistake(
            "adds the direction once",
            "`step` says how many times to add the direction, so multiply the two.",
            {"step * ": "step + "},
        ),
    ],
)


def is_inside(board, row, column):
    return 0 <= row < len(board) and 0 <= column < len(board[0])


WRAPS = (
    "A negative index is no error in Python: `-1` means the last one. So nothing stops a window "
    "that leaves by the left or the top, and it comes back in at the far edge. Test for `0 <=` too."
)

Exercise(
    is_inside,
    lesson=LESSON,
    inputs=[
        (board_with(rows, columns, []), row, column)
        for rows, columns in [(2, 3), (4, 2), (1, 1)]
        for row, column in product([0, 1, 2, 3, 4, -1, -2, -5, 9], repeat=2)
    ],
    shrink=lambda board, row, column: [],
    hints=[
        "A board has four edges, so there are four ways to be outside it.",
        "The rows have the indexes from 0 up to, but not including, `len(board)`.",
        "`0 <= row < len(board)` tests two edges. Join it with `and` to the same for the column.",
    ],
    why="Each half tests two edges. It is `<=` at the low end and `<` at the high end, just as in "
    "`range`: 0 is an index, and the length is not.",
    mistakes=[
        Mistake(
            "a negative index wraps",
            WRAPS,
            {"0 <= ": ""},
            {"0 <= row": "row"},
            {"0 <= column": "column"},
            "def f(board, row, column):\n    try:\n        board[row][column]\n"
            "    except IndexError:\n        return False\n    return True",
        ),
        Mistake(
            "range too long",
            "A board with 3 columns has no index 3. Use `<` at the high end, not `<=`.",
            {"< len": "<= len"},
            {"row <": "row <="},
            {"column <": "column <="},
        ),
        Mistake(
            "leaves out index 0",
            "Row 0 and column 0 are on the board. Use `<=` at the low end.",
            {"0 <=": "0 <"},
        ),
        Mistake(
            "range one short",
            "`< len(board)` already stops at the last row. Taking 1 away as well leaves it out.",
            {"len(board) ": "len(board) - 1 ", "len(board[0])": "len(board[0]) - 1"},
        ),
        Mistake(
            "height for width",
            HEIGHT_FOR_WIDTH,
            {"len(board[0])": "len(board)"},
            {"len(board[0])": "len(board)", "row < len(board)": "row < len(board[0])"},
        ),
        Mistake(
            "or for and",
            "A cell is inside only if its row and its column both are.",
            {" and ": " or "},
        ),
    ],
)


def line_from(board, row, column, direction, length):
    piece = board[row][column]
    if not piece.isalpha():
        return False
    for r, c in cells_along(row, column, direction, length):
        if not is_inside(board, r, c) or board[r][c] != piece:
            return False
    return True


def cells_of(board):
    return product(range(len(board)), range(len(board[0])))


def windows_to_test():
    """A line in each direction, whole and spoilt, and then windows that hit the edges."""
    for direction, length in product([(1, 1), *DIRECTIONS], (4, 3, 5)):
        line = window((4, 4), direction, length)
        yield board_with(9, 10, line), 4, 4, direction, length
        for (row, column), spoiler in zip(line[1:], "o* o", strict=False):
            board = board_with(9, 10, line)
            board[row][column] = spoiler
            yield board, 4, 4, direction, length
    for board in lists("ooo", "ooo"), lists(*["AA"] * 3), lists("...", "***"):
        for (row, column), direction in product(cells_of(board), DIRECTIONS):
            yield board, row, column, direction, 2
            yield board, row, column, direction, 3
    for board in random_boards(6, "xxxxo*", seed=5, most=5):
        for (row, column), direction in product(cells_of(board), [(0, 1), (1, -1), (-1, 0)]):
            yield board, row, column, direction, 4


def with_window(board, row, column, direction, length):
    cells = [cell for cell in window((row, column), direction, length) if is_inside(board, *cell)]
    return draw(board, highlight=cells, arrows=pairwise(cells[:2]), cell_size=38)


BLANKS_WIN = "Empty cells are equal to one another too, but they are no line. Test for a letter."
FORBIDDEN_WIN = "A row of `*` is no line. `isalpha()` rules out both that and the empty cell."
FORBIDDEN_JUMPED = "A forbidden cell breaks a line, just as another player's piece does."
OFF_THE_EDGE = "The window runs over the edge. Make sure that a cell is inside before you read it."


Exercise(
    line_from,
    lesson=LESSON,
    inputs=windows_to_test,
    picture=with_window,
    valid=lambda board, row, column, direction, length: is_inside(board, row, column),
    hints=[
        "Look for reasons to say `False`. If the loop finds none, the answer is `True`.",
        "There are three reasons: the first cell is not a letter, a cell is outside the board, "
        "or a "
        "cell differs from the first.",
        "Loop with `for r, c in cells_along(row, column, direction, length):`, and test "
        "`is_inside(board, r, c)` before you read `board[r][c]`.",
    ],
    why="One bad cell is enough for `False`, but `True` has to wait until all have been seen. `or` "
    "stops as soon as its left side is true, so a cell outside the board is never read.",
    mistakes=[
        Mistake(
            "a negative index wraps",
            WRAPS,
            {"not is_inside(board, r, c)": "r >= len(board) or c >= len(board[0])"},
            {"not is_inside(board, r, c)": "not 0 <= r < len(board) or c >= len(board[0])"},
        ),
        Mistake(
            "no test of the edges",
            OFF_THE_EDGE,
            {"not is_inside(board, r, c) or ": ""},
            {
                "not is_inside(board, r, c) or ": "",
                "piece:": "piece or not is_inside(board, r, c):",
            },
            fits=right_or_off_the_edge,
        ),
        Mistake(
            "cells outside are skipped",
            "A cell outside the board is not to be passed over: "
            "it means that the line does not fit.",
            {"not is_inside(board, r, c) or": "is_inside(board, r, c) and"},
        ),
        Mistake("blanks count as a line", BLANKS_WIN, {"not piece.isalpha()": "False"}),
        Mistake("forbidden cells win", FORBIDDEN_WIN, {"not piece.isalpha()": "piece == ' '"}),
        Mistake(
            "forbidden cells are jumped", FORBIDDEN_JUMPED, {"!= piece": "not in (piece, '*')"}
        ),
        Mistake(
            "the length is ignored",
            LENGTH_IGNORED,
            {"direction, length):\n        if": "direction, 4):\n        if"},
        ),
        Mistake(
            "returns too early",
            "`return True` is inside the loop, so only the first cell is ever looked at.",
            {"    return True": "        return True"},
        ),
    ],
)
