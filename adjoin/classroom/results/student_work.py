"""Separating what a student wrote from what was handed out, for the report's pages and code."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from textwrap import indent

from adjoin.classroom.publishing.colab import SET_UP, colab_edition
from adjoin.classroom.publishing.handout import course_notebooks
from adjoin.classroom.publishing.student_edition import UPDATE_SCRIPT_TEXT
from adjoin.classroom.publishing.student_modules import HEADING
from adjoin.classroom.submissions.programs import SubmittedFile
from adjoin.course.courses import Course
from adjoin.course.student.updates import cell_digest
from adjoin.course.syllabus import notebook_files
from adjoin.files.notebooks import as_python, cells_in

# The first lines of the cell and the files that the kit generates for a course.
_GENERATED_STARTS = tuple(text.partition("\n")[0] for text in (SET_UP, UPDATE_SCRIPT_TEXT, HEADING))


@dataclass(frozen=True)
class StudentWork:
    """The code and the text that a student wrote.

    `code` has the source of each cell or script, by its place in the submission. `written` has
    three strings for each text cell: its place, its text, and the lesson's text just above it.
    """

    code: dict[str, str] = field(default_factory=dict)
    written: Sequence[Sequence[str]] = ()

    def as_program(self) -> str:
        """Join all the code into one Python file. Code with a syntax error becomes a comment."""
        parts = (as_python(source) or indent(source, "# ") for source in self.code.values())
        return "\n\n\n".join(part.strip("\n") for part in parts) + "\n"


class HandedOutCells:
    """Recognises the cells of the kit's lessons, and those of a course in any of its editions."""

    def __init__(self, course: Course) -> None:
        cells = [cell for path in notebook_files() for cell in cells_in(path)]
        for notebook in course_notebooks(course).values():
            cells += [*notebook["cells"], *colab_edition(notebook, course, {}, "")["cells"]]
        self._digests = set(map(cell_digest, cells))

    def find_student_work(self, programs: Iterable[SubmittedFile]) -> StudentWork:
        """Return the cells and scripts of a submission that differ from what was handed out."""
        code: dict[str, str] = {}
        written = []
        for program in programs:
            code |= {place: text for place, text in program.code.items() if self._is_new(text)}
            question = ""
            for place, text in program.text.items():
                # The stamp also recognises the lesson's text from before an update.
                if self._is_new(text) and cell_digest({"source": text}) not in program.stamp:
                    written.append((place, text, question))
                    question = ""
                elif text.strip():
                    question = text
        return StudentWork(code, written)

    def _is_new(self, source: str) -> bool:
        is_handed_out = cell_digest({"source": source}) in self._digests
        is_generated = source.startswith(_GENERATED_STARTS)
        return bool(source.strip()) and not (is_handed_out or is_generated)
