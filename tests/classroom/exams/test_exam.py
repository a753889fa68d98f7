"""`adjoin exam` writes papers that differ, and a key that alone has the answers and the seed."""

import html
import re
import shlex

import pytest
from support.courses import OWN_ONLY, WEEK5, exported, in_python, write_course
from support.exercises import ROOT
from support.submissions import adjoin

from adjoin.classroom.exams.exam import make_exam
from adjoin.classroom.exams.files import exam_files
from adjoin.cli import main
from adjoin.course.courses import DEFAULT_COURSE
from adjoin.pictures.prose import prose

GENERATORS = """
import random

from adjoin.course import Question


def pick(seed):
    return random.Random(seed).randint(1, 999)


@Question.generator(lesson="week5")
def doubles(seed):
    return Question(prompt=f"Is <b>{pick(seed)}</b> & its double even?", answer="<yes>", wrong="no")


@Question.generator
def zqsecret(seed):
    return Question(prompt=f"What is {seed % 2} + 1?", answer=seed % 2 + 1)
"""


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def written(folder, *options):
    assert main(["exam", str(folder), "--lesson", "3", "9", *options]) == 0
    return files_in(folder)


def asked(exam):
    return [[question.as_asked for question in paper] for paper in exam.papers]


def test_papers_have_the_same_kinds_in_the_courses_order_and_share_no_question():
    exam = make_exam(DEFAULT_COURSE, ["9", "3", "03_scanning_lines"], 12, "a")
    kinds = [*DEFAULT_COURSE.generators_of(3), *DEFAULT_COURSE.generators_of(9)]
    assert [each.generator for each in exam.categories] == kinds
    assert len({question for paper in asked(exam) for question in paper}) == 12 * len(kinds)


def test_more_variants_leave_the_first_papers_as_they_were():
    few, many = (make_exam(DEFAULT_COURSE, ["3"], count, "a") for count in (2, 5))
    assert asked(few) == asked(many)[:2]


def test_the_same_seed_gives_the_same_files_and_another_seed_other_papers(tmp_path):
    first, second, other = (
        written(tmp_path / name, "--seed", name[0]) for name in ("a1", "a2", "b")
    )
    assert first == second
    assert sorted(first) == [
        *("all_papers.html", "canvas.zip", "key.html", "moodle.xml"),
        *(f"papers/paper_{number}.html" for number in range(1, 5)),
    ]
    assert all(first[name] != other[name] for name in first)


def test_a_drawn_seed_is_in_the_key_alone_whose_command_makes_the_exam_again(tmp_path, capsys):
    files = written(tmp_path / "first")
    command = re.search(r"<code>(adjoin exam .*?)</code>", files["key.html"].decode())[1]
    seed = command.partition("--seed=")[2]
    assert len(seed) >= 16 and seed not in capsys.readouterr().out
    assert [name for name, content in files.items() if seed.encode() in content] == ["key.html"]
    words = shlex.split(html.unescape(command))
    assert main(["exam", str(tmp_path / "again"), *words[3:]]) == 0
    assert files_in(tmp_path / "again") == files
    assert written(tmp_path / "other")["all_papers.html"] != files["all_papers.html"]


def test_a_paper_has_every_prompt_and_no_working_and_the_key_has_both():
    exam = make_exam(DEFAULT_COURSE, [], 1, "a")
    files = {path.name: data.decode(errors="replace") for path, data in exam_files(exam).items()}
    assert len(exam.categories) == len(DEFAULT_COURSE.generators.all())
    for question in exam.papers[0]:
        prompt, why = (prose(text.split("\n\n")[0]) for text in (question.prompt, question.why))
        assert prompt in files["paper_1.html"] and why not in files["paper_1.html"]
        assert prompt in files["key.html"] and why in files["key.html"]


def test_another_exam_never_replaces_a_key_but_the_same_one_restores_a_lost_paper(tmp_path, capsys):
    files = written(tmp_path, "--seed", "a")
    assert main(["exam", str(tmp_path), "--lesson", "3"]) != 0
    assert "would replace" in capsys.readouterr().err and files_in(tmp_path) == files
    (tmp_path / "papers" / "paper_2.html").unlink()
    assert written(tmp_path, "--seed", "a") == files


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--variants", "0"], "from 1 to 1000"),
        (["--variants", "1001"], "from 1 to 1000"),
        (["--lesson", "99"], "no lesson '99'"),
        (["--lesson", "project"], "These do: "),
    ],
)
def test_a_bad_option_is_named_and_nothing_is_written(options, words, tmp_path, capsys):
    assert main(["exam", str(tmp_path / "exam"), *options]) != 0
    assert words in capsys.readouterr().err and not (tmp_path / "exam").exists()


def test_a_teachers_generators_are_in_the_exam_and_their_text_stays_text(tmp_path):
    course = write_course(tmp_path, OWN_ONLY, exercises=WEEK5 + GENERATORS)
    done = adjoin("exam", tmp_path / "exam", "--course", course, "--variants", 3)
    assert "3 papers of 2 questions" in done.stdout and "too few: zqsecret." in done.stdout
    paper = (tmp_path / "exam" / "papers" / "paper_1.html").read_text(encoding="utf-8")
    assert "Is &lt;b&gt;" in paper and "&lt;yes&gt;" in paper and "+ 1?" in paper


def test_the_manuals_generator_makes_an_exam(tmp_path):
    page = (ROOT / "docs" / "exams.md").read_text(encoding="utf-8")
    code = re.search(r"(?s)```python\n(.*?)```", page)[1]
    course = write_course(tmp_path, OWN_ONLY, exercises=WEEK5 + code)
    done = adjoin("exam", tmp_path / "exam", "--course", course, "--lesson", "week5")
    assert "Wrote 4 papers of 1 question." in done.stdout, done.stderr


@pytest.mark.slow
def test_students_get_the_generators_of_their_lessons_and_no_other(tmp_path):
    done = exported(tmp_path, exercises=WEEK5 + GENERATORS)
    assert "sets them: zqsecret." in done.stdout
    folder = tmp_path / "editions" / "students"
    assert "zqsecret" not in (folder / "week5.py").read_text(encoding="utf-8")
    program = "from adjoin.course import practice; print(practice('week5').question.prompt)"
    assert "its double even?" in in_python(program, folder)


@pytest.mark.slow
def test_a_generator_that_would_hand_out_a_model_answer_stops_the_export(tmp_path):
    leaking = GENERATORS.replace("{pick(seed)}", "{count_corners(['x'], 'x')}")
    done = exported(tmp_path, exercises=WEEK5 + leaking)
    assert "generator doubles" in done.stderr and "model answer of count_corners" in done.stderr
    assert done.returncode and not (tmp_path / "editions" / "students").exists()


@pytest.mark.slow
def test_validate_finds_a_generator_that_fails_on_one_seed_or_ignores_its_seed(tmp_path):
    faulty = GENERATORS.replace("Random(seed)", "Random()").replace(
        "{seed % 2}", "{1 / (seed - 37)}"
    )
    done = adjoin(
        "validate", "--course", write_course(tmp_path, OWN_ONLY, exercises=WEEK5 + faulty)
    )
    assert "gave two different questions" in done.stdout
    assert "zqsecret(37) failed. ZeroDivisionError" in done.stdout
