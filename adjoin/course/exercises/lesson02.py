"""Lesson 2: which cells may be played when there is no gravity."""

from itertools import product

from adjoin.course import Exercise, Mistake
from adjoin.course.differences import value_difference
from adjoin.course.samples import lists, random_boards

LESSON = "02_moves"


def is_on_board(board, row, column):
    row_fits = 0 <= row < len(board)
    column_fits = 0 <= column < len(board[0])
    return row_fits and column_fits


def cells_in_and_around():
    for board in (lists("x..", ".o*"), lists("..", "x.", "*o", ".."), lists(".")):
        height, width = len(board), len(board[0])
        rows, columns = [*range(height + 2), -1, -2, -9], [*range(width + 2), -1, -2, -9]
        yield from ((board, row, column) for row, column in product(rows, columns))


Exercise(
    is_on_board,
    lesson=LESSON,
    inputs=cells_in_and_around,
    shrink=lambda board, row, column: [],  # These boards are small, and one cell shows no edges.
    hints=[
        "On a board of 2 rows, which values may `row` have? Write down the first and the last.",
        "The first is 0, and the last is one less than the number of rows.",
        "`0 <= row < len(board)` says just that. For the column, measure a row.",
    ],
    why="An index is good from 0 up to, but not including, the length. The row is measured against "
    "the number of rows and the column against the length of a row, and both must fit.",
    mistakes=[
        Mistake(
            "negative indexes pass",
            "Python would read a negative index from the far edge, so it must be refused here. "
            "Test the lower limit as well as the upper one.",
            {"0 <= ": ""},
            {"0 <= row": "row"},
            {"0 <= column": "column"},
        ),
        Mistake(
            "one past the edge passes",
            "With 2 rows the indexes are 0 and 1. The length itself is too far: use `<`.",
            {"< len": "<= len"},
            {"row < len": "row <= len"},
            {"column < len": "column <= len"},
        ),
        Mistake(
            "0 is refused",
            "Indexes start at 0, so 0 itself is on the board: use `<=`.",
            {"0 <=": "0 <"},
            {"0 <= row": "0 < row"},
            {"0 <= column": "0 < column"},
            {"0 <=": "0 <", "< len": "<= len"},
        ),
        Mistake(
            "height for width",
            "`len(board)` is the number of rows, and `len(board[0])` the number of columns.",
            {"len(board[0])": "len(board)"},
            {"row < len(board)": "row < len(board[0])"},
            {"len(board[0])": "len(board)", "row < len(board)": "row < len(board[0])"},
        ),
        Mistake(
            "or for and",
            "It is not enough for one of the two to fit. Both must.",
            {" and ": " or "},
        ),
    ],
)


def empty_cells(board):
    cells = []
    for row in range(len(board)):
        for column in range(len(board[0])):
            if board[row][column] == " ":
                cells.append((row, column))
    return cells


def in_any_order(call):
    right = empty_cells(*call.arguments)
    found = call.value
    if isinstance(found, list) and len(found) == len(right):
        if all(cell in found for cell in right):
            return None
    return value_difference(found, right)


Exercise(
    empty_cells,
    lesson=LESSON,
    inputs=lambda: [
        (board,)
        for board in (lists("x.o", ".*."), lists("xo"), *random_boards(40, "xo   *", seed=5))
    ],
    judge=in_any_order,
    hints=[
        "You need to visit every cell, and to know its row and column. Which loops do that?",
        "Start with an empty list. Inside two nested loops over `range`, test the cell.",
        'If `board[row][column] == " "`, then `append((row, column))`. Return after both loops.',
    ],
    why="The two loops reach every cell once. Asking for a space, and not for the absence of a "
    "piece, keeps the forbidden cells out.",
    mistakes=[
        Mistake(
            "forbidden cells count as empty",
            'A forbidden cell holds no piece, but it is no move either. Test for `" "`.',
            {'== " "': 'not in "xo"'},
        ),
        Mistake(
            "an empty string for a space",
            'An empty cell holds `" "`, with one space between the quotes.',
            {'" "': '""'},
        ),
        Mistake(
            "rows and columns swapped",
            "In a cell the row comes first: `(row, column)`.",
            {"((row, column))": "((column, row))"},
        ),
        Mistake(
            "counted from 1",
            "These cells are for Python to use as indexes, so they count from 0.",
            {"((row, column))": "((row + 1, column + 1))"},
        ),
        Mistake(
            "a list for a tuple",
            "A cell is a tuple, with round brackets: `append((row, column))`.",
            {"((row, column))": "([row, column])"},
        ),
        Mistake(
            "height for width",
            "The loop over columns needs the length of a row, `len(board[0])`.",
            {"len(board[0])": "len(board)"},
        ),
        Mistake(
            "returns too early",
            "The `return` is indented inside a loop. It belongs after both.",
            {"    return cells": "        return cells"},
            {"    return cells": "            return cells"},
            {"    return cells": "                return cells"},
        ),
    ],
)
