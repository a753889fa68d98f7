"""Rendering the class's page and each student's feedback page, from the files in `templates/`."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from statistics import mean, median

from adjoin.classroom.grading.marks import UNMARKED, Mark, Sheet, join_notes, round_points
from adjoin.classroom.pages import PageRenderer
from adjoin.classroom.results.student_grade import Grade
from adjoin.classroom.results.student_work import StudentWork
from adjoin.course.cards import TONES
from adjoin.course.checker.borrowing import KITS_OWN
from adjoin.course.checker.results import FAILED, NOT_ATTEMPTED, PASSED
from adjoin.course.courses import Course
from adjoin.pictures.prose import code_block

MAX_LIST_LENGTH = 12
MAX_HISTOGRAM_BARS = 16
MAX_CHARACTERS_SHOWN = 50_000  # Of one cell or script.

PAGES = PageRenderer("results", "grade")
PAGES.environment.filters.update(rounded=round_points, summary=join_notes, code_block=code_block)
PAGES.environment.globals.update(PASSED=PASSED, FAILED=FAILED, NOT_ATTEMPTED=NOT_ATTEMPTED)
PAGES.environment.globals.update(UNMARKED=UNMARKED, TONES=TONES, MAX_LIST_LENGTH=MAX_LIST_LENGTH)
PAGES.environment.globals.update(MAX_CHARACTERS_SHOWN=MAX_CHARACTERS_SHOWN)


def render_feedback_page(course: Course, sheet: Sheet, grade: Grade, work: StudentWork) -> str:
    """Return the HTML of a student's page, which shows each verdict beside the answer's code."""
    answers = {name: work.code.get(mark.place, mark.source) for name, mark in sheet.marks.items()}
    shown = answers.values()
    return PAGES.render(
        "feedback.html",
        sheet=sheet,
        grade=grade,
        lessons=group_by_lesson(sheet.marks, course),
        statuses=Counter(mark.status for mark in sheet.marks.values()),
        answers=answers,
        written=work.written,
        other_code={place: code for place, code in work.code.items() if code not in shown},
    )


def render_class_page(
    course: Course,
    exercises: Sequence[str],
    students: Mapping[str, tuple[Sheet, Grade]],
    others: Sequence[tuple[Grade, str]],
    download_kind: str,
) -> str:
    """Return the HTML of the teacher's page about the whole class.

    The keys of `students` are the URLs of their pages. `others` are the grades for which the report
    has no details, each with a page's URL or "". `download_kind` says how the download was read.
    """
    sheets = {url: sheet for url, (sheet, _) in students.items()}
    grades = {url: grade for url, (_, grade) in students.items()}
    totals = [sheet.total for sheet in sheets.values() if sheet.is_complete]
    finals = (each.final for each in [*grades.values(), *(grade for grade, _ in others)])
    points = [each for each in finals if each is not None]
    marks = [mark for sheet in sheets.values() for mark in sheet.marks.values()]
    failures = [mark for mark in marks if mark.status == FAILED]
    hidden_failures = [
        (url, mark)
        for url, sheet in sheets.items()
        for mark in sheet.marks.values()
        if mark.hidden_html
    ]
    return PAGES.render(
        "class.html",
        sheets=sheets,
        grades=grades,
        others=others,
        lessons=group_by_lesson(exercises, course),
        download_kind=download_kind,
        maximum=max((sheet.worth for sheet in sheets.values()), default=0),
        points=points,
        mean=mean(points or [0]),
        median=median(points or [0]),
        statuses=Counter((mark.exercise, mark.status) for mark in marks),
        models=Counter(mark.exercise for mark in marks if mark.is_model),
        failures=len(failures),
        mistakes=Counter((mark.mistake, mark.exercise) for mark in failures if mark.mistake),
        advice=partial(_mistake_message, course),
        findings=Counter(key for mark in marks for key in _findings(mark)),
        examples={key: text for mark in reversed(marks) for key, text in _findings(mark).items()},
        histogram=dict(_histogram(totals, len(exercises))),
        flagged=_flagged_students(sheets, course),
        hidden_failures=hidden_failures,
    )


def group_by_lesson(exercises: Iterable[str], course: Course) -> dict[str, list[str]]:
    """Group the names of exercises by the titles of their lessons.

    >>> group_by_lesson(["findSolutions", "showSolutions"], Course())
    {'3. Scanning lines': ['findSolutions', 'showSolutions']}
    """
    lessons: dict[str, list[str]] = {}
    for name in exercises:
        lessons.setdefault(course.heading_of(course.exercises[name].lesson), []).append(name)
    return lessons


def _findings(mark: Mark) -> dict[tuple[str, str], str]:
    """Return a mark's findings by (kind, exercise), except those on what the answer gets right."""
    return {(kind, mark.exercise): sentence for sentence, kind in mark.findings if kind}


def _mistake_message(course: Course, mistake: str, exercise: str) -> str:
    return next(
        (each.full_message for each in course.exercises[exercise].mistakes if each.name == mistake),
        "",
    )


def _histogram(totals: Sequence[int], maximum: int) -> Iterator[tuple[str, int]]:
    """Divide 0 to `maximum` into ranges, and yield each range's label and number of totals."""
    width = maximum // MAX_HISTOGRAM_BARS + 1
    for low in range(0, maximum + 1, width):
        high = min(maximum, low + width - 1)
        yield f"{low}–{high}" if high > low else str(low), sum(low <= n <= high for n in totals)


def _flagged_students(
    sheets: Mapping[str, Sheet], course: Course
) -> list[tuple[str, list[str], list[str]]]:
    """List the students with answers that equal the model answer, or that only call the kit.

    Each has the URL of their page and the names of those two kinds of answers. The student with the
    most such code comes first.
    """
    flagged, sizes = [], {}
    for url, sheet in sheets.items():
        copied = [name for name, mark in sheet.marks.items() if mark.is_model]
        borrowed = [name for name, mark in sheet.marks.items() if mark.mistake == KITS_OWN]
        if names := {*copied, *borrowed}:
            flagged.append((url, copied, borrowed))
            sizes[url] = sum(len(course.exercises[name].source) for name in names)
    return sorted(flagged, key=lambda student: -sizes[student[0]])
