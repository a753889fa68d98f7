"""Naming a mistake. A wrong name is worse than none, so every input has to agree."""

from collections.abc import Iterator

from adjoin.course.calls import Arguments, Call, call, without_typing
from adjoin.course.exercise import Answer, Exercise, Mistake
from adjoin.course.judging import behaves_alike, model_call
from adjoin.course.watching import off_the_edge, watched

# An endless loop costs a whole budget on each input, so a diagnosis does not wait for them all.
RUNAWAYS_TO_COMPARE = 5


def diagnose(
    exercise: Exercise, answer: Answer, calls: list[Call], smallest: tuple[Arguments, Call]
) -> Mistake | None:
    """The one known mistake that behaves like the answer, if there is one.

    `calls` are those already made, on the first of the exercise's inputs.
    """

    def evidence() -> Iterator[tuple[Arguments, Call]]:
        yield smallest  # Most suspects are cleared by this one alone.
        yield from reversed(list(zip(exercise.probes, calls, strict=False)))
        for probe in exercise.probes[len(calls) :]:
            yield probe, call(answer, probe, exercise.steps)

    suspects = exercise.faulty_versions
    fitting = [mistake for mistake in exercise.mistakes if mistake.fits]
    if isinstance(smallest[1].error, IndexError) and not index_at_fault(
        exercise, answer, smallest[0]
    ):
        fitting = []  # The index is of some other list, and a loose test cannot tell which.
    runaways = 0
    for probe, got in evidence():
        if got.stopped == "steps" and got.steps <= exercise.steps:
            return None  # The clock stopped it, and there is no time for more such calls.
        suspects = [
            (mistake, faulty)
            for mistake, faulty in suspects
            if behaves_alike(exercise, probe, got, call(faulty, probe, exercise.steps))
        ]
        fitting = [each for each in fitting if _fits(each, got, model_call(exercise, probe))]
        runaways += got.stopped == "steps"
        if not (suspects or fitting) or runaways == RUNAWAYS_TO_COMPARE:
            break
    mistakes = {mistake for mistake, _ in suspects} or set(fitting)
    return mistakes.pop() if len(mistakes) == 1 else None


def _fits(mistake: Mistake, got: Call, model: Call) -> bool:
    if got.stopped or got.changed != model.changed:
        return False
    try:
        return bool(mistake.fits and mistake.fits(got, model))
    except (TypeError, ValueError, LookupError):  # The value has not even the shape it expects.
        return False


def index_at_fault(exercise: Exercise, answer: Answer, probe: Arguments) -> str:
    """After an IndexError, a sentence on the index if it was one of the board's, or else ""."""
    given, place = watched(without_typing(probe)[0])
    if place is None:
        return ""
    call(answer, probe, 3 * exercise.steps, prepare=lambda _: given)
    log = given[place].log
    if not log or log[-1].cell is not None:
        return ""
    return off_the_edge(log[-1], exercise.parameters[place], probe[place])
