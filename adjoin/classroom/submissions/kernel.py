"""Running a student's file in a worker, in a real IPython, cell by cell as Jupyter would.

An error ends its cell, and the next cell runs. But a statement that fails only because this is not
the student's computer (a missing file or package, or `input()`) is all that is lost.
"""

import ast
import asyncio
import codeop
import inspect
import os
import random
import sys
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial
from math import inf
from pathlib import Path
from traceback import format_exception_only
from types import CodeType
from typing import Any, ClassVar

from IPython.core.error import UsageError
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

import adjoin.course
from adjoin.classroom.sandbox.serving import Channel
from adjoin.classroom.submissions.deferred import defer, defer_the_kit, needed_by, value_of
from adjoin.classroom.submissions.programs import Program
from adjoin.classroom.submissions.scripts import statements_of
from adjoin.course import tutor
from adjoin.course.checker.values import try_formatting
from adjoin.course.config import set_notebook_course
from adjoin.course.courses import DEFAULT_COURSE
from adjoin.running.guard import CLOCKS, RunLimits
from adjoin.running.libraries import restore_libraries, restore_libraries_in
from adjoin.running.runner import run
from adjoin.running.source import globals_reached_by

COPY = "work"  # The folder, in a worker's own, that has the student's files.

_NOT_THEIR_COMPUTER = (ImportError, OSError, UsageError)
_ERRORS: dict[str, BaseException] = {"exit": SystemExit(), "depth": RecursionError()}
_STOPS = {
    "time": "was stopped: it has an endless loop, or is very slow.",
    "search": "was stopped: it is very slow.",
    "memory": "runs out of memory.",
    "close": "closes `sys.stdout`, and was stopped there.",
    "input": "asks for input, and was stopped there.",
}


@dataclass(frozen=True)
class Failure:
    """An error at a place. For a syntax error, `source` is the code that could not be read."""

    place: str
    error: BaseException
    source: str = ""

    def __str__(self) -> str:
        verb = "has an import that fails" if isinstance(self.error, ImportError) else "fails"
        said = (
            try_formatting(lambda error: format_exception_only(error)[-1], self.error) or "an error"
        )
        said = said.strip().replace(f"{os.environ['HOME']}{os.sep}{COPY}{os.sep}", "")
        return f"{self.place} {verb}: {said[:200].rstrip('.')}."


class Shell(InteractiveShell):
    """IPython with no screen. `execute` runs each statement, and says whether its cell ends."""

    execute: ClassVar[Callable[[CodeType], bool]]
    system = InteractiveShell.system_raw

    async def run_code(
        self, code_obj: CodeType, result: Any = None, *, async_: bool = False
    ) -> bool:
        return Shell.execute(code_obj)

    def should_run_async(self, *_: Any, **__: Any) -> bool:
        return False  # `_evaluate` awaits a statement that needs it.

    def _show_nothing(self, *_: Any, **__: Any) -> None:
        pass

    showtraceback = showsyntaxerror = showindentationerror = enable_gui = _show_nothing


def start_ipython() -> None:
    """Make this process ready to be a kernel. It is slow, so it is done before workers fork."""
    set_notebook_course(DEFAULT_COURSE)  # Not whatever course the student's folder holds.
    shell: Any = Shell.instance(config=Config(HistoryManager={"enabled": False}))
    shell.display_formatter.active_types = ["text/plain"]
    shell.display_formatter.ipython_display_formatter.enabled = False
    shell.db = {}  # Its own is in a folder that a worker cannot reach.
    defer_the_kit()
    vars(adjoin.course)["check"] = partial(defer, tutor.check)
    CLOCKS.is_watched = True
    restore_libraries()


class Kernel:
    """One run of a program, each statement of which may take so many `seconds`.

    `history` has each function or class that one of the `watched` names was given, with its place.
    """

    def __init__(
        self, program: Program, channel: Channel, seconds: float, watched: Collection[str] = ()
    ) -> None:
        self.program, self.channel, self.seconds = program, channel, seconds
        self._shell: Any = Shell.instance()
        self.names: dict[str, Any] = self._shell.user_ns
        self.history: dict[str, list[tuple[Any, str]]] = {name: [] for name in watched}
        self.failures: list[Failure] = []
        self.place, self._number, self._is_lenient = program.name, 0, False
        self.path = Path(COPY, program.path).resolve()
        os.chdir(self.path.parent)
        installed = (at for at, each in enumerate(sys.path) if each.endswith("-packages"))
        place = next(installed, len(sys.path))  # Where IPython puts the working folder.
        sys.path[place:place] = [str(self.path.parent), ""]

    def may_start(self, key: str, place: str, exercise: str | None = None) -> bool:
        """Announce a step. False means that it is to be left out."""
        return bool(self.channel.ask("step", key, place, exercise))

    def note(self, sentence: str) -> None:
        self.channel.ask("note", sentence)

    def run(self) -> None:
        """Run the whole file."""
        random.seed(0)
        Shell.execute = self._execute
        for place, source in self.program.code.items():
            if self._enter(place):
                (self._run_script if self.program.is_script else self._run_cell)(source)
        restore_libraries()

    def _enter(self, place: str) -> bool:
        self.place, self._number, self._is_lenient = place, 0, False
        return self.resume()

    def resume(self) -> bool:
        """Announce the statement that is running, as after a check in the middle of it."""
        return self.may_start(f"{self.place} {self._number}", self.place)

    def _run_cell(self, source: str) -> None:
        if error := self._shell.run_cell(source, store_history=True).error_before_exec:
            self._cannot_read(source, error)

    def _run_script(self, source: str) -> None:
        """It runs as if imported, so that `if __name__ == "__main__"` starts no game."""
        self.names |= {"__name__": "__submission__", "__file__": str(self.path)}
        sys.modules["__submission__"] = self._shell.user_module
        filename = f"{self.program.name} "  # No file has this name.
        nodes, broken = statements_of(source, filename, self._shell.transform_cell)
        for block, error in broken:
            self.place = f"{self.program.name}, line {error.lineno or 1}"
            self._cannot_read(block, error)
        compiler: Any = codeop.Compile()  # It remembers `from __future__` lines.
        compiler.flags |= ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        for node in nodes:
            self.place = f"{self.program.name}, line {node.lineno}"
            try:
                code = compiler(ast.Module([node], []), filename, "exec")
            except SyntaxError as error:
                self._cannot_read(ast.unparse(node), error)
            else:
                self._execute(code)

    def _cannot_read(self, source: str, error: BaseException) -> None:
        self.failures.append(Failure(self.place, error, source))
        note = f"{self.place} has a syntax error: {getattr(error, 'msg', error)}."
        if self.program.python > sys.version_info[:2]:
            versions = (self.program.python, sys.version_info[:2])
            theirs, ours = (".".join(map(str, each)) for each in versions)
            note += f" It was written in Python {theirs}, which accepts more than this {ours}."
        self.note(note)

    def _execute(self, code: CodeType) -> bool:
        self._number += 1
        error = self._attempt(partial(_evaluate, code, self.names)) if self.resume() else None
        self.remember_answers()
        return error is not None and not self._is_lenient

    def _attempt(self, action: Callable[[], object]) -> BaseException | None:
        """Do it under the runner. Gives its error, if it has one."""
        allowance = RunLimits(inf, self.seconds / CLOCKS.factor, megabytes=inf, depth=inf)
        outcome = run(partial(_interruptible, action, self.names), (), allowance)
        error = outcome.error or outcome.value
        if outcome.stopped in _STOPS:
            self.note(f"{self.place} {_STOPS[outcome.stopped]}")
        elif error:
            shown = _ERRORS.get(outcome.stopped or "", error)
            self.failures.append(Failure(self.place, shown.with_traceback(None)))
        self._is_lenient |= outcome.stopped in _STOPS or isinstance(error, _NOT_THEIR_COMPUTER)
        return error

    def remember_answers(self) -> None:
        for name, versions in self.history.items():
            if callable(now := self.names.get(name)) and not (versions and versions[-1][0] is now):
                versions.append((now, self.place))

    def ready(self, function: Any) -> Any:
        """The function, once each deferred call on which it depends has been made."""
        needed = needed_by([function, *globals_reached_by(function).values()])
        if needed and self.may_start(f"{self.place} deferred", self.place):
            for each in needed:
                self._attempt(partial(value_of, each))
        return function if needed_by([function]) else value_of(function)


def _evaluate(code: CodeType, names: dict[str, Any]) -> None:
    value = eval(code, names)
    if code.co_flags & inspect.CO_COROUTINE:  # A cell may `await`.
        asyncio.run(value)


def _interruptible(action: Callable[[], object], names: dict[str, Any]) -> BaseException | None:
    """Nobody presses Ctrl-C in a worker, so a KeyboardInterrupt is one more error of the code."""
    try:
        action()
    except KeyboardInterrupt as error:
        return error
    finally:
        restore_libraries_in(names)
    return None
