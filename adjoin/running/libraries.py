"""Undoing an assignment such as `random.seed = 42`, which would also break the kit's own code.

The kit and the notebook share the standard library. So the public names of each standard module
are saved when the module is first seen, and can be restored later.
"""

import ast
import random
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from importlib.util import module_from_spec
from types import ModuleType
from typing import Any

from adjoin.running.history import statements
from adjoin.running.source import Namespace, code_of, globals_of, is_data, is_own_function

#: A module's names, one of those names, and the value that the student gave it.
Overwrite = tuple[Namespace, str, object]

# Each module's names: as they are now, as they should be, and as they were when last restored.
_SAVED: dict[str, tuple[Namespace, Namespace, Namespace]] = {}
# Loading a second copy of these changes nothing else. A second `sys` would replace `sys.stdout`.
_SAFE_TO_RELOAD = {
    *("bisect", "collections", "copy", "datetime", "functools", "heapq", "inspect"),
    *("itertools", "json", "math", "operator", "random", "statistics", "string", "time"),
}
_IS_INSIDE = ContextVar("original libraries", default=False)


@contextmanager
def original_libraries() -> Iterator[None]:
    """Restore the standard library inside this block. Put the student's changes back afterwards."""
    if _IS_INSIDE.get():
        yield
        return
    overwrites, token = restore_libraries(), _IS_INSIDE.set(True)
    try:
        yield
    finally:
        _IS_INSIDE.reset(token)
        _restore(_SAVED)
        for names, name, value in overwrites:
            names[name] = value


def restore_libraries() -> list[Overwrite]:
    """Restore each name in the standard library that now holds data or a student's function.

    Return the values that were removed.
    """
    overwrites = _restore(_SAVED)  # First, since the next line uses some of them.
    return overwrites + _restore(_save_new_modules())


def restore_libraries_of(function: Any) -> None:
    """Restore only the standard modules that a function uses. This is faster than restoring all."""
    restore_libraries_in(globals_of(function), getattr(code_of(function), "co_names", ()))


def restore_libraries_in(names: Namespace, others: Iterable[str] = ()) -> None:
    """Restore the standard modules that are among these globals, and those named in `others`."""
    _restore([*(each.__name__ for each in names.values() if type(each) is ModuleType), *others])


def _restore(modules: Iterable[str]) -> list[Overwrite]:
    overwrites = []
    for names, originals, last_seen in [_SAVED[module] for module in modules if module in _SAVED]:
        with suppress(Exception):  # A new value may have an `==` that fails.
            if names == last_seen:
                continue
        for name, original in originals.items():
            if (value := names.get(name)) is not original:
                names[name] = original
                if is_data(value) or is_own_function(value):
                    overwrites.append((names, name, value))
                else:  # Jupyter replaces `input`, for one.
                    names[name] = value
        last_seen.clear()
        last_seen.update(names)
    return overwrites


def _save_new_modules() -> Iterable[str]:
    new = sys.stdlib_module_names & sys.modules.keys() - _SAVED.keys()
    assigned = list(_assigned_attributes()) if new else []
    for name in new:
        module = sys.modules[name]
        names = getattr(module, "__dict__", {})
        changed = {attribute for owner, attribute in assigned if owner is module}
        originals = names | (
            _original_values(module, changed) if changed and name in _SAFE_TO_RELOAD else {}
        )
        fixed = {key: each for key, each in originals.items() if _is_fixed(key, each)}
        _SAVED[name] = names, fixed, {}
    return new


def _is_fixed(name: str, value: object) -> bool:
    """Return whether a public name holds a function, a class or a constant, which should stay."""
    return name[0] != "_" and (callable(value) or type(value) in (float, str, ModuleType))


def _assigned_attributes() -> Iterator[tuple[object, str]]:
    """Yield the owner and attribute of each `owner.attribute = ...` that the notebook has run."""
    names = vars(sys.modules["__main__"])
    for statement in statements(names):
        for node in ast.walk(statement.node):
            match node:
                case ast.Attribute(ast.Name(owner), attribute, ast.Store()):
                    yield names.get(owner), attribute


def _original_values(module: ModuleType, names: set[str]) -> Namespace:
    """Load a new copy of a module, to find values that were overwritten before the kit loaded."""
    with suppress(Exception):
        assert module.__spec__ and module.__spec__.loader
        copy = module_from_spec(module.__spec__)
        module.__spec__.loader.exec_module(copy)
        # The functions of `random` are methods of one generator, which they must go on sharing.
        home = vars(random)["_inst"] if module is random else copy
        known = names & vars(copy).keys()
        return {name: getattr(home, name, vars(copy)[name]) for name in known}
    return {}


_save_new_modules()
