"""The autograder zip to upload to Gradescope, where it runs `grading.gradescope`."""

from pathlib import Path

from adjoin.classroom.publishing.handout import teacher_support_files
from adjoin.classroom.publishing.wheels import zipped
from adjoin.course.courses import Course

# Gradescope unpacks the zip in /autograder/source, and may run a script from there or from above.
_START = """\
#!/usr/bin/env bash
set -euo pipefail
root=$(cd "$(dirname "$0")" && pwd)
root=${root%/source}
[ -d "$root/source" ] || root=/autograder
cd "$root"
"""
SETUP = f"""{_START}
# Ubuntu's own Python may be too old for the kit, or for a student's f-strings. uv finds another.
python3 -m pip --version || {{ apt-get update && apt-get install -y python3-pip; }}
python3 -m pip install --target tools uv
export UV_PYTHON_INSTALL_DIR="$root/python"  # The user nobody cannot read /root.
tools/bin/uv venv --python ">=3.12" venv
tools/bin/uv pip install --compile-bytecode --python venv source/adjoin-*.whl
"""
RUN = f"""{_START}
PATH="$root/venv/bin:$PATH" exec python3 -X utf8 -m adjoin.classroom.grading.gradescope "$root"
"""


def autograder(course: Course, wheel: str, kit: bytes) -> bytes:
    """Return the zip, with its two scripts, the kit's wheel and the teacher's course."""
    files = {"setup.sh": SETUP.encode(), "run_autograder": RUN.encode(), wheel: kit}
    if course.file:
        own = {
            Path(each.file.name): each.file.read_bytes() for each in course.lessons if each.own_file
        }
        own |= teacher_support_files(course)
        files |= {f"course/{place.as_posix()}": content for place, content in own.items()}
    return zipped(files)
