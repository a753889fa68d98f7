"""Lesson 3: how many windows fit, one window down a column, and the scan of columns."""

from itertools import product

from adjoin.course import Exercise, Mistake
from adjoin.course.beginner_scan import is_line
from adjoin.course.differences import value_difference
from adjoin.course.samples import every_line, lists, random_boards
from adjoin.lines import ACROSS, DOWN, find_lines
from adjoin.svg.board import draw

LESSON = "03_scanning_lines"


def count_windows(size, length):
    if size < length:
        return 0
    return size - length + 1


Exercise(
    count_windows,
    lesson=LESSON,
    inputs=[(4, 4), (5, 4), (8, 4), *product(range(1, 12), range(1, 8))],
    hints=[
        "Try the smallest case: how many windows of 4 fit in a row of 4? And in a row of 5?",
        "Each extra cell makes room for one more window. With no extra cells there is still one.",
        "There are `size - length` extra cells, and one window more than that.",
    ],
    why="The first window takes up `length` cells, and each of the other `size - length` cells "
    "lets it slide once more. A row shorter than the window holds none.",
    mistakes=[
        Mistake(
            "range one short",
            "You counted the slides, but there is also a window before the first slide.",
            {" + 1": ""},
        ),
        Mistake(
            "fewer than no windows",
            "When the row is much shorter than the window, the formula goes below 0.",
            {"size < length": "False"},
        ),
        Mistake(
            "the length is ignored",
            "That is right for windows of 4 only. Use `length` in place of a fixed number.",
            {"size - length + 1": "size - 3"},
            {"size - length + 1": "size - 3", "size < length": "size < 4"},
        ),
        Mistake(
            "windows do not overlap",
            "Windows overlap: each starts one cell after the last, not where the last one ended.",
            {"size - length + 1": "size // length"},
        ),
    ],
)


def window_down(board, row, column):
    window = []
    for step in range(4):
        window.append(board[row + step][column])
    return window


def lettered(rows, columns):
    """A board whose cells all differ, so that a wrong cell cannot pass for the right one."""
    letters = iter("ABCDEFGHIJKLMNOPQRSTUVWXYZ")
    return [[next(letters) for _ in range(columns)] for _ in range(rows)]


Exercise(
    window_down,
    lesson=LESSON,
    inputs=[
        (lettered(rows, columns), row, column)
        for rows, columns in [(5, 5), (4, 6), (7, 3)]
        for row, column in product(range(rows - 3), range(columns))
    ],
    shrink=lambda board, row, column: [],  # Emptier boards would hide which cells were read.
    hints=[
        "Write out the four cells by hand for `row = 1` and `column = 2`. Which index changes?",
        "Going down, the column stays the same, and the row grows by one with each `step`.",
        "The first index is `row + step`.",
    ],
    why="`step` takes the values 0, 1, 2 and 3. Adding it to the row, and leaving the column "
    "alone, visits the cell itself and the three beneath it.",
    mistakes=[
        Mistake(
            "goes across",
            "The first index is the row and the second the column. To go down, change the first.",
            {"[row + step][column]": "[row][column + step]"},
        ),
        Mistake(
            "goes up",
            "Row 0 is at the top, so going down means adding to the row.",
            {"row + step": "row - step"},
        ),
        Mistake(
            "never moves",
            "Every turn of the loop reads the same cell. Use `step` in an index.",
            {"row + step": "row"},
            {"row + step": "row + 1"},
        ),
        Mistake(
            "starts at the top",
            "The window should start at `row`, and yours always starts at row 0.",
            {"row + step": "step"},
        ),
        Mistake(
            "rows and columns swapped",
            "A board is a list of rows, so the row comes first: `board[row][column]`.",
            {"[row + step][column]": "[column][row + step]"},
        ),
    ],
)


def scan_columns(board):
    found = []
    for row in range(len(board) - 3):
        for column in range(len(board[0])):
            window = window_down(board, row, column)
            if is_line(window):
                found.append((row + 1, column + 1, "vertically"))
    return found


def boards_to_scan():
    """Chosen boards, then every line on a wide board and on a tall one, then random ones."""
    boards = [
        lists("CAT", "GAT", "CAG", "TAC", "GCC"),
        lists("AAAA"),
        lists(*"AAAA"),
        lists("AAAAA"),
        lists(*"AAAAA"),
        lists("AAACA"),
        lists(*"AAACA"),
        lists("AA.AA"),
        lists(*"AA*AA"),
        lists("****"),
        lists(*"****"),
        lists("AAAA", "ACGT", "AGTC", "ATCG"),
        lists("ACGT", "AGTC", "ATCG", "AGGC", "CCCC"),
        lists("ACGT", "GACT", "CGAT", "CCGA"),
        lists("TCGA", "GCAT", "CAGT", "ACGC"),
        lists("AAAACGGGG"),
        lists(*"AAAACGGGG"),
        lists("G"),
        lists("CGCGCGCGCAAAA", "ZZZZGCGCGCGCG"),
        lists(*["CT", "GC"] * 4, "CA", "ZA", "ZA", "ZA", "ZC"),
        *every_line(5, 7, directions=[ACROSS, DOWN], piece="T"),
        *every_line(7, 4, directions=[ACROSS, DOWN], piece="G"),
        *random_boards(40, "AAAC", seed=3),
        *random_boards(30, "AAAAAACGT *", seed=4),
    ]
    return [(board,) for board in boards]


def with_lines(directions):
    """Draws a board with the lines that should be found on it."""
    return lambda board: draw(board, lines=find_lines(board, 4, directions), cell_size=38)


def complaint_in_any_order(call):
    right = scan_columns(*call.arguments)
    if isinstance(call.value, list | tuple):
        if len(call.value) == len(right) and all(entry in call.value for entry in right):
            return None
        return value_difference(list(call.value), right)
    return value_difference(call.value, right)


def right_or_off_the_edge(got, model):
    """Right whenever it gets to the end, and otherwise stopped by an index."""
    return isinstance(got.error, IndexError) if got.error else got.value == model.value


RANGE_ONE_SHORT = (
    "The window never reaches its last place. `range(n)` stops before `n`, and in 4 cells there is "
    "1 place for a window of 4, so take 3 away from the size, not 4."
)
RANGE_TOO_LONG = (
    "The window slides over the edge. It covers its first cell and 3 more, so it must stop 3 "
    "cells before the end."
)
BLANKS_COUNT = (
    "Four empty cells, or four forbidden ones, are equal too, but they are not a line. Test that "
    "the cell holds a letter, as `is_line` does."
)
COUNTED_FROM_0 = (
    "Python counts from 0, but the answers are for people, who count from 1. Add 1 to the row and "
    "to the column as you write an answer down."
)
FIRST_HIT_ONLY = (
    "It stops after one line, and there may be more. Look for a `break`, or a `return` that is "
    "indented inside a loop."
)
HEIGHT_FOR_WIDTH = (
    "Height and width are mixed up, which only shows on a board that is not square. `len(board)` "
    "is the number of rows, and `len(board[0])` the number of columns."
)

Exercise(
    scan_columns,
    lesson=LESSON,
    inputs=boards_to_scan,
    judge=complaint_in_any_order,
    picture=with_lines([DOWN]),
    hints=[
        "Copy `scan_rows`, and ask of each line: is this about going across?",
        "The window now sticks out downwards. So it is the loop over rows that must stop early, "
        "and every column gets its turn.",
        "Loop over `range(len(board) - 3)` and `range(len(board[0]))`, and get the window from "
        "`window_down(board, row, column)`.",
    ],
    why="It is `scan_rows` turned on its side. The `- 3` moves to the loop over rows, because that "
    "is now the direction in which the window sticks out.",
    mistakes=[
        Mistake("range one short", RANGE_ONE_SHORT, {"- 3": "- 4"}),
        Mistake(
            "range too long",
            RANGE_TOO_LONG,
            {"- 3": "- 2"},
            {" - 3": ""},
            fits=lambda got, model: (
                isinstance(got.error, IndexError) or not complaint_in_any_order(got)
            ),
        ),
        Mistake(
            "the wrong loop stops early",
            "A window that goes down fits in every column. Only the loop over rows needs `- 3`.",
            {"len(board[0])": "len(board[0]) - 3"},
            {" - 3": "", "len(board[0])": "len(board[0]) - 3"},
        ),
        Mistake(
            "height for width",
            HEIGHT_FOR_WIDTH,
            {"len(board[0])": "len(board)"},
            {"len(board) - 3": "len(board[0]) - 3"},
            {"len(board[0])": "len(board)", "len(board) - 3": "len(board[0]) - 3"},
        ),
        Mistake(
            "blanks count as a line",
            BLANKS_COUNT,
            {"is_line(window)": "len(set(window)) == 1"},
            {"is_line(window)": "len(set(window)) == 1 and window[0] != ' '"},
        ),
        Mistake(
            "counted from 0",
            COUNTED_FROM_0,
            {" + 1": ""},
            {"row + 1": "row"},
            {"column + 1": "column"},
        ),
        Mistake(
            "the wrong word",
            'These lines go down, so each answer ends in `"vertically"`, spelt just so.',
            {"vertically": "horizontally"},
            {"vertically": "vertical"},
        ),
        Mistake(
            "rows and columns swapped",
            "In each answer the row comes first, and then the column.",
            {"row + 1, column + 1": "column + 1, row + 1"},
        ),
        Mistake(
            "first hit only",
            FIRST_HIT_ONLY,
            {'"vertically"))': '"vertically"))\n                return found'},
        ),
        Mistake(
            "returns too early",
            "The `return` is indented inside the loop, so the scan ends after its first row.",
            {"    return found": "        return found"},
        ),
    ],
)
