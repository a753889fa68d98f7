"""The program that marks one submission on Gradescope: `python -m` this module, with its folder."""

import json
import sys
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

from adjoin.classroom.grading import checking
from adjoin.classroom.grading.assignment import Assignment, assignment_for
from adjoin.classroom.grading.marking import Marker
from adjoin.classroom.grading.marks import Mark, Sheet, rounded
from adjoin.classroom.sandbox.confinement import Confinement
from adjoin.classroom.sandbox.proof import NotConfined
from adjoin.classroom.sandbox.workers import Workers
from adjoin.classroom.submissions.downloads import read_download
from adjoin.course.config import COURSE_FILE, open_course

# By default Gradescope gives 768 MB and half a processor for ten minutes, and past either limit the
# whole result is lost. The marker's own two processes take some of both.
MEGABYTES, TOTAL_SECONDS = 500, 240


def results(root: Path) -> dict[str, Any]:
    """What Gradescope shows the student. An error means that there is no mark to give."""
    file = root / "source" / "course" / COURSE_FILE
    course = open_course(file if file.is_file() else None)
    task = assignment_for(course, megabytes=MEGABYTES)
    late = is_late(root / "submission_metadata.json")
    sheet = _marked(root, replace(task, total_seconds=TOTAL_SECONDS))
    if not (sheet.is_complete or sheet.is_unreadable):  # The student can hand that in again.
        raise OSError(f"This is no mark: show it to your teacher. {' '.join(sheet.notes)}")
    tests = [_test(mark) for mark in sheet.marks.values()]
    score, notes = sheet.points, list(sheet.notes)
    if course.late_penalty and late:
        score = rounded(sheet.points * (1 - course.late_penalty))
        notes.append(
            f"This work came after its due date, so it loses {100 * course.late_penalty:g}% of "
            f"its points: {sheet.points} becomes {score}."
        )
    elif course.late_penalty and late is None:
        notes.append("Gradescope gave no due date, so nothing is taken off for late work.")
    output = "\n".join(notes)
    return {"score": score, "output": output, "tests": tests, "extra_data": {"late": late}}


def is_late(metadata: Path) -> bool | None:
    """Whether the work came after its due date, or None if Gradescope's file does not say.

    An extension or a section's date stands with the user. A group has its members' latest.
    """
    with suppress(OSError, ValueError, LookupError, TypeError):
        facts = json.loads(metadata.read_bytes())
        users = facts.get("users") or [{}]
        dates = [(user.get("assignment") or facts["assignment"])["due_date"] for user in users]
        return datetime.fromisoformat(facts["created_at"]) > max(map(datetime.fromisoformat, dates))
    return None


def _marked(root: Path, task: Assignment) -> Sheet:
    """In the sandbox if the container has one, and otherwise as a user with no rights."""
    private = [root / "source", root / "results"]
    for folder in private:
        folder.chmod(0o700)
    with read_download(root / "submission", "one", course=task.course) as download:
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
