"""Copy the lessons and boards to a folder, and open JupyterLab there.

Files that are already in the folder are never changed, so this is also how to carry on later.
"""

import subprocess
import sys
from argparse import ArgumentParser, Namespace
from importlib.util import find_spec
from os import environ, pathsep
from pathlib import Path

from adjoin.commands.folders import add_folder, hand_out
from adjoin.files import kit_folder
from adjoin.grid import counted


def configure(parser: ArgumentParser) -> None:
    add_folder(parser, "where your work is kept", "adjoin-lessons")
    parser.add_argument("--no-open", action="store_true", help="only copy the files")


def run(arguments: Namespace) -> int:
    folder = arguments.folder
    files = {Path(path.name): path for path in lessons()}
    files |= {Path("boards", path.name): path for path in kit_folder("boards").glob("*.m")}
    copied, kept = hand_out(((place, path.read_bytes()) for place, path in files.items()), folder)
    print(f"Copied {counted(copied, 'file')} to {folder}." if copied else f"Using {folder}.")
    if kept:
        print(f"Kept your own version of {counted(kept, 'file')}. Delete one to get a fresh copy.")
    return 0 if arguments.no_open else open_lab(folder)


def lessons() -> list[Path]:
    return sorted(kit_folder("notebooks").glob("*.ipynb"))


def open_lab(folder: Path) -> int:
    """Run JupyterLab at the first lesson until it is shut down. Its login token stays on."""
    if find_spec("jupyterlab") is None:
        raise OSError("JupyterLab is not installed. Run: python -m pip install jupyterlab")
    print("Opening JupyterLab. Keep this window open while you work; Ctrl-C twice ends it.")
    command = [
        *(sys.executable, "-m", "jupyterlab"),
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url=/lab/tree/{lessons()[0].name}",
        # Jupyter refuses to run as root, which is the only user in many containers.
        "--ServerApp.allow_root=True",
    ]
    # The kernel must be this Python, which has the kit, even if the user has installed others.
    search_path = f"{Path(sys.executable).parent}{pathsep}{environ.get('PATH', '')}"
    environment = {**environ, "PATH": search_path, "JUPYTER_PREFER_ENV_PATH": "1"}
    sys.stdout.flush()
    with subprocess.Popen(command, cwd=folder, env=environment) as lab:
        while True:
            try:
                return lab.wait()
            except KeyboardInterrupt:  # Jupyter got it too, and asks whether to shut down
                continue
