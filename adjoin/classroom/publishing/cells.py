"""Preparing a teacher's cells: tagging answers and checks, removing outputs, and finding links."""

import copy
import re
from collections.abc import Container, Iterator, Mapping
from itertools import pairwise
from typing import Any
from urllib.parse import unquote

from adjoin.files.markdown import Markdown
from adjoin.files.notebooks import (
    Cell,
    Notebook,
    calls_of,
    clear_outputs,
    definitions_in,
    has_tag,
    names_checked,
    source_of,
)

CONTINUED = "continued"  # The tag of a cell that was part of the one above in the teacher's file.
WIDGET = "application/vnd.jupyter.widget-view+json"

# What says how to run and show a notebook. Grading tools keep tests and answers in the rest.
_NOTEBOOK_METADATA = ("adjoin", "kernelspec", "language_info", "rise", "toc")
_CELL_METADATA = (
    *("tags", "jupyter", "collapsed", "scrolled", "editable", "deletable", "slideshow"),
    *("format", "raw_mimetype", "cellView"),
)


def tag_exercises(notebook: Notebook) -> None:
    """Tag each first `check(name)` as "check", and the last definition above it as "answer"."""
    checked = {name for cell in notebook["cells"] for name in names_checked(cell)}
    notebook["cells"] = [
        part for cell in notebook["cells"] for part in _split_after_answers(cell, checked)
    ]
    defining: dict[str, Cell] = {}
    for cell in notebook["cells"]:
        defining |= {node.name: cell for node in definitions_in(cell)}
        for name in checked & set(names_checked(cell)) & set(defining):
            checked.remove(name)
            _tag(defining[name], "answer")
            _tag(cell, "check")


def _tag(cell: Cell, tag: str) -> None:
    if not has_tag(cell, tag):
        cell["metadata"].setdefault("tags", []).append(tag)


def _split_after_answers(cell: Cell, answers: set[str]) -> Iterator[Cell]:
    """Split a cell after each answer that is followed by other definitions or by its check."""
    nodes = definitions_in(cell) if names_checked(cell) else definitions_in(cell)[:-1]
    lines = source_of(cell).split("\n")
    ends = [node.end_lineno or 0 for node in nodes if node.name in answers]
    if not (ends := [end for end in ends if "".join(lines[end:]).strip()]):
        yield cell
        return
    for number, (start, end) in enumerate(pairwise([0, *ends, len(lines)])):
        part = copy.deepcopy(cell) | {"source": "\n".join(lines[start:end]).strip("\n")}
        if end < len(lines):
            clear_outputs(part)
        if number:
            _tag(part, CONTINUED)
            part |= {"id": f"{cell['id'][:56]}-{number}"} if "id" in cell else {}
        yield part


def places_of(name: str, notebook: Notebook) -> Iterator[str]:
    """Yield a label for each cell: its number in the teacher's file, from 1, and its first line."""
    number = 0
    for cell in notebook["cells"]:
        number += not has_tag(cell, CONTINUED)
        start = source_of(cell).strip().partition("\n")[0]
        yield f"{name}, cell {number}: {start:.60}"


def forget_teachers_run(notebook: Notebook) -> None:
    """Remove the outputs and metadata that may show an answer or a hidden input.

    Widget outputs are removed too, since they ended with their kernel.
    """
    notebook["metadata"] = _only(_NOTEBOOK_METADATA, notebook["metadata"])
    for cell in notebook["cells"]:
        cell["metadata"] = _only(_CELL_METADATA, cell["metadata"])
        if any(calls_of(each, cell) for each in ("check", "hint", "solution", "trace", "progress")):
            clear_outputs(cell)
        for output in cell.get("outputs", ()):
            output.get("data", {}).pop(WIDGET, None)


def _only(keys: Container[str], metadata: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in metadata.items() if key in keys}


def links_in(cell: Cell) -> Iterator[tuple[str, str]]:
    """Yield the path and the #heading of each link or picture in a cell, except web addresses."""
    for link in Markdown(source_of(cell)).links if cell["cell_type"] == "markdown" else ():
        path, _, heading = link.partition("#")
        if not re.match(r"[\w+.-]+:|//", path):
            yield unquote(path), unquote(heading)
