"""Comments in the services' gradebooks."""

import csv
import io

import pytest

from adjoin.classroom.results.gradebook import Gradebook
from adjoin.classroom.results.roster import GradebookEntry

ENGLISH = "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade),Feedback comments"
GERMAN = "ID,Name,Status,Bewertung,Bestwertung,Änderbar,Zuletzt geändert,Feedback als Kommentar"
COMMENT = '=Use "x < y", not <b>.\n\nZoë & 张'
AS_HTML = '<p>=Use "x &lt; y", not &lt;b&gt;.</p><p>Zoë &amp; 张</p>'


def moodle(old=""):
    old = old.replace('"', '""')
    return f'{ENGLISH}\nParticipant 1,Ann Lee,,,7.00,-,"{old}"\n'


def fill(folder, export, service="Moodle", comment=COMMENT, encoding="utf-8"):
    """Fill in one mark and comment. Return the copy's last row, and the message for the teacher."""
    (folder / "export.csv").write_bytes(export.encode(encoding))
    gradebook = Gradebook(folder / "export.csv")
    content, message = gradebook.fill([GradebookEntry("Ann Lee", "1", service, 5, comment)])
    gradebook.choose_copy_path().write_bytes(content)
    return [*csv.reader(io.StringIO(content.decode(encoding)))][-1], message


@pytest.mark.parametrize("export", [moodle(), f"{GERMAN}\nTeilnehmer/in1,Ann Lee,,,7.00,Ja,-,\n"])
def test_moodle_gets_html_that_shows_the_text_as_it_is(tmp_path, export):
    row, message = fill(tmp_path, export)
    assert (row[3], row[-1]) == ("5", AS_HTML) and "feedback pages" not in message


def test_a_letter_that_the_files_encoding_lacks_is_kept(tmp_path):
    row, _ = fill(tmp_path, moodle("Très bien."), comment="张", encoding="cp1252")
    assert row[-1] == "Très bien.<p>&#24352;</p>"


@pytest.mark.parametrize(
    "uploaded", ["", AS_HTML, '=Use "x < y", not <b>.   Zoë & 张'], ids=["no", "HTML", "text"]
)
def test_the_teachers_comment_stays_and_the_new_one_is_there_once(tmp_path, uploaded):
    row, _ = fill(tmp_path, moodle(f"<p>See me.</p> {uploaded}"))
    assert row[-1].replace("</p> <p>", "</p><p>") == f"<p>See me.</p>{AS_HTML}"


def test_an_empty_comment_leaves_the_cell_unchanged(tmp_path):
    assert fill(tmp_path, moodle("See me."), comment="")[0][-1] == "See me."


def test_a_copy_with_other_comments_is_replaced(tmp_path):
    for comment in "One", "Two":
        fill(tmp_path, moodle(), comment=comment)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["export-filled.csv", "export.csv"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (",", [AS_HTML, "SMART_TEXT"]),
        ("<i>Hi</i>,HTML", [f"<i>Hi</i>{AS_HTML}", "HTML"]),
        ("a < b,PLAIN_TEXT", [f"<p>a &lt; b</p>{AS_HTML}", "SMART_TEXT"]),
    ],
)
def test_blackboard_gets_feedback_to_the_learner(tmp_path, old, new):
    header = "Username,Lab [Total Pts: 7] |66,Grading Notes,Feedback to Learner,Feedback Format"
    row, _ = fill(tmp_path, f"{header}\n1,,private,{old}\n", "Blackboard")
    assert row == ["1", "5", "private", *new]


@pytest.mark.parametrize(
    ("service", "export"),
    [
        ("Canvas", "Student,ID,Notes,Lab (9)\nAnn Lee,1,,{}\n"),
        ("Blackboard", "Username,Lab [Total Pts: 7] |66\n1,{}\n"),
        ("Moodle", "Identifier,Full name,Grade,Online text\nParticipant 1,Ann Lee,{},\n"),
        ("Moodle", GERMAN.rpartition(",")[0] + "\nTeilnehmer/in1,Ann Lee,,{},7.00,Ja,-\n"),
    ],
)
def test_without_a_column_the_message_says_where_comments_are(tmp_path, service, export):
    row, message = fill(tmp_path, export.format(""), service)
    assert row == export.format(5).splitlines()[-1].split(",")
    assert "on the feedback pages only" in message


@pytest.mark.parametrize("old", ["<p>[Automatic marking: 1.]</p>", "[Automatic marking: 1.] "])
def test_a_new_summary_takes_the_place_of_one_that_was_uploaded(tmp_path, old):
    (tmp_path / "export.csv").write_text(moodle(f"<p>Mine.</p>{old}<p>Good.</p>"), encoding="utf-8")
    entry = GradebookEntry("Ann Lee", "1", "Moodle", 5, "Good.", "2.")
    content, _ = Gradebook(tmp_path / "export.csv").fill([entry])
    assert content.endswith(b'"<p>Mine.</p><p>[Automatic marking: 2.]</p><p>Good.</p>"\n')
