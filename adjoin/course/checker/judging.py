"""Whether one call did what the exercise asks, and if not, what to say about it.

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
    exhibit,
    printed_difference,
    short,
    value_difference,
)
from adjoin.course.checker.plain_data import same_data
from adjoin.course.checker.results import Complaint, Finding
from adjoin.course.checker.values import same
from adjoin.running.syntax import definition_of


def model_call(exercise: Exercise, probe: Arguments, seed: int = 0) -> Call:
    """What the model answer does with these arguments."""
    known = _model_calls(exercise)
    model = known.get(id(probe))
    if model is None or (model.is_random and model.seed != seed):
        model = call(exercise.reference, probe, exercise.step_limit, seed=seed)
    if id(probe) in known:
        known[id(probe)] = model
    return model


@cache
def _model_calls(exercise: Exercise) -> dict[int, Call | None]:
    """Room for the model answer's call on each of the exercise's own inputs, by identity."""
    return dict.fromkeys(map(id, exercise.probes))


def as_verdict(verdict: Verdict) -> Complaint | Finding | None:
    if not isinstance(verdict, Complaint | str | None):
        raise TypeError(f"A judge returns None if all is well, or a sentence, not {verdict!r}.")
    if isinstance(verdict, Finding) or not isinstance(verdict, str):
        return verdict
    return Complaint(verdict)


def complaint_about(exercise: Exercise, probe: Arguments, got: Call) -> Complaint | None:
    """What is wrong with this call, or None."""
    verdict = verdict_about(exercise, probe, got)
    return verdict if isinstance(verdict, Complaint) else None


def is_right(exercise: Exercise, probe: Arguments, got: Call, model: Call) -> bool:
    """Whether there is no complaint. Where it can, this spares the work of wording one."""
    if got.error or exercise.forbids_change_in(got):
        return False
    if exercise.judge or exercise.prints or exercise.changes_argument:
        return complaint_about(exercise, probe, got) is None
    return same_data(got.value, model.value)


def verdict_about(exercise: Exercise, probe: Arguments, got: Call) -> Complaint | Finding | None:
    """What is wrong with this call, or else what is worth saying of it, if anything."""
    if got.error is not None:
        return complaint_about_error(got, exercise.parameters)
    if exercise.forbids_change_in(got):
        return _changed_argument(exercise, got)
    if exercise.judge:
        complaint = as_verdict(_judged(exercise, exercise.judge, probe, got))
    else:
        complaint = _compare(exercise, got, model_call(exercise, probe, got.seed))
    if not isinstance(complaint, Complaint):
        return complaint
    if got.value is None and got.printed and not got.typed and not exercise.prints:
        return _printed_instead(exercise, probe, got) or complaint
    return complaint


def _judged(
    exercise: Exercise, judge: Callable[[Call], Verdict], probe: Arguments, got: Call
) -> Verdict:
    """A judge need not foresee every kind of value. One that trips it up is wrong."""
    try:
        return judge(got)
    except Exception:
        if (model := model_call(exercise, probe)).error is None:
            judge(model)  # If this trips it too, the fault is the judge's.
        shown = [exhibit("Yours returned", got.value)]
        return Complaint("{call} did not give the kind of result asked for.", exhibits=shown)


def _compare(exercise: Exercise, got: Call, model: Call) -> Complaint | None:
    if model.error is not None:
        raise ValueError(
            f"The model answer of {exercise.name} fails on its own input {short(model.arguments)}."
        ) from model.error
    if exercise.prints and (complaint := printed_difference(got, model)):
        return complaint
    if exercise.changes_argument:
        for name, mine, right in zip(exercise.parameters, got.after, model.after, strict=False):
            if isinstance(right, list | dict | set) and not same_data(mine, right):
                shown = [exhibit("Should become", right), exhibit("Yours left it as", mine)]
                message = f"After {{call}}, `{name}` is not as it should be."
                return Complaint(message, exhibits=shown)
    only_acts = model.value is None and (exercise.prints or exercise.changes_argument)
    if only_acts or same_data(got.value, model.value):
        return None
    return value_difference(got.value, model.value)


def _changed_argument(exercise: Exercise, got: Call) -> Complaint:
    forbidden = set(got.changed_positions) - set(exercise.changeable)
    pairs = enumerate(zip(exercise.parameters, got.after, strict=False))
    name, after = next((pair for at, pair in pairs if at in forbidden), ("argument", got.after))
    return Complaint(
        f"{{call}} changed the `{name}` that it was given. Whoever calls your function still needs "
        "it as it was. Only read it, or make your changes to a copy.",
        "changes its argument",
        exhibits=[exhibit("Yours left it as", after)],
    )


def _printed_instead(exercise: Exercise, probe: Arguments, got: Call) -> Complaint | None:
    """Printing is only to blame if the answer itself is among what was printed."""
    right = model_call(exercise, probe).value
    if right is None:
        return None
    if _returns_a_value(got.function):  # Then it may be printing only to see what goes on.
        if got.printed.strip().rpartition("\n")[2] != str(right):
            return None
    elif not (exercise.judge or str(right) in got.printed):
        return None
    return Complaint(
        "{call} printed something, but returned `None`. `print` only shows a value to a person. "
        "`return` hands it to the code that made the call, and that is what is needed here.",
        "prints instead of returning",
        exhibits=[Illustration("Yours printed", got.printed[:600].rstrip())],
    )


def _returns_a_value(function: Answer) -> bool:
    """Whether its code has a `return` with something after it."""
    nodes = ast.walk(definition_of(function) or ast.Pass())
    return any(isinstance(node, ast.Return) and node.value for node in nodes)


def behaves_alike(exercise: Exercise, probe: Arguments, first: Call, second: Call) -> bool:
    """Whether two calls cannot be told apart by anything that the exercise looks at."""
    if first.error is not None or second.error is not None:
        if type(first.error) is not type(second.error) or first.stopped != second.stopped:
            return False
        is_vague = isinstance(first.error, TypeError | AttributeError | NameError)
        return not is_vague or short(first.error) == short(second.error)
    if exercise.judge:
        wrong = [complaint_about(exercise, probe, each) is not None for each in (first, second)]
        if not all(wrong):
            return not any(wrong)  # Two right answers need not be the same answer.
    if exercise.prints and first.printed != second.printed:
        return False
    changes = [exercise.forbids_change_in(each) for each in (first, second)]
    changes = [first.changed, second.changed] if exercise.changes_argument else changes
    if any(changes) and not (all(changes) and _alike(first.after, second.after)):
        return False
    return _alike(first.value, second.value)


def _alike(first: Any, second: Any) -> bool:
    return same(first, second) or short(first, 10_000) == short(second, 10_000)
