"""The code that the kit's notebooks give to students. The checker never blames it for a fault."""

import ast
from functools import cache

from adjoin.course.checker.exercise import Exercise
from adjoin.course.syllabus import SYLLABUS
from adjoin.files.notebooks import cells_in, definitions_in, source_of


def supplied_with(exercise: Exercise) -> dict[str, str]:
    """Return the source of each function in an exercise's lesson, except its own faulty starter."""
    sources = _functions_in(exercise.lesson)
    is_hunt = exercise.starter is not None
    return {name: text for name, text in sources.items() if not (is_hunt and name == exercise.name)}


@cache
def _functions_in(notebook: str) -> dict[str, str]:
    files = [lesson.file for lesson in SYLLABUS if lesson.notebook == notebook]
    return {
        definition.name: ast.get_source_segment(source_of(cell), definition) or ""
        for file in files
        for cell in cells_in(file)
        if "def " in source_of(cell)
        for definition in definitions_in(cell)
    }
