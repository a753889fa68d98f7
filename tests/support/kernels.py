"""A student's session: cells run in an IPython of its own, which goes on after an error."""

import json
import subprocess
import sys

_RUN_CELLS = """
import contextlib, io, json, sys
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

config = Config(HistoryManager={"enabled": False}, InteractiveShell={"colors": "nocolor"})
shell, shown = InteractiveShell.instance(config=config), []
for source in json.load(sys.stdin):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        shell.run_cell(source, store_history=True)
    shown.append(output.getvalue())
print(json.dumps(shown))
"""
IMPORTS = "from adjoin import *\nfrom adjoin.course import *"


def run_cells(folder, *cells):
    """What each cell shows, as one line of text, after the kit's names have been imported."""
    command = [sys.executable, "-X", "utf8", "-c", _RUN_CELLS]
    typed = json.dumps([IMPORTS, *cells])
    done = subprocess.run(command, cwd=folder, input=typed, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return [" ".join(text.split()) for text in json.loads(done.stdout.splitlines()[-1])[1:]]
