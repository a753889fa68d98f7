"""Answer cells: which exercise each one answers, and filling them with the model answers.

An answer cell is tagged "answer". The cell below it, `check(name)`, is tagged "check".
"""

import copy

from adjoin.course.checker.exercise import Exercise
from adjoin.course.courses import DEFAULT_COURSE, Course
from adjoin.files.notebooks import Cell, Definition, Notebook, definitions_in, has_tag, source_of
from adjoin.running.syntax import first_line


def definition_in(cell: Cell) -> Definition:
    """Return the stub in an answer cell, which is its last `def` or `class`."""
    definitions = definitions_in(cell)
    if not definitions:
        raise ValueError(f"This answer cell defines no function: {source_of(cell)!r:.80}")
    return definitions[-1]


def exercise_in(cell: Cell, course: Course = DEFAULT_COURSE) -> Exercise | None:
    """Return the exercise that a cell answers, or None if it is not an answer cell."""
    return course.exercises[definition_in(cell).name] if has_tag(cell, "answer") else None


def with_answers(notebook: Notebook, course: Course = DEFAULT_COURSE) -> Notebook:
    """Copy a notebook, replacing each stub with its model answer. Outputs are not changed."""
    filled = copy.deepcopy(notebook)
    for cell in filled["cells"]:
        if exercise := exercise_in(cell, course):
            stub, lines = definition_in(cell), source_of(cell).splitlines()
            first = first_line(stub)
            cell["source"] = "\n".join(
                [*lines[: first - 1], exercise.source, *lines[stub.end_lineno :]]
            )
    return filled
