"""Encoding values as JSON data, and decoding them. Unlike a pickle, the data cannot run any code.

A number, a string, True, False and None stand for themselves. Any other value is a list that starts
with the name of its type. A subclass becomes its base class, and so loses any `==` of its own.
"""

import dataclasses
import datetime
from collections import Counter, OrderedDict, deque, namedtuple
from collections.abc import Callable, Mapping, Set
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from functools import cache
from itertools import chain
from operator import setitem
from typing import Any

from adjoin.board import Board
from adjoin.course.checker.values import ConsumedIterator, Placeholder, is_plain, same
from adjoin.grid import EMPTY

MAX_PARTS = 2_000_000  # in one value, counting a shared part each time that it appears
LARGEST_PLAIN_INT = 2**64


def _board_parts(board: Board) -> list[Any]:
    """Split a board into the position before its last move, its rules, and that move."""
    cells, turn, move = board.to_lists(), board.turn, board.last_move
    if move:
        turn, cells[move[0]][move[1]] = cells[move[0]][move[1]], EMPTY
    return [list(map("".join, cells)), turn, board.connect, board.gravity, board.players, move]


def _make_board(
    rows: Any, turn: str, connect: int, gravity: bool, players: str, move: Any
) -> Board:
    board = Board.from_rows(rows, turn=turn, connect=connect, gravity=gravity, players=players)
    return board.play(move) if move else board


def _make_array(items: list[Any]) -> Any:
    import numpy

    return numpy.array(items)


@cache
def _record_class(name: str, fields: tuple[str, ...]) -> Any:
    return namedtuple(name, fields, rename=True)


#: For each immutable type: a function that splits a value into parts, and one that rebuilds it.
_IMMUTABLE: dict[Any, tuple[Callable[[Any], Any], Callable[..., Any]]] = {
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
    Board: (_board_parts, _make_board),
    ConsumedIterator: (lambda iterator: [iterator.kind, list(iterator)], ConsumedIterator),
    Placeholder: (lambda placeholder: [placeholder.kind], Placeholder),
}
_MAPPINGS = (Counter, OrderedDict, dict)
_COLLECTIONS = (list, set, deque)
_BY_NAME: dict[str, Any] = {
    kind.__name__: kind for kind in (*_IMMUTABLE, *_MAPPINGS, *_COLLECTIONS)
}


class Encoder:
    """A function that encodes a value as JSON data. Use a new `Encoder` for each value."""

    def __init__(self) -> None:
        self._seen: dict[int, tuple[int, object]] = {}  # The object is kept to reserve its id.

    def is_shared(self, kind: type) -> bool:
        """Return whether the decoder has a class of this name too. A subclass may allow some."""
        return False

    def other(self, value: Any) -> list[Any]:
        """Encode a value of an unsupported type. By default, only the type's name is kept."""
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
        if base := next((each for each in _IMMUTABLE if isinstance(value, each)), None):
            return [base.__name__, *map(self, _IMMUTABLE[base][0](value))]
        if kind.__name__ == "ndarray":
            return ["ndarray", self(value.tolist())]
        return self._encode_mutable(value)

    def _encode_mutable(self, value: Any) -> list[Any]:
        kind = type(value)
        base: Any
        if base := next((each for each in _MAPPINGS if isinstance(value, each)), None):
            head, parts = [base.__name__], list(chain(*value.items()))
        elif isinstance(value, (*_COLLECTIONS, Set)):
            base = next((each for each in _COLLECTIONS if isinstance(value, each)), set)
            head, parts = [base.__name__], list(value)
        elif self.is_shared(kind):
            fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
            state = {each.name: getattr(value, each.name) for each in fields}
            state |= getattr(value, "__dict__", {})
            head, parts = ["object", kind.__name__], list(chain(*state.items()))
        else:
            return self.other(value)
        self._seen[id(value)] = len(self._seen), value
        return [*head, *map(self, parts)]


class Decoder:
    """A function that decodes the data of an `Encoder`. Other data may raise any exception.

    `classes` has the shared classes by name. Use a new `Decoder` for each value.
    """

    def __init__(self, classes: Mapping[str, type] = {}) -> None:
        self._classes = classes
        self._objects: list[Any] = []
        self._sizes: list[int] = []
        self._parts = 0

    def other(self, data: list[Any]) -> Any:
        """Decode data of an unknown type. By default, raise ValueError."""
        raise ValueError(f"There is no kind of value called {data[0]!r:.40}.")

    def __call__(self, data: Any) -> Any:
        self._count(1 + len(data) // 100 if isinstance(data, str) else 1)
        match data:
            case None | bool() | int() | float() | str():
                return data
            case ["same", int(number)]:
                self._count(self._sizes[number])
                return self._objects[number]
            case ["call", name, *parts]:
                return self._classes[name](*map(self, parts))
            case ["record", name, fields, *parts]:
                return _record_class(name, self(fields))(*map(self, parts))
            case ["ndarray", items]:
                return _make_array(self(items))
            case ["object", name, *parts]:
                return self._fill(object.__new__(self._classes[name]), parts)
            case [name, *parts] if kind := _BY_NAME.get(name):
                if kind in _IMMUTABLE:
                    return _IMMUTABLE[kind][1](*map(self, parts))
                return self._fill(kind(), parts)
        return self.other(data)

    def _count(self, parts: int) -> None:
        self._parts += parts
        if self._parts > MAX_PARTS:
            raise ValueError("The value is too large.")

    def _fill(self, empty: Any, parts: list[Any]) -> Any:
        """Decode the parts into an empty container or object, which the parts may refer to."""
        number, before = len(self._objects), self._parts
        self._objects.append(empty)
        self._sizes.append(1)
        items = list(map(self, parts))
        self._sizes[number] = self._parts - before
        if isinstance(empty, set):
            empty.update(items)
        elif isinstance(empty, list | deque):
            empty.extend(items)
        else:
            store = setitem if isinstance(empty, dict) else object.__setattr__
            for key, item in zip(items[::2], items[1::2], strict=True):
                store(empty, key, item)
        return empty


def same_data(actual: Any, right: Any) -> bool:
    """Return whether two values have equal contents, even if `actual` has a dishonest `==`."""
    if not same(actual, right):
        return False
    return (
        is_plain(actual) or same(_round_trip(actual), right) or not same(_round_trip(right), right)
    )


def _round_trip(value: Any) -> Any:
    try:
        return Decoder()(Encoder()(value))
    except Exception:
        return Placeholder(type(value).__name__)
