"""Lesson 4's question generators: steps in a direction, edges, and the two kinds of diagonal."""

from itertools import product
from random import Random

from adjoin.course.lessons.generating import COUNTING_RULE, scatter, written_sum, wrong_replies
from adjoin.course.lessons.lesson04.exercises import cells_along, is_inside
from adjoin.course.lessons.samples import ListBoard, board_with, cells_of
from adjoin.course.questions import Number, PickCell, Question
from adjoin.grid import Cell, Line, cell_name
from adjoin.lines import DIRECTIONS, DOWN_LEFT, DOWN_RIGHT, Direction, find_lines, windows
from adjoin.pictures.board import draw
from adjoin.pictures.markup import Picture

ROWS, COLUMNS = 7, 8
DIAGONALS = [(-1, -1), (-1, 1), (1, -1), (1, 1)]
SIGNS = {DOWN_RIGHT: "`\\`", DOWN_LEFT: "`/`"}
DIRECTION_RULE = (
    "A direction is `(down, across)`: what one step adds to the row, and what it adds to the "
    "column."
)


def _as_code(cell: Cell) -> str:
    return "`board[{}][{}]`".format(*cell)


def _opposite(direction: Direction) -> Direction:
    return -direction[0], -direction[1]


@Question.generator
def the_end_of_a_window(seed: int) -> Question:
    """Ask for the last cell of a diagonal window."""
    board = board_with(ROWS, COLUMNS, [])
    start, direction, length = Random(seed).choice(
        [
            (start, direction, length)
            for start, direction, length in product(cells_of(board), DIAGONALS, (3, 4, 5))
            if is_inside(board, *cells_along(*start, direction, length)[-1])
        ]
    )
    *cells, beyond = cells_along(*start, direction, length + 1)
    (down, across), steps, last = direction, length - 1, cells[-1]
    mistakes = [
        (
            (last[0] - 1, last[1] - 1),
            f"The window ends at {_as_code(last)}. Add 1 to each index to find it in the picture.",
        ),
        (beyond, f"That is {length} steps from the start. The start is the window's first cell."),
        (start, "That is the window's first cell."),
        (
            cells_along(*start, (across, down), length)[-1],
            f"That is the direction `{across, down}`. The first number changes the row.",
        ),
        (
            cells_along(*start, (-down, across), length)[-1],
            f"That is the direction `{-down, across}`. Row indexes grow from the top downwards.",
        ),
    ]
    return PickCell(
        prompt=f"{DIRECTION_RULE} {COUNTING_RULE}\n\nA window of {length} cells starts at "
        f"{_as_code(start)} and goes in the direction `{direction}`. Which is its last cell?",
        board=board,
        answers=[last],
        wrong=wrong_replies(last, *(each for each in mistakes if is_inside(board, *each[0]))),
        why=f"The last of {length} cells is {steps} steps from the first. Its row index is "
        f"{written_sum([start[0], steps * down])}, and its column index is "
        f"{written_sum([start[1], steps * across])}. In the picture, {_as_code(last)} is "
        f"{cell_name(last)}.",
        working={"The window, with the number of steps to each cell": _draw_steps(cells)},
    )


def _draw_steps(indexes: list[Cell]) -> Picture:
    """Draw the cells that Python reads for these indexes, with the last one highlighted."""
    cells = [(row % ROWS, column % COLUMNS) for row, column in indexes]
    return draw(
        board_with(ROWS, COLUMNS, []),
        notes={cell: step for step, cell in enumerate(cells)},
        highlight=cells[-1:],
        cell_size=36,
    )


@Question.generator
def steps_with_no_bounds_check(seed: int) -> Question:
    """Ask which cell Python uses when some steps have made one index negative."""
    board = board_with(ROWS, COLUMNS, [])
    start, direction, steps = Random(seed).choice(
        [
            (start, direction, steps)
            for start, direction, steps in product(cells_of(board), DIAGONALS, (2, 3, 4, 5))
            for row, column in cells_along(*start, direction, steps + 1)[-1:]
            if row < 0 <= column < COLUMNS or column < 0 <= row < ROWS
        ]
    )
    indexes = cells_along(*start, direction, steps + 1)
    row, column = indexes[-1]
    answer = row % ROWS, column % COLUMNS
    part, index, size = ("row", row, ROWS) if row < 0 else ("column", column, COLUMNS)
    mistakes = [
        ((abs(row), abs(column)), f"That leaves out the minus sign of the {part} index `{index}`."),
        (
            (max(row, 0), max(column, 0)),
            f"Nothing stops the steps at the edge. The {part} index becomes `{index}`.",
        ),
        (
            (indexes[-2][0] % ROWS, indexes[-2][1] % COLUMNS),
            f"That is one step too few. `range({steps})` repeats the loop {steps} times.",
        ),
        (
            (answer[0] - (row < 0), answer[1] - (column < 0)),
            f"That is the {part} with the index `{index - 1}`. The last {part} is `-1`.",
        ),
    ]
    return PickCell(
        prompt=f"The picture shows `board`, which is a list of {ROWS} rows of {COLUMNS} cells. "
        f"{COUNTING_RULE}\n\nWhich cell does this code change?",
        code=f"row, column = {start}\n"
        f"down, across = {direction}\n"
        f"for step in range({steps}):\n"
        "    row = row + down\n"
        "    column = column + across\n"
        'board[row][column] = "x"',
        board=board,
        answers=[answer],
        wrong=wrong_replies(answer, *mistakes),
        why=f"After {steps} steps, `row` is {written_sum([start[0], row - start[0]])} and "
        f"`column` is {written_sum([start[1], column - start[1]])}. A negative index is not an "
        f"error: it wraps around to the opposite edge. With {size} {part}s, `{index}` means the "
        f"index {written_sum([size, index])}. So the x goes into {_as_code(answer)}, which is "
        f"{cell_name(answer)} in the picture.",
        working={"The cell that the indexes mean after each step": _draw_steps(indexes)},
    )


@Question.generator
def how_many_diagonal_windows(seed: int) -> Question:
    """Ask how many diagonal windows fit on a board."""
    rng = Random(seed)
    length = rng.randint(3, 6)
    rows, columns = rng.sample(range(length + 1, length + 9), 2)
    starts = {step: [line[0] for line in windows(rows, columns, length, [step])] for step in SIGNS}
    answer = sum(map(len, starts.values()))
    steps = length - 1
    return Number(
        prompt=f"A board has {rows} rows and {columns} columns. A diagonal window is {length} "
        "neighbouring cells along a `\\` diagonal or a `/` diagonal, all on the board. Windows may "
        "overlap, and the same cells read backwards are the same window.\n\n"
        "How many diagonal windows does the board have, of both kinds together?",
        answer=answer,
        wrong=wrong_replies(
            answer,
            (answer // 2, "That counts only one kind of diagonal. The other has the same number."),
            (answer * 2, "That counts each window twice, once from each of its ends."),
            (
                2 * (rows - length) * (columns - length),
                f"That subtracts {length} from the rows and the columns. A window goes only "
                f"{steps} steps from its first cell.",
            ),
            (
                len(windows(rows, columns, length)),
                "That includes the windows that go across and those that go down.",
            ),
            (
                2 * (rows - steps) * columns,
                f"That subtracts {steps} from the rows only. Subtract it from the columns too.",
            ),
            (
                2 * rows * (columns - steps),
                f"That subtracts {steps} from the columns only. Subtract it from the rows too.",
            ),
        ),
        why=f"A diagonal window covers {length} rows and {length} columns. So its top cell can be "
        f"in {rows} − {steps} = {rows - steps} of the rows, and in {columns} − {steps} = "
        f"{columns - steps} of the columns. That gives {rows - steps} × {columns - steps} = "
        f"{answer // 2} windows of each kind, and 2 × {answer // 2} = {answer} in all.",
        working={
            f"The top cells of the {SIGNS[step]} windows, and one window": draw(
                board_with(rows, columns, cells_along(*corner, step, length)),
                highlight=starts[step],
                cell_size=22,
            )
            for step, corner in [
                (DOWN_RIGHT, (rows - length, columns - length)),
                (DOWN_LEFT, (rows - length, steps)),
            ]
        },
    )


@Question.generator
def the_diagonal_that_a_scan_misses(seed: int) -> Question:
    """Ask which line a scan misses, when its four directions have one kind of diagonal twice."""
    rng = Random(seed)
    board, lines = _board_with_four_lines(rng)
    twice, missing = rng.sample(list(SIGNS), 2)
    directions = [rng.choice([step, _opposite(step)]) for step in DIRECTIONS if step not in SIGNS]
    directions += [twice, _opposite(twice)]
    rng.shuffle(directions)

    top, *rest = missed = lines.pop(missing)
    wrong = dict.fromkeys(rest, "That cell is on the missed line, but it is not the top one.")
    for step, line in lines.items():
        listed = step if step in directions else _opposite(step)
        wrong |= dict.fromkeys(line, f"The scan finds that line, with the direction `{listed}`.")
    return PickCell(
        prompt="A line is 4 equal pieces next to each other: across, down or along a diagonal. "
        f"This board has four lines. {DIRECTION_RULE}\n\nA scan visits every cell, and tests "
        "whether a line starts there in any of these `directions`. It misses one line. Which is "
        "the top cell of the missed line?",
        code=f"directions = {directions}",
        board=board,
        answers=[top],
        wrong=wrong,
        nudge="That cell is not part of a line.",
        why=f"`{twice}` and `{_opposite(twice)}` are opposites, so they find the same "
        f"{SIGNS[twice]} line, from its two ends. A {SIGNS[missing]} line needs `{missing}` or "
        f"`{_opposite(missing)}`, and the list has neither. That line goes from {cell_name(top)} "
        f"down to {cell_name(missed[-1])}.",
        working={
            "The three lines that the scan finds": draw(board, lines=lines.values(), cell_size=36),
            "The line that it misses": draw(board, lines=[missed], cell_size=36),
        },
    )


def _board_with_four_lines(rng: Random) -> tuple[ListBoard, dict[Direction, Line]]:
    """Return a board with one line in each direction, no two of which share a cell."""
    places = {step: windows(6, 7, 4, [step]) for step in DIRECTIONS}
    while True:
        lines = {step: rng.choice(places[step]) for step in DIRECTIONS}
        board = board_with(6, 7, [])
        for piece, line in zip(rng.sample("xxoo", 4), lines.values(), strict=True):
            for row, column in line:
                board[row][column] = piece
        is_apart = len({cell for line in lines.values() for cell in line}) == 16
        if is_apart and len(find_lines(board, 4)) == 4:
            scatter(rng, board, "xoxoxo")
            return board, lines
