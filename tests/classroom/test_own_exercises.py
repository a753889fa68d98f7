"""A teacher's own exercise: the example in the docs, as it stands there."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from support.submissions import adjoin, notebook, rows_of, write_files

from adjoin.classroom.own_exercises import load_exercises

PAGE = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text(encoding="utf-8")
TEACHERS, STUDENTS, COMMAND = re.findall(
    r"(?s)```\w+\n(.*?)```", PAGE.partition("## Your own exercises")[2]
)
RIGHT = """
def count_corners(board, letter):
    cells = {(r, c) for r in (0, len(board) - 1) for c in (0, len(board[0]) - 1)}
    return sum(board[r][c] == letter for r, c in cells)
"""


def test_check_takes_it(tmp_path):
    show = "\nprint(check(count_corners))\n"
    write_files(tmp_path, {"week5.py": TEACHERS, "work.py": STUDENTS + show + RIGHT + show})
    command = [sys.executable, "-X", "utf8", "work.py"]
    printed = subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")
    verdicts = re.findall("count_corners: (.*)", printed)
    assert verdicts == [STUDENTS.rpartition("# ")[2].strip(), "passed"]


def test_grade_takes_it(tmp_path):
    files = {
        "week5.py": TEACHERS,
        "handed-in/right/work.ipynb": notebook("import week5", RIGHT),
        "handed-in/wrong/work.ipynb": notebook(STUDENTS),
        "handed-in/wrong/week5.py": TEACHERS,
        "handed-in/imports.py": "from week5 import count_corners",
        "handed-in/calls.py": "import week5\ncount_corners = lambda *a: week5.count_corners(*a)",
    }
    write_files(tmp_path, files)
    done = adjoin(*shlex.split(COMMAND)[1:], "--report", "report", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    rows = rows_of(tmp_path / "marks.csv")
    assert list(rows["right"]) == ["submission", "count_corners", "total", "notes"]
    totals = {name: row["total"] for name, row in rows.items()}
    assert totals == {"right": "1", "wrong": "0", "imports.py": "0", "calls.py": "0"}
    assert "a corner counted twice" in (tmp_path / "report/index.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "source", "words"),
    [
        ("absent.txt", "", "no Python file"),
        ("random.py", "", "already has a module called random"),
        ("declares_nothing.py", "x = 1", "declares no exercise"),
        ("divides.py", "x = 1\nx / 0", "divides.py, line 2: ZeroDivisionError"),
        ("unreadable.py", "def (", "unreadable.py: SyntaxError"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, name, source, words):
    with pytest.raises(ValueError, match=words):
        load_exercises(write_files(tmp_path, {name: source}) / name)


def test_a_model_answer_that_fails_stops_the_marking_before_it_starts(tmp_path):
    faulty = TEACHERS.replace("[row][column]", "[row][column + 1]")
    write_files(tmp_path, {"week5.py": faulty, "handed-in/right.py": RIGHT})
    done = adjoin(*shlex.split(COMMAND)[1:], cwd=tmp_path)
    assert done.returncode == 1 and "The model answer of count_corners fails" in done.stderr
    assert not (tmp_path / "marks.csv").exists()
