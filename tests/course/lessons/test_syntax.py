"""No lesson, stub or model answer uses a piece of Python's syntax before it has been taught.

A lesson teaches a piece of syntax if it introduces the term for it in bold, and lists that term
under "New words". Syntax that is in neither table of `support.syntax` cannot be used at all.
"""

import ast
import re
from contextlib import suppress

import nbformat
import pytest
from support.exercises import QUESTIONS
from support.lessons import CELLS, introduction_of, new_words, words_known_before
from support.syntax import syntax_in

from adjoin.course.notebooks import exercise_in
from adjoin.files.notebooks import cell_code, has_tag, names_given_to


def code_in(cell):
    """Yield all the code that a cell shows or sets: its own, a question's, and a model answer."""
    blocks = re.findall(r"```python\n(.*?)```", cell.source, re.DOTALL)
    if cell.cell_type == "code":
        yield cell_code(cell)
        blocks = [QUESTIONS[name].code for name in names_given_to("ask", cell)]
        if exercise := exercise_in(cell):
            yield ast.parse(exercise.source)
    for block in blocks:
        with suppress(SyntaxError):  # A part of a statement.
            yield ast.parse(block or "")


def test_syntax_is_named_by_its_term_and_unknown_syntax_by_its_kind():
    code = "def f(a=1):\n    b, c = a\n    return [f(x) for x in b if (y := 0 < x < c[-1])]"
    assert syntax_in(ast.parse(code)) == {
        *("default value", "tuple", "unpacking", "comprehension", "recursion"),
        *("chained comparison", "index", "negative index", "NamedExpr"),
    }
    assert syntax_in(ast.parse('play(computer={"o": "easy"})')) == {"keyword argument"}


def test_the_code_of_a_cell_includes_the_model_answer():
    stub = nbformat.v4.new_code_cell("def scan_columns(board): ...", metadata={"tags": ["answer"]})
    assert ["list" in syntax_in(tree) for tree in code_in(stub)] == [False, True]


@pytest.mark.parametrize("notebook", CELLS)
def test_each_piece_of_syntax_is_taught_before_it_is_used(notebook):
    known = words_known_before(notebook)
    introduced = {term: introduction_of(term, notebook) for term in new_words(notebook)}
    too_early = {}
    for number, cell in enumerate(CELLS[notebook]):
        # A supplied cell may be run first, and explained directly below.
        latest = number if has_tag(cell, "answer") else number + 1
        for term in {term for tree in code_in(cell) for term in syntax_in(tree)} - known:
            if introduced.get(term) is None or introduced[term] > latest:
                too_early.setdefault(term, cell.id)
    assert not too_early, f"Not yet taught, with the id of the cell: {too_early}"
