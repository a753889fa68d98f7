"""The folder of a report. It stores the results as JSON, so a later run can rewrite every page."""

import json
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from itertools import chain, count
from pathlib import Path
from urllib.parse import quote

from adjoin.classroom.grading.marks import Mark, Sheet
from adjoin.classroom.outputs import INDEX_PAGE, check_page, check_writable
from adjoin.classroom.publishing.wheels import zipped
from adjoin.classroom.results.report_pages import PAGES, render_class_page, render_feedback_page
from adjoin.classroom.results.student_grade import Grade, NameAndId, find_grade, is_same_student
from adjoin.classroom.results.student_work import HandedOutCells, StudentWork
from adjoin.classroom.submissions.files import Submission, portable_name
from adjoin.classroom.submissions.programs import SubmittedFile
from adjoin.classroom.submissions.services import CANVAS, MOODLE
from adjoin.course.courses import Course
from adjoin.files.disk import save_bytes
from adjoin.words import join_words

FEEDBACK, CODE, DATA = "feedback", "code", "adjoin_data"  # The subfolders.
UPLOAD = "feedback.zip"


@dataclass(frozen=True)
class PageData:
    """Everything that a student's feedback page shows, and the page's name in `feedback.zip`."""

    sheet: Sheet
    work: StudentWork
    upload_name: str
    grade: Grade

    def as_bytes(self) -> bytes:
        return json.dumps({"format": 1, **asdict(self)}).encode()


def _read_page_data(path: Path) -> PageData | None:
    """Read a student's stored results. Return None if the file is missing or damaged."""
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
        stored = json.loads(path.read_bytes())
        marks = {name: Mark(**fields) for name, fields in stored["sheet"]["marks"].items()}
        sheet = Sheet(**stored["sheet"] | {"marks": marks})
        work, grade = StudentWork(**stored["work"]), Grade(**stored["grade"])
        return PageData(sheet, work, stored["upload_name"], grade)
    return None


class ReportFolder:
    """Writes a report to `folder`. Call `prepare`, then `add` for each student, and then `write`.

    New results wait in the `scratch` folder, so a run that is stopped changes nothing. A student's
    files have the same stem (the name without its suffix) in every subfolder.
    """

    def __init__(
        self, folder: Path, exercises: Sequence[str], scratch: Path, course: Course
    ) -> None:
        self.folder, self._exercises, self._scratch = folder, exercises, scratch
        self._course, self._handed_out = course, HandedOutCells(course)
        self._stems: dict[NameAndId, str] = {}
        self._stored: dict[str, Grade] = {}
        self._earned: dict[str, float] = {}
        for path in (folder / CODE, folder / UPLOAD):
            if path.exists() and not (folder / DATA).is_dir():
                raise ValueError(f"The report would change {path}. Give it a folder of its own.")
        for path in sorted(folder.glob(f"{DATA}/*.json")):
            if data := _read_page_data(path):
                if set(data.sheet.marks) != set(exercises):
                    raise ValueError(
                        f"{folder} contains a report on other exercises, and is left as it is. "
                        "Give --report a new folder."
                    )
                self._stored[path.stem] = data.grade
                if data.sheet.is_complete:
                    self._earned[path.stem] = data.sheet.points

    @property
    def grades(self) -> list[Grade]:
        """The grades that the pages showed before this run."""
        return list(self._stored.values())

    def prepare(self, submissions: Sequence[Submission], others: Sequence[Grade]) -> None:
        """Choose a file name for each submission, and check that the files can be written.

        The file name includes the id if another submission, or one of `others`, has the same name.
        """
        students = [(each.name, each.id) for each in submissions]
        everyone = {*students, *((each.name, each.id) for each in others)}
        name_counts = Counter(name for name, _ in everyone)
        taken = set(map(_stem_key, self._stored))
        for name, id_ in students:
            stem = self._stored_stem((name, id_))
            if stem is None or stem in self._stems.values():
                first = portable_name(f"{name} {id_}" if id_ and name_counts[name] > 1 else name)
                stems = chain([first], (f"{first} ({number})" for number in count(2)))
                stem = next(each for each in stems if _stem_key(each) not in taken)
            self._stems[name, id_] = stem
            taken.add(_stem_key(stem))
            check_page(self._page_path(stem), PAGES.generator)
        check_writable(self.folder / INDEX_PAGE)
        check_writable(self._page_path(self._stems[students[0]]))

    def _stored_stem(self, student: NameAndId) -> str | None:
        for stem, grade in self._stored.items():
            if is_same_student(student, (grade.name, grade.id)):
                return stem
        return None

    def _page_path(self, stem: str) -> Path:
        return self.folder / FEEDBACK / f"{stem}.html"

    def add(self, submission: Submission, sheet: Sheet, programs: Sequence[SubmittedFile]) -> None:
        """Store a student's new results for `write`, unless their earlier results should stay."""
        stem = self._stems[submission.name, submission.id]
        if sheet.should_replace(self._earned.get(stem)):
            work = self._handed_out.find_student_work(programs)
            data = PageData(sheet, work, submission.feedback_name, Grade(sheet.name, sheet.id))
            (self._scratch / f"{stem}.json").write_bytes(data.as_bytes())

    def write(self, grades: Sequence[Grade], download_kind: str) -> Iterator[str]:
        """Write the pages for these grades, and yield messages for the teacher. Delete no page."""
        for name in (DATA, CODE):
            (self.folder / name).mkdir(exist_ok=True)
        students, uploads, left_out, disagreeing = {}, {}, [], {}
        without_page = list(grades)
        for stem in sorted({*self._stems.values(), *self._stored}, key=str.casefold):
            new, old = self._scratch / f"{stem}.json", self.folder / DATA / f"{stem}.json"
            data = _read_page_data(new if new.exists() else old)
            grade = data and find_grade((data.sheet.name, data.sheet.id), without_page)
            if not (data and grade):
                continue
            if not grade.agrees_with(data.sheet):
                disagreeing[self._page_url(stem) or stem] = grade.name
                continue
            without_page.remove(grade)
            if new.exists() or grade != data.grade or not self._page_path(stem).exists():
                self._write_files(stem, replace(data, grade=grade))
            if data.upload_name:
                uploads[data.upload_name] = self._page_path(stem).read_bytes()
            elif grade.service in (CANVAS, MOODLE):
                left_out.append(grade.name)
            students[self._page_url(stem)] = data.sheet.without_feedback(), grade
        taken = {*students, *disagreeing}
        others = [(each, self._page_url(portable_name(each.name), taken)) for each in without_page]
        page = render_class_page(self._course, self._exercises, students, others, download_kind)
        save_bytes(page.encode(), self.folder / INDEX_PAGE)
        yield f"Report: {self.folder / INDEX_PAGE}"
        if disagreeing:
            yield (
                "The marks and the report have different results for "
                f"{join_words(disagreeing.values())}, so the report shows only the points. For a "
                "new feedback page, mark that work again with both --csv and --report."
            )
        if uploads or (self.folder / UPLOAD).exists():
            save_bytes(zipped(uploads), self.folder / UPLOAD)
            yield f"Feedback to upload: {self.folder / UPLOAD}"
            if left_out := left_out + [each.name for each in without_page]:
                yield f"That zip file has no page for {join_words(left_out)}."

    def _page_url(self, stem: str, taken: Container[str] = ()) -> str:
        """Return the relative URL of a feedback page, or "" if it is missing or `taken`."""
        url = f"{FEEDBACK}/{quote(stem)}.html"
        return url if self._page_path(stem).exists() and url not in taken else ""

    def _write_files(self, stem: str, data: PageData) -> None:
        page = render_feedback_page(self._course, data.sheet, data.grade, data.work)
        save_bytes(page.encode(), self._page_path(stem))
        program = self.folder / CODE / f"{stem.removesuffix('.py')}.py"
        program.write_bytes(data.work.as_program().encode(errors="replace"))
        save_bytes(data.as_bytes(), self.folder / DATA / f"{stem}.json")


def _stem_key(stem: str) -> str:
    """Return a key that is equal for stems whose files would collide, such as Ann and ann.py."""
    return stem.removesuffix(".py").casefold()
