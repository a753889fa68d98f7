"""Progress bars for a notebook, a terminal or a log file.

tqdm is imported only for a terminal or a log, because a browser kernel and Kaggle may not have it.
"""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

from adjoin.pictures.markup import escaped

PAUSE = 0.25  # Seconds between redraws. Work that ends sooner shows no bar.
LOG_PAUSE = 30  # Seconds between the lines of a log file.

Advance = Callable[[], Any]


def progress_bar(
    total: int, label: str, *, logged: bool = False
) -> AbstractContextManager[Advance]:
    """Show progress in a `with` block, which gets a function to call after each of `total` steps.

    The bar is erased at the end. Use `logged` for a command's long work: outside a notebook, it
    shows the time left, also writes to a log file, and ends with a line that gives the time taken.
    """
    if in_notebook():
        return _notebook_bar(total, label)
    in_terminal = sys.stderr is not None and sys.stderr.isatty()
    if in_terminal or logged:
        return _text_bar(total, label, logged, in_terminal)
    return nullcontext(lambda: None)


def in_notebook() -> bool:
    """Return whether this code is running in a Jupyter kernel."""
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


@contextmanager
def live_output() -> Iterator[Callable[[str, str], None]]:
    """Yield a function `show(html, text)` that replaces one output under the running cell.

    The output is erased at the end, so a saved notebook never depends on timing. Outside a
    notebook, the function does nothing.
    """
    if not in_notebook():
        yield lambda html, text: None
        return
    empty = {"text/plain": ""}
    output = sys.modules["IPython"].display.display(empty, raw=True, display_id=True)
    try:
        yield lambda html, text: output.update({"text/plain": text, "text/html": html}, raw=True)
    finally:
        output.update(empty, raw=True)


@contextmanager
def _notebook_bar(total: int, label: str) -> Iterator[Advance]:
    done, last_drawn = 0, time.monotonic()

    def advance() -> None:
        nonlocal done, last_drawn
        done += 1
        if time.monotonic() - last_drawn >= PAUSE:
            text = f"{label}: {done:,} of {total:,}"
            show(f'<progress value="{done / total:.3f}"></progress> {escaped(text)}', text)
            last_drawn = time.monotonic()

    with live_output() as show:
        yield advance


@contextmanager
def _text_bar(total: int, label: str, logged: bool, in_terminal: bool) -> Iterator[Advance]:
    from tqdm import tqdm

    pause, delay = PAUSE if in_terminal else LOG_PAUSE, 0 if logged else PAUSE
    with tqdm(desc=label, total=total, leave=logged, mininterval=pause, delay=delay) as bar:
        yield bar.update
