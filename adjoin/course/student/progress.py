"""Remembering which exercises have passed and which questions are answered, between sessions.

A pass belongs to the code that earned it. Its record holds a fingerprint (a hash) of each function
that the check ran. It counts only while the kernel and the saved notebook have no other version.
"""

import ast
import inspect
import json
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from adjoin.course.checker import stubs
from adjoin.course.checker.exercise import Answer, Exercise
from adjoin.course.checker.results import FAILED, NOT_ATTEMPTED, PASSED
from adjoin.course.questions import Question, QuestionGenerator
from adjoin.files.notebooks import cells_in, definitions_in
from adjoin.files.records import read_record, records_enabled, write_record
from adjoin.running.source import functions_called_by, is_own_function
from adjoin.running.syntax import body_lines

REWRITTEN = "rewritten"  # The exercise passed, but its code has changed since.

Item = Exercise | Question | QuestionGenerator


class Record(NamedTuple):
    """The last check of an exercise, with fingerprints of its code, or the reply to a question.

    For a kind of question in practice, `streak` counts the right replies since the last wrong one.
    """

    status: str = NOT_ATTEMPTED
    time: float = 0
    code: Mapping[str, str] = {}
    reply: Any = None
    streak: int = 0


class Progress:
    """The progress records of one folder. If files cannot be written, they stay in memory."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.is_saving = True
        self._in_memory: dict[str, Record] = {}
        self._lessons_checked: set[str] = set()

    def of(self, item: Item) -> Record:
        """Return the latest record for an exercise, a question or a kind of question."""
        name = _file_of(item)
        records = [
            self._in_memory.get(name, Record()),
            _parse_record(read_record(name, self.folder)),
        ]
        return max(records, key=lambda record: record.time)

    def _save(self, item: Item, status: str, **fields: Any) -> None:
        # Later than the record that it replaces, even if that came from a clock that was ahead.
        moment = max(time.time(), self.of(item).time + 0.001)
        record = self._in_memory[_file_of(item)] = Record(status, moment, **fields)
        saved = write_record(_file_of(item), json.dumps(record._asdict()).encode(), self.folder)
        self.is_saving = saved or not records_enabled(self.folder)

    def note_check(self, exercise: Exercise, answer: Answer, status: str) -> None:
        """Record a check. An unattempted exercise gets no record unless it already has one."""
        self._lessons_checked.add(exercise.lesson)
        if status != NOT_ATTEMPTED or self.of(exercise).status != NOT_ATTEMPTED:
            self._save(exercise, status, code=_fingerprints_of_answer(answer))

    def note_reply(self, question: Question, reply: Any) -> None:
        """Record a reply. A wrong reply does not replace an earlier right one."""
        if question.is_right(reply) or not question.is_right(self.reply_to(question)):
            self._save(question, PASSED if question.is_right(reply) else FAILED, reply=reply)

    def note_practice(self, generator: QuestionGenerator, is_right: bool) -> None:
        streak = self.of(generator).streak + 1 if is_right else 0
        self._save(generator, PASSED if is_right else FAILED, streak=streak)

    def reply_to(self, question: Question) -> Any:
        """Return the recorded reply, or None if the question has none or no longer offers it."""
        reply = self.of(question).reply
        reply = tuple(reply) if isinstance(reply, list) else reply
        return reply if question.offers(reply) else None

    def status(self, exercise: Exercise) -> str:
        """Return an exercise's last status, or `REWRITTEN` if its code changed after it passed."""
        record = self.of(exercise)
        if record.status != PASSED:
            return record.status
        versions = [self._saved_since(record.time, exercise.lesson)]
        # Another lesson's kernel may have these names for something else.
        if exercise.lesson in self._lessons_checked or not self._lessons_checked:
            names = {name.partition(".")[0] for name in record.code}
            versions.append(_fingerprints({name: cell_names().get(name) for name in names}))
        changed = (
            now.get(name, then) != then for now in versions for name, then in record.code.items()
        )
        return REWRITTEN if any(changed) else PASSED

    def _saved_since(self, moment: float, lesson: str) -> dict[str, str]:
        """Return the fingerprints in a lesson's notebook, if it was saved after this moment.

        Stubs are skipped, since the student may be working in a copy of the notebook.
        """
        path = self.folder / f"{lesson}.ipynb"
        with suppress(OSError):
            if records_enabled(self.folder) and path.stat().st_mtime > moment:
                nodes = (node for cell in cells_in(path) for node in definitions_in(cell))
                written = (node for node in nodes if not stubs.is_unwritten(node))
                return {name: _digest(part) for node in written for name, part in _parts(node)}
        return {}


_by_folder: dict[Path, Progress] = {}


def progress_here() -> Progress:
    """Return the `Progress` of the working folder."""
    folder = Path()
    with suppress(OSError):  # It may have been deleted.
        folder = Path.cwd()
    return _by_folder.setdefault(folder, Progress(folder))


def cell_names() -> dict[str, Any]:
    """Return the global names that the notebook's cells have defined."""
    return vars(sys.modules["__main__"])


def _file_of(item: Item) -> str:
    if isinstance(item, Exercise):
        return f"exercises/{quote(item.lesson, safe='')}.{item.name}.json"
    folder = "questions" if isinstance(item, Question) else "practice"
    return f"{folder}/{quote(str(item.name), safe='')}.json"


def _parse_record(content: bytes | None) -> Record:
    """Read a stored record. A missing or damaged one counts as not attempted."""
    with suppress(ValueError, TypeError, LookupError, OverflowError, RecursionError):
        fields = json.loads(content or b"")
        if fields["status"] in (PASSED, FAILED) and 0 < fields["time"] < 1e12:
            code = {str(name): str(digest) for name, digest in dict(fields["code"]).items()}
            streak = max(0, int(fields.get("streak", 0)))
            return Record(fields["status"], fields["time"], code, fields["reply"], streak)
    return Record()


def _fingerprints_of_answer(answer: Answer) -> dict[str, str]:
    """Fingerprint an answer from a cell, and each of the student's functions that it calls."""
    name = getattr(answer, "__name__", "")
    if cell_names().get(name) is not answer or answer.__module__ != "__main__":
        return {}
    used = {name: answer}
    for function in _functions(used).values():
        used |= functions_called_by(function)
    return _fingerprints(used)


def _functions(things: Mapping[str, Any]) -> dict[str, Answer]:
    """Select the student's own functions, and add each class's methods as `Class.method`."""
    found = dict(things)
    for name, thing in things.items():
        if inspect.isclass(thing):
            found |= {f"{name}.{key}": method for key, method in vars(thing).items()}
    return {name: thing for name, thing in found.items() if is_own_function(thing)}


def _fingerprints(things: Mapping[str, Any]) -> dict[str, str]:
    found = {}
    for name, function in _functions(things).items():
        with suppress(OSError, TypeError, SyntaxError):  # Python may not have its source.
            source = inspect.getsource(function)
            module = ast.parse(f"if True:\n{source}" if source[0].isspace() else source)
            nodes = (node for node in ast.walk(module) if isinstance(node, ast.FunctionDef))
            found[name] = _digest(next(nodes, module))
    return found


def _parts(node: ast.FunctionDef | ast.ClassDef) -> Iterator[tuple[str, ast.FunctionDef]]:
    if isinstance(node, ast.FunctionDef):
        yield node.name, node
    else:
        methods = (each for each in node.body if isinstance(each, ast.FunctionDef))
        yield from ((f"{node.name}.{method.name}", method) for method in methods)


def _digest(node: ast.FunctionDef | ast.Module) -> str:
    """Hash a function's code. Its comments, docstring and layout make no difference."""
    parts = body_lines(node)
    if isinstance(node, ast.FunctionDef):
        parts += map(ast.unparse, [node.args, *node.decorator_list])
    return sha256(ascii(parts).encode()).hexdigest()[:16]
