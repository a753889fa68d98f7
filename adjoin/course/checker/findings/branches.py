"""Which way a recorded call went: the tests that let a line run, and how its loops ended."""

import ast
from collections.abc import Iterator, Sized
from itertools import takewhile
from typing import Any

from adjoin.course.checker.errors import explain
from adjoin.course.checker.findings.recorder import Frame, Step
from adjoin.course.checker.findings.wording import Fact, code, line_of, outcome, sentence, where
from adjoin.course.checker.messages import brief, is_brief
from adjoin.course.checker.values import is_plain
from adjoin.words import pluralise

LOOPS = (ast.For, ast.While)


def guard_of(step: Step, kinds: type | tuple[type, ...] = ast.If) -> Step | None:
    """The latest test of the nearest `if` round this step, or of another kind of statement."""
    test = next((x for x, _ in step.frame.ancestors(step.node) if isinstance(x, kinds)), None)
    return next((x for x in reversed(step.earlier) if x.node is test and not x.is_turn), None)


def because(guard: Step | None) -> str:
    return f", because {outcome(guard)}" if guard else ""


def why_it_ran(step: Step) -> Iterator[Fact]:
    """The test of the `if` that holds this step, with no loop between them."""
    if (guard := guard_of(step, (ast.If, *LOOPS))) and isinstance(guard.node, ast.If):
        first = step.frame.steps[guard.index + 1]  # So all lines of a branch share one sentence.
        yield sentence(f"{line_of(first)} ran{because(guard)}"), [guard.line, first.line]


def blocker(stretch: list[Step], node: ast.AST) -> list[Step]:
    """The runs of the loop or `if` that kept a statement from running in these steps of a call."""
    steps = [step for step in stretch if not step.is_turn]
    has_run = not steps or any(step.node is node for step in steps)
    for parent, child in () if has_run else steps[0].frame.ancestors(node):
        if runs := [step for step in steps if step.node is parent]:
            if isinstance(parent, ast.For):
                return runs if all(each.is_done and not _turns(each) for each in runs) else []
            found = {bool(x.value) if x.is_done and is_plain(x.value) else None for x in runs}
            is_test = isinstance(parent, ast.If | ast.While)
            return runs if is_test and found == {child not in vars(parent)["body"]} else []
    return []


def why_not_run(runs: list[Step], node: ast.AST) -> Fact:
    """What the `blocker` of this statement found."""
    last, skipped = runs[-1], f"so {line_of(runs[-1], node)} did not run"
    is_all = len(runs) == sum(x.node is last.node and not x.is_turn for x in last.frame.steps)
    if isinstance(last.node, ast.For) or (isinstance(last.node, ast.While) and not last.value):
        state = "empty" if isinstance(last.node, ast.For) else "false"
        words = f"the loop on {line_of(last)} ran 0 times: {code(last)} was {state}{where(last)}"
    elif len(runs) < 20 and len({*map(outcome, runs)}) == 1:
        words = f"{'each time, ' * (len(runs) > 1 and is_all)}{outcome(last)}, {skipped}"
    else:
        often = f"all {len(runs)} times" if is_all else f"{len(runs)} times in a row"
        truth = "true" if last.value else "false"
        words = f"{code(last)} on {line_of(last)} was {truth} {often}, {skipped}"
        if len(runs) < 4 and all(map(where, runs)):
            words += ": first " + "; then ".join(where(each).removeprefix(", ") for each in runs)
    return sentence(words if is_all else f"at one point, {words}"), [last.line]


def _turns(start: Step) -> int:
    """How many turns a `for` made, from the step that started it."""
    later = (x for x in start.frame.steps[start.index + 1 :] if x.node is start.node)
    return len([*takewhile(lambda each: each.is_turn, later)])


def _is_inside(step: Step, loop: Step) -> bool:
    return any(each is loop.node for each, _ in step.frame.ancestors(step.node))


def loop_variable(turn: Step, name: str, now: Step) -> tuple[Step, Fact, bool]:
    """The start of the loop that gave a variable its value, and whether that has ended by now."""
    start = next(x for x in reversed(turn.earlier) if x.node is turn.node and not x.is_turn)
    loop, has_ended = f"the loop over {code(start)} on {line_of(start)}", not _is_inside(now, start)
    origin = f"left over from {loop}, which had ended" if has_ended else f"from {loop}"
    value = f"was {brief(turn.after[name])}," if is_brief(turn.after[name]) else "came"
    text = f"`{name}` {value} {origin}{where(start) * (not has_ended)}."
    return start, (text, [start.line]), has_ended


def loop_cut_short(step: Step) -> Iterator[Fact]:
    """That a `return` ended a loop which had more to do. Not for a plain search that has found."""
    guard, start = guard_of(step, (ast.If, *LOOPS)), guard_of(step, LOOPS)
    if guard and isinstance(guard.node, ast.If) and ast.Return not in map(type, guard.node.orelse):
        return
    while start:
        words = f"The `return` on {line_of(step)} ended the loop on {line_of(start)} in"
        items = len(start.value) if isinstance(start.value, Sized) and is_plain(start.value) else 0
        if isinstance(start.node, ast.While) and start.node not in [x.node for x in start.earlier]:
            yield f"{words} its first turn.", [step.line]
        elif isinstance(start.node, ast.For) and _turns(start) == 1 < items:
            yield f"{words} its first turn, though it had {items} items.", [step.line, start.line]
        start = guard_of(start, LOOPS)


def caught(step: Step) -> Iterator[Fact]:
    """The error that led to the `except` round this step."""
    if any(isinstance(each, ast.ExceptHandler) for each, _ in step.frame.ancestors(step.node)):
        failed = next(each for each in reversed(step.earlier) if each.error is not step.error)
        words = sentence(f"`except` caught an error from {line_of(failed)}{where(failed)}")
        yield f"{words} {explain(step.error, with_values=False)}", [failed.line]


def end_of_loop(inside: Step, now: Step) -> Iterator[Fact]:
    """Why the loop round a step went no further, if it has ended by now."""
    if not (start := guard_of(inside, LOOPS)) or _is_inside(now, start):
        return
    later = now.frame.steps[inside.index : now.index]
    breaks = [each for each in later if isinstance(each.node, ast.Break)]
    tests = [x for x in later if x.node is start.node and is_plain(x.value) and not x.value]
    for node in (each for each in ast.walk(start.node) if isinstance(each, ast.Break)):
        yield from [why_not_run(runs, node)] if (runs := blocker(now.earlier, node)) else ()
    if stop := next((x for x in breaks if (guard_of(x, LOOPS) or x).node is start.node), None):
        words = f"the `break` on {line_of(stop)} ended the loop{because(guard_of(stop))}"
        yield sentence(words), [(guard_of(stop) or stop).line, stop.line]
    elif isinstance(start.node, ast.For):
        words = f"the loop went through {pluralise(_turns(start), 'item')} of {code(start)}"
        text = sentence(f"on {line_of(start)}, {words}{where(start)}")
        yield "" if isinstance(start.expression, ast.Name) else text, [start.line]
    elif tests:
        yield sentence(f"the loop ended when {outcome(tests[0])}"), [start.line]


def changed_while_looped_over(frame: Frame) -> Iterator[Fact]:
    """That a `for` lost its place, because its list grew or shrank inside it."""
    for step in (each for each in frame.steps if not isinstance(each.node, ast.Assign)):
        for name, old in step.before.items():
            new: Any = step.after.get(name)
            is_resized = type(old) is type(new) is list and len(old) != len(new)
            if not (is_resized and (start := guard_of(step, ast.For))):
                continue
            is_skipping = code(start) == f"`{name}`" and _turns(start) != len(start.value)
            is_overrun = isinstance(frame.error, IndexError) and _is_inside(frame.steps[-1], start)
            if is_skipping or (is_overrun and "range(" in code(start) and len(new) < len(old)):
                words = f"{line_of(step)} changed the length of `{name}` from {len(old)} to "
                words += f"{len(new)}, inside the loop over {code(start)}"
                yield sentence(words), [step.line, start.line]
                return
