"""The worker's side of the sandbox: it receives a task, confines itself, and does the work.

A worker sends a message and waits for the reply. Its messages are JSON lists, whose first item is
the kind of message. Only the replies are pickles, because only they come from a trusted process.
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

MAX_WRITTEN_BYTES = 100 * 2**20  # An endless loop must not fill the disk with one file.


class Channel:
    """A worker's connection to the teacher's process."""

    def __init__(self, reading: int, writing: int) -> None:
        self._reader, self._writer = os.fdopen(reading, "rb"), os.fdopen(writing, "wb")
        self._owner = os.getpid()

    def receive(self) -> Any:
        return pickle.load(self._reader)

    def ask(self, *message: object) -> Any:
        """Send a message, wait for the reply, and return the reply."""
        if os.getpid() != self._owner:  # A student's code has forked, and this is the child.
            os._exit(0)
        self._writer.write(json.dumps(message).encode() + b"\n")
        self._writer.flush()
        return self.receive()


#: The function that a worker calls. It is sent as a pickle, so give it arguments with `partial`.
Work = Callable[[Channel], None]


@dataclass(frozen=True)
class WorkerTask:
    """What a worker must do: call `work(channel)` in `folder`, and then send "done"."""

    work: Work
    folder: Path
    confinement: Confinement
    megabytes: int


def serve(reading: int, writing: int) -> NoReturn:
    """Run a worker on these two pipes, and exit. An uncaught error counts as the kit's fault."""
    channel = Channel(reading, writing)
    try:
        task: WorkerTask = channel.receive()
        _set_up_process(task)
        confine(task.confinement, task.folder)
        task.work(channel)
        channel.ask("done")
    except MemoryError:
        channel.ask("out of memory")
    except BaseException as error:
        restore_libraries()
        channel.ask("failed", traceback.format_exception_only(error)[-1].strip()[:300])
    finally:
        os._exit(0)


def _set_up_process(task: WorkerTask) -> None:
    """Detach from the teacher's terminal, make the task's folder the home, and set the limits."""
    null = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(null, stream)
    sys.stdout = sys.stderr = os.fdopen(null, "w", encoding="utf-8", errors="replace")
    os.chdir(task.folder)
    tempfile.tempdir = str(task.folder)
    os.environ.update(dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP"], str(task.folder)))
    os.environ[records.NO_RECORDS] = task.folder.anchor
    os.environ["PIP_PYTHON"] = str(task.folder / "none")  # This makes pip fail at once.
    warnings.simplefilter("ignore")
    sys.dont_write_bytecode = True
    sys.argv[1:] = []
    if sys.platform != "win32":
        import resource

        for limit, size in [
            (resource.RLIMIT_FSIZE, MAX_WRITTEN_BYTES),
            (resource.RLIMIT_CORE, 0),
            (resource.RLIMIT_DATA, task.megabytes * 2**20),
        ]:
            with suppress(ValueError, OSError):  # The limit is already lower, or this is macOS.
                resource.setrlimit(limit, (size, size))
