"""Marking several submissions at once, each in a process that is watched for time and memory.

When a step hangs, crashes or fills the memory, its process is ended and another starts from the
top, leaving that step out. So the step is all that the student loses.
"""

from __future__ import annotations

import json
import multiprocessing
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from multiprocessing.connection import wait
from pathlib import Path
from types import ModuleType
from typing import Any

import psutil

from adjoin.classroom.marking import mark_from
from adjoin.classroom.marks import KITS_OWN, Mark, Sheet
from adjoin.classroom.submissions import Submission
from adjoin.classroom.worker import Job, work
from adjoin.course.results import FAILED, Result

GLANCE = 0.05  # Seconds between looks at each process.
IDLE_FACTOR = 3  # A step that uses no processor time may wait so many times its limit.
WHOLE_FACTOR = 30  # A whole submission may take so many times the limit for one step.
START_SECONDS = 120
MOST_ATTEMPTS = 6
MOST_AT_ONCE = 8

START_METHOD = "forkserver" if "forkserver" in multiprocessing.get_all_start_methods() else "spawn"

HUNG, CRASHED, TOO_LARGE = "hangs", "crashes Python", "runs out of memory"


@dataclass(frozen=True)
class Task:
    """What to mark. `seconds` of processor time are for one statement or one check."""

    exercises: list[str]
    exercise_files: list[Path]
    seconds: float
    megabytes: int


@dataclass(frozen=True)
class _Step:
    key: str | None = None
    place: str = ""
    exercise: str | None = None


class _Marking:
    """One submission on its way through as many processes as it needs."""

    def __init__(self, submission: Submission, task: Task, context: Any) -> None:
        self.submission, self.task, self.context = submission, task, context
        self.sheet = Sheet(submission.name, {name: Mark(name) for name in task.exercises})
        self.is_done = False
        self._skipped: set[str] = set()
        self._deadline = time.monotonic() + START_SECONDS + WHOLE_FACTOR * task.seconds
        self._start()

    def _start(self) -> None:
        self._scratch = Path(tempfile.mkdtemp(prefix="adjoin-grade-")).resolve()
        task, skipped = self.task, frozenset(self._skipped)
        job = Job(self.submission.path, self._scratch, task.exercises, task.exercise_files, skipped)
        self.connection, far_end = self.context.Pipe()
        self._process = self.context.Process(target=work, args=(job, far_end))
        with _without_main():
            self._process.start()
        far_end.close()
        self._begin(_Step())

    def _usage(self) -> tuple[float, int]:
        """Processor seconds and bytes of memory."""
        try:
            process = psutil.Process(self._process.pid)
            return sum(process.cpu_times()[:2]), process.memory_info().rss
        except psutil.Error:
            return 0, 0

    def _begin(self, step: _Step) -> None:
        self._step, self._began, self._used_before = step, time.monotonic(), self._usage()[0]

    def advance(self) -> None:
        """Take in what the process has said, and deal with it if it is in trouble."""
        try:
            while not self.is_done and self.connection.poll():
                self._hear(*json.loads(self.connection.recv_bytes()))
        except (EOFError, OSError, ValueError):
            self._recover(CRASHED)
        else:
            if self.is_done:
                self.end()
            elif trouble := self._trouble():
                self._recover(trouble)

    def _hear(self, kind: str, *content: Any) -> None:
        if kind == "step":
            self._begin(_Step(*content))
        elif kind == "note":
            self.sheet.note(*content)
        elif kind == "mark":
            self._record(Mark(**content[0]))
        else:
            self.is_done = True

    def _record(self, mark: Mark) -> None:
        """Of several files' marks keep a pass, or else the first that is the student's own work."""

        def rank(each: Mark) -> tuple[int, bool, bool]:
            return each.points, each.status == FAILED, each.mistake != KITS_OWN

        self.sheet.marks[mark.exercise] = max(self.sheet.marks[mark.exercise], mark, key=rank)

    def _trouble(self) -> str | None:
        used, size = self._usage()
        now = time.monotonic()
        seconds = self.task.seconds if self._step.key else START_SECONDS
        used -= self._used_before
        # On a busy machine a step is slow without being idle, and that must not cost a mark.
        is_idle = now - self._began > IDLE_FACTOR * seconds and used < (now - self._began) / 100
        if size > self.task.megabytes * 2**20:
            return TOO_LARGE
        if used > seconds or is_idle or now > self._deadline:
            return HUNG
        return None if self._process.is_alive() or self.connection.poll() else CRASHED

    def _recover(self, trouble: str) -> None:
        self.end()
        step = self._step
        if step.key is None:  # No student is to blame, so nobody must lose marks for it.
            raise OSError(f"Cannot start a process to mark in: it {trouble}.")
        culprit = f"{step.exercise} in {step.place}" if step.exercise else step.place
        self.sheet.note(f"{culprit} {trouble}.")
        if step.exercise:
            message = f"This answer {trouble}, so its check was stopped."
            self._record(mark_from(Result(step.exercise, FAILED, message, trouble), step.place))
        has_time = time.monotonic() < self._deadline
        if has_time and len(self._skipped) + 1 < MOST_ATTEMPTS:
            self._skipped.add(step.key)
            self._start()
        else:
            self.sheet.note("The marking stopped there, and the rest is unmarked.")
            self.is_done = True

    def end(self) -> None:
        """End the process and any that it has started, and remove its scratch folder."""
        if self._process.is_alive():
            with suppress(psutil.Error):
                for child in psutil.Process(self._process.pid).children(recursive=True):
                    with suppress(psutil.Error):
                        child.kill()
            self._process.kill()
        self._process.join()
        self.connection.close()
        shutil.rmtree(self._scratch, ignore_errors=True)


def mark_all(
    submissions: Iterable[Submission], task: Task
) -> Generator[tuple[Submission, Sheet], None, None]:
    """Each submission with its sheet, in the order in which they are finished."""
    context = multiprocessing.get_context(START_METHOD)
    if START_METHOD == "forkserver":
        context.set_forkserver_preload(["adjoin.classroom.warm"])
    waiting, at_once = iter(submissions), min(MOST_AT_ONCE, _cores())
    running: list[_Marking] = []
    try:
        # Sets of strings keep one order from run to run, and no student's file shadows a module.
        with _environment(PYTHONHASHSEED="0", PYTHONSAFEPATH="1"):
            while True:
                while len(running) < at_once and (submission := next(waiting, None)):
                    running.append(_Marking(submission, task, context))
                if not running:
                    return
                wait([each.connection for each in running], GLANCE)
                for marking in list(running):
                    marking.advance()
                    if marking.is_done:
                        running.remove(marking)
                        yield marking.submission, marking.sheet
    finally:
        for marking in running:
            marking.end()


def _cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return max(2, len(affinity(0)) if affinity else os.cpu_count() or 1)


@contextmanager
def _environment(**values: str) -> Iterator[None]:
    added = {name: value for name, value in values.items() if name not in os.environ}
    os.environ.update(added)
    try:
        yield
    finally:
        for name in added:
            del os.environ[name]


@contextmanager
def _without_main() -> Iterator[None]:
    """Or else each worker would begin by running the script that asked for the marking."""
    main = sys.modules["__main__"]
    sys.modules["__main__"] = ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main
