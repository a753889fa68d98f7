import os
import signal
import subprocess
import sys
import urllib.error
import urllib.request
import zipfile
from pathlib import Path

import pytest
from support.lab import PATIENCE, wait_for_server

from adjoin.cli import main

ROOT = Path(__file__).parents[2]


def names_in(folder, pattern):
    return sorted(path.name for path in folder.glob(pattern))


def test_start_copies_the_kit_and_never_overwrites_a_students_file(tmp_path):
    folder = tmp_path / "my course"
    assert main(["start", str(folder), "--no-open"]) == 0
    (folder / "play.ipynb").write_bytes(b"my work")
    (folder / "boards" / "classic.m").unlink()
    assert main(["start", str(folder), "--no-open"]) == 0
    assert (folder / "play.ipynb").read_bytes() == b"my work"
    assert names_in(folder, "*.ipynb") == names_in(ROOT, "notebooks/*.ipynb")
    assert names_in(folder, "boards/*") == names_in(ROOT, "boards/*")


def test_a_file_that_cannot_be_read_is_kept_and_stops_nothing(tmp_path, monkeypatch, capsys):
    assert main(["start", str(tmp_path), "--no-open"]) == 0
    read = Path.read_bytes

    def locked(path):
        if path.parent == tmp_path.resolve() and path.name == "play.ipynb":
            raise PermissionError(13, "Permission denied")
        return read(path)

    monkeypatch.setattr(Path, "read_bytes", locked)
    assert main(["start", str(tmp_path), "--no-open"]) == 0
    assert "Kept your own version of 1 file." in capsys.readouterr().out


def test_a_file_in_the_folders_place_gets_a_message(tmp_path, capsys):
    (tmp_path / "taken").touch()
    assert main(["start", str(tmp_path / "taken"), "--no-open"]) == 1
    assert "Name another" in capsys.readouterr().err


@pytest.mark.skipif(os.name != "posix", reason="ends the server by its process group")
def test_start_serves_the_first_lesson_behind_a_token(tmp_path):
    environment = os.environ | {"JUPYTER_RUNTIME_DIR": str(tmp_path / "run"), "BROWSER": "true"}
    command = [sys.executable, "-m", "adjoin", "start"]
    with subprocess.Popen(command, cwd=tmp_path, env=environment, start_new_session=True) as start:
        try:
            server = wait_for_server(tmp_path / "run")
            fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
            with fetch(f"{server['url']}?token={server['token']}", timeout=PATIENCE) as page:
                assert "/lab/tree/00_start_here.ipynb" in page.url
            with pytest.raises(urllib.error.HTTPError, match="403"):
                fetch(f"{server['url']}api/contents", timeout=PATIENCE)
            assert Path(server["root_dir"]) == (tmp_path / "adjoin-lessons").resolve()
        finally:
            os.killpg(start.pid, signal.SIGTERM)


@pytest.mark.slow
def test_start_works_from_a_built_wheel_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", str(tmp_path)]
    subprocess.run(build, cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    script = (
        "import adjoin, adjoin.cli, adjoin.computer; print(adjoin.__file__);"
        "adjoin.cli.main(['start', '--no-open']); adjoin.play('dna');"
        "print(adjoin.computer.Solver().solve(adjoin.Board.classic(), 1).outcome)"
    )
    command = [sys.executable, "-c", script]
    printed = subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)
    assert printed.startswith(str(tmp_path / "site"))
    assert printed.endswith("win\n")
    assert names_in(tmp_path, "adjoin-lessons/*.ipynb") == names_in(ROOT, "notebooks/*.ipynb")
