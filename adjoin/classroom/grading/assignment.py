"""What to mark: the exercises of a course, of some lessons, and of a teacher's own files."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import inf
from pathlib import Path

from adjoin.course.catalogue import EXERCISES, exercises_in, exercises_of
from adjoin.course.checker.exercise import Exercise
from adjoin.course.config import Course
from adjoin.course.declarations import import_declarations, teachers


@dataclass(frozen=True)
class Assignment:
    """What each exercise is `worth`, in the order of the columns, and the limits on the marking.

    `seconds` of processor time are for one statement or one check, and `total_seconds` for a whole
    submission. `teachers` names the exercises that the `exercise_files` declare.
    """

    worth: Mapping[str, float]
    seconds: float = 20
    megabytes: int = 1000
    exercise_files: Sequence[Path] = ()
    teachers: Sequence[str] = ()
    total_seconds: float = inf


def assignment_for(
    course: Course,
    lessons: Sequence[str] = (),
    files: Sequence[Path] = (),
    seconds: float = Assignment.seconds,
    megabytes: int = Assignment.megabytes,
) -> Assignment:
    """The course's exercises or those of some lessons. Those in `files` count unless some are."""
    own = [exercise for path in files for exercise in load_exercises(path)]
    courses = [each for each in exercises_in(course) if each not in own]
    if lessons:
        chosen = {each for lesson in lessons for each in exercises_of(lesson)}
        courses = [each for each in EXERCISES.all().values() if each in chosen and each not in own]
        own = [each for each in own if each in chosen] or own
    exercises = courses + own
    if not exercises:
        raise ValueError(
            f"The lessons in {course.file} have no exercises to mark. To mark those that no lesson "
            "checks, add --exercises FILE."
        )
    declared = [each for shelf in teachers("exercise").values() for each in shelf.values()]
    worth = {each.name: course.points_for(each) for each in exercises}
    names = [each.name for each in exercises if each in declared]
    return Assignment(worth, seconds, megabytes, [*course.exercise_files, *files], names)


def load_exercises(path: Path) -> list[Exercise]:
    """The exercises that the file declares."""
    import_declarations(path)
    declared = list(teachers("exercise").get(path.stem, {}).values())
    if not declared:
        raise ValueError(f"{path.name} declares no exercise. It needs a line `Exercise(...)`.")
    return declared
