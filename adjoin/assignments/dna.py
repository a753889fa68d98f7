"""DNA-in-a-row: find four equal letters side by side. The names are the assignment's own."""

from adjoin.grid import Grid, as_strings, to_one_based
from adjoin.lines import ACROSS, DOWN, line_starts

__all__ = ["findSolutions", "showSolutions"]

Solution = tuple[int, int, str]

_LENGTH = 4
_FIELD_WIDTH = 5
_DIRECTIONS = {"horizontally": ACROSS, "vertically": DOWN}


def findSolutions(gameboard: Grid) -> tuple[Solution, ...]:
    """Return where each four in a row or a column begins, counted from 1, in ascending order.

    >>> findSolutions([list("ATTTTT")])
    ((1, 2, 'horizontally'), (1, 3, 'horizontally'))
    """
    rows = as_strings(gameboard)
    solutions = (
        (*to_one_based(start), name)
        for name, direction in _DIRECTIONS.items()
        for start in line_starts(rows, _LENGTH, direction)
    )
    return tuple(sorted(solutions))


def showSolutions(gameboard: Grid) -> None:
    """Print the board with its row and column numbers, and then its solutions.

    >>> showSolutions([list("GGGG")])
             1    2    3    4
        1    G    G    G    G
    1,1 horizontally
    """
    rows = as_strings(gameboard)
    table: list[list[object]] = [["", *range(1, len(rows[0]) + 1)]] if rows and rows[0] else []
    table += [[number, *row] for number, row in enumerate(rows, start=1)]
    for fields in table:
        print("".join(f"{field:>{_FIELD_WIDTH}}" for field in fields).rstrip())
    for row, column, direction in findSolutions(rows):
        print(f"{row},{column} {direction}")
