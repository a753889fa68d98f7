"""Who was late, from Moodle's worksheet and from Gradescope's metadata."""

import json

import pytest
from support.submissions import graded, write_files

from adjoin.classroom.grading.gradescope import is_late
from adjoin.classroom.results.gradebook import Gradebook
from adjoin.classroom.results.roster import GradebookEntry

ON_TIME, LATE = "Submitted for grading", "Submitted for grading - 2 hours 5 mins late"
HEADER = "Identifier,Full name,Status,Group,Grade,Maximum Grade\n"


def worksheet(folder, *statuses):
    rows = (f"Participant {n},Ann Lee,{each},Owls,,70.00\n" for n, each in enumerate(statuses, 1))
    return write_files(folder, {"export.csv": HEADER + "".join(rows)}) / "export.csv"


@pytest.mark.parametrize(
    ("statuses", "late", "words"),
    [
        ([ON_TIME], False, ""),
        ([f"{ON_TIME} - Graded - Extension granted until: 5 May"], False, ""),
        ([LATE], True, ""),
        ([f"{LATE} - Graded", LATE], True, ""),
        (["Draft (not submitted)"], False, "Only a draft"),
        (["Draft (not submitted) - 1 day late"], True, "Only a draft"),
        (["Zur Bewertung abgegeben - 2 Stunden später"], None, "Lateness is unknown"),
        (["Reopened"], None, "Lateness is unknown"),
        ([LATE, ON_TIME], None, "only some members are late"),
    ],
)
def test_moodles_status_says_who_was_late(tmp_path, statuses, late, words):
    entry = GradebookEntry("Owls", "9", "Moodle")
    known, sentences = Gradebook(worksheet(tmp_path, *statuses)).read_lateness([entry])
    assert known == ({} if late is None else {entry: late})
    assert [words in each and "Owls" in each for each in sentences] == [True] * bool(words)


def test_moodles_status_says_nothing_of_work_that_came_another_way(tmp_path):
    assert Gradebook(worksheet(tmp_path, LATE)).read_lateness([GradebookEntry("Ann Lee.py")]) == (
        {},
        [],
    )


def test_moodles_status_reaches_the_marks(tmp_path):
    download = write_files(tmp_path / "class", {"Owls_9_assignsubmission_file/a.py": ""})
    rows = graded(download, "--lesson", "0", "--gradebook", worksheet(tmp_path, LATE))
    assert rows["Owls"]["late"] == "1"


def due(day):
    return {"due_date": f"2026-10-{day}T23:00:00.000000-07:00"}


@pytest.mark.parametrize(
    ("created", "users", "late"),
    [
        ("10T23:00:00.000000-07:00", [{}], False),
        ("10T23:00:01.000000-07:00", [{}], True),
        ("11T01:00:00.000000-04:00", [{}], False),
        ("12T09:00:00.000000-07:00", [], True),
        ("12T09:00:00.000000-07:00", [{"assignment": due(13)}], False),
        ("12T09:00:00.000000-07:00", [{"assignment": due(11)}], True),
        ("12T09:00:00.000000-07:00", [{}, {"assignment": due(13)}], False),
    ],
)
def test_gradescopes_due_date_is_the_students_own(tmp_path, created, users, late):
    facts = {"created_at": f"2026-10-{created}", "assignment": due(10), "users": users}
    assert is_late(write_files(tmp_path, {"m.json": json.dumps(facts)}) / "m.json") is late


@pytest.mark.parametrize("text", ["", "{}", '{"created_at": "", "assignment": {"due_date": null}}'])
def test_without_gradescopes_dates_lateness_is_unknown(tmp_path, text):
    assert is_late(write_files(tmp_path, {"m.json": text}) / "m.json") is None
    assert is_late(tmp_path / "missing.json") is None
