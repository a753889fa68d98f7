"""`practice` asks fresh questions on what the student has reached, and repeats what went wrong."""

import random
import shutil
from dataclasses import replace
from itertools import islice, pairwise

import pytest
from support.exercises import GENERATORS, QUESTIONS
from support.replies import give, right_reply, wrong_reply

from adjoin.course import Question, ask, check, practice
from adjoin.course.config import notebook_course, set_notebook_course
from adjoin.course.courses import DEFAULT_COURSE
from adjoin.course.quizzes.practice_view import PracticeView
from adjoin.course.quizzes.scheduling import lesson_pool, opening_questions, turns
from adjoin.course.student.progress import progress_here
from adjoin.course.syllabus import SYLLABUS
from adjoin.files.records import FOLDER


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "today").mkdir()
    monkeypatch.chdir(tmp_path / "today")
    return tmp_path / "today"


def answer(view, rightly=True):
    """Reply, go on, and return the turn that was answered."""
    turn = view.turn
    give(view.controls, (right_reply if rightly else wrong_reply)(view.question))
    view.next.click()
    assert not view.errors
    return turn


def headings_in(view, count=14):
    return {answer(view).heading for _ in range(count)}


def reach(number):
    """Answer a question of a lesson."""
    lesson = next(each for each in SYLLABUS if each.number == number)
    name, question = next(iter(QUESTIONS.of(lesson).items()))
    ask(name).reply(right_reply(question))
    return lesson.heading


@pytest.mark.parametrize("name", GENERATORS.all())
def test_every_kind_can_be_answered_rightly_and_wrongly_and_then_shows_its_working(name):
    view = PracticeView(turns({GENERATORS[name]: ""}, None, random.Random(0)), 5, progress_here())
    for reply_to, tones in (right_reply, ["passed"]), (wrong_reply, ["failed", "advice"]):
        assert view.cards == []
        give(view.controls, reply_to(view.question))
        assert [card.tone for card in view.cards] == tones
        assert view.cards[-1].message == view.question.why and view.cards[-1].illustrations
        view.next.click()
    assert not view.errors


def test_a_new_student_gets_the_first_lesson():
    assert headings_in(practice()) == {"0. Start here"}


def test_a_lesson_is_reached_by_a_reply_or_an_attempt_but_not_by_running_its_stub():
    def count_windows(size, length):
        return 0

    def copy_board(board): ...

    heading = reach(9)
    check(count_windows), check(copy_board)
    assert headings_in(practice()) == {"3. Scanning lines", heading}


def test_one_lesson_can_be_chosen_though_it_has_not_been_reached():
    assert (
        headings_in(practice(11), 4)
        == headings_in(practice("11_bitboards"), 4)
        == {"11. Bitboards"}
    )


@pytest.mark.parametrize("lesson", [99, "project", "", "three", 2.5])
def test_a_lesson_with_no_generator_is_refused_and_those_with_some_are_named(lesson):
    with pytest.raises(ValueError, match="These do: 00_start_here, 01_boards"):
        practice(lesson)


def test_only_the_first_reply_counts_and_giving_up_counts_as_wrong():
    view = practice(3)
    view.next.click()
    first = view.turn
    view.give_up.click()
    give(view.controls, right_reply(view.question))
    assert view.results == [(first, False)]
    assert view.cards[0].title == f"The answer: {view.question.answer_in_words}"
    assert progress_here().of(first.generator).status == "failed"


def test_a_round_ends_with_its_score_and_another_can_follow():
    view = practice(3)
    for rightly in True, False, True, True:
        answer(view, rightly)
    give(view.controls, right_reply(view.question))
    assert (view.cards[-1].title, view.next.description) == ("4 of 5 right", "More questions")
    view.next.click()
    assert view.results == [] and view.cards == []


def test_a_wrong_kind_comes_back_after_two_others_with_a_new_seed_and_a_right_one_waits():
    for number in 1, 2, 3, 4:
        reach(number)
    view = practice()
    asked = [answer(view, rightly=number != 0) for number in range(8)]
    kinds = [turn.generator for turn in asked]
    assert kinds[3] is kinds[0] and asked[3].seed != asked[0].seed
    assert len(set(kinds)) == 7


@pytest.mark.parametrize("lesson", [0, 3])
def test_a_student_who_gets_everything_wrong_still_meets_every_kind(lesson):
    view = practice(lesson)
    kinds = {answer(view, rightly=False).generator for _ in range(5)}
    assert kinds == set(DEFAULT_COURSE.generators_of(lesson))


def test_a_wrong_kind_is_asked_first_on_another_day(folder, monkeypatch):
    reach(1), reach(3)
    view = practice()
    answer(view)
    missed = answer(view, rightly=False)
    monkeypatch.chdir(shutil.copytree(folder, folder.with_name("tomorrow")))
    assert {practice().turn.generator for _ in range(5)} == {missed.generator}
    assert practice(before=9).turn.generator is missed.generator


def test_the_kind_with_the_shortest_streak_is_next_and_no_kind_is_asked_twice_running():
    pool, progress = lesson_pool(DEFAULT_COURSE, 3), progress_here()
    *known, shaky = pool
    for generator in [*known, *known, shaky]:
        progress.note_practice(generator, is_right=True)
    kinds = [turn.generator for turn in islice(turns(pool, progress, random.Random(0)), 9)]
    assert kinds[0] is shaky and all(one is not other for one, other in pairwise(kinds))


@pytest.mark.parametrize("streak", ['"many"', "-5", "1e999", "null", "[]", "10" * 40])
def test_a_damaged_record_does_not_stop_practice(streak, folder):
    (folder / FOLDER / "practice").mkdir(parents=True)
    for generator in DEFAULT_COURSE.generators_of(3):
        record = f'{{"status": "passed", "time": 5, "code": {{}}, "reply": 0, "streak": {streak}}}'
        (folder / FOLDER / "practice" / f"{generator.name}.json").write_text(record)
    assert headings_in(practice(3), 3) == {"3. Scanning lines"}


def test_a_folder_that_cannot_be_written_is_named_at_the_end_of_a_round(folder):
    (folder / FOLDER).write_text("in the way")
    view = practice(before=3)
    answer(view)
    view.give_up.click()
    assert "not saved" in view.cards[-1].footer


def test_an_opening_is_on_needed_lessons_and_reached_earlier_ones_but_no_later_one():
    assert headings_in(practice(before=7)) == {"More Python"}
    reach(2), reach(7), reach(9)
    assert headings_in(practice(before=7)) == {"More Python", "2. Moves"}


def test_a_new_student_gets_the_stored_opening_and_after_that_fresh_questions():
    stored = [each.as_asked for each in opening_questions(DEFAULT_COURSE, 4)]
    view, asked = practice(before=4), []
    for _ in stored:
        asked.append(view.question.as_asked)
        answer(view, rightly=False)
    assert asked == stored
    assert practice(before=4).question.as_asked not in stored


def test_what_a_notebook_stores_depends_on_neither_chance_nor_progress_and_has_no_answer():
    before = practice(before=4).fallback_output(), practice(4).fallback_output()
    reach(1), answer(practice(before=4), rightly=False)
    assert (practice(before=4).fallback_output(), practice(4).fallback_output()) == before
    assert "Question 2" in before[0]["text/plain"] and "The answer" not in before[0]["text/plain"]


def test_a_teachers_lesson_opens_with_the_one_before_it():
    ours = SYLLABUS[0]._replace(number=None, folder="", notebook="week5", title="Week 5")
    course = notebook_course()
    set_notebook_course(replace(course, lessons=(SYLLABUS[1], SYLLABUS[3], ours)))
    try:
        assert headings_in(practice(before="week5"), 4) == {"3. Scanning lines"}
    finally:
        set_notebook_course(course)


@pytest.mark.parametrize(("before", "words"), [(0, "No lesson before"), (99, "no lesson 99")])
def test_an_opening_that_cannot_be_made_is_refused(before, words):
    with pytest.raises(ValueError, match=words):
        practice(before=before)


@pytest.mark.usefixtures("temporary_declarations")
class TestATeachersGenerator:
    def test_it_follows_its_seed_and_leaves_no_trace_even_if_it_uses_random_directly(self):
        @Question.generator(lesson="week5")
        def doubles(seed):
            number = random.randint(1, 10**6)
            return Question("five_in_a_row", f"Twice {number}?", answer=2 * number, wrong=[0])

        generator, state = notebook_course().generators["doubles"], random.getstate()
        assert generator(1).prompt == generator(1).prompt != generator(2).prompt
        assert random.getstate() == state
        assert notebook_course().questions["five_in_a_row"] is QUESTIONS["five_in_a_row"]
        view = practice("week5")
        give(view.controls, 0)
        assert view.cards[0].message == "You replied 0."  # It does not say "try again".

    def test_it_can_be_called_like_any_function(self):
        @Question.generator
        def doubles(seed):
            return Question(prompt=f"Twice {seed}?", answer=2 * seed)

        assert doubles(4).answer == 8

    @pytest.mark.parametrize(
        ("make", "words"),
        [
            (lambda seed: 1 / 0, r"\(\d+\) failed. ZeroDivisionError"),
            (lambda seed: None, "must return a Question, not None"),
            (lambda: None, "takes 0 positional"),
            (lambda seed: Question("Twice 2?", answer=4), "prompt="),
        ],
    )
    def test_its_fault_is_named(self, make, words):
        Question.generator(lesson="week5")(make)
        with pytest.raises(ValueError, match=words):
            practice("week5")
