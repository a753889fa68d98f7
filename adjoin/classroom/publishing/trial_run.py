"""Running a teacher's notebook as students get it, to check that it reveals no answer."""

import copy
import os
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from adjoin.classroom.publishing.cells import WIDGET, places_of
from adjoin.course.courses import Course
from adjoin.files.disk import write_all
from adjoin.files.notebooks import Cell, Notebook, as_python, clear_outputs, has_tag, source_of
from adjoin.files.records import NO_RECORDS

MAX_KERNELS = 4
CELL_TIMEOUT = 300  # seconds
SHOWS_ANSWER = "shows-answer"  # The tag of a cell whose answer students are meant to see.

ANSWER_MIME_TYPE = "application/x-adjoin-answer+json"
_IMPORT_SEARCH = f"__import__('importlib').import_module('{__package__}.answer_search')"
_HIDDEN_REGION = re.compile(r"(?im)^\s*#+ *BEGIN (SOLUTION|HIDDEN TESTS)")


class CellError(ValueError):
    """A `reason` why a notebook must not be handed out. `place` names the notebook and the cell."""

    def __init__(self, place: str, reason: str) -> None:
        super().__init__(f"{place}\n{reason}")
        self.place, self.reason = place, reason


def with_verified_outputs(
    name: str, notebook: Notebook, files: Mapping[Path, bytes], course: Course
) -> Notebook:
    """Run a notebook, and return a copy with only the stored outputs that this run produced too.

    The notebook runs in a folder that has only these `files`. Raise CellError if a cell contains an
    answer, or cannot be checked for answers.
    """
    verified, places = copy.deepcopy(notebook), list(places_of(name, notebook))
    for place, cell in zip(places, verified["cells"], strict=True):
        _check_source(place, cell)
    with _start_kernel(files) as run:
        for place, cell in zip(places, verified["cells"], strict=True):
            should_run = cell["cell_type"] == "code" and not has_tag(cell, "nbval-skip")
            outputs = run(place, source_of(cell)) if should_run else []
            if _normalise(outputs) != _normalise(cell.get("outputs", [])):
                clear_outputs(cell)
            tags = has_tag(cell, "answer"), has_tag(cell, SHOWS_ANSWER)
            _call_search(run, place, "remember", source_of(cell), *tags)
        found = _call_search(run, name, "show_first_answer", str(course.file), ANSWER_MIME_TYPE)[-1]
    if found:
        index, function, exercise = found
        called = "" if function == exercise else f", called {function}"
        raise CellError(
            places[index],
            f"This cell contains a working answer to {exercise}{called}, which students must not "
            "get. Replace its body with `...`. If students should see it, give the cell the tag "
            f"{SHOWS_ANSWER}.",
        )
    return verified


def _check_source(place: str, cell: Cell) -> None:
    """Raise CellError if the cell has an nbgrader solution or hidden test, or a syntax error."""
    source = source_of(cell)
    if (region := _HIDDEN_REGION.search(source)) and not has_tag(cell, SHOWS_ANSWER):
        raise CellError(
            place,
            f"This cell has a part that is marked {region[0].strip()}, and students would get all "
            "of it. Move answers and hidden tests to your file of exercises.",
        )
    is_meant_to_run = cell["cell_type"] == "code" and not has_tag(cell, "raises-exception")
    if is_meant_to_run and as_python(source) is None:
        raise CellError(
            place,
            "Python cannot read this cell, so the kit cannot tell whether it contains an answer. "
            "Correct the cell. If it is meant to fail, give it the tag raises-exception.",
        )


def _normalise(outputs: list[Any]) -> object:
    """Return a cell's outputs in a form to compare, in which pieces of text are joined."""

    def join(value: Any) -> Any:
        is_text = isinstance(value, list) and all(isinstance(each, str) for each in value)
        return "".join(value) if is_text else value

    streams, others = defaultdict[str, str](str), []
    for output in outputs:
        if output["output_type"] == "stream":
            streams[output["name"]] += join(output["text"])
        else:
            data = output.get("data") or {"error": output.get("traceback")}
            others.append({kind: join(value) for kind, value in data.items() if kind != WIDGET})
    return streams, others


def _call_search(run: Any, place: str, function: str, *arguments: object) -> list[Any]:
    """Call a function of `answer_search` in the kernel, and return the values that it displays."""
    outputs = run(place, f"{_IMPORT_SEARCH}.{function}(*{arguments!r})", store_history=False)
    for output in outputs:
        if output["output_type"] == "error":
            raise CellError(place, f"The search for answers failed here: {output['evalue']}")
    displayed = (output.get("data", {}) for output in outputs)
    return [data[ANSWER_MIME_TYPE] for data in displayed if ANSWER_MIME_TYPE in data]


@contextmanager
def _start_kernel(files: Mapping[Path, bytes]) -> Iterator[Any]:
    """Start a kernel in a scratch folder with these files. Yield a function that runs one cell."""
    from jupyter_client.kernelspec import KernelSpecManager
    from jupyter_client.manager import AsyncKernelManager
    from nbclient import NotebookClient
    from nbclient.exceptions import CellTimeoutError, DeadKernelError
    from nbformat import NotebookNode

    node: Any = NotebookNode

    def run(place: str, source: str, store_history: bool = True) -> list[Any]:
        cell = node(cell_type="code", metadata=node(), source=source, outputs=[])
        client.nb.cells.append(cell)
        try:
            client.execute_cell(cell, len(client.nb.cells) - 1, store_history=store_history)
        except (CellTimeoutError, DeadKernelError):
            raise CellError(
                place,
                f"This cell stops the kernel, or runs for more than {CELL_TIMEOUT} seconds. Give "
                "such a cell the tag nbval-skip.",
            ) from None
        return list(cell.outputs)

    with TemporaryDirectory(prefix="adjoin-") as scratch:
        folder = Path(scratch, "course")
        write_all(files, folder)
        manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
        if sys.platform != "win32":  # Another program can take a port before the kernel does.
            manager.transport, manager.ip = "ipc", str(Path(scratch, "kernel"))
        blank = node(cells=[], metadata=node())
        client = NotebookClient(blank, manager, timeout=CELL_TIMEOUT, allow_errors=True)
        client.shutdown_kernel, client.record_timing = "immediate", False
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        environment = os.environ | {NO_RECORDS: scratch}
        with client.setup_kernel(cleanup_kc=True, cwd=folder, env=environment, **quiet):
            yield run
