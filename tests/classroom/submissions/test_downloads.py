"""Reading a download as students."""

import pytest
from support.submissions import lesson, write_files, zipped

from adjoin.classroom.submissions.downloads import read_download

ANSWER = "def count_windows(size, length):\n    return 7\n"
LESSON = "03_scanning_lines.ipynb"


def files(*names):
    return dict.fromkeys(names, ANSWER)


def read(source, layout=None):
    """Return the download's description, and each student's name, id, lateness and files."""
    with read_download(source, layout) as download:
        rows = [
            (each.name, each.id, each.late, sorted(name for name, _ in each.parts))
            for each in download.submissions
        ]
        return str(download), rows


def names(folder, contents, layout=None):
    return [row[0] for row in read(write_files(folder, contents), layout)[1]]


CANVAS = files(
    "leeann_101_9001_proj2.py",
    "leeann_101_9002_my_helpers-1.py",
    "leeann_207_9003_proj2.py",
    "müller_zoë_LATE_102_9004_lab_3_2026_x.ipynb",
    "wubo_103_text.html",
)


@pytest.mark.parametrize("wrapping", ["folder", "zip", "zip in a folder", "sections"])
def test_canvas_gives_a_row_to_each_student_however_it_is_wrapped(tmp_path, wrapping):
    first, second = dict([*CANVAS.items()][:2]), dict([*CANVAS.items()][2:])
    contents = {
        "folder": {f"submissions/{name}": text for name, text in CANVAS.items()},
        "zip": {"submissions.zip": zipped(CANVAS)},
        "zip in a folder": {"week 3/submissions.zip": zipped(CANVAS), "week 3/rubric.pdf": ""},
        "sections": {"all/A/submissions.zip": zipped(first), "all/B.zip": zipped(second)},
    }[wrapping]
    [source] = write_files(tmp_path, contents).iterdir()
    assert read(source) == (
        "4 students, from Canvas.",
        [
            ("leeann", "101", False, ["my_helpers-1.py", "proj2.py"]),
            ("leeann", "207", False, ["proj2.py"]),
            ("müller_zoë", "102", True, ["lab_3_2026_x.ipynb"]),
            ("wubo", "103", False, ["text.html"]),
        ],
    )


def test_an_anonymous_canvas_assignment(tmp_path):
    write_files(tmp_path, files("anon_aB3dE_1_a.py", "LATE_anon_12345_2_a.py"))
    assert [row[1:3] for row in read(tmp_path)[1]] == [("12345", True), ("aB3dE", False)]


def test_work_that_came_by_mail_gets_its_own_row_and_a_mention(tmp_path):
    description, rows = read(write_files(tmp_path, CANVAS | files("cy.ipynb")))
    assert len(rows) == 5 and "each gets a row: cy.ipynb" in description


@pytest.mark.parametrize(
    "given",
    [
        ["lab_3_2026_ann.py", "lab_3_2026_bob.py"],
        ["hw_3_1001_ann.py", "hw_3_1002_bob.py"],
        ["ann_2026_10_01.py", "bob_2026_10_01.py"],
        ["ann_3_1_a.py", "bob_3_1_a.py"],
        ["cs_101_1_ann.py", "cs_101_2_bob.py", "cs_101_3_cy.py"],
    ],
)
def test_names_that_only_look_like_canvas_names_merge_nobody(tmp_path, given):
    assert names(tmp_path, files(*given)) == given


def test_a_student_in_two_downloads_stops_the_reading(tmp_path):
    with pytest.raises(ValueError, match="leeann seems to be in two downloads, new and old"):
        names(tmp_path, {"old.zip": zipped(CANVAS), "new.zip": zipped(CANVAS)})


def test_moodle_with_folders_and_without(tmp_path):
    contents = files(
        "Ann Lee_11_assignsubmission_file_/a.py",
        "Ann Lee_11_assignsubmission_onlinetext_/onlinetext.html",
        "Ann Lee_12_assignsubmission_file/a.py",
        "Bo_Wu_13_assignsubmission_file_lab_3.py",
    )
    assert read(write_files(tmp_path, contents)) == (
        "3 students, from Moodle.",
        [
            ("Ann Lee", "11", None, ["", ""]),
            ("Ann Lee", "12", None, [""]),
            ("Bo_Wu", "13", None, ["lab_3.py"]),
        ],
    )


def test_blackboard_takes_the_last_attempt_that_has_files(tmp_path):
    contents = files(
        "Lab_3_ann_lee_attempt_2026-10-01-12-00-00_old.py",
        "Lab_3_ann_lee_attempt_2026-10-02-09-00-00_new_one.py",
        "Lab_3_bob_lee_attempt_2026-10-01-12-00-00_a.py",
    )
    contents["Lab_3_ann_lee_attempt_2026-10-03-09-00-00.txt"] = "Name: Ann Lee (ann_lee)\r\n"
    contents["Lab_3_cy_attempt_2026-10-03-09-00-00.txt"] = ""
    assert read(write_files(tmp_path, contents)) == (
        "3 students, from Blackboard.",
        [
            ("Ann Lee", "ann_lee", None, ["new_one.py"]),
            ("bob_lee", "bob_lee", None, ["a.py"]),
            ("cy", "cy", None, []),
        ],
    )


@pytest.mark.parametrize("in_zip", [False, True])
def test_git_repositories_give_usernames(tmp_path, in_zip):
    clones = [f"lab-3-submissions/lab-3-{user}" for user in ["ann-lee", "ann-wu"]]
    contents = files(*(f"{c}/{name}" for c in clones for name in [".git/HEAD", "a.py", "b.py"]))
    write_files(tmp_path, {"all.zip": zipped(contents)} if in_zip else contents)
    description, rows = read(tmp_path)
    assert description == "2 students, from git repositories."
    assert [row[1] for row in rows] == ["ann-lee", "ann-wu"]


@pytest.mark.parametrize(
    ("given", "rows"),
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
def test_each_file_or_subfolder_is_a_submission(tmp_path, given, rows):
    assert names(tmp_path, dict.fromkeys(given.split(), "")) == rows.split()


def test_a_file_with_the_lessons_name_does_not_make_the_class_one_student(tmp_path):
    contents = files(f"all/{LESSON}", "all/ann.ipynb", "all/bob.ipynb")
    assert names(tmp_path, contents) == [LESSON, "ann.ipynb", "bob.ipynb"]


def test_a_zip_in_a_folder_is_looked_into_unless_it_is_one_program(tmp_path):
    assert names(tmp_path / "a", {"all.zip": zipped(files("a.py", "b.py"))}) == ["a.py", "b.py"]
    program = zipped({"main.py": ANSWER, "helpers.py": ""})
    assert names(tmp_path / "b", {"ann.zip": program}) == ["ann.zip"]


@pytest.mark.parametrize(
    ("given", "as_sections"),
    [
        ("A/ann.py A/bob.py B/cy.py B/di.py", "A/ann.py A/bob.py B/cy.py B/di.py"),
        ("A/ann/x.py A/bob/x.py B/cy/x.py B/di/x.py", "A/ann A/bob B/cy B/di"),
        ("ann.py late/bob.py late/cy.py", "ann.py late/bob.py late/cy.py"),
        ("a/x.py b/x.py l/c.py l/d.py l/e.py", "a b l/c.py l/d.py l/e.py"),
        (f"all/{LESSON} all/03_scanning_lines_bo.ipynb", f"{LESSON} 03_scanning_lines_bo.ipynb"),
    ],
)
def test_where_folders_may_be_sections_the_teacher_chooses(tmp_path, given, as_sections):
    contents = files(*given.split())
    with pytest.raises(ValueError, match=r"(?s)one student or several.*--layout sections"):
        names(tmp_path, contents)
    assert names(tmp_path, contents, "sections") == as_sections.split()
    tops = sorted({name.partition("/")[0] for name in contents})
    assert names(tmp_path, contents, "students") == tops


def test_a_students_drafts_stop_nothing_but_are_mentioned(tmp_path):
    drafts = "ann/lab.ipynb ann/lab-Copy1.ipynb ann/old/lab.py bob/lab.py bob/try.py cy/lab.py"
    description, rows = read(write_files(tmp_path, files(*drafts.split())))
    assert len(rows) == 3 and "several versions: ann and bob" in description


def test_a_students_own_folder_is_one_student_whatever_the_kit_keeps_in_it(tmp_path):
    contents = {f"{name}.ipynb": lesson(name) for name in ["07_a_first_opponent", "09_alpha_beta"]}
    contents["my_players/careful_player.py"] = "def careful_player(board): ..."
    contents["my_progress/before_update/09_alpha_beta.ipynb"] = lesson("09_alpha_beta")
    description, rows = read(write_files(tmp_path / "ann", contents))
    assert description == "1 student, whose lessons are in ann." and len(rows) == 1
