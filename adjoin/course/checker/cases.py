"""Testing an answer on an exercise's inputs, up to the first case that it fails.

A slow call gets more time. A call that uses `random` is repeated with other seeds.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import cycle, islice
from math import inf

from adjoin.board import Board
from adjoin.course.checker.budget import Budget, cost_of
from adjoin.course.checker.calls import USUAL_STEPS, Arguments, Call, call
from adjoin.course.checker.exercise import Answer, Exercise
from adjoin.course.checker.judging import judge_call, model_call
from adjoin.course.checker.messages import insert_call
from adjoin.course.checker.results import Complaint, Finding
from adjoin.running.guard import CLOCKS

RANDOM_CALLS = 60  # An answer that uses random numbers gets this many more calls,
RANDOM_STEPS = 600_000  # unless they take more than this many steps.
SLOW_SECONDS = 12  # in one check, for all the calls that pass the step limit and then finish


@dataclass(frozen=True, eq=False)
class TestCase:
    """One input, what the answer did with it, and the verdict, which is a `Complaint` if wrong."""

    arguments: Arguments
    actual: Call
    verdict: Complaint | Finding | None

    @property
    def is_wrong(self) -> bool:
        return isinstance(self.verdict, Complaint)


def run_until_failure(exercise: Exercise, answer: Answer) -> list[TestCase]:
    """Test the answer on each input. Return the cases, up to and including the first that fails."""
    cases: list[TestCase] = []
    slow_seconds = 0.0
    for seed, arguments in enumerate(_inputs(exercise, cases)):
        actual = _call_with_retry(exercise, answer, arguments, seed)
        verdict = judge_call(exercise, arguments, actual)
        if actual.steps > exercise.step_limit:
            slow_seconds += actual.seconds
        if slow_seconds > SLOW_SECONDS * CLOCKS.factor and not isinstance(verdict, Complaint):
            verdict = Complaint(
                f"{{call}} is right, as were the {seed} calls before it, but they took over "
                f"{SLOW_SECONDS} seconds, so the rest could not be tried. Make it do less work.",
                "too slow to check",
                stopped="time",
            )
        cases.append(TestCase(arguments, actual, verdict))
        if cases[-1].is_wrong:
            break
    return cases


def _inputs(exercise: Exercise, cases: list[TestCase]) -> Iterator[Arguments]:
    """Yield every input, and then repeat those on which the `cases` so far used `random`."""
    yield from exercise.all_inputs
    repeated = [case.arguments for case in cases if case.actual.is_random]
    budget = Budget(RANDOM_STEPS)
    for arguments in islice(cycle(repeated), max(RANDOM_CALLS, len(repeated))):
        budget.spend(cost_of(cases[-1].actual))
        if not budget.has_steps:
            return
        yield arguments


def is_heavy(exercise: Exercise) -> bool:
    """Return whether an exercise is about playing or searching, whose calls take a long time."""
    takes_board = any(isinstance(value, Board) for value in exercise.all_inputs[0])
    return takes_board or exercise.step_limit > USUAL_STEPS


def _call_with_retry(exercise: Exercise, answer: Answer, arguments: Arguments, seed: int) -> Call:
    """Call the answer. If it runs out of steps, call it again with only a limit on time."""
    is_strict, is_large = exercise.step_limit < USUAL_STEPS, exercise.step_limit > USUAL_STEPS
    if not arguments and not is_strict:  # This is a puzzle, which the student may solve by search.
        return call(answer, arguments, inf, seconds=2.7 if is_large else 1.7, seed=seed)
    counted = call(answer, arguments, exercise.step_limit, seed=seed)
    if is_strict or counted.stopped not in ("steps", "time", "search"):
        return counted
    seconds = min(max(2.8 - counted.seconds, 0.8), 2.0) if is_heavy(exercise) else 0.4
    timed = call(answer, arguments, inf, seconds=seconds, seed=seed)
    if timed.stopped in ("time", "search"):
        return counted
    steps = max(timed.steps, exercise.step_limit + 1)
    return replace(timed, steps=steps, seconds=counted.seconds + timed.seconds)


def remarks_on(exercise: Exercise, cases: list[TestCase]) -> list[Finding]:
    """Return the judge's first remark of each kind on a right answer, or else that it is slow."""
    remarks: dict[str, Finding] = {}
    for case in cases:
        if isinstance(remark := case.verdict, Finding) and remark and remark.kind not in remarks:
            text = insert_call(remark, exercise, case.arguments)
            remarks[remark.kind] = Finding(text, remark.kind)
    limit = exercise.step_limit
    slow = next((case for case in cases if case.arguments and case.actual.steps > limit), None)
    if slow and not remarks:
        text = f"It is right, but slow: one call took more than {limit:,} steps"
        if not exercise.private:
            text += f", where the model answer takes {model_call(exercise, slow.arguments).steps:,}"
        return [Finding(f"{text}.", "the long way")]
    return list(remarks.values())
