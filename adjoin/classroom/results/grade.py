"""From a download to the marks, the report and the gradebook."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from adjoin.classroom.grading.assignment import Assignment
from adjoin.classroom.grading.marking import Marker
from adjoin.classroom.grading.marks import Sheet, rounded
from adjoin.classroom.outputs import check_csv, check_outside, check_report, check_writable, nobodys
from adjoin.classroom.results.gradebook import Entry, Gradebook
from adjoin.classroom.results.grades import Grade, grade_of
from adjoin.classroom.results.record import Record
from adjoin.classroom.results.report_folder import Report
from adjoin.classroom.results.reports import PAGES
from adjoin.classroom.sandbox.workers import Workers
from adjoin.classroom.submissions.downloads import Layout, read_download
from adjoin.classroom.submissions.files import Submission, report_full_disk
from adjoin.course.courses import Course
from adjoin.files.disk import save_bytes
from adjoin.pictures.progress import progress_bar
from adjoin.words import join_words, pluralise


@dataclass(frozen=True)
class Outputs:
    """Where the marks go. With `scale`, the gradebook's are out of its column's maximum."""

    csv: Path | None = None
    report: Path | None = None
    gradebook: Gradebook | None = None
    scale: bool = False


def grade(
    source: Path,
    task: Assignment,
    to: Outputs,
    workers: Workers,
    layout: Layout | None = None,
) -> Iterator[str]:
    """Mark everything and write the outputs. It yields what to tell the teacher, as it goes."""
    files, exercises = _files_to_write(source, to), list(task.worth)
    places = [*files.values(), *([to.report] if to.report else [])]
    record = Record(to.csv, exercises, task.course)
    report = Report(to.report, exercises, workers.new_folder(), task.course) if to.report else None
    earlier = report.grades if report and not to.csv else record.grades()
    ignored, names = [*nobodys(places), *task.course.modules], [each.name for each in earlier]
    with read_download(source, layout, ignored, names, task.course) as download:
        marker = Marker(task, workers, [source])
        check_outside(places, download.submissions, source)
        yield str(download)
        submissions = download.submissions
        record.check_rows((each.name, each.id) for each in submissions)
        if to.gradebook:
            entries = {Entry(each.name, each.id, each.service): each for each in submissions}
            late, sentences = to.gradebook.lateness(entries)
            submissions = [replace(s, late=late.get(e, s.late)) for e, s in entries.items()]
            yield from sentences
        for path in files.values():
            check_writable(path)
        if report:
            report.expect(submissions, earlier)
        sheets = _marked(submissions, marker, report)

    record = Record(to.csv, exercises, task.course)  # The teacher may have saved it meanwhile.
    news = record.update(sheets, task.course.late_penalty)
    grades = record.grades() if to.csv else _with_earlier(sheets, record.grades(), earlier)
    yield _summary(sheets, grades, task.course, in_full=not places)
    if to.csv:
        yield from [*news, *_save(record, to.csv)]
    if report:
        yield from report.write(grades, download.reading)
    if to.gradebook:
        worth = rounded(sum(task.worth.values()))
        yield from _fill(to.gradebook, files["gradebook"], grades, worth, to.scale)
    if failed := [each.name for each in sheets if not (each.is_complete or each.is_unreadable)]:
        raise OSError(
            f"The kit failed while marking {join_words(failed)}. They have no new points, and "
            "their notes say where it happened."
        )


def _files_to_write(source: Path, to: Outputs) -> dict[str, Path]:
    files = {}
    if to.csv:
        check_csv(to.csv, source)
        files["marks"] = to.csv
    if to.report:
        check_report(to.report, source, PAGES.generator)
    if book := to.gradebook:
        if to.scale and not book.maximum:
            raise ValueError(f"{book.path.name} gives its column no maximum to --scale to.")
        files["gradebook"] = book.place_for_copy()
        if to.csv == files["gradebook"]:
            raise ValueError(f"The filled gradebook goes in {to.csv}. Give --csv another name.")
    return files


def _marked(
    submissions: Sequence[Submission], marker: Marker, report: Report | None
) -> list[Sheet]:
    finished = {}
    with progress_bar(len(submissions), "Marking", logged=True) as advance:
        for submission, sheet, programs in marker.mark_all(submissions):
            if report:
                with report_full_disk():
                    report.add(submission, sheet, programs)
            finished[submission] = sheet.without_feedback() if len(submissions) > 1 else sheet
            advance()
    return [finished[submission] for submission in submissions]


def _with_earlier(
    sheets: Sequence[Sheet], grades: Sequence[Grade], earlier: Sequence[Grade]
) -> list[Grade]:
    """With no CSV, the report's pages keep their grades, and the teacher's part of each."""
    merged, others = [], list(earlier)
    for sheet, new in zip(sheets, grades, strict=True):
        if old := grade_of((new.name, new.id), others):
            others.remove(old)
            new = replace(new, adjustment=old.adjustment, comment=old.comment)
            new = replace(new, typed_name=old.typed_name, typed_id=old.typed_id)
            new = replace(new, points=old.points, is_edited=True) if old.is_edited else new
            new = new if sheet.replaces(old.points) else old
        merged.append(new)
    return merged + others


def _save(record: Record, path: Path) -> Iterator[str]:
    if record.is_doubtful:
        copies = (path.with_stem(f"{path.stem}-before-{number}") for number in count(1))
        copy = next(each for each in copies if not each.exists())
        save_bytes(path.read_bytes(), copy)
        yield f"Some of those cells may have been your edits, so the earlier file is kept: {copy}"
    save_bytes(record.as_bytes(), path)
    yield f"Marks: {path}"


def _summary(
    sheets: Sequence[Sheet], grades: Sequence[Grade], course: Course, in_full: bool
) -> str:
    """One student's whole result, or a class's mean. `in_full` gives a line for each student."""
    found = ((each, grade_of((each.name, each.id), grades)) for each in sheets if each.is_complete)
    marked = [(sheet, grade.final or 0) for sheet, grade in found if grade]
    first = sheets[0]
    if len(sheets) == 1:
        lines = [*_verdicts(first, course), "", *first.notes]
        passed = f"{first.total} of {pluralise(len(first.marks), 'exercise')} passed"
        for _, final in marked:
            lines.append(f"{first.name}: {passed}, for {first.points} of {first.worth} points.")
            lines += [f"The final mark is {final}."] if final != first.points else []
    else:
        lines = [" ".join([f"{final:>7}  {s.name} ", *s.notes]).rstrip() for s, final in marked]
        lines = lines if in_full else []
        mean = sum(final for _, final in marked) / (len(marked) or 1)
        lines.append(
            f"Marked {pluralise(len(marked), 'submission')}. "
            f"The mean is {mean:.1f} of {first.worth} points."
        )
        if noted := sum(bool(sheet.notes) for sheet in sheets):
            lines.append(f"There are notes on {noted}.")
    if unreadable := [sheet.name for sheet in sheets if sheet.is_unreadable]:
        lines.append(f"Could not be read, and so not marked: {'; '.join(unreadable)}.")
    return "\n".join(lines)


def _verdicts(sheet: Sheet, course: Course) -> Iterator[str]:
    """Those of each lesson in which something was attempted."""
    lessons = {course.exercises[name].lesson for name, mark in sheet.marks.items() if mark.text}
    for name, mark in sheet.marks.items():
        if mark.text and not mark.passed:
            yield from filter(None, [mark.text, mark.hidden_text])
        elif course.exercises[name].lesson in lessons:
            yield f"{name}: {mark.status}"


def _fill(
    book: Gradebook, copy: Path, grades: Sequence[Grade], worth: float, scale: bool
) -> Iterator[str]:
    def entry(grade: Grade) -> Entry:
        points, most = grade.final, grade.worth or worth
        if points is not None and scale and book.maximum and most:
            points = rounded(points * book.maximum / most)
        summary = grade.summary
        if summary and grade.late and grade.penalty and not grade.is_edited:
            summary += f" Late work loses {100 * grade.penalty:g}% of its points."
        name, id_ = grade.typed_name or grade.name, grade.typed_id or grade.id
        return Entry(name, id_, grade.service, points, grade.comment, summary)

    content, account = book.filled(list(map(entry, grades)))
    save_bytes(content, copy)
    yield f"Gradebook: {copy}\n{account}"
    if book.maximum and book.maximum != worth and not scale:
        yield (
            f"The column is out of {rounded(book.maximum)}, but these points are out of {worth}. "
            "Add --scale to fit them to it."
        )
