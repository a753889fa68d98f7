"""The report's folder: a class page, and a feedback page for each submission."""

from collections.abc import Mapping, Sequence
from itertools import chain, count
from pathlib import Path
from urllib.parse import quote

from adjoin.classroom.archives import portable
from adjoin.classroom.class_page import class_page
from adjoin.classroom.feedback_page import feedback_page
from adjoin.classroom.marks import Sheet
from adjoin.classroom.submissions import Submission

CLASS_PAGE = "index.html"
FEEDBACK = "feedback"


class Report:
    """Pages are written as the marks come in."""

    def __init__(
        self, folder: Path, exercises: Sequence[str], submissions: Sequence[Submission]
    ) -> None:
        self.folder = folder
        self.exercises = exercises
        self._files: dict[Submission, str] = {}
        taken: set[str] = set()  # Without regard to case, as on Windows and macOS.
        for submission in submissions:
            stem = portable(submission.name)
            names = chain([f"{stem}.html"], (f"{stem} ({number}).html" for number in count(2)))
            self._files[submission] = next(name for name in names if name.casefold() not in taken)
            taken.add(self._files[submission].casefold())
        (folder / FEEDBACK).mkdir(parents=True, exist_ok=True)

    def write_feedback(self, submission: Submission, sheet: Sheet) -> None:
        path = self.folder / FEEDBACK / self._files[submission]
        path.write_text(feedback_page(sheet), encoding="utf-8")

    def write_class_page(self, sheets: Mapping[Submission, Sheet]) -> None:
        linked = {f"{FEEDBACK}/{quote(self._files[each])}": sheet for each, sheet in sheets.items()}
        (self.folder / CLASS_PAGE).write_text(class_page(self.exercises, linked), encoding="utf-8")
