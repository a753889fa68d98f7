"""A worker's part in marking: it runs one file, and checks each answer where the student does.

It checks each again at the end. The kit's exercises are checked here, by `check` itself. For a
teacher's, the answer is offered to the marker, which calls it from outside.
"""

import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from importlib.util import find_spec
from inspect import isfunction, signature
from typing import Any

import adjoin.course
from adjoin.classroom.grading.marks import Mark, mark_from
from adjoin.classroom.grading.remote import parameters_of, serve_calls
from adjoin.classroom.sandbox.serving import Channel
from adjoin.classroom.submissions.deferred import defer
from adjoin.classroom.submissions.kernel import Failure, Kernel, start_ipython
from adjoin.classroom.submissions.programs import Program, names_defined
from adjoin.course import tutor
from adjoin.course.cards import Illustration
from adjoin.course.checker import stubs
from adjoin.course.checker.borrowing import Borrowing
from adjoin.course.checker.calls import isolated
from adjoin.course.checker.check import first_failure
from adjoin.course.checker.exercise import Answer, Exercise
from adjoin.course.checker.judging import model_call
from adjoin.course.checker.results import FAILED, PASSED, Result
from adjoin.course.courses import DEFAULT_COURSE
from adjoin.course.syllabus import GAME, SYLLABUS
from adjoin.pictures.prose import code_block
from adjoin.running.guard import CLOCKS, MARKING_CLOCKS, unguarded
from adjoin.running.libraries import restore_libraries, restore_libraries_in
from adjoin.running.loading import load_source, new_module
from adjoin.running.source import (
    code_of,
    functions_used_by,
    globals_of,
    is_library,
    listing,
    names_in,
)
from adjoin.running.syntax import definition_of, modules_imported
from adjoin.words import join_words

MOST_FAILURES_NOTED = 3
KIT_EXERCISES = DEFAULT_COURSE.exercises  # A worker never has the teacher's own.


@dataclass(frozen=True)
class Job:
    """`exercises` are in the order of the course. `families` has the teacher's, by name.

    `modules` has the source that stands in for each of the teacher's files.
    """

    program: Program
    exercises: Sequence[str]
    families: Mapping[str, str | None]
    modules: Mapping[str, str]
    seconds: float


def prepare(exercises: list[str]) -> None:
    """Do once what every worker needs for these of the kit's exercises."""
    start_ipython()
    vars(CLOCKS).update(vars(MARKING_CLOCKS))
    # The search lessons are left out: theirs may start threads, which a fork would not carry over.
    for lesson in (each for each in SYLLABUS if each.part == GAME):
        for name, exercise in KIT_EXERCISES.of(lesson).items():
            probes = exercise.probes if name in exercises and not exercise.requirements else []
            for seed, probe in enumerate(probes):
                model_call(exercise, probe, seed)
    KIT_EXERCISES.all()
    code_block("pass")  # The first use compiles the highlighter.
    restore_libraries()


def work(job: Job, channel: Channel) -> None:
    """It sends ["mark", fields, source], ["offer", ...] and ["status", exercise] as it goes."""
    for name, source in job.modules.items():
        _stand_in_for(name, source)
    run = _Run(job, Kernel(job.program, channel, job.seconds, job.exercises))
    vars(adjoin.course)["check"] = run.students_check
    run.kernel.run()
    run.finish()


def _stand_in_for(name: str, source: str) -> None:
    """Any name can be imported from it. One that it lacks fails when it is called."""

    def withheld(attribute: str) -> Answer:
        def fail(*_: object, **__: object) -> None:
            raise LookupError(f"{attribute} is your teacher's, and is not there during marking")

        if attribute.startswith("__"):
            raise AttributeError(attribute)
        return fail

    module = new_module(name)
    load_source(source, f"<{name}.py>", vars(module))
    vars(module)["__getattr__"] = withheld


class _Run:
    def __init__(self, job: Job, kernel: Kernel) -> None:
        self.job, self.kernel = job, kernel
        self._failed: dict[str, Any] = {}  # By exercise: the last answer that had its feedback.

    def students_check(self, function: Any, name: str | None = None) -> object:
        """What `check` is, in the student's cells."""
        exercise = name or getattr(function, "__name__", None)
        if not callable(function) or exercise not in self.job.exercises:
            return defer(tutor.check, function, name)
        with unguarded():
            restore_libraries_in(self.kernel.names)
            self.kernel.remember_answers()
            result = self._check(str(exercise), function)
            self.kernel.resume()
        return result

    def finish(self) -> None:
        """Check what each name holds at the end, and say what may have cost a mark."""
        has_lost = False
        for name in filter(self.job.program.mentions, self.job.exercises):
            if self._status(name) == PASSED:
                continue
            if (answer := self._last_answer(name)) is None:
                self._report_unreadable(name)
                has_lost |= name in self.job.program.definitions()
            elif self._check(name, answer).status == FAILED:
                has_lost = True
                for module in _missing_modules(answer):
                    missing = f"{module}, which is not installed or handed in"
                    self.kernel.note(f"{name} imports {missing}.")
        errors = [each for each in self.kernel.failures if not each.source]
        for failure in errors[:MOST_FAILURES_NOTED] if has_lost else ():
            self.kernel.note(str(failure))

    def _status(self, name: str) -> str:
        """As far as the marker knows, from this file and from others."""
        return str(self.kernel.channel.ask("status", name))

    def _last_answer(self, name: str) -> Any:
        """A stub, a value or the kit's function at the end does not displace a written answer."""
        versions = [each for each, _ in self.kernel.history[name]]
        written = [each for each in versions if _is_own(each) and not stubs.is_stub(each)]
        if not versions:
            return None
        self.kernel.names[name] = (written or versions)[-1]
        return self.kernel.names[name]

    def _place_of(self, name: str, answer: Any) -> str:
        places = (place for each, place in self.kernel.history[name] if each is answer)
        return next(places, self.kernel.place)

    def _check(self, name: str, answer: Any) -> Result:
        place = self._place_of(name, answer)
        answer = self.kernel.ready(answer)
        if not self.kernel.may_start(f"check {name} {place}", place, name):
            return Result(name, self._status(name), "")
        if name in self.job.families:
            return Result(name, self._offer(name, answer, place), "")
        return self._check_here(KIT_EXERCISES[name], answer, place)

    def _check_here(self, exercise: Exercise, answer: Any, place: str) -> Result:
        """One that uses earlier wrong answers is also tried with the models in their places."""
        name = exercise.name
        if self._failed.get(name) is answer and _fails_at_once(exercise, answer):
            return Result(name, FAILED, "")
        faulty = self._faulty_before(exercise, answer)
        is_wrong = bool(faulty) and _fails_at_once(exercise, answer)
        again = None
        if faulty and (is_wrong or exercise.requirements):
            with _models_in_place(faulty, answer):
                again = _result_of(name, answer)
        names = [each.name for each in faulty]
        if again and is_wrong:
            wrong = join_words(f"`{each}`" for each in names)
            message = f"This answer is right in itself, but goes wrong through your {wrong}."
            result = Result(name, FAILED, message, "relies on a wrong answer")
        else:
            result = _result_of(name, answer)
        mark = mark_from(result, place)
        if again is not None and (share := mark_from(again, place).share) > mark.share:
            text = (
                f"{mark.text}\nIts points are what it earns with the model's {join_words(names)}."
            )
            mark = replace(mark, share=share, excused=names, text=text)
        if not result.is_demonstration:
            self._report(mark, answer)
        if result.status == FAILED:
            self._failed[name] = answer
        return result

    def _report(self, mark: Mark, answer: Any = None) -> None:
        self.kernel.channel.ask("mark", asdict(mark), _source_of(answer))

    def _offer(self, name: str, answer: Any, place: str) -> str:
        """Let the marker judge it. Gives its status."""
        channel = self.kernel.channel
        with Borrowing(name, self.job.families[name]) as borrowing, isolated():
            borrowing.look_at(answer)
            facts = place, _source_of(answer), stubs.is_stub(answer), parameters_of(answer)
            request = channel.ask("offer", name, *facts)
            return serve_calls(answer, request, channel, borrowing, list(self.job.modules))

    def _faulty_before(self, exercise: Exercise, answer: Any) -> list[Exercise]:
        """The kit's failed exercises, earlier in its lesson or its file, that the answer uses."""
        order, names = list(self.job.exercises), self.kernel.names
        used = {
            name for each in functions_used_by(answer) for name in names_in(code_of(each)).reads
        }
        earlier = [name for name in order[: order.index(exercise.name)] if name in used]
        return [
            each
            for each in (KIT_EXERCISES[name] for name in earlier if name not in self.job.families)
            if each.lesson == exercise.lesson or each.name in names
            if self._status(each.name) != PASSED and not _is_namesake(names.get(each.name), each)
        ]

    def _report_unreadable(self, name: str) -> None:
        """Feedback on an answer that was written, but that Python could not read."""
        for failure in reversed(self.kernel.failures):
            if name in names_defined(failure.source):
                return self._report(mark_from(_syntax_error(name, failure), failure.place))
        return None


def _is_own(answer: Any) -> bool:
    code = code_of(answer)
    return code is None or not is_library(code.co_filename)


def _missing_modules(answer: Any) -> list[str]:
    """Those that its functions import when they are called."""
    definitions = filter(None, map(definition_of, functions_used_by(answer)))
    packages = [name.partition(".")[0] for node in definitions for name in modules_imported(node)]
    return [each for each in packages if each and not (each in sys.modules or find_spec(each))]


def _source_of(answer: Any) -> str:
    found = listing(answer) if answer is not None else None
    return found.text if found else ""


def _result_of(name: str, answer: Any) -> Result:
    """What `check` says. Any other error than these is the kit's, and ends the worker."""
    try:
        return tutor.result_for(KIT_EXERCISES[name], answer, DEFAULT_COURSE)
    except KeyboardInterrupt:
        return Result(name, FAILED, "This answer raised `KeyboardInterrupt`, which ends a check.")


def _fails_at_once(exercise: Exercise, answer: Any) -> bool:
    """Whether some call is wrong. This spares the work of finding out why."""
    try:
        with isolated():
            return not exercise.requirements and first_failure(exercise, answer) is not None
    except KeyboardInterrupt:
        return True


def _is_namesake(thing: object, exercise: Exercise) -> bool:
    """Whether it is a student's own helper, which merely shares the exercise's name."""
    return isfunction(thing) and len(signature(thing).parameters) != len(exercise.parameters)


@contextmanager
def _models_in_place(exercises: Sequence[Exercise], answer: Any) -> Iterator[None]:
    """The model answers, among the global names of the answer and of all that it calls."""
    homes = {id(names): names for names in map(globals_of, functions_used_by(answer))}.values()
    before = [(names, dict(names)) for names in homes]
    for names in homes:
        names |= {each.name: each.reference for each in exercises}
    try:
        yield
    finally:
        for names, values in before:
            for each in exercises:
                del names[each.name]
            names |= values


def _syntax_error(name: str, failure: Failure) -> Result:
    error = failure.error
    message = f"Python cannot read this answer. It says `{getattr(error, 'msg', error)}`."
    line = (getattr(error, "text", None) or "").rstrip()[:200]
    number = getattr(error, "lineno", 1)
    exhibits = [Illustration(f"Line {number}", line, is_code=True)] if line else []
    return Result(name, FAILED, message, "syntax error", exhibits)
