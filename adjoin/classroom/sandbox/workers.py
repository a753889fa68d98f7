"""The teacher's side of the sandbox: start workers on all cores, and monitor each of them.

A worker's time is the processor time that it uses, plus the time for which it is seen to be idle.
So a busy or paused machine does not use up a worker's time.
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
from pathlib import Path
from typing import Any, TypeVar

import psutil

from adjoin.classroom.sandbox.confinement import Confinement
from adjoin.classroom.sandbox.fork_server import Launcher
from adjoin.classroom.sandbox.worker_main import Work, WorkerTask
from adjoin.running.stop_reasons import SUMMARIES, WorkerReason

POLL_SECONDS = 0.1
START_SECONDS = 120
WAIT_SECONDS = 5  # The longest that a step may be idle without a break.
MAX_SENT_BYTES = 20 * 2**20  # The limit for the total size of one worker's messages.
MAX_PARALLEL = 8

Item = TypeVar("Item")
Result = TypeVar("Result")


class WorkerError(Exception):
    """A worker cannot continue. The message is a sentence without its subject."""

    def __init__(self, reason: WorkerReason, detail: str = "") -> None:
        super().__init__(SUMMARIES[reason] + (f" ({detail})" if detail else ""))
        self.reason, self.detail = reason, detail


class Workers:
    """Starts workers. Enter its `with` early, because it imports `module` in the background.

    `scratch` is a temporary folder that lasts as long as the `with`. No worker can read it.
    """

    def __init__(self, confinement: Confinement, module: str) -> None:
        self.confinement, self._module = confinement, module

    def __enter__(self) -> Workers:
        with ExitStack() as stack:
            if threading.current_thread() is threading.main_thread():  # Treat SIGTERM as Ctrl-C.
                before = signal.signal(signal.SIGTERM, signal.default_int_handler)
                stack.callback(signal.signal, signal.SIGTERM, before)
            self.scratch = Path(tempfile.mkdtemp(prefix="adjoin-work-")).resolve()
            stack.callback(shutil.rmtree, self.scratch, ignore_errors=True)
            if self.confinement is Confinement.USER:
                self.scratch.chmod(0o711)
            self._threads = ThreadPoolExecutor(min(MAX_PARALLEL, _core_count()))
            stack.callback(self._threads.shutdown, cancel_futures=True)
            self.launcher = Launcher(self.scratch, self._module)
            stack.callback(self.launcher.close)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def prepare(self, arguments: Iterable[str] = ()) -> None:
        """Make `module.prepare(arguments)` run before every job. Call once, before `start`."""
        self.launcher.prepare(list(arguments))

    def new_folder(self) -> Path:
        """Make an empty folder inside `scratch`."""
        return Path(tempfile.mkdtemp(dir=self.scratch))

    def start(
        self, work: Work, folder: Path, megabytes: int, confinement: Confinement | None = None
    ) -> Worker:
        """Start a worker that will call `work(channel)`. Ending it deletes `folder`."""
        task = WorkerTask(work, folder, confinement or self.confinement, megabytes)
        return Worker(self.launcher, task)

    def map(self, task: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """Call `task` on each item in parallel threads, and yield the results as they finish."""
        # Before Python 3.11.8, `ast.parse` fails if a garbage collection in the middle of it lets
        # another thread parse. So only this thread collects, and only the tasks' new objects.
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
    """One worker process. Use it in a `with`, and call `receive` and `reply` alternately."""

    def __init__(self, launcher: Launcher, task: WorkerTask) -> None:
        self._launcher, self._task = launcher, task
        (worker_input, writing), (reading, worker_output) = os.pipe(), os.pipe()
        self._writer, self._reader = os.fdopen(writing, "wb"), os.fdopen(reading, "rb")
        try:
            self._pid = launcher.start(worker_input, worker_output)
        finally:
            os.close(worker_input)
            os.close(worker_output)
        self._exchanger = ThreadPoolExecutor(1)  # A pipe blocks, so another thread waits on it.
        self._error: WorkerError | None = None
        self._bytes_left, self._next_poll = MAX_SENT_BYTES, time.monotonic() + POLL_SECONDS
        self._cpu_seconds = self._idle_seconds = self._cpu_at_last_poll = 0.0
        self._process: psutil.Process | None = None
        with suppress(psutil.Error):
            self._process = psutil.Process(self._pid)
        self.allow(START_SECONDS)
        self.reply(task)

    @property
    def used(self) -> float:
        """The seconds that the worker had used when it was last measured."""
        return self._cpu_seconds + self._idle_seconds

    def allow(self, seconds: float, max_idle: float = WAIT_SECONDS) -> None:
        """Start a step that may take `seconds`, and may be idle for `max_idle` without a break."""
        if self._process:
            self._cpu_seconds = max(self._cpu_seconds, _processor_seconds([self._process]))
        self._limit, self._max_idle, self._idle_streak = self.used + seconds, max_idle, 0.0

    def reply(self, value: object) -> None:
        """Set the reply to the worker's last message. The next `receive` sends it."""
        self._reply = pickle.dumps(value)

    def receive(self) -> list[Any]:
        """Return the worker's next message. After a `WorkerError`, every call raises it again."""
        if self._error is None:
            try:
                return self._next_message()
            except WorkerError as error:
                self._error = error
        raise self._error

    def ask(self, *request: object) -> list[Any]:
        """Reply to the worker with this request, and return its next message."""
        self.reply(request)
        return self.receive()

    def _next_message(self) -> list[Any]:
        exchange = self._exchanger.submit(self._exchange)
        while True:
            is_done = wait([exchange], max(0, self._next_poll - time.monotonic())).done
            if time.monotonic() >= self._next_poll:
                self._poll()
            if is_done:
                break
        line = exchange.result()
        self._bytes_left -= len(line)
        if self._bytes_left <= 0:
            raise WorkerError("too large")
        with suppress(ValueError, RecursionError):
            match json.loads(line):
                case ["out of memory"]:
                    raise WorkerError("memory")
                case ["failed", str(detail)]:
                    raise WorkerError("kit failure", detail[:300])
                case [str(), *_] as message:
                    return list(message)
        raise WorkerError("crash")

    def _exchange(self) -> bytes:
        with suppress(OSError):
            self._writer.write(self._reply)
            self._writer.flush()
            return self._reader.readline(self._bytes_left)
        return b""

    def _poll(self) -> None:
        """Measure the worker and its children. Raise `WorkerError` on a crash or at a limit."""
        self._next_poll = time.monotonic() + POLL_SECONDS
        processes: list[psutil.Process] = []
        size, is_running, status = 0, False, ""
        with suppress(psutil.Error):
            processes = [self._process, *self._process.children(True)] if self._process else []
            size = sum(each.memory_info().rss for each in processes)
            is_running = any(map(_is_runnable, processes))
            status = processes[0].status() if processes else ""
            if status == psutil.STATUS_STOPPED:
                processes[0].resume()  # A cell that suspends itself must not block the whole run.
        cpu_seconds = _processor_seconds(processes)
        self._cpu_seconds = max(self._cpu_seconds, cpu_seconds)
        if abs(cpu_seconds - self._cpu_at_last_poll) > POLL_SECONDS / 4:
            self._idle_streak = 0
        elif not is_running:
            self._idle_streak += POLL_SECONDS
            self._idle_seconds += POLL_SECONDS
        self._cpu_at_last_poll = cpu_seconds
        if status == psutil.STATUS_ZOMBIE:  # Its child may still hold the pipe open.
            raise WorkerError("crash")
        if size > self._task.megabytes * 2**20:
            raise WorkerError("memory")
        if self._idle_streak > self._max_idle:
            raise WorkerError("waiting")
        if self.used > self._limit:
            raise WorkerError("hang")

    def __enter__(self) -> Worker:
        return self

    def __exit__(self, *_: object) -> None:
        self.end()

    def end(self) -> None:
        """Kill the process and all its children, and delete its folder."""
        if self._reader.closed:
            return
        self._launcher.end(self._pid)
        self._exchanger.submit(self._close_pipes)
        self._exchanger.shutdown(wait=False)
        shutil.rmtree(self._task.folder, ignore_errors=True)

    def _close_pipes(self) -> None:
        self._reader.close()
        with suppress(OSError):
            self._writer.close()


def _processor_seconds(processes: Iterable[psutil.Process]) -> float:
    """Return the total processor time of these processes and of their finished children."""
    seconds = 0.0
    for process in processes:
        with suppress(psutil.Error):
            seconds += sum(process.cpu_times()[:4])
    return seconds


def _is_runnable(process: psutil.Process) -> bool:
    """Return whether a thread of the process is running or ready to run. Always False off Linux."""
    if sys.platform != "linux":
        return False
    states = (psutil.Process(thread.id).status() for thread in process.threads())
    return any(state in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP) for state in states)


def _core_count() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return max(2, len(affinity(0)) if affinity else os.cpu_count() or 1)
