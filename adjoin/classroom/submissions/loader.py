"""Load one submission's files in workers, for marking and for the arena.

A worker announces each step. If a step hangs, crashes or uses too much memory, the worker is ended.
A new worker then runs the file from the start and skips that step, so only that step is lost.
"""

import shutil
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from math import inf
from pathlib import Path
from typing import Any

from adjoin.classroom.sandbox.worker_main import Work
from adjoin.classroom.sandbox.workers import Worker, WorkerError, Workers
from adjoin.classroom.submissions.files import (
    Submission,
    code_kind,
    copy_to,
    files_in,
    original_name,
)
from adjoin.classroom.submissions.kernel import WORK_FOLDER
from adjoin.classroom.submissions.programs import (
    SubmittedFile,
    declares_exercises,
    read_submitted_file,
)

MAX_RESTARTS = 6
GRACE_SECONDS = 2  # A worker stops a slow step itself, unless it is in a built-in call.
MIN_FREE_BYTES = 2**18  # With less free space, an answer may have failed to save a file.
MAX_NOTE_LENGTH = 500


@dataclass(frozen=True)
class Limits:
    """A submission's limits: `seconds` for one step, and `total_seconds` for all its workers."""

    seconds: float = 20
    megabytes: int = 1000
    total_seconds: float = inf


@dataclass(frozen=True)
class LoadStep:
    """A statement, or the check of an `exercise`. `key` is its id. `place` is for messages."""

    key: str
    place: str
    exercise: str | None = None

    def __str__(self) -> str:
        return f"{self.exercise} in {self.place}" if self.exercise else self.place


class Listener:
    """Handles a worker's messages. This base class only adds sentences to the list `notes`."""

    def __init__(self, notes: list[str]) -> None:
        self.notes = notes
        self.is_finished = False  # When this is true, the rest of the file need not run.

    def note(self, sentence: str) -> None:
        """Add a sentence to the notes, unless it is already there."""
        if sentence not in self.notes:
            self.notes.append(sentence)

    def extra_seconds(self, step: LoadStep) -> float | None:
        """Return the seconds that a step gets beyond the usual limit, or None to skip it."""
        return 0

    def on_message(self, worker: Worker, message: list[Any], step: LoadStep) -> object:
        """Return the reply to a message that the loader itself does not handle."""
        raise WorkerError("crash")

    def on_failure(self, step: LoadStep, error: WorkerError) -> None:
        """Handle a step that has made its worker fail."""
        self.note(f"{step} {error}.")


@dataclass
class Loader:
    """Keeps a clean copy of a submission's files, and starts workers that each get their own copy.

    `handed_out` has the course's data files, which are put beside the student's notebook.
    `teachers_files` has the names of the teacher's files that declare exercises.
    """

    workers: Workers
    submission: Submission
    limits: Limits
    handed_out: Mapping[Path, bytes] = field(default_factory=dict)
    teachers_files: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        self.folder = self.workers.new_folder()
        self._files, self.notes = copy_to(self.folder, self.submission)
        self._failures: Counter[tuple[str, str]] = Counter()
        self._skipped: set[tuple[str, str]] = set()
        self.reset_limits()
        self.programs = sorted(self._read(), key=lambda each: each.path.with_suffix(""))

    def _read(self) -> Iterator[SubmittedFile]:
        """Yield the student's programs. Delete any file that declares exercises: it has answers."""
        for file in list(filter(code_kind, files_in(self.folder))):
            # A file that is not in `_files` is a second copy, under the file's original name.
            notes = self.notes if file in self._files else []
            try:
                program = read_submitted_file(self.folder, file.relative_to(self.folder))
            except (OSError, ValueError) as error:
                notes.append(str(error))
                continue
            if declares_exercises(program):
                file.unlink()
                if original_name(file.name) not in self.teachers_files:
                    notes.append(f"{program.name} is left out: it declares exercises.")
            elif file in self._files:
                yield program

    @property
    def is_exhausted(self) -> bool:
        """Whether the submission has used all its restarts or all its time."""
        return self._restarts >= MAX_RESTARTS or self.used > self.limits.total_seconds

    def reset_limits(self) -> None:
        """Give the submission all its restarts and time again. Failed steps are still skipped."""
        self._restarts, self.used = 0, 0.0

    def load(
        self,
        program: SubmittedFile,
        work: Work,
        listener: Listener,
        extra: Mapping[Path, Path] = {},
    ) -> tuple[Worker, list[Any]] | None:
        """Run `work` in a worker, with restarts, until the worker sends "ready" or "done".

        Return the worker, which the caller must end, and that message. Return None if the
        submission is exhausted. `extra` maps subfolders of the worker to folders to copy there.
        """
        while not self.is_exhausted:
            with ExitStack() as stack:
                worker = stack.enter_context(self._start(program, work, extra))
                message = self._supervise(worker, program, listener)
                self.used += worker.used
                (self.workers.scratch / "room").write_bytes(bytes(MIN_FREE_BYTES))
                if message:
                    stack.pop_all()
                    return worker, message
        return None

    def _start(self, program: SubmittedFile, work: Work, extra: Mapping[Path, Path]) -> Worker:
        home = self.workers.new_folder()
        for place, folder in {Path(WORK_FOLDER): self.folder, **extra}.items():
            for file in filter(Path.is_file, folder.rglob("*")):
                copy = home / place / file.relative_to(folder)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, copy)
        for place, content in self.handed_out.items():
            path = home / WORK_FOLDER / program.path.parent / place
            with suppress(FileExistsError, NotADirectoryError):  # The student's own stays.
                path.parent.mkdir(parents=True, exist_ok=True)
                with path.open("xb") as new:
                    new.write(content)
        return self.workers.start(work, home, self.limits.megabytes)

    def _supervise(
        self, worker: Worker, program: SubmittedFile, listener: Listener
    ) -> list[Any] | None:
        """Answer a worker's messages. Return the last one, or None after a failure or timeout."""
        step = None
        try:
            while True:
                match message := worker.receive():
                    case ["step", str(key), str(place), str() | None as exercise]:
                        if listener.is_finished:
                            return ["done"]
                        step = LoadStep(key, place[:MAX_NOTE_LENGTH], exercise)
                        if (left := self.limits.total_seconds - self.used - worker.used) < 0:
                            return None
                        extra = listener.extra_seconds(step)
                        worker.allow(min(self.limits.seconds + (extra or 0), left) + GRACE_SECONDS)
                        worker.reply(extra is not None and (program.name, key) not in self._skipped)
                    case ["note", str(sentence)]:
                        listener.note(sentence[:MAX_NOTE_LENGTH])
                        worker.reply(None)
                    case ["ready" | "done", *_]:
                        return message
                    case _:
                        worker.reply(listener.on_message(worker, message, step or LoadStep("", "")))
        except WorkerError as error:
            if step is None:  # No student's code has run, so nobody must lose marks for it.
                cause = error.detail or f"it {error}"
                raise OSError(f"Cannot start a process for students' code: {cause}.") from None
            self._failures[program.name, step.key] += 1
            # The system can also kill a process, so a crash counts only if it happens twice.
            if error.reason != "crash" or self._failures[program.name, step.key] > 1:
                self._skipped.add((program.name, step.key))
                self._restarts += 1
                listener.on_failure(step, error)
            return None

    def remove(self) -> None:
        """Delete the clean copy of the files."""
        shutil.rmtree(self.folder, ignore_errors=True)
