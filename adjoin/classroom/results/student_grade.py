"""A student's grade: the points from marking, together with the teacher's edits."""

from collections.abc import Iterable
from dataclasses import dataclass

from adjoin.classroom.grading.marks import Sheet, round_points
from adjoin.classroom.results.roster import normalise_id, normalise_name

NameAndId = tuple[str, str]  # A submission's name and id. The id may be "".


@dataclass(frozen=True)
class Grade:
    """One student's row of the marks.

    `points` are what is left after the `penalty`, the share that late work loses. `is_edited` means
    that the teacher has typed other points. `worth` is the maximum, or None if that is unknown.
    `summary` is a sentence on which exercises passed. `typed_name` and `typed_id` are set if the
    teacher has changed those cells, and are then used to find the student in a gradebook. `earned`
    and `passed` are the points and the sorted names of the passed exercises, before any edit.
    """

    name: str
    id: str = ""
    service: str | None = None
    late: bool | None = None
    points: float | None = None
    adjustment: float | None = None
    comment: str = ""
    worth: float | None = None
    penalty: float = 0
    is_edited: bool = False
    summary: str = ""
    typed_name: str = ""
    typed_id: str = ""
    earned: float | None = None
    passed: str = ""

    def agrees_with(self, sheet: Sheet) -> bool:
        """Return False if this grade is known to come from a run with another result."""
        passed = " ".join(sorted(name for name, mark in sheet.marks.items() if mark.passed))
        result = passed, sheet.points if sheet.is_complete else None, sheet.worth
        return self.worth is None or result == (self.passed, self.earned, self.worth)

    @property
    def final(self) -> float | None:
        """The points plus the adjustment, and at least 0. None if the row has neither."""
        if self.points is None and self.adjustment is None:
            return None
        return round_points(max(0, (self.points or 0) + (self.adjustment or 0)))


def is_same_student(first: NameAndId, second: NameAndId) -> bool:
    """Return whether two submissions are from one student. An equal number alone is not enough.

    >>> is_same_student(("Ann Lee", "alee"), ("alee", "alee"))
    True
    >>> is_same_student(("Ann", "7"), ("Team A", "7")), is_same_student(("Ann", "7"), ("Ann", "8"))
    (False, False)
    """
    (name, id_), (other_name, other_id) = first, second
    if id_ and normalise_id(id_) == normalise_id(other_id):
        is_username = not normalise_id(id_).isdigit() or id_ in (name, other_name)
        return is_username or normalise_name(name) == normalise_name(other_name)
    # A git clone's id is the end of its name, and depends on the other clones in the download.
    ids_are_suffixes = name.endswith(id_) and name.endswith(other_id)
    return name == other_name and (ids_are_suffixes or not (id_ and other_id))


def find_grade(student: NameAndId, grades: Iterable[Grade]) -> Grade | None:
    return next((g for g in grades if is_same_student(student, (g.name, g.id))), None)
