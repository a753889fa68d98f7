"""Finding exercises, figures and questions by name: a teacher's first, and then the lessons'.

So a teacher's exercise keeps its name, whatever the course has or later gains.
"""

from __future__ import annotations

import difflib
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from adjoin.course.checker.exercise import Exercise
from adjoin.course.config import (
    DEFAULT_COURSE,
    Course,
    CourseError,
    current_course,
    nearest,
    read_course,
    use_course,
)
from adjoin.course.declarations import (
    DECLARED,
    LESSONS_PACKAGE,
    Kind,
    import_declarations,
    teachers,
)
from adjoin.course.syllabus import SYLLABUS, Lesson
from adjoin.files.notebooks import Cell, cells_in, exercises_named, names_given_to

if TYPE_CHECKING:
    from adjoin.course.questions import Question

T = TypeVar("T")


class Catalogue(Generic[T]):
    """All things of one kind. A lesson's are loaded only when the search comes to it."""

    def __init__(self, kind: Kind) -> None:
        self.kind = kind

    def of(self, lesson: Lesson) -> dict[str, T]:
        """What the folder of one of the kit's lessons declares, in order."""
        module = f"{LESSONS_PACKAGE}.{lesson.folder}.{self.kind}s"
        if find_spec(module):
            import_module(module)
        items: dict[str, T] = DECLARED[self.kind].get(module, {})
        for item in items.values():
            if isinstance(item, Exercise):  # Only the syllabus knows which notebook sets it.
                item.lesson = lesson.notebook
        return items

    def _own_shelves(self) -> Iterable[dict[str, T]]:
        _load(current_course())
        return teachers(self.kind).values()

    def _shelves(self) -> Iterator[dict[str, T]]:
        yield from self._own_shelves()
        yield from map(self.of, SYLLABUS)

    def find(self, name: str) -> T | None:
        """The item of that name, if there is one."""
        return next((shelf[name] for shelf in self._shelves() if name in shelf), None)

    def __getitem__(self, name: str) -> T:
        if (item := self.find(name)) is not None:
            return item
        close = difflib.get_close_matches(str(name), self.all(), n=1)
        advice = f"Did you mean {close[0]!r}?" if close else "Spell it as the lesson does."
        raise ValueError(f"There is no {self.kind} called {name!r}. {advice}")

    def all(self) -> dict[str, T]:
        """Every item by name: in the order of the syllabus, and then a teacher's."""
        own = {name: item for shelf in self._own_shelves() for name, item in shelf.items()}
        course = (entry for lesson in SYLLABUS for entry in self.of(lesson).items())
        return {name: item for name, item in course if name not in own} | own


EXERCISES: Catalogue[Exercise] = Catalogue("exercise")
QUESTIONS: Catalogue[Question] = Catalogue("question")
FIGURES: Catalogue[Callable[..., Any]] = Catalogue("figure")


def exercises_of(lesson: str | int) -> list[Exercise]:
    """A lesson's exercises. Lesson 3 may be given as 3, "03" or "03_scanning_lines"."""
    wanted = str(lesson).removesuffix(".ipynb")
    wanted = wanted.zfill(2) if wanted.isdigit() else wanted
    # "project" is the first project's folder, although both notebooks begin with that word.
    wanted = {each.folder: each.notebook for each in SYLLABUS}.get(wanted, wanted)
    everything = EXERCISES.all().values()
    found = [each for each in everything if wanted in (each.lesson, each.lesson.split("_")[0])]
    if not found:
        lessons = ", ".join(dict.fromkeys(each.lesson for each in everything))
        raise ValueError(
            f"There is no lesson {lesson!r} with exercises. These have some: {lessons}."
        )
    return found


def exercises_in(course: Course) -> list[Exercise]:
    """Those to be marked: what the kit's lessons set, in their order, and then the teacher's.

    If the teacher has no notebook in which to set any, all of theirs count.
    """
    declared, notebooks = own_exercises(course), {lesson.notebook for lesson in course.lessons}
    kits = [each for each in EXERCISES.all().values() if each not in declared]
    own = own_exercises_set(course) if any(each.own_file for each in course.lessons) else declared
    return [each for each in kits if each.lesson in notebooks] + own


def own_exercises_set(course: Course) -> list[Exercise]:
    """Those of the teacher's that a lesson of the course sets. The rest may be an exam's.

    A teacher's notebook sets those that it checks. One of the kit's lessons sets those that replace
    its own, and those that name it as their `lesson`.
    """
    kits = [lesson for lesson in course.lessons if not lesson.own_file]
    declared, notebooks = own_exercises(course), [lesson.notebook for lesson in kits]
    names = {name for lesson in kits if declared for name in EXERCISES.of(lesson)}
    names |= {name for cell in _own_cells(course) for name in exercises_named(cell)}
    return [each for each in declared if each.name in names or each.lesson in notebooks]


def exercises_not_set(course: Course) -> list[Exercise]:
    """The others that its files declare. Students hear nothing of them."""
    chosen = own_exercises_set(course)
    return [each for each in own_exercises(course) if each not in chosen]


def own_questions_set(course: Course) -> list[Question]:
    """Those of the teacher's that a lesson of the course asks."""
    declared = own_questions(course)
    kits = [lesson for lesson in course.lessons if declared and not lesson.own_file]
    names = {name for lesson in kits for name in QUESTIONS.of(lesson)}
    names |= {*names_given_to("ask", *_own_cells(course))}
    return [each for each in declared if each.name in names]


def _own_cells(course: Course) -> list[Cell]:
    return [cell for each in course.lessons if each.own_file for cell in cells_in(each.own_file)]


def own_exercises(course: Course) -> list[Exercise]:
    """Those that the course's own files declare."""
    _load(course)
    return _declared_in(course.exercise_files)


def own_questions(course: Course) -> list[Question]:
    _load(course)
    return _declared_in(course.exercise_files, "question")


def _declared_in(files: Iterable[Path], kind: Kind = "exercise") -> list[Any]:
    return [each for path in files for each in teachers(kind).get(path.stem, {}).values()]


@cache
def _load(course: Course) -> None:
    """Run the course's files. An exercise belongs to the first own notebook that checks it."""
    for path in course.exercise_files:
        import_declarations(path)
    for lesson in reversed(course.lessons):
        checked = names_given_to("check", *cells_in(lesson.own_file)) if lesson.own_file else []
        for exercise in _declared_in(course.exercise_files):
            if exercise.name in checked:
                exercise.lesson = lesson.notebook


def open_course(path: Path | None) -> Course:
    """For a command: follow this course.toml from now on, or else the kit's own course.

    Whatever the file names must be there. A student's kernel asks less, so that a lesson that has
    been renamed or deleted stops no check.
    """
    course = read_course(path) if path else DEFAULT_COURSE
    named = [("lessons", each.own_file) for each in course.lessons if each.own_file]
    for key, file in [*named, *(("exercises", each) for each in course.exercise_files)]:
        if not file.is_file():
            neighbours = [each.name for each in file.parent.glob(f"*{file.suffix}")]
            if key == "lessons":
                neighbours += [lesson.notebook for lesson in SYLLABUS]
            advice = nearest(file.name, neighbours)
            raise CourseError(course.file, key, f"there is no file {file}. {advice}")
    use_course(course)
    _load(course)
    for name in course.points:
        if not EXERCISES.find(name):
            advice = nearest(name, EXERCISES.all())
            raise CourseError(
                course.file, f"points.{name}", f"there is no exercise of this name. {advice}"
            )
    return course
