"""A report's folder. It keeps what marking found, so that any later run can write every page."""

import json
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from itertools import chain, count
from pathlib import Path
from urllib.parse import quote

from adjoin.classroom.grading.marks import Mark, Sheet
from adjoin.classroom.outputs import PAGE, check_page, check_writable
from adjoin.classroom.publishing.wheels import zipped
from adjoin.classroom.results.grades import Grade, Who, grade_of, is_same_student
from adjoin.classroom.results.reports import PAGES, class_page, feedback_page
from adjoin.classroom.results.work import HandedOut, Work
from adjoin.classroom.submissions.files import Submission, portable_name
from adjoin.classroom.submissions.programs import Program
from adjoin.classroom.submissions.services import CANVAS, MOODLE
from adjoin.course.courses import Course
from adjoin.files.disk import save_bytes
from adjoin.words import join_words

FEEDBACK, CODE, DATA, UPLOAD = "feedback", "code", "adjoin_data", "feedback.zip"


@dataclass(frozen=True)
class Details:
    """All that one student's page shows, and the page's name in the service's upload."""

    sheet: Sheet
    work: Work
    upload_name: str
    grade: Grade

    def as_bytes(self) -> bytes:
        return json.dumps({"format": 1, **asdict(self)}).encode()


def _read(path: Path) -> Details | None:
    """None if the file is damaged. The student then has no details until they are marked again."""
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
        facts = json.loads(path.read_bytes())
        marks = {name: Mark(**fields) for name, fields in facts["sheet"]["marks"].items()}
        sheet = Sheet(**facts["sheet"] | {"marks": marks})
        return Details(sheet, Work(**facts["work"]), facts["upload_name"], Grade(**facts["grade"]))
    return None


class Report:
    """New details wait in the `scratch` folder, so a run that is stopped changes nothing.

    A student's files have one stem in all of the report's folders.
    """

    def __init__(
        self, folder: Path, exercises: Sequence[str], scratch: Path, course: Course
    ) -> None:
        self.folder, self._exercises, self._scratch = folder, exercises, scratch
        self._course, self._handed_out = course, HandedOut(course)
        self._stems: dict[Who, str] = {}
        self._stored: dict[str, Grade] = {}
        self._earned: dict[str, float] = {}
        for path in (folder / CODE, folder / UPLOAD):
            if path.exists() and not (folder / DATA).is_dir():
                raise ValueError(f"The report would change {path}. Give it a folder of its own.")
        for path in sorted(folder.glob(f"{DATA}/*.json")):
            if details := _read(path):
                if set(details.sheet.marks) != set(exercises):
                    raise ValueError(
                        f"{folder} holds a report on other exercises, and is left as it is. Give "
                        "--report a new folder."
                    )
                self._stored[path.stem] = details.grade
                self._earned[path.stem] = details.sheet.points * details.sheet.is_complete

    @property
    def grades(self) -> list[Grade]:
        """Those that its pages show now."""
        return list(self._stored.values())

    def expect(self, submissions: Sequence[Submission], others: Sequence[Grade]) -> None:
        """Name these students' files, and see that they can be written."""
        new = [(each.name, each.id) for each in submissions]
        everyone = {*new, *((each.name, each.id) for each in others)}
        namesakes = Counter(name for name, _ in everyone)
        taken = set(map(_key, self._stored))
        for who in new:
            if (stem := self._stored_stem(who)) is None or stem in self._stems.values():
                first = portable_name(" ".join(who) if who[1] and namesakes[who[0]] > 1 else who[0])
                stems = chain([first], (f"{first} ({number})" for number in count(2)))
                stem = next(each for each in stems if _key(each) not in taken)
            self._stems[who] = stem
            taken.add(_key(stem))
            check_page(self._page(stem), PAGES.generator)
        check_writable(self.folder / PAGE)
        check_writable(self._page(self._stems[new[0]]))

    def _stored_stem(self, who: Who) -> str | None:
        stored = self._stored.items()
        return next((at for at, each in stored if is_same_student(who, (each.name, each.id))), None)

    def _page(self, stem: str) -> Path:
        return self.folder / FEEDBACK / f"{stem}.html"

    def add(self, submission: Submission, sheet: Sheet, programs: Sequence[Program]) -> None:
        stem = self._stems[submission.name, submission.id]
        if sheet.replaces(self._earned.get(stem)):
            work = self._handed_out.work_in(programs)
            details = Details(sheet, work, submission.feedback_name, Grade(sheet.name, sheet.id))
            (self._scratch / f"{stem}.json").write_bytes(details.as_bytes())

    def write(self, grades: Sequence[Grade], reading: str) -> Iterator[str]:
        """Write the page of everybody who has one of these grades. No page is ever removed."""
        for name in (DATA, CODE):
            (self.folder / name).mkdir(exist_ok=True)
        students, uploads, left_out, disagreeing = {}, {}, [], {}
        waiting = list(grades)
        for stem in sorted({*self._stems.values(), *self._stored}, key=str.casefold):
            new, kept = (folder / f"{stem}.json" for folder in (self._scratch, self.folder / DATA))
            details = _read(new if new.exists() else kept)
            grade = details and grade_of((details.sheet.name, details.sheet.id), waiting)
            if not (details and grade):
                continue
            if not grade.agrees_with(details.sheet):
                disagreeing[self._address(stem) or stem] = grade.name
                continue
            waiting.remove(grade)
            if new.exists() or grade != details.grade or not self._page(stem).exists():
                self._write_files(stem, replace(details, grade=grade))
            if details.upload_name:
                uploads[details.upload_name] = self._page(stem).read_bytes()
            elif grade.service in (CANVAS, MOODLE):
                left_out.append(grade.name)
            students[self._address(stem)] = details.sheet.without_feedback(), grade
        taken = {*students, *disagreeing}
        others = [(each, self._address(portable_name(each.name), taken)) for each in waiting]
        page = class_page(self._course, self._exercises, students, others, reading)
        save_bytes(page.encode(), self.folder / PAGE)
        yield f"Report: {self.folder / PAGE}"
        if disagreeing:
            yield (
                "The marks and the report come from different markings of "
                f"{join_words(disagreeing.values())}, so the report shows only the points. For a "
                "new feedback page, mark that work again with both --csv and --report."
            )
        if uploads or (self.folder / UPLOAD).exists():
            save_bytes(zipped(uploads), self.folder / UPLOAD)
            yield f"Feedback to upload: {self.folder / UPLOAD}"
            if left_out := left_out + [each.name for each in waiting]:
                yield f"It has no page for {join_words(left_out)}."

    def _address(self, stem: str, taken: Container[str] = ()) -> str:
        address = f"{FEEDBACK}/{quote(stem)}.html"
        return address if self._page(stem).exists() and address not in taken else ""

    def _write_files(self, stem: str, details: Details) -> None:
        page = feedback_page(self._course, details.sheet, details.grade, details.work)
        save_bytes(page.encode(), self._page(stem))
        program = self.folder / CODE / f"{stem.removesuffix('.py')}.py"
        program.write_bytes(details.work.as_program().encode(errors="replace"))
        save_bytes(details.as_bytes(), self.folder / DATA / f"{stem}.json")


def _key(stem: str) -> str:
    """Capitals make no difference on Windows or macOS, and ann and ann.py would share ann.py."""
    return stem.removesuffix(".py").casefold()
