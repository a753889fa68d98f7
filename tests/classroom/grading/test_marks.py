import pytest

from adjoin.classroom.grading.marks import escape_cell


@pytest.mark.parametrize(
    "name",
    ["=A1", "+1", "-x", "@sum", " =1", "\tx", "007", "1e5", "2024-01-02", "1/2", "SEPT2", "true"],
)
def test_what_a_spreadsheet_would_convert_gets_an_apostrophe(name):
    assert escape_cell(name) == f"'{name}"


@pytest.mark.parametrize("name", ["Ann", "May", "s1234", "007.ipynb", "Ann-Marie", "1234 Ann"])
def test_other_names_are_left_alone(name):
    assert escape_cell(name) == name
