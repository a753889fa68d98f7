"""What to mark: the exercises of a course, of some lessons, and of a teacher's own files."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import inf
from pathlib import Path

from adjoin.course.courses import Course


@dataclass(frozen=True)
class Assignment:
    """What each exercise is `worth`, in the order of the columns, and the limits on the marking.

    `seconds` of processor time are for one statement or one check, and `total_seconds` for a whole
    submission.
    """

    course: Course
    worth: Mapping[str, float]
    seconds: float = 20
    megabytes: int = 1000
    total_seconds: float = inf

    @property
    def teachers(self) -> list[str]:
        """The names of the teacher's own exercises among those to be marked."""
        declared = self.course.exercises.teachers()
        return [name for name in self.worth if name in declared]


def assignment_for(
    course: Course,
    lessons: Sequence[str] = (),
    files: Sequence[Path] = (),
    seconds: float = Assignment.seconds,
    megabytes: int = Assignment.megabytes,
) -> Assignment:
    """The course's exercises or those of some lessons. Those in `files` count unless some are."""
    course = replace(course, extra_files=tuple(files))
    for path in files:
        if not course.exercises.in_file(path):
            raise ValueError(f"{path.name} declares no exercise. It needs a line `Exercise(...)`.")
    own = [exercise for path in files for exercise in course.exercises.in_file(path)]
    courses = [each for each in course.marked_exercises() if each not in own]
    if lessons:
        chosen = {each for lesson in lessons for each in course.exercises_of(lesson)}
        courses = [each for each in course.exercises.all().values() if each in chosen - set(own)]
        own = [each for each in own if each in chosen] or own
    exercises = courses + own
    if not exercises:
        raise ValueError(
            f"The lessons in {course.file} have no exercises to mark. To mark those that no lesson "
            "checks, add --exercises FILE."
        )
    worth = {each.name: course.points_for(each) for each in exercises}
    return Assignment(course, worth, seconds, megabytes)
