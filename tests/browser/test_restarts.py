"""No widget shows an error after a page reload, a kernel restart or a server restart.

JupyterLab and Notebook 7 have their own settings here, as a student's have.
"""

import re

import nbformat
import pytest
from playwright.sync_api import expect
from support.lab import JUPYTERLAB, NOTEBOOK_7, Lab, Notebook7, lab_server, write_notebook

from adjoin.files import kit_folder

pytestmark = pytest.mark.slow

WRONG = "def is_inside(board, row, column): return True\ncheck(is_inside)"
VIEWS = ["adjoin.play(computer={})", 'figure("scripted_game")', 'ask("directions_needed")', WRONG]
CELLS = ["import adjoin\nfrom adjoin.course import ask, check, figure", *VIEWS]
TALL = 3200  # pixels: every cell is in sight, and so is drawn


def seen(place, selector):
    return place.locator(selector).filter(visible=True)


def run_notices(place):
    return place.get_by_text("Run this cell (Shift+Enter)").filter(visible=True)


def expect_live_widgets(lab):
    expect(seen(lab.page, ".adjoin")).to_have_count(len(VIEWS))
    expect(run_notices(lab.page)).to_have_count(0)


def expect_pictures(lab):
    expect(run_notices(lab.page)).to_have_count(len(VIEWS))
    expect(seen(lab.output_of("adjoin.play"), "img")).to_have_count(1)
    expect(seen(lab.page, ".jp-OutputArea .jupyter-widgets")).to_have_count(0)


def drop(lab, column, pieces):
    game = lab.output_of("adjoin.play")
    game.get_by_role("button", name=f"Drop in column {column}").click()
    board = game.locator(".adjoin-surface svg")
    expect(board).to_have_attribute("aria-label", re.compile(pieces))


@pytest.mark.parametrize(
    ("program", "tab"), [(JUPYTERLAB, Lab), (NOTEBOOK_7, Notebook7)], ids=["lab", "notebook"]
)
def test_a_reload_a_restart_and_the_next_day(browser, tmp_path, program, tab):
    with lab_server(tmp_path, {}, program) as server:
        lab = tab(browser, server, height=TALL)
        name = write_notebook(lab.folder, *CELLS)
        lab.open(name)
        lab.run_all()
        expect_live_widgets(lab)
        drop(lab, 4, "x: row 6, column 4")

        lab.save()
        lab.reload(name)
        expect_live_widgets(lab)
        drop(lab, 4, "o: row 5, column 4")

        lab.restart()
        expect_pictures(lab)
        lab.run_all()
        expect_live_widgets(lab)
        lab.save()
        lab.close()

    with lab_server(tmp_path, {}, program) as server:
        lab = tab(browser, server, height=TALL)
        lab.open(name)
        expect(lab.page.get_by_text("model not found")).to_have_count(len(VIEWS))
        expect_pictures(lab)

        lab.run_cell("import adjoin")
        lab.run_cell("adjoin.play")
        drop(lab, 1, "x: row 6, column 1")
        expect(run_notices(lab.page)).to_have_count(len(VIEWS) - 1)

        # The same file from somebody else, which this Jupyter has not signed.
        notebook = nbformat.read(lab.folder / name, 4)
        notebook.cells[0].source += "  # a friend's"
        nbformat.write(notebook, lab.folder / "untrusted.ipynb")
        lab.open("untrusted.ipynb")
        expect_pictures(lab)
        lab.close()


def test_a_lesson_that_is_untrusted_and_half_run_has_one_picture_for_each_widget(lab):
    notebook = nbformat.read(kit_folder("notebooks") / "play.ipynb", 4)
    nbformat.write(notebook, lab.folder / "half.ipynb")
    lab.open("half.ipynb")
    expect(run_notices(lab.page).first).to_be_visible()
    widgets = run_notices(lab.page).count()

    lab.run_cell("adjoin.play(")
    expect(seen(lab.page, ".adjoin")).to_have_count(1)
    expect(run_notices(lab.page)).to_have_count(widgets - 1)

    # Jupyter shows no stored widget of an untrusted notebook, but the game is one click away.
    drop(lab, 4, "o: row")
    lab.save()
    lab.reload("half.ipynb")
    expect(run_notices(lab.page)).to_have_count(widgets)
    lab.run_cell("adjoin.play(")
    lab.page.get_by_role("button", name="Continue last game").click()
    expect(lab.page.get_by_role("img", name="x: row 6, column 4.").first).to_be_visible()

    lab.restart()
    expect(run_notices(lab.page)).to_have_count(widgets)
    expect(seen(lab.page, ".jp-OutputArea .jupyter-widgets")).to_have_count(0)
