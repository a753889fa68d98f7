"""The whole course on its map, with where to go on."""

import pytest
from support.exercises import exercises_of

from adjoin.course import check, hint, progress, solution
from adjoin.course.config import set_notebook_course


@pytest.fixture(autouse=True)
def follow(tmp_path, monkeypatch):
    """Work in an empty folder. Calling this puts a course.toml there."""

    def write(toml):
        (tmp_path / "course.toml").write_text(toml, encoding="utf-8")
        set_notebook_course(None)

    monkeypatch.chdir(tmp_path)
    yield write
    set_notebook_course(None)


def solve(lesson, count=None):
    for exercise in exercises_of(lesson)[:count]:
        assert check(exercise.build(exercise.source))


def test_it_points_to_the_start_then_to_the_lesson_in_hand_and_then_to_the_next():
    assert progress().message == "Begin with “0. Start here”."
    solve(3, 1)
    assert progress().message == "Go on with “3. Scanning lines”, at `window_down`."
    assert "› 3. Scanning lines (1 of 7 done)" in repr(progress())
    assert 'href="03_scanning_lines.ipynb"' in progress().html
    solve(0)
    assert progress().message == "Go on with “1. Boards”."


def test_it_follows_a_teachers_course_to_its_end(follow):
    follow('title = "Programming 1"\nlessons = [1, 0]')
    assert "Programming 1" in repr(progress()) and "Moves" not in repr(progress())
    solve(0)
    assert progress().message == "Go on with “1. Boards”."
    solve(1)
    assert progress().tone == "passed" and "href" not in progress().html


def test_with_solutions_off_none_is_shown_and_nothing_points_to_one(follow):
    follow("solutions = false")
    exercise = exercises_of(0)[0]
    assert "def " not in repr(solution(exercise.name))
    cards = [hint(exercise.name) for _ in range(5)]
    cards += [check(exercise.reference), check(lambda rows, columns: 0, exercise.name), progress(0)]
    assert "solution" not in repr(cards)
