"""Parse a student's script into top-level statements, skipping each block with a syntax error."""

import ast
import linecache
import re
from collections.abc import Callable
from contextlib import suppress

_BLOCK_START = re.compile(r"(?m)^(?=(?:def|class|import|from|if|for|while|try)\b|\w+ *[=(]|@)")


def parse_script(
    source: str, filename: str, translate: Callable[[str], str]
) -> tuple[list[ast.stmt], list[tuple[str, SyntaxError]]]:
    """Return a script's statements, and the source and error of each block that cannot be parsed.

    `translate` turns IPython's magics into Python, since an exported notebook may have them.
    """
    lines, broken = source.split("\n"), list[tuple[str, SyntaxError]]()
    while True:
        try:
            return _parse("\n".join(lines), filename, translate), broken
        except SyntaxError as error:
            block = _block_with_error(lines, error)
            broken.append(("\n".join(lines[block]), error))
            lines[block] = ["#"] * len(lines[block])


def _parse(source: str, filename: str, translate: Callable[[str], str]) -> list[ast.stmt]:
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


def _block_with_error(lines: list[str], error: SyntaxError) -> slice:
    """Return the range of lines of the top-level block that has the error.

    If that block has no code, return the range of the whole file.
    """
    starts = [number for number, line in enumerate(lines) if _BLOCK_START.match(line)]
    line = (error.lineno or 1) - 1
    if isinstance(error, IndentationError) and line in starts:
        line -= 1  # A block has no body. Python reports the next block, which is correct.
    first = max((start for start in starts if start <= line), default=0)
    block = slice(first, min((start for start in starts if start > line), default=len(lines)))
    return block if set(lines[block]) - {"#", ""} else slice(0, len(lines))
