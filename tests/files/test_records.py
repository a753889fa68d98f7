import pytest

from adjoin.files.records import FOLDER, NO_RECORDS, recall, remember


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_record_is_recalled_as_it_was_last_remembered():
    assert recall("games/last.m") is None
    assert remember("games/last.m", b"one") and remember("games/last.m", b"two")
    assert recall("games/last.m") == b"two"


def test_nothing_is_read_or_written_beneath_the_folder_that_is_switched_off(tmp_path, monkeypatch):
    remember("old", b"old")
    monkeypatch.setenv(NO_RECORDS, str(tmp_path.parent))
    assert recall("old") is None and not remember("new", b"new")
    assert [path.name for path in (tmp_path / FOLDER).iterdir()] == ["old"]


def test_a_file_with_the_folders_name_raises_nothing_and_is_left_alone(tmp_path):
    (tmp_path / FOLDER).write_text("my diary")
    assert not remember("last.m", b"game") and recall("last.m") is None
    assert (tmp_path / FOLDER).read_text() == "my diary"
