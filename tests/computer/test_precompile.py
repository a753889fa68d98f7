import psutil
import pytest
from support.fresh import python

from adjoin.computer.precompile import precompiling

FIRST_MOVES = """
    from adjoin import Board
    from adjoin.computer import learn, player
    for board in Board.classic("4444443333"), Board.empty(7, 9, gravity=True), Board.empty(4, 6):
        player("expert", effort=100)(board)
    player("hard", effort=100)(Board.empty(6, 6, players="xoz"))
    learn(games=1)
"""


@pytest.mark.slow
def test_no_first_move_compiles_after_precompiling(tmp_path):
    python(
        "import runpy; runpy.run_module('adjoin.computer.precompile', run_name='__main__')",
        NUMBA_CACHE_DIR=str(tmp_path),
    )
    assert python(FIRST_MOVES, NUMBA_CACHE_DIR=str(tmp_path)).stderr == ""


def test_the_compiler_process_ends_with_the_block():
    before = set(psutil.Process().children())
    with precompiling():
        [child] = set(psutil.Process().children()) - before
    assert not child.is_running()
