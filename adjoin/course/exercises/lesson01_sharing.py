"""Lesson 1: making and copying a board without sharing a row, and the bug hunt."""

from itertools import product

from adjoin.assignments import lists as right
from adjoin.course import Exercise, Mistake
from adjoin.course.differences import value_difference
from adjoin.course.exercises.lesson01 import LESSON, SWAPPED, some_boards
from adjoin.course.results import Complaint
from adjoin.course.samples import lists, random_boards
from adjoin.course.showing import exhibit


def after_writing(board, changed_row, piece):
    """What the board would show after `changed_row[0] = piece`."""
    return [[piece, *row[1:]] if row is changed_row else row for row in board]


def row_used_twice(board):
    """The index of a row that stands in the board more than once, or None."""
    repeated = (n for n, row in enumerate(board) if any(row is other for other in board[n + 1 :]))
    return next(repeated, None)


def complaint_about_rows(board, name):
    row = row_used_twice(board)
    if row is None:
        return None
    piece = "o" if board[row][0] == "x" else "x"
    message = "The board from {call} looks right, but changing one cell changes others too."
    caption = f'After `{name}[{row}][0] = "{piece}"`'
    shown = [exhibit(caption, after_writing(board, board[row], piece))]
    return Complaint(message, "rows are one list", exhibits=shown)


def create_board(rows=6, columns=7):
    board = []
    for row in range(rows):
        board.append([" "] * columns)
    return board


def empty_and_separate(call):
    expected = right.create_board(*call.arguments)
    if call.value != expected:
        return value_difference(call.value, expected)
    return complaint_about_rows(call.value, "board")


Exercise(
    create_board,
    lesson=LESSON,
    inputs=[(2, 3), (), *product(range(1, 6), repeat=2), (12, 15)],
    judge=empty_and_separate,
    hints=[
        '`[" "] * columns` makes one good row. How many times must that be worked out?',
        "Start with an empty list, and `append` a row to it in a loop.",
        'Write `[" "] * columns` inside the loop, so that each turn makes a new list.',
    ],
    why='`[" "] * columns` stands inside the loop, so it is worked out once for each row, and each '
    "time it makes a new list. Within a row the `*` is safe, because a string can never change.",
    mistakes=[
        Mistake(
            "rows are one list",
            "One row was made, and put in several times. That happens with `[row] * rows`, and "
            "also when the row is made before the loop. Make a new row in each turn of a loop.",
            "def create_board(rows=6, columns=7):\n    return [[' '] * columns] * rows",
            {
                "board = []": 'board = []\n    empty = [" "] * columns',
                'append([" "] * columns)': "append(empty)",
            },
        ),
        Mistake(
            "rows and columns swapped",
            "The outer list should have `rows` items, and each of those `columns` cells.",
            {"range(rows)": "range(columns)", "* columns": "* rows"},
        ),
        Mistake(
            "an empty string for a space",
            'An empty cell is `" "`, with one space between the quotes.',
            {'" "': '""'},
        ),
        Mistake(
            "a string for a row",
            '`" " * 3` is one long string, whose cells cannot be changed. `[" "] * 3` is a list.',
            {'[" "] * columns': '" " * columns'},
            {'[" "] * columns': '[" " * columns]'},
        ),
        Mistake(
            "one size only",
            "6 and 7 are only the default values. Use `rows` and `columns` in the body.",
            {"range(rows)": "range(6)", "* columns": "* 7"},
        ),
    ],
)


def copy_board(board):
    copy = []
    for row in board:
        copy.append(list(row))
    return copy


def equal_and_separate(call):
    (original,), copy = call.after, call.value
    if copy != original:
        return value_difference(copy, original)
    shared = [n for n, row in enumerate(copy) if any(row is other for other in original)]
    if not shared:
        return complaint_about_rows(copy, "copy")
    row = copy[shared[0]]
    piece = "o" if row[0] == "x" else "x"
    message = "The copy from {call} looks right, but changing it changes the original too."
    caption = f'`board` after `copy[{shared[0]}][0] = "{piece}"`'
    shown = [exhibit(caption, after_writing(original, row, piece))]
    mistake = "no copy at all" if copy is original else "a shallow copy"
    return Complaint(message, mistake, exhibits=shown)


Exercise(
    copy_board,
    lesson=LESSON,
    inputs=lambda: [*some_boards(), (lists("..", "..", ".."),)],
    judge=equal_and_separate,
    hints=[
        "Count the lists. A board of 3 rows is made of 4, and so a true copy needs 4 new ones.",
        "`list(row)` makes a new list with the same cells as `row`.",
        "Start with an empty list. For each row of `board`, append a copy of that row.",
    ],
    why="`copy = []` makes a new outer list, and `list(row)` makes a new list for each row. So no "
    "list belongs to both boards.",
    mistakes=[
        Mistake(
            "a shallow copy",
            "The outer list is new, but it holds the old rows. Each row needs copying too.",
            {"list(row)": "row"},
            "def copy_board(board):\n    return board.copy()",
        ),
        Mistake(
            "no copy at all",
            "`=` never copies. It gives the same list a second name.",
            "def copy_board(board):\n    copy = board\n    return copy",
        ),
        Mistake(
            "the rows are run together",
            "All the cells have gone into one list. Each row should be a list of its own.",
            {"copy.append(list(row))": "copy = copy + row"},
        ),
    ],
)


def count_pieces(board, piece):
    count = 0
    for row in range(len(board)):
        for column in range(len(board[0])):
            if board[row][column] == piece:
                count = count + 1
    return count


Exercise(
    count_pieces,
    lesson=LESSON,
    inputs=lambda: product(
        [lists("xo.x", ".xox"), lists("xo", "ox"), *random_boards(30, seed=2)], "xo"
    ),
    starter={"len(board[0])": "len(board)"},
    hints=[
        "Run `trace(count_pieces)` and go to the last step. Which cells are still grey?",
        "It works on every square board. What is the same on those, and differs on the others?",
        "The inner loop should run once for each column. What does `len(board)` count?",
    ],
    why="The inner loop walks along a row, so it needs the length of a row: `len(board[0])`. On a "
    "square board that equals `len(board)`, which is why square boards make poor tests.",
    mistakes=[
        Mistake(
            "height for width",
            "The loop over rows needs `len(board)`, and the loop over columns `len(board[0])`.",
            {"len(board))": "len(board[0]))"},
        ),
        Mistake(
            "rows and columns swapped",
            f"{SWAPPED} And `row` must run up to `len(board)`, `column` to `len(board[0])`.",
            {"[row][column]": "[column][row]"},
        ),
        Mistake(
            "range one long",
            "Adding 1 suits a board that is one cell wider than it is high, and no other. Measure "
            "a row instead.",
            {"len(board[0])": "len(board) + 1"},
        ),
    ],
)
