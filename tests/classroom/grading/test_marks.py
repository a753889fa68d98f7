import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from adjoin.classroom.grading.marks import Mark, Sheet, as_csv, as_text, holds_marks


@pytest.mark.parametrize(
    "name",
    ["=A1", "+1", "-x", "@sum", " =1", "\tx", "007", "1e5", "2024-01-02", "1/2", "SEPT2", "true"],
)
def test_what_a_spreadsheet_would_convert_gets_an_apostrophe(name):
    assert as_text(name) == f"'{name}"


@pytest.mark.parametrize("name", ["Ann", "May", "s1234", "007.ipynb", "Ann-Marie", "1234 Ann"])
def test_other_names_are_left_alone(name):
    assert as_text(name) == name


@given(st.text(st.characters(codec="utf-8", min_codepoint=1), min_size=1), st.text('a,\n"='))
def test_any_name_and_note_stay_in_their_cells(name, note):
    content = as_csv(["f"], [Sheet(name, {"f": Mark("f", "passed")}, [note])])
    assert content.startswith(b"\xef\xbb\xbfsubmission,f,total,notes,id,late,points\r\n")
    _, row = csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""))
    assert row[0] in (name, f"'{name}") and row[1:3] == ["1", "1"] and len(row) == 7
    assert not any(cell.startswith(("=", "+", "-", "@")) for cell in row)


def test_the_total_counts_every_exercise():
    marks = {name: Mark(name, "passed", share=1, worth=2) for name in ["f", "g", "h"]}
    content = as_csv(list(marks), [Sheet("Ann", marks, id="101", late=True)])
    assert list(csv.reader(content.decode("utf-8-sig").splitlines())) == [
        ["submission", "f", "g", "h", "total", "notes", "id", "late", "points"],
        ["Ann", "1", "1", "1", "3", "", "101", "1", "6"],
    ]


@pytest.mark.parametrize(
    ("content", "is_marks"),
    [
        (as_csv(["f", "g"], []), True),
        (b"submission,f,total,notes,id,late,points,g\r\n", True),
        (b"submission,f,total,notes\r\n", True),
        ('"submission";"f";"total";"notes"\n'.encode("utf-16"), True),
        (b"submission,f,total,notes,my comments\r\n", False),
        (b"Student,ID,total\n", False),
        (b"PK\x03\x04\x14\x00\xff", False),
    ],
)
def test_earlier_marks_are_known_unless_a_teacher_has_added_to_them(content, is_marks):
    assert holds_marks(content, ["f", "g"]) is is_marks
