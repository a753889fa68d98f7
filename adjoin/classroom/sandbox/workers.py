"""The teacher's side of the workers: starting them on all cores, and watching each one.

A worker's time is the processor time that it uses, and the time for which it is seen to wait. So a
busy or a paused machine costs it nothing.
"""

from __future__ import annotations

import gc
import json
import os
import pickle
import shutil
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed, wait
from contextlib import ExitStack, suppress
from enum import Enum
from pathlib import Path
from typing import Any, TypeVar

import psutil

from adjoin.classroom.sandbox.confinement import Confinement
from adjoin.classroom.sandbox.fork_server import Launcher
from adjoin.classroom.sandbox.serving import Channel, Order

POLL_SECONDS = 0.1
START_SECONDS = 120
WAIT_SECONDS = 5  # A step may wait for so long at a time.
MOST_SENT = 20 * 2**20  # bytes, in all of one worker's messages
MOST_AT_ONCE = 8

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")


class Ending(Enum):
    """Why a worker cannot go on. The words follow the name of what it was running."""

    HUNG = "hangs"
    WAITING = "waits for ever"
    CRASHED = "crashes Python"
    MEMORY = "runs out of memory"
    TOO_LARGE = "gives results that are too large"
    KIT_FAILED = "cannot be marked, because of a failure in the kit"


class WorkerError(Exception):
    def __init__(self, ending: Ending, detail: str = "") -> None:
        super().__init__(ending.value + (f" ({detail})" if detail else ""))
        self.ending, self.detail = ending, detail


class Workers:
    """Use it in a `with`, as early as possible: it imports the workers' `module` in the background.

    `scratch` is a folder that lasts as long as the `with`. No worker can read it.
    """

    def __init__(self, confinement: Confinement, module: str) -> None:
        self.confinement, self._module = confinement, module

    def __enter__(self) -> Workers:
        with ExitStack() as stack:
            if threading.current_thread() is threading.main_thread():  # Take it as Ctrl-C.
                before = signal.signal(signal.SIGTERM, signal.default_int_handler)
                stack.callback(signal.signal, signal.SIGTERM, before)
            self.scratch = Path(tempfile.mkdtemp(prefix="adjoin-work-")).resolve()
            stack.callback(shutil.rmtree, self.scratch, ignore_errors=True)
            if self.confinement is Confinement.USER:
                self.scratch.chmod(0o711)
            self._threads = ThreadPoolExecutor(min(MOST_AT_ONCE, _cores()))
            stack.callback(self._threads.shutdown, cancel_futures=True)
            self.launcher = Launcher(self.scratch, self._module)
            stack.callback(self.launcher.close)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def prepare(self, arguments: Iterable[str] = ()) -> None:
        """Before the first worker: each is to begin with `module.prepare(arguments)` done."""
        self.launcher.prepare(list(arguments))

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.scratch))

    def start(
        self,
        work: Callable[[Any, Channel], None],
        job: object,
        folder: Path,
        megabytes: int,
        confinement: Confinement | None = None,
    ) -> Worker:
        """A worker that will call `work(job, channel)`. The folder is removed when it ends."""
        order = Order(work, job, folder, confinement or self.confinement, megabytes)
        return Worker(self.launcher, order)

    def map(self, task: Callable[[Item], Outcome], items: Iterable[Item]) -> Iterator[Outcome]:
        """Do the task for each item, one on each core. Gives the outcomes as they are finished."""
        # Before Python 3.11.8, `ast.parse` fails if a garbage collection in the middle of it lets
        # another thread parse. So this thread alone collects, and only what the tasks have made.
        gc.disable()
        gc.freeze()
        try:
            for future in as_completed(self._threads.submit(task, item) for item in items):
                yield future.result()
                gc.collect()
        finally:
            gc.unfreeze()
            gc.enable()


class Worker:
    """One process. Call `receive`, and `reply` to what it gives, in turn. Use it in a `with`."""

    def __init__(self, launcher: Launcher, order: Order) -> None:
        self._launcher, self._order = launcher, order
        (its_input, writing), (reading, its_output) = os.pipe(), os.pipe()
        self._writer, self._reader = os.fdopen(writing, "wb"), os.fdopen(reading, "rb")
        try:
            self._pid = launcher.start(its_input, its_output)
        finally:
            os.close(its_input)
            os.close(its_output)
        self._exchanger = ThreadPoolExecutor(1)  # A pipe blocks, so another thread waits on it.
        self._error: WorkerError | None = None
        self._room, self._next_look = MOST_SENT, time.monotonic() + POLL_SECONDS
        self._worked = self._waited = self._worked_at_last_look = 0.0
        self._process: psutil.Process | None = None
        with suppress(psutil.Error):
            self._process = psutil.Process(self._pid)
        self.allow(START_SECONDS)
        self.reply(order)

    @property
    def used(self) -> float:
        """Its seconds, up to the last look at it or the start of its step."""
        return self._worked + self._waited

    def allow(self, seconds: float, waiting: float = WAIT_SECONDS) -> None:
        """Start a step that may take so many seconds, and wait for so many at a time."""
        if self._process:
            self._worked = max(self._worked, _processor_seconds([self._process]))
        self._limit, self._may_wait, self._waiting = self.used + seconds, waiting, 0.0

    def reply(self, value: object) -> None:
        """The worker gets this at the next `receive`."""
        self._reply = pickle.dumps(value)

    def receive(self) -> list[Any]:
        """Its next message. After one `WorkerError`, every call raises that again."""
        if self._error is None:
            try:
                return self._next_message()
            except WorkerError as error:
                self._error = error
        raise self._error

    def ask(self, *request: object) -> list[Any]:
        self.reply(request)
        return self.receive()

    def _next_message(self) -> list[Any]:
        exchange = self._exchanger.submit(self._exchange)
        while True:
            is_done = wait([exchange], max(0, self._next_look - time.monotonic())).done
            if time.monotonic() >= self._next_look:
                self._look()
            if is_done:
                break
        line = exchange.result()
        self._room -= len(line)
        if self._room <= 0:
            raise WorkerError(Ending.TOO_LARGE)
        with suppress(ValueError, RecursionError):
            match json.loads(line):
                case ["out of memory"]:
                    raise WorkerError(Ending.MEMORY)
                case ["failed", str(detail)]:
                    raise WorkerError(Ending.KIT_FAILED, detail[:300])
                case [str(), *_] as message:
                    return list(message)
        raise WorkerError(Ending.CRASHED)

    def _exchange(self) -> bytes:
        with suppress(OSError):
            self._writer.write(self._reply)
            self._writer.flush()
            return self._reader.readline(self._room)
        return b""

    def _look(self) -> None:
        self._next_look = time.monotonic() + POLL_SECONDS
        family: list[psutil.Process] = []
        size, is_running, status = 0, False, ""
        with suppress(psutil.Error):
            family = [self._process, *self._process.children(True)] if self._process else []
            size = sum(each.memory_info().rss for each in family)
            is_running = any(map(_wants_the_processor, family))
            status = family[0].status() if family else ""
            if status == psutil.STATUS_STOPPED:
                family[0].resume()  # Or else a cell could stop itself, and the run with it.
        worked = _processor_seconds(family)
        self._worked = max(self._worked, worked)
        if abs(worked - self._worked_at_last_look) > POLL_SECONDS / 4:
            self._waiting = 0
        elif not is_running:
            self._waiting += POLL_SECONDS
            self._waited += POLL_SECONDS
        self._worked_at_last_look = worked
        if status == psutil.STATUS_ZOMBIE:  # A child of its may still hold the pipe open.
            raise WorkerError(Ending.CRASHED)
        if size > self._order.megabytes * 2**20:
            raise WorkerError(Ending.MEMORY)
        if self._waiting > self._may_wait:
            raise WorkerError(Ending.WAITING)
        if self._worked + self._waited > self._limit:
            raise WorkerError(Ending.HUNG)

    def __enter__(self) -> Worker:
        return self

    def __exit__(self, *_: object) -> None:
        self.end()

    def end(self) -> None:
        """End the process and all that it has started, and remove its folder."""
        if self._reader.closed:
            return
        self._launcher.end(self._pid)
        self._exchanger.submit(self._close_pipes)
        self._exchanger.shutdown(wait=False)
        shutil.rmtree(self._order.folder, ignore_errors=True)

    def _close_pipes(self) -> None:
        self._reader.close()
        with suppress(OSError):
            self._writer.close()


def _processor_seconds(processes: Iterable[psutil.Process]) -> float:
    """Theirs, and that of their children that have ended."""
    seconds = 0.0
    for process in processes:
        with suppress(psutil.Error):
            seconds += sum(process.cpu_times()[:4])
    return seconds


def _wants_the_processor(process: psutil.Process) -> bool:
    """Whether a thread of it is running, or is kept from running. Only Linux tells."""
    if sys.platform != "linux":
        return False
    states = (psutil.Process(thread.id).status() for thread in process.threads())
    return any(state in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP) for state in states)


def _cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return max(2, len(affinity(0)) if affinity else os.cpu_count() or 1)
