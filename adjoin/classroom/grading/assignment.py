"""What to mark: the exercises of a course, of some lessons, or of a teacher's own files."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import inf
from pathlib import Path

from adjoin.course.courses import Course


@dataclass(frozen=True)
class Assignment:
    """The exercises to mark, and the limits on marking.

    `worth` has each exercise's points, in the order of the CSV's columns. `seconds` is the
    processor time for one statement or one check, and `total_seconds` for a whole submission.
    """

    course: Course
    worth: Mapping[str, float]
    seconds: float = 20
    megabytes: int = 1000
    total_seconds: float = inf

    @property
    def teacher_exercises(self) -> list[str]:
        """The names of the exercises to mark that the teacher wrote."""
        declared = self.course.exercises.teachers()
        return [name for name in self.worth if name in declared]


def assignment_for(
    course: Course,
    lessons: Sequence[str] = (),
    files: Sequence[Path] = (),
    seconds: float = Assignment.seconds,
    megabytes: int = Assignment.megabytes,
) -> Assignment:
    """Choose the exercises to mark: those of `lessons`, or of the whole course if none is given.

    The exercises in `files` are added too: those that belong to `lessons`, or all if none does.
    """
    course = replace(course, extra_files=tuple(files))
    for path in files:
        if not course.exercises.in_file(path):
            raise ValueError(f"{path.name} declares no exercise. It needs a line `Exercise(...)`.")
    from_files = [exercise for path in files for exercise in course.exercises.in_file(path)]
    from_course = [each for each in course.marked_exercises() if each not in from_files]
    if lessons:
        chosen = {each for lesson in lessons for each in course.exercises_of(lesson)}
        wanted = chosen - set(from_files)
        from_course = [each for each in course.exercises.all().values() if each in wanted]
        from_files = [each for each in from_files if each in chosen] or from_files
    exercises = from_course + from_files
    if not exercises:
        raise ValueError(
            f"The lessons in {course.file} have no exercises to mark. To mark those that no lesson "
            "checks, add --exercises FILE."
        )
    worth = {each.name: course.points_for(each) for each in exercises}
    return Assignment(course, worth, seconds, megabytes)
