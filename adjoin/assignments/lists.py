"""A board as a list of lists: the functions that the first lessons have students write."""

from adjoin.grid import EMPTY, Grid
from adjoin.lines import find_lines, lines_through
from adjoin.pictures.board import draw
from adjoin.pictures.markup import image_tag

__all__ = [
    "COLUMNS",
    "DIRECTIONS",
    "PIECE_COLOR_MAP",
    "PIECE_NONE",
    "PIECE_ONE",
    "PIECE_TWO",
    "ROWS",
    "check_piece",
    "copy_board",
    "create_board",
    "create_board_svg",
    "display_html",
    "drop_piece",
    "find_winner",
    "print_board",
]

ROWS = 6
COLUMNS = 7

PIECE_NONE = EMPTY
PIECE_ONE = "x"
PIECE_TWO = "o"
PIECE_COLOR_MAP = {PIECE_NONE: "white", PIECE_ONE: "black", PIECE_TWO: "red"}

DIRECTIONS = ((-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1))


def create_board(rows: int = ROWS, columns: int = COLUMNS) -> list[list[str]]:
    """Return an empty board in which each row is a separate list."""
    return [[PIECE_NONE] * columns for _ in range(rows)]


def copy_board(board: Grid) -> list[list[str]]:
    """Return a copy of the board that shares no row with the original."""
    return [list(row) for row in board]


def print_board(board: Grid) -> None:
    """Print each row with a bar before, between and after its cells.

    >>> print_board([["x", " ", "o"]])
    |x| |o|
    """
    for row in board:
        print("|" + "|".join(row) + "|")


def drop_piece(board: list[list[str]], column: int, piece: str) -> bool:
    """Put the piece into the column's lowest empty cell. Return False if there is none."""
    for row in reversed(board):
        if 0 <= column < len(row) and row[column] == PIECE_NONE:
            row[column] = piece
            return True
    return False


def check_piece(board: Grid, row: int, column: int, length: int) -> bool:
    """Return whether a line of `length` starts at this cell, in any of the eight directions.

    >>> [check_piece(["xxx"], 0, column, 3) for column in range(3)]
    [True, False, True]
    """
    if not (0 <= row < len(board) and 0 <= column < len(board[row])):
        return False
    lines = lines_through(board, (row, column), length)
    return any((row, column) in (line[0], line[-1]) for line in lines)


def find_winner(board: Grid, length: int = 4) -> str | None:
    """Return the letter that has a line of `length` pieces, or None."""
    for (row, column), *_ in find_lines(board, length):
        return board[row][column]
    return None


def create_board_svg(board: Grid, radius: float) -> str:
    """Return the board as SVG text, with cells `2 * radius` pixels wide."""
    return draw(board, labels=False, colours=PIECE_COLOR_MAP, cell_size=2 * radius).svg


def display_html(s: str) -> None:
    """Show HTML, such as the text from `create_board_svg`, in a notebook."""
    from IPython.display import display  # only a notebook should pay for importing it

    if s.lstrip().startswith("<svg") and "xmlns=" in s and s.count("</svg>") == 1:
        shown = {"text/html": image_tag(s, "A board"), "image/svg+xml": s}
    else:
        shown = {"text/html": s}
    display(shown, raw=True)  # type: ignore[no-untyped-call]
