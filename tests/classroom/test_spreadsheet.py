import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from adjoin.classroom.marks import Mark, Sheet
from adjoin.classroom.spreadsheet import as_csv, as_text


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
    assert content.startswith(b"\xef\xbb\xbfsubmission,f,total,notes\r\n")
    _, row = csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""))
    assert row[0] in (name, f"'{name}") and row[1:3] == ["1", "1"] and len(row) == 4
    assert not any(cell.startswith(("=", "+", "-", "@")) for cell in row)
