"""The test oracle: deciding whether one call is right, and if it is not, what to tell the student.

In a complaint, "{call}" stands for the call as the student would type it.
"""

import ast
from collections.abc import Callable
from functools import cache
from typing import Any

from adjoin.course.cards import Illustration
from adjoin.course.checker.calls import Arguments, Call, call
from adjoin.course.checker.errors import complaint_about_error
from adjoin.course.checker.exercise import Answer, Exercise, Verdict
from adjoin.course.checker.messages import (
    illustrate,
    printed_difference,
    short_repr,
    value_difference,
)
from adjoin.course.checker.plain_data import same_data
from adjoin.course.checker.results import Complaint, Finding
from adjoin.course.checker.values import same
from adjoin.running.syntax import definition_of


def model_call(exercise: Exercise, arguments: Arguments, seed: int = 0) -> Call:
    """Call the model answer on the arguments. Calls on the exercise's own inputs are cached."""
    cached = _model_cache(exercise)
    model = cached.get(id(arguments))
    if model is None or (model.is_random and model.seed != seed):
        model = call(exercise.reference, arguments, exercise.step_limit, seed=seed)
    if id(arguments) in cached:
        cached[id(arguments)] = model
    return model


@cache
def _model_cache(exercise: Exercise) -> dict[int, Call | None]:
    """Return an exercise's cache of model calls, whose keys are the ids of its inputs."""
    return dict.fromkeys(map(id, exercise.all_inputs))


def as_verdict(verdict: Verdict) -> Complaint | Finding | None:
    """Turn a judge's plain sentence into a `Complaint`. Raise TypeError if it is no verdict."""
    if not isinstance(verdict, Complaint | str | None):
        raise TypeError(f"A judge returns None if all is well, or a sentence, not {verdict!r}.")
    if isinstance(verdict, Finding) or not isinstance(verdict, str):
        return verdict
    return Complaint(verdict)


def complaint_about(exercise: Exercise, arguments: Arguments, actual: Call) -> Complaint | None:
    """Return what is wrong with a call, or None if the call is right."""
    verdict = judge_call(exercise, arguments, actual)
    return verdict if isinstance(verdict, Complaint) else None


def is_right(exercise: Exercise, arguments: Arguments, actual: Call, model: Call) -> bool:
    """Return whether a call is right. Unlike `complaint_about`, this avoids writing a message."""
    if actual.error or exercise.forbids_change_in(actual):
        return False
    if exercise.judge or exercise.prints or exercise.changes_argument:
        return complaint_about(exercise, arguments, actual) is None
    return same_data(actual.value, model.value)


def judge_call(
    exercise: Exercise, arguments: Arguments, actual: Call
) -> Complaint | Finding | None:
    """Return a `Complaint` for a wrong call. For a right call, return a `Finding` or None."""
    if actual.error is not None:
        return complaint_about_error(actual, exercise.parameters)
    if exercise.forbids_change_in(actual):
        return _complain_about_change(exercise, actual)
    if exercise.judge:
        verdict = as_verdict(_run_judge(exercise, exercise.judge, arguments, actual))
    else:
        verdict = _compare(exercise, actual, model_call(exercise, arguments, actual.seed))
    only_printed = actual.value is None and actual.printed and not actual.typed
    if isinstance(verdict, Complaint) and only_printed and not exercise.prints:
        return _complain_about_printing(exercise, arguments, actual) or verdict
    return verdict


def _run_judge(
    exercise: Exercise, judge: Callable[[Call], Verdict], arguments: Arguments, actual: Call
) -> Verdict:
    """Return the verdict of an exercise's own judge. A result that crashes the judge is wrong."""
    try:
        return judge(actual)
    except Exception:
        if (model := model_call(exercise, arguments)).error is None:
            judge(model)  # If this crashes too, the judge has a bug.
        illustrations = [illustrate("Yours returned", actual.value)]
        return Complaint(
            "{call} did not give the kind of result asked for.", illustrations=illustrations
        )


def _compare(exercise: Exercise, actual: Call, model: Call) -> Complaint | None:
    """Compare a call with the model answer's, and describe the first difference."""
    if model.error is not None:
        raise ValueError(
            f"The model answer of {exercise.name} fails on its own "
            f"input {short_repr(model.arguments)}."
        ) from model.error
    if exercise.prints and (complaint := printed_difference(actual, model)):
        return complaint
    if exercise.changes_argument:
        for name, value, right in zip(exercise.parameters, actual.after, model.after, strict=False):
            if isinstance(right, list | dict | set) and not same_data(value, right):
                illustrations = [
                    illustrate("Should become", right),
                    illustrate("Yours left it as", value),
                ]
                message = f"After {{call}}, `{name}` is not as it should be."
                return Complaint(message, illustrations=illustrations)
    has_only_side_effects = model.value is None and (exercise.prints or exercise.changes_argument)
    if has_only_side_effects or same_data(actual.value, model.value):
        return None
    return value_difference(actual.value, model.value)


def _complain_about_change(exercise: Exercise, actual: Call) -> Complaint:
    forbidden = set(actual.changed_positions) - set(exercise.changeable_positions)
    pairs = enumerate(zip(exercise.parameters, actual.after, strict=False))
    changed = (pair for position, pair in pairs if position in forbidden)
    name, after = next(changed, ("argument", actual.after))
    return Complaint(
        f"{{call}} changed the `{name}` that it was given. Whoever calls your function still needs "
        "it as it was. Only read it, or make your changes to a copy.",
        "changes its argument",
        illustrations=[illustrate("Yours left it as", after)],
    )


def _complain_about_printing(
    exercise: Exercise, arguments: Arguments, actual: Call
) -> Complaint | None:
    """Complain that the call printed its result, if the right result is in the printed text."""
    right = model_call(exercise, arguments).value
    if right is None:
        return None
    if _returns_a_value(actual.function):  # Then the printing may only be for debugging.
        if actual.printed.strip().rpartition("\n")[2] != str(right):
            return None
    elif not (exercise.judge or str(right) in actual.printed):
        return None
    return Complaint(
        "{call} printed something, but returned `None`. `print` only shows a value to a person. "
        "`return` passes it to the code that made the call, and that is what is needed here.",
        "prints instead of returning",
        illustrations=[Illustration("Yours printed", actual.printed[:600].rstrip())],
    )


def _returns_a_value(function: Answer) -> bool:
    """Return whether a function's code has a `return` with a value."""
    nodes = ast.walk(definition_of(function) or ast.Pass())
    return any(isinstance(node, ast.Return) and node.value for node in nodes)


def behaves_alike(exercise: Exercise, arguments: Arguments, first: Call, second: Call) -> bool:
    """Return whether two calls are alike in everything that the exercise looks at."""
    if first.error is not None or second.error is not None:
        if type(first.error) is not type(second.error) or first.stopped != second.stopped:
            return False
        has_many_causes = isinstance(first.error, TypeError | AttributeError | NameError)
        return not has_many_causes or short_repr(first.error) == short_repr(second.error)
    if exercise.judge:
        wrong = [complaint_about(exercise, arguments, each) is not None for each in (first, second)]
        if not all(wrong):
            return not any(wrong)  # Two right answers need not be the same answer.
    if exercise.prints and first.printed != second.printed:
        return False
    changes = [first.changed, second.changed]
    if not exercise.changes_argument:
        changes = [exercise.forbids_change_in(first), exercise.forbids_change_in(second)]
    if any(changes) and not (all(changes) and _look_alike(first.after, second.after)):
        return False
    return _look_alike(first.value, second.value)


def _look_alike(first: Any, second: Any) -> bool:
    return same(first, second) or short_repr(first, 10_000) == short_repr(second, 10_000)
