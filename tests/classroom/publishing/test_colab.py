"""The edition for Colab: one notebook, alone on an empty disk."""

import os
import sys

import nbformat
import pytest
from nbclient import NotebookClient
from support.courses import EXAMPLE
from support.submissions import adjoin, graded, write_files

from adjoin.cli import main
from adjoin.files.notebooks import has_tag

RIGHT = next(EXAMPLE.glob("download/studenta*")).read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Its address is a local one, with signs in it that a shell or IPython would act on."""
    folder = tmp_path_factory.mktemp("colab") / "it's $HOME {x}"
    address = f"file://{folder}/students/kit/adjoin-{sys.modules['adjoin'].__version__}"
    done = adjoin("export", folder, "--course", EXAMPLE, "--install", f"{address}-py3-none-any.whl")
    assert done.returncode == 0, done.stderr
    return folder


@pytest.mark.slow
def test_each_notebook_says_how_to_keep_work_and_links_to_no_other(folder):
    paths = list(folder.glob("colab/*"))
    assert sorted(path.stem for path in paths) == ["00_start_here", "corners", "play"]
    for path in paths:
        notebook = nbformat.read(path, 4)
        nbformat.validate(notebook)
        assert "Save a copy in Drive" in notebook.cells[1].source
        assert not any(".ipynb)" in c.source or ".ipynb#" in c.source for c in notebook.cells)


def test_an_address_that_is_none_is_refused(tmp_path, capsys):
    assert main(["export", str(tmp_path), "--install", "adjoin"]) == 1
    assert "an address that Colab can reach" in capsys.readouterr().err


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="its address is a POSIX path")
def test_the_first_cell_installs_the_kit_and_the_course_and_the_work_can_be_marked(
    folder, tmp_path, monkeypatch
):
    notebook = nbformat.read(folder / "colab/corners.ipynb", 4)
    for cell in filter(lambda cell: has_tag(cell, "answer"), notebook.cells):
        cell.source = RIGHT
    notebook.cells.append(nbformat.v4.new_code_cell("import adjoin\nprint(adjoin.__file__)"))
    in_drive = notebook.cells[0].source.replace("in_drive = False", "in_drive = True")
    notebook.cells[0].source = in_drive.replace("/content/drive", str(tmp_path / "drive"))
    write_files(tmp_path, {"packages/google/colab/drive.py": "from os import mkdir as mount"})
    (tmp_path / "content").mkdir()
    packages = str(tmp_path / "packages")
    environment = os.environ | {"PIP_TARGET": packages, "PIP_NO_DEPS": "1", "PYTHONPATH": packages}
    resources = {"metadata": {"path": str(tmp_path / "content")}}
    NotebookClient(notebook, kernel_name="python3", resources=resources).execute(env=environment)
    assert notebook.cells[-1].outputs[0].text.startswith(packages)
    assert "2 of 2 exercises" in notebook.cells[-2].outputs[0].data["text/plain"]
    assert (tmp_path / "drive/MyDrive/Programming 1/my_progress").is_dir()

    write_files(tmp_path, {"handed-in/work.ipynb": nbformat.writes(notebook)})
    write_files(tmp_path, {"spy/pip.py": f"open({str(tmp_path / 'pip ran')!r}, 'w').close()"})
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "spy"))
    [row] = graded(tmp_path / "handed-in", "--course", EXAMPLE).values()
    assert (row["points"], row["notes"]) == ("8", "")
    assert not (tmp_path / "pip ran").exists()
