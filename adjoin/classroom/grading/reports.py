"""The report: a class page, and a feedback page for each submission. `templates` lays them out."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, count
from pathlib import Path
from statistics import mean, median
from urllib.parse import quote

from adjoin.classroom.grading.marks import UNMARKED, Mark, Sheet, rounded, summary
from adjoin.classroom.handed_in.submissions import Submission, portable
from adjoin.classroom.outputs import PAGE, check_page, check_writable, is_generated
from adjoin.classroom.pages import Pages
from adjoin.course.cards import TONES
from adjoin.course.catalogue import EXERCISES
from adjoin.course.checker.borrowing import KITS_OWN
from adjoin.course.checker.results import FAILED, NOT_ATTEMPTED, PASSED
from adjoin.course.lessons.outline import current_course
from adjoin.files.disk import save_bytes

FEEDBACK = "feedback"
LONGEST_LIST = 12
MOST_COLUMNS = 16

PAGES = Pages("grading", "grade")
PAGES.environment.filters.update(rounded=rounded, summary=summary)
PAGES.environment.globals.update(PASSED=PASSED, FAILED=FAILED, NOT_ATTEMPTED=NOT_ATTEMPTED)
PAGES.environment.globals.update(UNMARKED=UNMARKED, TONES=TONES, LONGEST_LIST=LONGEST_LIST)


class Report:
    """Pages are written as the marks come in."""

    def __init__(
        self, folder: Path, exercises: Sequence[str], submissions: Sequence[Submission]
    ) -> None:
        self.folder = folder
        self.exercises = exercises
        self._files: dict[Submission, str] = {}
        namesakes = Counter(submission.name for submission in submissions)
        taken: set[str] = set()  # Without regard to case, as on Windows and macOS.
        for submission in submissions:
            is_shared = submission.id and namesakes[submission.name] > 1
            stem = portable(f"{submission.name} {submission.id}" if is_shared else submission.name)
            names = chain([f"{stem}.html"], (f"{stem} ({number}).html" for number in count(2)))
            self._files[submission] = next(name for name in names if name.casefold() not in taken)
            taken.add(self._files[submission].casefold())
        for name in self._files.values():
            check_page(folder / FEEDBACK / name, PAGES.generator)
        check_writable(folder / PAGE)
        check_writable(folder / FEEDBACK / self._files[submissions[0]])

    def write_feedback(self, submission: Submission, sheet: Sheet) -> None:
        save_bytes(feedback_page(sheet).encode(), self.folder / FEEDBACK / self._files[submission])

    def write_class_page(self, sheets: Mapping[Submission, Sheet], reading: str) -> None:
        """It also removes the pages of students who were in an earlier report, and are gone."""
        linked = {f"{FEEDBACK}/{quote(self._files[each])}": sheet for each, sheet in sheets.items()}
        save_bytes(class_page(self.exercises, linked, reading).encode(), self.folder / PAGE)
        # A name may come back from the disk with other capitals, so files are compared instead.
        pages = self.folder / FEEDBACK
        current = {(pages / name).stat().st_ino for name in self._files.values()}
        for page in pages.glob("*.html"):
            if is_generated(page, PAGES.generator) and page.stat().st_ino not in current:
                page.unlink()


def feedback_page(sheet: Sheet) -> str:
    statuses = Counter(mark.status for mark in sheet.marks.values())
    lessons = by_lesson(sheet.marks)
    return PAGES.render("feedback.html", sheet=sheet, lessons=lessons, statuses=statuses)


def class_page(exercises: Sequence[str], sheets: Mapping[str, Sheet], reading: str) -> str:
    """`sheets` has each submission under the address of its feedback page."""
    totals = [sheet.total for sheet in sheets.values() if sheet.is_complete]
    points = [sheet.points for sheet in sheets.values() if sheet.is_complete] or [0]
    marks = [mark for sheet in sheets.values() for mark in sheet.marks.values()]
    failures = [mark for mark in marks if mark.status == FAILED]
    return PAGES.render(
        "class.html",
        sheets=sheets,
        lessons=by_lesson(exercises),
        reading=reading,
        most=next(iter(sheets.values())).worth,
        mean=mean(points),
        median=median(points),
        statuses=Counter((mark.exercise, mark.status) for mark in marks),
        models=Counter(mark.exercise for mark in marks if mark.is_model),
        failures=len(failures),
        mistakes=Counter((mark.mistake, mark.exercise) for mark in failures if mark.mistake),
        advice=_advice,
        findings=Counter(key for mark in marks for key in _findings(mark)),
        examples={key: said for mark in reversed(marks) for key, said in _findings(mark).items()},
        spread=dict(_spread(totals, len(exercises))),
        flags=list(_flags(sheets)),
        hidden=[
            (at, m) for at, sheet in sheets.items() for m in sheet.marks.values() if m.hidden_html
        ],
    )


def by_lesson(exercises: Iterable[str]) -> dict[str, list[str]]:
    """The exercises under their lessons' titles.

    >>> by_lesson(["findSolutions", "showSolutions"])
    {'3. Scanning lines': ['findSolutions', 'showSolutions']}
    """
    lessons: dict[str, list[str]] = {}
    for name in exercises:
        lessons.setdefault(current_course().heading_of(EXERCISES[name].lesson), []).append(name)
    return lessons


def _findings(mark: Mark) -> dict[tuple[str, str], str]:
    """Its findings by kind and exercise. Those without a kind say what an answer gets right."""
    return {(kind, mark.exercise): sentence for sentence, kind in mark.findings if kind}


def _advice(mistake: str, exercise: str) -> str:
    return next((each.message for each in EXERCISES[exercise].mistakes if each.name == mistake), "")


def _spread(totals: Sequence[int], most: int) -> Iterator[tuple[str, int]]:
    """Each range of totals, and how many fall in it."""
    width = most // MOST_COLUMNS + 1
    for low in range(0, most + 1, width):
        high = min(most, low + width - 1)
        yield f"{low}–{high}" if high > low else str(low), sum(low <= n <= high for n in totals)


def _flags(sheets: Mapping[str, Sheet]) -> Iterator[tuple[str, str, str]]:
    """The address, copies and loans of those whose work is the kit's, the most such work first."""

    def size(sheet: Sheet) -> int:
        flagged = (m for m in sheet.marks.values() if m.is_model or _loan(m))
        return sum(len(EXERCISES[mark.exercise].source) for mark in flagged)

    for address, sheet in sorted(sheets.items(), key=lambda item: -size(item[1])):
        copies = " ".join(f"`{mark.exercise}`" for mark in sheet.marks.values() if mark.is_model)
        loans = ", ".join(filter(None, map(_loan, sheet.marks.values())))
        if copies or loans:
            yield address, copies, loans


def _loan(mark: Mark) -> str | None:
    return f"`{mark.exercise}`" if mark.mistake == KITS_OWN else None
