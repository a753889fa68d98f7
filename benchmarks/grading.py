"""Time `adjoin grade --report` on made-up classes of growing size, and watch its memory.

Each submission is the whole notebook of lesson 3. A third have one of the checker's known mistakes.
One in sixty hangs, either in a Python loop or in a built-in call that only the time limit can end.
Every mark is compared with the result of `check` on the same answers.

First, twelve right copies are marked by `adjoin grade` and by `nbgrader autograde`, in turn.
Those times are the medians of five rounds.
"""

import argparse
import ast
import csv
import json
import os
import random
import subprocess
import sys
import sysconfig
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from adjoin.course import check
from adjoin.course.courses import DEFAULT_COURSE
from adjoin.course.notebooks import exercise_in, with_answers
from adjoin.files import kit_folder
from adjoin.files.notebooks import as_bytes, read_notebook

EXERCISES = DEFAULT_COURSE.exercises_of(3)
LESSON = kit_folder("notebooks") / f"{EXERCISES[0].lesson}.ipynb"
HANGS = [
    "def longest_run(board, letter):\n    while True:\n        pass",
    "def longest_run(board, letter):\n    return sum(range(10**15))",
]
MEGABYTE = 2**20
ROUNDS = 5

Fault = tuple[str, str] | None  # An exercise, and the source that answers it wrongly.


def known_faults() -> list[Fault]:
    """Return the first version of each known mistake that needs only what the notebook defines."""
    versions = [(each, mistake.versions[0]) for each in EXERCISES for mistake in each.mistakes]
    faults = [(each.name, each.source_of(version)) for each, version in versions]
    return [fault for fault in faults if "find_lines" not in fault[1]]


def submission(fault: Fault) -> str:
    notebook = with_answers(json.loads(LESSON.read_bytes()))
    for cell in notebook["cells"]:
        if fault and (exercise := exercise_in(cell)) and exercise.name == fault[0]:
            cell["source"] = fault[1]
    return json.dumps(notebook)


@cache
def expected_total(fault: Fault) -> int:
    """Return how many checks pass in the notebook of a student with this fault."""
    if fault and fault[1] in HANGS:
        return len(EXERCISES) - 1
    names: dict[str, Any] = {}
    for cell in json.loads(submission(fault))["cells"]:
        source = "".join(cell["source"])
        if cell["cell_type"] == "code" and source.startswith("def "):
            definition = ast.Module(ast.parse(source).body[:1], [])
            exec(compile(definition, "cell", "exec"), names)
    return sum(bool(check(names[each.name], each.name)) for each in EXERCISES)


def write_class(folder: Path, size: int) -> dict[str, Fault]:
    faults: list[Fault] = [("longest_run", HANGS[number % 2]) for number in range(size // 60)]
    rng = random.Random(size)
    faults += rng.choices(known_faults(), k=size // 3)
    faults += [None] * (size - len(faults))
    rng.shuffle(faults)
    named = {f"student{number:04}.ipynb": fault for number, fault in enumerate(faults)}
    folder.mkdir()
    for name, fault in named.items():
        (folder / name).write_text(submission(fault), encoding="utf-8")
    return named


def measure(folder: Path) -> tuple[float, float, float]:
    """Mark the class. Return the seconds, and the peak megabytes of the main process and of all."""
    command = [sys.executable, "-m", "adjoin", "grade", "class", "--lesson", "3"]
    command += ["--csv", "marks.csv", "--report", "report"]
    started, own, everything = time.perf_counter(), 0, 0
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as grader:
        while grader.poll() is None:
            with suppress(psutil.Error):
                process = psutil.Process(grader.pid)
                sizes = [each.memory_info().rss for each in [process, *process.children(True)]]
                own, everything = max(own, sizes[0]), max(everything, sum(sizes))
            time.sleep(0.25)
    if grader.returncode:
        sys.exit("adjoin grade failed.")
    return time.perf_counter() - started, own / MEGABYTE, everything / MEGABYTE


def time_command(folder: Path, *command: str) -> float:
    path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]  # nbgrader runs alembic.
    started, environment = time.perf_counter(), os.environ | {"PATH": path}
    words = [sys.executable, "-m", *command]
    subprocess.run(words, cwd=folder, env=environment, check=True, capture_output=True)
    return time.perf_counter() - started


def compare_with_nbgrader(scratch: Path, copies: int = 12) -> None:
    """Time both tools on copies of the lesson's nbgrader edition, with the model answers."""
    time_command(scratch, "adjoin", "export", "editions")
    course, name = scratch / "editions" / "nbgrader", LESSON.stem
    time_command(course, "nbgrader", "generate_assignment", name)
    notebook = with_answers(read_notebook(course / "release" / name / LESSON.name))
    for number in range(copies):
        (folder := course / "submitted" / f"student{number}" / name).mkdir(parents=True)
        (folder / LESSON.name).write_bytes(as_bytes(notebook))
    grade = ["grade", "submitted", "--lesson", "3", "--csv", "marks.csv", "--report", "report"]
    commands = [["adjoin", *grade], ["nbgrader", "autograde", "--force", name]]
    rounds = [[time_command(course, *command) for command in commands] for _ in range(ROUNDS)]
    ours, theirs = map(median, zip(*rounds, strict=True))
    time_command(course, "nbgrader", "export")
    for file, column in [("marks.csv", "points"), ("grades.csv", "score")]:
        rows = csv.DictReader((course / file).read_text(encoding="utf-8-sig").splitlines())
        if [float(row[column]) for row in rows] != [len(EXERCISES)] * copies:
            sys.exit(f"{file} does not give every copy full marks.")
    times = f"adjoin grade {ours:.1f} s, nbgrader autograde {theirs:.1f} s"
    print(f"{copies} copies: {times}, which is {theirs / ours:.1f} times as long\n", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[120, 300, 600])
    sizes = parser.parse_args().sizes
    with TemporaryDirectory() as scratch:
        compare_with_nbgrader(Path(scratch))
    print("submissions  seconds  each  own MB  all MB  wrong totals")
    for size in sizes:
        with TemporaryDirectory() as scratch:
            faults = write_class(Path(scratch, "class"), size)
            seconds, own, everything = measure(Path(scratch))
            with Path(scratch, "marks.csv").open(encoding="utf-8-sig", newline="") as file:
                totals = {row["submission"]: int(row["total"]) for row in csv.DictReader(file)}
        wrong = sum(totals.get(name) != expected_total(fault) for name, fault in faults.items())
        times = f"{size:11} {seconds:8.1f} {seconds / size:5.2f}"
        print(f"{times} {own:7.0f} {everything:7.0f} {wrong:13}", flush=True)


if __name__ == "__main__":
    main()
