"""The command's arguments, and its marks over the whole course."""

import zipfile

import pytest
from support.exercises import ALL, ROOT, right_answers
from support.submissions import graded, lesson, rows_of, write_files

from adjoin.cli import main
from adjoin.course.catalogue import exercises_of

LESSONS = sorted({exercise.lesson for exercise in ALL.values()})
PROJECT = "import random\n" + ALL["AdjoinTheSpheres"].source


def test_a_zip_of_projects_is_marked_though_they_start_their_menus(tmp_path, capsys):
    files = {
        "all/ann/proj2.py": PROJECT + "\nAdjoinTheSpheres().main_menu()",
        "all/bob/proj2.py": (ROOT / "proj2.py").read_text(encoding="utf-8"),
        "__MACOSX/all/._ann": "",
    }
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    arguments = [tmp_path / "all.zip", "--csv", tmp_path / "new/marks.csv"]
    assert main(["grade", *map(str, arguments), "--lesson", "project", "4,03"]) == 0
    rows = rows_of(tmp_path / "new/marks.csv")
    assert {name: row["total"] for name, row in rows.items()} == {"ann": "1", "bob": "0"}
    chosen = [each.name for number in (3, 4, "project") for each in exercises_of(number)]
    assert list(rows["ann"])[1:-2] == chosen
    assert "Marking 2/2" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("nowhere --csv m.csv", "no folder or zip file"),
        ("empty --csv m.csv", "no submissions"),
        ("class/bob.py --csv m.csv", "Name the folder that holds it"),
        ("site/index.html --csv m.csv", "not a zip file"),
        ("class --csv class/bob.py", "The marks cannot go in"),
        ("class --csv site", "The marks cannot go in"),
        ("class --csv class/ann/m.csv", "inside the submission ann"),
        ("class --csv m.csv --report class/ann", "inside the submission ann"),
        ("class --csv m.csv --report class", "a folder of its own"),
        ("class --csv m.csv --report site", "would replace"),
        ("class --csv m.csv --lesson 99", "no lesson '99'"),
        ("class --csv m.csv --seconds nan", "above 0"),
        ("class --csv m.csv --memory 5", "at least"),
    ],
)
def test_a_bad_argument_is_named_and_nothing_is_written(
    tmp_path, monkeypatch, capsys, arguments, words
):
    files = {"class/ann/a.py": "a", "class/bob.py": "b", "site/index.html": "c", "empty/.keep": ""}
    monkeypatch.chdir(write_files(tmp_path, files))
    assert main(["grade", *arguments.split()]) == 1
    assert words in capsys.readouterr().err
    now = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert {p.relative_to(tmp_path).as_posix(): p.read_text("utf-8") for p in now} == files


def test_marking_again_in_place_does_not_take_the_report_for_a_student(tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path, {"ann.py": "x = 1", "bob.py": "x = 1"}))
    for _ in range(2):
        assert main(["grade", ".", "--csv", "marks.csv", "--report", "report"]) == 0
        assert list(rows_of(tmp_path / "marks.csv")) == ["ann.py", "bob.py"]


@pytest.mark.slow
def test_right_answers_earn_every_mark_of_the_course_and_stubs_earn_none(tmp_path):
    firsts = {name: sources[0] for name, sources in right_answers().items()}
    unaided = {name: source for name, source in firsts.items() if "adjoin" not in source}
    students = {"model": {}, "own style": unaided}
    files = {f"untouched/{name}.ipynb": lesson(name, answered=False) for name in LESSONS}
    for student, answers in students.items():
        files |= {f"{student}/{name}.ipynb": lesson(name, **answers) for name in LESSONS}
    rows = graded(write_files(tmp_path / "class", files), "--report", tmp_path / "report")
    missed = {who: [name for name in ALL if rows[who][name] != "1"] for who in students}
    assert missed == {who: [] for who in students}
    assert rows["untouched"]["total"] == "0"
    assert {row["notes"] for row in rows.values()} == {""}
