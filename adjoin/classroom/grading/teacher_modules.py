"""What a worker gets of a teacher's Python files: what notebooks import, but no model answers."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from adjoin.classroom.publishing.privacy import Key, declared_private, writer_without
from adjoin.course.checker.borrowing import model_functions
from adjoin.course.courses import Course
from adjoin.course.declarations import teacher_declarations
from adjoin.files.notebooks import notebook_code, read_notebook
from adjoin.running.literals import CannotWrite
from adjoin.running.source import is_own_class
from adjoin.running.syntax import names_taken_from


class TeacherModules:
    """The teacher's modules, rewritten as source that is safe to send to a worker.

    `modules` has that source, by module name. `classes` has the teacher's own classes, by name. An
    answer may return objects of those classes.
    """

    def __init__(self, course: Course) -> None:
        code: dict[Key, str] = {id(each): "a model answer." for each in _secret_objects(course)}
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

    def recipe(self, value: Any) -> tuple[str, str, str]:
        """Return the `remote.Recipe` result for a function or class that is part of an input."""
        module = value.__module__ if value.__module__ in self.modules else next(iter(self.modules))
        writer = writer_without(self._withheld, self._defined[module])
        expression = writer.literal(value)
        return module, writer.text, expression


def _secret_objects(course: Course) -> Iterator[object]:
    """Yield the model answers, and the exercises, mistakes and questions that reveal them."""
    yield from model_functions(course.exercise_files)
    for exercise in teacher_declarations("exercise"):
        yield from (exercise, *exercise.mistakes, *filter(None, [exercise.judge]))
        yield from (version for each in exercise.mistakes for version in each.versions)
    yield from teacher_declarations("question")


def _names_for_students(path: Path, course: Course) -> list[str]:
    """Return the names in a teacher's file that a student's code may use.

    For a file of a course, these are the names that its notebooks import. Any other file was given
    to students whole, unless it has hidden inputs. Then only its classes are safe to provide.
    """
    if path in course.exercise_files:
        own = (notebook_code(read_notebook(each.file)) for each in course.own_lessons)
        return [name for code in own for name in names_taken_from(path.stem, code)]
    names = {key: each for key, each in vars(course.modules[path]).items() if key[0] != "_"}
    if any(each.hidden_inputs for each in course.exercises.in_file(path)):
        return [name for name, value in names.items() if is_own_class(value)]
    return list(names)
