import re
import subprocess
import sys
from types import SimpleNamespace

import IPython.display
import pytest

from adjoin.pictures import progress
from adjoin.pictures.progress import progress_bar


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(progress, "PAUSE", 0)
    monkeypatch.setattr(progress, "LOG_PAUSE", 0)


def run_two_steps(label="Work", **options):
    with progress_bar(2, label, **options) as advance:
        advance()
        advance()


@pytest.mark.parametrize("logged", [False, True])
def test_a_notebook_shows_the_label_as_text_and_ends_empty(monkeypatch, capsys, logged):
    monkeypatch.setitem(sys.modules, "tqdm", None)  # A browser kernel has no tqdm.
    shown = []
    output = SimpleNamespace(update=lambda bundle, raw: shown.append(bundle))
    monkeypatch.setattr(IPython, "get_ipython", lambda: SimpleNamespace(kernel=None))
    monkeypatch.setattr(IPython.display, "display", lambda *_, **__: output)
    run_two_steps("<b>", logged=logged)
    assert capsys.readouterr() == ("", "")
    assert [bundle["text/plain"] for bundle in shown] == ["<b>: 1 of 2", "<b>: 2 of 2", ""]
    assert shown[0]["text/html"] == '<progress value="0.500"></progress> &lt;b&gt;: 1 of 2'


def test_a_log_file_gets_progress_only_for_logged_work(capsys):
    run_two_steps()
    assert capsys.readouterr().err == ""
    run_two_steps(logged=True)
    assert re.findall(r"Work: .*? (\d)/2", capsys.readouterr().err) == ["0", "1", "2", "2"]


def test_interrupted_work_leaves_a_line_that_says_how_much_was_done(monkeypatch, capsys):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    with pytest.raises(KeyboardInterrupt), progress_bar(2, "Work", logged=True) as advance:
        advance()
        raise KeyboardInterrupt
    assert " 1/2 " in capsys.readouterr().err.split("\r")[-1]


def test_quick_work_shows_no_bar_in_a_terminal(monkeypatch, capsys):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(progress, "PAUSE", 60)
    run_two_steps()
    assert capsys.readouterr().err == ""


def test_a_match_needs_no_tqdm_outside_a_terminal():
    script = (
        "import sys; sys.modules['tqdm'] = None;"
        "from adjoin.computer import match; match('random', 'random', games=2)"
    )
    subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
