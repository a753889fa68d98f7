"""Set adjoin up in .venv, and run it. This needs only Python 3.11 or later.

python run.py                 open the lessons in JupyterLab
python run.py test [--slow]   run the tests; other arguments go to pytest
python run.py lint            run ruff and mypy
python run.py notebooks       run the notebooks again, and clean them for committing
python run.py COMMAND ...     run any `adjoin` command, such as: start FOLDER, menu, grade
"""

from __future__ import annotations

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "adjoin-installed.txt"
OLDEST = (3, 11)

# What contributors run, each as arguments to Python. nbval needs a notebook kept on one worker.
TASKS = {
    "test": [["-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=loadscope"]],
    "lint": [["-m", "ruff", "check"], ["-m", "ruff", "format", "--check"], ["-m", "mypy"]],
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
    install("dev" if first in TASKS else "")
    if first in TASKS:
        return max(call([*command, *arguments[1:]], ROOT) for command in TASKS[first])
    if first in ("", "--no-open"):
        arguments = ["start", *arguments]
    return call(["-m", "adjoin", *arguments], Path.cwd())


def install(extra: str) -> None:
    """Make the environment and install the kit, unless that is done and nothing has changed."""
    recipe = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    done = STAMP.read_text(encoding="utf-8").split() if STAMP.exists() and PYTHON.exists() else []
    if done[:1] == [recipe] and (not extra or extra in done):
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
    if not succeeds([str(PYTHON), "-m", "pip", "install", "--quiet", "--editable", target]):
        sys.exit(
            "\nThe installation failed; the reason is above. Check your internet connection and "
            f"run this again.\nIf it fails once more, delete the folder {VENV} and try anew."
        )
    # pip compiles what it installs, but leaves an editable package to be compiled at every start
    # wherever Python is told to write no bytecode of its own.
    succeeds([str(PYTHON), "-m", "compileall", "-q", "adjoin"], quiet=True)
    STAMP.write_text(f"{recipe} {extra}\n", encoding="utf-8")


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
