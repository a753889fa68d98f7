"""What is declared is what the package imports or runs, no more and no less."""

import ast
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from adjoin.classroom.publishing.site import PACKAGES

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
EXTRAS = PROJECT["optional-dependencies"]
RUN = {"ipykernel", "jupyterlab", "jupyterlite_core", "jupyterlite_pyodide_kernel"}
RUN |= {"nbval", "pytest"}


def names(requirements):
    return {re.match(r"[\w-]+", each)[0].replace("-", "_").lower() for each in requirements}


def imported():
    for path in (ROOT / "adjoin").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (each.name for each in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module


def test_the_declared_packages_are_those_that_are_imported_packed_or_run():
    used = names([*imported(), *PACKAGES, *RUN]) - names([*sys.stdlib_module_names, "adjoin"])
    extras = EXTRAS["fast"] + EXTRAS["site"] + EXTRAS["validate"]
    assert used == names(PROJECT["dependencies"] + extras)


def test_conda_installs_the_same_packages():
    listed = re.findall(r"(?m)^  - (.+)", (ROOT / "environment.yml").read_text(encoding="utf-8"))
    others = {"conda_forge", "nodefaults", "python", "pip"}
    by_pip = {"nono_py", "pyseccomp"}
    assert names(listed) - others | by_pip == names(PROJECT["dependencies"] + EXTRAS["fast"])


def numba_for(system, machine, python):
    place = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    wanted = (Requirement(each) for each in PROJECT["dependencies"] if each.startswith("numba"))
    return [f"numba{each.specifier}" for each in wanted if each.marker.evaluate(place)]


@pytest.mark.parametrize(
    "place",
    [
        "darwin x86_64 3.14",
        "win32 x86 3.12",
        "linux armv7l 3.11",
        "linux x86_64 3.16",
        "emscripten wasm32 3.13",
    ],
)
def test_numba_is_not_asked_for_where_it_has_no_wheel(place):
    assert numba_for(*place.split()) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("place", "tag"),
    [
        ("darwin x86_64 3.13", "macosx_12_0_x86_64"),
        ("darwin arm64 3.14", "macosx_14_0_arm64"),
        ("win32 AMD64 3.14", "win_amd64"),
    ],
)
def test_the_newest_numba_that_is_asked_for_has_a_wheel(tmp_path, place, tag):
    [numba] = numba_for(*place.split())
    pip = [sys.executable, "-m", "pip"]
    listed = subprocess.check_output([*pip, "index", "versions", "numba"], text=True)
    newest = next(Requirement(numba).specifier.filter(re.findall(r"\d[\d.]+", listed)))
    target = [f"--platform={tag}", f"--python-version={place.split()[2]}", f"--dest={tmp_path}"]
    subprocess.run([*pip, "download", "--no-deps", *target, f"numba=={newest}"], check=True)
    assert list(tmp_path.glob("numba-*.whl"))
