"""Copying a student's files out of folders and zips."""

import errno
import os
import shutil
import sys
from pathlib import Path

import pytest
from support.submissions import write_files, zipped

from adjoin.classroom.submissions.downloads import read_download
from adjoin.classroom.submissions.files import (
    Submission,
    copy_to,
    files_in,
    portable_name,
    readable_name,
    unpack,
)


def unpacked(folder, content, room=float("inf")):
    """Unpack a zip, and return the names of its files, and its faults by name."""
    faults = unpack(write_files(folder, {"all.zip": content}) / "all.zip", folder / "out", room)
    return files_below(folder / "out"), {path.name: why for path, why in faults.items()}


def copied(folder, files):
    """Copy a student's files, and return the names of the code files, and the notes."""
    submission = Submission("ann", [("ann", write_files(folder / "ann", files))])
    found, notes = copy_to(folder / "copy", submission)
    return [path.relative_to(folder / "copy").as_posix() for path in found], notes


def files_below(folder):
    return sorted(path.relative_to(folder).as_posix() for path in files_in(folder))


def test_a_copy_of_the_kit_is_skipped(tmp_path):
    for folder in "adjoin", "tests/course":
        shutil.copytree(Path(__file__).parents[3] / folder, tmp_path / folder)
    shutil.move(tmp_path / "adjoin", tmp_path / "renamed")
    assert files_below(tmp_path) == []


def test_a_copy_of_the_first_release_is_skipped_but_a_students_own_package_is_not(tmp_path):
    kit = "assignments/dna.py computer/__init__.py course/__init__.py course/exercises/lesson03.py"
    files = [f"adjoin/{name}" for name in kit.split()] + ["tests/course/right_answers/lesson03.py"]
    own = ["mine/course/__init__.py", "mine/course/catalogue.py"]
    assert files_below(write_files(tmp_path, dict.fromkeys(files + own, ""))) == own


def test_nothing_in_a_zip_lands_outside_its_folder(tmp_path):
    outside = (tmp_path / "absolute.py").as_posix()
    names = [
        "../up.py",
        "a/../../b.py",
        outside,
        "C:\\ann\\c.py",
        "..",
        "d.py",
        "d.py/e.py",
        "con.py",
    ]
    found, _ = unpacked(tmp_path, zipped(dict.fromkeys(names, "x")))
    assert sorted(path.name for path in tmp_path.iterdir()) == ["all.zip", "out"]
    assert len(found) == len(names) - 1
    assert {"up.py", "a/b.py", "C_/ann/c.py", "d.py (folder)/e.py", "_con.py"} < set(found)


def test_files_whose_names_collide_are_both_kept(tmp_path):
    assert unpacked(tmp_path, zipped({"a?.py": "1", "a*.py": "2"}))[0] == ["a_ (2).py", "a_.py"]


def test_a_damaged_or_oversized_file_comes_out_empty_and_the_rest_whole(tmp_path):
    content = zipped({"bad.py": "SPOILT", "big.py": "x" * 99, "good.py": "ok"})
    _, faults = unpacked(tmp_path, content.replace(b"SPOILT", b"spoilt"), room=50)
    assert [each.read_bytes() for each in files_in(tmp_path / "out")] == [b"", b"", b"ok"]
    assert "damaged" in faults.pop("bad.py") and "too large" in faults.pop("big.py") and not faults


def test_an_environment_or_data_does_not_crowd_out_the_code(tmp_path):
    content = zipped({".venv/a.py": "x" * 40, "data.txt": "x" * 40, "work.py": "x" * 40})
    assert list(unpacked(tmp_path, content, room=50)[1]) == ["data.txt"]


def test_names_from_macos_are_read_as_utf8(tmp_path):
    content = zipped({"Zo??.py": "", "Al.py": ""}).replace(b"Zo??", "Zoë".encode())
    assert unpacked(tmp_path, content)[0] == ["Al.py", "Zoë.py"]


def test_odd_names_become_text_that_any_system_can_hold():
    assert readable_name("Zoe\u0308") == "Zoë"
    assert sys.platform == "win32" or readable_name(os.fsdecode(b"Zo\xeb")) == "Zoë"
    long = portable_name("李" * 200 + ".ipynb")
    assert len(long.encode()) < 255 and long.endswith(".ipynb")


def test_a_students_own_zips_are_unpacked_or_get_a_note(tmp_path):
    nest = zipped({"b.zip": zipped({"proj2.py": "x", "c.zip": zipped({"d.zip": zipped({})})})})
    files = {"a.zip": nest, "bad.zip": "no", "work.rar": "", ".ipynb_checkpoints/old.ipynb": ""}
    assert copied(tmp_path, files) == (
        ["a.zip/b.zip/proj2.py"],
        [
            "d.zip is a zip inside 3 other zips, and was not opened.",
            "bad.zip is not a zip file, or it is damaged.",
            "work.rar is an archive that cannot be opened here: only a zip can.",
        ],
    )


def test_the_latest_upload_is_also_copied_to_the_original_name_but_overwrites_nothing(tmp_path):
    files = {"a-2.py": "old", "a-10.py": "new", "b.py": "kept", "b (1).py": "other"}
    assert sorted(copied(tmp_path, files)[0]) == sorted(files)
    assert [(tmp_path / "copy" / name).read_bytes() for name in ["a.py", "b.py"]] == [
        b"new",
        b"kept",
    ]


def test_a_full_disk_is_not_the_students_fault(tmp_path, monkeypatch):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(shutil, "copyfile", fail)
    monkeypatch.setattr(shutil, "copyfileobj", fail)
    for number, files in enumerate([{"a.py": "x"}, {"a.zip": zipped({"a.py": "x"})}]):
        with pytest.raises(OSError, match="The disk is full"), read_download(tmp_path, "one"):
            copied(tmp_path / str(number), files)
