"""The process that marks one submission, and tells its supervisor of each step.

A message is a JSON list: ["step", key, place, exercise], ["note", sentence], ["mark", fields] or
["done"].
"""

import json
import os
import signal
import sys
import tempfile
import warnings
from contextlib import suppress
from dataclasses import asdict, dataclass
from multiprocessing.connection import Connection
from pathlib import Path

from adjoin.classroom.marking import mark_submission
from adjoin.classroom.marks import Mark
from adjoin.classroom.own_exercises import load_exercises
from adjoin.course.catalogue import EXERCISES
from adjoin.course.errors import explain


@dataclass(frozen=True)
class Job:
    """`skipped` holds the keys of the steps that brought earlier attempts down."""

    submission: Path
    scratch: Path
    exercises: list[str]
    exercise_files: list[Path]
    skipped: frozenset[str]


class Reporter:
    def __init__(self, connection: Connection, skipped: frozenset[str]) -> None:
        self.connection = connection
        self.skipped = skipped

    def send(self, *message: object) -> None:
        self.connection.send_bytes(json.dumps(message).encode())

    def may_start(self, key: str, place: str, exercise: str | None = None) -> bool:
        if key not in self.skipped:
            self.send("step", key, place, exercise)
        return key not in self.skipped

    def note(self, sentence: str) -> None:
        self.send("note", sentence)

    def mark(self, mark: Mark) -> None:
        self.send("mark", asdict(mark))


def work(job: Job, connection: Connection) -> None:
    """Mark the submission, and then wait to be ended along with whatever it has started."""
    reporter = Reporter(connection, job.skipped)
    try:
        _withdraw(job.scratch)
        for path in job.exercise_files:
            load_exercises(path)
        exercises = {name: EXERCISES[name] for name in job.exercises}
        mark_submission(job.submission, job.scratch / "work", exercises, reporter)
    except Exception as error:
        reporter.note(f"The marking could not finish. {explain(error)}")
    reporter.send("done")
    with suppress(EOFError, OSError):
        connection.recv_bytes()
    os._exit(0)  # The supervisor has gone, and the student's threads must not outlive it.


def _withdraw(scratch: Path) -> None:
    """Keep off the teacher's terminal and out of the teacher's folders."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the supervisor.
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)
    sys.stdout = sys.stderr = os.fdopen(nowhere, "w", encoding="utf-8", errors="replace")
    warnings.simplefilter("ignore")
    sys.path[:] = [entry for entry in sys.path if entry]
    sys.dont_write_bytecode = True
    sys.argv[1:] = []
    os.chdir(scratch)
    tempfile.tempdir = str(scratch)
