"""What differs in Colab, which has ipywidgets 7 and shows no update that a thread sends."""

import sys
import threading
from collections import deque
from collections.abc import Callable
from typing import Any

import ipywidgets
import traitlets

IS_VERSION_7 = ipywidgets.__version__.startswith("7.")
SHOWS_THREAD_UPDATES = not IS_VERSION_7 and "google.colab" not in sys.modules
POLL_MILLISECONDS = 150


class ClickedClock(ipywidgets.Button):
    """A timer for ipywidgets 7, whose `Play` cannot be started by code. view.js clicks it."""

    playing = traitlets.Bool(False)
    interval = traitlets.Int(100)
    value = traitlets.Int(0)

    def __init__(self) -> None:
        super().__init__()
        self.on_click(lambda _: self.set_trait("value", self.value + 1))
        self.observe(self._request_click, ["playing", "interval", "value"])

    def _request_click(self, _: object) -> None:
        self.description = f"{self.interval} ms to tick {self.value + 1}" if self.playing else ""


def clock(on_tick: Callable[..., None]) -> Any:
    """Return a hidden browser timer that calls `on_tick` every `interval` ms while `playing`."""
    widget = ClickedClock() if IS_VERSION_7 else ipywidgets.Play(max=10**9)
    widget.observe(on_tick, "value")
    return widget.add_class("adjoin-clock").add_class("adjoin-hidden")


class UpdateQueue:
    """Runs the updates that threads ask for at a browser timer's next tick, where Colab shows them.

    Call the queue with an action. A call from a cell or a click runs the action at once and starts
    the timer, which ticks for as long as `is_busy()` is true.
    """

    def __init__(self, is_busy: Callable[[], bool], on_error: Callable[[Exception], None]) -> None:
        self._is_busy, self._on_error = is_busy, on_error
        self._pending: deque[Callable[[], object]] = deque()
        self.clock = clock(self._tick)
        self.clock.interval = POLL_MILLISECONDS

    def __call__(self, action: Callable[[], object]) -> None:
        if _is_kernel_thread(threading.current_thread()):
            action()
            self.clock.playing = True
        elif action not in list(self._pending):  # One redraw is enough for many changes.
            self._pending.append(action)

    def _tick(self, _: object) -> None:
        while self._pending:
            try:
                self._pending.popleft()()
            except Exception as error:
                self._on_error(error)
        self.clock.playing = self._is_busy() or bool(self._pending)


def _is_kernel_thread(thread: threading.Thread) -> bool:
    """Return whether the thread handles messages from the browser. ipykernel 7 has several."""
    return thread is threading.main_thread() or type(thread).__module__.startswith("ipykernel.")


def upload_button(on_file: Callable[[bytes, str], object]) -> ipywidgets.FileUpload:
    """Return a button that calls `on_file(content, name)` for each upload, even a repeated one."""
    button = ipywidgets.FileUpload(description="Upload", icon="")

    def on_upload(_: object) -> None:
        if IS_VERSION_7:
            files = [(file["content"], name) for name, file in button.value.items()]
        else:
            files = [(file["content"], file["name"]) for file in button.value]
            button.value = ()  # Otherwise choosing the same file again would go unnoticed.
        for content, name in files:
            on_file(bytes(content), name)

    button.observe(on_upload, "_counter" if IS_VERSION_7 else "value")
    return button.add_class("adjoin-button")
