"""The kit's figures, games and matches, put off until a student's code needs what they give.

Showing or printing such a result does not need it. So in marking they cost no time, and an answer
that does use one still gets the real thing.
"""

import operator
from collections.abc import Callable, Iterable
from functools import partial
from importlib import import_module
from typing import Any

#: The public functions that only show something, or that may take long.
DEFERRED_FUNCTIONS = {
    "adjoin": ["edit", "play"],
    "adjoin.computer": ["accuracy", "learn", "match", "review", "to_kaggle", "tournament"],
    "adjoin.course": ["ask", "figure", "hint", "keep_player", "progress", "solution", "trace"],
}

_CALLS: list[tuple["Deferred", list[object]]] = []  # Each with the containers that it was given.


class Deferred:
    """The result of a call that is made when it is first needed, and then only once."""

    def __init__(self, call: Callable[[], object]) -> None:
        self._call: Callable[[], object] | None = call
        self._value: object = None

    def __getattr__(self, name: str) -> "Deferred":
        if name.startswith("_"):
            raise AttributeError(name)
        return Deferred(lambda: getattr(value_of(self), name))

    def __getitem__(self, key: object) -> "Deferred":
        return Deferred(lambda: value_of(self)[key])

    def __call__(self, *arguments: object, **options: object) -> Any:
        return value_of(self)(*arguments, **options)

    def __format__(self, _: str = "") -> str:
        return "..."

    def __repr__(self) -> str:
        return "..."


def value_of(thing: Any) -> Any:
    """The thing itself, or if it is deferred, what its call gives."""
    if not isinstance(thing, Deferred):
        return thing
    if call := thing._call:
        thing._value, thing._call = call(), None
    return thing._value


def _on_the_value(operation: Callable[..., object], is_reflected: bool = False) -> Any:
    def method(*operands: object) -> object:
        return operation(*map(value_of, operands[::-1] if is_reflected else operands))

    return method


for _function in (bool, int, float, len, iter, hash, round, abs, reversed):
    setattr(Deferred, f"__{_function.__name__}__", _on_the_value(_function))
for _name in ("eq", "ne", "lt", "le", "gt", "ge", "neg", "index", "contains"):
    setattr(Deferred, f"__{_name}__", _on_the_value(getattr(operator, _name)))
for _name in ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow"):
    setattr(Deferred, f"__{_name}__", _on_the_value(getattr(operator, _name)))
    setattr(Deferred, f"__r{_name}__", _on_the_value(getattr(operator, _name), is_reflected=True))


def defer(function: Callable[..., object], /, *arguments: object, **options: object) -> Deferred:
    """The call, put off."""

    def call() -> object:
        return function(*map(value_of, arguments), **{k: value_of(v) for k, v in options.items()})

    given = [each for each in (*arguments, *options.values()) if type(each) in (dict, list, set)]
    _CALLS.append((result := Deferred(call), given))
    return result


def defer_the_kit() -> None:
    """From now on, in this process, those functions give a `Deferred`."""
    for module, names in DEFERRED_FUNCTIONS.items():
        for name in names:
            package = import_module(module)
            later = partial(_call_later, package, name, vars(package).get(name))
            setattr(package, name, partial(defer, later))


def _call_later(package: Any, name: str, function: Any, /, *arguments: Any, **options: Any) -> Any:
    """`adjoin` imports its widgets only when they are asked for."""
    return (function or package.__getattr__(name))(*arguments, **options)


def needed_by(values: Iterable[object]) -> list[Deferred]:
    """Those among these values, and the calls that may change one: training changes its weights."""
    values = list(values)
    ids = set(map(id, values))
    changing = [result for result, given in _CALLS if not ids.isdisjoint(map(id, given))]
    found = [*changing, *(each for each in values if isinstance(each, Deferred))]
    return [each for each in found if each._call]
