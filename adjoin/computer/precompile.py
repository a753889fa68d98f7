"""Compiling the searches ahead of their first use, in a process that nobody waits for."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psutil

from adjoin.computer.limit import Limit


@contextmanager
def precompiling() -> Iterator[None]:
    """Fill the cache meanwhile, at a low priority. What is not done by the end is left undone."""
    quiet = subprocess.DEVNULL
    process = psutil.Popen(
        [sys.executable, "-m", __name__], stdin=quiet, stdout=quiet, stderr=quiet
    )
    try:
        with suppress(psutil.Error):
            process.nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10))
        yield
    finally:
        with suppress(psutil.Error):
            process.kill()
        process.wait()


if __name__ == "__main__":
    from adjoin.computer.compiled.any_board import exact, heuristic
    from adjoin.computer.learning.training import COMPILED
    from adjoin.computer.solver.bounds import BITBOARDS

    searches = BITBOARDS, heuristic.LOOKING_AHEAD, heuristic.PLAYING_OUT, exact.PREPARATION
    for each in *searches, COMPILED:
        each.wait(Limit())
