"""What can be known of the site without building it. tests/browser/test_site.py does the rest."""

import subprocess
import sys
from zipfile import ZipFile

from adjoin.classroom import site
from adjoin.classroom.wheels import pack
from adjoin.cli import main


def test_the_wheel_is_a_whole_kit_without_the_checkout(tmp_path):
    with ZipFile(pack("adjoin", tmp_path)) as wheel:
        wheel.extractall(tmp_path / "packages")
    code = "import adjoin.course; print(adjoin.load('classic').board.columns, adjoin.__file__)"
    command = [sys.executable, "-S", "-c", code]
    printed = subprocess.check_output(command, cwd=tmp_path / "packages", encoding="utf-8")
    assert printed.startswith("7 ") and "packages" in printed
    assert (tmp_path / "packages/adjoin/widgets/view.css").is_file()


def test_a_folder_of_other_files_is_refused(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(site, "find_spec", bool)
    (tmp_path / "index.html").write_bytes(b"mine")
    assert main(["site", str(tmp_path)]) == 1
    assert "holds other files" in capsys.readouterr().err
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"mine"]


def test_without_jupyterlite_it_says_what_to_install(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(site, "find_spec", lambda name: None)
    assert main(["site", str(tmp_path / "site")]) == 1
    assert "pip install" in capsys.readouterr().err
