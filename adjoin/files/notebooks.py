"""Jupyter notebooks as data: reading and writing them, and the Python in their cells.

A notebook is a dictionary, as in its JSON file. IPython itself translates a cell's magics.
"""

import ast
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any
from warnings import catch_warnings

from adjoin.files.reading import decode_text

Notebook = dict[str, Any]
Cell = dict[str, Any]
Definition = ast.FunctionDef | ast.ClassDef

#: The cell magics that run the rest of their cell as Python, among the notebook's own names.
PYTHON_CELL_MAGICS = ("time", "capture", "prun")


def read_notebook(path: Path) -> Notebook:
    """Read a notebook file. Every cell is given a `cell_type`, a `source` and `metadata`."""
    try:
        notebook: Notebook = json.loads(decode_text(path.read_bytes()), strict=False)
        if "cells" not in notebook:  # Format 3, which Jupyter still opens.
            notebook["cells"] = notebook.pop("worksheets")[0]["cells"]
        notebook.setdefault("metadata", {})
        for cell in notebook["cells"]:
            cell["source"] = cell.get("source") or cell.pop("input", "")
            source_of(cell), cell["cell_type"], cell.setdefault("metadata", {})
            if cell["cell_type"] == "code":
                cell.setdefault("outputs", [])
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError(
            f"{path} is not a notebook, or is damaged ({error}). Save it again in JupyterLab."
        ) from None
    return notebook


def as_bytes(notebook: Notebook) -> bytes:
    """Return the content of a notebook's file, laid out as Jupyter saves it."""
    import nbformat  # A browser kernel has no nbformat, and writes no notebook.

    text = nbformat.v4.writes(nbformat.from_dict(notebook))  # type: ignore[no-untyped-call]
    return f"{text}\n".encode()


def python_version(notebook: Notebook) -> tuple[int, ...]:
    """Return the version of Python that last ran the notebook, such as (3, 12), or else ()."""
    match notebook["metadata"]:
        case {"language_info": {"version": str(version)}}:
            return tuple(map(int, re.findall(r"\d{1,3}", version)[:2]))
    return ()


def source_of(cell: Mapping[str, Any]) -> str:
    """Return a cell's text, which the file may store as one string or as a list of lines."""
    return "".join(cell["source"])


def has_tag(cell: Mapping[str, Any], tag: str) -> bool:
    return tag in cell["metadata"].get("tags", ())


def clear_outputs(cell: Cell) -> None:
    """Remove a code cell's output."""
    if cell["cell_type"] == "code":
        cell |= {"outputs": [], "execution_count": None}


def new_cell(notebook: Notebook, kind: str, identity: str, source: str) -> Cell:
    """Make a cell of this kind for the notebook. It has an id if the notebook's format does."""
    cell = {"cell_type": kind, "metadata": {}, "source": source}
    clear_outputs(cell)
    return cell | {"id": identity} if notebook.get("nbformat_minor", 0) >= 5 else cell


def parse_cell(source: str) -> ast.Module:
    """Parse a cell as IPython would, keeping its line numbers. Bad syntax gives an empty module.

    >>> ast.unparse(parse_cell("%%time\\nfiles = !ls"))
    "files = get_ipython().getoutput('ls')"
    """
    return (_read_cell(source) or ("", ast.Module([], [])))[1]


def as_python(source: str) -> str | None:
    """Translate a cell's magics into plain Python. Return None if the cell cannot be parsed."""
    return read[0] if (read := _read_cell(source)) else None


def _read_cell(source: str) -> tuple[str, ast.Module] | None:
    with catch_warnings(action="ignore"):
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            return source, ast.parse(source)
        with suppress(Exception):  # IPython's tokenizer has errors of its own for broken code.
            return (python := _translated(source)), ast.parse(python)
    return None


def _translated(source: str) -> str:
    from IPython.core.inputtransformer2 import TransformerManager

    source = re.sub(rf"\A(\s*)%%({'|'.join(PYTHON_CELL_MAGICS)})\b.*", r"\1", source)
    blank_lines = source[: len(source) - len(source.lstrip())].count("\n")  # IPython drops them.
    translator: Any = TransformerManager
    return "\n" * blank_lines + str(translator().transform_cell(source))


def cell_code(cell: Mapping[str, Any]) -> ast.Module:
    """Return a cell's syntax tree. For a Markdown cell it is empty."""
    return parse_cell(source_of(cell) if cell["cell_type"] == "code" else "")


def notebook_code(notebook: Notebook) -> ast.Module:
    """Return one syntax tree for all of a notebook's code cells."""
    return ast.Module([node for cell in notebook["cells"] for node in cell_code(cell).body], [])


def definitions_in(cell: Mapping[str, Any]) -> list[Definition]:
    """Return a cell's top-level `def` and `class` statements."""
    return [node for node in cell_code(cell).body if isinstance(node, Definition)]


def calls_of(function: str, cell: Cell) -> list[ast.Call]:
    """Return a cell's calls of a named function, such as `check(...)` or `kit.check(...)`."""
    calls = (node for node in ast.walk(cell_code(cell)) if isinstance(node, ast.Call))
    return [node for node in calls if ast.unparse(node.func).rpartition(".")[2] == function]


def names_given_to(function: str, *cells: Cell) -> list[str]:
    """Return the first argument, as text, of each call of a named function in the cells."""
    calls = (_arguments_of(node) for cell in cells for node in calls_of(function, cell))
    return [arguments[0] for arguments in calls if arguments]


def _arguments_of(call: ast.Call) -> list[str]:
    values = [*call.args, *(each.value for each in call.keywords)]
    return [ast.unparse(each).strip("'") for each in values]


def names_checked(cell: Cell) -> list[str]:
    """Return each `name` for which the cell calls `check(name)` or `check(name, "name")`.

    A check of a function under another exercise's name is only a demonstration, and is left out.
    """
    names = [set(_arguments_of(node)) for node in calls_of("check", cell)]
    return [each.pop() for each in names if len(each) == 1]


def exercises_named(cell: Cell) -> list[str]:
    """Return the names of the exercises in a cell's calls of `check` and `hint`."""
    calls = [*calls_of("check", cell), *calls_of("hint", cell)]
    return [arguments[-1] for arguments in map(_arguments_of, calls) if arguments]


def cells_in(path: Path) -> list[Cell]:
    """Return the cells of a notebook file, or [] if the file is missing or damaged."""
    with suppress(OSError, ValueError):
        return list(read_notebook(path)["cells"])
    return []
