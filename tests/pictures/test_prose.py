import html

import pytest

from adjoin.pictures.prose import prose


def test_emphasis_and_bold_are_rendered_as_in_markdown():
    assert prose("*Both* are the *same list*, (**not** copies).") == (
        "<em>Both</em> are the <em>same list</em>, (<strong>not</strong> copies)."
    )


@pytest.mark.parametrize(
    "words",
    [
        "rows * columns * 2",
        "rows*columns*2",
        "2 ** 7 ** 2",
        "It gave '*xo*' and ['*', 'x', '*'].",
        "A * is forbidden, and so is the next *.",
        "f(*args, **options)",
        "*<b>*",
    ],
)
def test_other_stars_stay_stars(words):
    assert prose(words) == html.escape(words)


def test_stars_in_code_stay_stars():
    assert "> *x* <" in prose("the row ` *x* `")
