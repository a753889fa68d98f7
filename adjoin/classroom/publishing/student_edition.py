"""The students' edition: a folder to work in, which also brings an earlier copy up to date."""

import json
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from adjoin.course.courses import Course
from adjoin.course.student.updates import stamped
from adjoin.files.notebooks import Notebook, as_bytes

CONTENTS = Path("kit", "contents.json")  # A digest of each of the edition's other files.
REQUIREMENTS = Path("requirements.txt")
UPDATE_SCRIPT = Path("update.py")
README = Path("README.md")
_IGNORE_FILE = Path(".gitignore")

_README = """\
# {title}

You need Python 3.11 or later. In this folder, run these once (on Windows, write `py` for `python3`
and `.venv\\Scripts\\` for `.venv/bin/`):

```sh
python3 -m venv .venv
.venv/bin/pip install --prefer-binary -r requirements.txt
```

Then run this whenever you want to work, and open `{first}`:

```sh
.venv/bin/jupyter lab
```

Your answers are in the notebooks. Save them, and hand them in: if this folder is a repository of
your own, commit and push them.

## When your teacher sends a fix or a new lesson

Do not copy the new files over yours: that would delete your answers. Unzip or clone them into a
folder of their own. Close JupyterLab, and run this **in the folder that has your work**. In place
of `NEW`, write the path of the new folder.

```sh
.venv/bin/python NEW/update.py
```

It renews the lessons, the exercises and the kit, and keeps all that you have written.
"""
_IGNORED = ".venv/\n.ipynb_checkpoints/\n__pycache__/\n"

# It needs no kit, and so works whatever kit the student has.
UPDATE = '''\
"""Bring the course in the current folder up to date from this one. README.md says how."""

import subprocess
import sys
from pathlib import Path

new = Path(__file__).resolve().parent
if not any(Path().glob("*.ipynb")):
    sys.exit(f"There are no lessons in {Path.cwd()}. Run this in the folder that has your work.")

print("Installing the kit.", flush=True)
install = ["pip", "install", "--quiet", "--disable-pip-version-check", "-r", "requirements.txt"]
for folder, command in [
    (new, [*install, "--prefer-binary"]),
    (new, [*install, "--force-reinstall", "--no-deps"]),  # A fix need not have a new version.
    (Path.cwd(), ["adjoin", "start", ".", "--no-open", "--update", "--course", new]),
]:
    if subprocess.run([sys.executable, "-m", *command], cwd=folder).returncode:
        sys.exit("The update stopped, for the reason above. None of your work is lost.")
'''


def students_edition(
    course: Course,
    notebooks: Mapping[str, Notebook],
    companions: Mapping[Path, bytes],
    wheel: str,
    kit: bytes,
) -> dict[Path, bytes]:
    files = {
        README: _README.format(title=course.title, first=next(iter(notebooks))).encode(),
        _IGNORE_FILE: _IGNORED.encode(),
        REQUIREMENTS: f"./kit/{wheel}\n".encode(),
        UPDATE_SCRIPT: UPDATE.encode(),
        Path("kit", wheel): kit,
    }
    if UPDATE_SCRIPT in companions:
        raise ValueError(f"The students' edition has its own {UPDATE_SCRIPT}. Rename your file.")
    files |= companions
    files |= {Path(name): as_bytes(stamped(each)) for name, each in notebooks.items()}
    digests = {place.as_posix(): sha256(content).hexdigest() for place, content in files.items()}
    return files | {CONTENTS: json.dumps(digests, indent=1).encode()}


def is_edition(folder: Path) -> bool:
    """Whether it is a students' edition of any release, or a student's copy of one."""
    return (folder / REQUIREMENTS).is_file() and any(folder.glob("kit/adjoin-*.whl"))


def digests_in(folder: Path) -> dict[str, str]:
    """What the edition in this folder was exported with. It is empty for any other folder."""
    with suppress(OSError, ValueError, TypeError, RecursionError):
        return dict(json.loads((folder / CONTENTS).read_bytes()))
    return {}


def files_of_edition(folder: Path, with_kit: bool) -> dict[Path, bytes]:
    """The files that the edition lists, as they are now. The kit's are those for installing it."""
    kits = [README, _IGNORE_FILE, REQUIREMENTS, UPDATE_SCRIPT, CONTENTS]
    places = [*map(Path, digests_in(folder)), CONTENTS]
    places = [each for each in places if with_kit or not (each in kits or each.suffix == ".whl")]
    for place in places:
        if place.anchor or ".." in place.parts or not (folder / place).is_file():
            raise FileNotFoundError(
                f"The edition in {folder} should have the file {place.as_posix()}. Get the whole "
                "edition from your teacher again."
            )
    return {place: (folder / place).read_bytes() for place in places}
