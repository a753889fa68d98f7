"""The services' names: for groups, for one student alone, and for feedback that goes back."""

import shutil

import pytest
from support.submissions import write_files, zipped

from adjoin.classroom.submissions.downloads import read_download
from adjoin.classroom.submissions.files import copy_to

ANSWER = "def count_windows(size, length):\n    return 7\n"
WHEN = "2026-10-01-12-00-00"


def files(*names):
    return dict.fromkeys(names, ANSWER)


def students(source, *options, **known):
    with read_download(source, *options, **known) as download:
        return download.submissions


def identity(submission):
    return submission.name, submission.id, submission.service, submission.late


@pytest.mark.parametrize(
    ("file", "name", "id_", "original"),
    [
        ("group_1_101_9001_a.py", "group_1", "101", "a.py"),
        ("group_01_101_9001_a.py", "group_01", "101", "a.py"),
        ("group_1_LATE_101_9001_a.py", "group_1", "101", "a.py"),
        ("group_1_101_9001_10_a.py", "group_1", "101", "10_a.py"),
        ("group_1_101_text.html", "group_1", "101", "text.html"),
        ("7_101_9001_a.py", "7", "101", "a.py"),
        ("leeann_101_9001_2026001_a.py", "leeann", "101", "2026001_a.py"),
        ("leeann_7_9001_10_a.py", "leeann", "7", "10_a.py"),
        ("leeann_1_2_03_a.py", "leeann", "1", "03_a.py"),
    ],
)
def test_canvas_ids_are_distinguished_from_numbers_in_names(tmp_path, file, name, id_, original):
    [student] = students(write_files(tmp_path, files(file)))
    assert (student.name, student.id, student.parts[0][0]) == (name, id_, original)


def test_a_file_that_canvas_gave_a_uuid_gets_its_name_back(tmp_path):
    name = "leeann_101_9001_helpers-0b6f3c52-9d1e-4a77-8c20-5e4f1a2b3c44.py"
    [student] = students(write_files(tmp_path / "download", files(name)))
    copy_to(tmp_path / "copy", student)
    assert (tmp_path / "copy/helpers.py").read_text("utf-8") == ANSWER


@pytest.mark.parametrize("attempt", ["attempt", "尝试", "lần thử", "प्रयास"])
def test_blackboard_is_read_in_any_language(tmp_path, attempt):
    ends = ["_a.py", "_b.py", ".txt"]
    contents = files(*(f"Lab_{u}_{attempt}_{WHEN}{end}" for u in ["a_b", "a_c"] for end in ends))
    contents[f"Lab_a_b_{attempt}_{WHEN}.txt"] = "名称\uff1a张三 (a_b)\n"
    found = [
        (each.name, each.id, len(each.parts)) for each in students(write_files(tmp_path, contents))
    ]
    assert found == [("a_c", "a_c", 2), ("张三", "a_b", 2)]


# For each service: one student's files, of which the first is what the teacher names, and others'.
CLASSES = {
    "Canvas": (
        files("leeann_LATE_101_9001_lab.py", "leeann_LATE_101_9002_other.py"),
        files("wubo_102_9003_lab.py"),
    ),
    "Canvas's zip": (
        {"leeann_101_9001_lab.zip": zipped(files("a.py", "b.py"))},
        files("wubo_102_9003_lab.py"),
    ),
    "Moodle": (
        files("Ann Lee_11_assignsubmission_file/a.py", "Ann Lee_11_assignsubmission_file/b.py"),
        files("Bo Wu_12_assignsubmission_file/a.py"),
    ),
    "Blackboard": (
        files(f"Lab_3_ann_lee_attempt_{WHEN}_a.py")
        | {f"Lab_3_ann_lee_attempt_{WHEN}.txt": "Name: Ann Lee (ann_lee)\n"},
        files(f"Lab_3_bo_attempt_{WHEN}_a.py"),
    ),
    "git": (
        files("cs1-lab-3-ann/a.py", "cs1-lab-3-ann/b.py", "cs1-lab-3-ann/.git/HEAD"),
        files("cs1-lab-3-bo/a.py", "cs1-lab-3-bo/.git/HEAD"),
    ),
    "lessons": (files("ann/03_scanning_lines.ipynb"), files("bo/03_scanning_lines.ipynb")),
    "like Canvas": (files("lab_3_2026_ann.py"), files("lab_3_2026_bo.py")),
    "dated": (files("ann_2026_10_01.py"), files("bo.py", "cy.py")),
}


@pytest.mark.parametrize("kind", CLASSES)
def test_one_student_is_the_same_as_in_the_whole_download(tmp_path, kind):
    own, others = CLASSES[kind]
    whole = students(write_files(tmp_path, own | others))
    [alone] = students(tmp_path / next(iter(own)).partition("/")[0])
    assert len(whole) > 1
    assert (identity(alone), alone.parts) == (identity(whole[0]), whole[0].parts)


@pytest.mark.parametrize("kind", ["Canvas", "Canvas's zip", "Moodle", "Blackboard"])
def test_a_download_of_one_student_is_read_as_the_whole_is(tmp_path, kind):
    own, others = CLASSES[kind]
    write_files(tmp_path, {"one.zip": zipped(own), "all.zip": zipped(own | others)})
    [alone] = students(tmp_path / "one.zip")
    assert identity(alone) == identity(students(tmp_path / "all.zip")[0])


def test_a_students_other_files_are_mentioned_and_layout_one_leaves_them_out(tmp_path):
    source = write_files(tmp_path, CLASSES["Canvas"][0]) / "leeann_LATE_101_9001_lab.py"
    with read_download(source) as download:
        assert "other work counts too: leeann_LATE_101_9002_other.py." in str(download)
    with read_download(tmp_path) as download:
        assert "If each file is another student's, add --layout students" in str(download)
    [alone] = students(source, "one")
    assert (identity(alone), alone.parts) == (
        ("leeann", "101", "Canvas", True),
        [("lab.py", source)],
    )


def test_a_file_in_a_moodle_folder_is_that_students(tmp_path):
    own = CLASSES["Moodle"][0]
    [alone] = students(write_files(tmp_path, own) / next(iter(own)))
    assert identity(alone) == ("Ann Lee", "11", "Moodle", None)


def test_a_blackboard_attempt_that_is_named_is_the_one_that_counts(tmp_path):
    first, last = (f"Lab_ann_attempt_2026-10-0{day}-12-00-00_a.py" for day in (1, 2))
    [alone] = students(write_files(tmp_path, files(first, last)) / first)
    assert alone.parts == [("a.py", tmp_path / first)]


def test_a_clone_on_its_own_has_its_name_and_no_id(tmp_path):
    write_files(tmp_path, files("cs1-lab-ann/a.py") | {"cs1-lab-ann/.git/HEAD": ""})
    assert list(map(identity, students(tmp_path / "cs1-lab-ann"))) == [
        ("cs1-lab-ann", "", "git", None)
    ]


@pytest.mark.parametrize(
    ("names", "beside"),
    [
        (["ann.py", "bo.py"], "other"),
        (["ann.py", "bo.py", "cy.py"], "cs1-course"),
        (["ann_101_1_a.py", "bo_102_2_a.py"], "cs1-course"),
    ],
)
def test_the_teachers_own_repository_may_hold_the_class(tmp_path, names, beside):
    marking = write_files(tmp_path / "cs1-marking", files(*names, ".git/HEAD"))
    shutil.copytree(marking, tmp_path / beside)
    assert len(students(marking)) == len(names)


def test_a_zip_of_the_class_may_be_named_like_a_canvas_file(tmp_path):
    write_files(tmp_path, {"lab_3_2026_all.zip": zipped(files("ann.py", "bo.py"))})
    assert len(students(tmp_path / "lab_3_2026_all.zip")) == 2


@pytest.mark.parametrize(
    ("source", "name"),
    [("A/ann", "ann"), ("A/ann", "A/ann"), ("lab_3_2026_cy.py", "lab_3_2026_cy.py")],
)
def test_what_was_marked_before_keeps_its_name(tmp_path, source, name):
    write_files(tmp_path, files("A/ann/a.py", "A/ann/b.py", "lab_3_2026_cy.py"))
    assert [each.name for each in students(tmp_path / source, known=[name, "bo"])] == [name]


def read_by_moodle(path):
    """The number, the plugin and the file's name that Moodle's importer finds."""
    _, number, kind, plugin, name = path.split("_", 4)
    return number, f"{kind}_{plugin}", name


@pytest.mark.parametrize(
    ("entry", "number"),
    [
        ("Ann Lee_11_assignsubmission_file_/a.py", "11"),
        ("Ann Lee_11_assignsubmission_onlinetext/onlinetext.html", "11"),
        ("Bo_2_Wu_13_assignsubmission_file_lab_3.py", "13"),
        ("Group 1_7_assignsubmission_file/a.py", "7"),
        ("Participant_456_assignsubmission_file/a.py", "456"),
    ],
)
def test_moodle_finds_the_participant_or_group_in_the_feedbacks_name(tmp_path, entry, number):
    [student] = students(write_files(tmp_path, files(entry)))
    found = read_by_moodle(student.feedback_name)
    assert found == (number, "assignsubmission_file", "feedback.html")


def read_by_canvas(path):
    """The user or code, and the number of their file, that Canvas's importer finds."""
    words = [word for word in path.removeprefix("group_1_").split("_") if word != "LATE"]
    numbers = words[1:3] if words[0] == "anon" else [word for word in words if word.isdigit()][:2]
    return None if words[-1].startswith("link") else numbers


@pytest.mark.parametrize(
    ("entry", "numbers"),
    [
        ("leeann_101_9001_03_scanning_lines.ipynb", ["101", "9001"]),
        ("leeann_LATE_101_9001_links.py", ["101", "9001"]),
        ("group_1_101_9001_a.py", ["101", "9001"]),
        ("LATE_anon_aB3dE_9001_a.py", ["aB3dE", "9001"]),
    ],
)
def test_canvas_finds_the_user_and_their_file_in_the_feedbacks_name(tmp_path, entry, numbers):
    [student] = students(write_files(tmp_path, files(entry)))
    assert read_by_canvas(student.feedback_name) == numbers
    assert student.feedback_name.endswith(".html")


@pytest.mark.parametrize(
    "entry",
    [
        "wubo_103_text.html",
        "Default group_assignsubmission_file/a.py",
        f"Lab_ann_attempt_{WHEN}_a.py",
        "ann.py",
    ],
)
def test_feedback_that_the_service_cannot_take_has_no_name(tmp_path, entry):
    assert [each.feedback_name for each in students(write_files(tmp_path, files(entry)))] == [""]
