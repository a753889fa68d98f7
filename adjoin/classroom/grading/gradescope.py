"""The program that marks one submission on Gradescope: `python -m` this module, with its folder."""

import json
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from adjoin.classroom.grading import checking
from adjoin.classroom.grading.marking import Marker
from adjoin.classroom.grading.marks import Mark, Sheet, rounded
from adjoin.classroom.grading.own_exercises import Task, task_for
from adjoin.classroom.handed_in.downloads import read_download
from adjoin.classroom.sandbox.confinement import Confinement
from adjoin.classroom.sandbox.proof import NotConfined
from adjoin.classroom.sandbox.workers import Workers
from adjoin.course.catalogue import open_course
from adjoin.course.lessons.outline import COURSE_FILE

# By default Gradescope gives 768 MB and half a processor for ten minutes, and past either limit the
# whole result is lost. The marker's own two processes take some of both.
MEGABYTES, TOTAL_SECONDS = 500, 240


def results(root: Path) -> dict[str, Any]:
    """What Gradescope shows the student. An error means that there is no mark to give."""
    file = root / "source" / "course" / COURSE_FILE
    task = task_for(open_course(file if file.is_file() else None), megabytes=MEGABYTES)
    sheet = _marked(root, replace(task, total_seconds=TOTAL_SECONDS))
    if not sheet.is_complete:
        raise OSError(f"This is no mark: show it to your teacher. {' '.join(sheet.notes)}")
    tests = [_test(mark) for mark in sheet.marks.values()]
    return {"score": sheet.points, "output": "\n".join(sheet.notes), "tests": tests}


def _marked(root: Path, task: Task) -> Sheet:
    """In the sandbox if the container has one, and otherwise as a user with no rights."""
    private = [root / "source", root / "results"]
    for folder in private:
        folder.chmod(0o700)
    with read_download(root / "submission", "one") as download:
        [submission] = download.submissions
        with suppress(NotConfined), Workers(Confinement.SANDBOX, checking.__name__) as workers:
            return Marker(task, workers, private).mark(submission)
        with Workers(Confinement.USER, checking.__name__) as workers:
            return Marker(task, workers, private).mark(submission)


def _test(mark: Mark) -> dict[str, Any]:
    return {
        "name": mark.exercise,
        "score": rounded(mark.points),
        "max_score": mark.worth,
        "status": "passed" if mark.passed else "failed",
        "output": mark.text or mark.status.capitalize() + ".",
        "output_format": "text",
        "visibility": "visible",
    }


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    (folder / "results").mkdir(exist_ok=True)
    try:
        (folder / "results" / "results.json").write_bytes(json.dumps(results(folder)).encode())
    except OSError as error:
        sys.exit(str(error))
