"""Explaining a failed check whose cause is in the notebook, such as an overwritten name."""

import ast
import builtins
import inspect
import re
from collections.abc import Callable
from dataclasses import replace
from difflib import SequenceMatcher

from adjoin.course.checker.exercise import Answer, Exercise
from adjoin.course.checker.results import FAILED, NOT_ATTEMPTED, Result
from adjoin.course.courses import Course
from adjoin.course.student.progress import cell_names
from adjoin.running.history import cells_run, overwritten, statements_in
from adjoin.running.source import (
    functions_called_by,
    functions_used_by,
    globals_of,
    globals_read_by,
    is_data,
)
from adjoin.running.syntax import definition_of

OVERWRITTEN = "overwritten name"


def exercise_for(answer: Answer, course: Course) -> Exercise:
    """Return the exercise that has this function's name, or raise an error that says what to do."""
    name = getattr(answer, "__name__", "")
    if exercise := course.exercises.find(name):
        return exercise
    holders = [key for key, thing in cell_names().items() if thing is answer and key[0] != "_"]
    if name.isidentifier() and (name in holders or "<locals>" not in answer.__qualname__):
        try:
            return course.exercises[name]
        except ValueError as error:
            advice = f'To check it under this name, write check({name}, name="the_exercise").'
            raise ValueError(f"{error} {advice}") from None
    what = "A lambda has no name" if name == "<lambda>" else "A wrapped function loses its name"
    meant = next((key for key in holders if course.exercises.find(key)), None)
    example = f'check({next(iter(holders), "function")}, name="{meant or "the_exercise"}")'
    raise ValueError(f"{what}, so say which exercise it answers: {example}.")


def with_notebook_cause(
    result: Result, answer: Answer, check_again: Callable[[], Result], course: Course
) -> Result:
    """Add to a result any mistake in the notebook that explains it, such as a stale function."""
    if result.status == FAILED:
        for function in functions_used_by(answer):
            if cause := _overwritten_name(function, check_again):
                return Result(result.name, FAILED, cause, OVERWRITTEN)
    if warning := _newer_code(answer, course):
        if result.status == NOT_ATTEMPTED:
            return replace(result, message=warning, footer="")
        return replace(result, message=f"{warning}\n\n{result.message}")
    return result


def _overwritten_name(function: Answer, check_again: Callable[[], Result]) -> str | None:
    """Describe the first overwritten name that makes this function fail, or return None."""
    definition, names = definition_of(function), globals_of(function)
    nodes = [*ast.walk(definition)] if definition else []
    called = {ast.unparse(node.func) for node in nodes if isinstance(node, ast.Call)}
    for node in nodes:
        match node:
            case ast.Assign([ast.Name(name)], ast.Constant() | ast.List() | ast.Subscript()) if (
                name in called and hasattr(builtins, name)
            ):
                return (
                    f"`{function.__name__}` has a variable called `{name}`, which hides Python's "
                    f"own `{name}` that it also calls. Give the variable another name."
                )
    for name, value in globals_read_by(function).items():
        lacks = (each.split(".")[1] for each in called if each.startswith(f"{name}."))
        is_misused = name in called or any(not hasattr(value, each) for each in lacks)
        if is_data(value) and is_misused and (cause := overwritten(name, names)):
            return f"Your answer uses `{name}`. {cause}"
        if hasattr(builtins, name) and (cause := overwritten(name, names)):
            del names[name]
            try:
                is_right = check_again()
            finally:
                names[name] = value
            if is_right:
                return f"Your answer is right, but it uses `{name}`. {cause}"
    return None


def _newer_code(answer: Answer, course: Course) -> str | None:
    """Return a warning if a later cell was meant to replace this function, but did not."""
    name, names = getattr(answer, "__name__", ""), cell_names()
    if names.get(name) is not answer or "_ih" not in names:
        return None
    stale = f"This check saw an older `{name}`"
    for cell in reversed(cells_run(names)):
        found = statements_in(cell)
        if any(each.defines(name) or each.assigns(name) or each.import_of(name) for each in found):
            break
        if not found and re.search(rf"(?m)^\s*(def|class) +{name}\b", cell):
            return f"{stale}, as Python could not read the new one. Fix its cell and run it again."
        for node in (each.node for each in found):
            if isinstance(node, ast.FunctionDef | ast.ClassDef) and _is_near_miss(
                node, answer, course
            ):
                return (
                    f"{stale}: since then you have defined `{node.name}`. If that is your answer, "
                    f"call it `{name}`, and run its cell again."
                )
    return None


def _is_near_miss(node: ast.FunctionDef | ast.ClassDef, answer: Answer, course: Course) -> bool:
    """Return whether a definition looks like the answer under a misspelt name."""
    other = cell_names().get(node.name)
    if (
        not callable(other)
        or course.exercises.find(node.name)
        or node.name in functions_called_by(answer)
    ):
        return False
    if answer.__doc__ and ast.get_docstring(node) == inspect.getdoc(answer):
        return True
    similarity = SequenceMatcher(None, node.name.lower(), answer.__name__.lower()).ratio()
    return similarity >= 0.85 and answer.__name__ not in globals_read_by(other)
