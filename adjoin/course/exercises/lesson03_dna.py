"""Lesson 3: finding the lines in the DNA-in-a-row assignment."""

from adjoin.course import Exercise, Mistake
from adjoin.course.beginner_scan import DNA_ROWS, scan_rows
from adjoin.course.exercise import edited
from adjoin.course.exercises.lesson03 import (
    BLANKS_COUNT,
    COUNTED_FROM_0,
    FIRST_HIT_ONLY,
    HEIGHT_FOR_WIDTH,
    LESSON,
    RANGE_ONE_SHORT,
    RANGE_TOO_LONG,
    boards_to_scan,
    right_or_off_the_edge,
    scan_columns,
    with_lines,
)
from adjoin.course.samples import lists
from adjoin.lines import ACROSS, DOWN, DOWN_LEFT, DOWN_RIGHT, find_lines


def findSolutions(gameboard):
    found = scan_rows(gameboard) + scan_columns(gameboard)
    return tuple(sorted(found))


# Many students write it in one piece, in one of these two ways. The mistakes are edits to them.
def by_windows(board):
    rows, columns, found = len(board), len(board[0]), []
    for row in range(rows):
        for column in range(columns):
            first = board[row][column]
            if not first.isalpha():
                continue
            if column + 3 < columns and all(board[row][column + n] == first for n in (1, 2, 3)):
                found.append((row + 1, column + 1, "horizontally"))
            if row + 3 < rows and all(board[row + n][column] == first for n in (1, 2, 3)):
                found.append((row + 1, column + 1, "vertically"))
    return tuple(sorted(found))


def by_counting(board):
    found = []
    for word, lanes in ("horizontally", board), ("vertically", zip(*board, strict=True)):
        for number, lane in enumerate(lanes, start=1):
            count = 1
            for index in range(1, len(lane)):
                if lane[index] == lane[index - 1] and lane[index].isalpha():
                    count += 1
                    if count >= 4:
                        place = (
                            (number, index - 2) if word == "horizontally" else (index - 2, number)
                        )
                        found.append((*place, word))
                else:
                    count = 1
    return tuple(sorted(found))


def one_or_both(across, down):
    """The same slip made going across, going down, and both ways."""
    return [edited(by_windows, edits) for edits in (across, down, across | down)]


def one_line_at_most(got, model):
    entries = [got.value] if got.value and isinstance(got.value[0], int) else list(got.value or ())
    return len(entries) == min(1, len(model.value)) and set(entries) <= set(model.value)


def extras_are_diagonal(got, model):
    diagonals = find_lines(got.arguments[0], 4, [DOWN_RIGHT, DOWN_LEFT])
    extras = [entry for entry in got.value if entry not in model.value]
    return set(model.value) <= set(got.value) and len(extras) <= 2 * len(diagonals)


Exercise(
    findSolutions,
    lesson=LESSON,
    inputs=lambda: [*boards_to_scan(), (lists(*DNA_ROWS),)],
    picture=with_lines([ACROSS, DOWN]),
    hints=[
        "You already have a function for each direction. This one only has to put them together.",
        "`+` joins two lists, `sorted(...)` puts one in order, and `tuple(...)` makes it a tuple.",
        "Start with `found = scan_rows(gameboard) + scan_columns(gameboard)`. Sort before you make "
        "the tuple, because `sorted` always gives a list.",
    ],
    why="Each scan finds every line in its own direction, so together they find them all. Tuples "
    "sort by their first item, then their second, then their third: by row, by column, and with "
    '`"horizontally"` before `"vertically"`.',
    mistakes=[
        Mistake(
            "range one short",
            RANGE_ONE_SHORT,
            *one_or_both({"column + 3 <": "column + 4 <"}, {"row + 3 <": "row + 4 <"}),
        ),
        Mistake(
            "range too long",
            RANGE_TOO_LONG,
            *one_or_both({"column + 3 <": "column + 2 <"}, {"row + 3 <": "row + 2 <"}),
            fits=right_or_off_the_edge,
        ),
        Mistake(
            "the wrong loop stops early",
            "A line across can lie in any row, and a line down in any column. Each direction needs "
            "the `- 3` on one of its loops only.",
            edited(by_windows, {"range(rows)": "range(rows - 3)"}),
            edited(by_windows, {"range(columns)": "range(columns - 3)"}),
            edited(by_windows, {"(rows)": "(rows - 3)", "(columns)": "(columns - 3)"}),
        ),
        Mistake(
            "height for width",
            HEIGHT_FOR_WIDTH,
            edited(by_windows, {"len(board[0])": "len(board)"}),
            edited(by_windows, {"len(board),": "len(board[0]),"}),
        ),
        Mistake(
            "count not reset at a gap",
            "The count carries on past a cell that breaks the run. It must start again there.",
            edited(
                by_counting,
                {"else:\n                    count = 1": "else:\n                    pass"},
            ),
        ),
        Mistake(
            "blanks count as a line",
            BLANKS_COUNT,
            edited(by_windows, {"not first.isalpha()": "False"}),
            edited(by_windows, {"not first.isalpha()": "first == ' '"}),
            edited(by_windows, {"not first.isalpha()": "first == '*'"}),
        ),
        Mistake(
            "only four letters",
            "Any letter is a piece, not just A, C, G and T. `isalpha()` tests for a letter.",
            edited(by_windows, {"not first.isalpha()": "first not in 'ACGT'"}),
        ),
        Mistake(
            "counted from 0",
            COUNTED_FROM_0,
            edited(by_windows, {"row + 1, column + 1": "row, column"}),
            *one_or_both(
                {'row + 1, column + 1, "h': 'row, column, "h'},
                {'row + 1, column + 1, "v': 'row, column, "v'},
            )[:2],
        ),
        Mistake(
            "rows and columns swapped",
            "In each answer the row comes first, and then the column.",
            *one_or_both(
                {'row + 1, column + 1, "h': 'column + 1, row + 1, "h'},
                {'row + 1, column + 1, "v': 'column + 1, row + 1, "v'},
            ),
        ),
        Mistake(
            "unsorted",
            "The answers must be in ascending order. `sorted(found)` gives a new list that is.",
            {"sorted(found)": "found"},
            fits=lambda got, model: (
                type(got.value) is tuple and (*sorted(got.value),) == model.value
            ),
        ),
        Mistake(
            "a list for a tuple",
            "The assignment asks for a tuple of tuples: round brackets, not square ones. "
            "`tuple(...)` makes a tuple from a list, and `sorted(...)` always gives a list.",
            {"tuple(sorted(found))": "sorted(found)"},
            {"sorted(found)": "sorted(map(list, found))"},
            fits=lambda got, model: (*map(tuple, got.value),) == model.value,
        ),
        Mistake(
            "first hit only", FIRST_HIT_ONLY, {"(found)": "(found)[:1]"}, fits=one_line_at_most
        ),
        Mistake(
            "one answer per run",
            "Five equal letters hold two windows of four, so they give two answers.",
            edited(by_counting, {">= 4": "== 4"}),
            edited(by_counting, {"word))\n": "word))\n                        count = 0\n"}),
        ),
        Mistake(
            "one direction only",
            "Lines can run across or down, and yours finds only one of the two kinds.",
            {" + scan_columns(gameboard)": ""},
            {"scan_rows(gameboard) + ": ""},
        ),
        Mistake(
            "one answer per cell",
            "A line across and a line down can start in the same cell. With `elif`, the second is "
            "never tested when the first is found.",
            edited(by_windows, {"if row + 3": "elif row + 3"}),
        ),
        Mistake(
            "diagonals included",
            "In this assignment diagonals do not count. They are the next lesson's subject.",
            {
                "    return": "    for line in find_lines(gameboard, 4, [DOWN_RIGHT, DOWN_LEFT]):\n"
                "        found.append((line[0][0] + 1, line[0][1] + 1, 'diagonally'))\n    return"
            },
            fits=lambda got, model: (
                type(got.value) is tuple
                and got.value == (*sorted(got.value),)
                and extras_are_diagonal(got, model)
            ),
        ),
    ],
)
