"""Run the widgets' slow jobs in the background: in threads, or in slices if there are no threads.

No other widget module knows which is in use. `adjoin.computer.jobs` explains jobs.
"""

import asyncio
import time
from collections.abc import Callable, Generator
from functools import partial
from threading import Event, RLock, Thread
from typing import TypeVar

from adjoin.computer.jobs import Job, has_threads, run_job, time_sliced

T = TypeVar("T")

REFRESH_SECONDS = 0.7
PAINT_SECONDS = 0.05  # Before the first slice, so that the page can show what the click did.
GAP_SECONDS = 0.005  # Between two slices, so that the kernel can read its messages.


class Task(Event):
    """One run of a job. The task is also the job's stop event: setting it cancels the job."""

    def __init__(self, background: "Background", delay: float) -> None:
        super().__init__()
        self._background = background
        self._not_before = time.monotonic() + delay

    def deliver(self, change: Callable[..., object], *arguments: object) -> None:
        """Call `change(*arguments)` under the lock and redraw, unless the task is cancelled."""
        self.wait(self._not_before - time.monotonic())
        with self._background.lock:
            if not self.is_set():
                change(*arguments)
                self._background.on_change()


class Background:
    """The background tasks of one widget, each under a name.

    Hold `lock` while starting or cancelling a task, and while changing any state that tasks
    change. `Task.deliver` takes that lock too, so a cancelled task never changes anything.
    `threads=False` uses slices even where Python has threads.
    """

    def __init__(self, threads: bool = True) -> None:
        self.lock = RLock()
        #: The tasks that have not finished and have not been cancelled.
        self.tasks: dict[str, Task] = {}
        self.on_error: Callable[[Exception], object] = _raise
        #: Called after each delivery, and regularly while a thread works, to keep notices fresh.
        self.on_change: Callable[[], None] = lambda: None
        self._uses_threads = threads and has_threads()
        self._threads: list[Thread] = []

    def start(
        self,
        name: str,
        make_job: Callable[[Task], Job[T]],
        on_done: Callable[[T], object],
        *,
        delay: float = 0.0,
    ) -> None:
        """Run the job `make_job(task)` and pass its result to `on_done`.

        Any other task with this name is cancelled. Nothing is delivered for `delay` seconds.
        """

        def finish(result: T) -> None:
            del self.tasks[name]
            on_done(result)

        def job(task: Task) -> Job[None]:
            try:
                if not task.is_set():
                    result = yield from make_job(task)
                    task.deliver(finish, result)
            except Exception as error:
                self.on_error(error)

        self.cancel(name)
        if self._uses_threads:
            task = self.tasks[name] = Task(self, delay)
            thread = _start_thread(self._supervise, job(task))
            self._threads = [*filter(Thread.is_alive, self._threads), thread]
        else:
            # Waiting would block the kernel, so the delay comes before the job.
            task = self.tasks[name] = Task(self, delay=0)
            first_slice = partial(self._run_slice, time_sliced(job(task)), task)
            self.call_later(delay or PAINT_SECONDS, first_slice)

    def cancel(self, *names: str) -> None:
        """Cancel the tasks with these names, if they are running."""
        for name in names:
            if task := self.tasks.pop(name, None):
                task.set()

    def call_later(self, seconds: float, callback: Callable[[], None]) -> None:
        """Ask the kernel's event loop to call `callback` after `seconds`."""
        asyncio.get_event_loop().call_later(seconds, callback)

    def is_busy(self) -> bool:
        """Return whether any thread is still running, even for a cancelled task."""
        with self.lock:
            return any(thread.is_alive() for thread in self._threads)

    def wait(self) -> None:
        """Wait until every thread has ended, including threads that start during the wait."""
        while alive := [thread for thread in self._threads if thread.is_alive()]:
            alive[0].join()

    def _run_slice(self, slices: Generator[None, None, None], task: Task) -> None:
        """Run one slice of a job, and schedule the next slice if the job is not finished."""
        if task.is_set():
            slices.close()
            return
        try:
            next(slices)
        except StopIteration:
            return
        self.call_later(GAP_SECONDS, partial(self._run_slice, slices, task))

    def _supervise(self, job: Job[None]) -> None:
        """Run a job in another thread, and call `on_change` regularly until the job ends."""
        worker = _start_thread(run_job, job)
        worker.join(REFRESH_SECONDS)
        while worker.is_alive():
            with self.lock:
                self.on_change()
            worker.join(REFRESH_SECONDS)


def _start_thread(run: Callable[[Job[None]], None], job: Job[None]) -> Thread:
    thread = Thread(target=run, args=[job], name="adjoin-background", daemon=True)
    thread.start()
    return thread


def _raise(error: Exception) -> None:
    raise error
