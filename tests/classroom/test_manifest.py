"""Exporting over an earlier export."""

from pathlib import Path

import pytest

from adjoin.classroom.manifest import RECORD, renew


def write(folder, **files):
    return [each.name for each in renew({Path("e", n): text for n, text in files.items()}, folder)]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("e/*")}


def test_what_is_untouched_follows_the_course_and_what_is_changed_stays(tmp_path):
    write(tmp_path, plain=b"1", noted=b"1", dropped=b"1", dropped_noted=b"1")
    for name in "noted", "dropped_noted", "own":
        (tmp_path / "e" / name).write_bytes(b"mine")
    for _ in range(2):
        assert write(tmp_path, plain=b"2", noted=b"2") == ["noted", "dropped_noted"]
    mine = dict.fromkeys(["noted", "dropped_noted", "own"], b"mine")
    assert contents(tmp_path) == {"plain": b"2"} | mine


@pytest.mark.parametrize("record", [b"", b"[1]", b'{"e/lesson": null}'])
def test_without_a_record_nothing_is_replaced(tmp_path, record):
    write(tmp_path, lesson=b"1")
    (tmp_path / RECORD).write_bytes(record)
    assert write(tmp_path, lesson=b"2") == ["lesson"]
    assert contents(tmp_path) == {"lesson": b"1"}


def test_an_edition_that_is_not_asked_for_this_time_stays(tmp_path):
    renew({Path("colab", "lesson"): b"1"}, tmp_path)
    write(tmp_path, lesson=b"2")
    assert (tmp_path / "colab/lesson").read_bytes() == b"1"


def test_a_file_in_the_folders_place_gets_a_message(tmp_path):
    (tmp_path / "taken").touch()
    with pytest.raises(OSError, match="Name another"):
        write(tmp_path / "taken", lesson=b"1")
