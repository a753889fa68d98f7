"""Facts about side effects: changed arguments, printed text, and state kept between calls."""

import ast
from collections.abc import Iterator
from typing import Any

from adjoin.board import Board
from adjoin.course.checker.calls import Arguments
from adjoin.course.checker.exercise import Answer
from adjoin.course.checker.findings import control_flow
from adjoin.course.checker.findings.program import Program
from adjoin.course.checker.findings.slicing import Slicer
from adjoin.course.checker.findings.tracing import Trace, TraceStep
from adjoin.course.checker.findings.wording import Fact, line_of, lines_only, quote, where_clause
from adjoin.course.checker.messages import describe_value, is_quotable, short_repr
from adjoin.course.checker.results import Finding
from adjoin.course.checker.suite import TestSuite
from adjoin.course.checker.values import MISSING, is_plain, same
from adjoin.running.source import globals_reached_by
from adjoin.running.syntax import targets_of

KeyPath = tuple[Any, ...]  # The indexes and keys that lead to a field of nested data.


def _differences(actual: Any, expected: Any, path: KeyPath = ()) -> Iterator[KeyPath]:
    """Yield the path of each field in which two nested lists or dictionaries differ."""
    are_lists = type(actual) is type(expected) is list and len(actual) == len(expected)
    if len(path) < 5 and (are_lists or type(actual) is type(expected) is dict):
        for key in range(len(actual)) if are_lists else expected | actual:
            yield from _differences(_field(actual, (key,)), _field(expected, (key,)), (*path, key))
    elif path and not same(actual, expected):
        yield path


def _field(value: Any, path: KeyPath) -> Any:
    """Return the field at a path in nested data, or `MISSING`."""
    try:
        return _field(value[path[0]], path[1:]) if path else value
    except (LookupError, TypeError):
        return MISSING


def _describe_field(value: Any, path: KeyPath) -> str:
    field = _field(value, path)
    return "missing" if field is MISSING else describe_value(field)


def wrong_fields(suite: TestSuite, trace: Trace | None) -> Iterator[Fact]:
    """Describe the fields of the arguments that end up wrong, and the lines that changed them."""
    exercise, actual = suite.exercise, suite.counterexample.actual
    should_change = exercise.changes_argument
    expected = suite.expected(suite.counterexample).after if should_change else actual.arguments
    paths: dict[object, KeyPath] = {}  # Several paths may lead to one field. Keep the shortest.
    for path in sorted(_differences(list(actual.after), list(expected)), key=len):
        value, right = _field(actual.after, path), _field(expected, path)
        if exercise.judge and right is MISSING:
            continue  # A judge may allow extra keys.
        if not should_change and path[0] in exercise.changeable_positions:
            continue
        if all(each is MISSING or is_quotable(each, 300) for each in (value, right, *path)):
            paths.setdefault((id(_field(actual.after, path[:-1])), path[-1]), path)

    steps = []
    for path in list(paths.values())[: 2 if should_change else 1]:
        name = exercise.parameters[path[0]] + "".join(
            f"[{short_repr(key, 30)}]" for key in path[1:]
        )
        old, new = _describe_field(actual.arguments, path), _describe_field(actual.after, path)
        right = _describe_field(expected, path)
        advice = f"It should {'stay' if old == right else 'be'} {right}."
        step = _last_change(trace, actual.arguments, path) if trace else None
        if step:
            code = f"{quote(step, step.node)} on {line_of(step)}"
            where = where_clause(step) if should_change else ""
            yield Fact(f"{code} changed `{name}` from {old} to {new}{where}. {advice}", [step.line])
        else:
            yield Fact(f"`{name}` is {'still ' if old == new else ''}{new}. {advice}", [])
        steps.append(step)

    for step in filter(None, steps):
        facts = [*control_flow.why_it_ran(step), *Slicer().explain_value(step)]
        yield from facts if should_change else lines_only(facts)
    if trace:
        if None in steps:
            yield from _skipped_writes(trace)
        yield Fact("", [step.line for step, _ in trace.argument_changes])


def _last_change(trace: Trace, original: Arguments, path: KeyPath) -> TraceStep | None:
    """Return the last step that changed one field of the arguments, if any step did."""
    last, value = None, _field(original, path)
    for step, arguments in trace.argument_changes:
        if not same(_field(arguments, path), value):
            last, value = step, _field(arguments, path)
    return last


def _skipped_writes(trace: Trace) -> Iterator[Fact]:
    """Explain why assignments to an item of a list or a dictionary did not run."""
    for frame in dict.fromkeys(step.frame for step in trace.steps[:500]):
        last, executed = frame.steps[-1], {step.node for step in frame.steps}
        for node in frame.statements:
            targets = targets_of(node)
            if node in executed or not (targets and isinstance(targets[0], ast.Subscript)):
                continue
            test = control_flow.enclosing(last)
            text = f"One call ended on {line_of(last)}{control_flow.because_clause(test)}."
            if runs := control_flow.blocking_steps(frame.steps, node):
                yield control_flow.why_not_run(runs, node)
            yield Fact("" if runs else text, [(test or last).line, last.line])


def wrong_output(trace: Trace, expected: str) -> Iterator[Fact]:
    """Describe the line that printed the first wrong character, or else the last that printed."""
    text = trace.call.printed
    wrong = (index for index, letter in enumerate(text) if expected[index : index + 1] != letter)
    first_wrong = next(wrong, len(text))
    end = len(text)
    for step in reversed(trace.steps):
        start = step.output_start
        if start < end and start <= first_wrong:
            break
        end = start
    else:
        return
    place = f"{line_of(step)}, which printed {describe_value(text[start:end])}."
    if first_wrong < len(text):
        right = describe_value(expected[start : end + 2])
        yield Fact(f"It goes wrong on {place} The right text has {right} there.", [step.line])
    else:
        yield Fact(f"The text stops after {place}", [step.line])
    slicer = Slicer()
    yield from slicer.explain_value(step)
    yield from slicer.minor_facts


def first_unused_value(trace: Trace) -> Fact | None:
    """Describe the first line that only computes a value and then does nothing with it."""
    for step in trace.steps:
        if not (isinstance(step.node, ast.Expr) and step.is_finished):
            continue
        function: Any = getattr(step.expression, "func", None)
        owner = dict(step.values).get(getattr(function, "value", function))
        is_pure_call = type(owner) in (str, Board) or owner is sorted
        if is_pure_call or isinstance(step.expression, ast.Compare | ast.BinOp | ast.Attribute):
            text = f"{quote(step)} on {line_of(step)} makes a value that is never used."
            return Fact(text, [step.line])
    return None


def find_stale_state(answer: Answer, program: Program) -> Finding | None:
    """Find a global or default list, set or dictionary that keeps data from earlier calls."""
    parameters = [parameter.arg for parameter in program.functions[-1].tree.args.args]
    values = getattr(answer, "__defaults__", None) or ()
    defaults = dict(zip(reversed(parameters), reversed(values), strict=False))
    for name, value in (globals_reached_by(answer) | defaults).items():
        if not (type(value) in (list, dict, set) and is_plain(value) and value):
            continue
        if name in defaults or not same(value, program.global_values.get(name, value)):
            text = (
                f"`{name}` is made only once, and calls change it. So it still holds what "
                "earlier calls put there, and that changes the result of this call."
            )
            line = program.global_lines.get(name, program.functions[-1].line(1))
            return Finding(text, "keeps a list between calls", lines=[line])
    return None
