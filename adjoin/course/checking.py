"""`check`: try an answer, shrink the input on which it fails, and name the mistake."""

import dis
import inspect
from collections.abc import Iterator
from dataclasses import replace
from types import CodeType

from adjoin.course import stubs
from adjoin.course.calls import Arguments, Call, call, undisturbed
from adjoin.course.cards import Exhibit
from adjoin.course.catalogue import EXERCISES
from adjoin.course.diagnosis import diagnose, index_at_fault
from adjoin.course.errors import ADVICE
from adjoin.course.exercise import Answer, Exercise, Mistake
from adjoin.course.judging import as_complaint, complaint_about
from adjoin.course.results import FAILED, NOT_ATTEMPTED, PASSED, Complaint, Result
from adjoin.course.showing import call_text, exhibits_of
from adjoin.course.shrinking import shrunk
from adjoin.grid import counted
from adjoin.tracing import code_of, is_library

latest: dict[str, str] = {}  # The status of each exercise at its last check, for `progress`.


def check(function: Answer, name: str | None = None) -> Result:
    """Test an answer to the exercise that has its name, or to the exercise called `name`."""
    exercise = exercise_for(function, name)
    with undisturbed():
        result = examine(exercise, function)
        if result.status == FAILED:
            result = _with_earlier_answers(
                _with_outside_lists(result, function), exercise, function
            )
    latest[exercise.name] = result.status
    return result


def exercise_for(function: Answer, name: str | None = None) -> Exercise:
    if not callable(function):
        raise TypeError(
            "Give the function itself, with no quotes round its name and no brackets after it, "
            f"as in check(find_winner). This is {function!r:.60}."
        )
    return EXERCISES[name or getattr(function, "__name__", repr(function))]


def examine(exercise: Exercise, answer: Answer) -> Result:
    """The result for this answer alone."""
    if reason := _why_unattempted(exercise, answer):
        footer = f'Stuck? Run `hint("{exercise.name}")` in a new cell.' if exercise.hints else ""
        return Result(exercise.name, NOT_ATTEMPTED, reason, footer=footer)
    if exercise.requirements:
        return _examine_requirements(exercise, answer)
    if failure := first_failure(exercise, answer):
        return _report(exercise, answer, *failure)
    tried = len(exercise.probes)
    message = f"Right on all {tried:,} inputs tried." if tried > 1 else "That is right."
    footer = f'`solution("{exercise.name}")` shows a model answer to compare with yours.'
    return Result(exercise.name, PASSED, message, footer=footer)


def _why_unattempted(exercise: Exercise, answer: Answer) -> str | None:
    node = stubs.definition_of(answer)
    if node and exercise.is_starter(node):
        return (
            "The bug is still there. Mend it, run that cell, and then run this one again. "
            f"`trace({exercise.name})` steps through a call that goes wrong."
        )
    if not stubs.is_stub(answer):
        return None
    if node and (lines := stubs.blanks(node)):
        where = f"`...` is still on {counted(len(lines), 'line')} of your answer"
        return f"{where}. Fill in each blank, run that cell, and then run this one again."
    return "Write your answer in place of the `...`, run that cell, and then run this one again."


def first_failure(exercise: Exercise, answer: Answer) -> tuple[Arguments, list[Call]] | None:
    """The first input that the answer gets wrong, and its calls up to and including that one."""
    calls = []
    for probe in exercise.probes:
        calls.append(call(answer, probe, exercise.steps))
        if complaint_about(exercise, probe, calls[-1]):
            return probe, calls
    return None


def _report(exercise: Exercise, answer: Answer, probe: Arguments, calls: list[Call]) -> Result:
    first = complaint_about(exercise, probe, calls[-1])
    assert first is not None
    smallest, got = shrunk(exercise, answer, probe, calls[-1])
    complaint = complaint_about(exercise, smallest, got) or first
    mistake = _named(exercise, complaint) or diagnose(exercise, answer, calls, (smallest, got))
    shown = exhibits_of(exercise, smallest, complaint.picture)
    message = complaint.message.replace("{call}", f"`{call_text(exercise, smallest)}`")
    if isinstance(got.error, IndexError) and (index := index_at_fault(exercise, answer, smallest)):
        message = message.replace(ADVICE["index out of range"], index)
    result = _failure(exercise.name, replace(complaint, message=message, picture=None), mistake)
    if result.mistake == "wrong parameters":
        return result
    offers = [f"`trace({exercise.name})` steps through this call."] if smallest else []
    offers += [f'`hint("{exercise.name}")` gives a hint.'] if exercise.hints else []
    exhibits, footer = [*shown, *result.exhibits], " ".join(offers)
    return replace(result, exhibits=exhibits, arguments=smallest, answer=answer, footer=footer)


def _named(exercise: Exercise, complaint: Complaint) -> Mistake | None:
    return next((each for each in exercise.mistakes if each.name == complaint.mistake), None)


def _failure(name: str, complaint: Complaint, mistake: Mistake | None) -> Result:
    message = "\n\n".join([complaint.message, *([mistake.message] if mistake else [])])
    pictures = [Exhibit("", complaint.picture)] if complaint.picture else []
    label = mistake.name if mistake else complaint.mistake
    return Result(name, FAILED, message, label, [*pictures, *complaint.exhibits])


def _examine_requirements(exercise: Exercise, answer: Answer) -> Result:
    found: dict[str, Result] = {}
    for title, requirement in exercise.requirements.items():
        if not all(found[earlier] for earlier in exercise.needs.get(title, ())):
            found[title] = Result(title, NOT_ATTEMPTED, "")
        elif complaint := as_complaint(requirement(answer)):
            found[title] = _failure(title, complaint, _named(exercise, complaint))
        else:
            found[title] = Result(title, PASSED, "")
    parts = list(found.values())
    unmet = [part for part in parts if not part]
    message = f"{len(parts) - len(unmet)} of {counted(len(parts), 'requirement')} met."
    if any(part.status == NOT_ATTEMPTED for part in parts):
        message += " Those marked ○ are tried once the ones that they build on are met."
    mistake = next((part.mistake for part in unmet if part.mistake), None)
    return Result(exercise.name, FAILED if unmet else PASSED, message, mistake, parts=parts)


def _with_earlier_answers(result: Result, exercise: Exercise, answer: Answer) -> Result:
    """A failure, pointing further back if the answer calls an earlier one that does not pass."""
    for name, earlier in functions_called_by(answer).items():
        other = EXERCISES.find(name)
        if other is None or other is exercise or not _has_parameters_of(other, earlier):
            continue
        found = examine(other, earlier)
        advice = f"Get `check({name})` to pass first, and then come back to this one."
        if found.status == NOT_ATTEMPTED:
            message = f"Your answer calls `{name}`, which is not written yet. {advice}"
            return Result(exercise.name, FAILED, message, "relies on an unwritten answer")
        if not found:
            remark = f"Your answer calls your `{name}`, which fails its own check. {advice}"
            if result.mistake and result.mistake == found.mistake:
                return replace(result, message=f"{remark}\n\n{result.message}")
            # Any other diagnosis would blame this answer for the earlier one's behaviour.
            message = "\n\n".join([remark, result.message.split("\n\n")[0]])
            return replace(result, message=message, mistake="relies on a wrong answer")
    return result


def _has_parameters_of(exercise: Exercise, function: Answer) -> bool:
    """False for a student's own helper that merely shares an exercise's name."""
    return len(inspect.signature(function).parameters) == len(exercise.parameters)


def functions_called_by(answer: Answer) -> dict[str, Answer]:
    """The student's own functions that this one names, directly or not, the deepest first."""
    found: dict[str, Answer] = {}
    seen = {id(answer)}

    def visit(function: Answer) -> None:
        names = getattr(inspect.unwrap(function), "__globals__", {})
        for name in globals_read_by(code_of(function)):
            code = code_of(names.get(name))
            if code and not is_library(code.co_filename) and id(names[name]) not in seen:
                seen.add(id(names[name]))
                visit(names[name])
                found[name] = names[name]

    visit(answer)
    return found


def _with_outside_lists(result: Result, answer: Answer) -> Result:
    """A failure, with a warning if the answer uses a list that belongs to another cell."""
    names = getattr(inspect.unwrap(answer), "__globals__", {})
    for name in globals_read_by(code_of(answer)):
        if isinstance(names.get(name), list) and not name.isupper():  # Capitals mark a constant.
            remark = (
                f"Your function uses `{name}`, a list that was made outside it. Did you mean one "
                "of its parameters, or to start a new list inside the function?"
            )
            return replace(result, message=f"{result.message}\n\n{remark}")
    return result


def globals_read_by(code: CodeType | None) -> Iterator[str]:
    """The global names that some code reads."""
    if code:
        steps = dis.get_instructions(code)
        yield from (step.argval for step in steps if step.opname == "LOAD_GLOBAL")
        for inner in code.co_consts:
            yield from globals_read_by(inner if isinstance(inner, CodeType) else None)
