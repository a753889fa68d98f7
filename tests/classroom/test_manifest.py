"""Exporting over an earlier export."""

from pathlib import Path

import pytest

from adjoin.classroom.manifest import EXPORT_MANIFEST, write_export


def write(folder, **files):
    return [
        each.name
        for each in write_export({Path("e", n): text for n, text in files.items()}, folder)
    ]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("e/*")}


def test_untouched_files_are_updated_or_deleted_and_edited_files_stay(tmp_path):
    write(tmp_path, plain=b"1", edited=b"1", dropped=b"1", dropped_edited=b"1")
    for name in "edited", "dropped_edited", "own":
        (tmp_path / "e" / name).write_bytes(b"mine")
    for _ in range(2):
        assert write(tmp_path, plain=b"2", edited=b"2") == ["edited", "dropped_edited"]
    mine = dict.fromkeys(["edited", "dropped_edited", "own"], b"mine")
    assert contents(tmp_path) == {"plain": b"2"} | mine


@pytest.mark.parametrize("manifest", [b"", b"[1]", b'{"e/lesson": null}'])
def test_without_a_readable_manifest_nothing_is_replaced(tmp_path, manifest):
    write(tmp_path, lesson=b"1")
    (tmp_path / EXPORT_MANIFEST).write_bytes(manifest)
    assert write(tmp_path, lesson=b"2") == ["lesson"]
    assert contents(tmp_path) == {"lesson": b"1"}


def test_an_edition_that_is_not_asked_for_this_time_stays(tmp_path):
    write_export({Path("colab", "lesson"): b"1"}, tmp_path)
    write(tmp_path, lesson=b"2")
    assert (tmp_path / "colab/lesson").read_bytes() == b"1"


def test_a_file_in_the_folders_place_gets_a_message(tmp_path):
    (tmp_path / "taken").touch()
    with pytest.raises(OSError, match="Name another"):
        write(tmp_path / "taken", lesson=b"1")
