"""What marking finds: plain data that can pass between processes, and its text in a CSV."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from adjoin.course.checker.borrowing import KITS_OWN
from adjoin.course.checker.results import FAILED, NOT_ATTEMPTED, PASSED, Result

UNMARKED = "unmarked"  # The status of an exercise that could not be marked, which is not a 0.
MOST_NOTES = 8

_MONTH = (
    "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|t?(em|o)?ber|t)?"
)
_FORMULA = re.compile(r"\s*[-=+@'\t\r＝＋－＠]")  # noqa: RUF001 - the wide forms start one too
_VALUE = re.compile(rf"(?i)\s*(true|false)\s*|(?=.*\d)([-\d\s.,:/%$€£()+e]|[ap]m|{_MONTH})+")


@dataclass(frozen=True)
class Mark:
    """The verdict on one exercise, which earns a `share` of what the exercise is `worth`.

    `html` and `text` are the feedback, and `place` is where the answer stands. `findings` pairs
    each finding with its kind. `is_model` is for the model answer word for word, and `stopped` is
    why a call was cut short. `excused` names the earlier answers that the model's replaced for the
    share. `hidden_html` and `hidden_text` show a hidden input that failed, to the teacher alone.
    `source` is the definition that was judged.
    """

    exercise: str
    status: str = NOT_ATTEMPTED
    share: float = 0
    worth: float = 1
    mistake: str | None = None
    html: str = ""
    text: str = ""
    place: str = ""
    findings: Sequence[Sequence[str]] = ()
    is_model: bool = False
    stopped: str | None = None
    excused: Sequence[str] = ()
    hidden_html: str = ""
    hidden_text: str = ""
    source: str = ""

    @property
    def passed(self) -> bool:
        return self.status == PASSED

    @property
    def points(self) -> float:
        return self.share * self.worth


def mark_from(result: Result, place: str) -> Mark:
    findings = [each for part in [result, *result.parts] for each in part.findings]
    parts = result.parts or [result]
    return Mark(
        result.name,
        result.status,
        sum(map(bool, parts)) / len(parts),
        mistake=result.mistake,
        html="" if result else result.html,
        # The footer of a pass points to `solution`, which a course may have switched off.
        text=repr(replace(result, footer="") if result else result),
        place=place,
        findings=[(str(finding), finding.kind) for finding in findings],
        stopped=result.stopped,
    )


def read_mark(fields: Any) -> Mark | None:
    """The mark that a worker sent, or None if these are not the fields of one."""
    with suppress(TypeError, ValueError):
        mark = Mark(**fields)
        texts = [mark.exercise, mark.html, mark.text, mark.place, *mark.excused]
        texts += [mark.mistake or "", mark.stopped or ""]
        texts += [text for sentence, kind in mark.findings for text in (sentence, kind)]
        is_valid = mark.status in (PASSED, FAILED, NOT_ATTEMPTED) and 0 <= mark.share <= 1
        if is_valid and all(isinstance(text, str) for text in texts):
            return replace(mark, hidden_html="", hidden_text="", source="")
    return None


@dataclass
class Sheet:
    """One submission's marks by exercise, and sentences on whatever went wrong with it.

    If it `is_unreadable`, no answer could be found because its files could not be read.
    """

    name: str
    marks: dict[str, Mark]
    notes: list[str] = field(default_factory=list)
    id: str = ""
    late: bool | None = None
    service: str | None = None
    is_unreadable: bool = False

    @property
    def is_complete(self) -> bool:
        """Whether every exercise could be marked. If not, the sheet has no total and no points."""
        return all(mark.status != UNMARKED for mark in self.marks.values())

    @property
    def has_answers(self) -> bool:
        return any(mark.status != NOT_ATTEMPTED for mark in self.marks.values())

    def replaces(self, earlier_points: float | None) -> bool:
        """Work with no mark, or with no answer at all, does not take earlier points away."""
        return (self.is_complete and self.has_answers) or not earlier_points

    @property
    def total(self) -> int:
        return sum(mark.passed for mark in self.marks.values())

    @property
    def points(self) -> float:
        return rounded(sum(mark.points for mark in self.marks.values()))

    @property
    def worth(self) -> float:
        return rounded(sum(mark.worth for mark in self.marks.values()))

    def without_feedback(self) -> "Sheet":
        """A copy to keep. With a whole class's feedback, memory would grow."""
        marks = {n: replace(mark, html="", text="", source="") for n, mark in self.marks.items()}
        return replace(self, marks=marks)

    def leave_unmarked(self) -> None:
        self.marks = {n: Mark(n, UNMARKED, worth=mark.worth) for n, mark in self.marks.items()}

    def note(self, sentence: str) -> None:
        if sentence not in self.notes:
            self.notes.append(sentence)

    def record(self, mark: Mark) -> None:
        """Of several files' marks keep the best, or else the first that is the student's own."""

        def rank(each: Mark) -> tuple[float, ...]:
            kinds = each.status == FAILED, bool(each.hidden_text), each.mistake != KITS_OWN
            return each.passed, each.status == UNMARKED, each.share, *kinds

        earlier = self.marks[mark.exercise]
        self.marks[mark.exercise] = max(earlier, replace(mark, worth=earlier.worth), key=rank)


def rounded(points: float) -> float:
    """To hundredths, and whole if it can be.

    >>> rounded(38.0), rounded(2 / 3)
    (38, 0.67)
    """
    points = round(points, 2)
    return int(points) if points == int(points) else points


def as_text(words: str) -> str:
    """The words, behind an apostrophe if a spreadsheet would take them for a formula or a value.

    >>> [as_text(name) for name in ["Ada", "=1+1", "007", "March 1"]]
    ['Ada', "'=1+1", "'007", "'March 1"]
    """
    return f"'{words}" if _FORMULA.match(words) or _VALUE.fullmatch(words) else words


def as_id(id_: str) -> str:
    """A number that a spreadsheet keeps whole may stay one, so that it can be looked up."""
    return id_ if re.fullmatch(r"[1-9]\d{,10}", id_) else as_text(id_)


def summary(notes: Sequence[str]) -> str:
    """The first few notes on one line."""
    more = [f"And {len(notes) - MOST_NOTES} more."] if len(notes) > MOST_NOTES else []
    return " ".join(" ".join([*notes[:MOST_NOTES], *more]).split())
