"""Facts about control flow in a trace: why a line ran or did not run, and why a loop ended."""

import ast
from collections.abc import Iterator, Sized
from itertools import takewhile
from typing import Any

from adjoin.course.checker.errors import explain_error
from adjoin.course.checker.findings.tracing import TracedCall, TraceStep
from adjoin.course.checker.findings.wording import (
    Fact,
    describe_test,
    line_of,
    quote,
    sentence,
    where_clause,
)
from adjoin.course.checker.messages import describe_value, is_quotable
from adjoin.course.checker.values import is_plain
from adjoin.running.syntax import names_mentioned
from adjoin.words import pluralise

LOOPS = (ast.For, ast.While)


def enclosing(step: TraceStep, kinds: type | tuple[type, ...] = ast.If) -> TraceStep | None:
    """Return the latest run of the nearest `if`, or statement of other `kinds`, around a step."""
    for node, _ in step.frame.ancestors(step.node):
        if isinstance(node, kinds):
            return next(reversed(_runs_of(node, step.earlier)), None)
    return None


def _runs_of(node: ast.AST, steps: list[TraceStep]) -> list[TraceStep]:
    """Return the steps that ran a statement. A `for` runs once, however many iterations it has."""
    return [step for step in steps if step.node is node and not step.is_iteration]


def _count_iterations(loop: TraceStep) -> int:
    """Count the iterations of a `for`, given the step that started it."""
    later = (step for step in loop.frame.steps[loop.index + 1 :] if step.node is loop.node)
    return len(list(takewhile(lambda step: step.is_iteration, later)))


def _is_inside(step: TraceStep, loop: TraceStep) -> bool:
    return any(node is loop.node for node, _ in step.frame.ancestors(step.node))


def because_clause(test: TraceStep | None) -> str:
    return f", because {describe_test(test)}" if test else ""


def why_it_ran(step: TraceStep) -> Iterator[Fact]:
    """Describe the test of the `if` around a step, unless a loop is between the two."""
    test = enclosing(step, (ast.If, *LOOPS))
    if test and isinstance(test.node, ast.If):
        first = step.frame.steps[test.index + 1]  # All lines of a branch get the same sentence.
        yield Fact(sentence(f"{line_of(first)} ran{because_clause(test)}"), [test.line, first.line])


def blocking_steps(steps: list[TraceStep], statement: ast.AST) -> list[TraceStep]:
    """Return the runs of the `if` or loop that kept a statement from running in these steps.

    The list is empty if the statement did run, or if no single test explains why it did not.
    """
    if not steps or _runs_of(statement, steps):
        return []
    for parent, child in steps[0].frame.ancestors(statement):
        runs = _runs_of(parent, steps)
        if not runs:
            continue
        if not all(run.is_finished for run in runs):
            return []
        if isinstance(parent, ast.For):
            return [] if any(map(_count_iterations, runs)) else runs
        if isinstance(parent, ast.If | ast.While):
            needed = child in parent.body  # the result of the test that would run the statement
            if all(is_plain(run.value) and bool(run.value) != needed for run in runs):
                return runs
        return []
    return []


def why_not_run(runs: list[TraceStep], statement: ast.AST) -> Fact:
    """Explain why a statement did not run. `runs` is the result of `blocking_steps`."""
    last = runs[-1]
    consequence = f"so {line_of(last, statement)} did not run"
    is_every_run = len(runs) == len(_runs_of(last.node, last.frame.steps))
    if isinstance(last.node, ast.For) or (isinstance(last.node, ast.While) and not last.value):
        state = "empty" if isinstance(last.node, ast.For) else "false"
        reason = f"{quote(last)} was {state}{where_clause(last)}"
        text = f"the loop on {line_of(last)} ran 0 times: {reason}"
    elif len(runs) < 20 and len(set(map(describe_test, runs))) == 1:
        opening = "each time, " if len(runs) > 1 and is_every_run else ""
        text = f"{opening}{describe_test(last)}, {consequence}"
    else:
        times = f"all {len(runs)} times" if is_every_run else f"{len(runs)} times in a row"
        truth = "true" if last.value else "false"
        text = f"{quote(last)} on {line_of(last)} was {truth} {times}, {consequence}"
        if len(runs) < 4 and all(map(where_clause, runs)):
            text += ": first " + "; then ".join(where_clause(run, "where ") for run in runs)
    return Fact(sentence(text if is_every_run else f"at one point, {text}"), [last.line])


def loop_variable(iteration: TraceStep, name: str, now: TraceStep) -> tuple[TraceStep, Fact, bool]:
    """Explain the value that an iteration of a `for` gave to a variable, which `now` reads.

    Return the step that started the loop, the fact, and whether the loop had ended before `now`.
    """
    loop = _runs_of(iteration.node, iteration.earlier)[-1]
    has_ended, value = not _is_inside(now, loop), iteration.after[name]
    origin = f"from the loop over {quote(loop)} on {line_of(loop)}"
    origin = f"left over {origin}, which had ended" if has_ended else origin + where_clause(loop)
    verb = f"was {describe_value(value)}," if is_quotable(value) else "came"
    return loop, Fact(f"`{name}` {verb} {origin}.", [loop.line]), has_ended


def early_return(step: TraceStep) -> Iterator[Fact]:
    """Report each loop that a `return` ended in its first iteration.

    A `return` inside an `if` is a normal search, and is not reported unless the `else` returns too.
    """
    test = enclosing(step, (ast.If, *LOOPS))
    if test and isinstance(test.node, ast.If) and ast.Return not in map(type, test.node.orelse):
        return
    loop = enclosing(step, LOOPS)
    while loop:
        text = (
            f"The `return` on {line_of(step)} ended the loop on {line_of(loop)} in its first turn"
        )
        items = len(loop.value) if isinstance(loop.value, Sized) and is_plain(loop.value) else 0
        if isinstance(loop.node, ast.While) and not _runs_of(loop.node, loop.earlier):
            yield Fact(f"{text}.", [step.line])
        elif isinstance(loop.node, ast.For) and _count_iterations(loop) == 1 and items > 1:
            yield Fact(f"{text}, though it had {items} items.", [step.line, loop.line])
        loop = enclosing(loop, LOOPS)


def caught_error(step: TraceStep) -> Iterator[Fact]:
    """Describe the error that was caught, if the step is inside an `except`."""
    if any(isinstance(node, ast.ExceptHandler) for node, _ in step.frame.ancestors(step.node)):
        error = step.handled_error
        failed = [each for each in step.earlier if each.handled_error is not error][-1]
        text = sentence(f"`except` caught an error from {line_of(failed)}{where_clause(failed)}")
        yield Fact(f"{text} {explain_error(error, with_values=False)}", [failed.line])


def why_loop_ended(inside: TraceStep, now: TraceStep) -> Iterator[Fact]:
    """Explain why the loop around the step `inside` ended, if it did so before the step `now`."""
    loop = enclosing(inside, LOOPS)
    if not loop or _is_inside(now, loop):
        return
    for node in ast.walk(loop.node):
        if isinstance(node, ast.Break) and (runs := blocking_steps(now.earlier, node)):
            yield why_not_run(runs, node)
    between = now.frame.steps[inside.index : now.index]
    for step in between:
        if isinstance(step.node, ast.Break) and (enclosing(step, LOOPS) or step).node is loop.node:
            test = enclosing(step)
            text = f"the `break` on {line_of(step)} ended the loop{because_clause(test)}"
            yield Fact(sentence(text), [(test or step).line, step.line])
            return
    if isinstance(loop.node, ast.For):
        items = f"{pluralise(_count_iterations(loop), 'item')} of {quote(loop)}{where_clause(loop)}"
        text = sentence(f"on {line_of(loop)}, the loop went through {items}")
        yield Fact("" if isinstance(loop.expression, ast.Name) else text, [loop.line])
        return
    for test in _runs_of(loop.node, between):
        if is_plain(test.value) and not test.value:
            yield Fact(sentence(f"the loop ended when {describe_test(test)}"), [loop.line])
            return


def resized_in_loop(frame: TracedCall) -> Iterator[Fact]:
    """Report the first list that changed its length inside a `for` that depends on that length."""
    for step in frame.steps:
        if isinstance(step.node, ast.Assign):
            continue
        for name, old in step.before.items():
            new: Any = step.after.get(name)
            is_resized = type(old) is type(new) is list and len(old) != len(new)
            if not (is_resized and (loop := enclosing(step, ast.For))):
                continue
            is_same_list = ast.unparse(loop.expression) == name
            skips_items = is_same_list and _count_iterations(loop) != len(loop.value)
            runs_past_end = (
                isinstance(frame.error, IndexError)
                and _is_inside(frame.steps[-1], loop)
                and "range" in names_mentioned(loop.expression)
                and len(new) < len(old)
            )
            if skips_items or runs_past_end:
                change = f"changed the length of `{name}` from {len(old)} to {len(new)}"
                text = sentence(f"{line_of(step)} {change}, inside the loop over {quote(loop)}")
                yield Fact(text, [step.line, loop.line])
                return
