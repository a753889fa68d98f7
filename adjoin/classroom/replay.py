"""Running a student's file as Jupyter would, to find the answers in it.

Each top-level statement runs on its own, so one that fails takes nothing else with it. Statements
that the lesson supplied or that call the kit (checks, figures, games, searches) are passed over,
unless the student's functions need a variable that they touch.
"""

import ast
import builtins
import codeop
import math
import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from types import CodeType, ModuleType
from typing import Any

from adjoin.classroom.borrowing import is_kits
from adjoin.classroom.cells import Program, Statement, read_program
from adjoin.classroom.names import Names, names_in
from adjoin.classroom.submissions import code_kind
from adjoin.course import stubs
from adjoin.course.calls import call
from adjoin.course.errors import explain
from adjoin.course.exercise import Exercise
from adjoin.files import kit_folder

STEPS = 500_000
STEPS_IF_NEEDED = 10_000_000  # It may be filling a table that an answer reads.

_DEFINITIONS = (ast.FunctionDef, ast.ClassDef)
_IMPORTS = (ast.Import, ast.ImportFrom)
_ENDINGS = {
    "steps": "was stopped: it has an endless loop, or is very slow.",
    "depth": "was stopped: its recursion ran away.",
    "input": "asks for input, and was stopped there.",
}


@dataclass
class Found:
    """What stands under an exercise's name, with the globals as they were after its cell."""

    answer: Any
    statement: Statement
    is_own: bool
    globals_then: dict[str, Any] | None = None


@dataclass(frozen=True)
class _Compiled:
    statement: Statement
    code: CodeType
    names: Names
    is_supplied: bool


class _Shell:
    """Stands in for IPython: magics and shell escapes do nothing."""

    def __getattr__(self, name: str) -> Callable[..., None]:
        return lambda *_, **__: None


@cache
def supplied_statements() -> frozenset[str]:
    """Every statement in the lessons as they are handed out."""
    lessons = [read_program(path, path.name) for path in kit_folder("notebooks").glob("*.ipynb")]
    return frozenset(ast.dump(each.node) for lesson in lessons for each in lesson.statements)


class Replay:
    """One file's run. It fills `found`, `notes`, and `failures`: answers that raised an error."""

    def __init__(self, program: Program, exercises: Mapping[str, Exercise]) -> None:
        self.program = program
        self.exercises = exercises
        self.found: dict[str, Found] = {}
        self.failures: dict[str, str] = {}
        self.notes: list[str] = []
        self.names_needed = set(exercises)
        self._compiled = list(self._compile())
        is_script = code_kind(program.path) == "py"
        self._module = ModuleType("__submission__" if is_script else "__main__")
        self.globals = vars(self._module)
        self.globals |= {"__file__": str(program.path), "get_ipython": _Shell}
        self.globals |= {"display": _Shell().display, "__builtins__": builtins}

    def _compile(self) -> Iterator[_Compiled]:
        compiler: Any = codeop.Compile()  # It remembers `from __future__` lines, as a kernel does.
        for statement in self.program.statements:
            try:
                code = compiler(ast.Module([statement.node], []), statement.filename, "exec")
            except SyntaxError as error:
                self.notes.append(f"{statement.place} has a syntax error: {error.msg}.")
                self._note_failure(statement, error)
            else:
                is_supplied = ast.dump(statement.node) in supplied_statements()
                yield _Compiled(statement, code, names_in(code), is_supplied)

    @property
    def has_attempts(self) -> bool:
        """Whether the student gave any of the exercises' names a meaning in this file."""
        own = (each for each in self._compiled if not each.is_supplied)
        return any(each.names.sets & self.exercises.keys() for each in own)

    @contextmanager
    def surroundings(self) -> Iterator[None]:
        """Work in the file's folder, where it can import and open the student's other files."""
        modules, folder = set(sys.modules), self.program.path.parent
        os.chdir(folder)
        installed = (place for place, each in enumerate(sys.path) if each.endswith("-packages"))
        sys.path.insert(next(installed, len(sys.path)), str(folder))  # Where IPython puts it.
        sys.modules[self._module.__name__] = self._module
        yield
        sys.path[:] = [each for each in sys.path if each != str(folder)]
        for name in sys.modules.keys() - modules:
            if str(getattr(sys.modules[name], "__file__", "")).startswith(str(folder)):
                del sys.modules[name]

    def run(self, may_start: Callable[[str, str], bool]) -> None:
        """Run the statements. `may_start` is given a key and a place before each of them."""
        needed = self._needed()
        for number, each in enumerate(self._compiled):
            statement = each.statement
            is_wanted = number in needed or not (each.is_supplied or self._calls_kit(each))
            if is_wanted and may_start(f"{self.program.name} {number}", statement.place):
                self._execute(each, STEPS_IF_NEEDED if number in needed else STEPS)
            following = self._compiled[number + 1 : number + 2]
            if not following or following[0].statement.filename != statement.filename:
                for found in self.found.values():
                    found.globals_then = found.globals_then or dict(self.globals)

    def _needed(self) -> set[int]:
        """The definitions, and the statements that touch a variable on which answers depend."""
        wanted = self.names_needed
        variables: set[str] = set()
        needed, definitions = set(), set()
        for number, each in enumerate(self._compiled):
            if isinstance(each.statement.node, _DEFINITIONS + _IMPORTS) or _imports(each):
                definitions.add(number)
            else:
                variables |= each.names.sets
        variables -= wanted  # Trying an answer out does not change it.
        while more := {
            number
            for number, each in enumerate(self._compiled)
            if number not in needed and wanted & (each.names.sets | (each.names.reads & variables))
        }:
            needed |= more
            wanted.update(*(self._compiled[number].names.reads for number in more))
        return needed | definitions

    def _calls_kit(self, each: _Compiled) -> bool:
        return any(is_kits(self.globals.get(name)) for name in each.names.reads)

    def _execute(self, each: _Compiled, steps: int) -> None:
        before = {name: self.globals.get(name) for name in self.exercises}
        done = call(lambda: exec(each.code, self.globals), (), steps, most_seconds=math.inf)
        if done.stopped in _ENDINGS:
            self.notes.append(f"{each.statement.place} {_ENDINGS[done.stopped]}")
        elif isinstance(done.error, MemoryError):
            self.notes.append(f"{each.statement.place} ran out of memory.")
        elif done.error:
            self._note_failure(each.statement, done.error)
        for name, old in before.items():
            new = self.globals.get(name)
            if new is not old and callable(new):
                self._meet(name, new, each)

    def _meet(self, name: str, answer: Any, source: _Compiled) -> None:
        """The name has a new meaning. A stub, or the kit's function, never displaces an answer."""
        node, earlier = source.statement.node, self.found.get(name)
        if isinstance(node, _DEFINITIONS):
            is_stub, is_own = self.exercises[name].is_stub(node), True
        else:
            is_own = not is_kits(answer)
            is_stub = is_own and stubs.is_stub(answer)
        if earlier and earlier.is_own and (is_stub or not is_own):
            self.globals[name] = earlier.answer
        elif not is_stub and not source.is_supplied:
            self.found[name] = Found(answer, source.statement, is_own)

    def _note_failure(self, statement: Statement, error: BaseException) -> None:
        node = statement.node
        if isinstance(node, _DEFINITIONS):
            self.failures[node.name] = f"It is in {statement.place}, which fails. {explain(error)}"


def _imports(each: _Compiled) -> bool:
    """Whether it is a `try` or an `if` round an import."""
    node = each.statement.node
    return isinstance(node, ast.Try | ast.If) and isinstance(node.body[0], _IMPORTS)
