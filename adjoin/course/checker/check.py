"""Checking an answer: try it, shrink the input on which it fails, and explain why."""

import inspect
from collections.abc import Callable, Container, Mapping
from dataclasses import replace
from functools import cache

from adjoin.course.cards import Illustration
from adjoin.course.checker import stubs
from adjoin.course.checker.budget import CARD_STEPS, HEAVY_CARD_STEPS, Budget, cost_of
from adjoin.course.checker.calls import USUAL_STEPS, Arguments, isolated, without_pauses
from adjoin.course.checker.diagnosis import diagnose
from adjoin.course.checker.errors import WRONG_PARAMETERS
from adjoin.course.checker.evidence import Evidence
from adjoin.course.checker.exercise import Answer, Exercise, Mistake, Verdict
from adjoin.course.checker.findings.program import Program, program_of
from adjoin.course.checker.findings.study import Study
from adjoin.course.checker.judging import as_verdict
from adjoin.course.checker.messages import call_text, exhibits_of
from adjoin.course.checker.results import FAILED, NOT_ATTEMPTED, PASSED, Complaint, Result
from adjoin.course.checker.shrinking import shrink
from adjoin.course.checker.trials import Trial, is_heavy, remarks_on, until_wrong
from adjoin.running.source import functions_called_by
from adjoin.running.syntax import definition_of
from adjoin.words import pluralise


def check_with_dependencies(
    exercise: Exercise,
    answer: Answer,
    find: Callable[[str], Exercise | None],
    supplied: Mapping[str, str] = {},
) -> Result:
    """The result for an answer. `find` gives the exercises of the earlier answers that it calls.

    `supplied` has the source that the lesson gives for each function.
    """
    with isolated():
        earlier = _earlier_answers(exercise, answer, find)

        @cache
        def failing() -> str | None:
            return next((name for name, pair in earlier.items() if not _passes(*pair)), None)

        result = check_answer(exercise, answer, earlier, supplied, lambda: not failing())
        # After a call that ran out of memory, there is none to spare.
        if result.status != FAILED or result.stopped == "memory" or not (name := failing()):
            return result
        return _sent_back(result, name, check_answer(*earlier[name], earlier, supplied))


def call_worth_tracing(exercise: Exercise, answer: Answer) -> Arguments:
    """The smallest input on which an answer fails, or else the exercise's first."""
    if exercise.requirements:
        raise ValueError(f"{exercise.name} is too large to trace whole. Trace one function of it.")
    with isolated():
        trials = until_wrong(exercise, answer)
        if trials[-1].is_wrong:
            return _evidence(exercise, answer, trials).example.probe
    return exercise.probes[0]


def check_answer(
    exercise: Exercise,
    answer: Answer,
    trusted: Container[str] = (),
    supplied: Mapping[str, str] = {},
    is_to_blame: Callable[[], bool] = lambda: True,
) -> Result:
    """The result for this answer alone. No line of the `trusted` functions is suspected.

    A failure is explained only if the answer itself `is_to_blame`.
    """
    if reason := _why_unattempted(exercise, answer):
        footer = f'Stuck? Run `hint("{exercise.name}")` in a new cell.' if exercise.hints else ""
        return Result(exercise.name, NOT_ATTEMPTED, reason, footer=footer)
    if exercise.requirements:
        return _examine_requirements(exercise, answer)
    with without_pauses():
        program = program_of(answer, trusted, supplied)  # before any call can change its globals
        trials = until_wrong(exercise, answer)
        if not trials[-1].is_wrong:
            tried, remarks = len(exercise.probes), remarks_on(exercise, trials)
            message = f"Right on all {tried:,} inputs tried." if tried > 1 else "That is right."
            footer = f'`solution("{exercise.name}")` shows a model answer to compare with yours.'
            footer = "" if exercise.private else footer
            return Result(exercise.name, PASSED, message, footer=footer, findings=remarks)
        evidence = _evidence(exercise, answer, trials)
        may_study = evidence.example.got.stopped != "memory" and is_to_blame()
        return _report(evidence, program, may_study)


def _why_unattempted(exercise: Exercise, answer: Answer) -> str | None:
    node = definition_of(answer)
    if node and exercise.is_starter(node):
        return (
            "The bug is still there. Mend it, run that cell, and then run this one again. "
            f"`trace({exercise.name})` steps through a call that goes wrong."
        )
    if not stubs.is_stub(answer):
        return None
    if node and (lines := stubs.blanks(node)):
        where = f"`...` is still on {pluralise(len(lines), 'line')} of your answer"
        return f"{where}. Fill in each blank, run that cell, and then run this one again."
    return "Write your answer in place of the `...`, run that cell, and then run this one again."


def first_failure(exercise: Exercise, answer: Answer) -> Trial | None:
    """The first call that the answer gets wrong."""
    return next((trial for trial in until_wrong(exercise, answer) if trial.is_wrong), None)


def _evidence(exercise: Exercise, answer: Answer, trials: list[Trial]) -> Evidence:
    """The calls so far, the last of which is wrong, and a smaller example if there is one."""
    budget = Budget(HEAVY_CARD_STEPS if is_heavy(exercise) else CARD_STEPS)
    budget.spend(min(sum(cost_of(trial.got) for trial in trials), 0.6 * budget.left))
    evidence = Evidence(exercise, answer, trials, trials[-1], budget)
    if trials[-1].got.stopped in ("steps", "time", "waiting", "search"):  # It has been slow enough.
        budget.left = 0 if trials[-1].got.is_costly else 3 * USUAL_STEPS
    shrink(evidence, budget.portion(0.25))
    return evidence


def _report(evidence: Evidence, program: Program | None, may_study: bool) -> Result:
    exercise, example = evidence.exercise, evidence.example
    complaint = example.complaint
    assert complaint is not None
    message = complaint.message.replace("{call}", f"`{call_text(exercise, example.probe)}`")
    if complaint.mistake == WRONG_PARAMETERS:
        return _failure(exercise.name, replace(complaint, message=message), None)
    mistake, study = _named(exercise, complaint), Study(evidence, program) if may_study else None
    is_told = bool(complaint.mistake)
    if study and not mistake and study.has_seen_enough and (found := diagnose(evidence)):
        mistake, is_told = found
    findings = study.findings(is_told) if study else []
    if example.got.error and findings and findings[0].exhibits:  # They hold the line already.
        complaint = replace(complaint, exhibits=())
    result = _failure(exercise.name, replace(complaint, message=message, picture=None), mistake)
    offers = [f"`trace({exercise.name})` steps through this call."] if example.probe else []
    offers += [f'`hint("{exercise.name}")` gives a hint.'] if exercise.hints else []
    return replace(
        result,
        exhibits=[*exhibits_of(exercise, example.probe, complaint.picture), *result.exhibits],
        footer=" ".join(offers),
        arguments=example.probe,
        findings=findings,
        locate=cache(study.suspects) if study else tuple,
    )


def _named(exercise: Exercise, complaint: Complaint) -> Mistake | None:
    return next((each for each in exercise.mistakes if each.name == complaint.mistake), None)


def _failure(name: str, complaint: Complaint, mistake: Mistake | None) -> Result:
    message = f"{complaint.message}\n\n{mistake.message if mistake else ''}".strip()
    pictures = [Illustration("", complaint.picture)] if complaint.picture else []
    label = mistake.name if mistake else complaint.mistake
    exhibits = [*pictures, *complaint.exhibits]
    return Result(name, FAILED, message, label, exhibits, stopped=complaint.stopped)


def _examine_requirements(exercise: Exercise, answer: Answer) -> Result:
    found: dict[str, Result] = {}
    for title, requirement in exercise.requirements.items():
        if not all(found[earlier] for earlier in exercise.needs.get(title, ())):
            found[title] = Result(title, NOT_ATTEMPTED, "")
        elif isinstance(verdict := as_verdict(_tried(exercise, requirement, answer)), Complaint):
            found[title] = _failure(title, verdict, _named(exercise, verdict))
        else:
            found[title] = Result(title, PASSED, "", findings=[verdict] if verdict else [])
    parts = list(found.values())
    unmet = [part for part in parts if not part]
    message = f"{len(parts) - len(unmet)} of {pluralise(len(parts), 'requirement')} met."
    if any(part.status == NOT_ATTEMPTED for part in parts):
        message += " Those marked ○ are tried once the ones that they build on are met."
    mistake = next((part.mistake for part in unmet if part.mistake), None)
    stopped = next((part.stopped for part in unmet if part.stopped), None)
    status = FAILED if unmet else PASSED
    return Result(exercise.name, status, message, mistake, parts=parts, stopped=stopped)


def _tried(exercise: Exercise, requirement: Callable[[Answer], Verdict], answer: Answer) -> Verdict:
    """A requirement need not foresee every kind of value. One that trips it up is wrong."""
    try:
        return requirement(answer)
    except Exception:
        requirement(exercise.reference)  # If this trips it too, the fault is the requirement's.
        return "It did not give the kind of result asked for."


def _earlier_answers(
    exercise: Exercise, answer: Answer, find: Callable[[str], Exercise | None]
) -> dict[str, tuple[Exercise, Answer]]:
    """The student's answers to other exercises that this one calls, the deepest first."""
    return {
        name: (other, earlier)
        for name, earlier in functions_called_by(answer).items()
        if (other := find(name)) and other is not exercise
        if len(inspect.signature(earlier).parameters) == len(other.parameters)  # Else a namesake.
    }


def _passes(exercise: Exercise, answer: Answer) -> bool:
    if exercise.requirements or _why_unattempted(exercise, answer):
        return bool(check_answer(exercise, answer))
    return not first_failure(exercise, answer)


def _sent_back(result: Result, name: str, earlier: Result) -> Result:
    """The failure of an answer that calls an earlier one, which does not pass."""
    advice = f"Get `check({name})` to pass first, and then come back to this one."
    if earlier.status == NOT_ATTEMPTED:
        message = f"Your answer calls `{name}`, which is not written yet. {advice}"
        return Result(result.name, FAILED, message, "relies on an unwritten answer")
    remark = f"Your answer calls your `{name}`, which fails its own check. {advice}"
    message = "\n\n".join([remark, result.message.split("\n\n")[0]])
    mistake = "relies on a wrong answer"
    return replace(result, message=message, mistake=mistake, locate=earlier.locate)
