"""How long a first move against `expert` takes on a new machine, without and with `adjoin start`.

Each case begins with an empty cache, and the move is made in a new process, as in a new kernel.
"""

import os
import subprocess
import sys
import time
from tempfile import TemporaryDirectory

import psutil

FIRST_MOVE = """
import time
from adjoin import Board
from adjoin.computer import player
wall, processor = time.perf_counter(), time.process_time()
player("expert")(Board.empty(7, 9, gravity=True).drop(4))
print(f"{time.perf_counter() - wall:.1f} s ({time.process_time() - processor:.1f} s of processor)")
"""


def time_first_move(environment: dict[str, str]) -> str:
    command = [sys.executable, "-c", FIRST_MOVE]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
    return done.stdout.strip() + (", and it had to compile" if done.stderr else "")


def find_compiler_process(start: psutil.Process) -> psutil.Process:
    while start.status() != psutil.STATUS_ZOMBIE:
        for child in start.children():
            if "adjoin.computer.precompile" in child.cmdline():
                return child
        time.sleep(0.1)
    sys.exit("adjoin start ended early.")


def main() -> None:
    with TemporaryDirectory() as home:
        environment = os.environ | {"NUMBA_CACHE_DIR": f"{home}/cold"}
        print("Without adjoin start:", time_first_move(environment), flush=True)

        environment |= {"NUMBA_CACHE_DIR": f"{home}/warm", "BROWSER": "true"}
        command = [sys.executable, "-m", "adjoin", "start", f"{home}/lessons"]
        quiet, began = subprocess.DEVNULL, time.perf_counter()
        start = psutil.Popen(command, env=environment, stdout=quiet, stderr=quiet)
        try:
            compiler = find_compiler_process(start)
            while compiler.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.2)
            wall, processor = time.perf_counter() - began, sum(compiler.cpu_times()[:2])
            print(f"adjoin start had compiled after {wall:.0f} s ({processor:.0f} s of processor)")
            print("After that:", time_first_move(environment))
        finally:
            for child in start.children():
                child.terminate()
            start.wait()


if __name__ == "__main__":
    main()
