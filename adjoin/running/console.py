"""Replacing `input`, `exit`, `sleep` and the standard streams while a student's code runs.

With the real ones, that code could hang the kernel or close its output. A widget may run a player
while a cell runs too. So each replacement is a proxy, which calls the real thing outside a run.
"""

import builtins
import inspect
import io
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from typing import Any

from adjoin.running.guard import POLL_SECONDS, Guard

#: Takes all that was printed, prompts included. Returns the line to type, or None to stop the run.
Keyboard = Callable[[str], str | None]

MAX_PRINTED = 1_000_000

_CONSOLE: ContextVar["Console | None"] = ContextVar("console", default=None)


class Console:
    """A context manager that gives one run its own input and output.

    If `quiet`, output is captured and `sleep` returns at once. `names` are the function's globals,
    which are patched too, since `from time import sleep` puts the real function there.
    """

    def __init__(
        self, guard: Guard, names: dict[str, Any], quiet: bool, keyboard: Keyboard | None
    ) -> None:
        outer = _CONSOLE.get()
        self.guard = guard
        self.typed: list[str] = []
        self.streams: dict[str, io.StringIO] = dict(outer.streams) if outer else {}
        self.streams["stdin"] = io.StringIO()
        if quiet:
            self.streams |= {"stdout": io.StringIO(), "stderr": io.StringIO()}
        self._names, self._keyboard = names, keyboard
        self._rebound: list[tuple[dict[str, Any], str, object]] = []

    @property
    def printed(self) -> str:
        """What the run has printed so far, if it is quiet."""
        return self.streams["stdout"].getvalue() if "stdout" in self.streams else ""

    def input(self, prompt: object = "") -> str:
        if "stdout" in self.streams:
            _STDOUT.write(str(prompt))
        line = self._keyboard(self.printed) if self._keyboard else None
        if line is None:
            raise self.guard.stop("input")
        self.typed.append(line)
        _STDOUT.write(line + "\n")
        return line

    def exit(self, *_: object) -> None:
        raise self.guard.stop("exit")

    def sleep(self, seconds: float) -> None:
        wake = time.monotonic() + (0 if "stdout" in self.streams else seconds)
        while (left := wake - time.monotonic()) > 0:
            if reason := self.guard.poll():
                raise self.guard.stop(reason)
            _SLEEP.real(min(left, POLL_SECONDS))

    def __enter__(self) -> "Console":
        with _LOCK:
            for names, name, proxy in _PATCHES:
                # Jupyter puts its own `input` back at the start of every cell.
                needs_patch = not _OPEN or proxy is _INPUT
                if needs_patch and names.get(name, proxy) is not proxy:
                    proxy.real, names[name] = names[name], proxy
            _OPEN.append(self)
        self._token = _CONSOLE.set(self)
        notebook = getattr(sys.modules.get("__main__"), "__dict__", {})
        proxies = {id(each.real): each for each in _IMPORTABLE if each.real is not None}
        for names in [notebook] if self._names is notebook else [notebook, self._names]:
            for name in ("exit", "quit"):  # A notebook has its own, which shuts the kernel down.
                if callable(names.get(name)) and not inspect.isfunction(names[name]):
                    self._rebind(names, name, _EXIT)
            if not proxies.keys().isdisjoint(map(id, names.values())):
                for name, value in list(names.items()):
                    if id(value) in proxies:
                        self._rebind(names, name, proxies[id(value)])
        return self

    def _rebind(self, names: dict[str, Any], name: str, proxy: "_Proxy") -> None:
        if not isinstance(names[name], _Proxy):
            self._rebound.append((names, name, names[name]))
            names[name] = proxy

    def __exit__(self, *_: object) -> None:
        for names, name, real in self._rebound:
            if isinstance(names.get(name), _Proxy):
                names[name] = real
        _CONSOLE.reset(self._token)
        # In the main thread only the run itself can have replaced a proxy.
        is_main_thread = threading.current_thread() is threading.main_thread()
        with _LOCK:
            _OPEN.remove(self)
            for names, name, proxy in () if _OPEN else _PATCHES:
                if name in names and (is_main_thread or names[name] is proxy):
                    names[name] = proxy.real


class _Proxy:
    real: Any = None


class _FunctionProxy(_Proxy):
    def __init__(self, in_a_run: Callable[..., object]) -> None:
        self._in_a_run = in_a_run

    def __call__(self, *arguments: object, **options: object) -> object:
        if console := _CONSOLE.get():
            return self._in_a_run(console, *arguments, **options)
        real: Any = self.real or sys.exit  # Only `exit` may be missing from Python's own names.
        return real(*arguments, **options)


class _StreamProxy(_Proxy):
    def __init__(self, name: str) -> None:
        self._name = name

    def _target(self) -> Any:
        console = _CONSOLE.get()
        return console.streams.get(self._name, self.real) if console else self.real

    def write(self, text: str) -> int:
        console = _CONSOLE.get()
        if console is None or (screen := console.streams.get(self._name)) is None:
            return int(self.real.write(text) or 0) if self.real else 0
        return screen.write(text) if screen.tell() < MAX_PRINTED else len(text)

    def close(self, *_: object) -> None:
        if console := _CONSOLE.get():
            raise console.guard.stop("close")
        self.real.close()

    __exit__ = close

    def __enter__(self) -> "_StreamProxy":
        return self

    def __iter__(self) -> Iterator[str]:
        yield from self._target()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._target(), name)


_INPUT, _EXIT, _SLEEP = (
    _FunctionProxy(Console.input),
    _FunctionProxy(Console.exit),
    _FunctionProxy(Console.sleep),
)
_STDOUT, _STDERR = _StreamProxy("stdout"), _StreamProxy("stderr")
_IMPORTABLE = (_INPUT, _SLEEP, _STDOUT, _STDERR)
_PATCHES: list[tuple[dict[str, Any], str, _Proxy]] = [
    (vars(builtins), "input", _INPUT),
    (vars(builtins), "exit", _EXIT),
    (vars(builtins), "quit", _FunctionProxy(Console.exit)),
    (vars(time), "sleep", _SLEEP),
    (vars(sys), "stdout", _STDOUT),
    (vars(sys), "stderr", _STDERR),
    (vars(sys), "stdin", _StreamProxy("stdin")),
    (vars(sys), "__stdout__", _StreamProxy("stdout")),
    (vars(sys), "__stderr__", _StreamProxy("stderr")),
    (vars(sys), "breakpointhook", _FunctionProxy(lambda console: None)),
]
_OPEN: list[Console] = []
_LOCK = threading.Lock()
