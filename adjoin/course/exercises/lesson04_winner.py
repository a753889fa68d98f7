"""Lesson 4: lines in every direction, the winner of a board, and the bug hunt."""

from itertools import product

from adjoin.assignments.lists import DIRECTIONS
from adjoin.course import Exercise, Mistake
from adjoin.course.exercise import edited
from adjoin.course.exercises.lesson03 import HEIGHT_FOR_WIDTH, right_or_off_the_edge
from adjoin.course.exercises.lesson04 import (
    BLANKS_WIN,
    FORBIDDEN_JUMPED,
    FORBIDDEN_WIN,
    LENGTH_IGNORED,
    LESSON,
    OFF_THE_EDGE,
    WRAPS,
    cells_of,
    is_inside,
    line_from,
)
from adjoin.course.samples import board_with, every_line, lists, random_boards, wrapped_lines
from adjoin.lines import find_lines, window
from adjoin.svg.board import draw


def check_piece(board, row, column, length):
    for direction in DIRECTIONS:
        if line_from(board, row, column, direction, length):
            return True
    return False


# The two exercises written in one piece, as many students do. Most mistakes are edits to these.
def starts_here(board, row, column, length):
    rows, columns, piece = len(board), len(board[0]), board[row][column]
    for down, across in DIRECTIONS:
        cells = [(row + n * down, column + n * across) for n in range(length)]
        fits = all(0 <= r < rows and 0 <= c < columns for r, c in cells)
        if piece.isalpha() and fits and all(board[r][c] == piece for r, c in cells):
            return True
    return False


def whole_scan(board, length=4):
    rows, columns = len(board), len(board[0])
    for row, column in product(range(rows), range(columns)):
        piece = board[row][column]
        for down, across in [(0, 1), (1, 0), (1, 1), (1, -1)] if piece.isalpha() else []:
            r, c = row + (length - 1) * down, column + (length - 1) * across
            if not (0 <= r < rows and 0 <= c < columns):
                continue
            if all(board[row + n * down][column + n * across] == piece for n in range(length)):
                return piece
    return None


def cells_to_test():
    """Each cell of a line in each direction, the same lines spoilt, and some whole boards."""
    for direction, length in product(DIRECTIONS[4:], (4, 3)):
        start = (0, 3 if direction[1] < 0 else 1)
        line = window(start, direction, length)
        for row, column in line:
            yield board_with(4, 5, line), row, column, length
            for end, spoiler in product((line[0], line[-1]), "*o"):
                board = board_with(4, 5, line)
                board[row][column] = spoiler
                yield board, *end, length
    boards = [lists("xx.xx"), lists(*"xx.xx"), lists("****", "...."), lists("AAAAA")]
    for board in [*boards, *random_boards(8, "xxxxo *", seed=6, most=6)]:
        for (row, column), length in product(cells_of(board), (4, 2, 5)):
            yield board, row, column, length


ONE_DIAGONAL = (
    "There are two kinds of diagonal, `\\` and `/`, and yours sees only one. `(1, 1)` and "
    "`(-1, -1)` are the same diagonal, walked from opposite ends. The other one is `(1, -1)`."
)

Exercise(
    check_piece,
    lesson=LESSON,
    inputs=cells_to_test,
    valid=lambda board, row, column, length: is_inside(board, row, column),
    hints=[
        "You have a function that tests one direction, and a list of all eight.",
        "This time one success is enough for `True`, "
        "and `False` must wait for the end of the loop.",
        "In `for direction in DIRECTIONS:`, return `True` if `line_from` does. After the loop, "
        "return `False`.",
    ],
    why="It is `line_from` the other way up. There, all cells had to be good. Here, any one "
    "direction will do, so the early `return` is the `True`.",
    mistakes=[
        Mistake(
            "returns too early",
            "The function returns during the first turn of the loop, so it tries one direction "
            "only. `return False` belongs after the loop.",
            {"    return False": "        return False"},
        ),
        Mistake(
            "only the last direction counts",
            "Each turn of the loop overwrites what the turn before found. Return as soon as one "
            "direction has a line.",
            {"in DIRECTIONS": "in DIRECTIONS[-1:]"},
        ),
        Mistake(
            "looks one way only",
            "A line can start here and run left or up, too. Try all eight directions.",
            {"in DIRECTIONS": "in DIRECTIONS[4:]"},
        ),
        Mistake("one diagonal twice", ONE_DIAGONAL, {"if line": "if sum(direction) and line"}),
        Mistake("a negative index wraps", WRAPS, edited(starts_here, {"0 <= ": ""})),
        Mistake(
            "no test of the edges",
            OFF_THE_EDGE,
            edited(starts_here, {"r < rows": "r", "c < columns": "c"}),
            fits=right_or_off_the_edge,
        ),
        Mistake(
            "blanks count as a line", BLANKS_WIN, edited(starts_here, {"piece.isalpha()": "True"})
        ),
        Mistake(
            "forbidden cells win", FORBIDDEN_WIN, edited(starts_here, {".isalpha()": " != ' '"})
        ),
        Mistake("the length is ignored", LENGTH_IGNORED, {"direction, length": "direction, 4"}),
    ],
)


def find_winner(board, length=4):
    for row in range(len(board)):
        for column in range(len(board[0])):
            if check_piece(board, row, column, length):
                return board[row][column]
    return None


def one_winner_at_most(board, length=4):
    return len({board[row][column] for (row, column), *_ in find_lines(board, length)}) <= 1


def boards_to_judge():
    chosen = [
        lists("oxxxx", "xoo.o"),
        lists("xxxo", "ooox"),
        lists("...."),
        lists("****", "xoxo"),
        lists("xx*xx", "oxoxo"),
        lists("xx*x", "oxox"),
        lists("xx.xx"),
        lists(*"xxoxx"),
        lists("xxxxx"),
        lists("x......", "......x", ".....x.", "....x.."),  # A diagonal that wraps round the edge.
        lists("oxox", "AAAA"),
        *every_line(4, 6),
        *every_line(6, 4, piece="o"),
        *wrapped_lines(5, 4),
    ]
    yield from ((board,) for board in chosen)
    yield from product(every_line(3, 4, 3), [3, 4])
    yield from product(
        [lists("xxxxo"), lists("ooooo"), *every_line(5, 6, 5, [(1, 1), (1, -1)])], [5]
    )
    for length, seed in (4, 7), (3, 8), (2, 9):
        boards = random_boards(20, "xxxxo *", seed, most=length + 3)
        yield from ((board, length) for board in boards if one_winner_at_most(board, length))


Exercise(
    find_winner,
    lesson=LESSON,
    inputs=boards_to_judge,
    valid=one_winner_at_most,
    picture=lambda board, length=4: draw(board, lines=find_lines(board, length), cell_size=38),
    hints=[
        "Every line starts somewhere. What can you ask of each cell?",
        "Visit every cell with two loops. There is no `- 3` this time, "
        "for `line_from` minds the edges.",
        "If `check_piece(board, row, column, length)`, return the letter in that cell. After both "
        "loops, return `None`.",
    ],
    why="A line has an end, and the loops visit every cell, so they come to that end. All the care "
    "about edges, empty cells and directions is in the smaller functions, each tested by itself.",
    mistakes=[
        Mistake(
            "one diagonal twice",
            ONE_DIAGONAL,
            edited(whole_scan, {"(1, -1)": "(-1, -1)"}),
            edited(whole_scan, {"(1, 1)": "(-1, 1)"}),
        ),
        Mistake(
            "no diagonals",
            "Lines count along both diagonals, as well as across and down.",
            edited(whole_scan, {", (1, 1), (1, -1)": ""}),
        ),
        Mistake(
            "height for width",
            HEIGHT_FOR_WIDTH,
            {"len(board[0])": "len(board)"},
            edited(whole_scan, {"len(board[0])": "len(board)"}),
            edited(whole_scan, {"c < columns": "c < rows"}),
            edited(whole_scan, {"len(board),": "len(board[0]),"}),
        ),
        Mistake(
            "range one short",
            "The scan stops before the last row or the last column, "
            "and misses lines that end there.",
            edited(whole_scan, {"r < rows": "r < rows - 1", "c < columns": "c < columns - 1"}),
            edited(whole_scan, {"r < rows": "r < rows - 1"}),
            edited(whole_scan, {"c < columns": "c < columns - 1"}),
            {"len(board))": "len(board) - 1)", "len(board[0]))": "len(board[0]) - 1)"},
        ),
        Mistake(
            "a negative index wraps",
            WRAPS,
            edited(whole_scan, {"0 <= ": ""}),
            edited(whole_scan, {"0 <= c": "-columns <= c"}),
            edited(whole_scan, {"0 <= ": "", "(1, -1)": "(-1, 1)"}),
            edited(
                whole_scan,
                {"0 <= c": "-columns <= c", "0 <= r": "-rows <= r", "(1, -1)": "(-1, 1)"},
            ),
            edited(whole_scan, {"0 <= ": "", "[(0, 1), (1, 0), (1, 1), (1, -1)]": "DIRECTIONS"}),
            edited(
                whole_scan,
                {
                    "0 <= c": "-columns <= c",
                    "0 <= r": "-rows <= r",
                    "[(0, 1), (1, 0), (1, 1), (1, -1)]": "DIRECTIONS",
                },
            ),
        ),
        Mistake(
            "blanks count as a line",
            BLANKS_WIN,
            edited(whole_scan, {"piece.isalpha()": "True"}),
            edited(whole_scan, {".isalpha()": " != '*'"}),
        ),
        Mistake(
            "forbidden cells win", FORBIDDEN_WIN, edited(whole_scan, {".isalpha()": " != ' '"})
        ),
        Mistake(
            "forbidden cells are jumped",
            FORBIDDEN_JUMPED,
            edited(whole_scan, {"== piece": "in (piece, '*')"}),
        ),
        Mistake(
            "only x and o",
            "Any letter can be a player. `isalpha()` tests for a letter.",
            edited(whole_scan, {".isalpha()": " in 'xo'"}),
        ),
        Mistake("the length is ignored", LENGTH_IGNORED, {"column, length": "column, 4"}),
        Mistake(
            "returns too early",
            "`return None` is inside a loop, so the scan gives up before it has seen every cell.",
            {"    return None": "        return None"},
            {"    return None": "            return None"},
        ),
        Mistake(
            "says whether, not who",
            "Return the winner's letter, or `None`, rather than `True` or `False`.",
            {"return board[row][column]": "return True"},
            {"return board[row][column]": "return True", "None": "False"},
        ),
    ],
)
