"""Tracing an answer: running an instrumented copy that records each statement and each value."""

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
    MAX_SECONDS,
    Arguments,
    Call,
    call,
    copy_arguments,
    without_typing,
)
from adjoin.course.checker.cases import TestCase
from adjoin.course.checker.exercise import Answer
from adjoin.course.checker.findings.program import ParsedFunction, Program
from adjoin.course.checker.results import CodeLine
from adjoin.course.checker.values import MISSING
from adjoin.running.guard import Stopped
from adjoin.running.recording import snapshot
from adjoin.running.syntax import names_mentioned, targets_of

MAX_TRACE_SIZE = 60_000  # statements and values
#: The fields of syntax nodes that are not instrumented.
_SKIPPED = ("decorator_list", "annotation", "returns", "pattern", "format_spec", "type_params")


@dataclass(eq=False)
class TraceStep:
    """One run of a statement, one test of a `while`, or the start of one iteration of a `for`."""

    node: ast.stmt
    frame: TracedCall
    index: int  # among the steps of the frame
    before: dict[str, Any]  # the frame's variables
    after: dict[str, Any]
    is_iteration: bool
    handled_error: Any  # the exception that an `except` is handling
    output_start: int  # how many characters were printed before this step
    values: list[tuple[ast.expr, Any]] = field(default_factory=list)  # in order of evaluation
    calls: list[TracedCall] = field(default_factory=list)  # of the student's own functions

    @property
    def line(self) -> CodeLine:
        return self.frame.function.line(self.node.lineno)

    @property
    def expression(self) -> Any:
        """The statement's main expression: its test, what it loops over, or its value."""
        fields = (getattr(self.node, name, None) for name in ("test", "iter", "value"))
        return next(filter(None, fields), None)

    @property
    def value(self) -> Any:
        """The value of the main expression, or None if it has none."""
        return dict(self.values).get(self.expression)

    @property
    def is_finished(self) -> bool:
        """Whether the main expression was evaluated without an error."""
        return self.expression is None or self.is_iteration or self.expression in dict(self.values)

    @property
    def earlier(self) -> list[TraceStep]:
        """The steps of the same call that came before this step."""
        return self.frame.steps[: self.index]

    @property
    def names_read(self) -> set[str]:
        return {node.id for node, _ in self.values if isinstance(node, ast.Name)}

    def changes(self, name: str) -> bool:
        """Return whether this step assigns to the variable, or changes its contents."""
        if name not in self.after:
            return False
        starts_loop = isinstance(self.node, ast.For) and not self.is_iteration
        assigned = [each.id for each in targets_of(self.node) if isinstance(each, ast.Name)]
        if name in assigned and not starts_loop:
            return True
        return self.before.get(name, MISSING) is not self.after[name]


@dataclass(eq=False)
class TracedCall:
    """One call of one of the student's functions. `error` is None if the call returned."""

    function: ParsedFunction
    node: ast.FunctionDef  # This may be a function that is defined inside `function`.
    arguments: dict[str, Any]
    caller: TraceStep | None
    error: BaseException | None = None
    steps: list[TraceStep] = field(default_factory=list)

    @property
    def value(self) -> Any:
        """The value that the call returned."""
        return self.steps[-1].value if isinstance(self.steps[-1].node, ast.Return) else None

    @property
    def calls(self) -> list[TracedCall]:
        return [callee for step in self.steps for callee in step.calls]

    @cached_property
    def statements(self) -> list[ast.stmt]:
        """The function's statements from top to bottom, without those of inner functions."""
        nodes = [node for node in ast.walk(self.node) if isinstance(node, ast.stmt)][1:]
        definitions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
        inner = {node for definition in definitions for node in ast.walk(definition)}
        return sorted((node for node in nodes if node not in inner), key=lambda node: node.lineno)

    def ancestors(self, node: ast.AST) -> Iterator[tuple[ast.AST, ast.AST]]:
        """Yield each (parent, child) pair on the way from a node up to this function's body."""
        while (parent := self.function.parents.get(node)) and parent is not self.node:
            yield parent, node
            node = parent

    def statements_changing(self, name: str) -> list[ast.stmt]:
        """Return the statements that assign to a variable or its items, or call its methods."""

        def may_change(statement: ast.stmt) -> bool:
            match statement:
                case ast.Expr(ast.Call(ast.Attribute(ast.Name(owner)))):
                    return owner == name
            for target in targets_of(statement):
                parts = getattr(target, "elts", [target])  # `a, b = ...` has two parts.
                if any(ast.unparse(part).partition("[")[0] == name for part in parts):
                    return True
            return False

        return list(filter(may_change, self.statements))


class Mutation(NamedTuple):
    """A change to an expression on a `line`. `change` takes the old value and the variables."""

    node: ast.expr
    line: CodeLine
    change: Callable[[Any, dict[str, Any]], Any]


class Trace:
    """The record of one call of an instrumented program, which may have a `mutation`.

    The program reports to `on_enter`, `on_step`, `on_value` and `on_leave`, each time with the
    number of a syntax node. With `mutate_only`, the mutation is applied and nothing is recorded.
    """

    call: Call

    def __init__(self, mutation: Mutation | None, mutate_only: bool = False) -> None:
        self.steps: list[TraceStep] = []  # in the order in which they began
        self.stack: list[TracedCall] = []  # as it was at the last step
        self.arguments: Arguments = ()
        self.argument_changes: list[
            tuple[TraceStep, Arguments]
        ] = []  # with the arguments afterwards
        self.size = 0
        self._mutation, self._mutate_only = mutation, mutate_only
        self._nodes: list[tuple[ParsedFunction, Any]] = []
        self._active: list[TracedCall] = []
        self._snapshots: dict[int, tuple[Any, Any]] = {}  # The original is kept to reserve its id.

    def on_enter(self, number: int) -> None:
        caller = self._active[-1].steps[-1] if self._active else None
        frame = TracedCall(*self._nodes[number], self._read_variables(), caller)
        self._active = [*self._active, frame]  # A new list, because `stack` may be the old one.
        if caller:
            caller.calls.append(frame)

    def on_step(self, number: int, is_iteration: bool = False) -> None:
        self._grow()
        frame, node = self._active[-1], self._nodes[number][1]
        before = after = self._read_variables()
        if is_iteration:  # The loop variable has its new value already. Credit that to this step.
            targets, previous = names_mentioned(node.target), frame.steps[-1].before
            before = {name: value for name, value in after.items() if name not in targets}
            before |= {name: value for name, value in previous.items() if name in targets}
        if frame.steps:
            frame.steps[-1].after = before
        error, printed = sys.exception(), sys.stdout.tell()
        step = TraceStep(node, frame, len(frame.steps), before, after, is_iteration, error, printed)
        frame.steps.append(step)
        self.steps.append(step)
        self.stack = self._active

    def on_value(self, number: int, value: Any) -> Any:
        node = self._nodes[number][1]
        if self._mutation and node is self._mutation.node:
            value = self._mutation.change(value, sys._getframe(1).f_locals)
        if self._active and self._active[-1].steps:
            self._grow()
            self._active[-1].steps[-1].values.append((node, self._snapshot(value)))
        return value

    def on_leave(self, number: int) -> None:
        frame = self._active[-1]
        if frame.steps:
            frame.steps[-1].after = self._read_variables()
            if sys.exception() is not frame.steps[0].handled_error:
                frame.error = sys.exception()
        self._active = self._active[:-1]

    def _grow(self) -> None:
        self.size += 1
        if self.size > MAX_TRACE_SIZE:
            raise Stopped("steps")

    def _snapshot(self, value: Any) -> Any:
        """Return a copy of a container. The same copy is returned until the container changes."""
        if type(value) not in (list, dict, set, tuple):
            return value
        with suppress(Exception):  # The value is new, or it holds something that fails in `==`.
            if self._snapshots[id(value)][1] == value:
                return self._snapshots[id(value)][1]
        self.size += len(value) // 5
        self._snapshots[id(value)] = value, snapshot(value)
        return self._snapshots[id(value)][1]

    def _read_variables(self) -> dict[str, Any]:
        """Copy the running function's variables, and record any change to the arguments."""
        _, old = self._snapshots.get(id(self.arguments), (None, None))
        new = self._snapshot(self.arguments)
        if new is not old and self._active and self._active[-1].steps:
            self.argument_changes.append((self._active[-1].steps[-1], new))
        return {name: self._snapshot(value) for name, value in sys._getframe(2).f_locals.items()}

    def instrument(self, program: Program) -> Answer:
        """Return a copy of the program's answer that reports to this trace."""
        return program.build(self._compile, {"<trace>": self})

    def _compile(self, function: ParsedFunction) -> CodeType:
        def callback(method: str, node: ast.AST, *arguments: ast.expr) -> ast.expr:
            """Return the syntax tree of `<trace>.method(number of the node, *arguments)`."""
            self._nodes.append((function, node))
            callee = ast.Attribute(ast.Name("<trace>", ast.Load()), method, ast.Load())
            number = ast.Constant(len(self._nodes) - 1)
            return ast.copy_location(ast.Call(callee, [number, *arguments], []), node)

        def rewrite_list(nodes: list[Any]) -> Iterator[Any]:
            for node in nodes:
                is_step = isinstance(node, ast.stmt) and not isinstance(node, ast.While)
                if is_step and not self._mutate_only:
                    yield ast.Expr(callback("on_step", node))
                yield rewrite(node)

        def rewrite(node: Any) -> Any:
            if isinstance(node, list):
                return list(rewrite_list(node))
            if not isinstance(node, ast.AST) or _is_untraceable(node):
                return node
            fields = {
                name: child if name in _SKIPPED else rewrite(child)
                for name, child in ast.iter_fields(node)
            }
            new: Any = ast.copy_location(type(node)(**fields), node)
            if self._mutate_only:
                is_mutated = self._mutation and node is self._mutation.node
                return callback("on_value", node, new) if is_mutated else new
            if isinstance(node, ast.FunctionDef):
                body = ast.Try(new.body, [], [], [ast.Expr(callback("on_leave", node))])
                new.body = [ast.Expr(callback("on_enter", node)), body]
            elif isinstance(node, ast.For):
                new.body.insert(0, ast.Expr(callback("on_step", node, ast.Constant(True))))
            elif isinstance(node, ast.While):
                new.test = ast.BoolOp(ast.Or(), [callback("on_step", node), new.test])
            elif _has_own_value(node, function.parents.get(node)):
                return callback("on_value", node, new)
            return new

        module = ast.Module([ast.fix_missing_locations(rewrite(function.tree))], [])
        with catch_warnings(action="ignore"):  # The student saw any warnings when the cell ran.
            return compile(module, function.filename, "exec", dont_inherit=True)


def _has_own_value(node: ast.AST, parent: ast.AST | None) -> bool:
    """Return whether the node is an expression that can be wrapped in a function call."""
    is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
    is_fragment = isinstance(node, ast.Starred | ast.Slice) or isinstance(parent, ast.JoinedStr)
    return isinstance(node, ast.expr) and is_read and not is_fragment


def _is_untraceable(node: ast.AST) -> bool:
    """Return whether the node defines a class, generator or coroutine, which break call order."""
    if isinstance(node, ast.FunctionDef):
        return any(isinstance(each, ast.Yield | ast.YieldFrom) for each in ast.walk(node))
    return isinstance(node, ast.ClassDef | ast.AsyncFunctionDef)


def record_trace(
    program: Program, case: TestCase, mutation: Mutation | None = None
) -> Trace | None:
    """Run a test case on an instrumented copy of the program. Return None if no step ran."""
    trace = Trace(mutation)
    trace.arguments = copy_arguments(without_typing(case.arguments)[0])
    trace.call = call(
        trace.instrument(program),
        case.arguments,
        steps=inf,  # `MAX_TRACE_SIZE` is the limit.
        seconds=MAX_SECONDS,
        seed=case.actual.seed,
        prepare=lambda _: trace.arguments,
    )
    return trace if trace.steps else None
