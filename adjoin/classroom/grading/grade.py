"""From a download to the marks, the report and the gradebook."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from adjoin.classroom.grading.gradebook import Entry, Gradebook
from adjoin.classroom.grading.marking import Marker
from adjoin.classroom.grading.marks import Sheet, as_csv, holds_marks, rounded
from adjoin.classroom.grading.own_exercises import Task
from adjoin.classroom.grading.reports import PAGES, Report
from adjoin.classroom.handed_in.downloads import Layout, read_download
from adjoin.classroom.handed_in.submissions import Submission
from adjoin.classroom.outputs import (
    PAGE,
    check_csv,
    check_outside,
    check_report,
    check_writable,
    nobodys,
)
from adjoin.classroom.sandbox.workers import Workers
from adjoin.course.catalogue import EXERCISES
from adjoin.files.disk import save_bytes
from adjoin.grid import counted, listed
from adjoin.pictures.progress import progress_bar


@dataclass(frozen=True)
class Outputs:
    """Where the marks go. With `scale`, the gradebook's are out of its column's maximum."""

    csv: Path | None = None
    report: Path | None = None
    gradebook: Gradebook | None = None
    scale: bool = False


def grade(
    source: Path,
    task: Task,
    to: Outputs,
    workers: Workers,
    layout: Layout | None = None,
) -> Iterator[str]:
    """Mark everything and write the outputs. It yields what to tell the teacher, as it goes."""
    if to.csv:
        check_csv(to.csv, source, lambda start: holds_marks(start, EXERCISES.all()))
    if to.report:
        check_report(to.report, source, PAGES.generator)
    if to.gradebook and to.scale and not to.gradebook.maximum:
        raise ValueError(f"{to.gradebook.path.name} gives its column no maximum to --scale to.")
    copy = to.gradebook.place_for_copy() if to.gradebook else None
    files = [each for each in (to.csv, copy) if each]
    if to.csv and to.csv == copy:
        raise ValueError(f"The filled gradebook goes in {copy}. Give --csv another name.")
    places = [*files, *([to.report] if to.report else [])]
    with read_download(source, layout, [*nobodys(places), *task.exercise_files]) as download:
        marker = Marker(task, workers, [source])
        check_outside(places, download.submissions, source)
        yield str(download)
        submissions = download.submissions
        if to.gradebook:
            entries = {Entry(each.name, each.id, each.service): each for each in submissions}
            late, sentences = to.gradebook.lateness(entries)
            submissions = [replace(s, late=late.get(e, s.late)) for e, s in entries.items()]
            yield from sentences
        for path in files:
            check_writable(path)
        report = Report(to.report, list(task.worth), submissions) if to.report else None
        sheets = _marked(submissions, marker, report)

    yield _summary(list(sheets.values()), in_full=not places)
    if to.csv:
        save_bytes(as_csv(list(task.worth), sheets.values()), to.csv)
        yield f"Marks: {to.csv}"
    if report:
        report.write_class_page(sheets, download.reading)
        yield f"Report: {report.folder / PAGE}"
    if to.gradebook and copy:
        yield from _fill(to.gradebook, copy, sheets, to.scale)
    if unmarked := [sheet.name for sheet in sheets.values() if not sheet.is_complete]:
        raise OSError(
            f"The kit failed while marking {listed(unmarked)}. Their points are left blank, and "
            "their notes say where it happened."
        )


def _marked(
    submissions: Sequence[Submission], marker: Marker, report: Report | None
) -> dict[Submission, Sheet]:
    finished = {}
    with progress_bar(len(submissions), "Marking", logged=True) as advance:
        for submission, sheet in marker.mark_all(submissions):
            if report:
                report.write_feedback(submission, sheet)
            if len(submissions) > 1:  # Keeping everybody's feedback would make memory grow.
                sheet.marks = {n: replace(m, html="", text="") for n, m in sheet.marks.items()}
            finished[submission] = sheet
            advance()
    return {submission: finished[submission] for submission in submissions}


def _summary(sheets: Sequence[Sheet], in_full: bool) -> str:
    """One student's whole result, or a class's mean. `in_full` gives a line for each student."""
    first = sheets[0]
    if len(sheets) == 1:
        attempted = [mark for mark in first.marks.values() if mark.text]
        lessons = {EXERCISES[mark.exercise].lesson for mark in attempted}
        lines = [
            "\n".join(filter(None, [mark.text, mark.hidden_text]))
            if mark.text and not mark.passed
            else f"{name}: {mark.status}"
            for name, mark in first.marks.items()
            if EXERCISES[name].lesson in lessons
        ]
        passed = f"{first.total} of {counted(len(first.marks), 'exercise')} passed"
        result = f"{first.name}: {passed}, for {first.points} of {first.worth} points."
        return "\n".join([*lines, "", *first.notes, *[result] * first.is_complete])
    complete = [sheet for sheet in sheets if sheet.is_complete]
    lines = [
        " ".join([f"{s.points:>7}  {s.name} ", *s.notes]).rstrip() for s in complete if in_full
    ]
    mean = sum(sheet.points for sheet in complete) / (len(complete) or 1)
    lines.append(
        f"Marked {counted(len(complete), 'submission')}. "
        f"The mean is {mean:.1f} of {first.worth} points."
    )
    if noted := sum(bool(sheet.notes) for sheet in sheets):
        lines.append(f"There are notes on {noted}.")
    return "\n".join(lines)


def _fill(
    book: Gradebook, copy: Path, sheets: dict[Submission, Sheet], scale: bool
) -> Iterator[str]:
    worth = next(iter(sheets.values())).worth
    factor = book.maximum / worth if scale and book.maximum and worth else 1
    points = {
        each: rounded(sheet.points * factor) for each, sheet in sheets.items() if sheet.is_complete
    }
    entries = [Entry(each.name, each.id, each.service, points.get(each)) for each in sheets]
    content, account = book.filled(entries)
    save_bytes(content, copy)
    yield f"Gradebook: {copy}\n{account}"
    if book.maximum and book.maximum != worth and not scale:
        yield (
            f"The column is out of {rounded(book.maximum)}, but these points are out of {worth}. "
            "Add --scale to fit them to it."
        )
