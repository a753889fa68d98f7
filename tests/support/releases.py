"""The archives in tests/release. Each was written by that release's own code, and is never changed.

If a test of one fails, fix the package. Both archives hold:

    notebooks/    the notebooks, whole but for their outputs and execution counts
    answers.json  the model answers, by exercise
    names.json    the exercises by lesson and in order, the figures and the questions
    games/        games and boards as they were saved
    games.json    what each of those files held
    marks/        marks as `adjoin grade` wrote them

40b6f14.zip, with format version 1, also holds:

    my_players/   players as `keep_player` wrote them
    week5.py      a teacher's own exercises, with every documented option

fe8688a.zip, with format version 2, also holds:

    student/      a student's folder: three lessons, progress, a game to continue, learnt players
    student.json  what `progress` said there, and the moves of those players
    course/       a teacher's course, with a download, its marks, its report and its gradebook
    edition/      that course's own files, as `adjoin export` gave them to students
"""

import json
import subprocess
import sys
import zipfile
from pathlib import Path

from support.submissions import GRADE, rows_of


class Release:
    def __init__(self, commit):
        self.commit = commit
        self.archive = Path(__file__).parents[1] / "release" / f"{commit}.zip"
        self.files = zipfile.Path(self.archive)
        self.answers, self.names, self.games = map(self.data, ["answers", "names", "games"])
        self.notebooks = sorted(path.stem for path in (self.files / "notebooks").iterdir())

    def __repr__(self):
        return self.commit

    def data(self, name):
        return json.loads((self.files / f"{name}.json").read_bytes())

    def unpack(self, folder):
        with zipfile.ZipFile(self.archive) as archive:
            archive.extractall(folder)
        return folder


FIRST, SECOND = RELEASES = Release("40b6f14"), Release("fe8688a")

RUN_CELLS = """
import json, sys
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config

shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
shown = []
for source in json.load(sys.stdin):
    with capture_output(display=False):
        result = shell.run_cell(source, store_history=True)
    result.raise_error()
    shown.append(repr(result.result))
print(json.dumps(shown))
"""


def python(*arguments, typed=""):
    command = [sys.executable, "-X", "utf8", *arguments]
    done = subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def run_cells(sources):
    """Run cells in a new IPython process, and return each one's value as text. An error fails."""
    return json.loads(python("-c", RUN_CELLS, typed=json.dumps(sources)).splitlines()[-1])


def marks(submissions, *options):
    """Mark `{student: source}` in the working folder, and return the rows of the CSV."""
    Path("handed-in").mkdir()
    for student, source in submissions.items():
        Path("handed-in", f"{student}.py").write_text(source, encoding="utf-8")
    python("-m", "adjoin", *GRADE, "handed-in", "--csv", "marks.csv", *options)
    return rows_of(Path("marks.csv"))
