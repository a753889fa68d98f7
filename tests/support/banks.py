"""Questions for the tests of the question banks, and a reader of their HTML."""

from string import ascii_letters
from xml.etree import ElementTree

from adjoin import Board
from adjoin.course.questions import PickSeveral, Question, Target
from adjoin.pictures.board import draw

AWKWARD = "a<b & c ]]> 2*3 / $x$ {#1} &amp; <b>é−中"
CODE = "if a<b and s[t[0]]>1:\n    print('&lt;  é')"


def several(right, targets):
    """Return a question whose first `right` targets are the answer."""
    names = tuple(f"branch {letter}" for letter in ascii_letters[:targets])
    return PickSeveral(
        prompt="Which?",
        diagram=draw(["xo"]),
        targets=dict.fromkeys(names, Target(0, 0)),
        plural="branches",
        answer=names[:right],
        wrong={names[-1:]: "That is the last."},
    )


NUMBER = Question(
    prompt=AWKWARD,
    code=CODE,
    picture=draw(["x "]),
    answer=-3,
    wrong={3: "The sign is lost.", 0: AWKWARD},
    nudge="Add them up.",
    why="Because 1 < 2.",
    working={"The board": draw(["xx"]), "The sums": " 1\n-4"},
)
CHOICE = Question(
    prompt="Which?", answer="`a<b`", wrong={"` a  b`": "It has spaces.", "0": "It is zero."}
)
CELL = Question(
    prompt="Which?", board=["x  ", "   "], answers=[(0, 1), (1, 2)], wrong={(1, 0): "Swapped."}
)
COLUMN = Question(
    prompt="Which?", board=Board.classic(), answers=[(5, 0), (5, 6)], wrong={(5, 3): "Too slow."}
)


def parsed(html):
    return ElementTree.fromstring(f"<div>{html or ''}</div>")


def words_in(html):
    return "".join(parsed(html).itertext())
