"""Searching for a mutation of one expression that makes the answer pass every test case.

Each expression that ran is tried 1 higher, 1 lower, negated, and as each other variable in turn.
"""

import ast
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from adjoin.board import Board
from adjoin.course.checker.calls import call
from adjoin.course.checker.cases import TestCase
from adjoin.course.checker.exercise import Answer
from adjoin.course.checker.findings.program import Program
from adjoin.course.checker.findings.tracing import Mutation, Trace, TraceStep, record_trace
from adjoin.course.checker.findings.wording import excerpt, line_of, quote, where_clause
from adjoin.course.checker.judging import is_right
from adjoin.course.checker.messages import describe_value, is_quotable
from adjoin.course.checker.results import CodeLine, Finding
from adjoin.course.checker.suite import TestSuite

# Code that uses these names is never mutated, because a mutant could write to the wrong file.
UNSAFE_NAMES = {"open", "os", "pathlib", "Path", "shutil", "subprocess", "save", "exec", "eval"}


class FixSearch:
    """A search for a `fix`: a mutation with which every case in the suite passes.

    The search runs only in `resume`. Mutations on the `likely` lines are tried early.
    """

    def __init__(
        self, suite: TestSuite, program: Program, trace: Trace, likely: Sequence[CodeLine]
    ) -> None:
        self.program = program
        self.fix: Mutation | None = None
        self._suite, self._trace, self._likely = suite, trace, likely
        self._most_fixed: dict[CodeLine, int] = {}  # the failures that a line's best mutation fixes
        self._attempts = self._try_mutations()

    @property
    def best_lines(self) -> list[CodeLine]:
        """At most one line: that of the mutation which fixes most cases and breaks none."""
        return sorted(self._most_fixed, key=lambda line: -self._most_fixed[line])[:1]

    def resume(self) -> None:
        """Search until a fix is found, no mutation is left, or the suite's budget is spent."""
        while self._suite.budget.has_steps and next(self._attempts, False):
            pass

    def _try_mutations(self) -> Iterator[bool]:
        """Test each mutant, and yield after every call so that the search can pause."""
        if _uses_unsafe_names(self.program):
            return
        counterexample, *others = self._suite.counterexample_first
        others.sort(key=lambda case: case.is_wrong)
        for mutation in self._mutations():
            mutant = Trace(mutation, mutate_only=True).instrument(self.program)
            self._suite.budget.spend(5 * sum(len(each.source) for each in self.program.functions))
            fixed = 0
            for case in (counterexample, *others):
                passes = self._passes(mutant, case)
                yield True
                if not passes and (case is counterexample or not case.is_wrong):
                    others.sort(key=lambda each: each is not case)  # It may kill the next one too.
                    break
                if passes and case.is_wrong:
                    fixed += 1
            else:
                line = mutation.line
                self._most_fixed[line] = max(fixed, self._most_fixed.get(line, 0))
                if fixed == len(self._suite.failures):
                    self.fix = mutation
                    return

    def _passes(self, mutant: Answer, case: TestCase) -> bool:
        expected, original = self._suite.expected(case), case.actual
        steps = 30 * expected.steps if original.error else 8 * max(expected.steps, original.steps)
        actual = call(mutant, case.arguments, 2000 + steps, seed=original.seed)
        self._suite.budget.spend_on(actual)
        return is_right(self._suite.exercise, case.arguments, actual, expected)

    def _mutations(self) -> list[Mutation]:
        """Return the mutations to try: the simplest first, and then by how likely the line is."""
        first_runs = {
            node: (step, value)
            for step in reversed(self._trace.steps)
            for node, value in step.values
        }
        priorities: dict[Mutation, tuple[int, int]] = {}
        for node in sorted(first_runs, key=lambda node: node.lineno):
            step, value = first_runs[node]
            line = step.frame.function.line(node.lineno)
            if not line.is_supplied:
                rank = self._likely.index(line) if line in self._likely else len(self._likely)
                for complexity, change in _changes_for(node, value, step):
                    priorities[Mutation(node, line, change)] = complexity, rank
        return sorted(priorities, key=lambda mutation: priorities[mutation])

    def finding(self) -> Finding | None:
        """Describe the first value that the fix changes, without showing the fix itself."""
        if not self.fix:
            return None
        node, line, _ = self.fix
        fixed_trace = record_trace(self.program, self._suite.counterexample, self.fix)
        if not fixed_trace:
            return None
        for step, fixed_step in zip(self._trace.steps, fixed_trace.steps, strict=False):
            if step.node is not fixed_step.node:
                break
            if node not in dict(step.values) or isinstance(step.expression, ast.Constant):
                continue
            old, new = _describe_result(step), _describe_result(fixed_step)
            if old and new and old != new:
                verb = "went through" if isinstance(step.node, ast.For) else "was"
                text = (
                    f"In this call, {quote(step)} on {line_of(step)} {verb} {old}"
                    f"{where_clause(step)}.\nThe fault can be fixed on line {line.number_in_cell}: "
                    f"one small change there gives {new} instead, and makes every call that was "
                    "tried right."
                )
                return Finding(text, "a slip in one line", excerpt([line]), [line])
        return None


def _uses_unsafe_names(program: Program) -> bool:
    """Return whether any variable, attribute, definition or import has one of `UNSAFE_NAMES`."""
    nodes = (node for function in program.functions for node in ast.walk(function.tree))
    fields = "id", "attr", "name", "module"
    return any(getattr(node, field, "") in UNSAFE_NAMES for node in nodes for field in fields)


def _changes_for(
    node: ast.expr, value: Any, step: TraceStep
) -> Iterator[tuple[int, Callable[..., Any]]]:
    """Yield each `Mutation.change` that suits an expression, with its complexity from 1 to 3."""
    if type(value) is int and abs(value) < 1000:
        yield 1, lambda old, _: old + 1
        yield 1, lambda old, _: old - 1
    if type(value) in (int, float):
        yield 2, lambda old, _: -old
    if type(value) is bool:
        yield 1, lambda old, _: not old
    if isinstance(node, ast.Name | ast.Constant) and type(value) in (int, float, str, Board):
        for name, other in step.before.items():
            is_alike = type(other) is type(value) or {type(other), type(value)} == {int, float}
            if is_alike and not (type(other) is int and abs(other) > 1000):
                yield 3, lambda _, variables, name=name: variables[name]


def _describe_result(step: TraceStep) -> str | None:
    """Describe the value of a step's expression. Return None if it has none that can be quoted."""
    value = step.value
    if type(value) is range and not value[20:]:
        value = list(value)
    if not (step.is_finished and is_quotable(value)):
        return None
    if isinstance(step.node, ast.If | ast.While):
        return "true" if value else "false"
    return describe_value(value)
