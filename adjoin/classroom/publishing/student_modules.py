"""Rewriting a teacher's Python file for students, with results in place of model answers.

The new file has the visible inputs and their results. The code of a declared mistake is close to
the model answer, so that too is replaced by its results.
"""

import ast
import dataclasses
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from adjoin.classroom.publishing.privacy import Withheld, all_private, reachable, writer_without
from adjoin.course.checker.calls import Arguments, call, isolated, without_typing
from adjoin.course.checker.exercise import Answer, Exercise, Mistake
from adjoin.course.checker.judging import complaint_about
from adjoin.course.courses import Course
from adjoin.course.questions import Question, QuestionGenerator
from adjoin.course.recordings import replay
from adjoin.running.literals import CannotWrite, bracketed
from adjoin.running.module_writer import ModuleWriter, plain_definition
from adjoin.running.syntax import modules_imported, names_taken_from

HEADING = '''\
"""Inputs and expected results, for `check`. Keep this file beside your notebooks, as it is."""

'''

#: The options that tell students nothing of how the model answer works.
PUBLIC_OPTIONS = [
    *("lesson", "family", "hints", "changes_argument", "prints", "judge"),
    *("requirements", "needs", "picture", "steps"),
]


def student_modules(course: Course, notebooks: Mapping[str, ast.Module]) -> dict[Path, bytes]:
    """Return the students' version of each Python file that the notebooks need, by its own path.

    It has the assigned exercises, questions and generators, and whatever the notebooks import.
    """
    exercises, questions = course.assigned_exercises(), course.assigned_questions()
    generators = course.assigned_generators()
    imported = [
        (name, vars(sys.modules[path.stem]).get(name))
        for path in course.exercise_files
        for code in notebooks.values()
        for name in names_taken_from(path.stem, code)
    ]
    definitions = [node for code in notebooks.values() for node in code.body]
    needed = {each for code in notebooks.values() for each in modules_imported(code)}
    files = {}
    with isolated():
        withheld = all_private(exercises, [*questions, *generators], imported)
        for path in course.exercise_files:
            own = [each for each in course.exercises.in_file(path) if each in exercises]
            writer = writer_without(withheld, [each.name for each in own])
            _write_imported(path, notebooks, writer)
            for exercise in own:
                with _name_errors_after(f"The exercise {exercise.name}"):
                    _write_exercise(exercise, definitions, writer)
            for question in course.questions.in_file(path):
                if question in questions:
                    _write_question(question, writer)
            for generator in course.generators.in_file(path):
                if generator in generators:
                    _write_generator(generator, writer, withheld)
            if writer.text or path.stem in needed:
                files[path] = f"{HEADING}{writer.text}\n".encode()
    return files


def _write_imported(path: Path, notebooks: Mapping[str, ast.Module], writer: ModuleWriter) -> None:
    names = vars(sys.modules[path.stem])
    for notebook, code in notebooks.items():
        for name in names_taken_from(path.stem, code):
            with _name_errors_after(f"{notebook}, which takes {name} from {path.name},"):
                if name in writer.given:
                    raise CannotWrite("would need the model answer. Put the code in the notebook.")
                if name in names:
                    writer.define(name, names[name])


def _write_question(question: Question, writer: ModuleWriter) -> None:
    with _name_errors_after(f"The question {question.name}"):
        options = _non_default_options(
            question, [field.name for field in dataclasses.fields(question)][2:]
        )
        call = writer.call(Question, question.name, question.prompt, **options)
        writer.statements.append(call)


def _write_generator(
    generator: QuestionGenerator, writer: ModuleWriter, withheld: Withheld
) -> None:
    """Write a generator's function. Its decorator goes with it, and declares it."""
    with _name_errors_after(f"The generator {generator.name}, which students get for practice,"):
        if not (plain_definition(generator.make) or "").startswith("@"):
            raise CannotWrite("must be a plain `def`, with @Question.generator(...) above it.")
        # `writer` would accept an exercise's name, but its recorded results cover no new input.
        writer_without(withheld).define(generator.name, generator.make)
        writer.define(generator.name, generator.make)


@contextmanager
def _name_errors_after(subject: str) -> Iterator[None]:
    """Turn `CannotWrite` into a `ValueError` whose message starts with this subject."""
    try:
        yield
    except CannotWrite as error:
        raise ValueError(f"The students' edition cannot be made. {subject} {error}") from None


def _non_default_options(item: Any, options: Iterable[str]) -> dict[str, Any]:
    """Return those of the named fields of a dataclass that do not have their default values."""
    defaults = {field.name: field.default for field in dataclasses.fields(item)}
    values = {option: getattr(item, option) for option in options}
    return {key: value for key, value in values.items() if value not in (defaults[key], {})}


def _write_exercise(
    exercise: Exercise, statements: Iterable[ast.stmt], writer: ModuleWriter
) -> None:
    """Write an exercise. `statements` are the notebooks', which may hold its starter."""
    name, visible = exercise.name, [] if exercise.requirements else exercise.visible_inputs
    inputs = writer.define(f"inputs_of_{name}", visible)

    def replayed(results: list[dict[str, Any]]) -> str:
        parts = [repr(name), repr(exercise.parameters), inputs, writer.literal(results)]
        return bracketed(f"{writer.literal(replay)}(", parts, ")")

    def results_of(answer: Answer) -> list[dict[str, Any]]:
        return [
            _result(exercise, answer, arguments, seed) for seed, arguments in enumerate(visible)
        ]

    right = results_of(exercise.reference)
    for arguments, result in zip(visible, right, strict=True):
        if not exercise.private and ("raises" in result or "stops" in result):
            raise CannotWrite(f"has a model answer that fails on its own input {arguments!r:.200}.")
    try:
        writer.statements.append(f"{name} = {replayed(right)}")
    except CannotWrite:  # A judge can do without results, such as functions that the model makes.
        judged_with = [value for _, value in reachable([("", exercise.judge)])]
        if not exercise.judge or any(each is exercise.reference for each in judged_with):
            raise
        empty_replay = writer.call(replay, name, exercise.parameters, [], [])
        writer.statements.append(f"{name} = {empty_replay}")

    mistakes = []
    for mistake in exercise.mistakes:
        with suppress(CannotWrite):  # The answer then fails all the same, with no name for it.
            faulty = [results_of(exercise.build(version)) for version in mistake.versions]
            if versions := [replayed(results) for results in faulty if results != right]:
                fits = [f"fits={writer.literal(mistake.fits)}"] if mistake.fits else []
                cause = [f"cause={mistake.cause!r}"] if mistake.cause else []
                parts = [repr(mistake.name), repr(mistake.message), *versions, *fits, *cause]
                mistakes.append(bracketed(f"{writer.literal(Mistake)}(", parts, ")"))

    chosen = _non_default_options(exercise, PUBLIC_OPTIONS) | {"private": True}
    chosen |= {"steps": exercise.step_limit} if exercise.step_limit != exercise.steps else {}
    if exercise.changeable_positions and not exercise.changes_argument:
        chosen["may_change"] = exercise.changeable_positions
    for node in statements:
        if getattr(node, "name", None) == name and exercise.is_starter(node):
            chosen["starter"] = ast.unparse(node)
    options = {key: writer.literal(value) for key, value in chosen.items()}
    options |= {"inputs": inputs} if visible else {}
    options |= {"mistakes": bracketed("[", mistakes, "]")} if mistakes else {}
    parts = [name, *(f"{key}={value}" for key, value in options.items())]
    writer.statements.append(bracketed(f"{writer.literal(Exercise)}(", parts, ")"))


def _result(exercise: Exercise, answer: Answer, arguments: Arguments, seed: int) -> dict[str, Any]:
    """Call an answer, and return what it did in the form that `replay` reads."""
    lines, asks, shown = iter(without_typing(arguments)[1]), [], 0

    def keyboard(screen: str) -> str | None:
        nonlocal shown
        if (line := next(lines, None)) is not None:
            asks.append((screen[shown:], line))
            shown = len(screen) + len(line) + 1
        return line

    got = call(answer, arguments, exercise.step_limit, seed=seed, keyboard=keyboard)
    if got.is_random and not exercise.judge:
        raise CannotWrite("draws random numbers, so no result can be expected. Give it a judge.")

    def affects_verdict(**otherwise: Any) -> bool:
        """Return whether the judge's verdict changes if these fields of the call are replaced."""
        is_possible = exercise.judge and (got.printed or got.changed)
        calls = [got, dataclasses.replace(got, **otherwise)] if is_possible else []
        return len({complaint_about(exercise, arguments, each) is None for each in calls}) > 1

    # What an answer prints or changes along the way may show how it works.
    printed = got.printed[shown:] if exercise.prints or affects_verdict(printed="") else ""
    is_task = exercise.changes_argument or affects_verdict(after=got.arguments, changed=False)
    records_arguments = got.changed and (is_task or exercise.forbids_change_in(got))
    done = {"asks": asks, "prints": printed, "leaves": records_arguments and got.after}
    result = {key: value for key, value in done.items() if value}
    if got.stopped:
        return {"stops": got.stopped}
    if got.error:
        return result | {"raises": (type(got.error).__name__, *got.error.args)}
    return result | {"returns": got.value}
