"""Stand-ins for all by which a student's code could hang the kernel, or cut off its output.

They are in place while any run lasts. A widget's seat runs beside the notebook's cells, so each
stand-in asks who is calling, and is the real thing to everybody else.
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

#: Given all that has been printed, prompts included: the line to type, or None to stop there.
Keyboard = Callable[[str], str | None]

MOST_PRINTED = 1_000_000

_CONSOLE: ContextVar["Console | None"] = ContextVar("console", default=None)


class Console:
    """What one run has of the outside world. If it is `quiet`, output is caught and sleep is free.

    `names` are the function's globals, where `from time import sleep` may have put the real thing.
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
            if reason := self.guard.look():
                raise self.guard.stop(reason)
            _SLEEP.real(min(left, POLL_SECONDS))

    def __enter__(self) -> "Console":
        with _LOCK:
            for names, name, stand_in in _PLACES:
                # Jupyter puts its own `input` back at the start of every cell.
                is_due = not _OPEN or stand_in is _INPUT
                if is_due and names.get(name, stand_in) is not stand_in:
                    stand_in.real, names[name] = names[name], stand_in
            _OPEN.append(self)
        self._token = _CONSOLE.set(self)
        notebook = getattr(sys.modules.get("__main__"), "__dict__", {})
        reals = {id(each.real): each for each in _IMPORTABLE if each.real is not None}
        for names in [notebook] if self._names is notebook else [notebook, self._names]:
            for name in ("exit", "quit"):  # A notebook has its own, which shuts the kernel down.
                if callable(names.get(name)) and not inspect.isfunction(names[name]):
                    self._rebind(names, name, _EXIT)
            if not reals.keys().isdisjoint(map(id, names.values())):
                for name, value in list(names.items()):
                    if id(value) in reals:
                        self._rebind(names, name, reals[id(value)])
        return self

    def _rebind(self, names: dict[str, Any], name: str, stand_in: "_StandIn") -> None:
        if not isinstance(names[name], _StandIn):
            self._rebound.append((names, name, names[name]))
            names[name] = stand_in

    def __exit__(self, *_: object) -> None:
        for names, name, real in self._rebound:
            if isinstance(names.get(name), _StandIn):
                names[name] = real
        _CONSOLE.reset(self._token)
        # In the main thread only the run can have put something else in a stand-in's place.
        is_alone = threading.current_thread() is threading.main_thread()
        with _LOCK:
            _OPEN.remove(self)
            for names, name, stand_in in () if _OPEN else _PLACES:
                if name in names and (is_alone or names[name] is stand_in):
                    names[name] = stand_in.real


class _StandIn:
    real: Any = None


class _Function(_StandIn):
    def __init__(self, in_a_run: Callable[..., object]) -> None:
        self._in_a_run = in_a_run

    def __call__(self, *arguments: object, **options: object) -> object:
        if console := _CONSOLE.get():
            return self._in_a_run(console, *arguments, **options)
        real: Any = self.real or sys.exit  # Only `exit` may be missing from Python's own names.
        return real(*arguments, **options)


class _Stream(_StandIn):
    def __init__(self, name: str) -> None:
        self._name = name

    def _target(self) -> Any:
        console = _CONSOLE.get()
        return console.streams.get(self._name, self.real) if console else self.real

    def write(self, text: str) -> int:
        console = _CONSOLE.get()
        if console is None or (screen := console.streams.get(self._name)) is None:
            return int(self.real.write(text) or 0) if self.real else 0
        return screen.write(text) if screen.tell() < MOST_PRINTED else len(text)

    def close(self, *_: object) -> None:
        if console := _CONSOLE.get():
            raise console.guard.stop("close")
        self.real.close()

    __exit__ = close

    def __enter__(self) -> "_Stream":
        return self

    def __iter__(self) -> Iterator[str]:
        yield from self._target()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._target(), name)


_INPUT, _EXIT, _SLEEP = _Function(Console.input), _Function(Console.exit), _Function(Console.sleep)
_STDOUT, _STDERR = _Stream("stdout"), _Stream("stderr")
_IMPORTABLE = (_INPUT, _SLEEP, _STDOUT, _STDERR)
_PLACES: list[tuple[dict[str, Any], str, _StandIn]] = [
    (vars(builtins), "input", _INPUT),
    (vars(builtins), "exit", _EXIT),
    (vars(builtins), "quit", _Function(Console.exit)),
    (vars(time), "sleep", _SLEEP),
    (vars(sys), "stdout", _STDOUT),
    (vars(sys), "stderr", _STDERR),
    (vars(sys), "stdin", _Stream("stdin")),
    (vars(sys), "__stdout__", _Stream("stdout")),
    (vars(sys), "__stderr__", _Stream("stderr")),
    (vars(sys), "breakpointhook", _Function(lambda console: None)),
]
_OPEN: list[Console] = []
_LOCK = threading.Lock()
