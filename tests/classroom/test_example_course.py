"""The example course, taken through a term with the commands of docs/teaching.md."""

import csv
import re
import shlex
import shutil
import subprocess
import sys
import venv
from pathlib import Path
from zipfile import ZipFile

import nbformat
import pytest
from support.courses import EXAMPLE, write_notebook
from support.submissions import adjoin, rows_of

from adjoin.course.notebooks import with_answers

PAGE = (EXAMPLE.parents[1] / "docs" / "teaching.md").read_text(encoding="utf-8")


VALIDATE, EXPORT, GRADE = (
    shlex.split(line, comments=True)[1:] for line in re.findall(r"(?m)^adjoin .*", PAGE)[:3]
)
CORNERS = """\
def count_corners(board, letter):
    corners = {(r, c) for r in (0, len(board) - 1) for c in (0, len(board[0]) - 1)}
    return sum(board[r][c] == letter for r, c in corners)"""
EDGES = """
def top_edge(board):
    return "".join(board[0])

Exercise(top_edge, inputs=[(board_of("xo", "oo"),)], hidden_inputs=[(board_of("*"),)])
"""
TOP_EDGE = "def top_edge(board):\n    return ''.join(cell for cell in board[0])"


def run(folder, *command):
    done = adjoin(*command, cwd=folder)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def replace_in(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def answer(path, source):
    notebook = nbformat.read(path, 4)
    start = source.partition("(")[0]
    [cell] = [each for each in notebook.cells if each.source.startswith(start)]
    cell.source = source
    nbformat.write(notebook, path)


def marks_in(path):
    return [row[-1] for row in csv.reader(path.read_text(encoding="utf-8").splitlines()[2:])]


def own_python(folder):
    """A student's .venv. The kit's dependencies are borrowed, so nothing is downloaded."""
    venv.create(folder / ".venv")
    [packages] = folder.glob(".venv/[lL]ib/**/site-packages")
    borrowed = (each for each in sys.path if each.endswith("site-packages"))
    (packages / "borrowed.pth").write_text("\n".join(borrowed), encoding="utf-8")
    return folder / ".venv" / ("Scripts" if sys.platform == "win32" else "bin") / "python", packages


@pytest.mark.slow
def test_a_term(tmp_path):
    teacher = shutil.copytree(EXAMPLE, tmp_path / "teacher")
    edition, download = teacher / "editions/students", teacher / "download"
    replace_in(teacher / "course.toml", "[points]", "late_penalty = 0.25\n[points]")
    run(teacher, *VALIDATE)
    run(teacher, *EXPORT)

    # Student C works in the edition.
    student = shutil.copytree(edition, tmp_path / "student")
    start = student / "00_start_here.ipynb"
    nbformat.write(with_answers(nbformat.read(start, 4)), start)
    answer(student / "corners.ipynb", CORNERS)

    # The teacher fixes a sentence and a hint, and adds the second week.
    replace_in(teacher / "corners.ipynb", "# Corners", "# Four corners")
    replace_in(teacher / "corners.py", "Which rows have corners", "Which two rows have corners")
    replace_in(teacher / "corners.py", "\nQuestion(", f"{EDGES}\nQuestion(")
    cells = ["# Edges", "from adjoin.course import check", "def top_edge(board):\n    ..."]
    write_notebook(teacher / "edges.ipynb", [*cells, "check(top_edge)"])
    replace_in(teacher / "course.toml", '"corners.ipynb"', '"corners.ipynb", "edges.ipynb"')
    run(teacher, *EXPORT)

    # The student runs the one command of the new README.
    readme = (edition / "README.md").read_text(encoding="utf-8")
    [script] = re.findall(r"(?m)^\.venv/bin/python NEW/(\S+)$", readme)
    python, packages = own_python(student)
    subprocess.run([python, edition / script], cwd=student, check=True)
    program = f"""\
import adjoin
from adjoin.course import check, hint
{TOP_EDGE}
print(adjoin.__file__, bool(check(top_edge)), hint("count_corners"), sep="\\n")"""
    printed = subprocess.check_output([python, "-c", program], cwd=student, text=True)
    kit, has_passed, hint = printed.split("\n", 2)
    assert Path(kit).is_relative_to(packages) and has_passed == "True" and "two rows" in hint
    sources = [cell.source for cell in nbformat.read(student / "corners.ipynb", 4).cells]
    assert CORNERS in sources and sources[0].startswith("# Four corners")

    # The first week is marked. B was late, and C has not handed in yet.
    first_week = [*GRADE, "--lesson", "0", "corners"]
    assert "2 students, from Canvas" in run(teacher, *first_week)
    assert marks_in(teacher / "gradebook-filled.csv") == ["8", "3", ""]

    # The teacher adjusts A's mark. C hands in late, with the edition's files, and is marked alone.
    replace_in(teacher / "marks.csv", ",8,,,", ",8,1.5,Neat work.,")
    for number, name in enumerate(["corners.ipynb", "corners.py", start.name], start=5003):
        shutil.copy(student / name, download / f"studentc_LATE_103_{number}_{name}")
    late = [first_week[0], next(download.glob("*_5003_*")), *first_week[2:]]
    assert "added studentc and kept 2 other rows" in run(teacher, *late)
    assert marks_in(teacher / "gradebook-filled.csv") == ["9.5", "3", "4.5"]
    with ZipFile(teacher / "report/feedback.zip") as upload:
        pages = [upload.read(name) for name in sorted(upload.namelist())]
    assert [b"Neat work." in page for page in pages] == [True, False, False]

    # B hands in again, and the whole class is marked a second time.
    shutil.copy(next(download.glob("studenta*")), next(download.glob("studentb*")))
    said = run(teacher, *first_week)
    assert "studentb: count_corners from 0 to 1" in said and "studenta:" not in said
    assert marks_in(teacher / "gradebook-filled.csv") == ["9.5", "6", "4.5"]

    # The second week has marks of its own.
    answer(student / "edges.ipynb", TOP_EDGE)
    second_week = ["grade", student, "--layout", "one", "--course", ".", "--lesson", "edges"]
    refused = adjoin(*second_week, "--csv", "marks.csv", cwd=teacher)
    assert refused.returncode == 1 and "another assignment" in refused.stderr
    run(teacher, *second_week, "--csv", "edges.csv")
    assert rows_of(teacher / "edges.csv")["student"]["top_edge"] == "1"
    assert rows_of(teacher / "marks.csv")["studenta"]["comment"] == "Neat work."
