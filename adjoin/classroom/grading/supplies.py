"""What a worker gets of a teacher's Python files: what notebooks import, and no model answer."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from adjoin.classroom.publishing.privacy import Key, declared_private, writer_without
from adjoin.course.checker.borrowing import model_functions
from adjoin.course.courses import Course
from adjoin.course.declarations import teacher_declarations
from adjoin.files.notebooks import code_of, read_notebook
from adjoin.running.literals import CannotWrite
from adjoin.running.source import is_own_class
from adjoin.running.syntax import names_taken_from


class Supplies:
    """`modules` has the source that stands in for each of the teacher's files, by its module.

    `classes` are the teacher's own, of which an answer may return objects.
    """

    def __init__(self, course: Course) -> None:
        code: dict[Key, str] = {id(each): "a model answer." for each in _answer_code(course)}
        self._withheld = code | declared_private()
        self._defined: dict[str, set[str]] = {}
        self.modules = {path.stem: self._source_for(path, course) for path in course.modules}
        values = (value for module in course.modules.values() for value in vars(module).values())
        self.classes = {each.__name__: each for each in values if is_own_class(each)}

    def _source_for(self, path: Path, course: Course) -> str:
        names, writer = vars(course.modules[path]), writer_without(self._withheld)
        self._defined[path.stem] = set()
        for name in (name for name in _names_for_students(path, course) if name in names):
            with suppress(CannotWrite):
                self._defined[path.stem].add(writer.define(name, names[name]))
        return writer.text

    def recipe(self, thing: Any) -> tuple[str, str, str]:
        """How a worker makes a function or a class that is part of an input."""
        module = thing.__module__ if thing.__module__ in self.modules else next(iter(self.modules))
        writer = writer_without(self._withheld, self._defined[module])
        expression = writer.literal(thing)
        return module, writer.text, expression


def _answer_code(course: Course) -> Iterator[object]:
    """The model answers, and what comes close to them: their mistakes and their declarations."""
    yield from model_functions(course.exercise_files)
    for exercise in teacher_declarations("exercise"):
        yield from (exercise, *exercise.mistakes, *filter(None, [exercise.judge]))
        yield from (version for each in exercise.mistakes for version in each.versions)
    yield from teacher_declarations("question")


def _names_for_students(path: Path, course: Course) -> list[str]:
    """Those that a course's notebooks import. With no course, students were given the whole file.

    But a file with hidden inputs was not given to them, and any of its names may lead to one.
    """
    if path in course.exercise_files:
        own = (code_of(read_notebook(each.file)) for each in course.own_lessons)
        return [name for code in own for name in names_taken_from(path.stem, code)]
    names = {key: each for key, each in vars(course.modules[path]).items() if key[0] != "_"}
    if any(each.hidden_inputs for each in course.exercises.in_file(path)):
        return [name for name, value in names.items() if is_own_class(value)]
    return list(names)
