"""Why a call never came back: the values in the line that crashed, or in the endless loop."""

import ast
from collections.abc import Iterator

from adjoin.course.checker.errors import cause_of, crash_of
from adjoin.course.checker.findings import branches
from adjoin.course.checker.findings.path import Walk, setters
from adjoin.course.checker.findings.program import Program
from adjoin.course.checker.findings.recorder import Recording, Step
from adjoin.course.checker.findings.wording import Fact, code, line_of, outcome, sentence, where
from adjoin.course.checker.messages import brief, is_brief
from adjoin.course.checker.values import is_plain, same
from adjoin.words import join_words


def way_to_the_crash(
    error: BaseException, run: Recording | None, program: Program | None
) -> Iterator[Fact]:
    """The values in the line, where they came from, and the tests that let them through."""
    if not (run and run.got.error and program):
        yield cause_of(error), []
        return
    trees = {part.filename: (part.listing, part.tree) for part in program.parts}
    step = next(each for each in reversed(run.steps) if each.frame.error is run.got.error)
    crash = crash_of(run.got.error, trees, dict(step.values))
    if not crash or not _holds(step, crash.node):  # A lambda or a `finally` ran in between.
        yield cause_of(error), [step.line]
        return
    (cause, operands), walk = crash.cause(), Walk(is_crash=True)
    yield cause, [step.line]
    stories = [fact for operand in operands for fact in walk.to_value(step, within=operand)]
    # A wrong name, or a wrong kind of value, is plain from the line. A wrong value needs its story.
    is_none = any(crash.value(each) is None for each in operands)
    if type(error) in (TypeError, AttributeError, NameError) and not is_none:
        is_far = bool(step.frame.caller) or isinstance(crash.node, ast.Subscript | ast.Attribute)
        yield from ((text * is_far, lines) for text, lines in stories[:3])
        yield from (("", lines) for _, lines in walk.later)
        return
    stories += walk.later
    yield from branches.changed_while_looped_over(step.frame)
    stories = [fact for fact in stories or walk.to_value(step) if fact[0]]
    yield from stories[:1]
    if (guard := branches.guard_of(step, (ast.If, ast.While))) and guard.values[1:]:
        yield from _stuck(guard)
        is_loop = isinstance(guard.node, ast.While)
        opening = "as that turn began," if is_loop else f"{line_of(step)} ran, because"
        yield sentence(f"{opening} {outcome(guard)}"), [guard.line]
    yield from stories[1:]
    names = {node.id for each in operands for node in ast.walk(each) if isinstance(node, ast.Name)}
    tests = [x for x in step.earlier if isinstance(x.node, ast.If) and x is not guard]
    for test in [x for x in tests if x.is_done and names & _names_in(x) and not x.calls][-1:]:
        yield sentence(f"before the error, {outcome(test)}"), [test.line]


def _names_in(step: Step) -> set[str]:
    return {node.id for node, _ in step.values if isinstance(node, ast.Name)}


def _holds(step: Step, node: ast.AST) -> bool:
    """Whether the node is part of this statement itself, and not of a block inside it."""
    whole = step.expression if hasattr(step.node, "body") else step.node
    return not step.is_turn and (step.node is node or node in ast.walk(whole or ast.Pass()))


def _stuck(test: Step) -> Iterator[Fact]:
    """That a `while` has seen the same values turn after turn, and what would have changed them."""
    runs = [each for each in test.earlier if each.node is test.node][-3:]
    if isinstance(test.node, ast.While) and runs[2:] and {*map(outcome, runs)} == {outcome(test)}:
        words = f"{code(test)} on {line_of(test)} is true again and again, with the same values"
        words += where(test).replace(", where", ":", 1)
        yield sentence(words), [test.line]
        nodes = {name: setters(test.frame, name) for name in sorted(_names_in(test))}
        inside = [node for each in nodes.values() for node in each if node in ast.walk(test.node)]
        idle = [name for name in nodes if nodes[name] and not set(nodes[name]) & set(inside)]
        for name in (x for x in idle if not inside or type(test.before.get(x)) in (int, bool)):
            yield f"No line in that loop changes `{name}`.", []
            return
        for node in inside:
            if blocked := branches.blocker(test.earlier[runs[-1].index :], node):
                yield branches.why_not_run(blocked, node)


def endless_loop(run: Recording) -> Iterator[Fact]:
    """What the test of the loop that was still running sees, turn after turn."""
    late = run.steps[len(run.steps) // 2 :]
    tests = [each for each in late if isinstance(each.node, ast.While) and each.is_done]
    ended = {each.node for each in tests if not (is_plain(each.value) and each.value)}
    tests = [each for each in tests if each.node not in ended and each.frame in run.stack]
    runs = [x for first in tests[:1] for x in first.frame.steps if x.node is first.node][:-1]
    if len(runs) < 10:
        yield from branches.changed_while_looped_over(run.stack[-1])
        return
    last = runs[-1]
    if not (facts := [*_stuck(last)]):
        values = {n: where(runs[n - 1]).removeprefix(", where ") for n in (1, 2, 3, len(runs))}
        turns = join_words(
            f"{n} ({each or brief(runs[n - 1].value)})" for n, each in values.items()
        )
        facts = [(f"{code(last)} on {line_of(last)} stays true: in turn {turns}.", [last.line])]
    yield from facts
    yield "", [each.line for each in last.frame.steps[runs[-2].index : last.index][::-1]]
    yield from () if facts[1:] else Walk().to_value(last)


def endless_recursion(run: Recording) -> Iterator[Fact]:
    """How the arguments change from each call to the next."""
    calls = [each for each in run.stack[:-1] if each.node is run.stack[-2].node]
    if len(calls) < 10:
        return
    frame, start, facts = calls[-2], calls[-2].steps[-1], []
    for name in (name for name, value in frame.arguments.items() if is_plain(value)):
        values = [each.arguments[name] for each in calls]
        if all(same(each, values[-1]) for each in values[-9:]):
            facts.append(f"`{name}` stays the same")
        elif all(is_brief(each, 20) for each in values[:5]):
            facts.append(f"`{name}` goes {', '.join(map(brief, values[:5]))} and so on")
    opening = f"{line_of(start)} leads to one call of `{frame.node.name}` after another"
    yield sentence(opening + f", in which {join_words(facts)}" * bool(facts)), [start.line]
