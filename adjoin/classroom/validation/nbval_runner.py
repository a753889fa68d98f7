"""A program that runs one notebook with nbval, and writes to a file which cells failed and why.

python -m adjoin.classroom.validation.nbval_runner NOTEBOOK FAILURES.json

It writes nothing if the notebook could not be run at all.
"""

import json
import sys
from collections.abc import Iterator
from difflib import unified_diff
from pathlib import Path
from typing import Any

import pytest

CELL_TIMEOUT = 300  # seconds
RERUN_ADVICE = (
    "Run the notebook again and save it. If this cell's output is meant to vary, give it the tag "
    "nbval-ignore-output."
)


class FailureCollector(list[tuple[int, str]]):
    """A pytest plugin that lists each failed code cell: its index from 0, and what went wrong."""

    def pytest_runtest_makereport(self, item: Any, call: pytest.CallInfo[None]) -> None:
        if call.excinfo and call.when == "setup":  # This is no cell's fault, so none is reported.
            item.session.shouldstop = "The kernel did not start."
        elif call.excinfo and not call.excinfo.errisinstance(pytest.skip.Exception):
            self.append((item.cell_num, _describe_failure(item, call.excinfo.value)))
            if item.parent.timed_out or not (item.parent.kernel and item.parent.kernel.is_alive()):
                item.session.shouldstop = "The later cells cannot be run."


def _describe_failure(item: Any, error: BaseException) -> str:
    if item.parent.kernel and not item.parent.kernel.is_alive():
        return "The kernel died."
    if item.parent.timed_out:
        return f"The cell did not finish within {CELL_TIMEOUT} seconds."
    for output in item.test_outputs or ():
        if output.output_type == "error" and not item.options["check_exception"]:
            if output.ename == "AssertionError" and output.evalue:
                return str(output.evalue)  # The asserts that `validate` adds explain themselves.
            return f"{output.ename}: {output.evalue}"
    if not getattr(item, "comparison_traceback", None):
        return str(error)
    stored, actual = list(_output_lines(item.cell.outputs)), list(_output_lines(item.test_outputs))
    diff = list(unified_diff(stored, actual, n=0))[2:]  # The first two lines name files.
    changes = [line for line in diff if not line.startswith("@@")]
    if not changes:
        return f"The output's picture or HTML differs from the stored output. {RERUN_ADVICE}"
    return "\n".join([f"The output (+) differs from the stored one (-). {RERUN_ADVICE}", *changes])


def _output_lines(outputs: list[Any]) -> Iterator[str]:
    for output in outputs:
        yield from output.get("text", output.get("data", {}).get("text/plain", "")).splitlines()


if __name__ == "__main__":
    notebook, report = sys.argv[1], Path(sys.argv[2])
    settings = report.with_name("pytest.ini")  # Empty, so the teacher's settings are not used.
    settings.touch()
    options = ["-p", "nbval.plugin", "--nbval", "--nbval-current-env", "--noconftest"]
    options += [f"--nbval-cell-timeout={CELL_TIMEOUT}", "-c", str(settings), "-q", "--tb=line"]
    failures = FailureCollector()
    exit_code = pytest.main([*options, notebook], plugins=[failures])
    if failures or exit_code in (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED):
        report.write_bytes(json.dumps(failures).encode())
