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

from adjoin.files.reading import characters

Notebook = dict[str, Any]
Cell = dict[str, Any]
Definition = ast.FunctionDef | ast.ClassDef

#: The cell magics that run the rest of their cell as Python, among the notebook's own names.
PYTHON_CELL_MAGICS = ("time", "capture", "prun")


def read_notebook(path: Path) -> Notebook:
    """The notebook in a file. Every cell has a `cell_type`, a `source` and `metadata`."""
    try:
        notebook: Notebook = json.loads(characters(path.read_bytes()), strict=False)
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
    """The content of the notebook's file."""
    import nbformat  # A browser kernel has no nbformat, and writes no notebook.

    text = nbformat.v4.writes(nbformat.from_dict(notebook))  # type: ignore[no-untyped-call]
    return f"{text}\n".encode()


def python_version(notebook: Notebook) -> tuple[int, ...]:
    """The version of Python in which the notebook was last run, such as (3, 12), or else ()."""
    match notebook["metadata"]:
        case {"language_info": {"version": str(version)}}:
            return tuple(map(int, re.findall(r"\d{1,3}", version)[:2]))
    return ()


def source_of(cell: Mapping[str, Any]) -> str:
    return "".join(cell["source"])


def has_tag(cell: Mapping[str, Any], tag: str) -> bool:
    return tag in cell["metadata"].get("tags", ())


def clear(cell: Cell) -> None:
    """Remove a code cell's output."""
    if cell["cell_type"] == "code":
        cell |= {"outputs": [], "execution_count": None}


def new_cell(notebook: Notebook, kind: str, identity: str, source: str) -> Cell:
    """A cell for this notebook. It has an id if the notebook's format has ids."""
    cell = {"cell_type": kind, "metadata": {}, "source": source}
    clear(cell)
    return cell | {"id": identity} if notebook.get("nbformat_minor", 0) >= 5 else cell


def parse_cell(source: str) -> ast.Module:
    """The source as IPython reads it, with its own line numbers. Empty if it cannot be read.

    >>> ast.unparse(parse_cell("%%time\\nfiles = !ls"))
    "files = get_ipython().getoutput('ls')"
    """
    return (_read_cell(source) or ("", ast.Module([], [])))[1]


def as_python(source: str) -> str | None:
    """A cell's source as plain Python, with any magics as calls. None if it cannot be read."""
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


def code_in(cell: Mapping[str, Any]) -> ast.Module:
    """A cell's Python. It is empty for a text cell."""
    return parse_cell(source_of(cell) if cell["cell_type"] == "code" else "")


def code_of(notebook: Notebook) -> ast.Module:
    """The Python of all the cells."""
    return ast.Module([node for cell in notebook["cells"] for node in code_in(cell).body], [])


def definitions_in(cell: Mapping[str, Any]) -> list[Definition]:
    return [node for node in code_in(cell).body if isinstance(node, Definition)]


def calls_of(function: str, cell: Cell) -> list[ast.Call]:
    """The cell's calls of a function with this name, such as `check(...)` or `kit.check(...)`."""
    calls = (node for node in ast.walk(code_in(cell)) if isinstance(node, ast.Call))
    return [node for node in calls if ast.unparse(node.func).rpartition(".")[2] == function]


def names_given_to(function: str, *cells: Cell) -> list[str]:
    """The first argument, a name or a string, of each call of this function in the cells."""
    calls = (_arguments_of(node) for cell in cells for node in calls_of(function, cell))
    return [arguments[0] for arguments in calls if arguments]


def _arguments_of(call: ast.Call) -> list[str]:
    values = [*call.args, *(each.value for each in call.keywords)]
    return [ast.unparse(each).strip("'") for each in values]


def names_checked(cell: Cell) -> list[str]:
    """The functions that it checks under their own names. Any other check is a demonstration."""
    names = [set(_arguments_of(node)) for node in calls_of("check", cell)]
    return [each.pop() for each in names if len(each) == 1]


def exercises_named(cell: Cell) -> list[str]:
    """The exercises that it checks, with any function, or for which it shows a hint."""
    calls = [*calls_of("check", cell), *calls_of("hint", cell)]
    return [arguments[-1] for arguments in map(_arguments_of, calls) if arguments]


def cells_in(path: Path) -> list[Cell]:
    """The cells of a notebook that a student may have moved or damaged. There are then none."""
    with suppress(OSError, ValueError):
        return list(read_notebook(path)["cells"])
    return []
