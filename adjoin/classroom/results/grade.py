"""The work of `adjoin grade`: marks a download, and writes the CSV, report and gradebook."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from adjoin.classroom.grading.assignment import Assignment
from adjoin.classroom.grading.marking import Marker
from adjoin.classroom.grading.marks import Sheet, round_points
from adjoin.classroom.outputs import check_outputs, check_writable
from adjoin.classroom.results.gradebook import Gradebook
from adjoin.classroom.results.marks_file import MarksFile
from adjoin.classroom.results.report_folder import ReportFolder
from adjoin.classroom.results.report_pages import PAGES
from adjoin.classroom.results.roster import GradebookEntry
from adjoin.classroom.results.student_grade import Grade, find_grade
from adjoin.classroom.sandbox.workers import Workers
from adjoin.classroom.submissions.downloads import Layout, read_download
from adjoin.classroom.submissions.files import Submission
from adjoin.course.courses import Course
from adjoin.files.disk import save_bytes, unused_path
from adjoin.pictures.progress import progress_bar
from adjoin.words import join_words, pluralise


def run_grading(
    source: Path,
    assignment: Assignment,
    workers: Workers,
    layout: Layout | None,
    csv: Path | None,
    report_folder: Path | None,
    gradebook: Gradebook | None,
    scale: bool,
) -> Iterator[str]:
    """Mark the download at `source`, and write the outputs. Yield messages for the teacher.

    With `scale`, the gradebook gets points out of its column's maximum.
    """
    course, exercises = assignment.course, list(assignment.worth)
    check_outputs(source, csv, report_folder, PAGES.generator)
    if gradebook and scale and not gradebook.maximum:
        raise ValueError(f"--scale needs a maximum, but {gradebook.path.name} has none.")
    gradebook_copy = gradebook.choose_copy_path() if gradebook else None
    if csv and csv == gradebook_copy:
        raise ValueError(f"The gradebook's copy goes in {csv}. Give --csv another name.")
    paths = [path for path in (csv, gradebook_copy, report_folder) if path]
    marks = MarksFile(csv, exercises, course)
    report = None
    if report_folder:
        report = ReportFolder(report_folder, exercises, workers.new_folder(), course)
    old_grades = report.grades if report and not csv else marks.grades()
    with read_download(source, layout, paths, [old.name for old in old_grades], course) as download:
        marker = Marker(assignment, workers, [source])
        yield str(download)
        submissions = download.submissions
        marks.check_no_duplicates((each.name, each.id) for each in submissions)
        if gradebook:
            entries = {GradebookEntry(s.name, s.id, s.service): s for s in submissions}
            late, messages = gradebook.read_lateness(entries)
            submissions = [replace(s, late=late.get(entry, s.late)) for entry, s in entries.items()]
            yield from messages
        for path in filter(None, [csv, gradebook_copy]):
            check_writable(path)
        if report:
            report.prepare(submissions, old_grades)
        sheets = _mark_all(submissions, marker, report)

    marks = MarksFile(csv, exercises, course)  # The teacher may have saved it meanwhile.
    messages = marks.update(sheets, course.late_penalty)
    grades = marks.grades() if csv else _merge_grades(sheets, marks.grades(), old_grades)
    yield _summarise(sheets, grades, course, list_students=not paths)
    if csv:
        yield from messages + _save_marks(marks, csv)
    if report:
        yield from report.write(grades, download.reading)
    if gradebook and gradebook_copy:
        worth = round_points(sum(assignment.worth.values()))
        yield from _fill_gradebook(gradebook, gradebook_copy, grades, worth, scale)
    if failed := [each.name for each in sheets if not (each.is_complete or each.is_unreadable)]:
        raise OSError(
            f"The kit failed while marking {join_words(failed)}. They have no new points, and "
            "their notes say where it happened."
        )


def _mark_all(
    submissions: Sequence[Submission], marker: Marker, report: ReportFolder | None
) -> list[Sheet]:
    """Mark the submissions, add each to the report, and return their sheets in the same order."""
    finished = {}
    with progress_bar(len(submissions), "Marking", logged=True) as advance:
        for submission, sheet, programs in marker.mark_all(submissions):
            if report:
                report.add(submission, sheet, programs)
            finished[submission] = sheet.without_feedback() if len(submissions) > 1 else sheet
            advance()
    return [finished[submission] for submission in submissions]


def _merge_grades(
    sheets: Sequence[Sheet], new_grades: Sequence[Grade], old_grades: Sequence[Grade]
) -> list[Grade]:
    """Add the teacher's edits, and the other students, from a report's old grades to the new ones.

    This is for a run without a CSV file, which would otherwise supply both.
    """
    merged, others = [], list(old_grades)
    for sheet, new in zip(sheets, new_grades, strict=True):
        if old := find_grade((new.name, new.id), others):
            others.remove(old)
            new = replace(new, adjustment=old.adjustment, comment=old.comment)
            new = replace(new, typed_name=old.typed_name, typed_id=old.typed_id)
            new = replace(new, points=old.points, is_edited=True) if old.is_edited else new
            new = new if sheet.should_replace(old.points) else old
        merged.append(new)
    return merged + others


def _save_marks(marks: MarksFile, path: Path) -> list[str]:
    """Save the CSV file, after a backup if edits may be lost. Return messages for the teacher."""
    messages = []
    if marks.may_have_lost_edits:
        backup = unused_path(path, "{stem}-before-{number}{suffix}")
        save_bytes(path.read_bytes(), backup)
        messages.append(f"Some of those cells may have had your edits. The old file is {backup}")
    save_bytes(marks.as_bytes(), path)
    return [*messages, f"Marks: {path}"]


def _summarise(
    sheets: Sequence[Sheet], grades: Sequence[Grade], course: Course, list_students: bool
) -> str:
    """Describe one student's whole result, or a class's mean and optionally each student's mark."""
    marked = []
    for sheet in sheets:
        if sheet.is_complete and (grade := find_grade((sheet.name, sheet.id), grades)):
            marked.append((sheet, grade.final or 0))
    first = sheets[0]
    if len(sheets) == 1:
        lines = [*_verdict_lines(first, course), "", *first.notes]
        passed = f"{first.total} of {pluralise(len(first.marks), 'exercise')} passed"
        for _, final in marked:
            lines.append(f"{first.name}: {passed}, for {first.points} of {first.worth} points.")
            if final != first.points:
                lines.append(f"The final mark is {final}.")
    else:
        listed = marked if list_students else []
        lines = [" ".join([f"{final:>7}  {s.name} ", *s.notes]).rstrip() for s, final in listed]
        mean = sum(final for _, final in marked) / (len(marked) or 1)
        lines.append(
            f"Marked {pluralise(len(marked), 'submission')}. "
            f"The mean is {mean:.1f} of {first.worth} points."
        )
        if with_notes := sum(bool(sheet.notes) for sheet in sheets):
            lines.append(f"There are notes on {pluralise(with_notes, 'submission')}.")
    if unreadable := [sheet.name for sheet in sheets if sheet.is_unreadable]:
        lines.append(f"Could not be read, and so not marked: {'; '.join(unreadable)}.")
    return "\n".join(lines)


def _verdict_lines(sheet: Sheet, course: Course) -> Iterator[str]:
    """Yield the verdict on each exercise of the lessons in which the student tried something."""
    lessons = {course.exercises[name].lesson for name, mark in sheet.marks.items() if mark.text}
    for name, mark in sheet.marks.items():
        if mark.text and not mark.passed:
            yield from filter(None, [mark.text, mark.hidden_text])
        elif course.exercises[name].lesson in lessons:
            yield f"{name}: {mark.status}"


def _fill_gradebook(
    gradebook: Gradebook, path: Path, grades: Sequence[Grade], worth: float, scale: bool
) -> Iterator[str]:
    """Save a filled-in copy of the gradebook at `path`, and yield messages for the teacher."""
    maximum, entries = gradebook.maximum, []
    for grade in grades:
        points, out_of = grade.final, grade.worth or worth
        if points is not None and scale and maximum and out_of:
            points = round_points(points * maximum / out_of)
        summary = grade.summary
        if summary and grade.late and grade.penalty and not grade.is_edited:
            summary += f" Late work loses {100 * grade.penalty:g}% of its points."
        name, id_ = grade.typed_name or grade.name, grade.typed_id or grade.id
        entries.append(GradebookEntry(name, id_, grade.service, points, grade.comment, summary))
    content, message = gradebook.fill(entries)
    save_bytes(content, path)
    yield f"Gradebook: {path}\n{message}"
    if maximum and maximum != worth and not scale:
        yield (
            f"The column is out of {round_points(maximum)}, but these points are out of {worth}. "
            "Add --scale to convert them."
        )
