"""Running source code that is not an importable file, to get the functions that it defines."""

import linecache
import sys
from types import ModuleType
from typing import Any


def load_source(source: str, filename: str, names: dict[str, Any]) -> None:
    """Run source with `names` as its globals. Tracebacks and `inspect` can then show its lines.

    This sets no limits. To load a student's code, call this function through `runner.run`.
    """
    linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
    exec(compile(source, filename, "exec", dont_inherit=True), names)


def new_module(name: str) -> ModuleType:
    """Make an empty module and enter it in `sys.modules`, where a dataclass will look for it."""
    module = sys.modules[name] = ModuleType(name)
    return module
