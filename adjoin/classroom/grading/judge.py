"""Check an answer to a teacher's exercise in the teacher's process, by calls to its worker."""

import dataclasses
import pickle
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy

from adjoin.classroom.grading.remote import RemoteCaller, pickle_for_worker
from adjoin.classroom.grading.teacher_modules import TeacherModules
from adjoin.classroom.sandbox.workers import Worker, WorkerError
from adjoin.course.checker.borrowing import borrowing_result
from adjoin.course.checker.calls import isolated
from adjoin.course.checker.check import check_answer
from adjoin.course.checker.errors import explain_error
from adjoin.course.checker.exercise import Exercise
from adjoin.course.checker.judging import model_call
from adjoin.course.checker.plain_data import Decoder, Encoder
from adjoin.course.checker.results import Result
from adjoin.course.checker.values import same
from adjoin.running.guard import CLOCKS, MARKING_CLOCKS
from adjoin.running.literals import CannotWrite

_CHECK_LOCK = threading.Lock()  # A check takes over `random` and `sys.stdout`.


class Judge:
    """Checks answers to one of the teacher's exercises, with or without its hidden inputs."""

    def __init__(self, exercise: Exercise, teacher_modules: TeacherModules) -> None:
        self.exercise, self._teacher_modules = exercise, teacher_modules
        with _checking():
            self._visible = _with_fixed_inputs(exercise, with_hidden=False)
            self._with_hidden = _with_fixed_inputs(exercise, with_hidden=True)
        self._validate_exercise()

    def result(self, worker: Worker, parameters: object, with_hidden: bool) -> Result:
        """Check the answer that a worker is offering. `parameters` comes from `parameters_of`."""
        caller = RemoteCaller(worker, self._teacher_modules.recipe, self._teacher_modules.classes)
        exercise = self._with_hidden if with_hidden else self._visible
        try:
            answer = caller.answer(parameters)
        except (TypeError, ValueError, AttributeError):
            raise WorkerError("crash") from None
        try:
            with _checking():
                result = check_answer(exercise, answer)
        except WorkerError:
            raise
        except Exception as error:
            raise WorkerError("kit failure", explain_error(error)) from error
        return borrowing_result(exercise.name, caller.borrowed) if caller.borrowed else result

    def _validate_exercise(self) -> None:
        """Raise ValueError if the exercise has a mistake, before it can cost students a mark."""
        exercise = self._with_hidden
        try:
            with _checking():
                exercise.faulty_versions  # noqa: B018 - building them tests their edits
                result = check_answer(exercise, exercise.reference)
        except Exception as error:
            raise ValueError(f"The exercise {exercise.name} cannot be checked. {error}") from error
        if not result:
            raise ValueError(
                f"The model answer of {exercise.name} fails its own check:\n{result!r}"
            )
        try:
            pickle_for_worker(exercise.all_inputs, self._teacher_modules.recipe)
        except (CannotWrite, pickle.PicklingError, TypeError, AttributeError) as error:
            raise ValueError(
                f"The inputs of {exercise.name} cannot be sent to a student's code: {error}"
            ) from None
        for arguments in () if exercise.judge or exercise.requirements else exercise.all_inputs:
            expected = model_call(exercise, arguments).value
            if not same(self._round_trip(expected), expected):
                raise ValueError(
                    f"The model answer of {exercise.name} returns {expected!r:.80}, which cannot "
                    "be compared as plain data. Return Python's own kinds of data, boards or "
                    "objects of your own classes, or give the exercise a judge."
                )

    def _round_trip(self, value: object) -> object:
        """Encode and decode a value, as if a worker had sent it."""
        classes = self._teacher_modules.classes

        class Writer(Encoder):
            def is_shared(self, kind: type) -> bool:
                return kind in classes.values()

        return Decoder(classes)(Writer()(value))


def _with_fixed_inputs(exercise: Exercise, with_hidden: bool) -> Exercise:
    """Copy an exercise so that its inputs are never shrunk or varied.

    A generated input could be equal to a hidden input, and so reveal it.
    """
    fixed = copy(exercise)
    fixed.valid, fixed.private = lambda *_: False, True
    fixed.step_limit, fixed.changeable_positions = (
        exercise.step_limit,
        exercise.changeable_positions,
    )
    fixed.all_inputs = exercise.all_inputs if with_hidden else exercise.visible_inputs
    return fixed


@contextmanager
def _checking() -> Iterator[None]:
    """Inside this `with`, only one thread checks at a time, with the time limits for marking."""
    with _CHECK_LOCK, isolated():
        usual = dataclasses.asdict(CLOCKS)
        vars(CLOCKS).update(vars(MARKING_CLOCKS))
        try:
            yield
        finally:
            vars(CLOCKS).update(usual)
