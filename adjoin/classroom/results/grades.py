"""A student's grade: the points that marking gave, with whatever the teacher has added."""

from collections.abc import Iterable
from dataclasses import dataclass

from adjoin.classroom.grading.marks import Sheet, rounded
from adjoin.classroom.results.roster import folded, identity

Who = tuple[str, str]  # A submission's name and its id, which may be "".


@dataclass(frozen=True)
class Grade:
    """One row of the marks. `points` are after the `penalty`, the share that late work loses.

    `is_edited` means that the teacher has typed over them. `worth` is None where it is not known.
    `summary` says which exercises passed. `typed_name` and `typed_id` are what the teacher has put
    in place of the submission's own, for the gradebook to match. `earned` and `passed` are the
    points and the sorted names of the passed exercises as marking gave them, before any change.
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
        """False if this grade is known to come from a marking with another result."""
        passed = " ".join(sorted(name for name, mark in sheet.marks.items() if mark.passed))
        result = passed, sheet.points if sheet.is_complete else None, sheet.worth
        return self.worth is None or result == (self.passed, self.earned, self.worth)

    @property
    def final(self) -> float | None:
        """What goes in the gradebook. Work that has no points can be marked by its adjustment."""
        if self.points is None and self.adjustment is None:
            return None
        return rounded(max(0, (self.points or 0) + (self.adjustment or 0)))


def is_same_student(first: Who, second: Who) -> bool:
    """Whether two markings are of one student. A number is not enough if the names disagree.

    >>> is_same_student(("Ann Lee", "alee"), ("alee", "alee"))
    True
    >>> is_same_student(("Ann", "7"), ("Team A", "7")), is_same_student(("Ann", "7"), ("Ann", "8"))
    (False, False)
    """
    (name, id_), (other_name, other_id) = first, second
    if id_ and identity(id_) == identity(other_id):
        is_username = not identity(id_).isdigit() or id_ in (name, other_name)
        return is_username or folded(name) == folded(other_name)
    # A clone's id is the end of its name, and depends on which other clones stand beside it.
    are_endings = name.endswith(id_) and name.endswith(other_id)
    return name == other_name and (are_endings or not (id_ and other_id))


def grade_of(who: Who, grades: Iterable[Grade]) -> Grade | None:
    return next((each for each in grades if is_same_student(who, (each.name, each.id))), None)
