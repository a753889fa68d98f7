"""What must hold for every question generator. Each lesson's own tests prove its answers."""

import ast
import re
from collections import Counter
from functools import cache
from xml.etree import ElementTree

import pytest
from support.exercises import ALL, GENERATORS, QUESTIONS
from support.fresh import python
from support.lessons import new_words, words_known_before
from support.syntax import syntax_in

from adjoin.course.questions import Choice, PickCell, PickSeveral
from adjoin.course.syllabus import SYLLABUS
from adjoin.pictures import palette
from adjoin.pictures.markup import Picture

LESSON_OF = {name: lesson for lesson in SYLLABUS for name in GENERATORS.of(lesson)}
SEEDS = 100

every_generator = pytest.mark.parametrize(
    "name", LESSON_OF, ids=lambda name: f"{LESSON_OF[name].folder}-{name}"
)


@cache
def questions_of(name, count=SEEDS):
    return [GENERATORS[name](seed) for seed in range(count)]


def all_that_is_said(question):
    captions = [each.caption for each in question.worked_illustrations]
    return " ".join([question.prompt, question.why, *question.wrong.values(), *captions])


def size_of(question):
    """Return what must be the same for every student: the kind, and how much there is to read."""
    if isinstance(question, PickCell):
        replies = len(question.grid), len(question.grid[0]), bool(question.moves_by_column)
    elif isinstance(question, PickSeveral):
        replies = len(question.targets)
    else:
        replies = len(question.options) if isinstance(question, Choice) else None
    pictures = [each.content.svg for each in question.illustrations if not each.is_code]
    heights = [re.search(r' height="([\d.]+)"', svg)[1] for svg in pictures]
    return type(question), replies, question.code.count("\n"), *heights


@pytest.mark.parametrize("lesson", SYLLABUS, ids=lambda lesson: lesson.folder)
def test_every_lesson_has_two_or_more(lesson):
    assert len(GENERATORS.of(lesson)) >= 2 or lesson.notebook.startswith("project")


@pytest.mark.slow
def test_a_seed_gives_the_same_question_in_any_process_and_none_needs_numba():
    program = """
        import hashlib, sys
        from adjoin.course.courses import DEFAULT_COURSE
        for name, generator in DEFAULT_COURSE.generators.all().items():
            made = [generator(seed) for seed in range(5)]
            cards = [(vars(each), each.worked_answer().html) for each in made]
            print(name, hashlib.sha256(ascii(cards).encode()).hexdigest())
        assert not {"numba", "numpy"} & set(sys.modules)
    """
    first, second = (python(program, PYTHONHASHSEED=seed).stdout for seed in "12")
    assert first == second and len(first.splitlines()) == len(LESSON_OF)


def test_no_two_generators_or_questions_share_a_name():
    names = [name for lesson in SYLLABUS for name in GENERATORS.of(lesson)]
    assert not [name for name, count in Counter([*names, *QUESTIONS.all()]).items() if count > 1]


@every_generator
def test_a_question_has_one_answer_with_its_working_and_a_remark_on_each_mistake(name):
    for question in questions_of(name, 3):
        assert len(question.answers) <= 1
        assert question.why and question.worked_illustrations and question.wrong
        for reply in question.wrong:
            assert question.offers(reply) and not question.is_right(reply)
            assert question.remark_on(reply)


@every_generator
def test_its_words_are_true_on_a_screen_and_on_paper(name):
    """Paper has no clicks and no colours, and a question may be asked far from its lesson."""
    banned = r"\b(click|gold(en)?|yellow|red|green|blue|try again|this lesson)\b"
    for question in questions_of(name, 3):
        assert not re.findall(banned, all_that_is_said(question), re.IGNORECASE)


@every_generator
def test_a_board_inside_a_picture_keeps_its_colours_in_a_dark_theme(name):
    """Otherwise its notes turn pale, on holes that stay white."""
    question, board = questions_of(name, 3)[0], f"*[@fill='{palette.BOARD}']"
    for each in [*question.illustrations, *question.worked_illustrations]:
        if isinstance(each.content, Picture):
            svg = ElementTree.fromstring(each.content.svg)
            on_paper = svg.findall(f".//*[@class='adjoin-paper']//{board}")
            assert set(on_paper) <= set(svg.findall(f".//*[@class='unthemed']//{board}"))


@every_generator
def test_its_code_uses_only_syntax_that_has_been_taught_and_is_no_model_answer(name):
    notebook = LESSON_OF[name].notebook
    for question in questions_of(name, 3):
        code = ast.parse(question.code)
        assert syntax_in(code) <= {*words_known_before(notebook), *new_words(notebook)}
        assert not {getattr(node, "name", "") for node in code.body} & set(ALL)


@pytest.mark.slow
@every_generator
def test_every_seed_gives_a_question_of_the_same_kind_and_size(name):
    assert len(set(map(size_of, questions_of(name)))) == 1


@pytest.mark.slow
@every_generator
def test_seeds_give_different_questions(name):
    assert len({question.as_asked for question in questions_of(name)}) >= 0.7 * SEEDS


@pytest.mark.slow
@every_generator
def test_always_giving_one_reply_earns_at_most_half_the_marks(name):
    questions = questions_of(name)
    guesses = Counter(question.answer_in_words for question in questions)
    guesses.update(
        each.options.index(each.answer) for each in questions if isinstance(each, Choice)
    )
    assert max(guesses.values()) <= SEEDS / 2
