"""Judging an answer to a teacher's exercise, in the marker. The answer stays in its worker."""

import dataclasses
import pickle
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy

from adjoin.classroom.grading.remote import Link, pickled
from adjoin.classroom.grading.supplies import Supplies
from adjoin.classroom.sandbox.workers import Ending, Worker, WorkerError
from adjoin.course.checker.borrowing import refusal
from adjoin.course.checker.calls import isolated
from adjoin.course.checker.check import check_answer
from adjoin.course.checker.errors import explain
from adjoin.course.checker.exercise import Exercise
from adjoin.course.checker.judging import model_call
from adjoin.course.checker.plain_data import Decoder, Encoder
from adjoin.course.checker.results import Result
from adjoin.course.checker.values import same
from adjoin.running.guard import CLOCKS, MARKING_CLOCKS
from adjoin.running.literals import CannotWrite

_ONE_AT_A_TIME = threading.Lock()  # A check takes over `random` and `sys.stdout`.


class Judge:
    """One exercise, as the students' edition checks it, and again with its hidden inputs."""

    def __init__(self, exercise: Exercise, supplies: Supplies) -> None:
        self.exercise, self._supplies = exercise, supplies
        with _checking():
            self._visible = _without_made_up_inputs(exercise, with_hidden=False)
            self._whole = _without_made_up_inputs(exercise, with_hidden=True)
        self._try_model_answer()

    def result(self, worker: Worker, parameters: object, with_hidden: bool) -> Result:
        """The result for the answer that this worker is offering."""
        link = Link(worker, self._supplies.recipe, self._supplies.classes)
        exercise = self._whole if with_hidden else self._visible
        try:
            answer = link.answer(parameters)
        except (TypeError, ValueError, AttributeError):
            raise WorkerError(Ending.CRASHED) from None
        try:
            with _checking():
                result = check_answer(exercise, answer)
        except WorkerError:
            raise
        except Exception as error:
            raise WorkerError(Ending.KIT_FAILED, explain(error)) from error
        return refusal(exercise.name, link.borrowed) if link.borrowed else result

    def _try_model_answer(self) -> None:
        """Find a slip in the teacher's file now, before it costs every student a mark."""
        exercise = self._whole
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
            pickled(exercise.probes, self._supplies.recipe)
        except (CannotWrite, pickle.PicklingError, TypeError, AttributeError) as error:
            raise ValueError(
                f"The inputs of {exercise.name} cannot be sent to a student's code: {error}"
            ) from None
        for probe in () if exercise.judge or exercise.requirements else exercise.probes:
            right = model_call(exercise, probe).value
            if not same(self._as_if_sent(right), right):
                raise ValueError(
                    f"The model answer of {exercise.name} returns {right!r:.80}, which cannot be "
                    "compared as plain data. Return Python's own kinds of data, boards or objects "
                    "of your own classes, or give the exercise a judge."
                )

    def _as_if_sent(self, value: object) -> object:
        classes = self._supplies.classes

        class Writer(Encoder):
            def is_shared(self, kind: type) -> bool:
                return kind in classes.values()

        return Decoder(classes)(Writer()(value))


def _without_made_up_inputs(exercise: Exercise, with_hidden: bool) -> Exercise:
    """A copy for which no input is shrunk or varied: that could come upon a hidden one."""
    plain = copy(exercise)
    plain.valid, plain.private = lambda *_: False, True
    plain.step_limit, plain.changeable = exercise.step_limit, exercise.changeable
    plain.probes = exercise.probes if with_hidden else exercise.visible_probes
    return plain


@contextmanager
def _checking() -> Iterator[None]:
    with _ONE_AT_A_TIME, isolated():
        usual = dataclasses.asdict(CLOCKS)
        vars(CLOCKS).update(vars(MARKING_CLOCKS))
        try:
            yield
        finally:
            vars(CLOCKS).update(usual)
