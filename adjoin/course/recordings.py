"""Replaying a model answer's recorded results, so that students get them without its code.

Students' editions call `replay`, so it must keep reading the results that any release wrote.
"""

import builtins
import copy
import sys
from collections.abc import Mapping, Sequence
from inspect import Parameter, Signature
from typing import Any

from adjoin.course.checker.calls import Arguments, without_typing
from adjoin.course.checker.exercise import Answer
from adjoin.course.checker.values import same
from adjoin.running.guard import Stopped

#: What one call did: it `asks` pairs of a prompt and the line then typed, `prints`, `leaves` its
#: arguments changed, and then `returns`, `raises` or `stops`.
Recorded = Mapping[str, Any]


def replay(
    name: str, parameters: Sequence[str], inputs: Sequence[Arguments], results: Sequence[Recorded]
) -> Answer:
    """Make a function that replays the result for each input, and raises `LookupError` on others.

    >>> double = replay("double", ["number"], [(2,), (5,)], [{"returns": 4}, {"returns": 10}])
    >>> double(5)
    10
    """
    known = [
        (without_typing(each)[0], result) for each, result in zip(inputs, results, strict=True)
    ]

    def replayed(*arguments: Any) -> Any:
        tracer = sys.gettrace()
        sys.settrace(None)  # Looking a result up must not count against the exercise's steps.
        try:
            if (result := _after_typing(_results_for(arguments, known))) is None:
                raise LookupError(f"The result of {name} is known only for its own inputs.")
            return _perform(copy.deepcopy(result), arguments)
        finally:
            sys.settrace(tracer)

    replayed.__name__ = replayed.__qualname__ = name
    signature = Signature([Parameter(each, Parameter.POSITIONAL_OR_KEYWORD) for each in parameters])
    vars(replayed)["__signature__"] = signature
    return replayed


def _results_for(arguments: Arguments, known: list[tuple[Arguments, Recorded]]) -> list[Recorded]:
    """Return the results that were recorded for these arguments, the best match first.

    `repr` is compared too, since 1 equals True, and some objects do not equal their own copies.
    """
    equal = [(given, result) for given, result in known if same(given, arguments)]
    if not equal and not same(arguments, copy.deepcopy(arguments)):
        return [result for given, result in known if repr(given) == repr(arguments)]
    return [
        result for _, result in sorted(equal, key=lambda pair: repr(pair[0]) != repr(arguments))
    ]


def _after_typing(results: list[Recorded]) -> Recorded | None:
    """Choose among results for the same arguments, by the lines that `input()` now returns."""
    turn = 0
    while results and turn < len(asks := results[0].get("asks", ())):
        asked = (asks[turn][0], input(asks[turn][0]))
        results = [each for each in results if asked in each.get("asks", ())[turn : turn + 1]]
        turn += 1
    return results[0] if results else None


def _perform(result: Recorded, arguments: Arguments) -> Any:
    """Do what a recorded call did: print, change its arguments, and return or raise."""
    print(result.get("prints", ""), end="")
    for argument, after in zip(arguments, result.get("leaves", ()), strict=False):
        if isinstance(argument, list):
            argument[:] = after
        elif isinstance(argument, dict | set):
            argument.clear()
            argument.update(after)
        elif argument != after:
            vars(argument).update(vars(after))
    if "stops" in result:
        raise Stopped(result["stops"])
    if "raises" in result:
        kind, *details = result["raises"]
        raise getattr(builtins, kind, RuntimeError)(*details)
    return result.get("returns")
