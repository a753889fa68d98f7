"""Descriptions of an answer's whole behaviour, such as that it returns the first legal move."""

from collections.abc import Iterator
from typing import Any

from adjoin.board import Board
from adjoin.course.checker.budget import Budget
from adjoin.course.checker.calls import Call
from adjoin.course.checker.cases import TestCase
from adjoin.course.checker.messages import describe_value, is_quotable, short_repr
from adjoin.course.checker.results import Finding
from adjoin.course.checker.suite import TestSuite
from adjoin.course.checker.values import is_plain, same
from adjoin.grid import EMPTY
from adjoin.words import pluralise


def describe_behaviour(suite: TestSuite) -> Finding | None:
    """Return a description that is true of every call in the suite, or else of every wrong call."""

    def describe(case: TestCase, only_wrong_calls: bool) -> Iterator[str]:
        actual, expected = case.actual, suite.expected(case)
        if actual.error or not is_plain(actual.value) or expected.value is actual.value is None:
            return
        if only_wrong_calls:
            is_unique = not (expected.is_random or suite.exercise.judge)
            yield from _compare_with_expected(actual, expected.value, is_unique)
        else:
            yield from _describe_result(actual, suite.exercise.parameters)

    if len({short_repr(case.arguments, 2000) for case in suite.failures}) < 3:
        return None
    for only_wrong_calls, calls in (False, "every call"), (True, "every wrong call"):
        cases = suite.failures if only_wrong_calls else suite.cases
        for phrase in describe(suite.counterexample, only_wrong_calls):
            if all(phrase in describe(case, only_wrong_calls) for case in cases):
                return Finding(f"In {calls} tried, it {phrase}.", phrase.replace("`", ""))
    return None


def _describe_result(actual: Call, parameters: list[str]) -> Iterator[str]:
    """Yield phrases that describe a call's result, without reference to the right result."""
    for name, argument in zip(parameters, actual.arguments, strict=False):
        if isinstance(argument, Board):
            if same([actual.value], argument.legal_moves()[:1]):
                yield "returns the first legal move"
            if same([actual.value], argument.legal_moves()[-1:]):
                yield "returns the last legal move"
        if type(actual.value) is type(argument) and same(actual.value, argument):
            yield f"returns the same value that it was given as `{name}`"
    if is_quotable(actual.value):
        yield f"returns {describe_value(actual.value)}"


def _compare_with_expected(actual: Call, expected: Any, is_unique: bool) -> Iterator[str]:
    """Yield phrases on how a result is wrong. `is_unique` says that only `expected` is right."""
    first_argument, value = next(iter(actual.arguments), None), actual.value
    if isinstance(first_argument, Board) and isinstance(value, Board):
        moves = "".join(first_argument.grid).count(EMPTY) - "".join(value.grid).count(EMPTY)
        if moves > 0:
            yield f"stops after exactly {pluralise(moves, 'move')}"
    elif {type(value), type(expected)} <= {int, float} and abs(value) + abs(expected) < 1e15:
        if same(value, -expected):
            yield "returns the right number with the wrong sign"
        elif is_unique and expected and not same(value, expected):
            size = "large" if value > expected else "small"
            yield f"returns a number that is {abs(value - expected):.6g} too {size}"
            if value:
                yield f"returns {value / expected:.6g} times the right number"
    elif type(value) is type(expected) and isinstance(expected, list | tuple) and is_unique:
        if same(value, expected[::-1]):
            yield "returns the right items in reverse order"
        if same(value, expected[:-1]):
            yield "leaves out the last item"
        if same(value, expected[:1]):
            yield "returns only the first item"


def find_flakiness(suite: TestSuite, budget: Budget) -> Finding | None:
    """Return a finding if the counterexample passes with another seed for `random`."""
    failure = suite.counterexample
    if not failure.actual.is_random or suite.expected(failure).is_random:
        return None
    for seed in range(1000, 1012):
        case = suite.add_case(failure.arguments, budget, seed)
        if case and not case.is_wrong:
            text = "Its result is random here: the same call is right only some of the time."
            return Finding(text, "right by chance")
    return None
