"""Mark one submission on Gradescope. Run it with `python -m` and the autograder's folder."""

import json
import sys
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from adjoin.classroom.grading import worker as grading_worker
from adjoin.classroom.grading.assignment import Assignment, assignment_for
from adjoin.classroom.grading.marking import Marker
from adjoin.classroom.grading.marks import Mark, Sheet, round_points
from adjoin.classroom.sandbox.confinement import Confinement
from adjoin.classroom.sandbox.self_test import NotConfined
from adjoin.classroom.sandbox.workers import Workers
from adjoin.classroom.submissions.downloads import read_download
from adjoin.classroom.submissions.loader import Limits
from adjoin.course.config import COURSE_FILE, open_course

# By default Gradescope gives 768 MB and half a processor for ten minutes, and past either limit the
# whole result is lost. The marker's own two processes use some of the memory and time.
LIMITS = Limits(megabytes=500, total_seconds=240)


def results(root: Path) -> dict[str, Any]:
    """Mark the submission, and return the data for results.json. Raise OSError if that fails."""
    file = root / "source" / "course" / COURSE_FILE
    course = open_course(file if file.is_file() else None)
    late = is_late(root / "submission_metadata.json")
    sheet = _mark_submission(root, assignment_for(course, LIMITS))
    if not (sheet.is_complete or sheet.is_unreadable):  # A student can resubmit unreadable work.
        raise OSError(f"This is not a mark: show it to your teacher. {' '.join(sheet.notes)}")
    tests = [_as_test(mark) for mark in sheet.marks.values()]
    score, notes = sheet.points, list(sheet.notes)
    if course.late_penalty and late:
        score = round_points(sheet.points * (1 - course.late_penalty))
        notes.append(
            f"This work came after its due date, so it loses {100 * course.late_penalty:g}% of "
            f"its points: {sheet.points} becomes {score}."
        )
    elif course.late_penalty and late is None:
        notes.append("Gradescope gave no due date, so nothing is taken off for late work.")
    output = "\n".join(notes)
    return {"score": score, "output": output, "tests": tests, "extra_data": {"late": late}}


def is_late(metadata: Path) -> bool | None:
    """Return whether the work came after its due date, or None if the metadata file does not say.

    A user's own due date, from an extension or a section, is used first. A group gets the latest
    date of its members.
    """
    with suppress(OSError, ValueError, LookupError, TypeError):
        data = json.loads(metadata.read_bytes())
        users = data.get("users") or [{}]
        dates = [(user.get("assignment") or data["assignment"])["due_date"] for user in users]
        return datetime.fromisoformat(data["created_at"]) > max(map(datetime.fromisoformat, dates))
    return None


def _mark_submission(root: Path, task: Assignment) -> Sheet:
    """Mark in the sandbox if the container supports it, and otherwise as the user `nobody`."""
    private = [root / "source", root / "results"]
    for folder in private:
        folder.chmod(0o700)
    with read_download(root / "submission", "one", course=task.course) as download:
        [submission] = download.submissions
        with (
            suppress(NotConfined),
            Workers(Confinement.SANDBOX, grading_worker.__name__) as workers,
        ):
            return Marker(task, workers, private).mark(submission)[0]
        with Workers(Confinement.USER, grading_worker.__name__) as workers:
            return Marker(task, workers, private).mark(submission)[0]


def _as_test(mark: Mark) -> dict[str, Any]:
    """Convert a mark to an entry of `tests` in Gradescope's results."""
    return {
        "name": mark.exercise,
        "score": round_points(mark.points),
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
