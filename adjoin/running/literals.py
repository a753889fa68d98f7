"""Writing a value as a Python expression that makes the value again."""

import inspect
import math
import sys
import textwrap
from abc import ABC, abstractmethod
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Iterable
from typing import Any

from adjoin.board import Board
from adjoin.grid import EMPTY
from adjoin.running.source import is_library

PUBLIC_MODULES = ("adjoin", "adjoin.computer", "adjoin.course")
WIDTH = 88


class CannotWrite(ValueError):
    """A value cannot be written as Python. The message is a sentence without its subject."""


class LiteralWriter(ABC):
    """Writes plain data and boards as expressions. A subclass writes all other values."""

    @abstractmethod
    def other(self, value: Any) -> str:
        """Return an expression for a value that is not plain data or a board."""

    def literal(self, value: Any) -> str:
        """Return an expression that evaluates to this value."""
        kind = type(value)
        if kind is float and not math.isfinite(value):
            return f'float("{value}")'
        if kind is str and len(value) > WIDTH and len(lines := value.splitlines(True)) > 1:
            return "(\n" + "".join(f"    {line!r}\n" for line in lines) + ")"
        if value is None or kind in (bool, int, float, str, bytes, range):
            return repr(value)
        if kind is list:
            return bracketed("[", self._each(value), "]")
        if kind is tuple:
            return bracketed("(", self._each(value), ",)" if len(value) == 1 else ")")
        if kind in (set, frozenset):
            members = bracketed("{", sorted(self._each(value)), "}") if value else ""
            return members if kind is set and value else f"{kind.__name__}({members})"
        if kind is dict:
            pairs = map("{}: {}".format, self._each(value), self._each(value.values()))
            return bracketed("{", [*pairs], "}")
        if kind in (Counter, OrderedDict):
            return self.call(kind, dict(value))
        if kind is defaultdict:
            return self.call(kind, value.default_factory, dict(value))
        if kind is deque:
            return self.call(kind, [*value], value.maxlen)
        if isinstance(value, tuple) and hasattr(kind, "_fields"):
            return self.call(kind, *value)
        return self._board(value) if kind is Board else self.other(value)

    def call(self, function: Any, /, *arguments: Any, **options: Any) -> str:
        """Return an expression that calls the function with these arguments."""
        return self.literal(function) + self._arguments(*arguments, **options)

    def _arguments(self, /, *arguments: Any, **options: Any) -> str:
        named = map("{}={}".format, options, self._each(options.values()))
        return bracketed("(", [*self._each(arguments), *named], ")")

    def _each(self, values: Iterable[Any]) -> list[str]:
        return [*map(self.literal, values)]

    def _board(self, board: Board) -> str:
        """Write a board. To keep its last move, write the board before it and then that move."""
        cells, turn, move = board.to_lists(), board.turn, board.last_move
        if move:
            turn, cells[move[0]][move[1]] = cells[move[0]][move[1]], EMPTY
        rules = {"connect": board.connect, "gravity": board.gravity, "players": board.players}
        arguments = self._arguments([*map("".join, cells)], turn=turn, **rules)
        return f"{self.literal(Board)}.from_rows{arguments}" + (f".play({move})" if move else "")


def bracketed(opening: str, items: list[str], closing: str) -> str:
    """Join items with commas between two brackets, over several lines if they do not fit on one."""
    lines: list[str] = []
    for item in items:
        if lines and len(lines[-1]) + len(item) < WIDTH - 8 and "\n" not in item:
            lines[-1] += f", {item}"
        else:
            lines.append(item)
    inside = ",\n".join(lines)
    if "\n" in inside and len(items) > 1:
        inside = f"\n{textwrap.indent(inside, '    ')},\n"
    return opening + inside + closing


def import_of(name: str, thing: Any) -> str | None:
    """Return the import line that binds `name` to a module or a library's object, or None."""
    if inspect.ismodule(thing):
        return f"import {thing.__name__}" + (f" as {name}" if thing.__name__ != name else "")
    original = getattr(thing, "__name__", name)
    if not isinstance(original, str):  # A `__getattr__` may give anything.
        return None
    for home in (*PUBLIC_MODULES, getattr(thing, "__module__", None), "math", "random"):
        module = sys.modules.get(home or "")
        is_installed = is_library(getattr(module, "__file__", "<frozen")) and home != "__main__"
        if module and is_installed and getattr(module, original, ...) is thing:
            return f"from {home} import {original}" + (f" as {name}" if original != name else "")
    return None
