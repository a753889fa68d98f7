"""A progress bar that leaves nothing behind."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from adjoin.svg.markup import escaped

PAUSE = 0.25  # seconds between redraws; quick work shows no bar at all
TERMINAL_WIDTH = 24


@contextmanager
def progress_bar(total: int, label: str) -> Iterator[Callable[[], None]]:
    """Gives a function to call after each of `total` pieces of work.

    A notebook's output starts and ends empty, so what is stored never depends on timing.
    """
    show = _in_notebook() or _in_terminal
    done, drawn = 0, time.monotonic()

    def advance() -> None:
        nonlocal done, drawn
        done += 1
        if time.monotonic() - drawn >= PAUSE:
            show(done / total, f"{label}: {done} of {total}")
            drawn = time.monotonic()

    try:
        yield advance
    finally:
        show(0, "")


def _in_notebook() -> Callable[[float, str], None] | None:
    """A way to draw the bar under the running cell, if there is one."""
    ipython = sys.modules.get("IPython")
    if ipython is None or not hasattr(ipython.get_ipython(), "kernel"):
        return None
    nothing = {"text/plain": ""}
    place = ipython.display.display(nothing, raw=True, display_id=True)

    def show(share: float, words: str) -> None:
        html = f'<progress value="{share:.3f}"></progress> {escaped(words)}'
        place.update({"text/plain": words, "text/html": html} if words else nothing, raw=True)

    return show


def _in_terminal(share: float, words: str) -> None:
    if sys.stderr is not None and sys.stderr.isatty():
        bar = f"[{'#' * round(share * TERMINAL_WIDTH):<{TERMINAL_WIDTH}}] {words}" if words else ""
        print(f"\r{bar[:79]:<79}\r", end="", file=sys.stderr, flush=True)
