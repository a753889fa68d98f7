"""Connect Four on two integers: a simple version of the compiled solver.

Bits run up each column, with a spare bit on top that keeps the columns apart::

    3  7 11     <- spare
    2  6 10
    1  5  9
    0  4  8
"""

from adjoin.board import Board
from adjoin.grid import EMPTY, Cell

#: The transposition table: for each position, a lower and an upper bound on its value.
Table = dict[tuple[int, int], tuple[int, int]]


def place_of(cell: Cell, rows: int, spare: int = 1) -> int:
    """Return the index of a cell's bit, with `spare` extra bits above each column."""
    row, column = cell
    return column * (rows + spare) + (rows - 1 - row)


def to_bits(board: Board, content: str, spare: int = 1) -> int:
    """Return a bitboard of the cells that hold `content`.

    >>> bin(to_bits(Board.classic("112"), "x"))
    '0b10000001'
    """
    return sum(
        1 << place_of((row, column), board.rows, spare)
        for row, contents in enumerate(board.grid)
        for column, held in enumerate(contents)
        if held == content
    )


def has_four(bits: int, rows: int = 6) -> bool:
    """Return whether four of the set bits are in a line."""
    for step in (1, rows + 1, rows + 2, rows):
        pairs = bits & (bits >> step)
        if pairs & (pairs >> 2 * step):
            return True
    return False


class BitSearch:
    """Alpha-beta on bitboards, centre first, for two players who connect four under gravity.

    With `remember`, it keeps a transposition table. `nodes` counts the positions visited.

    >>> BitSearch(Board.classic(rows=4, columns=4), remember=True).value()
    0
    """

    def __init__(self, board: Board, *, remember: bool = False) -> None:
        self.board = board
        self.rows = board.rows
        self.nodes = 0
        self.table: Table | None = {} if remember else None
        order = sorted(range(board.columns), key=lambda c: abs(2 * c + 1 - board.columns))
        self.columns = [((1 << board.rows) - 1) << c * (board.rows + 1) for c in order]

    def value(self) -> int:
        """Return 1 if the side to move wins with best play, -1 if it loses, else 0."""
        own, other = (to_bits(self.board, letter) for letter in self.board.players)
        if self.board.turn != self.board.players[0]:
            own, other = other, own
        return self.search(own, other, to_bits(self.board, EMPTY), -1, 1)

    def search(self, own: int, other: int, empty: int, alpha: int, beta: int) -> int:
        """Return the value for `own`: exact from alpha to beta, else a bound."""
        self.nodes += 1
        if has_four(other, self.rows):
            return -1
        if not empty:
            return 0
        if self.table is None:
            return self.try_moves(own, other, empty, alpha, beta)
        least, most = self.table.get((own, other), (-1, 1))
        if least == most or least >= beta:
            return least
        if most <= alpha:
            return most
        value = self.try_moves(own, other, empty, alpha, beta)
        self.table[own, other] = (
            value if value > alpha else least,
            value if value < beta else most,
        )
        return value

    def try_moves(self, own: int, other: int, empty: int, alpha: int, beta: int) -> int:
        """Search each move, centre first, and return the best value for `own`."""
        best = -1
        for column in self.columns:
            if room := empty & column:
                piece = room & -room  # The lowest bit that is set.
                best = max(best, -self.search(other, own | piece, empty ^ piece, -beta, -alpha))
                alpha = max(alpha, best)
                if alpha >= beta:
                    break
        return best
