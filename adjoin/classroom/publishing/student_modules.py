"""A teacher's file as students get it: the visible inputs and their results, and no model answer.

A declared mistake is close to the model answer, so it too is handed out as its results alone.
"""

import ast
import dataclasses
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from adjoin.classroom.publishing.privacy import all_private, reached
from adjoin.classroom.publishing.transcript import CannotWrite, Transcript
from adjoin.course.catalogue import own_exercises_set, own_questions_set
from adjoin.course.checker.calls import Arguments, call, isolated, without_typing
from adjoin.course.checker.exercise import Answer, Exercise, Mistake
from adjoin.course.checker.judging import complaint_about
from adjoin.course.config import Course
from adjoin.course.declarations import teachers
from adjoin.course.questions import Question
from adjoin.course.recordings import replay
from adjoin.running.literals import bracketed

HEADING = '''\
"""Inputs and expected results, for `check`. Keep this file beside your notebooks, as it is."""

'''

#: The options that tell students nothing of how the model answer works.
HANDED_OUT = [
    *("lesson", "family", "hints", "changes_argument", "prints", "judge"),
    *("requirements", "needs", "picture", "steps"),
]


def students_files(course: Course, notebooks: Mapping[str, ast.Module]) -> dict[Path, bytes]:
    """Each of the course's Python files that these notebooks need, by the teacher's own path.

    It has the exercises and questions that the lessons set, and what the notebooks import from it.
    """
    exercises, questions = own_exercises_set(course), own_questions_set(course)
    imported = [
        (name, vars(sys.modules[path.stem]).get(name))
        for path in course.exercise_files
        for code in notebooks.values()
        for name in taken_from(path.stem, code)
    ]
    definitions = [node for code in notebooks.values() for node in code.body]
    needed = {each for code in notebooks.values() for each in modules_imported(code)}
    files = {}
    with isolated():
        withheld = all_private(exercises, questions, imported)
        for path in course.exercise_files:
            shelf = teachers("exercise").get(path.stem, {}).values()
            own = [each for each in shelf if each in exercises]
            transcript = Transcript([each.name for each in own], withheld)
            _write_imported(path, notebooks, transcript)
            for exercise in own:
                with _blaming(f"The exercise {exercise.name}"):
                    _write_exercise(exercise, definitions, transcript)
            for question in teachers("question").get(path.stem, {}).values():
                if question in questions:
                    _write_question(question, transcript)
            if transcript.text or path.stem in needed:
                files[path] = f"{HEADING}{transcript.text}\n".encode()
    return files


def _write_imported(
    path: Path, notebooks: Mapping[str, ast.Module], transcript: Transcript
) -> None:
    names = vars(sys.modules[path.stem])
    for notebook, code in notebooks.items():
        for name in taken_from(path.stem, code):
            with _blaming(f"{notebook}, which takes {name} from {path.name},"):
                if name in transcript.given:
                    raise CannotWrite("would need the model answer. Put the code in the notebook.")
                if name in names:
                    transcript.define(name, names[name])


def _write_question(question: Question, transcript: Transcript) -> None:
    with _blaming(f"The question {question.name}"):
        options = _chosen(question, [field.name for field in dataclasses.fields(question)][2:])
        call = transcript.call(Question, question.name, question.prompt, **options)
        transcript.statements.append(call)


@contextmanager
def _blaming(subject: str) -> Iterator[None]:
    try:
        yield
    except CannotWrite as error:
        raise ValueError(f"The students' edition cannot be made. {subject} {error}") from None


def modules_imported(code: ast.Module) -> list[str]:
    nodes = list(ast.walk(code))
    names = [each.name for node in nodes if isinstance(node, ast.Import) for each in node.names]
    return names + [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]


def taken_from(module: str, code: ast.Module) -> Iterator[str]:
    """The names that this code imports from the module, or reads as its attributes."""
    nodes = list(ast.walk(code))
    imports = [each for node in nodes if isinstance(node, ast.Import) for each in node.names]
    aliases = {each.asname or each.name for each in imports if each.name == module}
    for node in nodes:
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) in aliases:
            yield node.attr
        elif isinstance(node, ast.ImportFrom) and node.module == module:
            for each in node.names:
                yield from sorted(_unbound(code)) if each.name == "*" else [each.name]


def bound_in(code: ast.Module) -> set[str]:
    """The names to which this code gives a value anywhere, other than by importing them."""
    nodes = list(ast.walk(code))
    return {
        *(node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)),
        *(node.arg for node in nodes if isinstance(node, ast.arg)),
        *(node.id for node in nodes if isinstance(node, ast.Name) and type(node.ctx) is ast.Store),
    }


def _unbound(code: ast.Module) -> set[str]:
    return {node.id for node in ast.walk(code) if isinstance(node, ast.Name)} - bound_in(code)


def _chosen(item: Any, options: Iterable[str]) -> dict[str, Any]:
    """Those of these fields that do not have their default values."""
    defaults = {field.name: field.default for field in dataclasses.fields(item)}
    values = {option: getattr(item, option) for option in options}
    return {key: value for key, value in values.items() if value not in (defaults[key], {})}


def _write_exercise(
    exercise: Exercise, statements: Iterable[ast.stmt], transcript: Transcript
) -> None:
    """`statements` are those of the notebooks, among which a bug hunt's starter stands."""
    name, probes = exercise.name, [] if exercise.requirements else exercise.visible_probes
    inputs = transcript.define(f"inputs_of_{name}", probes)

    def replayed(results: list[dict[str, Any]]) -> str:
        parts = [repr(name), repr(exercise.parameters), inputs, transcript.literal(results)]
        return bracketed(f"{transcript.literal(replay)}(", parts, ")")

    def results_of(answer: Answer) -> list[dict[str, Any]]:
        return [_result(exercise, answer, probe, seed) for seed, probe in enumerate(probes)]

    right = results_of(exercise.reference)
    for probe, result in zip(probes, right, strict=True):
        if not exercise.private and ("raises" in result or "stops" in result):
            raise CannotWrite(f"has a model answer that fails on its own input {probe!r:.200}.")
    try:
        transcript.statements.append(f"{name} = {replayed(right)}")
    except CannotWrite:  # A judge can do without results, such as functions that the model makes.
        judged_with = [value for _, value in reached([("", exercise.judge)])]
        if not exercise.judge or any(each is exercise.reference for each in judged_with):
            raise
        stand_in = transcript.call(replay, name, exercise.parameters, [], [])
        transcript.statements.append(f"{name} = {stand_in}")

    mistakes = []
    for mistake in exercise.mistakes:
        with suppress(CannotWrite):  # The answer then fails all the same, with no name for it.
            faulty = [results_of(exercise.build(version)) for version in mistake.versions]
            if versions := [replayed(results) for results in faulty if results != right]:
                fits = [f"fits={transcript.literal(mistake.fits)}"] if mistake.fits else []
                parts = [repr(mistake.name), repr(mistake.message), *versions, *fits]
                mistakes.append(bracketed(f"{transcript.literal(Mistake)}(", parts, ")"))

    chosen = _chosen(exercise, HANDED_OUT) | {"private": True}
    chosen |= {"steps": exercise.step_limit} if exercise.step_limit != exercise.steps else {}
    if exercise.changeable and not exercise.changes_argument:
        chosen["may_change"] = exercise.changeable
    for node in statements:
        if getattr(node, "name", None) == name and exercise.is_starter(node):
            chosen["starter"] = ast.unparse(node)
    options = {key: transcript.literal(value) for key, value in chosen.items()}
    options |= {"inputs": inputs} if probes else {}
    options |= {"mistakes": bracketed("[", mistakes, "]")} if mistakes else {}
    parts = [name, *(f"{key}={value}" for key, value in options.items())]
    transcript.statements.append(bracketed(f"{transcript.literal(Exercise)}(", parts, ")"))


def _result(exercise: Exercise, answer: Answer, probe: Arguments, seed: int) -> dict[str, Any]:
    """What a call does, in the form that `replay` reads."""
    lines, asks, shown = iter(without_typing(probe)[1]), [], 0

    def keyboard(screen: str) -> str | None:
        nonlocal shown
        if (line := next(lines, None)) is not None:
            asks.append((screen[shown:], line))
            shown = len(screen) + len(line) + 1
        return line

    got = call(answer, probe, exercise.step_limit, seed=seed, keyboard=keyboard)
    if got.is_random and not exercise.judge:
        raise CannotWrite("draws random numbers, so no result can be expected. Give it a judge.")

    def is_judged(**otherwise: Any) -> bool:
        """Whether the judge's verdict depends on what this takes away."""
        is_possible = exercise.judge and (got.printed or got.changed)
        calls = [got, dataclasses.replace(got, **otherwise)] if is_possible else []
        return len({complaint_about(exercise, probe, each) is None for each in calls}) > 1

    # What an answer prints or changes along the way may show how it works.
    printed = got.printed[shown:] if exercise.prints or is_judged(printed="") else ""
    is_task = exercise.changes_argument or is_judged(after=got.arguments, changed=False)
    is_left = got.changed and (is_task or exercise.forbids_change_in(got))
    done = {"asks": asks, "prints": printed, "leaves": is_left and got.after}
    result = {key: value for key, value in done.items() if value}
    if got.stopped:
        return {"stops": got.stopped}
    if got.error:
        return result | {"raises": (type(got.error).__name__, *got.error.args)}
    return result | {"returns": got.value}
