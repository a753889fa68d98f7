"""Test boards and mistake messages shared by the lessons in which a board is a list of lists.

The same seed makes the same boards on every machine.
"""

from collections.abc import Iterable, Iterator
from itertools import product
from random import Random

from adjoin.course.checker.calls import Call
from adjoin.course.checker.values import same
from adjoin.grid import EMPTY, Cell, Grid, Line
from adjoin.lines import DIRECTIONS, Direction, window, windows

ListBoard = list[list[str]]

DNA_ROWS = (
    "TTTACCGA",
    "CCGTCGTA",
    "TCATTGTG",
    "TGCGCGCG",
    "CGTGCCGT",
    "ATTTTGGC",
    "ATCTTATA",
    "ATGGCTTC",
    "TTCACCGT",
)


# (rows, columns) of a wide board and a tall one. Both numbers have two digits.
LARGE_SIZES = ((11, 23), (23, 11))


def parse_board(*rows: str) -> ListBoard:
    """Return a list of lists from rows of text, in which a dot is an empty cell.

    >>> parse_board("x.", "o*")
    [['x', ' '], ['o', '*']]
    """
    return [list(row.replace(".", EMPTY)) for row in rows]


def cells_of(board: Grid) -> Iterator[Cell]:
    """Yield every `(row, column)` of the board, row by row."""
    return product(range(len(board)), range(len(board[0])))


def board_with(rows: int, columns: int, cells: Iterable[Cell], piece: str = "x") -> ListBoard:
    """Return a board that has `piece` in each of `cells`, and is otherwise empty."""
    board = [[EMPTY] * columns for _ in range(rows)]
    for row, column in cells:
        board[row][column] = piece
    return board


def boards_with_each_line(
    rows: int,
    columns: int,
    length: int = 4,
    directions: Iterable[Direction] = DIRECTIONS,
    piece: str = "x",
) -> Iterator[ListBoard]:
    """Yield one board for each place where a line fits, with only that line on the board."""
    for line in windows(rows, columns, length, directions):
        yield board_with(rows, columns, line, piece)


def lines_in_far_corner(
    length: int = 4, directions: Iterable[Direction] = DIRECTIONS
) -> Iterator[tuple[ListBoard, Line]]:
    """Yield `(board, line)`: a large board with one line of x, as far down and right as fits."""
    for (rows, columns), direction in product(LARGE_SIZES, directions):
        line = windows(rows, columns, length, [direction])[-1]
        yield board_with(rows, columns, line), line


def large_boards(contents: str = "xxoo *", seed: int = 0) -> list[ListBoard]:
    """Return a wide board and a tall board, with each cell chosen at random from `contents`."""
    rng = Random(seed)
    return [
        [rng.choices(contents, k=columns) for _ in range(rows)] for rows, columns in LARGE_SIZES
    ]


def large_board_edge_cases() -> Iterator[tuple[ListBoard, int, int]]:
    """Yield `(board, row, column)` for indexes just inside and outside large boards' edges."""
    for rows, columns in LARGE_SIZES:
        for row, column in product((rows - 1, rows, -rows), (columns - 1, columns, -columns)):
            yield board_with(rows, columns, ()), row, column


def boards_with_wrapped_line(rows: int, columns: int, length: int = 4) -> Iterator[ListBoard]:
    """Yield boards whose pieces would be a line only if opposite edges were joined."""
    for start, direction in product(product(range(rows), range(columns)), DIRECTIONS):
        line = window(start, direction, length)
        cells = [(row % rows, column % columns) for row, column in line]
        if tuple(cells) != line:
            yield board_with(rows, columns, cells)


def random_boards(
    count: int, contents: str = "xxoo *", seed: int = 0, max_side: int = 8
) -> Iterator[ListBoard]:
    """Yield boards that are not square, with each cell chosen at random from `contents`."""
    rng = Random(seed)
    for _ in range(count):
        rows, columns = rng.sample(range(1, max_side + 1), 2)
        yield [rng.choices(contents, k=columns) for _ in range(rows)]


def is_right_or_index_error(got: Call, model: Call) -> bool:
    """Return whether the student's call returned the model's value or raised `IndexError`."""
    return isinstance(got.error, IndexError) if got.error else same(got.value, model.value)


ROW_AND_COLUMN_SWAPPED = "Yours acts as if rows and columns were swapped."
ROW_AND_COLUMN_SWAPPED_CAUSE = (
    "A board is a list of rows, so the row comes first: `board[row][column]`."
)
HEIGHT_FOR_WIDTH = (
    "Yours acts as if height and width were mixed up, which only shows on a board that is not "
    "square."
)
HEIGHT_FOR_WIDTH_CAUSE = (
    "`len(board)` is the number of rows, and `len(board[0])` the number of columns."
)
LENGTH_IGNORED = "Yours is right for lines of 4 only."
LENGTH_IGNORED_CAUSE = "Does it have a fixed number in place of `length`?"
NEGATIVE_INDEX_WRAPS = "Yours acts as if the left or the top edge were joined to the opposite one."
NEGATIVE_INDEX_WRAPS_CAUSE = (
    "Does an index go below 0? That causes no error, since `-1` means the last item. Test for "
    "`0 <=` too."
)
READS_PAST_THE_EDGE_CAUSE = (
    "Does yours read a cell outside the board? Make sure that a cell is inside before you read it."
)
FORBIDDEN_CELL_SKIPPED = "A forbidden cell breaks a line, just as another player's piece does."
ONE_DIAGONAL_MISSING = "There are two kinds of diagonal, `\\` and `/`, and yours sees only one."
ONE_DIAGONAL_MISSING_CAUSE = (
    "Is the other missing, or is one listed twice? `(1, 1)` and `(-1, -1)` are the same "
    "diagonal, in opposite directions. The other one is `(1, -1)`."
)
