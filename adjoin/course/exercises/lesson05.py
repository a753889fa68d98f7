"""Lesson 5: the arms of the last move, whether it wins, and how the game stands after it."""

from itertools import product

from adjoin.assignments.lists import DIRECTIONS
from adjoin.course import Exercise, Mistake
from adjoin.course.beginner_arms import AXES, content_at
from adjoin.course.exercise import edited
from adjoin.course.exercises.lesson03 import HEIGHT_FOR_WIDTH, right_or_off_the_edge
from adjoin.course.exercises.lesson04 import (
    FORBIDDEN_JUMPED,
    LENGTH_IGNORED,
    OFF_THE_EDGE,
    WRAPS,
    cells_of,
)
from adjoin.course.exercises.lesson04_winner import ONE_DIAGONAL
from adjoin.course.samples import board_with, lists, random_boards, wrapped_lines
from adjoin.lines import find_lines, lines_through, window, windows
from adjoin.svg.board import draw

LESSON = "05_the_last_move"


def arm_length(board, row, column, direction):
    down, across = direction
    piece = board[row][column]
    count = 0
    r, c = row + down, column + across
    while content_at(board, r, c) == piece:
        count = count + 1
        r, c = r + down, c + across
    return count


def holds_a_piece(board, row, column, *_):
    return (content_at(board, row, column) or "").isalpha()


def pieces_of(boards):
    for board in boards:
        yield from ((board, *cell) for cell in cells_of(board) if holds_a_piece(board, *cell))


def arms_to_measure():
    yield lists("xxxox"), 0, 0, (0, 1)
    boards = [
        lists("xxxxxx"),
        lists("o*o", "ooo"),
        lists(*"AAAAA"),
        *random_boards(7, "xxxo *", 11, 5),
    ]
    for piece, direction in product(pieces_of(boards), DIRECTIONS):
        yield *piece, direction


def with_direction(board, row, column, direction):
    start, following = window((row, column), direction, 2)
    arrows = [(start, following)] if content_at(board, *following) else []
    return draw(board, highlight=[start], arrows=arrows, cell_size=38)


READ_UNCHECKED = {"content_at(board, r, c)": "board[r][c]"}

Exercise(
    arm_length,
    lesson=LESSON,
    inputs=arms_to_measure,
    valid=holds_a_piece,
    picture=with_direction,
    steps=10_000,
    hints=[
        "`r, c` is the cell being looked at. The loop should go on while that cell holds `piece`.",
        "`content_at(board, r, c)` gives `None` outside the board, and `None` is never equal to "
        "`piece`. So one comparison stops at an edge as well.",
        "The test is `content_at(board, r, c) == piece`, and the step is `r + down, c + across`.",
    ],
    why="Each turn of the loop counts one piece and moves one step on. It must end, because every "
    "walk comes to an edge at last, and there `content_at` gives `None`.",
    mistakes=[
        Mistake(
            "never moves on",
            "The next cell is one step from `r, c`. One step from `row, column` is always the same "
            "cell, so the loop would look at it for ever.",
            {"r + down, c + across": "row + down, column + across"},
        ),
        Mistake(
            "counts the centre",
            "The arm starts next to the piece. The piece itself is not part of it.",
            {"count = 0": "count = 1"},
        ),
        Mistake(
            "a negative index wraps",
            WRAPS,
            {"content_at(board, r, c)": "r < len(board) and c < len(board[0]) and board[r][c]"},
        ),
        Mistake("no test of the edges", OFF_THE_EDGE, READ_UNCHECKED, fits=right_or_off_the_edge),
        Mistake(
            "counts any piece",
            "The arm ends at the first cell that does not hold the same letter.",
            {"== piece": "not in (None, ' ')"},
            {"== piece": "not in (None, ' ', '*')"},
            {" == piece": ""},
        ),
    ],
)


def wins_at(board, row, column, length=4):
    for down, across in AXES:
        ahead = arm_length(board, row, column, (down, across))
        behind = arm_length(board, row, column, (-down, -across))
        if behind + 1 + ahead >= length:
            return True
    return False


def in_one_piece(board, row, column, length=4):
    """`wins_at` as it is often written, without `arm_length`. Some mistakes are edits to this."""
    rows, columns, piece = len(board), len(board[0]), board[row][column]
    for down, across in AXES:
        count = 1
        for sign in (1, -1):
            r, c = row + sign * down, column + sign * across
            while 0 <= r < rows and 0 <= c < columns and board[r][c] == piece:
                count += 1
                r, c = r + sign * down, c + sign * across
        if count >= length:
            return True
    return False


def moves_to_judge():
    """Chosen boards, each cell of lines of every kind and length, and random boards."""
    yield lists("oxxxx", "ooxo."), 0, 2
    chosen = ["xxxxx", "xx.xx", "xx*xx", "xxoxx", "x.xxx", "x*xx", "xxxx.x", "AAAA", "xoooo"]
    yield from pieces_of(lists(text) for text in chosen)
    yield from pieces_of(lists(*text) for text in chosen)
    yield from pieces_of([lists("x......", "......x", ".....x.", "....x.."), lists("xx.", "xxx")])
    yield from list(pieces_of(wrapped_lines(5, 4)))[::3]
    for rows, columns in (4, 6), (6, 4):
        for line in windows(rows, columns, 4):
            yield from ((board_with(rows, columns, line, "o"), *cell) for cell in line)
    for size in 3, 5, 6:
        for line in windows(size, size + 1, size)[:5] + windows(size, size + 1, size, [(1, -1)]):
            board = board_with(size, size + 1, line)
            yield from ((board, *cell, length) for cell in line[:2] for length in (size, size + 1))
    for number, piece in enumerate(pieces_of(random_boards(14, "xxxxo *", seed=12, most=6))):
        yield *piece, (4, 4, 3, 2)[number % 4]


def with_lines_through(board, row, column, length=4):
    lines = lines_through(board, (row, column), length)
    return draw(board, highlight=[(row, column)], lines=lines, cell_size=38)


def any_line_anywhere(board, row, column, length=4):
    return bool(find_lines(board, length))


Exercise(
    wins_at,
    lesson=LESSON,
    inputs=moves_to_judge,
    valid=holds_a_piece,
    picture=with_lines_through,
    hints=[
        "Go back to the figure. For each of the four axes, what did it add up?",
        "The arm opposite to `(down, across)` has the direction `(-down, -across)`.",
        "For each axis, add one arm, the other arm, and 1 for the piece itself. If that is at "
        "least `length`, return `True`.",
    ],
    why="The two arms and the piece between them are the whole unbroken run through this cell. "
    "It is `>=` because a move can join two runs into one that is longer than needed.",
    mistakes=[
        Mistake(
            "looks one way only",
            "The last piece may fill a gap in the middle of a line, or be at either end of it. Add "
            "the two arms of each axis together.",
            {"behind + ": ""},
            {" + ahead": ""},
            {"behind + 1 + ahead": "1 + max(behind, ahead)"},
        ),
        Mistake(
            "centre counted twice",
            "The piece itself is counted once with each arm. It must be counted just once.",
            {"+ 1 +": "+ 2 +"},
        ),
        Mistake(
            "one too few",
            "It wants one piece more than it should. Count the piece itself as well as its arms, "
            "and compare with `>=`.",
            {"+ 1 +": "+"},
        ),
        Mistake(
            "exactly four",
            "A longer line wins too, and one move can make one by joining two runs. Use `>=`.",
            {">=": "=="},
        ),
        Mistake("the length is ignored", LENGTH_IGNORED, {">= length": ">= 4"}),
        Mistake(
            "one diagonal twice",
            ONE_DIAGONAL,
            {"AXES": "AXES[:3]"},
            {"AXES": "AXES[:2] + AXES[3:]"},
        ),
        Mistake(
            "the wrong opposite",
            "The opposite of `(down, across)` turns both numbers round: `(-down, -across)`.",
            {"-across": "across"},
            {"-down": "down"},
        ),
        Mistake(
            "axes added together",
            "The count must start again for each axis. Pieces in different lines do not add up.",
            edited(
                in_one_piece,
                {"        count = 1\n": "", "    for down": "    count = 1\n    for down"},
            ),
        ),
        Mistake(
            "returns too early",
            "`return False` is inside the loop, so only the first axis is tried.",
            {"    return False": "        return False"},
        ),
        Mistake(
            "a negative index wraps",
            WRAPS,
            edited(in_one_piece, {"0 <= ": ""}),
            edited(in_one_piece, {"0 <= r": "-rows <= r", "0 <= c": "-columns <= c"}),
        ),
        Mistake(
            "height for width", HEIGHT_FOR_WIDTH, edited(in_one_piece, {"c < columns": "c < rows"})
        ),
        Mistake(
            "forbidden cells are jumped",
            FORBIDDEN_JUMPED,
            edited(
                in_one_piece, {"== piece": "in (piece, '*')", "+= 1": "+= board[r][c] == piece"}
            ),
            edited(in_one_piece, {"== piece": "in (piece, '*')"}),
        ),
        Mistake(
            "count not reset at a gap",
            "It counts pieces beyond a gap. An arm ends at the first cell that holds anything "
            "else.",
            edited(
                in_one_piece, {" and board[r][c] == piece": "", "+= 1": "+= board[r][c] == piece"}
            ),
        ),
        Mistake(
            "scans the whole board",
            "The question is whether this piece is in a line. Lines elsewhere do not count.",
            any_line_anywhere,
        ),
    ],
)
