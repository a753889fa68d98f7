"""From a folder or zip of submissions to the marks and the report."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Never

from tqdm import tqdm

from adjoin.classroom.archives import unpack
from adjoin.classroom.marks import Sheet
from adjoin.classroom.pages import GENERATOR
from adjoin.classroom.report import CLASS_PAGE, Report
from adjoin.classroom.spreadsheet import as_csv
from adjoin.classroom.submissions import Submission, code_kind, files_in, find_submissions
from adjoin.classroom.supervising import Task, mark_all
from adjoin.files.disk import save_bytes


def grade(source: Path, task: Task, csv: Path, report_folder: Path | None = None) -> list[Sheet]:
    """Mark everything, write the CSV and the report, and give the sheets in order of name."""
    outputs = [csv, *([report_folder] if report_folder else [])]
    with _opened(source) as folder:
        _check_outputs(source, csv, report_folder)
        # The report's folder is no submission, unless it holds somebody's code.
        ignored = [each for each in outputs if not any(map(code_kind, files_in(each)))]
        submissions = find_submissions(folder, [*ignored, *task.exercise_files])
        if not submissions:
            raise ValueError(f"There are no submissions in {source}.")
        _check_outside(outputs, submissions)
        csv.parent.mkdir(parents=True, exist_ok=True)
        report = Report(report_folder, task.exercises, submissions) if report_folder else None
        finished = {}
        with closing(mark_all(submissions, task)) as marked, _progress(len(submissions)) as bar:
            for submission, sheet in marked:
                if report:
                    report.write_feedback(submission, sheet)
                # The drawings are on the disk now. Keeping them would make memory grow.
                sheet.marks = {name: replace(mark, html="") for name, mark in sheet.marks.items()}
                finished[submission] = sheet
                bar.update()
    sheets = {submission: finished[submission] for submission in submissions}
    save_bytes(as_csv(task.exercises, sheets.values()), csv)
    if report:
        report.write_class_page(sheets)
    return list(sheets.values())


def _progress(total: int) -> "tqdm[Never]":
    pause = 0.1 if sys.stderr.isatty() else 10  # A log file needs few lines.
    shape = "Marking {n}/{total} |{bar}| {elapsed}, {remaining} to go"
    return tqdm(total=total, bar_format=shape, mininterval=pause, smoothing=0)


@contextmanager
def _opened(source: Path) -> Iterator[Path]:
    if source.is_dir():
        yield source
    elif not source.exists():
        raise FileNotFoundError(f"There is no folder or zip file at {source}.")
    elif code_kind(source):
        raise ValueError(f"{source.name} is one submission. Name the folder that holds it.")
    else:
        with TemporaryDirectory(prefix="adjoin-submissions-") as folder:
            unpack(source, Path(folder))
            yield Path(folder)


def _check_outputs(source: Path, csv: Path, report: Path | None) -> None:
    """Refuse now what would fail, or destroy something, once all the marking is done."""
    if csv.is_dir() or csv == source or code_kind(csv) or csv.suffix.lower() == ".zip":
        raise ValueError(f"The marks cannot go in {csv}. Name a file such as marks.csv.")
    if csv.exists():
        try:
            csv.open("ab").close()
        except PermissionError:
            raise OSError(f"Cannot write {csv}. Is it open in a spreadsheet?") from None
    if report and (report == source or report.is_file()):
        raise ValueError(f"The report cannot go in {report}. Give it a folder of its own.")
    page = report and report / CLASS_PAGE
    if page and page.exists() and GENERATOR.encode() not in page.read_bytes():
        raise ValueError(f"The report would replace {page}. Give it a folder of its own.")


def _check_outside(outputs: Sequence[Path], submissions: Sequence[Submission]) -> None:
    for submission, output in product(submissions, outputs):
        if output.is_relative_to(submission.path):
            raise ValueError(
                f"{output} is inside the submission {submission.name}. Name another place."
            )
