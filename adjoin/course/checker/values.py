"""Making any value that an answer returns or stores safe to compare, to show and to loop over."""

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

MAX_ITEMS = 10_000
MISSING = object()  # Stands for a value that does not exist, or is not known.
_PLAIN = {type(None), bool, int, float, str, bytes, Board}
_ALWAYS_SAFE = _PLAIN - {int}
_CONTAINERS = (list, tuple, set, frozenset, dict)
_TO_BUILTIN: dict[type, Callable[[Any], Any]] = {
    list: list.copy,
    dict: lambda value: dict(dict.items(value)),
    set: set.copy,
    tuple: lambda value: tuple(tuple.__iter__(value)),
    str: str.__str__,
    int: int.__int__,
    float: float.__float__,
}
_TESTED_METHODS = {"__init__", "__new__", "__repr__", "__str__", "__hash__"}


def same(first: Any, second: Any) -> bool:
    """Return whether two values are equal, apart from rounding. An `==` that fails means False."""
    try:
        if isinstance(first, float) or isinstance(second, float):
            return math.isclose(first, second, abs_tol=1e-9)
        is_equal = first == second
        return bool(is_equal) and not getattr(is_equal, "shape", ())  # An array is not a list.
    except Exception:
        return False


class Placeholder:
    """Replaces a value that is unsafe to use, and keeps its type's name. It equals only itself."""

    def __init__(self, kind: str) -> None:
        self.kind = kind

    def __repr__(self) -> str:
        return f"<{self.kind}>"


class ConsumedIterator(Placeholder):
    """Replaces an iterator, which can be read only once and may never end, by its first items."""

    def __init__(self, kind: str, items: list[Any]) -> None:
        super().__init__(kind)
        self._items = items

    def __iter__(self) -> Iterator[Any]:
        return iter(self._items)


def sanitised(value: Any) -> Any:
    """Return the value with each unsafe part replaced by a `Placeholder`.

    A safe value is not copied. A numpy number or string becomes a plain Python one.
    """
    seen: dict[int, tuple[Any, Any]] = {}  # The original is kept to reserve its id.

    def sanitise(value: Any, levels: int) -> Any:
        if type(value) is int and value.bit_length() > MAX_ITEMS:  # Its `repr` would fail.
            return Placeholder("huge number")
        if type(value) in _PLAIN:
            return value
        if id(value) not in seen:
            seen[id(value)] = value, value
            if type(value) in _CONTAINERS:
                result = sanitise_items(value, levels - 1) if levels else Placeholder("deep nest")
            elif base := _overridden_builtin(type(value)):
                result = sanitise(_TO_BUILTIN[base](value), levels)
            elif len(seen) < MAX_ITEMS:
                result = _sanitise_object(value)
            else:
                result = Placeholder(type(value).__name__)
            seen[id(value)] = value, result
        return seen[id(value)][1]

    def sanitise_items(container: Any, levels: int) -> Any:
        items = [*container, *container.values()] if type(container) is dict else container
        if _ALWAYS_SAFE.issuperset(map(type, items)):
            return container
        safe = [sanitise(item, levels) for item in items]
        if all(new is old for new, old in zip(safe, items, strict=True)):
            return container
        if type(container) is dict:
            return dict(zip(safe[: len(container)], safe[len(container) :], strict=True))
        return type(container)(safe)

    return sanitise(value, 40)


def _overridden_builtin(kind: type) -> type | None:
    """Return the built-in base of a student's class that overrides its methods, or else None."""
    base = next((base for base in _TO_BUILTIN if issubclass(kind, base)), kind)
    if base is kind:
        return None
    methods = {name: each for parent in kind.__mro__[::-1] for name, each in vars(parent).items()}
    replaced = methods.keys() & vars(base).keys() - _TESTED_METHODS
    return base if any(is_own_function(methods[name]) for name in replaced) else None


def _sanitise_object(value: Any) -> Any:
    """Sanitise an object whose methods may be the student's, by trying them within limits."""
    outcome = run(_try_methods, (value,), RunLimits(100_000, 0.2))
    if outcome.error:
        return Placeholder(type(value).__name__)
    return value if outcome.value is value else sanitised(outcome.value)


def _try_methods(value: Any) -> Any:
    """Use a value as judges and messages will. Return it, or a safe replacement."""
    if isinstance(value, Placeholder):
        return value
    if isinstance(value, Iterator) or (isinstance(value, range) and value[MAX_ITEMS:]):
        return ConsumedIterator(
            type(value).__name__, sanitised(list(islice(value, MAX_ITEMS // 10)))
        )
    if type(value).__name__ != "ndarray" and hasattr(value, "dtype") and value.shape == ():
        return value.item()
    repr(value).encode()
    str(value)
    if (value == object()) is True:
        raise ValueError("It claims to equal everything.")
    if not hasattr(value, "shape"):  # An array is neither true nor false.
        bool(value)
    return value


def try_formatting(formatter: Callable[[Any], str], value: Any) -> str | None:
    """Return `formatter(value)` for an unsafe value, or None if that fails or never ends."""
    # This may run inside a trace function, where Python traces nothing without `call_tracing`.
    # That function is removed meanwhile, or it would be called again from inside itself.
    watcher = sys.gettrace()
    sys.settrace(None)
    try:
        with unmetered():
            outcome = sys.call_tracing(run, (formatter, (value,), RunLimits(100_000, 0.2)))
    finally:
        sys.settrace(watcher)
    return None if outcome.error else outcome.value.encode(errors="backslashreplace").decode()


def is_plain(value: Any, levels: int = 4) -> bool:
    """Return whether a value holds only built-in types and boards, so that its `repr` is safe."""
    if type(value) not in _CONTAINERS:
        return type(value) in _PLAIN or type(value) in (FunctionType, range)
    items = [*value, *value.values()] if type(value) is dict else value
    return _PLAIN.issuperset(map(type, items)) or (
        levels > 0 and all(is_plain(item, levels - 1) for item in items)
    )
