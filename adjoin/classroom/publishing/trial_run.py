"""Running a teacher's notebook as students get it, to see whether it gives anything away."""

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
from adjoin.files.notebooks import Cell, Notebook, as_python, clear, has_tag, source_of
from adjoin.files.records import NO_RECORDS

MOST_KERNELS = 4
CELL_SECONDS = 300
SHOWS_ANSWER = "shows-answer"  # The tag of a cell whose answer students are meant to see.

JSON = "application/x-adjoin-answer+json"
_SEARCH = f"__import__('importlib').import_module('{__package__}.answer_search')"
_HIDDEN_REGION = re.compile(r"(?im)^\s*#+ *BEGIN (SOLUTION|HIDDEN TESTS)")


def with_verified_outputs(
    name: str, notebook: Notebook, files: Mapping[Path, bytes], course: Course
) -> Notebook:
    """The notebook, with only those stored outputs that a student's own run gives too.

    It runs among these `files` alone. A ValueError says why it must not be handed out.
    """
    tried, places = copy.deepcopy(notebook), list(places_of(name, notebook))
    for place, cell in zip(places, tried["cells"], strict=True):
        _check_text(place, cell)
    with _kernel(files) as run:
        for place, cell in zip(places, tried["cells"], strict=True):
            is_run = cell["cell_type"] == "code" and not has_tag(cell, "nbval-skip")
            if _shown(run(place, source_of(cell)) if is_run else []) != _shown_by(cell):
                clear(cell)
            tags = has_tag(cell, "answer"), has_tag(cell, SHOWS_ANSWER)
            _search(run, place, "remember", source_of(cell), *tags)
        found = _search(run, name, "show_first_answer", str(course.file), JSON)[-1]
    if found:
        number, function, exercise = found
        called = "" if function == exercise else f", called {function}"
        raise ValueError(
            f"{places[number]}\nThis cell holds a working answer to {exercise}{called}, which "
            "students must not get. Put `...` in place of its body. If they are meant to see it, "
            f"give the cell the tag {SHOWS_ANSWER}."
        )
    return tried


def _check_text(place: str, cell: Cell) -> None:
    source = source_of(cell)
    if (region := _HIDDEN_REGION.search(source)) and not has_tag(cell, SHOWS_ANSWER):
        raise ValueError(
            f"{place}\nThis cell has a part that is marked {region[0].strip()}, and students would "
            "get all of it. Move answers and hidden tests to your file of exercises."
        )
    is_meant_to_run = cell["cell_type"] == "code" and not has_tag(cell, "raises-exception")
    if is_meant_to_run and as_python(source) is None:
        raise ValueError(
            f"{place}\nPython cannot read this cell, so nobody can tell whether it holds an "
            "answer. Correct it. If it is meant to fail, give it the tag raises-exception."
        )


def _shown_by(cell: Cell) -> object:
    return _shown(cell.get("outputs", []))


def _shown(outputs: list[Any]) -> object:
    """What these outputs show, however their text was cut into pieces."""

    def whole(value: Any) -> Any:
        is_text = isinstance(value, list) and all(isinstance(each, str) for each in value)
        return "".join(value) if is_text else value

    streams, others = defaultdict[str, str](str), []
    for output in outputs:
        if output["output_type"] == "stream":
            streams[output["name"]] += whole(output["text"])
        else:
            data = output.get("data") or {"error": output.get("traceback")}
            others.append({kind: whole(value) for kind, value in data.items() if kind != WIDGET})
    return streams, others


def _search(run: Any, place: str, function: str, *arguments: object) -> list[Any]:
    """Call a function of `answer_search` in the kernel. Gives what it shows."""
    outputs = run(place, f"{_SEARCH}.{function}(*{arguments!r})", is_counted=False)
    for output in outputs:
        if output["output_type"] == "error":
            raise ValueError(f"{place}\nIt could not be searched for answers: {output['evalue']}")
    return [each["data"][JSON] for each in outputs if JSON in each.get("data", ())]


@contextmanager
def _kernel(files: Mapping[Path, bytes]) -> Iterator[Any]:
    """A function that runs a cell in this Python, among these files, and gives its outputs."""
    from jupyter_client.kernelspec import KernelSpecManager
    from jupyter_client.manager import AsyncKernelManager
    from nbclient import NotebookClient
    from nbclient.exceptions import CellTimeoutError, DeadKernelError
    from nbformat import NotebookNode

    node: Any = NotebookNode

    def run(place: str, source: str, is_counted: bool = True) -> list[Any]:
        cell = node(cell_type="code", metadata=node(), source=source, outputs=[])
        client.nb.cells.append(cell)
        try:
            client.execute_cell(cell, len(client.nb.cells) - 1, store_history=is_counted)
        except (CellTimeoutError, DeadKernelError):
            raise ValueError(
                f"{place}\nIt ends the kernel, or runs for more than {CELL_SECONDS} seconds. "
                "Give such a cell the tag nbval-skip."
            ) from None
        return list(cell.outputs)

    with TemporaryDirectory(prefix="adjoin-") as scratch:
        folder = Path(scratch, "course")
        write_all(files, folder)
        manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
        if sys.platform != "win32":  # Another program can take a port before the kernel does.
            manager.transport, manager.ip = "ipc", str(Path(scratch, "kernel"))
        blank = node(cells=[], metadata=node())
        client = NotebookClient(blank, manager, timeout=CELL_SECONDS, allow_errors=True)
        client.shutdown_kernel, client.record_timing = "immediate", False
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        environment = os.environ | {NO_RECORDS: scratch}
        with client.setup_kernel(cleanup_kc=True, cwd=folder, env=environment, **quiet):
            yield run
