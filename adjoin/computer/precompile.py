"""Compiling the searches before their first use, in a background process."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psutil

from adjoin.computer.limit import Limit


@contextmanager
def precompiling() -> Iterator[None]:
    """Fill the compile cache in a low-priority process, which is killed when the block ends."""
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
    from adjoin.computer.learning import training
    from adjoin.computer.solver.bounds import BITBOARDS

    for preparation in (
        BITBOARDS,
        heuristic.ALPHABETA_PREPARATION,
        heuristic.MCTS_PREPARATION,
        exact.PREPARATION,
        training.PREPARATION,
    ):
        preparation.wait(Limit())
