"""Lesson 7, the second half: moves that give the opponent no win, and the bug hunt."""

import random

from adjoin.board import Board
from adjoin.computer.values import opponent_of
from adjoin.course import Exercise, Mistake
from adjoin.course.exercises.lesson07 import (
    LESSON,
    same_cells,
    some_boards,
    threatened_cells,  # noqa: F401 (the mistakes call it)
    winning_cells,
    wins_else_blocks,
    wrong_only,
)
from adjoin.course.positions import (
    judge_move,
    written,
)


def safe_moves(board):
    cells = []
    for cell in board.legal_moves():
        if not winning_cells(board.play(cell)):
            cells.append(cell)
    return cells


def safe_on(board):
    return [cell for cell in board.legal_moves() if not board.play(cell).winning_moves()]


Exercise(
    safe_moves,
    lesson=LESSON,
    inputs=some_boards,
    judge=same_cells(safe_on),
    hints=[
        "Try each move, and look at the board that it makes. Whose turn is it there?",
        "On `board.play(cell)` the opponent is to move, so `winning_cells` gives *their* wins.",
        "Keep `cell` if `winning_cells(board.play(cell))` is empty.",
    ],
    why="After any move it is the opponent's turn, so `winning_cells` of the new board lists their "
    "wins: those left open, and those that the move has just made reachable.",
    mistakes=[
        Mistake(
            "plays under the other side's winning cell",
            "A move can *create* a threat, by giving the opponent a place to land. Look at the "
            "board after your move, not at the threats that are there before it.",
            {"not winning_cells(board.play(cell))": "set(threatened_cells(board)) <= {cell}"},
            {
                "not winning_cells(board.play(cell))": "threatened_cells(board) in ([], [cell]) "
                "or cell in winning_cells(board)"
            },
        ),
        Mistake(
            "looks at the wrong player",
            "After your move the turn has already passed on. The opponent's wins are then "
            "`winning_cells`, and `threatened_cells` would be your own.",
            {"not winning_cells": "not threatened_cells"},
        ),
        Mistake(
            "keeps the unsafe moves",
            "Those are exactly the moves that let the opponent win. Turn the test round.",
            {"if not ": "if "},
        ),
    ],
)


def careful_player(board):
    choices = winning_cells(board) or safe_moves(board) or board.legal_moves()
    return random.choice(choices)


def wins_else_safe(board):
    if board.winning_moves():
        return wins_else_blocks(board)
    return safe_on(board) or board.legal_moves(), f"Then {opponent_of(board)} can win at once."


def boards_with_traps():
    """Nothing is threatened yet, but most moves are unsafe: too many for luck to avoid them all."""
    traps = [
        ".ooo../.xox.x",
        "..ooo./x.xox.",
        ".ooo..ooo./.xox..xox.",
        "..ooo./x.xxo.",
        ".ooo../.oxx.x",
    ]
    traps += [".ooo.*./.xox.*x", ".*.ooo./x*.xox."]
    return [*((written(rows),) for rows in traps), *some_boards()]


Exercise(
    careful_player,
    lesson=LESSON,
    inputs=boards_with_traps,
    judge=judge_move(wins_else_safe),
    hints=[
        "It has the shape of `win_or_block`, with another list in the middle.",
        "Blocking needs no case of its own: when there is a threat, only the block is safe.",
        "When no move is safe the game is lost, but you must still return a legal move.",
    ],
    why="`a or b or c` is the first of the three lists that is not empty. Blocks come for free, "
    "since a move that leaves a threat open is not safe.",
    mistakes=[
        Mistake(
            "plays under the other side's winning cell",
            "Yours wins and blocks, but still gives the opponent a place to land. Choose among "
            "`safe_moves(board)`.",
            {"safe_moves": "threatened_cells"},
            fits=wrong_only(lambda board, cell: False),
        ),
        Mistake(
            "no move when all is lost",
            "Sometimes no move is safe, and the list is empty. Fall back on any legal move.",
            {" or board.legal_moves()": ""},
        ),
        Mistake(
            "never takes a win",
            "A winning move is safe, but so are others. Look for a win first.",
            {"winning_cells(board) or ": ""},
        ),
    ],
)


def most_central(board):
    middle = (board.columns - 1) / 2
    best_cell = None
    best_score = float("-inf")
    for cell in board.legal_moves():
        score = -abs(cell[1] - middle)
        if score >= best_score:
            best_cell = cell
            best_score = score
    return best_cell


def nearest_the_middle(board):
    distances = {cell: abs(2 * cell[1] + 1 - board.columns) for cell in board.legal_moves()}
    nearest = [cell for cell in distances if distances[cell] == min(distances.values())]
    return nearest, "But there is a move nearer the middle."


Exercise(
    most_central,
    lesson=LESSON,
    inputs=[
        (Board.classic(),),
        (Board.classic("444444"),),
        (Board.classic(rows=4, columns=4),),
        (written("*****./*****."),),
        (written("." + "*" * 24 + "/" + "." + "*" * 24),),
        (Board.classic("444444333333"),),
        (Board.classic("444444555555"),),
    ],
    judge=judge_move(nearest_the_middle),
    starter={'float("-inf")': "0"},
    hints=[
        "It works on an empty board. What are the scores when the middle column is full?",
        "All of those scores are below 0. Which of them can pass the `if`?",
        'Start `best_score` below every possible score: `float("-inf")` is minus infinity.',
    ],
    why="A search for the best must start from something that every candidate beats. Starting at "
    "0 quietly assumes that some candidate is that good.",
    mistakes=[
        Mistake(
            "best score starts at 0",
            "No score here is above 0, and often all are below. Start lower than any can be.",
            {'float("-inf")': "0.0"},
        ),
        Mistake(
            "best score starts too high",
            "That is low enough for some boards, but a wider one has lower scores still. "
            '`float("-inf")` is below them all.',
            {'float("-inf")': "-1"},
            {'float("-inf")': "-3"},
            {'float("-inf")': "-10"},
        ),
        Mistake(
            "picks the farthest",
            "The highest score wins, so the score must fall as the distance grows.",
            {"-abs(": "abs("},
        ),
    ],
)
