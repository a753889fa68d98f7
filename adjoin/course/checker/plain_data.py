"""Values as JSON, and back. Reading it runs no code of whoever wrote it, as a pickle would.

A number, a string, True, False and None stand for themselves. Any other value is a list that
starts with its kind. A subclass becomes its base class, and so loses any `==` of its own.
"""

import dataclasses
import datetime
from collections import Counter, OrderedDict, deque, namedtuple
from collections.abc import Callable, Mapping, Set
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from functools import cache
from typing import Any

from adjoin.board import Board
from adjoin.course.checker.values import Placeholder, Spent, is_plain, same
from adjoin.grid import EMPTY

MOST_PARTS = 2_000_000  # in one value, counting a shared part each time that it appears
LARGEST_PLAIN_INT = 2**64


def _board_parts(board: Board) -> list[Any]:
    """A board that has a last move is given as the one before it, and that move."""
    cells, turn, move = board.to_lists(), board.turn, board.last_move
    if move:
        turn, cells[move[0]][move[1]] = cells[move[0]][move[1]], EMPTY
    return [[*map("".join, cells)], turn, board.connect, board.gravity, board.players, move]


def _board(rows: Any, turn: str, connect: int, gravity: bool, players: str, move: Any) -> Board:
    board = Board.from_rows(rows, turn=turn, connect=connect, gravity=gravity, players=players)
    return board.play(move) if move else board


def _array(items: list[Any]) -> Any:
    import numpy

    return numpy.array(items)


@cache
def _record_class(name: str, fields: tuple[str, ...]) -> Any:
    return namedtuple(name, fields, rename=True)


#: For each kind of value that never changes: how to take it apart, and how to make it again.
_FIXED: dict[Any, tuple[Callable[[Any], Any], Callable[..., Any]]] = {
    tuple: (tuple.__iter__, lambda *items: items),
    frozenset: (frozenset.__iter__, lambda *items: frozenset(items)),
    int: (lambda number: [hex(number)], lambda digits: int(digits, 16)),
    bytes: (lambda data: [data.hex()], bytes.fromhex),
    complex: (lambda number: [number.real, number.imag], complex),
    range: (lambda span: [span.start, span.stop, span.step], range),
    Fraction: (Fraction.as_integer_ratio, lambda top, bottom: Fraction(top, bottom)),
    Decimal: (lambda number: [str(number)], Decimal),
    datetime.datetime: (lambda moment: [moment.isoformat()], datetime.datetime.fromisoformat),
    datetime.date: (lambda day: [day.isoformat()], datetime.date.fromisoformat),
    datetime.timedelta: (lambda t: [t.days, t.seconds, t.microseconds], datetime.timedelta),
    Board: (_board_parts, _board),
    Spent: (lambda spent: [spent.kind, list(spent)], Spent),
    Placeholder: (lambda stand_in: [stand_in.kind], Placeholder),
}
_MAPPINGS = (Counter, OrderedDict, dict)
_COLLECTIONS = (list, set, deque)
_BY_NAME: dict[str, Any] = {kind.__name__: kind for kind in (*_FIXED, *_MAPPINGS, *_COLLECTIONS)}


class Encoder:
    """Call it on one value. A subclass may know more classes, or keep the other objects."""

    def __init__(self) -> None:
        self._seen: dict[int, tuple[int, object]] = {}  # Each is kept, so its id stays its own.

    def is_shared(self, kind: type) -> bool:
        """Whether the reader has a class of this name."""
        return False

    def other(self, value: Any) -> list[Any]:
        return ["Placeholder", type(value).__name__]

    def __call__(self, value: Any) -> Any:
        kind = type(value)
        if value is None or kind in (bool, float, str):
            return value
        if kind is int and abs(value) < LARGEST_PLAIN_INT:
            return value
        if id(value) in self._seen:
            return ["same", self._seen[id(value)][0]]
        if self.is_shared(kind) and isinstance(value, Enum | tuple):
            parts = [value.value] if isinstance(value, Enum) else value
            return ["call", kind.__name__, *map(self, parts)]
        if isinstance(value, tuple) and hasattr(kind, "_fields"):
            return ["record", kind.__name__, self(kind._fields), *map(self, value)]
        if isinstance(value, str | float):
            return str.__str__(value) if isinstance(value, str) else float.__float__(value)
        if base := next((each for each in _FIXED if isinstance(value, each)), None):
            return [base.__name__, *map(self, _FIXED[base][0](value))]
        if kind.__name__ == "ndarray":
            return ["ndarray", self(value.tolist())]
        return self._changeable(value)

    def _changeable(self, value: Any) -> list[Any]:
        kind = type(value)
        base: Any
        if base := next((each for each in _MAPPINGS if isinstance(value, each)), None):
            head, parts = [base.__name__], [part for pair in value.items() for part in pair]
        elif isinstance(value, (*_COLLECTIONS, Set)):
            base = next((each for each in _COLLECTIONS if isinstance(value, each)), set)
            head, parts = [base.__name__], list(value)
        elif self.is_shared(kind):
            fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
            state = {each.name: getattr(value, each.name) for each in fields}
            state |= getattr(value, "__dict__", {})
            head, parts = ["object", kind.__name__], [p for pair in state.items() for p in pair]
        else:
            return self.other(value)
        self._seen[id(value)] = len(self._seen), value
        return [*head, *map(self, parts)]


class Decoder:
    """Call it on what an `Encoder` gave. Anything else raises an error, of whatever kind."""

    def __init__(self, classes: Mapping[str, type] = {}) -> None:
        self._classes = classes
        self._made: list[Any] = []
        self._sizes: list[int] = []
        self._parts = 0

    def other(self, data: list[Any]) -> Any:
        raise ValueError(f"There is no kind of value called {data[0]!r:.40}.")

    def __call__(self, data: Any) -> Any:
        self._count(1 + len(data) // 100 if isinstance(data, str) else 1)
        match data:
            case None | bool() | int() | float() | str():
                return data
            case ["same", int(number)]:
                self._count(self._sizes[number])
                return self._made[number]
            case ["call", name, *parts]:
                return self._classes[name](*map(self, parts))
            case ["record", name, fields, *parts]:
                return _record_class(name, self(fields))(*map(self, parts))
            case ["ndarray", items]:
                return _array(self(items))
            case ["object", name, *parts]:
                return self._filled(object.__new__(self._classes[name]), parts)
            case [name, *parts] if kind := _BY_NAME.get(name):
                if kind in _FIXED:
                    return _FIXED[kind][1](*map(self, parts))
                return self._filled(kind(), parts)
        return self.other(data)

    def _count(self, parts: int) -> None:
        self._parts += parts
        if self._parts > MOST_PARTS:
            raise ValueError("The value is too large.")

    def _filled(self, empty: Any, parts: list[Any]) -> Any:
        number, before = len(self._made), self._parts
        self._made.append(empty)
        self._sizes.append(1)
        items = [*map(self, parts)]
        self._sizes[number] = self._parts - before
        if isinstance(empty, _COLLECTIONS):
            (empty.update if isinstance(empty, set) else empty.extend)(items)
            return empty
        for key, item in zip(items[::2], items[1::2], strict=True):
            if isinstance(empty, dict):
                empty[key] = item
            else:
                object.__setattr__(empty, key, item)
        return empty


def same_data(got: Any, right: Any) -> bool:
    """Whether they are equal, and by their contents: not because `got` has an `==` that says so."""
    if not same(got, right):
        return False
    return is_plain(got) or same(_contents(got), right) or not same(_contents(right), right)


def _contents(value: Any) -> Any:
    try:
        return Decoder()(Encoder()(value))
    except Exception:
        return Placeholder(type(value).__name__)
