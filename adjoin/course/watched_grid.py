"""A list of lists that keeps a log of which of its cells are read and written."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from adjoin.course.checker.calls import Arguments, copy_arguments, is_grid
from adjoin.grid import Cell


@dataclass(frozen=True)
class Access:
    """One use of `board[row][column]`, with the indexes as the code gave them.

    `cell` is the cell that they reach, or None if an index is out of range. `column` is None if
    the row was out of range.
    """

    row: int
    column: int | None
    cell: Cell | None
    writes: bool = False

    @property
    def wraps(self) -> bool:
        """Whether a negative index wrapped around to the opposite edge."""
        return self.cell is not None and self.cell != (self.row, self.column)

    def as_code(self, name: str) -> str:
        return f"{name}[{self.row}]" + ("" if self.column is None else f"[{self.column}]")


def _logging_all_reads(method: Callable[..., Any]) -> Any:
    """Wrap a list method so that it logs a read of every cell in the row."""
    return lambda row, *arguments: method(list(row), *arguments)


class WatchedRow(list[str]):
    """A row of a `WatchedGrid`, which adds each read and write of a cell to the grid's log."""

    def __init__(self, cells: list[str], number: int, log: list[Access]) -> None:
        super().__init__(cells)
        self.number = self.index_used = number
        self.log = log

    def _log_access(self, index: Any, writes: bool = False) -> None:
        columns = range(len(self))
        for column in columns[index] if isinstance(index, slice) else [index]:
            if isinstance(column, int):
                fits = -len(self) <= column < len(self)
                cell = (self.number, columns[column]) if fits else None
                self.log.append(Access(self.index_used, column, cell, writes))

    def __getitem__(self, index: Any) -> Any:
        self._log_access(index)
        return super().__getitem__(index)

    def __setitem__(self, index: Any, value: Any) -> None:
        self._log_access(index, writes=True)
        super().__setitem__(index, value)

    def __iter__(self) -> Iterator[str]:
        for column, content in enumerate(super().__iter__()):
            self._log_access(column)
            yield content

    def __reversed__(self) -> Iterator[str]:
        return (self[column] for column in reversed(range(len(self))))

    def __contains__(self, content: object) -> bool:
        return any(each == content for each in self)

    # The built-in versions of these methods would read the cells without logging.
    __add__ = _logging_all_reads(list.__add__)
    __radd__ = _logging_all_reads(lambda cells, other: other + cells)
    __eq__ = _logging_all_reads(list.__eq__)
    __ne__ = _logging_all_reads(list.__ne__)
    __deepcopy__ = _logging_all_reads(lambda cells, memo: cells)
    copy = _logging_all_reads(list.copy)
    count = _logging_all_reads(list.count)
    index = _logging_all_reads(list.index)


class WatchedGrid(list[Any]):
    """A copy of a list of lists that records each access to a cell in `log`."""

    def __init__(self, grid: list[list[str]]) -> None:
        self.log: list[Access] = []
        super().__init__(WatchedRow(row, number, self.log) for number, row in enumerate(grid))

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, int) and not -len(self) <= index < len(self):
            self.log.append(Access(index, None, None))
        row = super().__getitem__(index)
        if isinstance(row, WatchedRow):
            row.index_used = index
        return row

    def __deepcopy__(self, memo: object) -> list[list[str]]:
        return [list(row) for row in self]

    def peek(self) -> list[Any]:
        """Return a plain copy of the contents, without adding to the log."""
        return [list.copy(row) if isinstance(row, list) else row for row in self]


def watch_first_grid(arguments: Arguments) -> tuple[Arguments, int | None]:
    """Copy the arguments, making the first grid a `WatchedGrid`. Also return its position."""
    copies = list(copy_arguments(arguments))
    position = next((position for position, value in enumerate(copies) if is_grid(value)), None)
    if position is not None:
        copies[position] = WatchedGrid(copies[position])
    return tuple(copies), position


def describe_out_of_range(access: Access, name: str, grid: list[Any]) -> str:
    """Say which index of an access is outside the grid, and what the limit is."""
    what, size = ("row", len(grid)) if access.column is None else ("column", len(grid[0]))
    asked = f"It asks for `{access.as_code(name)}`"
    if (access.row if access.column is None else access.column) < 0:
        return f"{asked}, but the first {what} has the index 0."
    return f"{asked}, but the last {what} has the index {size - 1}."
