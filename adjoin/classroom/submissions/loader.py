"""Loading one submission's files in workers, for marking and for the arena.

A worker announces each step. When one hangs, crashes or fills the memory, that worker is ended and
another starts from the top, leaving the step out. So the step is all that the student loses.
"""

import shutil
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from adjoin.classroom.sandbox.serving import Channel
from adjoin.classroom.sandbox.workers import Ending, Worker, WorkerError, Workers
from adjoin.classroom.submissions.files import (
    Submission,
    code_kind,
    copy_to,
    files_in,
    original_name,
    report_full_disk,
)
from adjoin.classroom.submissions.kernel import COPY
from adjoin.classroom.submissions.programs import Program, declares_exercises, read_program

MOST_RESTARTS = 6
GRACE = 2  # seconds: a worker stops a slow step itself, unless that is inside a built-in call.
LEAST_ROOM = 2**18  # With fewer bytes to spare, an answer may have failed to save a file.
LONGEST_NOTE = 500


@dataclass(frozen=True)
class Limits:
    """`seconds` are for one step, and `total_seconds` for all the workers of one submission."""

    seconds: float
    megabytes: int
    total_seconds: float


@dataclass(frozen=True)
class Step:
    """A statement, or the check of an `exercise`. `key` names it, and `place` is for people."""

    key: str
    place: str
    exercise: str | None = None

    def __str__(self) -> str:
        return f"{self.exercise} in {self.place}" if self.exercise else self.place


class Listener:
    """What a command does with a worker's messages. This one ignores them."""

    def __init__(self) -> None:
        self.notes: list[str] = []
        self.is_satisfied = False  # If it is, the rest of the file need not run.

    def note(self, sentence: str) -> None:
        if sentence not in self.notes:
            self.notes.append(sentence)

    def extra_seconds(self, step: Step) -> float | None:
        """The time that the step has beyond the usual, or None to leave it out."""
        return 0

    def hear(self, worker: Worker, message: list[Any], step: Step) -> object:
        """The reply to a message that is the command's own."""
        raise WorkerError(Ending.CRASHED)

    def lose(self, step: Step, error: WorkerError) -> None:
        """The step has brought its worker down."""
        self.note(f"{step} {error}.")


@dataclass
class Loader:
    """A clean copy of the submission's files. Each worker gets its own copy of that.

    `handed_out` are the course's files that stand beside a student's notebooks. `teachers_files`
    are the names of those that declare exercises.
    """

    workers: Workers
    submission: Submission
    limits: Limits
    handed_out: Mapping[Path, bytes] = field(default_factory=dict)
    teachers_files: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        with report_full_disk():
            self.folder = self.workers.new_folder()
        self._files, self.notes = copy_to(self.folder, self.submission)
        self._losses: Counter[tuple[str, str]] = Counter()
        self._skipped: set[tuple[str, str]] = set()
        self.renew()
        self.programs = sorted(self._read(), key=lambda each: each.path.with_suffix(""))

    def _read(self) -> Iterator[Program]:
        """A copy of a teacher's file holds answers, so it is removed and not run."""
        for file in [*filter(code_kind, files_in(self.folder))]:
            notes = self.notes if file in self._files else []  # Or it is one under a second name.
            try:
                program = read_program(self.folder, file.relative_to(self.folder))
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
    def is_given_up(self) -> bool:
        """Whether the submission has used all its restarts, or all its time."""
        return self._restarts >= MOST_RESTARTS or self.used > self.limits.total_seconds

    def renew(self) -> None:
        """Give it all its restarts and its time again. The steps that failed stay left out."""
        self._restarts, self.used = 0, 0.0

    def load(
        self,
        program: Program,
        work: Callable[[Any, Channel], None],
        job: object,
        listener: Listener,
        extra: Mapping[Path, Path] = {},
    ) -> tuple[Worker, list[Any]] | None:
        """A worker that has come as far as "ready" or "done", and that message. End it after use.

        `extra` has further folders to copy into the worker's own, by their places there.
        """
        while not self.is_given_up:
            with ExitStack() as stack:
                worker = stack.enter_context(self._start(program, work, job, extra))
                message = self._follow(worker, program, listener)
                self.used += worker.used
                with report_full_disk():
                    (self.workers.scratch / "room").write_bytes(bytes(LEAST_ROOM))
                if message:
                    stack.pop_all()
                    return worker, message
        return None

    def _start(
        self,
        program: Program,
        work: Callable[[Any, Channel], None],
        job: object,
        extra: Mapping[Path, Path],
    ) -> Worker:
        with report_full_disk():
            home = self.workers.new_folder()
            for place, folder in {Path(COPY): self.folder, **extra}.items():
                for file in filter(Path.is_file, folder.rglob("*")):
                    copy = home / place / file.relative_to(folder)
                    copy.parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(file, copy)
            for place, content in self.handed_out.items():
                path = home / COPY / program.path.parent / place
                with suppress(FileExistsError, NotADirectoryError):  # The student's own stays.
                    path.parent.mkdir(parents=True, exist_ok=True)
                    with path.open("xb") as new:
                        new.write(content)
        return self.workers.start(work, job, home, self.limits.megabytes)

    def _follow(self, worker: Worker, program: Program, listener: Listener) -> list[Any] | None:
        """Answer its messages up to its last. None means that it has been brought down."""
        step = None
        try:
            while True:
                match message := worker.receive():
                    case ["step", str(key), str(place), str() | None as exercise]:
                        if listener.is_satisfied:
                            return ["done"]
                        step = Step(key, place[:LONGEST_NOTE], exercise)
                        if (left := self.limits.total_seconds - self.used - worker.used) < 0:
                            return None
                        extra = listener.extra_seconds(step)
                        worker.allow(min(self.limits.seconds + (extra or 0), left) + GRACE)
                        worker.reply(extra is not None and (program.name, key) not in self._skipped)
                    case ["note", str(sentence)]:
                        listener.note(sentence[:LONGEST_NOTE])
                        worker.reply(None)
                    case ["ready" | "done", *_]:
                        return message
                    case _:
                        worker.reply(listener.hear(worker, message, step or Step("", "")))
        except WorkerError as error:
            if step is None:  # No student's code has run, so nobody must lose marks for it.
                cause = error.detail or f"it {error}"
                raise OSError(f"Cannot start a process for students' code: {cause}.") from None
            self._losses[program.name, step.key] += 1
            # The machine too can end a process, so a crash counts only when it happens again.
            if error.ending is not Ending.CRASHED or self._losses[program.name, step.key] > 1:
                self._skipped.add((program.name, step.key))
                self._restarts += 1
                listener.lose(step, error)
            return None

    def remove(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
