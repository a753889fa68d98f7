import asyncio
import threading

import pytest
from support.background import ByHand
from support.games import classic_game, drawn

from adjoin import Board, Game
from adjoin.computer.referee import player_name
from adjoin.widgets.background import Background
from adjoin.widgets.table import Table


def leftmost(board):
    return board.legal_moves()[0]


def table_for(computer=None, game=None, background=None):
    table = Table(game or classic_game(""), computer, background or ByHand())
    table.start()
    return table


def play(table, *columns):
    for column in columns:
        table.play((0, column))
        table.background.wait()


def said(table):
    return " ".join(note.text for note in table.notes)


def seated(table):
    return {letter: seat and player_name(seat) for letter, seat in table.seats.items()}


def test_by_default_a_person_begins_and_medium_takes_every_other_seat():
    assert seated(table_for(game=Game.bundled("trio"))) == {"x": None, "o": "medium", "z": "medium"}
    assert seated(table_for({})) == {"x": None, "o": None}


def test_seats_carry_over_to_a_board_with_other_letters():
    table = table_for({"o": "easy"})
    table.open(Game.bundled("dna"))
    assert seated(table) == {"A": None, "C": "easy", "G": "easy", "T": "easy"}


def test_a_click_while_the_computer_thinks_is_refused_and_then_forgotten():
    table = table_for({"o": leftmost})
    table.play((0, 3))
    table.play((0, 4))
    assert table.status == "o (leftmost) is thinking…"
    assert "o's turn" in said(table)
    table.background.wait()
    assert (table.game.board, table.status, said(table)) == (Board.classic("41"), "x to move.", "")


def test_a_refused_move_says_why_and_keeps_the_turn():
    table = table_for({}, classic_game("111111"))
    play(table, 0)
    assert (said(table), table.status) == ("Column 1 is full.", "x to move.")


def test_undo_and_redo_go_from_one_of_the_persons_turns_to_the_next():
    table = table_for({"x": leftmost})
    table.background.wait()
    assert not table.can_undo
    play(table, 3, 4)
    table.undo()
    assert (table.game.board, table.is_thinking) == (Board.classic("141"), False)
    table.undo()
    table.undo()
    assert (table.game.board, said(table)) == (
        Board.classic("1"),
        "There is no move of yours to undo.",
    )
    table.redo()
    assert (table.game.board, table.is_thinking) == (Board.classic("141"), False)


@pytest.mark.parametrize(
    "interrupt",
    [Table.undo, Table.new_game, lambda table: table.open(classic_game(""))],
    ids=["undo", "new game", "load"],
)
def test_a_search_that_is_cancelled_midway_never_lands(interrupt):
    began, stopped = threading.Event(), []

    def slow(board, stop):
        began.set()
        stopped.append(stop.wait(60))
        return leftmost(board)

    table = table_for({"o": slow}, background=Background())
    table.play((0, 3))
    assert began.wait(60)
    interrupt(table)
    table.background.wait()
    assert (stopped, table.game.moves, table.status) == ([True], (), "x to move.")


def test_without_threads_the_computer_moves_between_clicks():
    async def game():
        table = table_for({"o": leftmost}, background=Background(threads=False))
        table.play((0, 3))
        assert table.game.board == Board.classic("4")
        while table.is_thinking:
            await asyncio.sleep(0.05)
        return table.game.board

    boards = []  # in a thread of its own, since a browser test may have left a loop in this one
    thread = threading.Thread(target=lambda: boards.append(asyncio.run(game())))
    thread.start()
    thread.join(60)
    assert boards == [Board.classic("41")]


@pytest.mark.parametrize(
    ("student", "words"),
    [
        (lambda board: 1 / 0, "raised ZeroDivisionError"),
        (lambda board: (0, 0), "not legal"),
        (lambda board: None, "returned nothing"),
    ],
)
def test_a_students_function_that_fails_is_reported_and_can_be_replaced(student, words):
    table = table_for({"o": student})
    play(table, 3)
    assert words in said(table)
    assert (table.game.board, table.paused) == (Board.classic("4"), True)
    table.seat("o", leftmost)
    table.background.wait()
    assert table.game.board == Board.classic("41")


def test_computers_can_be_watched_paused_and_stepped():
    table = table_for({"x": leftmost, "o": leftmost})
    table.background.run_one()
    table.pause()
    table.background.wait()
    assert (len(table.game.moves), table.status) == (1, "o (leftmost) is paused.")
    table.step()
    table.background.wait()
    assert len(table.game.moves) == 2
    table.undo()
    assert (len(table.game.moves), table.paused) == (1, True)
    table.pause(False)
    table.background.wait()
    assert table.status == "x wins."


def test_a_board_past_30_x_30_is_refused_in_words_and_the_game_stays():
    table = table_for({}, classic_game("4"))
    table.open(Game(Board.empty(31, 5)))
    assert ("up to 30 x 30" in said(table), table.game.board) == (True, Board.classic("4"))
    assert "up to 30 x 30" in said(table_for(game=Game(Board.empty(5, 31))))


@pytest.mark.parametrize(
    ("computer", "cause"),
    [("easy", "who plays which letter"), ({"z": "easy"}, "not playing"), ({"o": 3}, "function")],
)
def test_senseless_seats_are_refused_with_the_cure(computer, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        table_for(computer)


def test_a_puzzle_counts_down_and_says_whether_it_was_solved():
    puzzle = Game(drawn("....... oo..... ..xx...", connect=4))
    puzzle.puzzle = 2
    table = table_for({"x": "easy"})
    table.open(puzzle)
    assert seated(table) == {"x": None, "o": "best defence"}
    assert table.status == "x to move, and win in 2 moves."
    table.seat("o", leftmost)
    for second, status in [((2, 5), "Solved: x wins!"), ((0, 6), "not the win in 2")]:
        table.new_game()
        for cell in [(2, 4), second]:
            table.play(cell)
            table.background.wait()
        assert status in table.status
    table.open(classic_game(""))
    assert seated(table)["x"] == "easy"
