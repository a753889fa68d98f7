"""The report's pages: the class's, and each student's feedback. `templates` lays them out."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from statistics import mean, median

from adjoin.classroom.grading.marks import UNMARKED, Mark, Sheet, rounded, summary
from adjoin.classroom.pages import Pages
from adjoin.classroom.results.grades import Grade
from adjoin.classroom.results.work import Work
from adjoin.course.cards import TONES
from adjoin.course.checker.borrowing import KITS_OWN
from adjoin.course.checker.results import FAILED, NOT_ATTEMPTED, PASSED
from adjoin.course.courses import Course
from adjoin.pictures.prose import code_block

LONGEST_LIST = 12
MOST_COLUMNS = 16
LONGEST_SHOWN = 50_000  # characters of one cell or script

PAGES = Pages("results", "grade")
PAGES.environment.filters.update(rounded=rounded, summary=summary, code_block=code_block)
PAGES.environment.globals.update(PASSED=PASSED, FAILED=FAILED, NOT_ATTEMPTED=NOT_ATTEMPTED)
PAGES.environment.globals.update(UNMARKED=UNMARKED, TONES=TONES, LONGEST_LIST=LONGEST_LIST)
PAGES.environment.globals.update(LONGEST_SHOWN=LONGEST_SHOWN)


def feedback_page(course: Course, sheet: Sheet, grade: Grade, work: Work) -> str:
    """Each verdict has its answer's cell beside it, or from a script the definition alone."""
    answers = {name: work.code.get(mark.place, mark.source) for name, mark in sheet.marks.items()}
    return PAGES.render(
        "feedback.html",
        sheet=sheet,
        grade=grade,
        lessons=by_lesson(sheet.marks, course),
        statuses=Counter(mark.status for mark in sheet.marks.values()),
        answers=answers,
        written=work.written,
        other_code={at: each for at, each in work.code.items() if each not in answers.values()},
    )


def class_page(
    course: Course,
    exercises: Sequence[str],
    students: Mapping[str, tuple[Sheet, Grade]],
    others: Sequence[tuple[Grade, str]],
    reading: str,
) -> str:
    """`students` has each under the address of their page.

    `others` are the grades of which the report has no details, each with its page's address or "".
    """
    sheets = {address: sheet for address, (sheet, _) in students.items()}
    grades = {address: grade for address, (_, grade) in students.items()}
    totals = [sheet.total for sheet in sheets.values() if sheet.is_complete]
    finals = (each.final for each in [*grades.values(), *(grade for grade, _ in others)])
    points = [each for each in finals if each is not None]
    marks = [mark for sheet in sheets.values() for mark in sheet.marks.values()]
    failures = [mark for mark in marks if mark.status == FAILED]
    return PAGES.render(
        "class.html",
        sheets=sheets,
        grades=grades,
        others=others,
        lessons=by_lesson(exercises, course),
        reading=reading,
        most=max((sheet.worth for sheet in sheets.values()), default=0),
        points=points,
        mean=mean(points or [0]),
        median=median(points or [0]),
        statuses=Counter((mark.exercise, mark.status) for mark in marks),
        models=Counter(mark.exercise for mark in marks if mark.is_model),
        failures=len(failures),
        mistakes=Counter((mark.mistake, mark.exercise) for mark in failures if mark.mistake),
        advice=partial(_advice, course),
        findings=Counter(key for mark in marks for key in _findings(mark)),
        examples={key: said for mark in reversed(marks) for key, said in _findings(mark).items()},
        spread=dict(_spread(totals, len(exercises))),
        flags=list(_flags(sheets, course)),
        hidden=[
            (at, m) for at, sheet in sheets.items() for m in sheet.marks.values() if m.hidden_html
        ],
    )


def by_lesson(exercises: Iterable[str], course: Course) -> dict[str, list[str]]:
    """The exercises under their lessons' titles.

    >>> by_lesson(["findSolutions", "showSolutions"], Course())
    {'3. Scanning lines': ['findSolutions', 'showSolutions']}
    """
    lessons: dict[str, list[str]] = {}
    for name in exercises:
        lessons.setdefault(course.heading_of(course.exercises[name].lesson), []).append(name)
    return lessons


def _findings(mark: Mark) -> dict[tuple[str, str], str]:
    """Its findings by kind and exercise. Those without a kind say what an answer gets right."""
    return {(kind, mark.exercise): sentence for sentence, kind in mark.findings if kind}


def _advice(course: Course, mistake: str, exercise: str) -> str:
    return next(
        (each.message for each in course.exercises[exercise].mistakes if each.name == mistake), ""
    )


def _spread(totals: Sequence[int], most: int) -> Iterator[tuple[str, int]]:
    """Each range of totals, and how many fall in it."""
    width = most // MOST_COLUMNS + 1
    for low in range(0, most + 1, width):
        high = min(most, low + width - 1)
        yield f"{low}–{high}" if high > low else str(low), sum(low <= n <= high for n in totals)


def _flags(sheets: Mapping[str, Sheet], course: Course) -> Iterator[tuple[str, str, str]]:
    """The address, copies and loans of those whose work is the kit's, the most such work first."""

    def size(sheet: Sheet) -> int:
        flagged = (m for m in sheet.marks.values() if m.is_model or _loan(m))
        return sum(len(course.exercises[mark.exercise].source) for mark in flagged)

    for address, sheet in sorted(sheets.items(), key=lambda item: -size(item[1])):
        copies = " ".join(f"`{mark.exercise}`" for mark in sheet.marks.values() if mark.is_model)
        loans = ", ".join(filter(None, map(_loan, sheet.marks.values())))
        if copies or loans:
            yield address, copies, loans


def _loan(mark: Mark) -> str | None:
    return f"`{mark.exercise}`" if mark.mistake == KITS_OWN else None
