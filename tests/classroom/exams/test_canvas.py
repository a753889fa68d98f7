from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from support.banks import AWKWARD, CELL, CHOICE, CODE, COLUMN, NUMBER, parsed, several, words_in
from support.exercises import GENERATORS, QUESTIONS

from adjoin.classroom.exams.canvas import canvas_bank
from adjoin.course.questions import Question


def opened(categories, title="Exam"):
    """Return the zip, its manifest, and the quiz that the manifest names."""
    archive = ZipFile(BytesIO(canvas_bank(title, categories)))
    manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
    file = manifest.find(".//{*}resource[@type='imsqti_xmlv1p2']/{*}file")
    quiz = ElementTree.fromstring(archive.read(file.get("href")))
    for element in quiz.iter():
        element.tag = element.tag.removeprefix("{http://www.imsglobal.org/xsd/ims_qtiasiv1p2}")
    return archive, manifest, quiz


def imported(question):
    return opened({"Kind": [question]})[2].find(".//item")


def field_of(item, label):
    return item.findtext(f".//qtimetadatafield[fieldlabel='{label}']/fieldentry")


def scoring_replies(item, path=".//varequal"):
    rules = item.findall(".//respcondition[setvar='100']")
    return [each.text for rule in rules for each in rule.findall(path)]


def feedback(item, name):
    assert item.find(f".//displayfeedback[@linkrefid='{name}']") is not None
    return item.findtext(f"itemfeedback[@ident='{name}']//mattext")


def test_the_quiz_draws_one_question_from_each_kinds_bank():
    *_, quiz = opened({AWKWARD: [CELL, CELL], "Next": [CHOICE]})
    groups = quiz.findall("assessment/section/section")
    sizes = [(each.get("title"), len(each.findall("item"))) for each in groups]
    assert sizes == [(AWKWARD, 2), ("Next", 1)]
    assert [each.findtext(".//selection_number") for each in groups] == ["1", "1"]
    assert field_of(groups[1].find("item"), "wct_questioncategory") == "Exam: Next"


@pytest.mark.parametrize(
    ("question", "kind", "right"),
    [
        (NUMBER, "numerical", ["-3"]),
        (Question(prompt="Which?", answer=0), "numerical", ["0"]),
        (Question(prompt="Which?", answer=2**60 + 1), "short_answer", [str(2**60 + 1)]),
        (COLUMN, "numerical", ["1", "7"]),
        (several(3, 5), "short_answer", ["a, b, c", "a,b,c", "a b c"]),
    ],
)
def test_only_right_replies_are_listed_since_canvas_accepts_all_that_are(question, kind, right):
    item = imported(question)
    assert field_of(item, "question_type") == f"{kind}_question"
    assert [each.text for each in item.iter("varequal")] == scoring_replies(item) == right
    limits = right if kind == "numerical" else []
    assert scoring_replies(item, ".//vargte") == scoring_replies(item, ".//varlte") == limits


def test_any_right_cell_may_be_typed_in_several_ways():
    item = imported(CELL)
    assert {"1,2", "2, 3", "(1, 2)", "row 2, column 3"} <= set(scoring_replies(item))
    assert "2,1" not in [each.text for each in item.iter("varequal")]


def test_the_remarks_on_typed_replies_are_the_feedback_for_a_wrong_reply():
    remarks = parsed(feedback(imported(NUMBER), "general_incorrect_fb"))
    assert ["".join(each.itertext()) for each in remarks] == [
        "If you replied 3: The sign is lost.",
        f"If you replied 0: {AWKWARD}",
        "Add them up.",
    ]


def test_each_wrong_option_has_its_remark():
    item = imported(CHOICE)
    labels = item.iter("response_label")
    options = {words_in(each.findtext(".//mattext")): each.get("ident") for each in labels}
    assert scoring_replies(item) == [options["a<b"]]
    assert words_in(feedback(item, f"{options['0']}_fb")) == "It is zero."


def test_the_right_boxes_must_be_marked_and_the_others_not():
    item = imported(several(2, 5))
    options = [each.get("ident") for each in item.iter("response_label")]
    assert field_of(item, "question_type") == "multiple_answers_question"
    assert scoring_replies(item, ".//and/varequal") == options[:2]
    assert scoring_replies(item, ".//and/not/varequal") == options[2:]


def test_text_code_and_pictures_are_kept_exactly():
    archive, manifest, quiz = opened({"Kind": [NUMBER]})
    text = parsed(quiz.findtext(".//presentation//mattext"))
    assert (text.findtext("p"), text.findtext("pre")) == (AWKWARD, CODE)
    working = parsed(feedback(quiz.find(".//item"), "general_fb"))
    for html, picture in [(text, NUMBER.picture), (working, NUMBER.working["The board"])]:
        path = html.find(".//img").get("src").removeprefix("%24IMS-CC-FILEBASE%24/")
        assert archive.read(path).decode() == picture.svg
    listed = [each.get("href") for each in manifest.findall(".//{*}file")]
    assert archive.namelist() == ["imsmanifest.xml", *listed]


def test_the_same_exam_gives_the_same_bytes():
    categories = {"Kind": [NUMBER, CELL]}
    assert canvas_bank("Exam", categories) == canvas_bank("Exam", categories)
    assert {each.date_time[0] for each in opened(categories)[0].infolist()} == {1980}


def test_no_two_questions_or_exams_share_an_identifier():
    exams = [("Exam", NUMBER), ("Resit", NUMBER), ("Exam", CELL)]
    quizzes = [opened({"A": [each, each], "B": [each]}, title)[2] for title, each in exams]
    paths = ["assessment", "assessment/section/section", ".//item"]
    names = [each.get("ident") for quiz in quizzes for path in paths for each in quiz.findall(path)]
    assert len(set(names)) == len(names) == 18


@pytest.mark.slow
def test_every_question_of_the_course_has_an_answer_and_is_within_canvas_limits():
    questions = [*QUESTIONS.all().values(), *(make(0) for make in GENERATORS.all().values())]
    for item in opened({"Kind": questions})[2].iter("item"):
        assert scoring_replies(item)
        assert len(item.findtext("presentation//mattext")) <= 16 * 1024
        assert all(len(each.text) <= 5 * 1024 for each in item.findall("itemfeedback//mattext"))
