"""Slow work that must not freeze a widget, and whose results must never arrive late."""

import asyncio
import sys
import time
from collections.abc import Callable
from threading import Event, RLock, Thread
from typing import TypeVar

T = TypeVar("T")

_THREAD_NAME = "adjoin-background"
TICK = 0.7
HAS_THREADS = sys.platform not in ("emscripten", "wasi")


class Background:
    """Runs each job in a thread, or between clicks where Python has none, as in a browser.

    Whoever changes the state that jobs deliver to holds `lock`, and cancels a job by setting its
    event. A delivery takes the same lock and checks the event, so a cancelled job changes nothing.
    """

    def __init__(self, threads: bool = HAS_THREADS) -> None:
        self.threads = threads
        self.lock = RLock()
        self.on_error: Callable[[Exception], None] = _raise
        #: Called now and then while a job is slow, so that a view can say what it is waiting for.
        self.on_tick: Callable[[], None] = lambda: None
        self._running: list[Thread] = []

    def start(
        self, work: Callable[[Event], T], finish: Callable[[T], None], *, pause: float = 0.0
    ) -> Event:
        """Call `finish(work(stop))`, but no sooner than `pause` seconds from now. Gives `stop`."""
        stop = Event()
        due = time.monotonic() + pause

        def job() -> None:
            try:
                if not stop.is_set():
                    result = work(stop)
                    if self.threads:
                        stop.wait(due - time.monotonic())
                    self.deliver(stop, lambda: finish(result))
            except Exception as error:
                self.on_error(error)

        self._launch(job, pause)
        return stop

    def deliver(self, stop: Event, action: Callable[[], object]) -> None:
        """Do something on a job's behalf, unless it has been cancelled."""
        with self.lock:
            if not stop.is_set():
                action()

    def wait(self) -> None:
        """Wait until every thread has ended, those that they start included."""
        while alive := [thread for thread in self._running if thread.is_alive()]:
            alive[0].join()

    def _launch(self, job: Callable[[], None], pause: float) -> None:
        if not self.threads:
            # The job will block the kernel, so first let the page show what has happened so far.
            asyncio.get_event_loop().call_later(max(pause, 0.05), job)
            return
        with self.lock:
            thread = Thread(target=self._supervise, args=[job], name=_THREAD_NAME, daemon=True)
            thread.start()
            self._running = [*filter(Thread.is_alive, self._running), thread]

    def _supervise(self, job: Callable[[], None]) -> None:
        worker = Thread(target=job, name=_THREAD_NAME, daemon=True)
        worker.start()
        worker.join(TICK)
        while worker.is_alive():
            with self.lock:
                self.on_tick()
            worker.join(TICK)


def _raise(error: Exception) -> None:
    raise error
