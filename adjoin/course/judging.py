"""Whether one call did what the exercise asks, and if not, what to say about it.

In a complaint, "{call}" stands for the call as the student would type it.
"""

import math
from functools import cache
from typing import Any

from adjoin.course.calls import Arguments, Call, call
from adjoin.course.cards import Exhibit
from adjoin.course.differences import printed_difference, value_difference
from adjoin.course.errors import complaint_about_error
from adjoin.course.exercise import Exercise, Verdict
from adjoin.course.results import Complaint
from adjoin.course.showing import exhibit, short


def same(first: Any, second: Any) -> bool:
    """Equality that forgives rounding, and survives values with odd ideas about `==`."""
    try:
        if isinstance(first, float) or isinstance(second, float):
            return math.isclose(first, second, abs_tol=1e-9)
        return bool(first == second)
    except Exception:
        return False


@cache
def _model_calls(exercise: Exercise) -> dict[int, Call | None]:
    """Room for the model answer's call on each of the exercise's own inputs, by identity."""
    return dict.fromkeys(map(id, exercise.probes))


def model_call(exercise: Exercise, probe: Arguments) -> Call:
    """What the model answer does with these arguments."""
    known = _model_calls(exercise)
    model = known.get(id(probe)) or call(exercise.reference, probe, exercise.steps)
    if id(probe) in known:
        known[id(probe)] = model
    return model


def is_fair(exercise: Exercise, probe: Arguments) -> bool:
    """Whether the exercise covers these arguments, which shrinking has made up."""
    if exercise.valid and not exercise.valid(*probe):
        return False
    return model_call(exercise, probe).error is None


def as_complaint(verdict: Verdict) -> Complaint | None:
    if not isinstance(verdict, Complaint | str | None):
        raise TypeError(
            f"A judge returns None if all is well, or else a sentence, not {verdict!r}."
        )
    return Complaint(verdict) if isinstance(verdict, str) else verdict


def complaint_about(exercise: Exercise, probe: Arguments, got: Call) -> Complaint | None:
    """What is wrong with this call, or None."""
    if got.error is not None:
        return complaint_about_error(got, exercise.parameters)
    if got.changed and not exercise.changes_argument:
        return _changed_argument(exercise, got)
    if exercise.judge:
        complaint = as_complaint(exercise.judge(got))
    else:
        complaint = _compare(exercise, got, model_call(exercise, probe))
    if complaint and got.value is None and got.printed and not got.typed and not exercise.prints:
        return _printed_instead(exercise, probe, got) or complaint
    return complaint


def _compare(exercise: Exercise, got: Call, model: Call) -> Complaint | None:
    if model.error is not None:
        raise ValueError(
            f"The model answer of {exercise.name} fails on its own input {short(model.arguments)}."
        ) from model.error
    if exercise.prints and (complaint := printed_difference(got, model)):
        return complaint
    if exercise.changes_argument:
        for name, mine, right in zip(exercise.parameters, got.after, model.after, strict=False):
            if isinstance(right, list | dict | set) and not same(mine, right):
                shown = [exhibit("Should become", right), exhibit("Yours left it as", mine)]
                return Complaint(
                    f"After {{call}}, `{name}` is not as it should be.", None, None, shown
                )
    only_acts = model.value is None and (exercise.prints or exercise.changes_argument)
    if only_acts or same(got.value, model.value):
        return None
    return value_difference(got.value, model.value)


def _changed_argument(exercise: Exercise, got: Call) -> Complaint:
    triples = zip(exercise.parameters, got.arguments, got.after, strict=False)
    name, after = next(
        ((name, after) for name, before, after in triples if not same(before, after)),
        ("argument", got.after),
    )
    return Complaint(
        f"{{call}} changed the `{name}` that it was given. Whoever calls your function still needs "
        "it as it was. Only read it, or make your changes to a copy.",
        "changes its argument",
        exhibits=[exhibit("Yours left it as", after)],
    )


def _printed_instead(exercise: Exercise, probe: Arguments, got: Call) -> Complaint | None:
    """Printing is only to blame if the answer itself is among what was printed."""
    right = model_call(exercise, probe).value
    if right is None or not (exercise.judge or str(right) in got.printed):
        return None
    return Complaint(
        "{call} printed something, but returned `None`. `print` only shows a value to a person. "
        "`return` hands it to the code that made the call, and that is what is needed here.",
        "prints instead of returning",
        exhibits=[Exhibit("Yours printed", got.printed[:600].rstrip())],
    )


def behaves_alike(exercise: Exercise, probe: Arguments, first: Call, second: Call) -> bool:
    """Whether two calls cannot be told apart by anything that the exercise looks at."""
    if first.error is not None or second.error is not None:
        return type(first.error) is type(second.error) and first.stopped == second.stopped
    if exercise.judge:
        wrong = [complaint_about(exercise, probe, each) is not None for each in (first, second)]
        if not all(wrong):
            return not any(wrong)  # Two right answers need not be the same answer.
    if exercise.prints and first.printed != second.printed:
        return False
    if first.changed != second.changed or (first.changed and not _alike(first.after, second.after)):
        return False
    return _alike(first.value, second.value)


def _alike(first: Any, second: Any) -> bool:
    return same(first, second) or short(first, 10_000) == short(second, 10_000)
