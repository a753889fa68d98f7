"""Who gets each mark: students, groups, and nobody where the names disagree."""

import csv
import io

import pytest
from support.submissions import write_files

from adjoin.classroom.results.gradebook import Gradebook
from adjoin.classroom.results.roster import GradebookEntry
from adjoin.classroom.submissions.downloads import read_download

TEAMS = """\
Participant 1,Ann Lee,Submitted for grading,R&D_2,,7.00
Participant 2,Bo Wu,Submitted for grading,Group 1.1,,7.00
Participant 3,Cy Day,Submitted for grading,R&D_2,,7.00
Participant 4,Di Fox,No submission,Group 11,,7.00
Participant 5,Ed Orr,Submitted for grading,Default group,,7.00
"""
ENGLISH = "Identifier,Full name,Status,Group,Grade,Maximum Grade\n"
GERMAN = "ID,Vollständiger Name,Status,Gruppe,Bewertung,Bestwertung\n"
CANVAS = 'Student,ID,Section,Lab (9)\n"Lee, Ann",101,A,\n"Wu, Bo",102,A,\n"Day, Cy",1,A,\n'


def fill_from_download(folder, export, *names, encoding="utf-8"):
    """Give the named files 1, 2, 3... points. Return each row's mark, and the message."""
    (folder / "export.csv").write_bytes(export.encode(encoding, errors="replace"))
    gradebook = Gradebook(folder / "export.csv")
    download = write_files(folder / "download", {name: str(n) for n, name in enumerate(names, 1)})
    with read_download(download) as read:
        entries = [GradebookEntry(s.name, s.id, s.service, points_of(s)) for s in read.submissions]
    content, message = gradebook.fill(entries)
    rows = csv.DictReader(io.StringIO(content.decode(encoding)))
    return [row[gradebook.title] for row in rows], message


def points_of(submission):
    path = submission.parts[0][1]
    return int((path / "a.py" if path.is_dir() else path).read_bytes())


def moodle(*owners):
    return [f"{owner}_assignsubmission_file/a.py" for owner in owners]


def without_names(export):
    return "".join(",".join(line.split(",", 2)[::2]) for line in export.splitlines(keepends=True))


@pytest.mark.parametrize("is_blind", [False, True])
@pytest.mark.parametrize("header", [ENGLISH, GERMAN])
def test_a_moodle_groups_mark_goes_to_all_its_members_and_nobody_else(tmp_path, header, is_blind):
    export = without_names(header + TEAMS) if is_blind else header + TEAMS
    folders = moodle("Ramp;D 2_2", "Group 1.1_1", "Default group", "Elsewhere_4")
    marks, message = fill_from_download(tmp_path, export, *folders)
    assert marks == ["1", "2", "1", "", "3"]
    assert "Could not be matched: Elsewhere, 4 (4 points): " in message


def test_two_moodle_groups_whose_folders_have_the_same_name_match_nobody(tmp_path):
    export = ENGLISH + TEAMS.replace("Group 1.1", "Group 1/1")
    marks, message = fill_from_download(tmp_path, export, *moodle("Group 11_2", "Default group"))
    assert marks == ["", "", "", "", "2"] and "several groups have that name" in message


@pytest.mark.parametrize("is_blind", [False, True])
def test_an_older_moodle_has_a_folder_for_each_member(tmp_path, is_blind):
    export = without_names(ENGLISH + TEAMS) if is_blind else ENGLISH + TEAMS
    bo, di = ["Participant"] * 2 if is_blind else ["Bo Wu", "Di Fox"]
    folders = moodle(f"Group 1.1-{bo}_2", f"Group 11-{di}_4", f"Group 11-{bo}_1")
    assert fill_from_download(tmp_path, export, *folders)[0] == ["", "1", "", "2", ""]


def test_a_group_column_that_the_teacher_added_does_not_share_marks(tmp_path):
    assert fill_from_download(tmp_path, ENGLISH + TEAMS, *moodle("Ann Lee_1"))[0] == [
        "1",
        "",
        "",
        "",
        "",
    ]


@pytest.mark.parametrize(
    ("export", "owner"),
    [
        ("Identifier,Status,Grade,Maximum Grade\nParticipant 7,,,5\n", "Participant_7"),
        ("Identifier,Full name,Grade,Maximum Grade\nParticipant 7,Ann Lee,,5\n", "Participant_7"),
        ("ID,Status,Bewertung,Bestwertung,Zuletzt\nTeilnehmer/in7,Da,,5,-\n", "Teilnehmerin_7"),
    ],
)
def test_blind_marking_in_moodle_matches_by_the_number(tmp_path, export, owner):
    assert fill_from_download(tmp_path, export, *moodle(owner))[0] == ["1"]


@pytest.mark.parametrize("name", ["Bo Lee", "Anna Lee", "Group A", "Ann Lee 2", "张三"])
def test_a_number_with_another_name_matches_nobody(tmp_path, name):
    export = "Identifier,Full name,Grade\nParticipant 1,Ann Lee,\nParticipant 2,Cy Day,\n"
    marks, message = fill_from_download(tmp_path, export, *moodle(f"{name}_1", "Cy Day_2"))
    assert marks == ["", "2"] and f"{name}, 1 (1 point): 1 is Ann Lee in the gradebook." in message


def test_a_blackboard_number_is_not_taken_for_another_students_canvas_id(tmp_path):
    (tmp_path / "export.csv").write_text(CANVAS, encoding="utf-8")
    with pytest.raises(ValueError, match="101 is Lee, Ann in the gradebook"):
        Gradebook(tmp_path / "export.csv").read_lateness(
            [GradebookEntry("Bo Wu", "101", "Blackboard")]
        )


@pytest.mark.parametrize(
    ("canvas_name", "name", "encoding"),
    [
        ("leeann", "Ann Lee", "utf-8"),
        ("leeann", "Lee, Ann Marie", "utf-8"),
        ("leeann", "Ann", "utf-8"),
        ("obriensmithjo", "O'Brien-Smith, Jo", "utf-8"),
        ("muller_zoe", "Müller, Zoë", "utf-8"),
        ("nowakłukasz", "Nowak, Lukasz", "utf-8"),
        ("nowakłukasz", "Nowak, Łukasz", "cp1252"),
        ("nowakłukasz", "Nowak, Łukasz", "cp1250"),
        ("ивановиван", "Иванов, Иван", "cp1251"),
        ("张三", "三, 张", "gbk"),
    ],
)
def test_names_agree_whatever_their_order_accents_and_encoding(
    tmp_path, canvas_name, name, encoding
):
    export = f'Student,ID,Lab (9)\n"{name}",101,\n'
    assert fill_from_download(tmp_path, export, f"{canvas_name}_101_900_a.py", encoding=encoding)[
        0
    ] == ["1"]


def test_a_canvas_group_is_listed_with_what_to_do(tmp_path):
    marks, message = fill_from_download(
        tmp_path, CANVAS, "group_1_101_900_a.py", "daycy_1_901_a.py"
    )
    assert marks == ["", "", "2"] and "nothing" not in message
    assert (
        "group_1, 101 (1 point): 101 is Lee, Ann in the gradebook, so if this is a group" in message
    )


def test_a_canvas_groups_mark_goes_to_the_members_that_a_column_names(tmp_path):
    export = CANVAS.replace("Section", "Group").replace(",A,", ",Group 1,", 2)
    marks, message = fill_from_download(tmp_path, export, "group_1_101_900_a.py", "a_102_901_a.py")
    assert marks == ["1", "1", ""] and "Could not be matched: a, 102" in message


def test_an_anonymous_canvas_code_is_not_taken_for_a_users_number(tmp_path):
    with pytest.raises(ValueError, match="Canvas hides whose work it is"):
        fill_from_download(tmp_path, CANVAS.replace("101", "12345"), "anon_12345_900_a.py")


def test_clones_whose_usernames_start_alike_go_to_their_own_students(tmp_path):
    export = "Student,ID,SIS Login ID,Lab (9)\nA,1,ann-lee,\nB,2,lee,\nC,3,ann-wu,\n"
    clones = ["cs1-lab-3-ann-lee", "cs1-lab-3-ann-wu"]
    names = [f"{clone}/{file}" for file in ["a.py", ".git/HEAD"] for clone in clones]
    assert fill_from_download(tmp_path, export, *names)[0] == ["1", "", "2"]
