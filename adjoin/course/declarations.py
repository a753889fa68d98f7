"""Declarations: the exercises, questions, generators and figures that a module defines.

A bare `Exercise(...)` in a file or a cell is enough to declare an exercise. It is stored in a
hidden variable of that module, where a `Course` finds it. There is no list of all declarations.
"""

import sys
from collections.abc import Callable
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from traceback import extract_tb
from types import ModuleType
from typing import Any, Literal, TypeVar

Kind = Literal["exercise", "question", "generator", "figure"]
Figure = TypeVar("Figure", bound=Callable[..., Any])

LESSONS_PACKAGE = "adjoin.course.lessons"

# A module that declares anything has this variable. Each declaration's variable starts with it.
_MARKER = "_adjoin_declares"


def declare(kind: Kind, name: str, item: object) -> str:
    """Store an item in the module that is being run, and return the name of that module.

    The item replaces an earlier one of its name there, since a cell may be run again.
    """
    frame = sys._getframe()
    while frame.f_code.co_name != "<module>" and frame.f_back:
        frame = frame.f_back
    # Code that runs outside any module, as with `exec`, declares for the main program.
    module = sys.modules.get(str(frame.f_globals.get("__name__")), sys.modules["__main__"])
    home = module.__name__
    for other in [] if home.startswith(LESSONS_PACKAGE) else teacher_modules():
        if other.__name__ != home and name in declared_in(other, kind):
            raise ValueError(
                f"There is already one {kind} called {name!r}, in {other.__name__}. "
                "Give this one another name."
            )
    vars(module).update({_MARKER: True, f"{_MARKER} {kind} {name}": item})
    return home


def lesson_figure(function: Figure) -> Figure:
    """Declare a function as a figure, so that `figure("its name")` calls it. Use as a decorator."""
    declare("figure", function.__name__, function)
    return function


def declared_in(module: ModuleType, kind: Kind) -> dict[str, Any]:
    """Return the module's declarations of one kind, by name, in the order of the file."""
    prefix = f"{_MARKER} {kind} "
    variables = list(vars(module).items())
    return {key.removeprefix(prefix): item for key, item in variables if key.startswith(prefix)}


def teacher_modules() -> list[ModuleType]:
    """Return the imported modules that declare something and are not the kit's own lessons."""
    # A lazy module is of another type, and looking into it would import it.
    modules = dict.fromkeys(each for each in list(sys.modules.values()) if type(each) is ModuleType)
    declaring = (each for each in modules if _MARKER in vars(each))
    return [each for each in declaring if not each.__name__.startswith(LESSONS_PACKAGE)]


def teacher_declarations(kind: Kind) -> list[Any]:
    """Return all that the `teacher_modules` declare of one kind, even if no course uses it."""
    return [item for module in teacher_modules() for item in declared_in(module, kind).values()]


def import_file(path: Path) -> ModuleType:
    """Import a teacher's Python file, once, under the name by which a notebook would import it."""
    name, loaded = path.stem, sys.modules.get(path.stem)
    if not path.is_file() or path.suffix != ".py":
        raise ValueError(
            f"There is no Python file at {path}. Exercises are declared in a .py file."
        )
    if loaded and Path(getattr(loaded, "__file__", None) or "").resolve() == path.resolve():
        return loaded
    if loaded or name in sys.stdlib_module_names:
        raise ValueError(f"Python already has a module called {name}. Rename {path.name}.")
    spec = spec_from_file_location(name, path)
    assert spec and spec.loader
    module = sys.modules[name] = module_from_spec(spec)
    sys.path.append(str(path.parent))  # It may import the teacher's other files.
    try:
        spec.loader.exec_module(module)
    except Exception as error:
        del sys.modules[name]
        lines = [at.lineno for at in extract_tb(error.__traceback__) if at.filename == str(path)]
        where = f", line {lines[-1]}" if lines else ""
        raise ValueError(f"{path.name}{where}: {type(error).__name__}: {error}") from error
    finally:
        sys.path.remove(str(path.parent))
    return module
