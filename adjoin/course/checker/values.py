"""Whatever an answer returns or stores, made safe to compare, to show and to loop over."""

import math
import sys
from collections.abc import Callable, Iterator
from itertools import islice
from types import FunctionType
from typing import Any

from adjoin.board import Board
from adjoin.running.guard import RunLimits, unmetered
from adjoin.running.runner import run
from adjoin.running.source import is_own_function

MOST_ITEMS = 10_000
_PLAIN = {type(None), bool, int, float, str, bytes, Board}
_HARMLESS = _PLAIN - {int}
_HOLDERS = (list, tuple, set, frozenset, dict)
_AS_PLAIN: dict[type, Callable[[Any], Any]] = {
    list: list.copy,
    dict: lambda value: dict(dict.items(value)),
    set: set.copy,
    tuple: lambda value: tuple(tuple.__iter__(value)),
    str: str.__str__,
    int: int.__int__,
    float: float.__float__,
}
_TRIED = {"__init__", "__new__", "__repr__", "__str__", "__hash__"}


def same(first: Any, second: Any) -> bool:
    """Equality that forgives rounding, and survives values with odd ideas about `==`."""
    try:
        if isinstance(first, float) or isinstance(second, float):
            return math.isclose(first, second, abs_tol=1e-9)
        is_equal = first == second
        return bool(is_equal) and not getattr(is_equal, "shape", ())  # An array is no list.
    except Exception:
        return False


class Placeholder:
    """Takes the place of a value that fails when it is used. It equals nothing but itself."""

    def __init__(self, kind: str) -> None:
        self.kind = kind

    def __repr__(self) -> str:
        return f"<{self.kind}>"


class Spent(Placeholder):
    """Takes the place of a generator or its kin, which can be read only once, or never ends."""

    def __init__(self, kind: str, items: list[Any]) -> None:
        super().__init__(kind)
        self._items = items

    def __iter__(self) -> Iterator[Any]:
        return iter(self._items)


def sanitised(value: Any) -> Any:
    """The value itself, unless it is or holds something that needs a stand-in.

    One of numpy's numbers or strings becomes Python's own.
    """
    seen: dict[int, tuple[Any, Any]] = {}  # Each value is kept, so that its id stays its own.

    def tame(value: Any, levels: int) -> Any:
        if type(value) is int and value.bit_length() > MOST_ITEMS:  # Python will not write it out.
            return Placeholder("huge number")
        if type(value) in _PLAIN:
            return value
        if id(value) not in seen:
            seen[id(value)] = value, value
            if type(value) in _HOLDERS:
                result = tame_inside(value, levels - 1) if levels else Placeholder("deep nest")
            elif base := _base_overruled(type(value)):
                result = tame(_AS_PLAIN[base](value), levels)
            else:
                result = (
                    _vetted(value) if len(seen) < MOST_ITEMS else Placeholder(type(value).__name__)
                )
            seen[id(value)] = value, result
        return seen[id(value)][1]

    def tame_inside(holder: Any, levels: int) -> Any:
        items = [*holder, *holder.values()] if type(holder) is dict else holder
        if _HARMLESS.issuperset(map(type, items)):
            return holder
        safe = [tame(item, levels) for item in items]
        if all(new is old for new, old in zip(safe, items, strict=True)):
            return holder
        if type(holder) is dict:
            return dict(zip(safe[: len(holder)], safe[len(holder) :], strict=True))
        return type(holder)(safe)

    return tame(value, 40)


def _base_overruled(kind: type) -> type | None:
    """The built-in type, if this is a student's kind of it with methods that replace its own."""
    base = next((base for base in _AS_PLAIN if issubclass(kind, base)), kind)
    if base is kind:
        return None
    methods = {name: each for parent in kind.__mro__[::-1] for name, each in vars(parent).items()}
    replaced = methods.keys() & vars(base).keys() - _TRIED
    return base if any(is_own_function(methods[name]) for name in replaced) else None


def _vetted(value: Any) -> Any:
    """Its own methods may be the student's, so they are tried under guard."""
    outcome = run(_exercised, (value,), RunLimits(100_000, 0.2))
    if outcome.error:
        return Placeholder(type(value).__name__)
    return value if outcome.value is value else sanitised(outcome.value)


def _exercised(value: Any) -> Any:
    """Do what judges and messages will. Returns the value, or what is to take its place."""
    if isinstance(value, Placeholder):
        return value
    if isinstance(value, Iterator) or (isinstance(value, range) and value[MOST_ITEMS:]):
        return Spent(type(value).__name__, sanitised(list(islice(value, MOST_ITEMS // 10))))
    if type(value).__name__ != "ndarray" and hasattr(value, "dtype") and value.shape == ():
        return value.item()
    repr(value).encode(), str(value)
    if (value == object()) is True:
        raise ValueError("It claims to equal everything.")
    if not hasattr(value, "shape"):  # An array is neither true nor false.
        bool(value)
    return value


def try_formatting(write: Callable[[Any], str], value: Any) -> str | None:
    """What `write` makes of a value that is not tamed, or None if that fails or never ends."""
    # A watcher may be asking. Inside one Python traces nothing unless told, and the watcher itself
    # must then stand aside, or it would be called again from within.
    watcher = sys.gettrace()
    sys.settrace(None)
    try:
        with unmetered():
            outcome = sys.call_tracing(run, (write, (value,), RunLimits(100_000, 0.2)))
    finally:
        sys.settrace(watcher)
    return None if outcome.error else outcome.value.encode(errors="backslashreplace").decode()


def is_plain(value: Any, levels: int = 4) -> bool:
    """Whether it is made only of Python's own types, so that writing it runs no student's code."""
    if type(value) not in _HOLDERS:
        return type(value) in _PLAIN or type(value) in (FunctionType, range)
    items = [*value, *value.values()] if type(value) is dict else value
    return _PLAIN.issuperset(map(type, items)) or (
        levels > 0 and all(is_plain(item, levels - 1) for item in items)
    )
