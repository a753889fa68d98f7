"""Marking one submission. This runs the student's code, so it belongs in a process of its own."""

import ast
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from adjoin.classroom.borrowing import Loan, is_model_answer, loan_in
from adjoin.classroom.cells import Broken, Program, read_program
from adjoin.classroom.marks import KITS_OWN, Mark
from adjoin.classroom.replay import Found, Replay
from adjoin.classroom.submissions import code_kind, copy_to, files_in, readable
from adjoin.course.cards import Exhibit
from adjoin.course.checking import check
from adjoin.course.errors import explain
from adjoin.course.exercise import Exercise
from adjoin.course.results import FAILED, Result
from adjoin.files import kit_folder


class Listener(Protocol):
    """Whoever watches the marking, and hears of each finding as soon as it is made."""

    def may_start(self, key: str, place: str, exercise: str | None = None) -> bool:
        """Announce a step. False means that it brought an earlier attempt down."""

    def note(self, sentence: str) -> None: ...

    def mark(self, mark: Mark) -> None: ...


def mark_submission(
    submission: Path, scratch: Path, exercises: Mapping[str, Exercise], listener: Listener
) -> None:
    """Mark each of its files in turn. An exercise is done with once any file passes it."""
    remaining = dict(exercises)
    other_lessons = {path.name for path in kit_folder("notebooks").glob("*.ipynb")}
    other_lessons -= {f"{exercise.lesson}.ipynb" for exercise in exercises.values()}
    for program in _programs(submission, scratch, listener):
        if not remaining or not listener.may_start(program.name, program.name):
            continue
        replay = Replay(program, exercises)
        if program.path.name in other_lessons and not replay.has_attempts:
            continue
        with replay.surroundings():
            replay.run(listener.may_start)
            for broken in program.broken:
                listener.note(f"{broken.place} has a syntax error: {broken.error.msg}.")
            for sentence in replay.notes:
                listener.note(sentence)
            for exercise in list(remaining.values()):
                if mark := _mark(exercise, replay, listener):
                    listener.mark(mark)
                    if mark.points:
                        del remaining[exercise.name]


def _programs(submission: Path, scratch: Path, listener: Listener) -> Iterator[Program]:
    """The code of each file, read from a copy. The kit's own names come before "... copy"."""
    if not listener.may_start("/", "This submission"):
        return
    notes = copy_to(scratch, submission)
    files = sorted(filter(code_kind, files_in(scratch)), key=lambda path: path.with_suffix(""))
    if not files and not notes:
        verb = "holds no" if submission.is_dir() or submission.suffix == ".zip" else "is not a"
        notes = [f"{readable(submission.name)} {verb} notebook or Python file."]
    for sentence in notes:
        listener.note(sentence)
    for path in files:
        name = readable(path.relative_to(scratch).as_posix())
        try:
            if listener.may_start(name, name):
                program = read_program(path, name)
                if not _is_teachers(program):
                    yield program
        except (OSError, ValueError) as error:
            listener.note(str(error))


def _is_teachers(program: Program) -> bool:
    """Whether it declares exercises. Such a file was handed out, model answers and all."""
    nodes = [node for each in program.statements for node in ast.walk(each.node)]
    names = [ast.unparse(node) for node in nodes if isinstance(node, ast.Name | ast.Attribute)]
    declares = any(name.rpartition(".")[2] == "Exercise" for name in names)
    return declares and code_kind(program.path) == "py"


def _mark(exercise: Exercise, replay: Replay, listener: Listener) -> Mark | None:
    """The mark that this file earns, or None if it has nothing to say about the exercise."""
    name, found = exercise.name, replay.found.get(exercise.name)
    if found is None:
        return _mark_unusable(name, replay)
    place = found.statement.place
    if not listener.may_start(f"{replay.program.name} check {name}", place, name):
        return None
    try:
        result = _check(exercise, found, replay)
        loan = loan_in(exercise, found.answer) if result or not found.is_own else None
    except BaseException as error:  # An answer can raise anything, even KeyboardInterrupt.
        result, loan = Result(name, FAILED, f"The check could not finish. {explain(error)}"), None
    if "`MemoryError" in result.message:
        listener.note(f"{name} in {place} ran out of memory.")
    elif result.mistake == "endless loop":
        listener.note(f"{name} in {place} hangs in an endless loop.")
    if loan and loan.is_all:
        return mark_from(_refusal(name, loan), place)
    is_model = is_model_answer(exercise, found.statement.node)
    borrows = loan.name if loan else None
    return replace(mark_from(result, place), is_model=is_model, borrows=borrows)


def _check(exercise: Exercise, found: Found, replay: Replay) -> Result:
    """Check the answer after the whole file has run, and failing that, just after its own cell.

    The first allows for a helper further down. The second is where the student's own check stands,
    before a later cell could say `max = 3`.
    """
    result = check(found.answer, exercise.name)
    then, now = found.globals_then or {}, dict(replay.globals)
    if result or all(then.get(name) is now.get(name) for name in replay.names_needed):
        return result
    try:
        replay.globals.clear()
        replay.globals.update(then)
        return check(found.answer, exercise.name) or result
    finally:
        replay.globals.update(now)


def _refusal(name: str, loan: Loan) -> Result:
    message = f"The kit's own `{loan.name}` does the work here. The task is to write it yourself."
    return Result(name, FAILED, message, KITS_OWN)


def _mark_unusable(name: str, replay: Replay) -> Mark | None:
    """Feedback on an answer that was written, but that never became a function."""
    if name in replay.failures:
        return mark_from(Result(name, FAILED, replay.failures[name]), replay.program.name)
    for broken in reversed(replay.program.broken):
        if re.search(rf"(?m)^\s*(def|class) +{name}\b", broken.source):
            return mark_from(_syntax_error(name, broken), broken.place)
    return None


def _syntax_error(name: str, broken: Broken) -> Result:
    error = broken.error
    message = f"Python cannot read this answer. It says `{error.msg}`."
    line = (error.text or "").rstrip()[:200]
    exhibits = [Exhibit(f"Line {error.lineno}", line, is_code=True)] if line else []
    return Result(name, FAILED, message, "syntax error", exhibits)


def mark_from(result: Result, place: str) -> Mark:
    html = "" if result else result.html
    return Mark(result.name, result.status, result.mistake, html, place)
