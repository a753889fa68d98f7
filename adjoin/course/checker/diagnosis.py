"""Naming a mistake. A wrong name is worse than none, so every call has to agree, and the code."""

from collections.abc import Mapping
from itertools import zip_longest
from random import Random

from adjoin.course.checker.budget import Budget
from adjoin.course.checker.calls import Arguments, Call, call, without_typing
from adjoin.course.checker.exercise import Answer, Exercise, Mistake, Version
from adjoin.course.checker.judging import behaves_alike, model_call
from adjoin.course.checker.messages import short
from adjoin.course.checker.trials import Trial
from adjoin.course.checker.watching import off_the_edge, watched
from adjoin.running.source import listing

# An endless loop costs a whole budget on each input, so a diagnosis does not wait for them all.
RUNAWAYS_TO_COMPARE = 5
SECONDS = 0.8
ENOUGH = 40  # calls, of a fair sample, to go by when there is no time for them all


def diagnose(exercise: Exercise, answer: Answer, trials: list[Trial]) -> Mistake | None:
    """The one known mistake that behaves like the answer in all these calls, if there is one.

    The first of them is the smallest that goes wrong, which alone clears most.
    """
    smallest = trials[0]
    versions = (version for mistake in exercise.mistakes for version in mistake.versions)
    is_blank = _tells_nothing(trials)
    candidates = [
        (mistake, faulty)
        for (mistake, faulty), version in zip(exercise.faulty_versions, versions, strict=True)
        if _code_agrees(exercise, answer, version, is_blank)
    ]
    fitting = [mistake for mistake in exercise.mistakes if mistake.fits and not is_blank]
    if isinstance(smallest.got.error, IndexError) and not index_at_fault(
        exercise, answer, smallest.probe
    ):
        fitting = []  # The index is of some other list, and a loose test cannot tell which.
    runaways, budget = 0, Budget(SECONDS)
    for compared, trial in enumerate(_wrong_and_right_by_turns(trials), start=1):
        probe, got = trial.probe, trial.got
        if got.is_costly:
            return None
        steps = exercise.step_limit
        steps = min(steps, got.steps) if got.stopped == "steps" else steps
        calls = {each: call(each[1], probe, steps, seed=got.seed) for each in candidates}
        for each in calls.values():
            budget.spend(each)
        candidates = [each for each in calls if behaves_alike(exercise, probe, got, calls[each])]
        fitting = [each for each in fitting if _fits(each, got, model_call(exercise, probe))]
        runaways += got.stopped == "steps"
        if not (candidates or fitting) or runaways == RUNAWAYS_TO_COMPARE:
            break
        if not budget.allows():
            if compared < ENOUGH:
                return None
            break
    mistakes = {mistake for mistake, _ in candidates} or set(fitting)
    return mistakes.pop() if len(mistakes) == 1 else None


def _wrong_and_right_by_turns(trials: list[Trial]) -> list[Trial]:
    """The first, and then the rest in an order of which every beginning is a fair sample."""
    rest = Random(0).sample(trials[1:], len(trials) - 1)
    wrong, right = ([each for each in rest if bool(each.complaint) == it] for it in (True, False))
    return [trials[0], *(each for pair in zip_longest(wrong, right) for each in pair if each)]


def _tells_nothing(trials: list[Trial]) -> bool:
    """Whether it gives one result whatever it is asked, as any number of slips would make it."""
    calls = [trial.got for trial in trials]
    if len(calls) < 5 or any(got.error or got.changed or got.printed for got in calls):
        return False
    return len({short(got.value) for got in calls}) == 1


def _code_agrees(exercise: Exercise, answer: Answer, version: Version, must_show: bool) -> bool:
    """False if the code is right just where this version is wrong.

    With `must_show`, it is also false unless the code holds the version's own faulty lines.
    """
    found = listing(answer)
    if found is None or exercise.private or not isinstance(version, Mapping):
        return not must_show or (found is not None and _is_version(exercise, answer, version))
    code, model = _squeezed(found.text), _squeezed(exercise.source)
    edits = {_squeezed(old): _squeezed(new) for old, new in version.items()}
    if must_show and not all(new in code for new in edits.values()):
        return False
    return not all(
        len(old) > 7 and old not in new and code.count(old) >= model.count(old) > 0
        for old, new in edits.items()
    )


def _is_version(exercise: Exercise, answer: Answer, version: Version) -> bool:
    mine, other = listing(answer), listing(exercise.build(version))
    return bool(mine and other and _squeezed(mine.text) == _squeezed(other.text))


def _squeezed(code: str) -> str:
    """The code, with indentation kept, and whatever else differs by habit made alike."""
    lines = code.replace('"', "'").split("\n")
    return "\n".join(
        line[: len(line) - len(line.lstrip())] + "".join(line.split()) for line in lines
    )


def _fits(mistake: Mistake, got: Call, model: Call) -> bool:
    if got.stopped or got.changed != model.changed:
        return False
    try:
        return bool(mistake.fits and mistake.fits(got, model))
    except Exception:  # The value has not even the shape it expects.
        return False


def index_at_fault(exercise: Exercise, answer: Answer, probe: Arguments) -> str:
    """After an IndexError, a sentence on the index if it was one of the board's, or else ""."""
    given, place = watched(without_typing(probe)[0])
    if place is None:
        return ""
    call(answer, probe, 3 * exercise.step_limit, prepare=lambda _: given)
    log = given[place].log
    if not log or log[-1].cell is not None:
        return ""
    return off_the_edge(log[-1], exercise.parameters[place], probe[place])
