"""Naming a catalogued mistake. A wrong name is worse than none, so every test case must agree."""

import ast
from random import Random
from typing import NamedTuple

from adjoin.course.checker.budget import cost_of
from adjoin.course.checker.calls import Call, call
from adjoin.course.checker.cases import TestCase
from adjoin.course.checker.errors import locate_crash
from adjoin.course.checker.exercise import Answer, Mistake, Version
from adjoin.course.checker.judging import behaves_alike, complaint_about
from adjoin.course.checker.messages import short_repr
from adjoin.course.checker.results import Complaint
from adjoin.course.checker.suite import TestSuite
from adjoin.course.checker.values import is_plain, same
from adjoin.running.syntax import definition_of, same_code


class Diagnosis(NamedTuple):
    """A mistake's name, the part of its message to show, and whether that is all the message."""

    name: str
    advice: str
    is_complete: bool


def diagnose(suite: TestSuite) -> Diagnosis | None:
    """Find the catalogued mistake that behaves like the answer in every case, if only one does.

    Unless the answer's code has that exact fault, the behaviour may have another cause. The advice
    then leaves out the mistake's `cause`.
    """
    exercise, cases = suite.exercise, suite.counterexample_first
    cases[1:] = Random(0).sample(cases[1:], len(cases) - 1)  # A difference then shows sooner.
    is_constant = _returns_constant(cases)  # Many different bugs could cause that.
    matches: dict[Mistake, bool] = {}  # with whether the fault is in the answer's code
    versions = (version for mistake in exercise.mistakes for version in mistake.versions)
    for (mistake, faulty), version in zip(exercise.faulty_versions, versions, strict=True):
        is_in_code = _has_fault(suite.answer, faulty, version)
        if (is_constant or mistake in matches) and not is_in_code:
            continue
        if all(_behaves_like(suite, faulty, case) for case in cases):
            matches[mistake] = is_in_code
    if not (matches or is_constant or _is_unrelated_index_error(suite.counterexample.actual)):
        matches = {each: False for each in exercise.mistakes if each.fits and _fits(each, suite)}
    if len(matches) != 1:
        return None
    [(mistake, is_in_code)] = matches.items()
    if is_in_code or not mistake.cause:
        return Diagnosis(mistake.name, mistake.full_message, is_complete=True)
    return Diagnosis(mistake.name, mistake.message, is_complete=False)


def _normalised(code: ast.AST | str | None) -> str:
    """Return code as text, with no white space and with only single quotes."""
    text = ast.unparse(code) if isinstance(code, ast.AST) else code or ""
    return "".join(text.split()).replace('"', "'")


def _has_fault(answer: Answer, faulty: Answer, version: Version) -> bool:
    """Return whether the answer has a faulty version's code, or all the text that its edits add."""
    definition, faulty_definition = definition_of(answer), definition_of(faulty)
    if definition and faulty_definition and same_code(definition, faulty_definition):
        return True
    if not isinstance(version, dict):
        return False
    added = map(_normalised, version.values())
    return all(len(text) > 2 and text in _normalised(definition) for text in added)


def _behaves_like(suite: TestSuite, faulty: Answer, case: TestCase) -> bool:
    """Return whether a faulty version does what the answer did in one test case."""
    actual = case.actual
    steps = actual.steps if actual.stopped == "steps" else suite.exercise.step_limit
    other = call(faulty, case.arguments, steps, seed=actual.seed)
    suite.budget.spend(cost_of(other))
    # Two random results may be equal by chance, so the verdicts must be equal too.
    if actual.is_random and isinstance(case.verdict, Complaint):
        verdict = complaint_about(suite.exercise, case.arguments, other)
        if verdict is None or verdict.message != case.verdict.message:
            return False
    return behaves_alike(suite.exercise, case.arguments, actual, other)


def _is_unrelated_index_error(actual: Call) -> bool:
    """Return whether a call raised IndexError on something other than an argument or its rows."""
    if not isinstance(actual.error, IndexError):
        return False
    crash = locate_crash(actual.error)
    if not (crash and isinstance(crash.node, ast.Subscript)):
        return True
    indexed = crash.value(crash.node.value)
    lists = [argument for argument in actual.after if type(argument) is list]
    lists_and_rows = (each for outer in lists for each in (outer, *outer))
    return not (is_plain(indexed) and any(same(indexed, each) for each in lists_and_rows))


def _returns_constant(cases: list[TestCase]) -> bool:
    """Return whether there are at least five cases, and all do nothing but return one value."""
    calls = [case.actual for case in cases]
    if len(calls) < 5 or any(each.error or each.changed or each.printed for each in calls):
        return False
    return len({short_repr(each.value) for each in calls}) == 1


def _fits(mistake: Mistake, suite: TestSuite) -> bool:
    """Return whether a mistake's own `fits` test accepts every case."""
    assert mistake.fits
    pairs = [(case.actual, suite.expected(case)) for case in suite.cases]
    if any(actual.stopped or actual.changed != expected.changed for actual, expected in pairs):
        return False
    try:
        return all(mistake.fits(actual, expected) for actual, expected in pairs)
    except Exception:  # The value does not even have the shape that the test expects.
        return False
