"""A position, and the rules that lead from it to the next."""

from collections.abc import Iterable
from operator import index as as_int
from typing import Any

from adjoin.grid import (
    EMPTY,
    FORBIDDEN,
    BoardError,
    Cell,
    Grid,
    IllegalMoveError,
    Line,
    as_strings,
    as_text,
    cell_name,
    to_one_based,
    to_zero_based,
)
from adjoin.lines import completing_cells, find_lines
from adjoin.pictures.board import draw
from adjoin.rules import DEFAULT_PLAYERS, Rules, check_size, infer_players
from adjoin.words import join_words, pluralise


class Board:
    """A grid, its rules, and whose turn it is. A board never changes: a move makes a new one.

    Make one with `Board.empty`, `Board.from_rows` or `Board.classic`.

    >>> board = Board.empty(3, 3, connect=3).play((1, 1))
    >>> board.grid, board.turn
    (('   ', ' x ', '   '), 'o')
    """

    # `_cells` is all the rows joined into one string, so a move copies it in a single step.
    __slots__ = ("_cells", "_last_move", "_rules", "_turn", "_winner")

    def __init__(
        self, rules: Rules, cells: str, turn: str, winner: str | None, last_move: Cell | None
    ) -> None:
        self._rules = rules
        self._cells = cells
        self._turn = turn
        self._winner = winner
        self._last_move = last_move

    @classmethod
    def from_rows(
        cls,
        rows: Grid,
        *,
        turn: str | None = None,
        connect: int = 4,
        gravity: bool = False,
        players: str | None = None,
    ) -> "Board":
        """Return the board with these rows, top first. By default the first player moves."""
        grid = as_strings(rows)
        cells = "".join(grid)
        if players is None:
            players = infer_players(cells)
        rules = Rules(len(grid), len(grid[0]) if grid else 0, connect, bool(gravity), players)
        if unknown := set(cells) - {EMPTY, FORBIDDEN, *players}:
            index = min(map(cells.index, unknown))
            raise BoardError(
                f"There is {cells[index]!r} at {cell_name(divmod(index, rules.columns))}. A cell "
                f"holds a space (empty), * (forbidden) or a player's letter: "
                f"{join_words(players, 'or')}."
            )
        lines = find_lines(grid, connect)
        winner = grid[lines[0][0][0]][lines[0][0][1]] if lines else None
        board = cls(rules, cells, players[0], winner, None)
        return board if turn is None else board.with_turn(turn)

    @classmethod
    def empty(
        cls,
        rows: int,
        columns: int,
        *,
        connect: int = 4,
        gravity: bool = False,
        players: str = DEFAULT_PLAYERS,
        forbidden: Iterable[Cell] = (),
    ) -> "Board":
        """Return a board with no pieces on it."""
        check_size(rows, columns)
        grid = [[EMPTY] * columns for _ in range(rows)]
        for cell in forbidden:
            try:
                row, column = _on_board(cell, rows, columns)
            except IllegalMoveError as error:
                raise BoardError(f"Cannot forbid {cell!r}. {error}") from None
            grid[row][column] = FORBIDDEN
        return cls.from_rows(grid, connect=connect, gravity=gravity, players=players)

    @classmethod
    def classic(cls, moves: str = "", *, rows: int = 6, columns: int = 7) -> "Board":
        """Return a Connect Four board after `moves`: one digit a move, the column from 1.

        >>> Board.classic("4453").grid[-2:]
        ('   o   ', '  oxx  ')
        """
        if not isinstance(moves, str) or not set(moves) <= set("0123456789"):
            raise BoardError(f"Moves are column digits in quotes, like '4453', not {moves!r:.60}.")
        board = cls.empty(rows, columns, gravity=True)
        for number, digit in enumerate(moves, start=1):
            try:
                board = board.drop(to_zero_based(1, int(digit))[1])
            except IllegalMoveError as error:
                raise IllegalMoveError(f"Move {number} of {moves!r:.60}: {error}") from None
        return board

    @property
    def rows(self) -> int:
        return self._rules.rows

    @property
    def columns(self) -> int:
        return self._rules.columns

    @property
    def connect(self) -> int:
        """How many pieces in a line win."""
        return self._rules.connect

    @property
    def gravity(self) -> bool:
        """Whether pieces fall to the lowest empty cell of their column."""
        return self._rules.gravity

    @property
    def players(self) -> str:
        """The players' letters, in the order of their turns."""
        return self._rules.players

    @property
    def turn(self) -> str:
        """The letter of the player to move. It changes after the game's final move too."""
        return self._turn

    @property
    def last_move(self) -> Cell | None:
        """The move that made this board, or None. `==` ignores it."""
        return self._last_move

    @property
    def winner(self) -> str | None:
        """The letter that has a line; the first in reading order if several have."""
        return self._winner

    @property
    def is_over(self) -> bool:
        return self._winner is not None or EMPTY not in self._cells

    @property
    def grid(self) -> tuple[str, ...]:
        """The rows, top first, as strings."""
        cells, width = self._cells, self._rules.columns
        return tuple([cells[start : start + width] for start in range(0, len(cells), width)])

    @property
    def status(self) -> str:
        """Whose turn it is, or how the game ended."""
        if self._winner is None:
            return "The game is a tie." if self.is_over else f"{self._turn} to move."
        if len(winners := self.winners()) > 1:
            return f"{join_words(winners)} each have a line."
        return f"{self._winner} wins."

    def to_lists(self) -> list[list[str]]:
        """Return the rows as a new list of lists."""
        return [list(row) for row in self.grid]

    def winning_lines(self) -> list[Line]:
        """List every line of exactly `connect` cells, so five in a row is two lines of four."""
        return find_lines(self.grid, self.connect) if self._winner else []

    def winners(self) -> list[str]:
        """List every letter that has a line. Normal play never leads to more than one."""
        grid, starts = self.grid, (line[0] for line in self.winning_lines())
        return list(dict.fromkeys(grid[row][column] for row, column in starts))

    def legal_moves(self) -> list[Cell]:
        """List the playable cells: left to right with gravity, and otherwise in reading order."""
        if self._winner is not None:
            return []
        cells, width = self._cells, self._rules.columns
        if self._rules.gravity:
            return [
                (row, column)
                for column in range(width)
                if (row := cells[column::width].rfind(EMPTY)) >= 0
            ]
        return [divmod(index, width) for index, content in enumerate(cells) if content == EMPTY]

    def winning_moves(self, letter: str | None = None) -> list[Cell]:
        """List the legal moves that win at once for `letter`, by default the side to move.

        >>> Board.classic("44556").winning_moves("x")
        [(5, 2), (5, 6)]
        """
        piece = self._turn if letter is None else self._check_player(letter)
        if len(self._cells) > 50 and not self.gravity:  # Too many moves to try each.
            return [] if self._winner else completing_cells(self.grid, self.connect, piece)
        width = self._rules.columns
        return [
            (row, column)
            for row, column in self.legal_moves()
            if self._put(piece, row * width + column)[1]
        ]

    def play(self, cell: Cell) -> "Board":
        """Return the board after the side to move plays `cell`, or raise IllegalMoveError."""
        rules, cells, piece = self._rules, self._cells, self._turn
        width = rules.columns
        row, column = cell = _on_board(cell, rules.rows, width)
        index = row * width + column
        is_floating = rules.gravity and EMPTY in cells[index + width :: width]
        if is_floating or cells[index] != EMPTY or self._winner:
            raise IllegalMoveError(self._why_illegal(cell))
        cells, wins = self._put(piece, index)
        return Board(rules, cells, rules.next_player[piece], piece if wins else None, cell)

    def drop(self, column: int) -> "Board":
        """Return the board after the side to move drops a piece into `column`, counted from 0."""
        return self.play(self.landing(column))

    def landing(self, column: int) -> Cell:
        """Return the cell where a piece dropped into `column` stops, or raise IllegalMoveError."""
        if self.is_over:
            raise IllegalMoveError(self._why_illegal((0, 0)))
        if not self.gravity:
            raise IllegalMoveError("This board has no gravity: a move is a row and a column.")
        if not hasattr(column, "__index__"):
            raise IllegalMoveError(f"A column is a whole number, not {column!r:.60}.")
        _, column = _on_board((0, column), self.rows, self.columns)
        row = self._cells[column :: self.columns].rfind(EMPTY)
        if row < 0:
            raise IllegalMoveError(f"{self.move_name((0, column)).capitalize()} is full.")
        return row, column

    def with_turn(self, letter: str) -> "Board":
        """Return this position with `letter` to move."""
        return Board(self._rules, self._cells, self._check_player(letter), self._winner, None)

    def move_name(self, cell: Cell) -> str:
        """Name a move: 'column 4' with gravity, and otherwise 'row 2, column 4'."""
        return f"column {to_one_based(cell)[1]}" if self.gravity else cell_name(cell)

    def _put(self, piece: str, index: int) -> tuple[str, bool]:
        """Return the cells with `piece` at `index`, and whether that piece completes a line."""
        cells = f"{self._cells[:index]}{piece}{self._cells[index + 1 :]}"
        line = piece * self._rules.connect
        for nearby in self._rules.slices[index]:
            if line in cells[nearby]:
                return cells, True
        return cells, False

    def _check_player(self, letter: str) -> str:
        if letter not in list(self.players):
            raise BoardError(
                f"{letter!r} is not playing. The players are {join_words(self.players)}."
            )
        return letter

    def _why_illegal(self, cell: Cell) -> str:
        """Return a sentence that says why `cell`, which is on the board, cannot be played."""
        if self.is_over:
            return f"The game is over. {self.status}"
        content, name = self.grid[cell[0]][cell[1]], cell_name(cell).capitalize()
        if content == FORBIDDEN:
            return f"{name} is forbidden."
        if content != EMPTY:
            return f"{name} is already taken by {content}."
        return f"{name} is in mid-air: a piece would fall to {cell_name(self.landing(cell[1]))}."

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return (self._cells, self._turn, self._rules) == (other._cells, other._turn, other._rules)

    def __hash__(self) -> int:
        return hash((self._cells, self._turn))

    def __deepcopy__(self, memo: dict[int, Any]) -> "Board":
        return self

    def __str__(self) -> str:
        return f"{as_text(self.grid)}\n{self.status}"

    __repr__ = __str__

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        return draw(self)._repr_mimebundle_()


def _on_board(cell: Cell, rows: int, columns: int) -> Cell:
    """Return the cell as two ints. Raise IllegalMoveError if it is off the board or negative."""
    try:
        row, column = cell
        row, column = cell = as_int(row), as_int(column)
    except (TypeError, ValueError):
        raise IllegalMoveError(
            f"A cell is two whole numbers, (row, column), not {cell!r:.60}."
        ) from None
    if 0 <= row < rows and 0 <= column < columns:
        return cell
    axis, name, size = (1, "column", columns) if 0 <= row < rows else (0, "row", rows)
    raise IllegalMoveError(
        f"There is no {name} {to_one_based(cell)[axis]}: "
        f"the board has {pluralise(size, name)}, counted from 1."
    )
