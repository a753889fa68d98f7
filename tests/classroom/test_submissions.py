"""Finding who handed in what, in folders and in zips."""

import os
import sys
import zipfile

import pytest
from support.submissions import write_files

from adjoin.classroom.archives import portable, unpack
from adjoin.classroom.submissions import copy_to, files_in, find_submissions, readable


def zipped(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def files_below(folder):
    return sorted(path.relative_to(folder).as_posix() for path in files_in(folder))


@pytest.mark.parametrize(
    ("files", "names"),
    [
        ("b.py A.ipynb c.pdf old.csv board.m .hidden Thumbs.db", "A.ipynb b.py c.pdf"),
        ("ann/x.py bob/deep/y.py cy.ipynb", "ann bob cy.ipynb"),
        ("all/ann.py all/bob.py __MACOSX/all/._ann.py", "ann.py bob.py"),
        ("all/week3/ann/x.py all/week3/bob/x.py readme.txt", "ann bob"),
        ("ann/work.ipynb", "ann"),
        ("ann/03_scanning_lines.ipynb ann/04_diagonals.ipynb", "ann"),
        ("ann/lessons/proj2.py ann/lessons/helpers.py", "ann"),
        ("ann/x.py ann/y.py bob.zip", "ann bob.zip"),
    ],
)
def test_each_file_or_subfolder_is_a_submission(tmp_path, files, names):
    write_files(tmp_path, dict.fromkeys(files.split(), ""))
    assert [each.name for each in find_submissions(tmp_path)] == names.split()


def test_nothing_in_a_zip_lands_outside_its_folder(tmp_path):
    outside = (tmp_path / "absolute.py").as_posix()
    names = ["../up.py", "a/../../b.py", outside, "C:\\ann\\c.py", "..", "d", "d/e.py", "con.py"]
    unpack(zipped(tmp_path / "all.zip", dict.fromkeys(names, "x")), tmp_path / "out")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["all.zip", "out"]
    found = files_below(tmp_path / "out")
    assert len(found) == len(names) - 1
    assert {"up.py", "a/b.py", "C_/ann/c.py", "d (folder)/e.py", "_con.py"} < set(found)


def test_files_whose_names_collide_are_both_kept(tmp_path):
    unpack(zipped(tmp_path / "all.zip", {"a?.py": "1", "a*.py": "2"}), tmp_path / "out")
    assert files_below(tmp_path / "out") == ["a_ (2).py", "a_.py"]


def test_a_damaged_or_oversized_file_comes_out_empty_and_the_rest_whole(tmp_path):
    path = zipped(tmp_path / "all.zip", {"bad.py": "SPOILT", "big.py": "x" * 99, "good.py": "ok"})
    path.write_bytes(path.read_bytes().replace(b"SPOILT", b"spoilt"))
    unpack(path, tmp_path / "out", most_bytes=50)
    assert [each.read_bytes() for each in files_in(tmp_path / "out")] == [b"", b"", b"ok"]


def test_names_from_macos_are_read_as_utf8(tmp_path):
    path = zipped(tmp_path / "all.zip", {"Zo??.py": "", "Al.py": ""})
    path.write_bytes(path.read_bytes().replace(b"Zo??", "Zoë".encode()))
    unpack(path, tmp_path / "out")
    assert [each.name for each in find_submissions(tmp_path / "out")] == ["Al.py", "Zoë.py"]


def test_odd_names_become_text_that_any_system_can_hold():
    assert readable("Zoe\u0308") == "Zoë"
    assert sys.platform == "win32" or readable(os.fsdecode(b"Zo\xeb")) == "Zoë"
    long = portable("李" * 200 + ".ipynb")
    assert len(long.encode()) < 255 and long.endswith(".ipynb")


def test_a_students_own_zips_are_unpacked_or_remarked_on(tmp_path):
    ann = write_files(tmp_path / "ann", {"bad.zip": "no", ".ipynb_checkpoints/old.ipynb": ""})
    zipped(ann / "work.zip", {"proj2.py": "x"})
    assert copy_to(tmp_path / "copy", ann) == ["bad.zip is not a zip file, or it is damaged."]
    assert files_below(tmp_path / "copy") == ["work.zip/proj2.py"]
