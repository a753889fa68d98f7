import pytest

from adjoin import Board
from adjoin.cli import main
from adjoin.computer import Solver, book
from adjoin.computer.book_building import BookBuilder, Journal
from adjoin.computer.values import count_empties, score_of

START = "3524323352351315"
SMALL = ["--after", START, "--scores", "1", "--outcomes", "2", "--own-lines", "3"]


def build(path):
    assert main(["book", str(path), *SMALL]) == 0
    return dict(zip(*book.unpack(path.read_bytes()), strict=True))


def test_a_small_book_holds_true_scores_and_outcomes(tmp_path, capsys):
    entries, solver = build(tmp_path / "small.book"), Solver(book=False)
    boards, checked = [Board.classic(START)], set()
    for depth in range(4):
        for board in boards:
            if board.winning_moves() or (depth == 3 and book.key_of(board) not in entries):
                continue
            score = score_of(solver.solve(board), count_empties(board))
            outcome = book.SOME_WIN * ((score > 0) - (score < 0))
            assert entries[book.key_of(board)] in ([score] if depth <= 1 else [score, outcome])
            checked.add(book.key_of(board))
        calm = [board for board in boards if not board.winning_moves()]
        boards = [board.play(cell) for board in calm for cell in board.legal_moves()]
    assert checked == set(entries)
    assert {book.SOME_WIN, book.SOME_LOSS} & set(entries.values())
    assert "outcomes after 2 moves" in capsys.readouterr().err


def test_it_carries_on_after_ctrl_c_and_a_half_written_line(tmp_path, monkeypatch, capsys):
    solve, solved = Solver.solve, []

    def counted(solver, board, **options):
        solved.append(board)
        if len(solved) == interrupt_at:
            raise KeyboardInterrupt
        return solve(solver, board, **options)

    monkeypatch.setattr(Solver, "solve", counted)
    interrupt_at = None
    whole, needed = build(tmp_path / "whole.book"), len(solved)

    solved.clear()
    interrupt_at = 10
    assert main(["book", str(tmp_path / "parts.book"), *SMALL]) == 130
    assert "The same command will carry on" in capsys.readouterr().err
    with (tmp_path / "parts.book.journal").open("a", encoding="utf-8") as journal:
        journal.write("score 12")
    assert build(tmp_path / "parts.book") == whole
    assert len(solved) == needed + 1
    assert build(tmp_path / "parts.book") == whole
    assert len(solved) == needed + 1


def test_hard_positions_get_a_move_beyond_the_depth_asked_for(tmp_path):
    sizes = []
    for easy_nodes in 10**6, 300:
        with (tmp_path / str(easy_nodes)).open("a+", encoding="utf-8") as file:
            builder = BookBuilder(Board.classic(START), Solver(), Journal(file), lambda *_: None)
            builder.add_own_lines(0, easy_nodes)
        sizes.append(len(builder.entries))
    assert 0 == sizes[0] < sizes[1]


@pytest.mark.parametrize("text", ["my essay\nabout games", "my essay"])
def test_another_file_is_not_taken_for_a_journal(tmp_path, capsys, text):
    essay = tmp_path / "essay.txt"
    essay.write_text(text, encoding="utf-8")
    assert main(["book", str(tmp_path / "out"), "--journal", str(essay), *SMALL]) == 1
    assert "is not a book's journal" in capsys.readouterr().err
    assert essay.read_text(encoding="utf-8") == text
