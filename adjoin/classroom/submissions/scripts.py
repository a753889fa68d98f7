"""A student's .py file as top-level statements. A syntax error costs only the block that has it."""

import ast
import linecache
import re
from collections.abc import Callable
from contextlib import suppress

_BEFORE_A_BLOCK = re.compile(r"(?m)^(?=(?:def|class|import|from|if|for|while|try)\b|\w+ *[=(]|@)")


def statements_of(
    source: str, filename: str, translate: Callable[[str], str]
) -> tuple[list[ast.stmt], list[tuple[str, SyntaxError]]]:
    """The statements, and each block that cannot be read, with its error.

    `translate` turns IPython's magics into Python: a notebook saved as a script may have some.
    """
    lines, broken = source.split("\n"), list[tuple[str, SyntaxError]]()
    while True:
        try:
            return _parsed("\n".join(lines), filename, translate), broken
        except SyntaxError as error:
            block = _block_to_blame(lines, error)
            broken.append(("\n".join(lines[block]), error))
            lines[block] = ["#"] * len(lines[block])


def _parsed(source: str, filename: str, translate: Callable[[str], str]) -> list[ast.stmt]:
    try:
        try:
            nodes = ast.parse(source).body
        except SyntaxError:
            with suppress(Exception):  # IPython's tokenizer has errors of its own for broken code.
                source = translate(source)
            nodes = ast.parse(source).body
    except (ValueError, RecursionError, MemoryError) as error:
        raise SyntaxError(str(error)) from None
    linecache.cache[filename] = (len(source), None, re.findall(r".*\n", source + "\n"), filename)
    return nodes


def _block_to_blame(lines: list[str], error: SyntaxError) -> slice:
    """The lines of the block in which the error lies. It always holds some code."""
    starts = [number for number, line in enumerate(lines) if _BEFORE_A_BLOCK.match(line)]
    line = (error.lineno or 1) - 1
    if isinstance(error, IndentationError) and line in starts:
        line -= 1  # A block has no body. Python points at the next one, which is not at fault.
    first = max((start for start in starts if start <= line), default=0)
    block = slice(first, min((start for start in starts if start > line), default=len(lines)))
    return block if set(lines[block]) - {"#", ""} else slice(0, len(lines))
