"""Build example submissions, and mark them with the real command."""

import csv
import io
import json
import subprocess
import sys
import zipfile
from textwrap import dedent

from adjoin.classroom.sandbox.confinement import Confinement
from adjoin.course.notebooks import exercise_in, with_answers
from adjoin.files import kit_folder

HAS_SANDBOX = sys.platform != "win32" and sys.version_info < (3, 15)
CONFINEMENT = Confinement.SANDBOX if HAS_SANDBOX else Confinement.NONE
GRADE, ARENA = ([name] if HAS_SANDBOX else [name, "--unconfined"] for name in ("grade", "arena"))


def notebook(*cells):
    """The text of a notebook with these code cells."""
    cells = [{"cell_type": "code", "metadata": {}, "source": dedent(cell)} for cell in cells]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4})


def lesson(name, *, answered=True, **answers):
    """Return a lesson's text, with the model answers if `answered`, and any `answers` by name."""
    content = json.loads((kit_folder("notebooks") / f"{name}.ipynb").read_bytes())
    content = with_answers(content) if answered else content
    for cell in content["cells"]:
        if (exercise := exercise_in(cell)) and exercise.name in answers:
            cell["source"] = dedent(answers[exercise.name])
    return json.dumps(content)


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def zipped(files):
    """The bytes of a zip of these files."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def adjoin(*arguments, cwd=None):
    command = [sys.executable, "-m", "adjoin", *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", errors="replace")


def rows_of(path):
    """Return the CSV's rows, by submission."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row["submission"]: row for row in csv.DictReader(file)}


def graded(source, *options):
    """Mark the submissions in `source`, write marks.csv beside it, and return the rows."""
    path = source.with_name("marks.csv")
    done = adjoin(*GRADE, source, "--csv", path, *options)
    assert done.returncode == 0, done.stderr
    return rows_of(path)
