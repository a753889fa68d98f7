import threading
from types import SimpleNamespace

import pytest

from adjoin.running import runner


class ThreadThatCannotStart(threading.Thread):
    def start(self):
        raise RuntimeError("can't start new thread")


@pytest.fixture(params=["alarm", "threads", "neither"])
def every_system(request, monkeypatch):
    """What the runner can borrow: on Linux and macOS, on Windows, and in a browser."""
    if request.param != "alarm":
        monkeypatch.setattr(runner, "alarm_is_free", lambda: False)
    if request.param == "neither":
        # Only the runner's threads: if a search called this file, that would be a student's code.
        monkeypatch.setattr(runner, "threading", SimpleNamespace(Thread=ThreadThatCannotStart))
    return request.param
