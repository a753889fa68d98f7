"""Lesson 1: reading a board: its shape, a column, and the whole of it printed."""

from adjoin.course import Exercise, Mistake
from adjoin.course.samples import lists, random_boards

LESSON = "01_boards"

SWAPPED = "A board is a list of rows, so the row comes first: `board[row][column]`."


def some_boards():
    chosen = [lists("x.o", ".x*"), lists("xo", "..", "*x"), lists("x"), lists("xo", "ox")]
    return [(board,) for board in (*chosen, *random_boards(30, seed=1))]


def board_shape(board):
    rows = len(board)
    columns = len(board[0])
    return (rows, columns)


Exercise(
    board_shape,
    lesson=LESSON,
    inputs=some_boards,
    hints=[
        "`len` counts the items of a list. What are the items of `board`?",
        "The items of `board` are its rows. The items of one row are its cells, one a column.",
        "Every board has a row 0, so measure that one: `len(board[0])`.",
    ],
    why="`board` is a list of rows, so its length is the number of rows. All rows are equally "
    "long, so the length of the first is the number of columns.",
    mistakes=[
        Mistake(
            "rows and columns swapped",
            "`len(board)` counts the rows, because they are the items of the outer list.",
            {"(rows, columns)": "(columns, rows)"},
        ),
        Mistake(
            "height for width",
            "Both numbers measure the same thing, which only works for a square board. For the "
            "columns measure one row, and for the rows measure `board` itself.",
            {"len(board[0])": "len(board)"},
            {"rows = len(board)": "rows = len(board[0])"},
        ),
        Mistake(
            "the last index for the length",
            "The last index is one less than the length, but here it is the length that we want.",
            {"(rows, columns)": "(rows - 1, columns - 1)"},
        ),
        Mistake(
            "needs a second row",
            "`board[1]` is the second row, and a board may have just one. The first is `board[0]`.",
            {"board[0]": "board[1]"},
        ),
    ],
)


def column_of(board, column):
    cells = []
    for row in range(len(board)):
        cells.append(board[row][column])
    return cells


Exercise(
    column_of,
    lesson=LESSON,
    inputs=lambda: [(board, n) for (board,) in some_boards() for n in range(len(board[0]))],
    hints=[
        "Write out the cells of column 1 by hand: `board[0][1]`, `board[1][1]`, ... Which index "
        "changes, and how far does it go?",
        "You need one cell from every row, so the loop runs once for each row.",
        "Loop over `range(len(board))`, and append `board[row][column]`.",
    ],
    why="A column is not a list of its own, so it has to be collected: the same index from each "
    "row in turn.",
    mistakes=[
        Mistake(
            "rows and columns swapped",
            SWAPPED,
            {"[row][column]": "[column][row]"},
            {"[row][column]": "[column][row]", "len(board)": "len(board[0])"},
        ),
        Mistake(
            "height for width",
            "A column has one cell for each row. `len(board[0])` counts the columns, and "
            "`len(board)` the rows.",
            {"len(board)": "len(board[0])"},
        ),
        Mistake(
            "range one short",
            "`range(n)` already stops before `n`, so there is no need to take 1 away.",
            {"len(board)": "len(board) - 1"},
        ),
        Mistake(
            "counted from 1",
            "`column` is an index already, so 0 is the first column. Use it as it is.",
            {"[column]": "[column - 1]"},
        ),
        Mistake(
            "returns too early",
            "The `return` is indented inside the loop, so the function ends after the first row.",
            {"    return cells": "        return cells"},
        ),
    ],
)


def print_board(board):
    for row in board:
        print("|" + "|".join(row) + "|")


Exercise(
    print_board,
    lesson=LESSON,
    inputs=some_boards,
    prints=True,
    hints=[
        'Start with one row. How would you print `["x", " ", "o"]` as `|x| |o|`?',
        '`"|".join(row)` has the bars between the cells. Add the two outer ones with `+`.',
        "Put that `print` inside `for row in board:`.",
    ],
    why="`join` puts a bar between the cells, and `+` adds one at each end. Each `print` makes a "
    "line, so there is one line a row.",
    mistakes=[
        Mistake(
            "an outer bar is missing",
            "`join` only puts bars between the cells. Each line needs one at both ends too.",
            {'"|" + "|".join(row) + "|"': '"|".join(row)'},
            {'"|" + ': ""},
            {' + "|")': ")"},
        ),
        Mistake(
            "commas add spaces",
            "`print` puts a space wherever you give it a comma. `+` joins strings with no space.",
            {" + ": ", "},
        ),
        Mistake(
            "prints the list itself",
            "The brackets, quotes and commas are how Python shows a list. Make a string of the "
            "row first.",
            {'"|" + "|".join(row) + "|"': "row"},
        ),
    ],
)
