"""Each mistake is made in a real IPython, and the last cell must give its true cause."""

from itertools import chain

import pytest
from support.kernels import IMPORTS, run_cells

pytestmark = pytest.mark.slow

STUB = 'def count_windows(size, length):\n    """How many fit."""\n    ...'
RIGHT = "def count_windows(size, length):\n    return max(0, size - length + 1)"
MISNAMED = RIGHT.replace("count_windows", "count_window")
CHECK = "check(count_windows)"
OLDER = "saw an older `count_windows`"

# The cells, what the last must say, and what it must not.
MISTAKES = {
    "near miss after the stub": ([STUB, MISNAMED, CHECK], "defined `count_window`", "`...`"),
    "near miss after a pass": ([RIGHT, MISNAMED + " + 1", CHECK], OLDER, "Traceback"),
    "near miss after a restart": ([MISNAMED, CHECK], "defined `count_window`", OLDER),
    "near miss checked": ([MISNAMED, "check(count_window)"], "mean 'count_windows'?", "Traceback"),
    "renamed altogether": ([STUB, STUB.replace("count_windows", "go"), CHECK], "`go`", "`...`"),
    "near miss fixed": ([STUB, MISNAMED, RIGHT, CHECK], "passed", OLDER),
    "a second way beside it": ([f"{RIGHT}\n{MISNAMED}", CHECK], "passed", OLDER),
    "a user of it": ([RIGHT, "def count_windows7(): count_windows(7, 4)", CHECK], "passed", OLDER),
    "syntax error": ([RIGHT, RIGHT.replace(":", ""), CHECK], "could not read the new", "Traceback"),
    "max": (["max = 0", RIGHT, CHECK], "set it to `0`", "square"),
    "max put back": (["max = 0", RIGHT, CHECK, "del max", CHECK], "passed", "del max"),
    "max defined": (["def max(a, b): return a", RIGHT, CHECK], "is right, but", "should return"),
    "max unused": (["min = 0", RIGHT + " + 1", CHECK], "should return", "`min`"),
    "max as a variable": (
        [RIGHT.replace("return", "max = 0\n    return"), CHECK],
        "a variable called `max`",
        "square",
    ),
    "list in a helper": (
        ["list = [1]\ndef two(): return len(list('ab'))", f"{RIGHT} + two() - 2", CHECK],
        "run `del list`",
        "square",
    ),
    "a module": (
        ["import math", "math = 7", RIGHT.replace("size -", "math.floor(size) -"), CHECK],
        "run `import math`",
        "AttributeError",
    ),
    "input": (["input = 'yes'", "input('Again? ')"], "run `del input`", "adjoin"),
    "list as a type": (["list = [1]", "isinstance([], list)"], "run `del list`", "adjoin"),
    "check": (["check = True", RIGHT, CHECK], "run `from adjoin.course import check`", "del"),
    "check defined": (
        ["def check(board): return board[0]", RIGHT, CHECK],
        "run `from adjoin.course import check`",
        "del",
    ),
    "Board": (["Board = [[]]", "Board.classic()"], "run `from adjoin import Board`", "del"),
    "the answer": (
        [RIGHT, "count_windows = count_windows(7, 4)", CHECK],
        "the cell with `def count_windows` again",
        "Traceback",
    ),
    "another error": (["sum = 0", "print(sum, 1 + '')"], "Traceback", "Use another name"),
    "never a function": (["from math import pi", "pi(3)"], "Traceback", "Use another name"),
    "no mistake": (["total = 0", "total(3)"], "Traceback", "Use another name"),
    "lambda": (
        ["count_windows = lambda size, length: 1", CHECK],
        'A lambda has no name, so say which exercise it answers: check(count_windows, name="count_',
        "Traceback",
    ),
    "decorated": (
        [f"def loud(f):\n    def inner(*a): return f(*a)\n    return inner\n@loud\n{RIGHT}", CHECK],
        'check(count_windows, name="count_windows")',
        "inner",
    ),
    "partial": (["import functools", "check(functools.partial(max, 0))"], "name=", "Traceback"),
    "hint": (["hint('count_windws')"], "Did you mean 'count_windows'?", "courses.py"),
    "figure": (["figure('row_scn')"], "Did you mean 'row_scan'?", "courses.py"),
    "file": (["load('clasic.m')"], "classic", "Traceback"),
    "move": (
        ["def go(board):\n    return board.drop(9)", "go(Board.classic())"],
        "Line 2, in go: return board.drop(9)",
        "board.py",
    ),
    "the whole traceback on request": (["Board.classic().drop(9)", "%tb"], "board.py", "Line 1:"),
}


@pytest.fixture(scope="module")
def shown(tmp_path_factory):
    anew = ["%reset -f in\n%reset -f", IMPORTS]
    runs = [[*anew, *cells] for cells, _, _ in MISTAKES.values()]
    outputs = iter(run_cells(tmp_path_factory.mktemp("mistakes"), *chain(*runs)))
    return {
        name: [next(outputs) for _ in run][-1] for name, run in zip(MISTAKES, runs, strict=True)
    }


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_gets_its_true_cause(shown, mistake):
    _, said, unsaid = MISTAKES[mistake]
    assert said in shown[mistake] and unsaid not in shown[mistake]
