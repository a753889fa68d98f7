"""Set adjoin up in .venv, and run it. This needs only Python 3.11 or later.

python run.py                 open the lessons in JupyterLab
python run.py test [--slow]   run the tests; other arguments go to pytest
python run.py lint            run ruff and mypy, and check what imports what
python run.py notebooks       run the notebooks again, and clean them for committing
python run.py COMMAND ...     run any `adjoin` command, such as: start FOLDER, menu, grade
"""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "adjoin-installed.txt"
OLDEST = (3, 11)
MEGABYTES_NEEDED = 700
LONGEST_PATH = 155  # JupyterLab's longest, within the environment.
WHEELS_ONLY = ["numba>=0.60", "nono-py>=0.16,<0.17"]  # Not every system has these.
WITHOUT_NUMBA = (
    "numba is not to be had for this Python on this machine. All the lessons work without it, "
    "but the solver is much slower, and the levels hard and expert are weaker."
)

# What contributors run, each as arguments to Python. nbval needs a notebook kept on one worker.
TASKS = {
    "test": [["-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=loadscope"]],
    "lint": [
        ["-m", "ruff", "check"],
        ["-m", "ruff", "format", "--check"],
        ["-m", "mypy"],
        [
            "-c",
            "from importlinter.cli import lint_imports_command as main; main()",
            "--no-cache",
            "--no-logo",
        ],
    ],
    "notebooks": [["tools/refresh_notebooks.py"]],
}


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST:
        sys.exit(
            f"adjoin needs Python 3.11 or later, and this is {sys.version.split()[0]}. "
            "Install a newer one from python.org, then run this again with it."
        )
    first = arguments[0] if arguments else ""
    if first in ("-h", "--help"):
        print(__doc__)
        return 0
    install("dev" if first in TASKS else "validate" if first == "validate" else "")
    if first in TASKS:
        return max(call([*command, *arguments[1:]], ROOT) for command in TASKS[first])
    if first in ("", "--no-open"):
        arguments = ["start", *arguments]
    return call(["-m", "adjoin", *arguments], Path.cwd())


def install(extra: str) -> None:
    """Make the environment and install the kit, unless that is done and nothing has changed."""
    recipe = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    done = STAMP.read_text(encoding="utf-8").split() if STAMP.exists() and PYTHON.exists() else []
    if done[:1] == [recipe] and (not extra or extra in done or "dev" in done):
        return
    if not succeeds([str(PYTHON), "-m", "pip", "--version"], quiet=True):
        print(f"Making a virtual environment in {VENV}", flush=True)
        if not succeeds([sys.executable, "-m", "venv", "--clear", str(VENV)]):
            sys.exit(
                "\nThe virtual environment could not be made. Check that you may write to "
                f"{ROOT}.\nOn Debian or Ubuntu, first run: sudo apt install python3-venv"
            )
    print("Installing adjoin and Jupyter. This takes a minute or two, only once.", flush=True)
    target = f".[{extra}]" if extra else "."
    if not (pip("--editable", target, quiet=True) or install_without_numba(extra)):
        sys.exit(f"\nThe installation failed. {cause_of_failure()}")
    if not succeeds([str(PYTHON), "-c", "import numba"], quiet=True):
        print(WITHOUT_NUMBA, flush=True)
    # pip compiles what it installs, but leaves an editable package to be compiled at every start
    # wherever Python is told to write no bytecode of its own.
    succeeds([str(PYTHON), "-m", "compileall", "-q", "adjoin"], quiet=True)
    STAMP.write_text(f"{recipe} {extra}\n", encoding="utf-8")


def install_without_numba(extra: str) -> bool:
    """Install all else, and then numba and the sandbox if they have wheels."""
    if not (pip(*requirements(extra)) and pip("--no-deps", "--editable", ".")):
        return False
    for each in WHEELS_ONLY:
        pip(each, quiet=True)
    return True


def requirements(extra: str) -> list[str]:
    """All that the kit and an extra need, but for numba and the sandbox."""
    import tomllib  # An older Python must get as far as the message about its age.

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = project["optional-dependencies"]
    wanted = [*project["dependencies"], *extras.get(extra, [])]
    for each in wanted:
        if each.startswith("adjoin["):
            wanted += [one for name in each[7:-1].split(",") for one in extras[name]]
    return [each for each in wanted if not each.startswith(("numba", "nono-py", "adjoin["))]


def cause_of_failure() -> str:
    """What is found to be wrong with this machine, or else where to look."""
    if (free := shutil.disk_usage(ROOT).free // 2**20) < MEGABYTES_NEEDED:
        return f"The disk has {free} MB free, and it takes about {MEGABYTES_NEEDED}. Make room."
    try:
        with tempfile.TemporaryDirectory(dir=VENV) as folder:
            Path(folder, "room").write_bytes(bytes(20 * 2**20))
            deepest = Path(folder, "x" * (LONGEST_PATH - len(Path(folder).name)))
            try:
                deepest.touch()
            except FileNotFoundError:
                return f"The path {ROOT} is too long for Windows. Move it to, say, C:\\adjoin."
    except OSError as error:
        return f"Nothing more can be written in {VENV}: {error.strerror}."
    if not pip(
        "--dry-run", "--ignore-installed", "--no-cache-dir", "--retries=0", "pip", quiet=True
    ):
        return "pip cannot reach its packages. Check your internet connection, or your proxy."
    return (
        "The disk and the connection are fine, and pip's lines above name the package at fault. "
        f"It may not be ready for Python {sys.version.split()[0]} on this machine: "
        f"delete the folder {VENV}, and try an older 64-bit Python, from 3.11 on."
    )


def pip(*arguments: str, quiet: bool = False) -> bool:
    """Install, from wheels where there are any: few students have a compiler."""
    options = ["--quiet", "--prefer-binary", "--only-binary=numba,llvmlite,numpy,nono-py"]
    return succeeds([str(PYTHON), "-m", "pip", "install", *options, *arguments], quiet)


def succeeds(command: list[str], quiet: bool = False) -> bool:
    try:
        return subprocess.run(command, cwd=ROOT, capture_output=quiet).returncode == 0
    except OSError:
        return False


def call(arguments: list[str], folder: Path) -> int:
    """Run the environment's Python as if the environment were activated."""
    search_path = f"{PYTHON.parent}{os.pathsep}{os.environ.get('PATH', '')}"
    environment = {**os.environ, "PATH": search_path}
    with subprocess.Popen([str(PYTHON), *arguments], cwd=folder, env=environment) as process:
        while process.returncode is None:
            try:
                process.wait()
            except KeyboardInterrupt:  # the program got it too, and decides what it means
                continue
    return abs(process.returncode)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("\nStopped. Run this again to carry on.")
