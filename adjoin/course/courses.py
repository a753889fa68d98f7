"""A course: its lessons, the exercises, questions and figures that it owns, and their points."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any, Generic, TypeVar

from adjoin.course.checker.exercise import Exercise
from adjoin.course.declarations import (
    LESSONS_PACKAGE,
    Kind,
    declared_in,
    import_file,
    teacher_modules,
)
from adjoin.course.questions import Question, QuestionGenerator
from adjoin.course.syllabus import SYLLABUS, Lesson, heading_of
from adjoin.files.notebooks import Cell, cells_in, exercises_named, names_given_to
from adjoin.words import did_you_mean

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Course:
    """The settings of a course.toml, and what its files declare. The defaults are the kit's course.

    `extra_files` declare more than course.toml lists, as with `adjoin grade --exercises`. With
    `includes_imports`, the course also has whatever a notebook's cells or imported modules declare.
    """

    title: str = "adjoin"
    lessons: tuple[Lesson, ...] = tuple(SYLLABUS)
    exercise_files: tuple[Path, ...] = ()
    solutions: bool = True
    points: Mapping[str, float] = field(default_factory=dict)
    file: Path | None = None
    late_penalty: float = 0
    extra_files: tuple[Path, ...] = ()
    includes_imports: bool = False

    @property
    def exercises(self) -> Catalogue[Exercise]:
        return Catalogue(self, "exercise")

    @property
    def questions(self) -> Catalogue[Question]:
        return Catalogue(self, "question")

    @property
    def generators(self) -> Catalogue[QuestionGenerator]:
        return Catalogue(self, "generator")

    @property
    def figures(self) -> Catalogue[Callable[..., Any]]:
        return Catalogue(self, "figure")

    @property
    def own_lessons(self) -> list[Lesson]:
        """The lessons whose notebooks the teacher wrote."""
        return [lesson for lesson in self.lessons if lesson.own_file]

    @cached_property
    def modules(self) -> dict[Path, ModuleType]:
        """The teacher's Python files, which are imported when they are first needed.

        A listed exercise belongs to the first of the teacher's notebooks that checks it.
        """
        modules = {path: import_file(path) for path in (*self.exercise_files, *self.extra_files)}
        for lesson in reversed(self.own_lessons):
            checked = names_given_to("check", *cells_in(lesson.file))
            for path in self.exercise_files:
                for name, exercise in declared_in(modules[path], "exercise").items():
                    if name in checked:
                        exercise.lesson = lesson.notebook
        return modules

    def points_for(self, exercise: Exercise) -> float:
        """Return what an exercise is worth. The default is 1, or 1 for each requirement."""
        return self.points.get(exercise.name, len(exercise.requirements) or 1)

    def heading_of(self, notebook: str) -> str:
        """Return the number and title of the lesson whose notebook has this name."""
        headings = {lesson.notebook: lesson.heading for lesson in self.lessons}
        return headings.get(notebook) or heading_of(notebook)

    def notebook_named(self, lesson: str | int) -> str:
        """Return the name of a lesson's notebook, or the name as given if no lesson has it."""
        name, lessons = _plain_name(lesson), [*self.lessons, *SYLLABUS]
        notebooks = [each.notebook for each in lessons]
        starting = (each for each in notebooks if each.split("_")[0] == name)
        return name if name in notebooks else next(starting, name)

    def exercises_of(self, lesson: str | int) -> list[Exercise]:
        """Return a lesson's exercises. Lesson 3 may be given as 3, "03" or "03_scanning_lines"."""
        wanted, everything = _plain_name(lesson), self.exercises.all().values()
        found = [each for each in everything if wanted in (each.lesson, each.lesson.split("_")[0])]
        if not found:
            lessons = ", ".join(dict.fromkeys(each.lesson for each in everything))
            raise ValueError(
                f"There is no lesson {lesson!r} with exercises. These have some: {lessons}."
            )
        return found

    def generators_by_lesson(self) -> dict[str, list[QuestionGenerator]]:
        """Return the generators by their lesson's notebook. A teacher's with no lesson has ""."""
        kits = ((lesson, self.generators.of(lesson).values()) for lesson in SYLLABUS)
        homes = {each: lesson.notebook for lesson, generators in kits for each in generators}
        found = defaultdict(list)
        for generator in self.generators.all().values():
            found[homes.get(generator) or self.notebook_named(generator.lesson)].append(generator)
        return dict(found)

    def generators_of(self, lesson: str | int) -> list[QuestionGenerator]:
        by_lesson = self.generators_by_lesson()
        if (notebook := self.notebook_named(lesson)) not in by_lesson:
            raise ValueError(
                f"There is no lesson {lesson!r} that makes new questions. "
                f"These do: {', '.join(filter(None, by_lesson))}."
            )
        return by_lesson[notebook]

    def marked_exercises(self) -> list[Exercise]:
        """Return the exercises that earn points: the kit's in order, and then the teacher's.

        If the teacher has written no notebook, all the exercises in the listed files count.
        """
        notebooks = {lesson.notebook for lesson in self.lessons}
        everything, listed = self.exercises.all().values(), self.exercises.listed()
        others = [each for each in everything if each not in listed and each.lesson in notebooks]
        return others + (self.assigned_exercises() if self.own_lessons else listed)

    def assigned_exercises(self) -> list[Exercise]:
        """Return the teacher's exercises that a lesson gives to students.

        A teacher's notebook gives those that it checks. A lesson of the kit gives those that
        replace its own, and those that name it as their `lesson`.
        """
        notebooks = [lesson.notebook for lesson in self.lessons if not lesson.own_file]
        names = {name for cell in self._own_cells() for name in exercises_named(cell)}
        names |= self.exercises.replaced()
        listed = self.exercises.listed()
        return [each for each in listed if each.name in names or each.lesson in notebooks]

    def unassigned_exercises(self) -> list[Exercise]:
        """Return the teacher's exercises that no lesson gives to students, such as an exam's."""
        assigned = self.assigned_exercises()
        return [each for each in self.exercises.listed() if each not in assigned]

    def assigned_questions(self) -> list[Question]:
        """Return the teacher's questions that a lesson asks."""
        names = self.questions.replaced() | set(names_given_to("ask", *self._own_cells()))
        return [each for each in self.questions.listed() if each.name in names]

    def assigned_generators(self) -> list[QuestionGenerator]:
        """Return the teacher's generators that belong to a lesson of the course."""
        listed = self.generators.listed()
        by_lesson = self.generators_by_lesson() if listed else {}
        in_course = [each for lesson in self.lessons for each in by_lesson.get(lesson.notebook, ())]
        return [each for each in listed if each in in_course]

    def _own_cells(self) -> list[Cell]:
        return [cell for lesson in self.own_lessons for cell in cells_in(lesson.file)]


DEFAULT_COURSE = Course()


def _plain_name(lesson: str | int) -> str:
    """Return a lesson's name with no .ipynb, its number in two digits, or its folder's notebook."""
    name = str(lesson).removesuffix(".ipynb")
    name = name.zfill(2) if name.isdigit() else name
    # "project" is the first project's folder, although other notebooks begin with that word.
    return {each.folder: each.notebook for each in SYLLABUS}.get(name, name)


@dataclass(frozen=True)
class Catalogue(Generic[T]):
    """A course's exercises, questions, generators or figures, by name.

    A teacher's declaration hides one of the kit's that has the same name. A lesson's module is
    imported only when a search reaches it.
    """

    course: Course
    kind: Kind

    def find(self, name: str) -> T | None:
        """Return the item with this name, or None."""
        return next((group[name] for group in self._groups() if name in group), None)

    def __getitem__(self, name: str) -> T:
        if (item := self.find(name)) is not None:
            return item
        advice = did_you_mean(str(name), self.all()) or "Spell it as the lesson does."
        raise ValueError(f"There is no {self.kind} called {name!r}. {advice}")

    def all(self) -> dict[str, T]:
        """Return every item by name: the kit's in the syllabus's order, and then the teacher's."""
        own = self.teachers()
        kits = (entry for lesson in SYLLABUS for entry in self.of(lesson).items())
        return {name: item for name, item in kits if name not in own} | own

    def of(self, lesson: Lesson) -> dict[str, T]:
        """Return the items that the kit declares for one of its lessons, in order."""
        return _declared_for(lesson.folder, self.kind)

    def teachers(self) -> dict[str, T]:
        """Return all of the teacher's items by name."""
        modules = list(self.course.modules.values())
        modules += teacher_modules() if self.course.includes_imports else []
        groups = (declared_in(module, self.kind) for module in modules)
        return {name: item for group in groups for name, item in group.items()}

    def in_file(self, path: Path) -> list[T]:
        """Return the items that one of the teacher's files declares."""
        return list(declared_in(self.course.modules[path], self.kind).values())

    def listed(self) -> list[T]:
        """Return the items that are declared in the files that course.toml lists."""
        return [item for path in self.course.exercise_files for item in self.in_file(path)]

    def replaced(self) -> set[str]:
        """Return the names that the teacher declares again from the kit's lessons in the course."""
        own = self.teachers()
        lessons = [each for each in self.course.lessons if own and not each.own_file]
        return {name for lesson in lessons for name in self.of(lesson) if name in own}

    def _groups(self) -> Iterator[dict[str, T]]:
        yield self.teachers()
        yield from map(self.of, SYLLABUS)


@cache
def _declared_for(folder: str, kind: Kind) -> dict[str, Any]:
    module = f"{LESSONS_PACKAGE}.{folder}.{kind}s"
    return declared_in(import_module(module), kind) if find_spec(module) else {}
