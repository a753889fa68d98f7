"""A course: its lessons in order, its teacher's files, and what each exercise is worth.

A teacher describes one in `course.toml`. A kernel follows the file that stands in its notebook's
folder or above it, and where there is none, the kit's own course.
"""

import json
import math
import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from adjoin.course.checker.exercise import Exercise
from adjoin.course.syllabus import GAME, PLAY, SYLLABUS, Lesson, heading_of
from adjoin.files.notebooks import cells_in, source_of
from adjoin.files.reading import characters
from adjoin.words import join_words

COURSE_FILE = "course.toml"
OWN_ICON = "..../.#../xoxo"

#: What each key holds, and how to say so.
KEYS: dict[str, tuple[type | tuple[type, ...], str]] = {
    "title": (str, 'text in quotes, as in title = "Programming 1"'),
    "lessons": (list, 'a list, as in lessons = ["03_scanning_lines", "week5.ipynb"]'),
    "exercises": (list, 'a list of files, as in exercises = ["week5.py"]'),
    "solutions": (bool, "true or false, with no quotes"),
    "late_penalty": ((int, float), "a share from 0 to 1, as in late_penalty = 0.1 for 10%"),
    "points": (dict, "a table: the line [points], and under it lines such as find_winner = 2"),
}


class CourseError(ValueError):
    """A mistake in a course's file, with the key at which it stands."""

    def __init__(self, file: Path | None, key: str, problem: str) -> None:
        super().__init__(f"{file}, {key}: {problem}".rstrip())


@dataclass(frozen=True, eq=False)
class Course:
    """What a course.toml says. With no `file`, it is the kit's own course."""

    title: str = "adjoin"
    lessons: tuple[Lesson, ...] = tuple(SYLLABUS)
    exercise_files: tuple[Path, ...] = ()
    solutions: bool = True
    points: Mapping[str, float] = field(default_factory=dict)
    file: Path | None = None
    late_penalty: float = 0

    def points_for(self, exercise: Exercise) -> float:
        return self.points.get(exercise.name, len(exercise.requirements) or 1)

    def heading_of(self, notebook: str) -> str:
        headings = {lesson.notebook: lesson.heading for lesson in self.lessons}
        return headings.get(notebook) or heading_of(notebook)

    def as_toml(self) -> str:
        """Its file, for a folder in which its notebooks and exercises stand side by side."""
        settings = {
            "title": self.title,
            "lessons": [
                each.file.name if each.own_file else each.notebook for each in self.lessons
            ],
            "exercises": [path.name for path in self.exercise_files],
            "solutions": self.solutions,
            **({"late_penalty": self.late_penalty} if self.late_penalty else {}),
        }
        lines = [f"{key} = {_quoted(value)}" for key, value in settings.items()]
        points = [f"{_quoted(name)} = {worth}" for name, worth in self.points.items()]
        return "\n".join([*lines, "", "[points]", *points, ""])


def _quoted(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


DEFAULT_COURSE = Course()
_current: Course | None = None


def current_course() -> Course:
    """The course that this process follows. It is looked for once."""
    global _current
    if _current is None:
        found = course_file_near(Path.cwd())
        _current = read_course(found) if found else DEFAULT_COURSE
    return _current


def use_course(course: Course | None) -> None:
    """Follow this course, whatever the folder holds. With None, look in the folder again."""
    global _current
    _current = course


def course_file_near(folder: Path) -> Path | None:
    files = (each / COURSE_FILE for each in (folder, *folder.parents))
    return next(filter(Path.is_file, files), None)


def read_course(path: Path) -> Course:
    """The course in this file, or in this folder's course.toml. None of its code is run."""
    file = (path / COURSE_FILE if path.is_dir() else path).absolute()
    if not file.is_file():
        raise FileNotFoundError(f"There is no course file at {file}.")
    settings = _settings_in(file)
    for key, value in settings.items():
        if key not in KEYS:
            advice = nearest(key, KEYS) or f"The keys are {join_words(KEYS)}."
            raise CourseError(file, key, f"there is no such key. {advice}")
        if not isinstance(value, KEYS[key][0]):
            raise CourseError(file, key, f"this must be {KEYS[key][1]}.")
    penalty = settings.get("late_penalty", 0)
    if isinstance(penalty, bool) or not 0 <= penalty <= 1:
        raise CourseError(file, "late_penalty", f"this must be {KEYS['late_penalty'][1]}.")
    return Course(
        title=settings.get("title", DEFAULT_COURSE.title),
        lessons=_lessons(file, settings["lessons"]) if "lessons" in settings else Course.lessons,
        exercise_files=_exercise_files(file, settings.get("exercises", [])),
        solutions=settings.get("solutions", True),
        points=_points(file, settings.get("points", {})),
        file=file,
        late_penalty=penalty,
    )


def _settings_in(file: Path) -> dict[str, Any]:
    lines = characters(file.read_bytes()).splitlines()
    try:
        return tomllib.loads("\n".join([*lines, ""]))
    except tomllib.TOMLDecodeError as error:
        number = re.search(r"line (\d+)", str(error))
        line = f"\n  {lines[int(number[1]) - 1]:.200}" if number else ""
        raise ValueError(
            f"{file} is not TOML: {error}.{line}\nText goes in straight double quotes, true and "
            "false are in small letters, and a path is written with /."
        ) from None


def nearest(name: str, names: Iterable[str]) -> str:
    """A question that offers the right name which is most like this one, or else nothing."""
    folded = {each.casefold(): each for each in names}
    close = get_close_matches(name.casefold(), folded, n=1)
    close = close or [each for each in folded if name.casefold() in each]
    return f'Did you mean "{folded[close[0]]}"?' if close else ""


def _lessons(file: Path, entries: list[Any]) -> tuple[Lesson, ...]:
    lessons: list[Lesson] = []
    for entry in map(str, entries):
        if entry == PLAY:
            continue
        lesson = _lesson(file, entry, lessons[-1] if lessons else None)
        if lesson.notebook.casefold() in (PLAY, *(each.notebook.casefold() for each in lessons)):
            problem = f"the course would have two notebooks called {lesson.notebook}.ipynb."
            raise CourseError(file, "lessons", problem)
        lessons.append(lesson)
    if not lessons:
        raise CourseError(file, "lessons", "name a lesson, or leave the key out to have them all.")
    return tuple(lessons)


def _lesson(file: Path, entry: str, previous: Lesson | None) -> Lesson:
    """One of the kit's, by name or number; a teacher's copy of one; or a teacher's new one."""
    path = file.parent / entry
    is_notebook = path.suffix == ".ipynb"
    for lesson in SYLLABUS:
        if is_notebook and path.stem == lesson.notebook and path.is_file():
            return lesson._replace(own_file=path)
        names = [lesson.notebook, lesson.file.name, lesson.folder]
        if entry in names or (entry.isdecimal() and int(entry) == lesson.number):
            return lesson
    if is_notebook:
        part = previous.part if previous else GAME
        return Lesson(part, None, "", path.stem, _title_of(path), "", OWN_ICON, path)
    kits = [lesson.notebook for lesson in SYLLABUS]
    advice = nearest(entry, [*(each.name for each in file.parent.glob("*.ipynb")), *kits])
    advice = advice or f"The kit has {join_words(kits)}. A notebook of your own ends in .ipynb."
    raise CourseError(file, "lessons", f'there is no lesson "{entry}". {advice}')


def _title_of(notebook: Path) -> str:
    """Its first heading, or failing that its name."""
    for cell in cells_in(notebook):
        heading = re.search(r"(?m)^# +(.*\S)", source_of(cell))
        if heading and cell["cell_type"] == "markdown":
            return heading[1]
    return heading_of(notebook.stem)


def _exercise_files(file: Path, entries: list[Any]) -> tuple[Path, ...]:
    for entry in map(str, entries):
        if not entry.endswith(".py"):
            advice = nearest(entry, (each.name for each in file.parent.glob("*.py")))
            raise CourseError(file, "exercises", f'"{entry}" is not a .py file. {advice}')
    return tuple(dict.fromkeys(file.parent / entry for entry in entries))


def _points(file: Path, points: dict[str, Any]) -> dict[str, float]:
    for name, worth in points.items():
        if name in KEYS:
            raise CourseError(file, f"points.{name}", f"move {name} above the line [points].")
        if type(worth) not in (int, float) or not 0 <= worth < math.inf:
            problem = f"this must be a number, 0 or more and with no quotes, not {worth!r}."
            raise CourseError(file, f"points.{name}", problem)
    return points
