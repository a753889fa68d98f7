"""`adjoin validate` on notebooks with one fault each, and on a teacher's edition."""

import json
import re

import nbformat
import pytest
from support.courses import LESSON, WEEK5, exported, write_course, write_notebook
from support.submissions import adjoin, write_files

from adjoin.classroom.validation import validate
from adjoin.cli import main

FAULTY = """\
import math, os
from adjoin.course import Exercise, Mistake

def half(n): return math.floor(n / 2)
def sign(n): return n > 0
def inverse(n): return 1 / n
def size(n): return abs(n)
def double(n): return os.chdir(os.sep) or 2 * n

Exercise(half, inputs=[(3,), (8,)])
Exercise(sign, inputs=[(1,), (-1,)], mistakes=[Mistake("zero", "Not 0.", {">": ">="})])
Exercise(inverse, inputs=[(2,)], hidden_inputs=[(0,)])
Exercise(size, inputs=[(-2,)])
Exercise(double, inputs=[(2,)])
"""
DYING_KERNEL = """\
import os, pathlib, sys

deaths = pathlib.Path(__file__).with_name("deaths")
if "ipykernel_launcher" in sys.orig_argv:
    with deaths.open("a") as log:
        log.write("x")
    if deaths.stat().st_size <= {}:
        os._exit(1)
"""
START = "import faulty\nfrom adjoin.course import check"
NOTEBOOKS = {
    "sound [1]": ["# One two", START, "def half(n): ...\ndef other(): ...", "check(half)"],
    "more/links": [
        "# A\n[a](../sound%20[1].ipynb#One-two) [b](https://example.org/b.ipynb) `[c](c.ipynb)`",
        "# B\n[d](../stale.ipynb#Gone) [e](stail.ipynb) <img src='f.png'>",
    ],
    "stale": ["# Sums", "print(1 + 1)", "open('made.txt', 'w').close()", "missing_name"],
    "passing": [START, "def double(n):\n    return 4", "check(double)"],
    "uncaught": [START, "def sign(n): ...", "check(sign)"],
    "shadowed": [START, "abs = lambda n: n", "def size(n): ...", "check(size)"],
}


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = write_files(tmp_path_factory.mktemp("course"), {"faulty.py": FAULTY})
    for name, sources in NOTEBOOKS.items():
        write_notebook(folder / f"{name}.ipynb", sources)
    stale = nbformat.read(folder / "stale.ipynb", 4)
    stale.cells[1].execution_count = 1
    stale.cells[1].outputs = [nbformat.v4.new_output("stream", text="3\n")]
    nbformat.write(stale, folder / "stale.ipynb")
    done = adjoin("validate", folder.name, cwd=folder.parent)
    assert done.returncode == 1, done.stderr
    assert not (folder / "made.txt").exists()
    return " ".join(done.stdout.split())


@pytest.mark.slow
@pytest.mark.parametrize(
    "words",
    [
        "ok sound [1].ipynb",
        "stale.ipynb, cell 2: print(1 + 1) The output (+) differs from the stored one … -3 +2",
        "stale.ipynb, cell 4: missing_name NameError: name 'missing_name'",
        "passing.ipynb, cell 3: check(double) As it is handed out, double already passes",
        "uncaught.ipynb, cell 2: def sign(n): ... The mistake “zero” is not caught",
        "shadowed.ipynb, cell 4: check(size) (with the model answers) ✗ size: failed",
        "faulty.py, inverse The model answer fails its own check … inverse(0)",
        "more/links.ipynb, cell 2: # B stale.ipynb has no heading #Gone",
        "more/links.ipynb, cell 2: # B The link to stail.ipynb will not work",
        "more/links.ipynb, cell 2: # B The link to f.png will not work",
        "Found 9 problems.",
    ],
)
def test_each_fault_is_named_with_its_notebook_and_cell(report, words):
    assert re.search(".*".join(map(re.escape, words.split(" … "))), report), report


@pytest.mark.slow
def test_a_teachers_edition_passes_until_an_answer_is_wrong_on_a_hidden_input(tmp_path):
    exercises = WEEK5.replace("    hints=", '    hidden_inputs=[([["o"]], "o")],\n    hints=')
    assert exported(tmp_path, exercises=exercises).returncode == 0
    folder = tmp_path / "editions/teacher"
    write_notebook(folder / "play.ipynb", ["# Play"])
    done = adjoin("validate", folder)
    assert done.returncode == 0, done.stdout + done.stderr
    notebook = json.loads((folder / "week5.ipynb").read_bytes())
    answer = notebook["cells"][3]
    answer["source"] = "".join(answer["source"]).replace("== letter", '== "x"')
    write_files(folder, {"week5.ipynb": json.dumps(notebook)})
    done = adjoin("validate", cwd=folder)
    assert done.returncode == 1
    assert "week5.ipynb, cell 5: check(count_corners)\n    ✗ count_corners: failed" in done.stdout


@pytest.mark.slow
@pytest.mark.parametrize(("deaths", "words"), [(1, "ok  "), (9, "The kernel did not start")])
def test_a_kernel_that_dies_as_it_starts_is_started_again(tmp_path, monkeypatch, deaths, words):
    write_files(tmp_path, {"startup/sitecustomize.py": DYING_KERNEL.format(deaths)})
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "startup"))
    write_notebook(tmp_path / "course/sums.ipynb", ["total = 1 + 1"])
    done = adjoin("validate", tmp_path / "course")
    assert (tmp_path / "startup/deaths").exists()
    assert words in done.stdout
    assert "cell 1" not in done.stdout


def test_a_missing_package_gets_the_command_that_installs_it(monkeypatch, capsys, tmp_path):
    write_notebook(tmp_path / "lesson.ipynb", LESSON[:1])
    monkeypatch.setattr(validate, "find_spec", lambda name: name != "nbval")
    assert main(["validate", str(tmp_path)]) == 1
    assert re.search("needs nbval.* -m pip install pytest nbval", capsys.readouterr().err)


@pytest.mark.parametrize(
    ("name", "words"),
    [("empty", "contains no notebook"), ("gone", "no folder at"), ("course.toml", "with --course")],
)
def test_a_path_that_is_not_a_course_is_refused(tmp_path, capsys, name, words):
    write_course(tmp_path, "")
    (tmp_path / "empty").mkdir()
    assert main(["validate", str(tmp_path / name)]) == 1
    assert words in capsys.readouterr().err
