"""Notes on why a mark is missing, where the result of a check does not say it all."""

from collections.abc import Iterator, Sequence

from adjoin.classroom.grading.marks import Sheet
from adjoin.classroom.submissions.files import Submission
from adjoin.classroom.submissions.programs import Program, names_defined
from adjoin.course.checker import stubs
from adjoin.course.checker.borrowing import KITS_OWN
from adjoin.course.checker.results import NOT_ATTEMPTED
from adjoin.course.courses import Course
from adjoin.files.notebooks import Definition, parse_cell
from adjoin.words import closest_name, join_words

MOST_FILES_NAMED = 3
_STOPS = {
    "memory": "runs out of memory.",
    **dict.fromkeys(["steps", "time"], "hangs in an endless loop, or is too slow."),
}


def notes_on_missing(
    sheet: Sheet, submission: Submission, programs: Sequence[Program], course: Course
) -> Iterator[str]:
    missing = {name: mark for name, mark in sheet.marks.items() if not mark.passed}
    for name, mark in missing.items():
        if mark.stopped in _STOPS:
            yield f"{name} in {mark.place} {_STOPS[mark.stopped]}"
        if mark.mistake == KITS_OWN:
            yield f"{name} in {mark.place} leaves the work to the kit's own function."
        if mark.excused:
            yield f"{name} earns points once the model's {join_words(mark.excused)} stands in."
        if mark.hidden_text:
            yield f"{name} is right on the students' inputs, but not on a hidden one."
    for program in programs if missing else ():
        yield from _in_text_cells(program, sheet)
        yield from _misspelt(program, sheet, course)
    if not sheet.has_answers:
        if programs:
            reasons = [_why_idle(each, sheet, course) for each in programs[:MOST_FILES_NAMED]]
            more = len(programs) - MOST_FILES_NAMED
            reasons += [f"{more} more files hold none"] if more > 0 else []
            yield f"Nothing was attempted: {'; '.join(reasons)}."
        elif not sheet.notes:
            files = [name for name, path in submission.parts if path.is_file()]
            is_one_file = files == [submission.name] and not submission.name.endswith(".zip")
            verb = "is not a" if is_one_file else "holds no"
            yield f"{submission.name} {verb} notebook or Python file."


def _in_text_cells(program: Program, sheet: Sheet) -> Iterator[str]:
    """An answer in a cell that was turned to Markdown, which Jupyter does not run."""
    for place, source in program.text.items():
        names = [n for n in names_defined(source) if n in sheet.marks and not sheet.marks[n].passed]
        for node in parse_cell(source).body if names else ():
            if isinstance(node, Definition) and node.name in names and not stubs.is_unwritten(node):
                yield f"{place} holds {node.name}, but it is a text cell, so it does not run."


def _misspelt(program: Program, sheet: Sheet, course: Course) -> Iterator[str]:
    """A function that is spelt almost as an exercise is."""
    defined = program.definitions()
    for name in (name for name, mark in sheet.marks.items() if mark.status == NOT_ATTEMPTED):
        other = closest_name(name, defined, similarity=0.9)
        if other and not course.exercises.find(other):
            yield f"{defined[other]} defines {other}, but the exercise is {name}."


def _why_idle(program: Program, sheet: Sheet, course: Course) -> str:
    known = course.exercises.all()
    names = [name for name in program.definitions() if name in known]
    if names and sheet.marks.keys().isdisjoint(names) and not program.is_script:
        heading = course.heading_of(known[names[-1]].lesson)
        return f"{program.name} is “{heading}”, which is not being marked"
    return f"{program.name} holds no finished answer"
