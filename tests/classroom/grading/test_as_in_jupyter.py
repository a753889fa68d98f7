"""A notebook gets the same verdicts from `adjoin grade` as from `check` in a real kernel."""

import json

import nbformat
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from nbclient import NotebookClient
from support.submissions import GRADE, adjoin, graded, notebook, write_files

TEACHERS = """
from adjoin.course import Exercise

def area(rows, columns):
    return rows * columns

Exercise(area, inputs=[(1, 1), (2, 3), (4, 5)])
"""
NAMES = ["count_cells", "area"]  # One is the kit's, and one a teacher's.
IMPORTS = "import random\nfrom adjoin import Board\nfrom adjoin.course import check, figure"
SET_UP = ["ONE = 1", "EACH = [1]", "def times(a, b):\n    return a * b"]
BODIES = [
    "rows * columns",
    "times(rows, columns)",
    "rows * columns * ONE",
    "rows * columns * EACH[0]",
    "max(rows * columns, 0)",
    "rows * columns * (Board.classic().rows - 5)",
    "rows + columns",
]
EXTRA_CELLS = [
    "ONE = 2",
    "EACH.clear()",
    "max = 3",
    "del max",
    "def times(word):\n    return word",
    "def set_up(board):\n    global ONE\n    ONE = board.connect - 3\nset_up(Board.classic())",
    "random.seed = 42",
    "ONE = 1\n1 / 0\nONE = 2",
    "ONE = 2\ndef broken(:",
    "%%time\nEACH = [1]",
    "%time ONE = 1",
    "files = !echo a\nONE = len(files)",
    "3 - 2",
    "for ONE in range(2):\n    print(Board.classic())",
    "figure('loop_bounds')\nONE = 1",
]


def definition(name, body):
    return f"def {name}(rows, columns):\n    return {body}"


@st.composite
def notebooks(draw):
    cells = [*SET_UP, *draw(st.lists(st.sampled_from(EXTRA_CELLS), min_size=2, max_size=6))]
    for name in NAMES:
        bodies = draw(st.lists(st.sampled_from(BODIES), min_size=1, max_size=2))
        cells += [definition(name, body) for body in bodies]
        cells += [f"print(check({name}))"] * draw(st.integers(0, 2))
    return [IMPORTS, *draw(st.permutations(cells))]


def passed_in_a_kernel(cells, folder):
    """For each exercise, whether a check of the student's passes it, or else one at the end."""
    sources = ["import week", *cells, *(f"print(check({name}))" for name in NAMES)]
    run = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, sources)])
    resources = {"metadata": {"path": str(folder)}}
    NotebookClient(run, allow_errors=True, timeout=600, resources=resources).execute()
    shown = json.dumps([cell.outputs for cell in run.cells])
    return [f"{name}: passed" in shown for name in NAMES]


@pytest.mark.slow
def test_notebooks_with_mistakes_scratch_cells_and_reordered_helpers(tmp_path):
    drawn = []
    given(notebooks())(
        settings(max_examples=40, phases=[Phase.generate])(lambda cells: drawn.append(cells))
    )()
    files = {f"class/{number:02}.ipynb": notebook(*cells) for number, cells in enumerate(drawn)}
    write_files(tmp_path, files | {"week.py": TEACHERS})
    rows = graded(tmp_path / "class", "--lesson", "0", "--exercises", tmp_path / "week.py")
    marked = [[row[name] == "1" for name in NAMES] for row in rows.values()]
    for cells, marks in zip(drawn, marked, strict=True):
        assert marks == passed_in_a_kernel(cells, tmp_path), cells
    assert len({tuple(marks) for marks in marked}) == 4  # Each exercise both passes and fails.


def test_the_kits_figures_games_and_matches_cost_no_time(tmp_path):
    endless = """
        import adjoin
        from adjoin.computer import learn, match, tournament
        from adjoin.course import figure
        result = match("easy", "easy", games=10**9)
        print(result, f"{result.score:.0%}", result.games[0].board)
        figure("replay", result), adjoin.play(), learn(seconds=10**6)
        tournament({"a": "easy", "b": "easy"}, games=10**9)
    """
    write_files(tmp_path, {"a.ipynb": notebook(endless, definition("count_cells", BODIES[0]))})
    printed = adjoin(*GRADE, tmp_path / "a.ipynb", "--lesson", "0").stdout
    assert "count_cells: passed" in printed and "cell 1" not in printed
