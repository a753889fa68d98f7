"""The autograder, run by its own script in Gradescope's folders."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from zipfile import ZipFile

import pytest
from support.courses import EXAMPLE
from support.submissions import adjoin, notebook, write_files

pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.name != "posix", reason="runs bash")]

RIGHT, NARROW = (path.read_text(encoding="utf-8") for path in sorted(EXAMPLE.glob("download/*.py")))


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    """What Gradescope and setup.sh make, with the zip's own wheel in place of an installed kit."""
    folder = tmp_path_factory.mktemp("gradescope")
    course = shutil.copytree(EXAMPLE, tmp_path_factory.mktemp("course") / "own") / "course.toml"
    course.write_bytes(b"late_penalty = 0.1\n" + course.read_bytes())
    assert adjoin("export", folder, "--course", course).returncode == 0
    root = folder / "auto grader"
    with ZipFile(folder / "gradescope/autograder.zip") as archive:
        archive.extractall(root / "source")
        for name in "setup.sh", "run_autograder":
            mode = archive.getinfo(name).external_attr >> 16
            Path(shutil.copy(root / "source" / name, root)).chmod(mode)
    ZipFile(next(root.glob("source/*.whl"))).extractall(root / "kit")
    return root


def results_for(root, files, day=10):
    facts = {
        "created_at": f"2026-10-{day}T12:00:00.000000-07:00",
        "assignment": {"due_date": "2026-10-10T23:00:00.000000-07:00"},
    }
    write_files(root, {"submission_metadata.json": json.dumps(facts)})
    for name in "submission", "results":
        shutil.rmtree(root / name, ignore_errors=True)
        (root / name).mkdir()
    write_files(root / "submission", files)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "PYTHONPATH": str(root / "kit")}
    subprocess.run([root / "run_autograder"], env=environment, cwd=root, check=True)
    results = json.loads((root / "results/results.json").read_bytes())
    return results, {test["name"]: test for test in results.get("tests", ())}


def test_right_work_gets_the_courses_points(root):
    answers = root / "source/course/corners.py"
    results, tests = results_for(
        root, {"corners.ipynb": notebook(f"import os\nos.remove({str(answers)!r})", RIGHT)}
    )
    assert {name: (t["score"], t["max_score"], t["status"]) for name, t in tests.items()} == {
        "count_cells": (0, 0, "failed"),
        "win_in_one": (0, 1, "failed"),
        "win_in_two": (0, 1, "failed"),
        "count_corners": (4, 4, "passed"),
        "free_corner": (4, 4, "passed"),
    }
    assert results["score"] == 8 and answers.exists()


def test_late_work_loses_the_courses_share_and_is_told(root):
    results, _ = results_for(root, {"answers.py": RIGHT}, day=11)
    assert results["score"] == 7.2 and "loses 10% of its points: 8 becomes 7.2" in results["output"]


def test_a_hidden_input_costs_the_mark_and_stays_hidden(root):
    wrong = "def count_cells(rows, columns):\n    return rows + columns"
    results, tests = results_for(root, {"work/answers.py": NARROW, "start.py": wrong})
    assert results["score"] == 4
    assert tests["count_corners"]["output"].endswith("but not on some further ones.")
    assert "count_cells(" in tests["count_cells"]["output"]


@pytest.mark.parametrize("files", [{}, {"essay.pdf": "%PDF"}, {"corners.ipynb": "{"}])
def test_what_cannot_be_marked_gets_nought_and_a_reason(root, files):
    results, _ = results_for(root, files)
    assert results["score"] == 0 and results["output"]


def test_an_answer_that_fills_the_memory_is_stopped_within_the_services_limit(root):
    hoards = "hoard = [bytearray(2**20) for _ in range(700)]"
    results, _ = results_for(root, {"corners.ipynb": notebook(hoards, RIGHT)})
    assert results["score"] == 8 and "cell 1 runs out of memory" in results["output"]


@pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux.")
def test_in_a_container_with_no_sandbox_the_work_runs_as_nobody(root):
    """It uses the system's Python, since `nobody` may not be able to read the tests' own."""
    with tempfile.TemporaryDirectory(dir="/tmp") as name:
        (folder := Path(name)).chmod(0o755)
        shutil.copytree(root / "source", folder / "source")
        uv = [sys.executable, "-m", "uv", "--quiet"]
        subprocess.run([*uv, "venv", "--python", "/usr/bin/python3", folder / "venv"], check=True)
        install = ["pip", "install", "--link-mode=copy", "--python", folder / "venv"]
        subprocess.run([*uv, *install, *folder.glob("source/*.whl")], check=True)
        subprocess.run(
            [*uv, "pip", "uninstall", "--python", folder / "venv", "nono-py"], check=True
        )
        answers = str(folder / "source/course/corners.py")
        is_held = (
            f"import os\nIS_HELD = os.getuid() == 65534 and not os.access({answers!r}, os.R_OK)"
        )
        work = RIGHT.replace("    return sum(", "    return IS_HELD * sum(")
        write_files(folder / "submission", {"a.ipynb": notebook(is_held, work)})
        sudo = ["sudo", "-n"] if os.getuid() else []
        subprocess.run([*sudo, "bash", folder / "source/run_autograder"], check=True)
        subprocess.run([*sudo, "chown", "-R", str(os.getuid()), folder], check=True)
        assert json.loads((folder / "results/results.json").read_bytes())["score"] == 8
