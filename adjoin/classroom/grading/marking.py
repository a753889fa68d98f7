"""Marking submissions: each file runs in a worker, and this process keeps the marks.

Hidden inputs are tried last, in new workers of which a student hears only "right" or "wrong".
"""

import ast
import sys
import traceback
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from adjoin.classroom.grading import checking
from adjoin.classroom.grading.assignment import Assignment
from adjoin.classroom.grading.judge import Judge
from adjoin.classroom.grading.marks import UNMARKED, Mark, Sheet, mark_from, read_mark
from adjoin.classroom.grading.missing import notes_on_missing
from adjoin.classroom.grading.supplies import Supplies
from adjoin.classroom.publishing.handout import data_files
from adjoin.classroom.sandbox.proof import prove
from adjoin.classroom.sandbox.workers import Ending, Worker, WorkerError, Workers
from adjoin.classroom.submissions.files import Submission
from adjoin.classroom.submissions.loader import Limits, Listener, Loader, Step
from adjoin.classroom.submissions.programs import Program
from adjoin.course.checker.calls import seconds_for
from adjoin.course.checker.exercise import Exercise
from adjoin.course.checker.results import FAILED, NOT_ATTEMPTED, PASSED, Result
from adjoin.files.notebooks import parse_cell
from adjoin.running.guard import MARKING_CLOCKS
from adjoin.running.syntax import same_code

PROJECT_SECONDS = 600  # A project's check is hundreds of runs. It gets so many more seconds.
WHOLE_FACTOR = 30  # A whole submission may take so many times the limit for one step.
HIDDEN = "It is right on the inputs that your notebook tries, but not on some further ones."


class Marker:
    """Marks submissions, on workers that are proved confined, and unable to read `private`."""

    def __init__(self, task: Assignment, workers: Workers, private: Iterable[Path]) -> None:
        self.task, self.workers = task, workers
        workers.prepare(name for name in task.worth if name not in task.teachers)
        self.exercises = {name: task.course.exercises[name] for name in task.worth}
        self.supplies = Supplies(task.course)
        self.judges = {name: Judge(self.exercises[name], self.supplies) for name in task.teachers}
        self._handed_out = dict(data_files(task.course))
        total = WHOLE_FACTOR * task.seconds + sum(map(_extra_seconds, self.exercises.values()))
        runs = 1 + any(judge.exercise.hidden_inputs for judge in self.judges.values())
        self._limits = Limits(task.seconds, task.megabytes, min(total, task.total_seconds / runs))
        prove(workers, [*private, *task.course.modules])

    def mark_all(
        self, submissions: Iterable[Submission]
    ) -> Iterator[tuple[Submission, Sheet, Sequence[Program]]]:
        """Each submission with its sheet and its files, in the order in which they are finished."""
        return self.workers.map(lambda each: (each, *self._mark(each)), submissions)

    def mark(self, submission: Submission) -> Sheet:
        return self._mark(submission)[0]

    def _mark(self, submission: Submission) -> tuple[Sheet, Sequence[Program]]:
        """An OSError is the machine's, and stops the run. Any other error costs only this sheet."""
        marks = {name: Mark(name, worth=worth) for name, worth in self.task.worth.items()}
        sheet = Sheet(submission.name, marks, [*submission.notes], submission.id, submission.late)
        sheet.service = submission.service
        try:
            return sheet, self._fill(sheet, submission)
        except OSError:
            raise
        except Exception as error:
            traceback.print_exc()  # Not in the note, since it may quote a hidden input.
            sheet.note(f"This work {Ending.KIT_FAILED.value} ({type(error).__name__}).")
            sheet.leave_unmarked()
        return sheet, []

    def _fill(self, sheet: Sheet, submission: Submission) -> Sequence[Program]:
        marks, files = sheet.marks, tuple(path.name for path in self.task.course.modules)
        loader = Loader(self.workers, submission, self._limits, self._handed_out, files)
        sheet.notes += loader.notes
        runs = []
        for program in loader.programs:
            if any(program.mentions(name) for name, mark in marks.items() if not mark.passed):
                self._run(loader, program, run := _VisibleRun(self, sheet))
                runs.append((program, run))
        if loader.is_given_up:
            sheet.note("The marking stopped there, and the rest earns nothing.")
        loader.renew()
        for program, run in runs:
            if wanted := {n: m for n, m in run.provisional.items() if not marks[n].passed}:
                self._run(loader, program, hidden := _HiddenRun(self, sheet, wanted))
                hidden.settle()
        for sentence in notes_on_missing(sheet, submission, loader.programs, self.task.course):
            sheet.note(sentence)
        if not sheet.has_answers and (loader.notes or not loader.programs):
            sheet.is_unreadable = True
            sheet.leave_unmarked()
        loader.remove()
        return loader.programs

    def _run(self, loader: Loader, program: Program, listener: Listener) -> None:
        families = {name: judge.exercise.family for name, judge in self.judges.items()}
        exercises, modules = list(self.task.worth), self.supplies.modules
        job = checking.Job(program, exercises, families, modules, self.task.seconds)
        if loaded := loader.load(program, checking.work, job, listener):
            loaded[0].end()


def _extra_seconds(exercise: Exercise) -> float:
    """A project gets more time, and so does an exercise whose model answer has raised its steps."""
    if exercise.requirements:
        return PROJECT_SECONDS
    if exercise.step_limit == exercise.steps:
        return 0
    return len(exercise.probes) * seconds_for(exercise.step_limit) * MARKING_CLOCKS.factor


class _Run(Listener):
    """One file's run, with what both kinds have in common."""

    def __init__(self, marker: Marker, sheet: Sheet) -> None:
        super().__init__()
        self.marker, self.sheet = marker, sheet
        self.provisional: dict[str, Mark] = {}  # Passes that the hidden inputs have yet to confirm.

    def wants(self, name: str) -> bool:
        raise NotImplementedError

    def judged(self, worker: Worker, name: str, place: str, source: str, parameters: Any) -> str:
        raise NotImplementedError

    def extra_seconds(self, step: Step) -> float | None:
        if step.exercise is None:
            return 0
        is_wanted = step.exercise in self.sheet.marks and self.wants(step.exercise)
        return _extra_seconds(self.marker.exercises[step.exercise]) if is_wanted else None

    def hear(self, worker: Worker, message: list[Any], step: Step) -> object:
        judges = self.marker.judges
        match message:
            case ["status", str(name)] if name in self.sheet.marks:
                return PASSED if name in self.provisional else self.sheet.marks[name].status
            case ["offer", str(name), str(place), str(source), bool(is_stub), parameters] if (
                name in judges and name == step.exercise and self.wants(name)
            ):
                if is_stub or _is_as_handed_out(judges[name].exercise, source):
                    return NOT_ATTEMPTED
                return self.judged(worker, name, place, source, parameters)
        raise WorkerError(Ending.CRASHED)

    def leave_unmarked(self, names: Iterable[str], sentence: str) -> None:
        """The kit has failed, so these exercises get no mark at all, and not 0."""
        self.sheet.note(sentence)
        for name in names:
            self.sheet.record(Mark(name, UNMARKED))


class _VisibleRun(_Run):
    """The run that gives the student's feedback. It never sees a hidden input."""

    def note(self, sentence: str) -> None:
        self.sheet.note(sentence)

    def wants(self, name: str) -> bool:
        return not self.sheet.marks[name].passed and name not in self.provisional

    def hear(self, worker: Worker, message: list[Any], step: Step) -> object:
        match message:
            case ["mark", fields, str(source)] if (mark := read_mark(fields)) is not None:
                # Only the marker gives points for a teacher's exercise.
                is_teachers = mark.exercise in self.marker.judges
                is_claim = mark.passed or mark.share > 0
                if mark.exercise in self.sheet.marks and not (is_teachers and is_claim):
                    self._record(mark, source)
                    return None
        return super().hear(worker, message, step)

    def judged(self, worker: Worker, name: str, place: str, source: str, parameters: Any) -> str:
        judge = self.marker.judges[name]
        mark = mark_from(judge.result(worker, parameters, with_hidden=False), place)
        if mark.passed and judge.exercise.hidden_inputs:
            self.provisional[name] = self._with_source(mark, source)
        else:
            self._record(mark, source)
        return mark.status

    def _with_source(self, mark: Mark, source: str) -> Mark:
        is_model = _is_model(self.marker.exercises[mark.exercise], source)
        return replace(mark, source=source, is_model=is_model)

    def _record(self, mark: Mark, source: str) -> None:
        if mark.status != NOT_ATTEMPTED:
            self.sheet.record(self._with_source(mark, source))

    def lose(self, step: Step, error: WorkerError) -> None:
        name = step.exercise if step.exercise in self.sheet.marks else None
        if error.ending is Ending.KIT_FAILED:
            return self.leave_unmarked([name] if name else self.sheet.marks, f"{step} {error}.")
        self.note(f"{step} {error}.")
        if name:
            message = f"This answer {error}, so its check was stopped."
            self.sheet.record(mark_from(Result(name, FAILED, message, str(error)), step.place))
        return None


class _HiddenRun(_Run):
    """The run in which answers meet the hidden inputs. What it says is for the teacher alone."""

    def __init__(self, marker: Marker, sheet: Sheet, provisional: dict[str, Mark]) -> None:
        super().__init__(marker, sheet)
        self._waiting, self._failures = provisional, dict[str, Result]()

    def wants(self, name: str) -> bool:
        return name in self._waiting

    def hear(self, worker: Worker, message: list[Any], step: Step) -> object:
        return None if message[0] == "mark" else super().hear(worker, message, step)

    def judged(self, worker: Worker, name: str, place: str, source: str, parameters: Any) -> str:
        if result := self.marker.judges[name].result(worker, parameters, with_hidden=True):
            self.sheet.record(self._waiting.pop(name))
            self.is_satisfied = not self._waiting
        else:
            self._failures[name] = replace(result, findings=(), footer="")
        return result.status

    def lose(self, step: Step, error: WorkerError) -> None:
        names = [step.exercise] if step.exercise in self._waiting else list(self._waiting)
        if error.ending is Ending.KIT_FAILED:  # Its details may hold a hidden input.
            self.leave_unmarked(map(str, names), f"A hidden input {error.ending.value}.")
            print(f"{self.sheet.name}: {step} {error}.", file=sys.stderr)
        elif step.exercise in self._waiting:
            self._failures[step.exercise] = Result(step.exercise, FAILED, f"It {error}.")

    def settle(self) -> None:
        """Record those that no hidden run has confirmed."""
        for name, mark in self._waiting.items():
            unseen = Result(name, FAILED, "It could not be tried on the hidden inputs.")
            detail = self._failures.get(name, unseen)
            shown = mark_from(Result(name, FAILED, HIDDEN), mark.place)
            shown = replace(shown, source=mark.source)
            self.sheet.record(replace(shown, hidden_html=detail.html, hidden_text=repr(detail)))


def _is_model(exercise: Exercise, source: str) -> bool:
    """Whether it is the model answer word for word. Comments and layout make no difference."""
    mine = parse_cell(source).body[:1]
    return bool(mine) and same_code(mine[0], _last_statement(exercise.source))


@cache
def _last_statement(source: str) -> ast.stmt:
    return parse_cell(source).body[-1]


def _is_as_handed_out(exercise: Exercise, source: str) -> bool:
    return any(map(exercise.is_starter, parse_cell(source).body[:1]))
