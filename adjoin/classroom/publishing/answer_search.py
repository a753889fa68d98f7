"""Searching a teacher's notebook for a working answer. This runs in the kernel of a `trial_run`.

The notebook's globals are saved after each cell. When all cells have run, the teacher's own files
are loaded. Then each function that a cell defined, or has in its text, is tried as an answer.
"""

import inspect
import re
import sys
import textwrap
from collections.abc import Iterator, Mapping
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from IPython.core.interactiveshell import InteractiveShell

from adjoin.course.checker.calls import isolated
from adjoin.course.checker.check import check_answer, first_failure
from adjoin.course.checker.exercise import Exercise
from adjoin.course.checker.stubs import is_stub
from adjoin.course.config import read_course
from adjoin.course.courses import Course
from adjoin.files.notebooks import parse_cell
from adjoin.running.loading import load_source
from adjoin.running.source import Namespace, code_of, globals_of, is_library


@dataclass(frozen=True)
class _Cell:
    """A cell that has run, and the globals after it. `is_shown` means it may show an answer."""

    names: Namespace
    source: str
    is_answer: bool
    is_shown: bool


_CELLS: list[_Cell] = []


def remember(source: str, is_answer: bool, is_shown: bool) -> None:
    """Save a cell's source and the notebook's globals, after that cell has run."""
    _CELLS.append(_Cell(dict(_shell().user_ns), source, is_answer, is_shown))


def show_first_answer(course_file: str, mime_type: str) -> None:
    """Search the remembered cells, and send the result to the exporter as an output."""
    found = _first_answer(_shell().user_ns, course_file)
    _shell().display_pub.publish({mime_type: list(found or ())})


def _shell() -> Any:
    return InteractiveShell.instance()


def _first_answer(names: Namespace, course_file: str) -> tuple[int, str, str] | None:
    """Find the first working answer. Return its cell's index, its name and its exercise's name."""
    course = read_course(Path(course_file))
    originals, last = _load_teachers_files(course), dict(names)
    own = course.exercises.listed()
    earlier: Namespace = {}
    try:
        for number, cell in enumerate(_CELLS):
            made = {key: each for key, each in cell.names.items() if each is not earlier.get(key)}
            earlier = cell.names
            seen = {name: originals.get(id(each), each) for name, each in (last | earlier).items()}
            for exercise in (
                [] if cell.is_shown else dict.fromkeys([*own, *_answered_in(cell, course)])
            ):
                _supply_dependencies(names, seen, exercise, course)
                for name, function in _candidates(exercise, cell, made, names, exercise in own):
                    names[name] = function
                    if _passes(exercise, function, with_hidden=name != exercise.name):
                        return number, name, exercise.name
    finally:
        names.clear()
        names |= last
    return None


def _load_teachers_files(course: Course) -> dict[int, Any]:
    """Import the teacher's files in place of the students' copies.

    Return the teacher's version of each module and class of the copies, by the id of the copy.
    """
    stems = [path.stem for path in course.exercise_files]
    copies = {stem: sys.modules.pop(stem) for stem in stems if stem in sys.modules}
    sys.path[:] = [each for each in sys.path if Path(each).resolve() != Path.cwd()]
    modules = {path.stem: module for path, module in course.modules.items()}
    originals: dict[int, Any] = {}
    for stem, module in copies.items():
        original_names = vars(modules[stem])
        classes = (name for name, each in vars(module).items() if inspect.isclass(each))
        originals |= {
            id(vars(module)[name]): original_names[name]
            for name in classes
            if name in original_names
        }
        originals[id(module)] = modules[stem]
    return originals


def _answered_in(cell: _Cell, course: Course) -> list[Exercise]:
    """Return the kit's exercise that an answer cell is for. Other cells may show such answers."""
    nodes = parse_cell(cell.source).body if cell.is_answer else []
    return [
        *filter(None, [course.exercises.find(getattr(node, "name", "")) for node in nodes][-1:])
    ]


def _supply_dependencies(
    names: Namespace, seen: Mapping[str, Any], exercise: Exercise, course: Course
) -> None:
    """Add the other model answers and helpers to `names`, since a leaked answer may call them."""
    own = course.exercises.listed()
    others = own if exercise in own else course.exercises_of(exercise.lesson)
    names.clear()
    names |= {k: each for k, each in globals_of(exercise.reference).items() if k != exercise.name}
    names |= seen
    names |= {each.name: each.reference for each in others if each is not exercise}


def _candidates(
    exercise: Exercise, cell: _Cell, made: Namespace, names: Namespace, under_any_name: bool
) -> Iterator[tuple[str, Any]]:
    """Yield the name and value of each function in a cell that could answer the exercise."""
    for name, value in made.items():
        is_own = under_any_name and inspect.isfunction(value) and value.__globals__ is names
        fits = is_own and 0 < len(exercise.parameters) == len(inspect.signature(value).parameters)
        is_kits = (code := code_of(value)) and is_library(code.co_filename)  # Such as a `replay`.
        if fits or (name == exercise.name and callable(value) and not is_kits):
            yield name, value
    for definition in _definitions_in_text(exercise.name, cell.source):
        with suppress(Exception):
            load_source(definition, f"<{exercise.name} {hash(definition):x}>", names)
            yield exercise.name, names[exercise.name]


def _definitions_in_text(name: str, source: str) -> Iterator[str]:
    """Yield each `def` of this name in the text, even in Markdown, a comment or failed code."""
    block = rf"(?m)^([ \t]*)(def|class) +{name}\b.*(\n(\1[ \t)].*|[ \t]*#.*|[ \t]*$))*"
    for text in dict.fromkeys([source, re.sub(r"(?m)^([ \t]*)[#>] ?", r"\1", source)]):
        yield from (textwrap.dedent(found[0]) for found in re.finditer(block, text))


def _passes(exercise: Exercise, function: Any, with_hidden: bool) -> bool:
    """Return whether a function is right on the visible inputs, and optionally the hidden ones."""
    if is_stub(function):
        return False
    with isolated():
        if exercise.requirements:
            return not with_hidden and bool(check_answer(exercise, function))
        tried = copy(exercise)
        tried.all_inputs = exercise.all_inputs if with_hidden else exercise.visible_inputs
        return first_failure(tried, function) is None
