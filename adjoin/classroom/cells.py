"""From a notebook or a Python file to the statements in it. Nothing is run here."""

import ast
import codecs
import json
import linecache
import re
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.util import decode_source
from pathlib import Path

from IPython.core.inputtransformer2 import TransformerManager

from adjoin.classroom.submissions import code_kind

_PYTHON_BENEATH = re.compile(r"\A\s*%%(time|capture|prun|(write)?file\b.*\.py)\b.*")
_TIMED_LINE = re.compile(r"(?m)^([ \t]*(?:\w+ = )?)%time +")
_RUN_LINE = re.compile(r"(?m)^([ \t]*)%run +(?:-i +)?(?:\./)?(\w+)(?:\.py)?[ \t]*$")
_BEFORE_A_BLOCK = re.compile(r"(?m)^(?=(?:def|class|import|from|if|for|while|try)\b|\w+ *[=(]|@)")


@dataclass(frozen=True)
class Statement:
    """One top-level statement. `place` is for people, and `filename` finds its source."""

    node: ast.stmt
    place: str
    filename: str


@dataclass(frozen=True)
class Broken:
    """Source that Python cannot read."""

    source: str
    place: str
    error: SyntaxError


@dataclass
class Program:
    """All the code of one file."""

    path: Path
    name: str
    statements: list[Statement] = field(default_factory=list)
    broken: list[Broken] = field(default_factory=list)


def read_program(path: Path, name: str) -> Program:
    """The file's code, or a ValueError that says what the file is instead."""
    content = path.read_bytes()
    if not content.strip() and path.name != "__init__.py":
        raise ValueError(f"{name} is empty.")
    program, text = Program(path, name), _decoded(content)
    cells = _code_cells(text)
    if cells is not None:
        for number, source in cells.items():
            _add_cell(program, source, f"{name}, cell {number}")
    elif code_kind(path) == "py" and "\0" not in text:
        _add_script(program, text)
    else:
        kind = "Python" if code_kind(path) == "py" else "a notebook"
        raise ValueError(f"{name} is not {kind}, or it is damaged.")
    return program


def _decoded(content: bytes) -> str:
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = content.decode("utf-16", errors="replace")
    else:
        try:
            text = decode_source(content)
        except (SyntaxError, UnicodeError, LookupError):
            text = content.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    return re.sub(r"\r\n?", "\n", text)


def _code_cells(text: str) -> dict[int, str] | None:
    """The source of each code cell by its number among all cells. None if this is no notebook."""
    try:
        notebook = json.loads(text, strict=False)
        cells = notebook["cells"] if "cells" in notebook else notebook["worksheets"][0]["cells"]
        return {
            number: "".join(cell.get("source") or cell.get("input") or "")
            for number, cell in enumerate(cells, start=1)
            if cell.get("cell_type") == "code"
        }
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None


def _parsed(source: str, filename: str) -> list[ast.stmt]:
    """Statements as a notebook reads them, magics and all. The source is kept for messages."""
    try:
        try:
            nodes = ast.parse(source).body
        except SyntaxError:
            source = _without_magics(source)
            nodes = ast.parse(source).body
    except (ValueError, RecursionError, MemoryError) as error:
        raise SyntaxError(str(error)) from None
    linecache.cache[filename] = (len(source), None, re.findall(r".*\n", source + "\n"), filename)
    return nodes


def _without_magics(source: str) -> str:
    """Magics that run Python become that Python. The rest become calls of `get_ipython()`."""
    source = _PYTHON_BENEATH.sub("", source)
    source = _RUN_LINE.sub(r"\1from \2 import *", _TIMED_LINE.sub(r"\1", source))
    with suppress(Exception):  # IPython's tokenizer has errors of its own for broken code.
        source = TransformerManager().transform_cell(source)  # type: ignore[no-untyped-call]
    return source


def _add_cell(program: Program, source: str, place: str) -> None:
    try:
        program.statements += [Statement(node, place, place) for node in _parsed(source, place)]
    except SyntaxError as error:
        program.broken.append(Broken(source, place, error))


def _add_script(program: Program, text: str) -> None:
    """A script has no cells, so a syntax error costs the top-level block that holds it."""
    lines, filename = text.split("\n"), f"{program.name} "  # No file has this name.
    while True:
        try:
            nodes = _parsed("\n".join(lines), filename)
            break
        except SyntaxError as error:
            block = _block_to_blame(lines, error)
            place = f"{program.name}, line {error.lineno or 1}"
            program.broken.append(Broken("\n".join(lines[block]), place, error))
            lines[block] = ["#"] * len(lines[block])
    program.statements += [
        Statement(node, f"{program.name}, line {node.lineno}", filename) for node in nodes
    ]


def _block_to_blame(lines: list[str], error: SyntaxError) -> slice:
    """The lines of the block in which the error lies. It always holds some code."""
    starts = [number for number, line in enumerate(lines) if _BEFORE_A_BLOCK.match(line)]
    line = (error.lineno or 1) - 1
    if unfinished := re.search(r"expected an indented block .* line (\d+)", error.msg):
        line = int(unfinished[1]) - 1  # Python points at the next block, which is innocent.
    first = max((start for start in starts if start <= line), default=0)
    block = slice(first, min((start for start in starts if start > line), default=len(lines)))
    return block if set(lines[block]) - {"#", ""} else slice(0, len(lines))
