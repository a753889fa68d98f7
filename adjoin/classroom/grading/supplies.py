"""What a worker gets of a teacher's Python files: what notebooks import, and no model answer."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from adjoin.classroom.publishing.privacy import Key, declared_private, is_own_class
from adjoin.classroom.publishing.student_modules import taken_from
from adjoin.classroom.publishing.transcript import CannotWrite, Transcript
from adjoin.course.checker.borrowing import model_functions
from adjoin.course.config import Course
from adjoin.course.declarations import teachers
from adjoin.files.notebooks import code_of, read_notebook


class Supplies:
    """`modules` has the source that stands in for each of the teacher's files, by its module.

    `classes` are the teacher's own, of which an answer may return objects.
    """

    def __init__(self, course: Course, files: Sequence[Path]) -> None:
        code: dict[Key, str] = {id(each): "a model answer." for each in _answer_code(course)}
        self._withheld = code | declared_private()
        self._defined: dict[str, set[str]] = {}
        self.modules = {path.stem: self._source_for(path, course) for path in files}
        values = (value for path in files for value in vars(sys.modules[path.stem]).values())
        self.classes = {each.__name__: each for each in values if is_own_class(each)}

    def _source_for(self, path: Path, course: Course) -> str:
        names, transcript = vars(sys.modules[path.stem]), Transcript((), self._withheld)
        self._defined[path.stem] = set()
        for name in (name for name in _names_for_students(path, course) if name in names):
            with suppress(CannotWrite):
                self._defined[path.stem].add(transcript.define(name, names[name]))
        return transcript.text

    def recipe(self, thing: Any) -> tuple[str, str, str]:
        """How a worker makes a function or a class that is part of an input."""
        module = thing.__module__ if thing.__module__ in self.modules else next(iter(self.modules))
        transcript = Transcript(self._defined[module], self._withheld)
        expression = transcript.literal(thing)
        return module, transcript.text, expression


def _answer_code(course: Course) -> Iterator[object]:
    """The model answers, and what comes close to them: their mistakes and their declarations."""
    yield from model_functions(course.exercise_files)
    for exercises in teachers("exercise").values():
        for exercise in exercises.values():
            yield from (exercise, *exercise.mistakes, *filter(None, [exercise.judge]))
            yield from (version for each in exercise.mistakes for version in each.versions)
    yield from (each for shelf in teachers("question").values() for each in shelf.values())


def _names_for_students(path: Path, course: Course) -> list[str]:
    """Those that a course's notebooks import. With no course, students were given the whole file.

    But a file with hidden inputs was not given to them, and any of its names may lead to one.
    """
    if path in course.exercise_files:
        own = (code_of(read_notebook(each.file)) for each in course.lessons if each.own_file)
        return [name for code in own for name in taken_from(path.stem, code)]
    names = {key: each for key, each in vars(sys.modules[path.stem]).items() if key[0] != "_"}
    if any(each.hidden_inputs for each in teachers("exercise").get(path.stem, {}).values()):
        return [name for name, value in names.items() if is_own_class(value)]
    return list(names)
