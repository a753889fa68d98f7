"""What a student wrote, apart from what was handed out, for people and for similarity checkers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from textwrap import indent

from adjoin.classroom.publishing.colab import SET_UP, colab_edition
from adjoin.classroom.publishing.handout import course_notebooks
from adjoin.classroom.publishing.student_edition import UPDATE
from adjoin.classroom.publishing.student_modules import HEADING
from adjoin.classroom.submissions.programs import Program
from adjoin.course.courses import Course
from adjoin.course.student.updates import digest
from adjoin.course.syllabus import notebook_files
from adjoin.files.notebooks import as_python, cells_in

# How the files and the cell that the kit writes for a course begin.
_KITS_STARTS = tuple(text.partition("\n")[0] for text in (SET_UP, UPDATE, HEADING))


@dataclass(frozen=True)
class Work:
    """`code` has the student's own cells and scripts, by their places.

    `written` has the place and the text of their own text cells, each with the lesson's text above.
    """

    code: dict[str, str] = field(default_factory=dict)
    written: Sequence[Sequence[str]] = ()

    def as_program(self) -> str:
        """All the code as one file that Python can read. What it cannot read is a comment."""
        parts = (as_python(each) or indent(each, "# ") for each in self.code.values())
        return "\n\n\n".join(part.strip("\n") for part in parts) + "\n"


class HandedOut:
    """The cells of the kit's lessons, and of a course's in each of its editions."""

    def __init__(self, course: Course) -> None:
        cells = [cell for path in notebook_files() for cell in cells_in(path)]
        for notebook in course_notebooks(course).values():
            cells += [*notebook["cells"], *colab_edition(notebook, course, {}, "")["cells"]]
        self._digests = set(map(digest, cells))

    def work_in(self, programs: Iterable[Program]) -> Work:
        code: dict[str, str] = {}
        written = []
        for program in programs:
            code |= {at: each for at, each in program.code.items() if self._is_students(each)}
            question = ""
            for place, text in program.text.items():
                # The notebook's own stamp knows the text of a lesson that has been changed since.
                if self._is_students(text) and digest({"source": text}) not in program.stamp:
                    written.append((place, text, question))
                    question = ""
                elif text.strip():
                    question = text
        return Work(code, written)

    def _is_students(self, source: str) -> bool:
        is_handed_out = digest({"source": source}) in self._digests
        return bool(source.strip()) and not (is_handed_out or source.startswith(_KITS_STARTS))
