"""Running a copy of an answer in which each statement and expression notes what it does."""

from __future__ import annotations

import ast
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from types import CodeType
from typing import Any, NamedTuple
from warnings import catch_warnings

from adjoin.course.checker.calls import (
    MOST_SECONDS,
    Arguments,
    Call,
    call,
    copy_arguments,
    without_typing,
)
from adjoin.course.checker.exercise import Answer
from adjoin.course.checker.findings.program import Part, Program
from adjoin.course.checker.results import CodeLine
from adjoin.course.checker.trials import Trial
from adjoin.running.guard import Stopped
from adjoin.running.recording import snapshot

MOST_NOTES = 60_000  # of statements and of values, in one recording
_UNWATCHED = ("decorator_list", "annotation", "returns", "pattern", "format_spec", "type_params")


@dataclass(eq=False)
class Step:
    """One run of a statement, one test of a `while`, or the start of one turn of a `for`.

    It is at `index` among its frame's steps, whose variables were `before` and `after`. `values`
    are those of its expressions, in order, and `calls` are those of the student's own functions.
    """

    node: ast.stmt
    frame: Frame
    index: int
    before: dict[str, Any]
    after: dict[str, Any]
    is_turn: bool
    error: Any  # that is being handled
    printed: int  # how many characters came before it
    values: list[tuple[ast.expr, Any]] = field(default_factory=list)
    calls: list[Frame] = field(default_factory=list)

    @property
    def line(self) -> CodeLine:
        return self.frame.part.line(self.node.lineno)

    @property
    def expression(self) -> Any:
        """The test of an `if` or a `while`, what a `for` goes through, or else the value."""
        fields = (getattr(self.node, name, None) for name in ("test", "iter", "value"))
        return next(filter(None, fields), None)

    @property
    def value(self) -> Any:
        return dict(self.values).get(self.expression)

    @property
    def is_done(self) -> bool:
        """Whether its expression came to a value, and did not stop with an error."""
        return self.expression is None or self.is_turn or self.expression in dict(self.values)

    @property
    def earlier(self) -> list[Step]:
        return self.frame.steps[: self.index]

    def changes(self, name: str) -> bool:
        """Whether it assigns to this variable, or changes what the variable holds."""
        is_start = isinstance(self.node, ast.For) and not self.is_turn
        targets = getattr(self.node, "targets", [getattr(self.node, "target", None)])
        is_set = not is_start and any(getattr(each, "id", None) == name for each in targets)
        is_new = self.before.get(name, self) is not self.after.get(name, self)
        return name in self.after and (is_set or is_new)


@dataclass(eq=False)
class Frame:
    """One call of one of the student's functions. It ended with an `error`, or else returned."""

    part: Part
    node: ast.FunctionDef
    arguments: dict[str, Any]
    caller: Step | None
    error: BaseException | None = None
    steps: list[Step] = field(default_factory=list)

    @property
    def value(self) -> Any:
        return self.steps[-1].value if isinstance(self.steps[-1].node, ast.Return) else None

    @property
    def calls(self) -> list[Frame]:
        return [each for step in self.steps for each in step.calls]

    @cached_property
    def statements(self) -> list[ast.stmt]:
        """Those of the function itself, and not of functions inside it, from top to bottom."""
        nodes = [each for each in ast.walk(self.node) if isinstance(each, ast.stmt)][1:]
        inner = {x for each in nodes if isinstance(each, ast.FunctionDef) for x in ast.walk(each)}
        return sorted((node for node in nodes if node not in inner), key=lambda node: node.lineno)

    def ancestors(self, node: ast.AST) -> Iterator[tuple[ast.AST, ast.AST]]:
        """Each statement round this node, the nearest first, with its child that leads there."""
        while (parent := self.part.parents.get(node)) and parent is not self.node:
            yield parent, node
            node = parent


class Mutation(NamedTuple):
    """`change` gives another value for this expression, from its own and from the variables."""

    node: ast.expr
    change: Callable[[Any, dict[str, Any]], Any]


class Recording:
    """`steps` are in the order in which they began, and `stack` is as it was at the last of them.

    `changes` has each step that changed the call's arguments, with what they then were. The copy
    calls `enter`, `step`, `value` and `leave`, with the number of one of its nodes.
    """

    got: Call

    def __init__(self, mutation: Mutation | None, is_blind: bool = False) -> None:
        self.steps, self.stack = list[Step](), list[Frame]()
        self.changes: list[tuple[Step, Arguments]] = []
        self.arguments: Arguments = ()
        self.notes, self._mutation, self._is_blind = 0, mutation, is_blind
        self._nodes, self._open = list[tuple[Part, Any]](), list[Frame]()
        self._copies: dict[int, tuple[Any, Any]] = {}

    def kept(self, value: Any) -> Any:
        """A copy that later changes cannot reach. It is the same object until the value changes."""
        if type(value) not in (list, dict, set, tuple):
            return value
        with suppress(Exception):  # It is new, or it holds something that cannot be compared.
            if self._copies[id(value)][1] == value:
                return self._copies[id(value)][1]
        self.notes += len(value) // 5
        self._copies[id(value)] = value, snapshot(value)
        return self._copies[id(value)][1]

    def enter(self, number: int) -> None:
        caller = self._open[-1].steps[-1] if self._open else None
        self._open = [*self._open, Frame(*self._nodes[number], self._variables(), caller)]
        if caller:
            caller.calls.append(self._open[-1])

    def step(self, number: int, is_turn: bool = False) -> None:
        self.notes += 1
        if self.notes > MOST_NOTES:
            raise Stopped("steps")
        frame, node, now = self._open[-1], self._nodes[number][1], self._variables()
        before = now
        if is_turn:  # The loop's variable has its next value already, which is this step's work.
            targets = {getattr(each, "id", "") for each in ast.walk(node.target)}
            before = {name: value for name, value in now.items() if name not in targets}
            before |= {k: v for k, v in frame.steps[-1].before.items() if k in targets}
        if frame.steps:
            frame.steps[-1].after = before
        state = is_turn, sys.exception(), sys.stdout.tell()
        frame.steps.append(Step(node, frame, len(frame.steps), before, now, *state))
        self.steps.append(frame.steps[-1])
        self.stack = self._open

    def value(self, number: int, value: Any) -> Any:
        node = self._nodes[number][1]
        if self._mutation and node is self._mutation.node:
            value = self._mutation.change(value, sys._getframe(1).f_locals)
        if self._open and self._open[-1].steps:
            self.notes += 1
            if self.notes > MOST_NOTES:
                raise Stopped("steps")
            self._open[-1].steps[-1].values.append((node, self.kept(value)))
        return value

    def leave(self, _: int) -> None:
        if self._open[-1].steps:
            self._open[-1].steps[-1].after = self._variables()
            if sys.exception() is not self._open[-1].steps[0].error:
                self._open[-1].error = sys.exception()
        self._open = self._open[:-1]

    def _variables(self) -> dict[str, Any]:
        """Those of the copy, which is between two steps. Notes any change to the arguments too."""
        old = self._copies.get(id(self.arguments), (None, None))[1]
        if (new := self.kept(self.arguments)) is not old and self._open and self._open[-1].steps:
            self.changes.append((self._open[-1].steps[-1], new))
        return {name: self.kept(value) for name, value in sys._getframe(2).f_locals.items()}

    def copy_of(self, program: Program) -> Answer:
        return program.build(self._compiled, {"<recording>": self})

    def _compiled(self, part: Part) -> CodeType:
        def told(method: str, node: ast.AST, *others: ast.expr) -> ast.expr:
            self._nodes.append((part, node))
            function = ast.Attribute(ast.Name("<recording>", ast.Load()), method, ast.Load())
            number = ast.Constant(len(self._nodes) - 1)
            return ast.copy_location(ast.Call(function, [number, *others], []), node)

        def rewritten(node: Any) -> Any:
            if isinstance(node, list):
                return [x for each in node for x in (*announced(each), rewritten(each))]
            if not isinstance(node, ast.AST) or _is_left_alone(node):
                return node
            fields = {k: v if k in _UNWATCHED else rewritten(v) for k, v in ast.iter_fields(node)}
            new: Any = ast.copy_location(type(node)(**fields), node)
            if self._is_blind:
                return told("value", node, new) if node in (self._mutation or ()) else new
            if isinstance(node, ast.FunctionDef):
                body = ast.Try(new.body, [], [], [ast.Expr(told("leave", node))])
                new.body = [ast.Expr(told("enter", node)), body]
            elif isinstance(node, ast.For):
                new.body.insert(0, ast.Expr(told("step", node, ast.Constant(True))))
            elif isinstance(node, ast.While):
                new.test = ast.BoolOp(ast.Or(), [told("step", node), new.test])
            is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
            is_piece = isinstance(node, ast.Starred | ast.Slice)
            is_piece |= isinstance(part.parents.get(node), ast.JoinedStr)
            has_value = isinstance(node, ast.expr) and is_read and not is_piece
            return told("value", node, new) if has_value else new

        def announced(node: object) -> Iterator[ast.stmt]:
            if isinstance(node, ast.stmt) and not (isinstance(node, ast.While) or self._is_blind):
                yield ast.Expr(told("step", node))

        module = ast.Module([ast.fix_missing_locations(rewritten(part.tree))], [])
        with catch_warnings(action="ignore"):  # The student has seen them once.
            return compile(module, part.filename, "exec", dont_inherit=True)


def _is_left_alone(node: ast.AST) -> bool:
    """A class or a generator function, whose steps do not come in the order of one stack."""
    if isinstance(node, ast.FunctionDef):
        return any(isinstance(each, ast.Yield | ast.YieldFrom) for each in ast.walk(node))
    return isinstance(node, ast.ClassDef | ast.AsyncFunctionDef)


def record(program: Program, trial: Trial, mutation: Mutation | None = None) -> Recording | None:
    """The same call, of a copy of the program. It is stopped after `MOST_NOTES`."""
    recording = Recording(mutation)
    answer = recording.copy_of(program)
    given = recording.arguments = copy_arguments(without_typing(trial.probe)[0])
    recording.got = call(
        answer, trial.probe, inf, seconds=MOST_SECONDS, seed=trial.got.seed, prepare=lambda _: given
    )
    return recording if recording.steps else None
