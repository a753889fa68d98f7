import pytest

from adjoin.files.records import FOLDER, NO_RECORDS, read_record, write_record


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_record_is_recalled_as_it_was_last_remembered():
    assert read_record("games/last.m") is None
    assert write_record("games/last.m", b"one") and write_record("games/last.m", b"two")
    assert read_record("games/last.m") == b"two"


def test_nothing_is_read_or_written_beneath_the_folder_that_is_switched_off(tmp_path, monkeypatch):
    write_record("old", b"old")
    monkeypatch.setenv(NO_RECORDS, str(tmp_path.parent))
    assert read_record("old") is None and not write_record("new", b"new")
    assert [path.name for path in (tmp_path / FOLDER).iterdir()] == ["old"]


def test_a_file_with_the_folders_name_raises_nothing_and_is_left_alone(tmp_path):
    (tmp_path / FOLDER).write_text("my diary")
    assert not write_record("last.m", b"game") and read_record("last.m") is None
    assert (tmp_path / FOLDER).read_text() == "my diary"
