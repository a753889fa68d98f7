"""Filling in the services' exports, as they and spreadsheets save them."""

import pytest

from adjoin.classroom.results.gradebook import Gradebook
from adjoin.classroom.results.roster import GradebookEntry

# The braces in each export are for the marks of Ann and Zoë.
CANVAS = """\
Student,ID,SIS Login ID,Section,Lab 2 (4710),Lab 3 (4711),Current Score
,,,,,Manual Posting,
    Points Possible,,,,10.00,7.00,(read only)
"Lee, Ann",101,alee@example.edu,A,9.50,{},95
"Müller, Zoë",102,zm,A,,{},
"Wu, Bo",103,bwu,"A, ""late"" one",3.00,,30
"Day, Cy",104,cday,B,,EX,
"""
MOODLE = """\
Identifier,"Full name","Email address",Status,Grade,"Maximum Grade","Feedback comments"
"Participant 101","Ann Lee",alee@example.edu,Submitted,{},7.00,"two
lines"
"Participant 102","Zoë Müller",zm@example.edu,Submitted,{},7.00,
"Participant 103","Bo Wu",bwu@example.edu,"No submission",,7.00,
"""
GERMAN = """\
ID;"Vollständiger Name";E-Mail-Adresse;Status;Bewertung;Bestwertung;"Zuletzt geändert"
Teilnehmer/in101;"Ann Lee";alee@example.edu;Abgegeben;{};7,00;-
Teilnehmer/in102;"Zoë Müller";zm@example.edu;Abgegeben;{};7,00;-
Teilnehmer/in103;"Bo Wu";bwu@example.edu;Nichts;;7,00;-
"""
BLACKBOARD = """\
"Last Name"\t"First Name"\t"Username"\t"Lab 3 [Total Pts: 7 Score] |664617"
"Lee"\t"Ann"\t"101"\t"{}"
"Müller"\t"Zoë"\t"102"\t"{}"
"Wu"\t"Bo"\t"bwu"\t""
"""
ENCODERS = {
    "plain": lambda text: text.encode(),
    "Excel's UTF-8": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "Windows": lambda text: text.encode("cp1252"),
    "old Mac": lambda text: text.replace("\n", "\r").encode("mac_roman"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "with a title": lambda text: f"Autumn term\n\n{text}\n\n".encode(),
    "no last newline": lambda text: text.rstrip("\n").encode(),
}


def load_gradebook(folder, content, column=None):
    (folder / "export.csv").write_bytes(content.encode() if isinstance(content, str) else content)
    return Gradebook(folder / "export.csv", column)


def fill(gradebook, service, *students):
    return gradebook.fill(
        [GradebookEntry(name, id_, service, *rest) for name, id_, *rest in students]
    )


@pytest.mark.parametrize("saved_as", ENCODERS)
@pytest.mark.parametrize(
    ("service", "export", "column", "mark"),
    [
        ("Canvas", CANVAS, "lab 3", "6.5"),
        ("Moodle", MOODLE, None, "6.5"),
        ("Moodle", GERMAN, None, "6,5"),
        ("Blackboard", BLACKBOARD, None, "6.5"),
    ],
    ids=["Canvas", "Moodle", "German", "Blackboard"],
)
def test_only_the_marks_change(tmp_path, saved_as, service, export, column, mark):
    gradebook = load_gradebook(tmp_path, ENCODERS[saved_as](export.format("", "")), column)
    ann, zoe = ("leeann", "müllerzoë") if service == "Canvas" else ("Ann Lee", "Zoë Müller")
    content, message = fill(
        gradebook, service, (ann, "101", 6.5), (zoe, "102", 0), ("new", "999", 3)
    )
    assert content == ENCODERS[saved_as](export.format(mark, 0))
    assert gradebook.maximum == 7
    assert "Not among the marks" in message and "Wu" in message
    assert "Could not be matched: new, 999 (3 points)" in message


def test_excused_students_stay_excused_and_a_changed_mark_is_reported(tmp_path):
    gradebook = load_gradebook(tmp_path, CANVAS.format("2.00", "5.00"), "Lab 3")
    students = [("leeann", "101", 7), ("müllerzoë", "102", 5), ("daycy", "104", 1)]
    content, message = fill(gradebook, "Canvas", *students)
    assert content.decode() == CANVAS.format(7, 5)
    assert "Excused, and left as they were: Day, Cy." in message
    assert "Had another mark: Lee, Ann (2.00, now 7)." in message


@pytest.mark.parametrize(
    ("service", "ann", "zoe"),
    [
        ("git", ("lab3-ALee", "ALee"), ("lab3-zm", "zm")),
        ("Blackboard", ("Ann Lee", "alee"), ("zm", "zm")),
        (None, ("Ann Lee.ipynb", ""), ("B/muller_zoe", "")),
        (None, ("101.zip", ""), ("zm", "")),
        ("Moodle", ("Ann Lee", "102"), ("Zoë Müller", "101")),
    ],
)
def test_other_downloads_are_matched_by_login_or_name(tmp_path, service, ann, zoe):
    gradebook = load_gradebook(tmp_path, CANVAS.format("", ""), "Lab 3")
    assert fill(gradebook, service, (*ann, 1), (*zoe, 2))[0].decode() == CANVAS.format(1, 2)


def test_an_uncertain_match_gives_nobody_the_mark(tmp_path):
    export = CANVAS.replace("Wu, Bo", "Lee, Ann")
    gradebook = load_gradebook(tmp_path, export.format("", ""), "Lab 3")
    students = [("Ann Lee", "", 1), ("zm.py", "", 2), ("cday.py", "", 3), ("cday.ipynb", "", 4)]
    content, message = fill(gradebook, None, *students)
    assert content.decode() == export.format("", 2)
    assert "matched: Ann Lee (1 point): it matches several students; " in message
    assert "cday.py (3 points): other work matches Day, Cy too; cday.ipynb (4 points)" in message


@pytest.mark.parametrize(
    ("content", "column", "words"),
    [
        (CANVAS, None, r'--column: "Lab 2 \(4710\)" or "Lab 3 \(4711\)"'),
        (CANVAS, "Labb 3", "Did you mean 'Lab 3'"),
        (CANVAS, "ID", 'no column "ID"'),
        ("Student,ID\nAnn,1\n", None, "Make the assignment in Canvas first"),
        ("a,b\n1,2\n", None, "not a gradebook"),
        ("", None, "not a gradebook"),
        (b"PK\x03\x04\x00\xff", None, "is a workbook"),
    ],
)
def test_what_cannot_be_filled_is_refused(tmp_path, content, column, words):
    with pytest.raises(ValueError, match=words):
        load_gradebook(tmp_path, content, column)


def test_another_classs_gradebook_is_refused(tmp_path):
    with pytest.raises(ValueError, match="Nobody in the download"):
        fill(load_gradebook(tmp_path, MOODLE.format("", "")), "Moodle", ("Ann Lee", "555", 1))


def test_the_copy_replaces_only_an_earlier_copy_for_that_column(tmp_path):
    gradebook = load_gradebook(tmp_path, CANVAS.format("", ""), "Lab 3")
    (tmp_path / "export-filled.csv").write_text(CANVAS.format(1, 2), encoding="utf-8")
    assert gradebook.choose_copy_path().name == "export-filled.csv"
    assert Gradebook(gradebook.path, "Lab 2").choose_copy_path().name == "export-filled-2.csv"


@pytest.mark.parametrize(
    ("old", "is_reported"), [("B+", True), ("-1", True), ("Needs Grading", False)]
)
def test_a_replaced_mark_is_reported(tmp_path, old, is_reported):
    gradebook = load_gradebook(tmp_path, BLACKBOARD.format(old, ""))
    _, message = fill(gradebook, "Blackboard", ("ann", "101", 5))
    assert (f"({old}, now 5)" in message) == is_reported


def test_a_moodle_worksheet_may_have_columns_moved_and_a_total_added(tmp_path):
    export = "Identifier,Maximum Grade,Full name,Grade\nParticipant 101,7,Ann,{}\nTotal,7,,0\n"
    gradebook = load_gradebook(tmp_path, export.format(""))
    content, message = fill(gradebook, "Moodle", ("Ann", "101", 5))
    assert (gradebook.maximum, content.decode()) == (7, export.format(5))
    assert "Not among the marks" not in message


def test_an_entry_without_points_leaves_the_cell_and_is_listed(tmp_path):
    gradebook = load_gradebook(tmp_path, MOODLE.format("3.00", ""))
    content, message = fill(gradebook, "Moodle", ("Ann Lee", "101", None), ("Who", "9", None))
    assert content.decode() == MOODLE.format("3.00", "")
    assert "Could not be marked, and left as they were: Ann Lee." in message
    assert "Who, 9 (no mark): nobody has that number." in message


@pytest.mark.parametrize(
    "header",
    [
        "Identifier,Full name,Username,Status,Grade,Maximum Grade",
        "Identificativo,Nome completo,Username,Stato,Valutazione,Voto massimo",
    ],
)
def test_a_moodle_worksheet_may_have_usernames(tmp_path, header):
    export = header + "\nParticipant 101,Ann Lee,alee,,{},7.00\nParticipant 102,Bo Wu,101,,,7.00\n"
    gradebook = load_gradebook(tmp_path, export.format(""))
    assert fill(gradebook, "Moodle", ("Ann Lee", "101", 5))[0].decode() == export.format(5)


@pytest.mark.parametrize("scale", ['"Fail\nPass"', "Fail   Pass", '"1\n2\n3"'])
@pytest.mark.parametrize(
    ("header", "column"),
    [
        ("Identifier,Full name,Status,Grade,Scale,Grade can be changed", None),
        ("ID,Vollständiger Name,Status,Bewertung,Skala,Änderbar", None),
        ("ID,Vollständiger Name,Status,Bewertung,Skala,Änderbar", "Bewertung"),
    ],
)
def test_a_moodle_scale_is_refused(tmp_path, header, column, scale):
    with pytest.raises(ValueError, match=r"Moodle would skip every number\. Set its grade type"):
        load_gradebook(tmp_path, f"{header}\nParticipant 101,Ann Lee,,,{scale},Yes\n", column)


@pytest.mark.parametrize(
    ("points", "can_change", "words"),
    [(7.5, "Yes", "only 0 to 7"), (-1, "Yes", "only 0 to 7"), (7, "No", "Locked in Moodle")],
)
def test_a_mark_that_moodle_would_skip_is_listed_and_not_written(
    tmp_path, points, can_change, words
):
    header = "Identifier,Full name,Grade,Maximum Grade,Grade can be changed"
    export = f"{header}\nParticipant 1,Ann,,7.00,{can_change}\n"
    content, message = fill(load_gradebook(tmp_path, export), "Moodle", ("Ann", "1", points))
    assert content.decode() == export
    assert (
        "Filled in 0 marks" in message and words in message and f"Ann ({points} points)" in message
    )
