import re
from base64 import b64decode
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.games import drawn, games

from adjoin import Board, BoardError, draw
from adjoin.pictures.palette import piece_colours


def parsed(picture):
    return ElementTree.fromstring(picture.svg)


def texts(element):
    return [text.text for text in element.findall(".//{*}text")]


def marked(picture, kind):
    return parsed(picture).findall(f".//*[@class='{kind}']")


@given(games())
def test_every_piece_shows_its_letter_and_every_row_and_column_its_number(game):
    board = game.board
    numbers = [str(n + 1) for n in [*range(board.rows), *range(board.columns)]]
    letters = [cell for row in board.grid for cell in row if cell.isalpha()]
    assert sorted(texts(parsed(draw(board)))) == sorted(numbers + letters)
    assert sorted(texts(parsed(draw(board, labels=False)))) == sorted(letters)


def test_the_last_move_the_whole_winning_line_and_forbidden_cells_are_marked():
    picture = draw(drawn("xxxx. *o*oo", connect=5).play((0, 4)), labels=False)
    [last], [line], [forbidden] = (marked(picture, k) for k in ("last", "line", "forbidden"))
    assert last.find(".//{*}circle").get("cx") == "216"
    assert line.get("d") == "M24 24L72 24L120 24L168 24L216 24"
    assert len(forbidden.findall(".//{*}rect")) == 2


def test_a_large_board_has_a_hole_for_each_free_cell_in_a_single_element():
    [holes] = marked(draw([[" "] * 30] * 29 + [["*"] * 30], labels=False), "holes")
    [path] = holes.findall(".//{*}path")
    centres = {(int(x), int(y)) for x, y in re.findall(r"M(\d+) (\d+)", path.get("d"))}
    assert centres == {(24 + 48 * c, 24 + 48 * r) for r in range(29) for c in range(30)}


def test_the_text_alternative_describes_the_position():
    assert parsed(draw(Board.classic("4"))).get("aria-label") == (
        "A board of 6 rows and 7 columns. x: row 6, column 4. Last move: row 6, column 4. "
        "o to move."
    )


@given(st.text(min_size=1), st.characters())
def test_any_text_at_all_stays_text(note, content):
    root = parsed(draw([[content, " "]], notes={(0, 0): note, (0, 1): note + "<script>&"}))
    kinds = {element.tag.partition("}")[2] for element in root.iter()}
    assert kinds <= {"svg", "g", "rect", "circle", "text", "path"}


def test_an_untrusted_notebook_gets_the_same_picture_as_an_image():
    bundle = Board.classic("4")._repr_mimebundle_()
    source = ElementTree.fromstring(bundle["text/html"]).get("src")
    assert b64decode(source.partition(",")[2]).decode() == bundle["image/svg+xml"]
    assert bundle["text/plain"] == str(Board.classic("4"))


@pytest.mark.parametrize("players", ["xo", "ACGT", "abcdefgh", "xoTAbcdefghi"])
def test_up_to_twelve_players_all_differ_in_colour(players):
    assert len(set(piece_colours(players).values())) == len(players)


@pytest.mark.parametrize("marks", [{"highlight": (0, 1)}, {"notes": {(-1, 0): "a"}}])
def test_a_mark_that_is_not_a_cell_of_the_board_is_refused(marks):
    with pytest.raises(BoardError, match="Cannot mark"):
        draw(["xo"], **marks)
