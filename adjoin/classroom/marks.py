"""What marking finds, as plain data that can pass between processes."""

from dataclasses import dataclass, field

from adjoin.course.results import NOT_ATTEMPTED, PASSED

KITS_OWN = "the kit's own function"


@dataclass(frozen=True)
class Mark:
    """The verdict on one exercise. `html` is the feedback, and `place` where the answer stands.

    `is_model` is for the model answer word for word, and `borrows` names a function of the kit's
    that does part of the work.
    """

    exercise: str
    status: str = NOT_ATTEMPTED
    mistake: str | None = None
    html: str = ""
    place: str = ""
    is_model: bool = False
    borrows: str | None = None

    @property
    def points(self) -> int:
        return int(self.status == PASSED)


@dataclass
class Sheet:
    """One submission's marks by exercise, and sentences on whatever went wrong with it."""

    name: str
    marks: dict[str, Mark]
    notes: list[str] = field(default_factory=list)

    @property
    def total(self) -> int:
        return sum(mark.points for mark in self.marks.values())

    def note(self, sentence: str) -> None:
        if sentence not in self.notes:
            self.notes.append(sentence)
