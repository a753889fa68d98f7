"""A worker's side: it takes a job, confines itself, and does the work.

A worker sends a message, and waits for the reply. Its messages are lists in JSON, each of which
starts with its kind. The replies are pickles, since only they come from a process that is trusted.
"""

import json
import os
import pickle
import sys
import tempfile
import traceback
import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

from adjoin.classroom.sandbox.confinement import Confinement, confine
from adjoin.files import records
from adjoin.running.libraries import restore_libraries

LARGEST_WRITTEN = 100 * 2**20  # An endless loop must not fill the disk with one file.


class Channel:
    """A worker's connection to the process that watches it."""

    def __init__(self, reading: int, writing: int) -> None:
        self._reader, self._writer = os.fdopen(reading, "rb"), os.fdopen(writing, "wb")
        self._owner = os.getpid()

    def receive(self) -> Any:
        return pickle.load(self._reader)

    def ask(self, *message: object) -> Any:
        """Send a message, and give the reply."""
        if os.getpid() != self._owner:  # A cell has forked, and this is the copy.
            os._exit(0)
        self._writer.write(json.dumps(message).encode() + b"\n")
        self._writer.flush()
        return self.receive()


@dataclass(frozen=True)
class Order:
    """A worker is to call `work(job, channel)` in this folder, and then say "done"."""

    work: Callable[[Any, Channel], None]
    job: object
    folder: Path
    confinement: Confinement
    megabytes: int


def serve(reading: int, writing: int) -> NoReturn:
    """Be a worker, on these two pipes. An error that gets this far is the kit's own."""
    channel = Channel(reading, writing)
    try:
        order: Order = channel.receive()
        _move_in(order)
        confine(order.confinement, order.folder)
        order.work(order.job, channel)
        channel.ask("done")
    except MemoryError:
        channel.ask("out of memory")
    except BaseException as error:
        restore_libraries()
        channel.ask("failed", traceback.format_exception_only(error)[-1].strip()[:300])
    finally:
        os._exit(0)


def _move_in(order: Order) -> None:
    """Leave the teacher's terminal, and make the worker's folder its home."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)
    sys.stdout = sys.stderr = os.fdopen(nowhere, "w", encoding="utf-8", errors="replace")
    os.chdir(order.folder)
    tempfile.tempdir = str(order.folder)
    os.environ.update(dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP"], str(order.folder)))
    os.environ[records.NO_RECORDS] = order.folder.anchor
    os.environ["PIP_PYTHON"] = str(order.folder / "none")  # pip gives up at once.
    warnings.simplefilter("ignore")
    sys.dont_write_bytecode = True
    sys.argv[1:] = []
    if sys.platform != "win32":
        import resource

        sizes = {resource.RLIMIT_FSIZE: LARGEST_WRITTEN, resource.RLIMIT_CORE: 0}
        for limit, size in (sizes | {resource.RLIMIT_DATA: order.megabytes * 2**20}).items():
            with suppress(ValueError, OSError):  # It is lower already, or this is macOS.
                resource.setrlimit(limit, (size, size))
