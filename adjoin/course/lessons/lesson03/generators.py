"""Lesson 3's question generators: slices, windows, and where a scan's loops stop."""

import json
from itertools import groupby, product
from random import Random
from string import ascii_uppercase

from adjoin.course.lessons.generating import wrong_replies
from adjoin.course.lessons.lesson01.indexes import draw_indexes
from adjoin.course.lessons.lesson03.exercises import count_windows
from adjoin.course.lessons.lesson03.supplied import scan_rows
from adjoin.course.lessons.samples import board_with, cells_of
from adjoin.course.questions import Choice, Number, PickCell, Question
from adjoin.grid import EMPTY, cell_name, is_piece, to_zero_based
from adjoin.lines import ACROSS, DOWN, window
from adjoin.pictures.board import Geometry, draw, outline_window
from adjoin.pictures.markup import Picture
from adjoin.words import join_words, pluralise

LETTERS = "ACGT"
LENGTH = 4
ROWS, COLUMNS = 6, 8

# A range as it is written, and the indexes that it gives on a board of this size.
RIGHT_RANGES = {
    "row": ("range(len(board))", range(ROWS)),
    "column": ("range(len(board[0]) - 3)", range(COLUMNS - 3)),
}
WRONG_RANGES = [
    ("row", "range(len(board) - 1)", range(ROWS - 1)),
    ("row", "range(len(board) - 3)", range(ROWS - 3)),
    ("row", "range(1, len(board))", range(1, ROWS)),
    ("column", "range(len(board[0]) - 4)", range(COLUMNS - 4)),
    ("column", "range(len(board) - 3)", range(ROWS - 3)),
    ("column", "range(1, len(board[0]) - 3)", range(1, COLUMNS - 3)),
]


@Question.generator
def what_a_slice_holds(seed: int) -> Question:
    """Ask what a slice of a row prints."""
    rng = Random(seed)
    size, length = 9, rng.randint(3, 5)
    start = rng.randint(1, size - length - 1)
    stop = start + length
    # The options are each of two starts with each of two stops, so none of them looks special.
    starts = {
        start - 1: f"Indexes count from 0, so index {start} is one cell further to the right.",
        start + 1: f"A slice includes the item at its first index, which is {start}.",
    }
    stops = {
        stop - 1: f"A slice stops just before its second index, so index {stop - 1} is included.",
        stop + 1: f"A slice stops before its second index, so index {stop} is not included.",
    }
    slices = list(product([start, rng.choice(list(starts))], [stop, rng.choice(list(stops))]))
    cells = sorted(rng.sample(ascii_uppercase, size))
    return Choice(
        prompt="What does this code print?",
        code=f"cells = {json.dumps(cells)}\nprint(cells[{start}:{stop}])",
        answer=str(cells[start:stop]),
        wrong={
            str(cells[a:b]): " ".join(
                filter(None, [f"That is `cells[{a}:{b}]`.", starts.get(a), stops.get(b)])
            )
            for a, b in slices[1:]
        },
        why=f"The slice starts at index {start}, counted from 0, and stops before index {stop}. So "
        f"it has {stop} − {start} = {length} items: those at indexes "
        f"{join_words(range(start, stop))}.",
        working={
            f"`cells[{start}:{stop}]`": draw_indexes([cells], [(0, n) for n in range(start, stop)])
        },
    )


@Question.generator
def how_many_windows_a_scan_visits(seed: int) -> Question:
    """Ask how many windows fit on a board in one direction."""
    rng = Random(seed)
    rows, columns = rng.sample(range(6, 13), 2)
    length, direction = rng.randint(3, 5), rng.choice([ACROSS, DOWN])
    way, lane, size, lanes = (
        ("across", "row", columns, rows)
        if direction == ACROSS
        else ("down", "column", rows, columns)
    )
    places = count_windows(size, length)
    answer = places * lanes
    empty = board_with(rows, columns, ())
    starts = [cell for cell in cells_of(empty) if cell[direction == ACROSS] < places]
    starts.sort(key=lambda cell: cell[direction == DOWN])
    numbered = draw(empty, notes={cell: n for n, cell in enumerate(starts, start=1)}, cell_size=32)
    last = window(starts[-1], direction, length)
    framed = outline_window(numbered, Geometry(rows, columns, cell_size=32), last)
    in_short = f"The first {places} cells of each {lane} are numbered, from 1 to {answer}."
    return Number(
        prompt=f"A board has {rows} rows and {columns} columns. A scan looks for lines of {length} "
        f"that go **{way}**. In each {lane}, its loop slides a window of {length} cells, one cell "
        "at a time, over every place where the window fits.\n\n"
        "How many windows does the scan visit on the whole board?",
        answer=answer,
        wrong=wrong_replies(
            answer,
            (
                (places - 1) * lanes,
                f"That is {places - 1} × {lanes}. The window slides {pluralise(places - 1, 'time')}"
                f" in each {lane}, but there is also a window before the first slide.",
            ),
            (
                count_windows(lanes, length) * size,
                f"That is the number of windows that go {'down' if way == 'across' else 'across'}. "
                f"But this scan goes along a {lane}, which has {size} cells.",
            ),
            (
                places * count_windows(lanes, length),
                f"That is the number if both loops stop early. But the scan visits every {lane}.",
            ),
            (
                rows * columns,
                f"That is the number of cells. A window cannot start in the last {length - 1} "
                f"cells of a {lane}.",
            ),
            (places, f"That is right for one {lane}. The board has {lanes} of them."),
            (
                count_windows(size, LENGTH) * lanes,
                f"That is right for a window of {LENGTH} cells. This one has {length}.",
            ),
        ),
        why=f"A {lane} has {size} cells. A window covers its first cell and {length - 1} more, so "
        f"it fits in {size} − {length - 1} = {places} places. There are {lanes} {lane}s, so the "
        f"scan visits {places} × {lanes} = {answer} windows.",
        working={
            "Each window has its number on its first cell. The last has a frame": Picture(
                framed.svg, in_short
            )
        },
    )


@Question.generator
def how_many_lines_a_scan_finds(seed: int) -> Question:
    """Ask how many windows are lines, on a board with long runs and with four empty cells."""
    rng = Random(seed)
    lengths = [3, rng.randint(3, 5), rng.randint(4, 6), rng.randint(5, 7)]
    runs = [letter * n for letter, n in zip(rng.sample(LETTERS, 4), lengths, strict=True)]
    board = [_row_around(rng, run) for run in rng.sample([*runs, EMPTY * LENGTH], 5)]
    found = scan_rows(board)
    answer = len(found)
    long_runs = [
        (label, n)
        for label, row in enumerate(board, start=1)
        for letter, run in groupby(row)
        if is_piece(letter) and (n := len(list(run))) >= LENGTH
    ]
    steps = (
        f"Row {label} has a run of {n}, which holds {pluralise(count_windows(n, LENGTH), 'line')}."
        for label, n in long_runs
    )
    lines = [window(to_zero_based(row, column), ACROSS, LENGTH) for row, column, _ in found]
    return Number(
        prompt="A scan slides a window of 4 cells along each row of this board, one cell at a "
        "time. It records a line at every place where the window holds four equal letters. It "
        "does not look down the columns or along diagonals.\n\nHow many lines does it record?",
        picture=draw(board, cell_size=38),
        answer=answer,
        wrong=wrong_replies(
            answer,
            (
                len(long_runs),
                "That is the number of runs of 4 or more letters. The scan records windows, and a "
                "run of more than 4 holds several windows.",
            ),
            (
                answer + 1,
                "That is one too many. The four empty cells are equal, but they are not a line. A "
                "run of 3 letters is not a line either.",
            ),
        ),
        why="A run of 4 equal letters holds one line, and each extra letter adds one more. "
        f"{' '.join(steps)} That makes {answer} lines.",
        working={
            "Each line has its number on its first cell": draw(
                board,
                lines=lines,
                notes={line[0]: n for n, line in enumerate(lines, start=1)},
                cell_size=44,
            )
        },
    )


def _row_around(rng: Random, run: str) -> list[str]:
    """Return a row that holds this run, and in which no other neighbours are equal."""
    cells = list(run)
    while len(cells) < COLUMNS:
        # In black and white, a C beside a G looks like a part of the same run.
        cells.append(rng.choice("AT" if cells[-1] in "CG" else LETTERS.replace(cells[-1], "")))
        if rng.random() < 0.5:
            cells.reverse()
    return cells


@Question.generator
def the_line_that_a_scan_misses(seed: int) -> Question:
    """Ask which of four lines a scan misses, when one of its loops has a wrong range."""
    rng = Random(seed)
    variable, written, visited = rng.choice(WRONG_RANGES)
    right_text, needed = RIGHT_RANGES[variable]
    loops = RIGHT_RANGES | {variable: (written, visited)}
    (row_loop, rows), (column_loop, columns) = loops["row"], loops["column"]

    # The lines that are found reach the limits of both loops, so an edge is no clue to the answer.
    found_rows = [rows[0], rows[-1], rng.choice(rows[1:-1])]
    found_columns = rng.sample([columns[0], columns[-1], rng.choice(columns)], 3)
    found = list(zip(found_rows, found_columns, strict=True))
    answer = row, column = rng.choice(
        [
            (row, column)
            for row, column in product(range(ROWS), range(COLUMNS - 3))
            if row not in found_rows and not (row in rows and column in columns)
        ]
    )
    missed = window(answer, ACROSS, LENGTH)
    board = board_with(ROWS, COLUMNS, ())
    wrong = dict.fromkeys(
        missed[1:], "That cell is in the missed line, but is not its leftmost cell."
    )
    for (r, c), letter in zip([answer, *found], rng.sample(LETTERS, 4), strict=True):
        board[r][c : c + LENGTH] = letter * LENGTH
    for r, c in found:
        remark = f"The scan finds that line, when `row` is {r} and `column` is {c}."
        wrong |= dict.fromkeys(window((r, c), ACROSS, LENGTH), remark)
    read = {cell for start in product(rows, columns) for cell in window(start, ACROSS, LENGTH)}
    scanned = draw(board, dim=[cell for cell in cells_of(board) if cell not in read], cell_size=40)
    return PickCell(
        prompt="The picture shows `board`, a list of rows with the top row first. Its labels count "
        "from 1, and Python's indexes count from 0. A line is four equal letters, and `is_line` "
        "tests whether a window is a line.\n\nThe board has four lines. This scan has a bug, and "
        "misses one of them. Which is the leftmost cell of the missed line?",
        code=f"for row in {row_loop}:\n    for column in {column_loop}:\n"
        "        window = board[row][column : column + 4]\n"
        "        if is_line(window):\n            print(window)",
        board=board,
        answers=[answer],
        wrong=wrong,
        nudge="That cell is empty, so no line starts there.",
        why=f"The board has {ROWS} rows and {COLUMNS} columns, so `{written}` gives `{variable}` "
        f"the values {visited[0]} to {visited[-1]}. It should give {needed[0]} to {needed[-1]}, as "
        f"`{right_text}` does. One line starts at `board[{row}][{column}]`, but `{variable}` is "
        f"never {row if variable == 'row' else column}. The picture's labels call that cell "
        f"{cell_name(answer)}.",
        working={
            "The scan never reads the shaded cells. The missed line has a frame": outline_window(
                scanned, Geometry(ROWS, COLUMNS, cell_size=40), missed
            )
        },
    )
