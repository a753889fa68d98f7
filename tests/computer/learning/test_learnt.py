import pickle
from pathlib import Path
from unittest.mock import patch

import pytest

from adjoin import Board, BoardError, IllegalMoveError
from adjoin.computer import learn, restore
from adjoin.computer.compiled import runtime
from adjoin.course import keep_player, my_players

START = Board.empty(4, 5, connect=3, gravity=True, forbidden=[(3, 2)])
EXAMPLES = Path(__file__).with_name("examples")


@pytest.fixture(scope="module")
def learnt():
    with patch.object(runtime, "why_unavailable", lambda: "numba is not installed"):
        return learn(START, games=40, seed=1)


def test_the_player_leaves_the_opponent_the_lowest_estimate(learnt):
    board = START
    while not board.is_over:
        lowest = min(learnt.estimate(board.play(cell)) for cell in board.legal_moves())
        board = board.play(learnt(board))
        assert learnt.estimate(board) == lowest
    assert learnt.estimate(board) == (-1 if board.winner else 0)
    with pytest.raises(IllegalMoveError, match="game is over"):
        learnt(board)


def test_the_letters_do_not_matter(learnt):
    other = Board.empty(4, 5, connect=3, gravity=True, forbidden=[(3, 2)], players="AB")
    assert learnt.estimate(other.drop(1)) == learnt.estimate(START.drop(1)) != 0


@pytest.mark.parametrize(
    "board, words",
    [
        (Board.classic(), "learnt connect 3 on 4 x 5 with gravity .* is connect 4 on 6 x 7"),
        (Board.empty(4, 5, connect=3, gravity=True), "has other forbidden cells"),
    ],
)
def test_another_game_is_refused(learnt, board, words):
    for ask in learnt, learnt.estimate:
        with pytest.raises(BoardError, match=words):
            ask(board)


def test_a_learnt_player_can_be_kept_and_pickled(learnt, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    keep_player(learnt)
    [kept] = my_players().values()
    assert kept.weights == learnt.weights == pickle.loads(pickle.dumps(learnt)).weights
    assert (kept(START), repr(kept)) == (learnt(START), repr(learnt))


def test_line_endings_and_indentation_do_not_matter(learnt):
    assert restore(f"\n{learnt.text()}".replace("\n", "\r\n  "), "p").weights == learnt.weights


def test_a_changed_text_is_refused(learnt):
    text = learnt.text()
    for changed in (
        "",
        "[]",
        None,
        text[:-30],
        text[9:],
        text.replace('"connect": 3', '"connect": 4'),
    ):
        with pytest.raises(ValueError, match="text of champion is not as keep_player wrote it"):
            restore(changed, "champion")
    with pytest.raises(ValueError, match="newer adjoin"):
        restore(text.replace('"form": 1', '"form": 2'), "champion")


@pytest.mark.parametrize("name, value", [("patterns", -0.20089707), ("counts", 0.79586586)])
def test_a_player_saved_by_an_earlier_release_gives_the_same_estimate(name, value):
    kept = restore((EXAMPLES / f"{name}.learnt").read_text(encoding="ascii"), name)
    board = kept.board
    for _ in range(7):
        board = board.play(kept(board))
    assert kept.estimate(board) == pytest.approx(value)
