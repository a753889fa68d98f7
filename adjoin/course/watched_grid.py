"""A list of lists that keeps a log of which of its cells are read and written."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from adjoin.course.checker.calls import Arguments, copy_arguments, is_grid
from adjoin.grid import Cell


@dataclass(frozen=True)
class Access:
    """One use of `board[row][column]`, with the indexes as they were written.

    `cell` is where they lead, or None if that is off the board. `column` is None if the row was.
    """

    row: int
    column: int | None
    cell: Cell | None
    writes: bool = False

    @property
    def wraps(self) -> bool:
        """Whether a negative index took it to the far edge."""
        return self.cell is not None and self.cell != (self.row, self.column)

    def written(self, name: str) -> str:
        return f"{name}[{self.row}]" + ("" if self.column is None else f"[{self.column}]")


def _reading_all(method: Callable[..., Any]) -> Any:
    return lambda row, *arguments: method(list(row), *arguments)


class WatchedRow(list[str]):
    def __init__(self, cells: list[str], number: int, log: list[Access]) -> None:
        super().__init__(cells)
        self.number = self.asked_as = number
        self.log = log

    def _note(self, index: Any, writes: bool = False) -> None:
        columns = range(len(self))
        for column in columns[index] if isinstance(index, slice) else [index]:
            if isinstance(column, int):
                fits = -len(self) <= column < len(self)
                cell = (self.number, columns[column]) if fits else None
                self.log.append(Access(self.asked_as, column, cell, writes))

    def __getitem__(self, index: Any) -> Any:
        self._note(index)
        return super().__getitem__(index)

    def __setitem__(self, index: Any, value: Any) -> None:
        self._note(index, writes=True)
        super().__setitem__(index, value)

    def __iter__(self) -> Iterator[str]:
        for column, content in enumerate(super().__iter__()):
            self._note(column)
            yield content

    def __reversed__(self) -> Iterator[str]:
        return (self[column] for column in reversed(range(len(self))))

    def __contains__(self, content: object) -> bool:
        return any(each == content for each in self)

    # A list's own versions of these would read the cells unseen.
    __add__ = _reading_all(list.__add__)
    __radd__ = _reading_all(lambda cells, other: other + cells)
    __eq__ = _reading_all(list.__eq__)
    __ne__ = _reading_all(list.__ne__)
    __deepcopy__ = _reading_all(lambda cells, memo: cells)
    copy = _reading_all(list.copy)
    count = _reading_all(list.count)
    index = _reading_all(list.index)


class WatchedGrid(list[Any]):
    """Behaves as the list of lists that it was made from, and fills `log`."""

    def __init__(self, grid: list[list[str]]) -> None:
        self.log: list[Access] = []
        super().__init__(WatchedRow(row, number, self.log) for number, row in enumerate(grid))

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, int) and not -len(self) <= index < len(self):
            self.log.append(Access(index, None, None))
        row = super().__getitem__(index)
        if isinstance(row, WatchedRow):
            row.asked_as = index
        return row

    def __deepcopy__(self, memo: object) -> list[list[str]]:
        return [list(row) for row in self]

    def peek(self) -> list[Any]:
        """The contents now, without a trace in the log."""
        return [list.copy(row) if isinstance(row, list) else row for row in self]


def watched(arguments: Arguments) -> tuple[Arguments, int | None]:
    """Fresh arguments whose first list of lists is watched, and the place of that one."""
    copies = list(copy_arguments(arguments))
    place = next((place for place, value in enumerate(copies) if is_grid(value)), None)
    if place is not None:
        copies[place] = WatchedGrid(copies[place])
    return tuple(copies), place


def off_the_edge(access: Access, name: str, grid: list[Any]) -> str:
    """A sentence about an index that is not on the board."""
    what, size = ("row", len(grid)) if access.column is None else ("column", len(grid[0]))
    asked = f"It asks for `{access.written(name)}`"
    if (access.row if access.column is None else access.column) < 0:
        return f"{asked}, but the first {what} has the index 0."
    return f"{asked}, but the last {what} has the index {size - 1}."
