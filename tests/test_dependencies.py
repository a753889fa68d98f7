"""What is declared is what the package imports or runs, no more and no less."""

import ast
import json
import re
import subprocess
import sys
import tomllib
from functools import cache
from importlib.metadata import packages_distributions
from itertools import pairwise
from pathlib import Path

import pytest
from jupyter_client.kernelspec import KernelSpecManager
from packaging.requirements import Requirement

from adjoin.classroom.publishing.site import PACKAGES

ROOT = Path(__file__).parents[1]
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
PROJECT, BUILD_TOOLS = PYPROJECT["project"], PYPROJECT["build-system"]["requires"]
EXTRAS = PROJECT["optional-dependencies"]
GROUPS = {"dependencies": PROJECT["dependencies"], **EXTRAS}

#: The code that each group of requirements is for. A use anywhere else does not count.
CODE = {
    "dependencies": ["adjoin", "notebooks"],
    "fast": ["adjoin/computer"],
    "site": ["adjoin/classroom/publishing"],
    "validate": ["adjoin/classroom/validation"],
    "benchmarks": ["benchmarks"],
    "dev": ["conftest.py", "run.py", "tests", "tools"],
}

#: The distributions that provide each module. The `benchmarks` extra may not be installed.
DISTRIBUTIONS = {"pyspiel": ["open-spiel"], **packages_distributions()}


def names(requirements):
    return {re.match(r"[\w-]+", each)[0].replace("-", "_").lower() for each in requirements}


def distributions_of(modules):
    """Name the distributions that provide these modules, leaving out Python's and the kit's."""
    packages = {module.partition(".")[0] for module in modules}
    packages -= {*sys.stdlib_module_names, "adjoin", "pip"}
    return names(name for package in packages for name in DISTRIBUTIONS.get(package, [package]))


def modules_run_by(command):
    """Yield the modules that a Python command line runs, loads as pytest plugins or imports."""
    for option, value in pairwise(command):
        if option in ("-m", "-p") and value:
            yield value
        elif option == "-c":
            yield from re.findall(r"^from (\w+)", value)
        elif value.startswith("--numprocesses"):
            yield "xdist"


def modules_used_by(source):
    """Yield the modules that Python source imports or runs, and the Lab extensions it needs."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module
        elif isinstance(node, ast.List | ast.Tuple):
            strings = [item.value if is_string(item) else "" for item in node.elts]
            yield from modules_run_by(strings)
            for string in strings:
                if extension := re.fullmatch(r"@(jupyterlite/[\w-]+)-extension", string):
                    yield re.sub("[/-]", "_", extension[1])


def is_string(node):
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def modules_of_kernel(notebook):
    """Yield the module that Jupyter runs to start the kernel that a notebook names."""
    name = json.loads(notebook.read_bytes())["metadata"]["kernelspec"]["name"]
    yield from modules_run_by(KernelSpecManager(kernel_dirs=[]).get_kernel_spec(name).argv)


@cache
def used_by(group):
    """Name the distributions that a group's code imports, runs or packs."""
    assert group in CODE, f"Add {group!r} to CODE, with the code that uses it."
    modules = list(PACKAGES) if group == "site" else []
    for root in (ROOT / name for name in CODE[group]):
        for path in [root] if root.is_file() else root.rglob("*.py"):
            modules += modules_used_by(path.read_bytes())
        for notebook in root.glob("*.ipynb"):
            modules += modules_of_kernel(notebook)
    return distributions_of(modules)


def unused(group, requirements):
    used = used_by(group) | {"adjoin"}  # One extra may include another.
    if group == "dev":  # These two kinds are used by mypy and by the build.
        used |= {f"types_{name}" for name in used_by("dependencies")} | names(BUILD_TOOLS)
    return names(requirements) - used


@pytest.mark.parametrize("group", GROUPS)
def test_every_declared_package_is_used(group):
    assert unused(group, GROUPS[group]) == set()


def test_every_package_that_the_kit_uses_is_declared():
    declared = PROJECT["dependencies"] + EXTRAS["fast"] + EXTRAS["site"] + EXTRAS["validate"]
    assert (used_by("dependencies") | used_by("site")) - names(declared) == set()


@pytest.mark.parametrize(
    ("group", "package"),
    [("dependencies", "hypothesis"), ("validate", "nbclient"), ("site", "nbval"), ("dev", "black")],
)
def test_a_package_that_its_group_does_not_use_is_noticed(group, package):
    assert unused(group, [*GROUPS[group], package]) == {package}


def test_naming_a_package_is_not_using_it():
    source = "find_spec('nbval')  # import pytest\nprint('pip install nbclient', ['jupyterlab'])"
    assert list(modules_used_by(source)) == []


def test_conda_installs_the_same_packages():
    listed = re.findall(r"(?m)^  - (.+)", (ROOT / "environment.yml").read_text(encoding="utf-8"))
    others = {"conda_forge", "nodefaults", "python", "pip"}
    by_pip = {"nono_py", "pyseccomp"}
    assert names(listed) - others | by_pip == names(PROJECT["dependencies"] + EXTRAS["fast"])


def numba_for(system, machine, python):
    platform = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    wanted = (Requirement(each) for each in PROJECT["dependencies"] if each.startswith("numba"))
    return [f"numba{each.specifier}" for each in wanted if each.marker.evaluate(platform)]


@pytest.mark.parametrize(
    "platform",
    [
        "darwin x86_64 3.14",
        "win32 x86 3.12",
        "linux armv7l 3.11",
        "linux x86_64 3.16",
        "emscripten wasm32 3.13",
    ],
)
def test_numba_is_not_asked_for_where_it_has_no_wheel(platform):
    assert numba_for(*platform.split()) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("platform", "tag"),
    [
        ("darwin x86_64 3.13", "macosx_12_0_x86_64"),
        ("darwin arm64 3.14", "macosx_14_0_arm64"),
        ("win32 AMD64 3.14", "win_amd64"),
    ],
)
def test_the_newest_numba_that_is_asked_for_has_a_wheel(tmp_path, platform, tag):
    [numba] = numba_for(*platform.split())
    pip = [sys.executable, "-m", "pip"]
    listed = subprocess.check_output([*pip, "index", "versions", "numba"], text=True)
    newest = next(Requirement(numba).specifier.filter(re.findall(r"\d[\d.]+", listed)))
    target = [f"--platform={tag}", f"--python-version={platform.split()[2]}", f"--dest={tmp_path}"]
    subprocess.run([*pip, "download", "--no-deps", *target, f"numba=={newest}"], check=True)
    assert list(tmp_path.glob("numba-*.whl"))
