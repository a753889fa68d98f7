"""The kit with Colab's versions, in a kernel that drops updates from threads, as Colab does.

Colab's own page cannot be run here, so the classic notebook shows the widgets.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.lab import Classic, expect_board, lab_server, write_notebook

pytestmark = pytest.mark.slow

HERE = Path(__file__).parent
DROP_THREAD_UPDATES = """
import threading
from ipykernel.comm import Comm

def send(comm, *arguments, send=Comm.send, **options):
    if threading.current_thread() is threading.main_thread():
        send(comm, *arguments, **options)
    else:
        open("sent-from-a-thread", "w").close()

Comm.send = send

import adjoin
from adjoin.course import ask, check, figure, practice
"""
CELLS = [
    DROP_THREAD_UPDATES,
    "adjoin.play(computer={'o': 'easy'})",
    "adjoin.edit(adjoin.Board.empty(3, 3, connect=3))",
    'figure("scripted_game")',
    'ask("hidden_diagonal")',
    "practice(14)",
    "def is_inside(board, row, column): return row >= 0\ncheck(is_inside)  # wrong",
    "def is_inside(board, row, column):\n"
    "    return 0 <= row < len(board) and 0 <= column < len(board[row])\n"
    "check(is_inside)  # right",
]


@pytest.fixture(scope="module")
def colab(tmp_path_factory):
    """The Python of a new environment, with its packages before and after installing the kit."""
    folder = tmp_path_factory.mktemp("colab")
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

    def uv(*words, python=python):
        command = [sys.executable, "-m", "uv", *words, "--quiet", "--python", python]
        return set(subprocess.check_output(command, text=True).splitlines())

    uv("venv", folder, python=sys.executable)
    uv("pip", "install", "-r", HERE / "colab.txt")
    before = uv("pip", "freeze")
    uv("pip", "install", HERE.parents[1])
    return python, before, uv("pip", "freeze")


@pytest.fixture(scope="module")
def notebook(browser, colab, tmp_path_factory):
    program = [colab[0], "-m", "nbclassic"]
    with lab_server(tmp_path_factory.mktemp("classic"), program=program) as server:
        notebook = Classic(browser, server)
        notebook.open(write_notebook(notebook.folder, *CELLS))
        notebook.run_all()
        yield notebook
        notebook.close()
    assert not (notebook.folder / "sent-from-a-thread").exists()


def button(widget, name):
    return widget.get_by_role("button", name=name)


def test_installing_the_kit_changes_no_package(colab):
    _, before, after = colab
    assert "ipywidgets==7.7.1" in before
    assert before < after


def test_a_move_its_reply_a_hint_and_an_upload(notebook, tmp_path):
    game = notebook.output_of("adjoin.play")
    button(game, "Drop in column 4").click()
    expect_board(game, re.compile(r"o: row \d, column \d\."))

    path = tmp_path / "mine.m"
    path.write_text("1 5\nx\nxxx  \n")
    for _ in range(2):  # the same file can be chosen twice
        with notebook.page.expect_file_chooser() as chooser:
            button(game, "Upload").click()
        chooser.value.set_files(path)
        expect_board(game, re.compile("1 row and 5 columns.* x to move"))
        button(game, "Hint").click()
        expect(game).to_contain_text("wins")
        button(game, "Row 1, column 4").click()
        expect_board(game, "x wins")
    button(game, "Review").click()
    expect(game.get_by_role("img", name="from move 0, x wins")).to_be_visible()


def test_the_editor_says_who_wins(notebook):
    editor = notebook.output_of("adjoin.edit")
    button(editor, "Row 2, column 2").click()
    button(editor, "Who wins this board?").click()
    expect(editor).to_contain_text("draw")


def test_a_stepper_plays_pauses_and_follows_the_arrow_keys(notebook):
    stepper = notebook.output_of("scripted_game")
    count = stepper.locator(".adjoin-count")
    stepper.locator(".ui-slider-handle").press("ArrowRight")
    expect(count).to_have_text(re.compile("^2 of"))
    button(stepper, "Next").press("ArrowRight")
    expect(count).to_have_text(re.compile("^3 of"))
    stepper.get_by_label("Speed").select_option("Fast")
    button(stepper, "Play").click()
    expect(count).to_have_text(re.compile(r"^(\d+) of \1$"))
    expect(button(stepper, "Play")).to_be_visible()


def test_a_question_a_failed_check_and_a_passed_one(notebook):
    question = notebook.output_of("hidden_diagonal")
    button(question, "Row 5, column 3").click()
    expect(question.get_by_role("status")).to_contain_text("Right")

    failed = notebook.output_of("# wrong")
    button(failed, "Step through this call").click()
    expect(failed.locator(".adjoin-running")).to_contain_text("is_inside")
    expect(notebook.output_of("# right")).to_contain_text("is_inside: passed")


def test_practice_takes_a_typed_number_and_goes_on(notebook):
    view = notebook.output_of("practice(14)")
    view.get_by_role("textbox").fill("12345")
    view.get_by_role("textbox").press("Enter")
    expect(view).to_contain_text("Not quite")
    button(view, "Next question").click()
    expect(view).to_contain_text("Question 2 of 5")
