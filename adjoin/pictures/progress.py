"""Progress bars for a notebook, a terminal or a log file.

tqdm is imported only for a terminal or a log, because a browser kernel and Kaggle may not have it.
"""

import io
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from adjoin.pictures.markup import escaped

PAUSE = 0.25  # Seconds between redraws. Work that ends sooner shows no bar.
LOG_PAUSE = 30  # Seconds between the lines of a log file.

Advance = Callable[[], None]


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

    count = f"{{desc}}: {{n:,}} of {total:,}"
    line = count + ", {remaining} to go" if logged else count
    bar = tqdm(
        desc=label,
        total=total,
        bar_format="[{bar:16}] " + line if in_terminal else line,
        ascii=" #",
        ncols=79,
        nrows=24,  # tqdm would draw nothing in a terminal that reports its size as 0.
        # tqdm redraws a line in place. A log cannot do that, so `log` prints whole lines instead.
        file=sys.stderr if in_terminal else io.StringIO(),
        mininterval=PAUSE if in_terminal else LOG_PAUSE,
        miniters=1,
        delay=0 if logged else 1e-6,  # With any delay, tqdm draws nothing before the first redraw.
        smoothing=0,
        leave=logged,
        disable=False,
    )

    def log() -> None:
        if not in_terminal:
            print(bar, file=sys.stderr, flush=True)

    def advance() -> None:
        if bar.update():
            log()

    with bar:
        log()
        try:
            yield advance
        finally:
            bar.bar_format = count + " in {elapsed}"
            log()
