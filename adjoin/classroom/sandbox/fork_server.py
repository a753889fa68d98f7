"""Start workers from a new Python process, which has none of the teacher's variables or modules.

The server imports the kit once, and forks for each worker. When its connection closes, for any
reason, it kills every worker. Windows cannot fork, so there each worker is a new Python process.
"""

import gc
import os
import shutil
import signal
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import psutil

from adjoin.classroom.sandbox.confinement import import_libraries
from adjoin.classroom.sandbox.worker_main import serve
from adjoin.running.source import PACKAGE_FOLDER

CAN_FORK = hasattr(os, "fork")
PID_BYTES = 8


class Launcher:
    """Starts and ends workers, and is thread-safe. Each worker begins with `module` imported."""

    def __init__(self, scratch: Path, module: str) -> None:
        self._scratch, self._module = scratch, module
        self._arguments: list[str] = []
        self._lock, self._is_closed = threading.Lock(), False
        self._spawned: dict[int, subprocess.Popen[bytes]] = {}
        self._server: subprocess.Popen[bytes] | None = None
        if CAN_FORK:
            self._socket, far_end = socket.socketpair()
            with far_end:
                self._server = self._spawn("run_server", far_end.fileno(), subprocess.DEVNULL)

    def _spawn(self, function: str, reading: int, writing: int) -> subprocess.Popen[bytes]:
        """Run a function of this module in a new Python process, with this stdin and stdout."""
        path = _import_path()
        code = f"import sys; sys.path[:] = {path!a}; import {__name__} as m; m.{function}()"
        return subprocess.Popen(
            [sys.executable, "-X", "utf8", "-c", code, self._module, *self._arguments],
            stdin=reading,
            stdout=writing,
            cwd=self._scratch,
            env=_environment(self._scratch),
            start_new_session=True,  # Ctrl-C and Ctrl-Z must reach only the teacher's command.
        )

    def prepare(self, arguments: list[str]) -> None:
        """Make `module.prepare(arguments)` run before every job. Call once, before `start`."""
        self._arguments = arguments
        if self._server:
            with suppress(OSError):  # `start` reports a server that has ended.
                self._socket.sendall(" ".join(arguments).encode() + b"\n")

    def start(self, reading: int, writing: int) -> int:
        """Start a worker that reads and writes these two pipes, and return its process id."""
        with self._lock:
            if self._is_closed:
                raise OSError("The run has been stopped.")
            if self._server:
                return self._request(0, [reading, writing])
            process = self._spawn("run_worker", reading, writing)
            self._spawned[process.pid] = process
            return process.pid

    def end(self, pid: int) -> None:
        """Kill a worker and every process that it has started."""
        with self._lock, suppress(OSError):
            if self._server:
                self._request(pid, [])
            elif process := self._spawned.pop(pid, None):
                _kill_process_tree(pid)
                process.wait()

    def _request(self, pid: int, pipes: list[int]) -> int:
        with suppress(OSError):
            socket.send_fds(self._socket, [pid.to_bytes(PID_BYTES)], pipes)
            if reply := self._socket.recv(PID_BYTES):
                return int.from_bytes(reply)
        raise OSError("The process that starts the workers has ended, so the run has stopped.")

    def close(self) -> None:
        """Kill all the workers and the server."""
        self._is_closed = True
        if self._server:
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)
            self._server.wait()
            self._socket.close()
        for pid in list(self._spawned):
            self.end(pid)


def _import_path() -> list[str]:
    """Return `sys.path` for a worker: without the working folder, and with the kit's folder."""
    working_folder, kit_parent = str(Path.cwd()), str(PACKAGE_FOLDER.parent)
    path = [entry for entry in sys.path if entry not in ("", working_folder)]
    return [*path, kit_parent] if kit_parent.endswith("-packages") else [kit_parent, *path]


def _environment(scratch: Path) -> dict[str, str]:
    """Return all the environment variables that a worker gets."""
    variables = {
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.defpath]),
        "HOME": str(scratch),
        "USERPROFILE": str(scratch),
        "LANG": "C.UTF-8",
        "PYTHONHASHSEED": "0",  # Sets of strings keep one order from run to run.
        "OPENBLAS_NUM_THREADS": "1",
        "MPLBACKEND": "Agg",
    }
    # Python itself needs these two variables to start, on some systems.
    if "SYSTEMROOT" in os.environ:
        variables["SYSTEMROOT"] = os.environ["SYSTEMROOT"]
    if "LD_LIBRARY_PATH" in os.environ:
        variables["LD_LIBRARY_PATH"] = f"{sys.base_prefix}/lib"
    return variables


def run_server() -> None:
    """Serve requests: 0 with two pipes starts a worker, and a process id kills that worker."""
    requests = socket.socket(fileno=os.dup(0))
    import_libraries()
    module, scratch = import_module(sys.argv[1]), Path.cwd()
    with requests.makefile("rb", buffering=0) as file:
        if line := file.readline():
            module.prepare(line.decode().split())
    gc.freeze()  # The forked workers then keep sharing this memory.
    workers: set[int] = set()
    with suppress(OSError):
        while (request := socket.recv_fds(requests, PID_BYTES, 2))[0]:
            if pid := int.from_bytes(request[0]):
                workers.remove(pid)
                _kill_process_tree(pid)
                os.waitpid(pid, 0)
            else:
                workers.add(pid := _fork(requests, *request[1]))
            requests.sendall(pid.to_bytes(PID_BYTES))
    for pid in workers:
        _kill_process_tree(pid)
        os.waitpid(pid, 0)
    shutil.rmtree(scratch, ignore_errors=True)
    os._exit(0)


def _fork(requests: socket.socket, reading: int, writing: int) -> int:
    if (pid := os.fork()) == 0:
        os.setsid()
        requests.close()
        os.set_inheritable(reading, False)
        os.set_inheritable(writing, False)
        serve(reading, writing)
    os.close(reading)
    os.close(writing)
    return pid


def run_worker() -> None:
    """Run a worker on a system that cannot fork. The worker ends when its parent process does."""

    def end_after(parent: psutil.Process) -> None:
        parent.wait()
        _kill_process_tree(os.getpid())

    threading.Thread(target=end_after, args=[psutil.Process(os.getppid())], daemon=True).start()
    pipes = os.dup(0), os.dup(1)
    import_module(sys.argv[1]).prepare(sys.argv[2:])
    serve(*pipes)


def _kill_process_tree(pid: int) -> None:
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        for member in [*process.children(recursive=True), process]:
            with suppress(psutil.Error):
                member.kill()
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(pid, signal.SIGKILL)  # This also kills children whose parents have ended.
