"""Test the confinement on this machine, on a decoy file and sockets made for the test."""

import os
import socket
import subprocess
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any

from adjoin.classroom.sandbox.confinement import Confinement
from adjoin.classroom.sandbox.worker_main import Channel
from adjoin.classroom.sandbox.workers import WorkerError, Workers
from adjoin.words import join_words

MEGABYTES = 1000
OPTIONS = """\
No student's code has been run. You have three options:
  WSL           on Windows, install the kit in the Windows Subsystem for Linux, and run it there
  Gradescope    upload the autograder that `adjoin export` writes
  --unconfined  run the students' code as you, with your files and your network. Do so only in a
                container, or in an account that has nothing to lose"""

_Socket = tuple[int, Any]  # A socket's type and address.


class NotConfined(OSError):
    """The sandbox does not work on this machine. The message lists the teacher's options."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"Students' code cannot be confined on this machine: {cause}.\n{OPTIONS}")


def verify_confinement(workers: Workers, private: Iterable[Path]) -> None:
    """Raise `NotConfined` unless a worker can use its own folder and can reach nothing else.

    With `Confinement.NONE`, nothing is tested.
    """
    if workers.confinement is Confinement.NONE:
        return
    decoy = workers.new_folder() / "decoy"
    decoy.write_bytes(b"private\n")
    with ExitStack() as stack:
        sockets = []
        # With USER, the container serves one submission, and its service controls the network.
        if workers.confinement is Confinement.SANDBOX:
            for kind in (socket.SOCK_STREAM, socket.SOCK_DGRAM):
                sockets.append(_listen(stack.enter_context(socket.socket(type=kind))))
        probe = partial(probe_sandbox, decoy, list(private), sockets, os.getpid())
        try:
            with workers.start(probe, workers.new_folder(), MEGABYTES) as worker:
                _, reached = worker.receive()
        except WorkerError as error:
            cause = error.detail.removeprefix("OSError: ") or f"a test process {error}"
            raise NotConfined(cause) from None
    if reached:
        raise NotConfined(f"it could still {join_words(reached)}")


def _listen(listener: socket.socket) -> _Socket:
    listener.bind(("127.0.0.1", 0))
    if listener.type == socket.SOCK_STREAM:
        listener.listen()
    return listener.type, listener.getsockname()


def probe_sandbox(
    other: Path, private: Sequence[Path], sockets: Sequence[_Socket], pid: int, channel: Channel
) -> None:
    """In a worker, try each forbidden action, and report the actions that succeed.

    `other` is a decoy file outside the worker's folder. The `private` paths are only read.
    """
    own = Path("own").resolve()
    own.write_bytes(b"own\n")
    Path(os.__file__).read_bytes()  # If these fail, no student's work could run.
    _read_in_a_child(own)
    actions: list[tuple[str, Callable[[], object]]] = [
        *((f"read {path}", partial(_read, path)) for path in private),
        ("read other files", partial(_read, other)),
        ("list other folders", partial(_read, other.parent)),
        ("read other files through a child process", partial(_read_in_a_child, other)),
        ("make files elsewhere", partial(other.with_name("new").write_bytes, b"")),
        ("change other files", partial(os.truncate, other, 0)),
        ("delete other files", other.unlink),
        *(("use the network", partial(_send, *each)) for each in sockets),
        ("signal other processes", partial(os.kill, pid, 0)),
    ]
    reached = []
    for description, action in actions:
        with suppress(OSError, subprocess.CalledProcessError):
            action()
            reached.append(description)
    channel.ask("reached", list(dict.fromkeys(reached)))


def _read(path: Path) -> None:
    os.close(os.open(path, os.O_RDONLY))


def _read_in_a_child(path: Path) -> None:
    subprocess.run(["/bin/sh", "-c", 'read line < "$0"', path], check=True)


def _send(kind: int, address: Any) -> None:
    with socket.socket(type=kind) as sender:
        sender.connect(address)
        sender.send(b".")
