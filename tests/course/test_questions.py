"""Every question takes its right reply, and turns down the others."""

import pytest
from support.exercises import QUESTIONS
from support.replies import give

from adjoin import Board
from adjoin.course import Question, ask


def verdict_on(name, reply):
    """Give the reply as a reader would, through the widget."""
    quiz = ask(name)
    give(quiz.controls, reply)
    assert not quiz.errors
    return quiz.feedback


@pytest.mark.parametrize("name", QUESTIONS.all())
def test_a_question_tells_right_from_wrong_and_says_why(name):
    question = QUESTIONS[name]
    rights = list(getattr(question, "answers", None) or [question.answer])
    feedback = verdict_on(name, rights[0])
    assert (feedback.tone, feedback.message) == ("passed", question.why)
    assert not set(rights) & set(question.wrong)
    for reply, remark in list(question.wrong.items())[:1]:
        feedback = verdict_on(name, reply)
        assert (feedback.tone, feedback.message) == ("failed", remark)


def test_words_in_place_of_a_number_are_not_counted_wrong():
    quiz = ask("five_in_a_row")
    before = quiz.feedback
    give(quiz.controls, "two")
    assert quiz.feedback is before and "Type a whole number" in quiz.controls.advice.value


def test_a_stored_question_does_not_give_its_answer_away():
    stored = ask("directions_needed")._repr_mimebundle_()
    assert "smallest number" in stored["text/html"] and "two ends" not in stored["text/html"]


def test_under_gravity_a_move_is_given_by_its_column(monkeypatch):
    question = QUESTIONS["which_was_last"]
    monkeypatch.setattr(question, "board", Board.classic("4"))
    monkeypatch.setattr(question, "answers", [(4, 3)])
    tones = [verdict_on("which_was_last", (0, column)).tone for column in range(7)]
    assert tones == [*["failed"] * 3, "passed", *["failed"] * 3]


@pytest.mark.parametrize(
    ("fields", "right", "wrong"),
    [
        ({"answer": "yes", "wrong": {"no": "Look again."}}, "yes", "no"),
        ({"answer": "yes", "wrong": ["no", "perhaps"]}, "yes", "perhaps"),
        ({"answer": 0}, 0, 45),
        ({"board": ["x ", "  "], "answers": [(1, 0)]}, (1, 0), (0, 1)),
    ],
)
def test_a_teachers_question_takes_its_kind_from_its_answer(
    fields, right, wrong, temporary_declarations
):
    Question("ours", "Well?", **fields)
    assert [verdict_on("ours", reply).tone for reply in (wrong, right)] == ["failed", "passed"]


@pytest.mark.parametrize(
    ("fields", "advice"),
    [
        ({}, "answer=45"),
        ({"answer": 0.5}, "answer=45"),
        ({"answer": True}, "answer=45"),
        ({"answer": "yes"}, "wrong="),
        ({"answer": "1", "wrong": [2]}, "as text"),
        ({"board": ["x "]}, "answers="),
        ({"board": ["x "], "answers": (0, 1)}, "answers="),
        ({"board": ["x "], "answers": [(1, 2)]}, "counted from 0"),
    ],
)
def test_a_question_that_could_not_be_answered_is_refused(fields, advice):
    with pytest.raises(ValueError, match=advice):
        Question("ours", "Well?", **fields)
