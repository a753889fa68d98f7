"""Code analysis on live objects: whose code they are, their source, and the globals they use.

"Own" code is a student's or a teacher's: any code that is not in a library or in this kit.
"""

import dis
import inspect
import os
import sys
import sysconfig
import textwrap
import traceback
from collections.abc import Callable, KeysView
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from types import CodeType, FrameType, ModuleType, TracebackType
from typing import Any

#: The global names of a module or a notebook, with their values.
Namespace = dict[str, Any]

PACKAGE_FOLDER = Path(__file__).parents[1]

_LIBRARIES = (
    "<frozen",
    f"{PACKAGE_FOLDER}{os.sep}",
    f"{Path(inspect.__file__).parent}{os.sep}",
    sysconfig.get_path("purelib"),
)
#: An error from another process has no traceback. It has its line under this attribute instead.
OWN_LINE = "own_line"
_READS = {"LOAD_NAME", "LOAD_GLOBAL", "LOAD_FROM_DICT_OR_GLOBALS"}


def is_library(filename: str) -> bool:
    """Return whether a file belongs to Python, to this kit or to an installed package."""
    return filename.startswith(_LIBRARIES) or "site-packages" in filename


def is_generated(frame: FrameType) -> bool:
    """Return whether a frame runs a method that Python generated for a dataclass or named tuple."""
    of_named_tuple = str(frame.f_globals.get("__name__")).startswith("namedtuple_")
    return of_named_tuple or frame.f_code.co_qualname.startswith("__create_fn__")


def code_of(function: object) -> CodeType | None:
    """Return a function's code object, or None. A wrapper such as `cache` is removed first."""
    inner = inspect.unwrap(function) if callable(function) else function
    return getattr(inner, "__code__", None)


def is_own_function(thing: object) -> bool:
    """Return whether something is a function that is defined in a user's file or notebook."""
    code = code_of(thing)
    return code is not None and not is_library(code.co_filename)


def is_own_module(module: ModuleType | None) -> bool:
    """Return whether a module is a user's file, and not part of a library."""
    return not is_library(getattr(module, "__file__", None) or "<frozen")


def is_own_class(thing: object) -> bool:
    """Return whether something is a class that is defined in a user's file."""
    return inspect.isclass(thing) and is_own_module(sys.modules.get(thing.__module__))


def is_kits_object(thing: object) -> bool:
    """Return whether something is an instance of one of the kit's classes."""
    return type(thing).__module__.startswith("adjoin.")


def is_data(thing: object) -> bool:
    """Return whether something is neither a function, a class nor a module."""
    return not (callable(thing) or inspect.ismodule(thing))


def own_line(error: BaseException) -> traceback.FrameSummary | None:
    """Return the last line of the student's own code in an exception's traceback, or None."""
    if isinstance(place := vars(error).get(OWN_LINE), traceback.FrameSummary):
        return place
    entry = last_own_entry(error)
    return traceback.extract_tb(entry, limit=1)[0] if entry else None


def last_own_entry(error: BaseException) -> TracebackType | None:
    """Return the last entry of an exception's traceback that is in the student's own code."""
    last, entry = None, error.__traceback__
    while entry:
        if not (is_library(entry.tb_frame.f_code.co_filename) or is_generated(entry.tb_frame)):
            last = entry
        entry = entry.tb_next
    return last


@dataclass(frozen=True)
class Listing:
    """A function's source, and the line of its file on which it starts."""

    text: str
    first_line: int

    def number(self, line: int) -> int:
        """Convert a line number of the file to a line number of this listing, counted from 1."""
        return line - self.first_line + 1


def listing(function: Any) -> Listing | None:
    """Return the source of a function, a class or a code object, or None if it has none."""
    try:
        lines, first_line = inspect.getsourcelines(function)
    except (OSError, TypeError, SyntaxError):
        return None
    return Listing(textwrap.dedent("".join(lines)).rstrip(), first_line)


@lru_cache(maxsize=1000)
def global_names_in(code: CodeType | None) -> KeysView[str]:
    """Return the global names that compiled code reads, in its functions too, in order.

    >>> list(global_names_in(compile("def f(row): return row * SIZE", "", "exec")))
    ['SIZE']
    """
    reads: dict[str, None] = {}
    bodies = [code] if code else []
    for body in bodies:
        bodies += [inner for inner in body.co_consts if isinstance(inner, CodeType)]
        for step in dis.get_instructions(body):
            if step.opname in _READS:
                reads[step.argval] = None
    return reads.keys()


def globals_of(function: Callable[..., Any]) -> dict[str, Any]:
    """Return the dictionary in which a function looks up its global names."""
    inner = function.func if isinstance(function, partial) else function
    return getattr(inspect.unwrap(inner), "__globals__", {})


def globals_read_by(function: Callable[..., Any]) -> dict[str, Any]:
    """Return the defined global names that a function reads, with their values."""
    values = globals_of(function)
    return {name: values[name] for name in global_names_in(code_of(function)) if name in values}


def functions_used_by(thing: Any) -> list[Callable[..., Any]]:
    """Return a function (or a class's methods) and all the student's functions that it calls."""
    starts = (
        [*filter(inspect.isfunction, vars(thing).values())] if inspect.isclass(thing) else [thing]
    )
    return [each for start in starts for each in (start, *functions_called_by(start).values())]


def globals_reached_by(thing: Any) -> dict[str, Any]:
    """Return the global names that any of `functions_used_by(thing)` reads, with their values."""
    reads = map(globals_read_by, functions_used_by(thing))
    return {name: value for names in reads for name, value in names.items()}


def functions_called_by(function: Callable[..., Any]) -> dict[str, Callable[..., Any]]:
    """Return the student's functions that a function uses, directly or not, the deepest first."""
    found: dict[str, Callable[..., Any]] = {}
    seen = {id(function)}

    def visit(caller: Callable[..., Any]) -> None:
        for name, value in globals_read_by(caller).items():
            if is_own_function(value) and id(value) not in seen:
                seen.add(id(value))
                visit(value)
                found[name] = value

    visit(function)
    return found
