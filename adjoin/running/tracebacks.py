"""How errors show in a notebook: the kit's without its insides, and slips with their cause."""

import builtins
import dis
import linecache
import re
import sys
import traceback
from pathlib import Path
from types import TracebackType
from typing import Any

from adjoin.running.history import overwritten
from adjoin.running.source import PACKAGE_FOLDER, is_data, is_library, is_own_function
from adjoin.words import closest_name

REFUSALS = (ValueError, TypeError, OSError)  # Any other error from the kit is a fault in it.
TAKE_FUNCTIONS = "(map|filter|check|trace|keep_player)"
MOST_LINES = 3


def explain_errors() -> None:
    """Have IPython show errors so, if it is running and nobody else has taken that on."""
    shell = sys.modules["IPython"].get_ipython()
    if shell is not None and not shell.custom_exceptions:
        shell.set_custom_exc((*REFUSALS, AttributeError, NameError), _show)


def _show(shell: Any, kind: type, error: Exception, path: TracebackType, **_: Any) -> None:
    if cause := _slip_behind(error):
        error.add_note(cause)
    if _is_refusal(error):
        vars(error)["_render_traceback_"] = lambda: _in_brief(error)
    shell.showtraceback((kind, error, path), running_compiled_code=True)
    vars(error).pop("_render_traceback_", None)  # So that %tb still shows it all.


def _is_refusal(error: Exception) -> bool:
    """Whether the kit raised it on purpose, with a message for the user."""
    last = error.__traceback__
    while last and last.tb_next:
        last = last.tb_next
    if not (last and isinstance(error, REFUSALS)):
        return False
    code = last.tb_frame.f_code
    is_raised = dis.opname[code.co_code[last.tb_lasti]] == "RAISE_VARARGS"
    return is_raised and Path(code.co_filename).is_relative_to(PACKAGE_FOLDER)


def _in_brief(error: Exception) -> list[str]:
    """The user's own last lines, and the message."""
    places = traceback.extract_tb(error.__traceback__)
    lines = [
        f"Line {place.lineno}{f', in {place.name}' * place.name.isidentifier()}:  {place.line}"
        for place in places
        if place.line and not is_library(place.filename)
    ]
    message = f"\x1b[31m{type(error).__name__}\x1b[0m: {error}"
    return [*lines[-MOST_LINES:], message, *getattr(error, "__notes__", ())]


def _slip_behind(error: Exception) -> str | None:
    """A name that is misspelt or overwritten, on one of the user's lines that led to the error."""
    for frame, number in reversed([*traceback.walk_tb(error.__traceback__)]):
        if is_library(frame.f_code.co_filename):
            continue
        names = frame.f_globals
        if isinstance(error, NameError):
            own = [name for name, thing in names.items() if is_own_function(thing)]
            close = closest_name(error.name or "", own, similarity=0.8)
            return f"You have defined `{close}`. Is one of the two misspelt?" if close else None
        line = linecache.getline(frame.f_code.co_filename, number)
        hidden = frame.f_code.co_varnames
        for name in re.findall(r"\w+", line):
            is_misused = name in names and _is_misused(name, names[name], line, error)
            if is_misused and name not in hidden and (cause := overwritten(name, names)):
                return cause
    return None


def _is_misused(name: str, value: object, line: str, error: Exception) -> bool:
    """Whether the line takes the name for a function or a module that it no longer holds."""
    if not is_data(value):
        tutors = getattr(sys.modules.get("adjoin.course"), "__all__", ())
        return name in tutors and is_own_function(value)
    if isinstance(error, AttributeError):
        return error.obj is value and f"{name}." in line and not hasattr(builtins, name)
    is_called = re.search(rf"(?<![\w.]){name} *\(", line)
    is_passed = re.search(
        rf"(key *= *|\bisinstance\(.*, *|\b{TAKE_FUNCTIONS}\( *){name} *[,)]", line
    )
    return isinstance(error, TypeError) and bool(is_called or is_passed)
