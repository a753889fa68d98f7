"""Copy the lessons and boards to a folder, and open JupyterLab there.

Files that are already in the folder are never changed, so this is also how to carry on later.
"""

import subprocess
import sys
from argparse import ArgumentParser, Namespace
from importlib.util import find_spec
from os import environ, pathsep
from pathlib import Path

from adjoin.files import kit_folder
from adjoin.files.disk import save_bytes
from adjoin.grid import counted

DEFAULT_FOLDER = "adjoin-lessons"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        metavar="FOLDER",
        nargs="?",
        default=DEFAULT_FOLDER,
        help=f"where your work is kept (default: {DEFAULT_FOLDER})",
    )
    parser.add_argument("--no-open", action="store_true", help="only copy the files")


def run(arguments: Namespace) -> int:
    folder = Path(arguments.folder).expanduser().resolve()
    copied, kept = copy_kit(folder)
    print(f"Copied {counted(copied, 'file')} to {folder}.")
    if kept:
        print(f"Left {counted(kept, 'file')} there as they were. Delete one to get a fresh copy.")
    return 0 if arguments.no_open else open_lab(folder)


def lessons() -> list[Path]:
    return sorted(kit_folder("notebooks").glob("*.ipynb"))


def copy_kit(folder: Path) -> tuple[int, int]:
    """Copy what the folder lacks, and count the files that were copied and that were kept."""
    places = {path: folder / path.name for path in lessons()}
    places |= {path: folder / "boards" / path.name for path in kit_folder("boards").glob("*.m")}
    try:
        (folder / "boards").mkdir(parents=True, exist_ok=True)
    except OSError as error:
        reason = str(error.strerror).lower()
        raise OSError(f"Cannot use {folder} as a folder ({reason}). Name another.") from None
    missing = {source: to for source, to in places.items() if not (to.exists() or to.is_symlink())}
    for source, target in missing.items():
        save_bytes(source.read_bytes(), target)
    return len(missing), len(places) - len(missing)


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
