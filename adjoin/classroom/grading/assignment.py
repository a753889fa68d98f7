"""What to mark: the exercises of a course, of some lessons, or of a teacher's own files."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from adjoin.classroom.submissions.loader import Limits
from adjoin.course.courses import Course


@dataclass(frozen=True)
class Assignment:
    """What to mark. `worth` has each exercise's points, in the order of the CSV's columns."""

    course: Course
    worth: Mapping[str, float]
    limits: Limits

    @property
    def teacher_exercises(self) -> list[str]:
        """The names of the exercises to mark that the teacher wrote."""
        declared = self.course.exercises.teachers()
        return [name for name in self.worth if name in declared]


def assignment_for(
    course: Course, limits: Limits, lessons: Sequence[str] = (), files: Sequence[Path] = ()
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
    return Assignment(course, worth, limits)
