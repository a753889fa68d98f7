"""The lessons as data: which cell answers which exercise, and a copy with the answers filled in.

A notebook here is what `json.load` or `nbformat.read` gives. An answer cell is tagged "answer", and
the cell beneath it, `check(name)`, is tagged "check".
"""

import ast
import copy
from collections.abc import Mapping
from typing import Any, TypeVar

from adjoin.course.catalogue import EXERCISES
from adjoin.course.exercise import Exercise

NotebookCell = Mapping[str, Any]
Notebook = TypeVar("Notebook", bound=Mapping[str, Any])


def source_of(cell: NotebookCell) -> str:
    return "".join(cell["source"])


def has_tag(cell: NotebookCell, tag: str) -> bool:
    return tag in cell["metadata"].get("tags", ())


def definition_in(cell: NotebookCell) -> ast.FunctionDef | ast.ClassDef:
    """The stub in an answer cell, which is its last definition."""
    nodes = ast.parse(source_of(cell)).body
    definitions = [node for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)]
    if not definitions:
        raise ValueError(f"This answer cell defines no function: {source_of(cell)!r:.80}")
    return definitions[-1]


def exercise_in(cell: NotebookCell) -> Exercise | None:
    """The exercise that this cell answers, if it is an answer cell."""
    return EXERCISES[definition_in(cell).name] if has_tag(cell, "answer") else None


def with_answers(notebook: Notebook) -> Notebook:
    """A copy in which each stub is replaced by its model answer. Outputs are left as they were."""
    filled = copy.deepcopy(notebook)
    for cell in filled["cells"]:
        if exercise := exercise_in(cell):
            stub, lines = definition_in(cell), source_of(cell).splitlines()
            first = min(node.lineno for node in [stub, *stub.decorator_list])
            cell["source"] = "\n".join(
                [*lines[: first - 1], exercise.source, *lines[stub.end_lineno :]]
            )
    return filled
