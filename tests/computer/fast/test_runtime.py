import _thread
import os
import subprocess
import sys
import textwrap
import threading
import time

import pytest

from adjoin import Board
from adjoin.computer import Solver
from adjoin.computer.fast import runtime
from adjoin.computer.fast.runtime import Limits, Preparation

SOLVE = """
    from adjoin import Board
    from adjoin.computer import Solver
    print(Solver().solve(Board.classic()), Solver().solve(Board.classic("22", rows=4, columns=4)))
"""


def python(*pieces, cwd=None, **environment):
    code = "\n".join(map(textwrap.dedent, pieces))
    done = subprocess.run(
        [sys.executable, "-c", code],
        capture_output=True,
        encoding="utf-8",
        timeout=600,
        cwd=cwd,
        env=os.environ | environment,
    )
    assert done.returncode == 0, done.stderr
    return done


def until_the_flag(flag):
    while not flag[0]:
        time.sleep(0.001)
    return "stopped"


def test_the_deadline_and_the_event_raise_the_flag():
    assert runtime.run(until_the_flag, Limits.after(0.01)) == "stopped"
    stop = threading.Event()
    threading.Timer(0.01, stop.set).start()
    assert runtime.run(until_the_flag, Limits(stop=stop)) == "stopped"


def test_the_first_to_finish_stops_the_others():
    assert runtime.race([until_the_flag, lambda flag: 7], Limits()) == ["stopped", 7]


def test_an_error_in_the_worker_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        runtime.run(lambda flag: 1 / 0, Limits())


def test_ctrl_c_ends_a_compiled_search_and_the_solver_carries_on():
    solver = Solver()
    solver.solve(Board.empty(4, 4, gravity=True))
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.2, _thread.interrupt_main).start()
        solver.solve(Board.empty(7, 8, gravity=True))
    assert "adjoin-search" not in [thread.name for thread in threading.enumerate()]
    assert solver.solve(Board.empty(4, 6, gravity=True)).plies == 24


def test_compiling_happens_in_the_background_and_is_announced_once(capsys):
    import numba

    compiled, go_on = threading.Event(), threading.Event()

    def warm_up():
        numba.njit("int64()")(lambda: 1)
        compiled.set()
        go_on.wait()

    preparation = Preparation(warm_up)
    try:
        preparation.start()
        assert compiled.wait(300)
        assert runtime.notice() == runtime.COMPILING
        assert not preparation.wait(Limits.after(0))
        assert not preparation.wait(Limits.after(0))
        assert not preparation.ready
    finally:
        go_on.set()
    assert preparation.wait(Limits())
    assert preparation.ready
    assert not preparation.compiling
    assert capsys.readouterr().err.count(runtime.COMPILING) == 1


def test_a_second_process_starts_from_the_cache():
    Solver().solve(Board.empty(4, 4, gravity=True))
    done = python(SOLVE)
    assert (done.stdout, done.stderr) == ("win in 21 draw\n", "")


def test_compiled_code_runs_where_no_folder_can_be_written(tmp_path):
    # A file where a folder should be stops even the administrator from writing there.
    blocked = tmp_path / "__pycache__"
    blocked.write_text("", encoding="utf-8")
    kernel = """
        from adjoin.computer.fast.runtime import jit

        @jit("int64(int64)")
        def double(number):
            return 2 * number
    """
    (tmp_path / "kernel.py").write_text(textwrap.dedent(kernel), encoding="utf-8")
    homes = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], str(blocked / "home"))
    done = python("import kernel; print(kernel.double(21))", cwd=tmp_path, **homes)
    assert done.stdout == "42\n"
    assert not list(tmp_path.rglob("*.nbi"))


@pytest.mark.slow
def test_the_search_is_announced_and_right_on_a_processor_without_wide_instructions(tmp_path):
    hard = "print(Solver().solve(Board.empty(4, 6, gravity=True)))"
    done = python(SOLVE, hard, NUMBA_CACHE_DIR=str(tmp_path), NUMBA_CPU_NAME="generic")
    assert done.stdout == "win in 21 draw\nloss in 12\n"
    assert done.stderr == runtime.COMPILING + "\n"


@pytest.mark.parametrize(
    ("without", "reason"),
    [
        (
            "import sys; sys.modules['numba'] = sys.modules['numpy'] = None",
            "numba is not installed",
        ),
        (
            """
            import threading
            def refuse(thread):
                raise RuntimeError("can't start new thread")
            threading.Thread.start = refuse
            """,
            "this Python has no threads",
        ),
    ],
)
def test_the_book_and_the_plain_search_remain_and_it_is_said_once(without, reason):
    done = python(without, SOLVE, SOLVE)
    assert done.stdout == "win in 21 draw\n" * 2
    assert done.stderr == f"The solver is much slower here, as {reason}.\n"
