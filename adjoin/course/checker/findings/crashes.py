"""Facts about a call that did not return: it crashed, or had an endless loop or recursion."""

import ast
from collections.abc import Iterator

from adjoin.course.checker.errors import cause_of, locate_crash
from adjoin.course.checker.findings import control_flow
from adjoin.course.checker.findings.program import Program
from adjoin.course.checker.findings.slicing import Slicer
from adjoin.course.checker.findings.tracing import Trace, TraceStep
from adjoin.course.checker.findings.wording import (
    Fact,
    describe_test,
    line_of,
    lines_only,
    quote,
    sentence,
    where_clause,
)
from adjoin.course.checker.messages import describe_value, is_quotable
from adjoin.course.checker.values import is_plain, same
from adjoin.running.syntax import names_mentioned
from adjoin.words import join_words

MIN_REPEATS = 10  # A loop or a recursion that repeats less often is not the endless one.


def explain_crash(
    error: BaseException, trace: Trace | None, program: Program | None
) -> Iterator[Fact]:
    """Describe the values in the line that crashed, their origin, and the tests before the line."""
    if not (trace and trace.call.error and program):
        yield Fact(cause_of(error), [])
        return
    trees = {function.filename: (function.source, function.tree) for function in program.functions}
    step = next(each for each in reversed(trace.steps) if each.frame.error is trace.call.error)
    crash = locate_crash(trace.call.error, trees, dict(step.values))
    if not crash or not _contains(step, crash.node):  # A lambda or a `finally` ran in between.
        yield Fact(cause_of(error), [step.line])
        return
    cause, operands = crash.cause()
    yield Fact(cause, [step.line])

    slicer = Slicer(is_crash=True)
    origins = [fact for each in operands for fact in slicer.explain_value(step, within=each)]
    # A wrong name or type can be seen in the line itself. A wrong value needs its origin.
    has_none = any(crash.value(operand) is None for operand in operands)
    if type(error) in (TypeError, AttributeError, NameError) and not has_none:
        is_lookup = isinstance(crash.node, ast.Subscript | ast.Attribute)
        yield from origins[:3] if is_lookup or step.frame.caller else lines_only(origins[:3])
        yield from lines_only(slicer.minor_facts)
        return
    origins += slicer.minor_facts
    yield from control_flow.resized_in_loop(step.frame)
    origins = [fact for fact in origins or slicer.explain_value(step) if fact.text]
    yield from origins[:1]
    test = control_flow.enclosing(step, (ast.If, ast.While))
    if test and len(test.values) > 1:
        yield from _stuck_loop(test)
        is_loop = isinstance(test.node, ast.While)
        opening = "as that turn began," if is_loop else f"{line_of(step)} ran, because"
        yield Fact(sentence(f"{opening} {describe_test(test)}"), [test.line])
    yield from origins[1:]

    names = {name for operand in operands for name in names_mentioned(operand)}
    for earlier in reversed(step.earlier):
        is_other_test = isinstance(earlier.node, ast.If) and earlier is not test
        is_simple = earlier.is_finished and not earlier.calls
        if is_other_test and is_simple and names & earlier.names_read:
            fact = Fact(sentence(f"before the error, {describe_test(earlier)}"), [earlier.line])
            if not any(origin.lines == fact.lines for origin in origins):
                yield fact
            return


def _contains(step: TraceStep, node: ast.AST) -> bool:
    """Return whether a node is part of the step's own statement, and not of a block inside it."""
    own_part = step.expression if hasattr(step.node, "body") else step.node
    return not step.is_iteration and (step.node is node or node in ast.walk(own_part or ast.Pass()))


def _stuck_loop(test: TraceStep) -> Iterator[Fact]:
    """Report that a `while` keeps testing the same values, and why they do not change."""
    recent = [step for step in test.earlier if step.node is test.node][-3:]
    if not isinstance(test.node, ast.While) or len(recent) < 3:
        return
    if any(describe_test(step) != describe_test(test) for step in recent):
        return
    text = f"{quote(test)} on {line_of(test)} is true again and again, with the same values"
    yield Fact(sentence(text + where_clause(test, ": ")), [test.line])
    loop = set(ast.walk(test.node))
    writes = {name: test.frame.statements_changing(name) for name in sorted(test.names_read)}
    writes_in_loop = [node for nodes in writes.values() for node in nodes if node in loop]
    for name, nodes in writes.items():
        is_counter_or_flag = type(test.before.get(name)) in (int, bool)
        if nodes and loop.isdisjoint(nodes) and (is_counter_or_flag or not writes_in_loop):
            yield Fact(f"No line in that loop changes `{name}`.", [])
            return
    for node in writes_in_loop:
        if runs := control_flow.blocking_steps(test.earlier[recent[-1].index :], node):
            yield control_flow.why_not_run(runs, node)


def endless_loop(trace: Trace) -> Iterator[Fact]:
    """Describe the values in the test of the `while` that was still running when it was stopped."""
    second_half = trace.steps[len(trace.steps) // 2 :]
    tests = [step for step in second_half if isinstance(step.node, ast.While) and step.is_finished]
    ended = {test.node for test in tests if not (is_plain(test.value) and test.value)}
    running = (test for test in tests if test.node not in ended and test.frame in trace.stack)
    loop = next(running, None)
    runs = [step for step in loop.frame.steps if step.node is loop.node][:-1] if loop else []
    if len(runs) < MIN_REPEATS:
        yield from control_flow.resized_in_loop(trace.stack[-1])
        return
    last = runs[-1]
    facts = list(_stuck_loop(last))
    if not facts:
        turns = []
        for number in (1, 2, 3, len(runs)):
            test = runs[number - 1]
            turns.append(f"{number} ({where_clause(test, '') or describe_value(test.value)})")
        text = f"{quote(last)} on {line_of(last)} stays true: in turn {join_words(turns)}."
        facts = [Fact(text, [last.line])]
    yield from facts
    last_iteration = last.frame.steps[runs[-2].index : last.index]
    yield Fact("", [step.line for step in reversed(last_iteration)])
    if len(facts) == 1:
        yield from Slicer().explain_value(last)


def endless_recursion(trace: Trace) -> Iterator[Fact]:
    """Describe how the arguments change from each recursive call to the next."""
    frames = [frame for frame in trace.stack[:-1] if frame.node is trace.stack[-2].node]
    if len(frames) < MIN_REPEATS:
        return
    phrases = []
    for name, latest in frames[-2].arguments.items():
        if not is_plain(latest):
            continue
        values = [frame.arguments[name] for frame in frames]
        if all(same(value, values[-1]) for value in values[-9:]):
            phrases.append(f"`{name}` stays the same")
        elif all(is_quotable(value, 20) for value in values[:5]):
            phrases.append(f"`{name}` goes {', '.join(map(describe_value, values[:5]))} and so on")
    step = frames[-2].steps[-1]
    text = f"{line_of(step)} leads to one call of `{step.frame.node.name}` after another"
    if phrases:
        text += f", in which {join_words(phrases)}"
    yield Fact(sentence(text), [step.line])
