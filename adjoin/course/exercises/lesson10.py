"""Lesson 10: playouts, their points, and the UCB formula."""

import math
import random
from itertools import product

from adjoin.board import Board
from adjoin.computer.values import count_empties
from adjoin.course import Exercise, Mistake
from adjoin.course.positions import written
from adjoin.course.results import Complaint
from adjoin.course.showing import exhibit, short
from adjoin.grid import EMPTY

LESSON = "10_monte_carlo"


def playout(board):
    while not board.is_over:
        board = board.play(random.choice(board.legal_moves()))
    return board


def without_chance(board):
    """The ends of the games in which both sides always take the first move, or the last."""
    for place in (0, -1):
        end = board
        while not end.is_over:
            end = end.play(end.legal_moves()[place])
        yield end


def judge_playout(got):
    (start,), end = got.arguments, got.value
    if not isinstance(end, Board):
        return f"{{call}} returned `{short(end, 60)}`. It should return the finished board."
    shown = [exhibit("Yours returned", end)]
    cells = zip("".join(start.grid), "".join(end.grid), strict=False)
    same_size = (start.rows, start.columns) == (end.rows, end.columns)
    if not same_size or any(before not in (EMPTY, after) for before, after in cells):
        return Complaint("{call} returned a board that does not follow `board`.", exhibits=shown)
    if not end.is_over:
        mistake = "stops early" if count_empties(start) - count_empties(end) == 1 else None
        return Complaint("{call} returned a game that is not over.", mistake, exhibits=shown)
    if count_empties(start) > 40 and end in without_chance(start):
        message = "{call} finished the game, but left nothing to chance."
        return Complaint(message, "not random", exhibits=shown)
    return None


Exercise(
    playout,
    lesson=LESSON,
    inputs=[
        (Board.classic("445"),),
        (Board.classic("1212121"),),
        (written("xo./oxx/oxo", 3),),
        (Board.empty(2, 3),),
        (Board.empty(5, 6, players="xoy", forbidden=[(2, 2)]),),
        (Board.classic(),),
    ],
    judge=judge_playout,
    hints=[
        "The loop goes on for as long as the game does. Which attribute of the board says so?",
        "Each turn of the loop plays `random.choice(board.legal_moves())`, and keeps the result.",
    ],
    why="Every move fills a cell, so the loop ends. The board itself knows whose turn it is, so "
    "the same three lines serve any number of players.",
    mistakes=[
        Mistake(
            "stops early",
            "Yours plays a single move. A playout goes on until `board.is_over`.",
            {"while": "if"},
        ),
        Mistake(
            "not random",
            "If every playout is the same game, a thousand tell no more than one. Use "
            "`random.choice`.",
            {"random.choice(board.legal_moves())": "board.legal_moves()[0]"},
        ),
        Mistake(
            "forgets the ties",
            "A full board with no winner has no move left to choose. Test `board.is_over`.",
            {"board.is_over": "board.winner"},
        ),
    ],
)


def final_points(board):
    points = {}
    for letter in board.players:
        if board.winner is None:
            points[letter] = 1 / len(board.players)
        else:
            points[letter] = 1 if letter == board.winner else 0
    return points


def finished(*rows, players):
    return (Board.from_rows(rows, connect=3, players=players),)


Exercise(
    final_points,
    lesson=LESSON,
    inputs=[
        (Board.classic("1212121"),),
        (Board.classic("12121232"),),
        finished("xox", "oxo", players="xo"),
        finished("xo ", "yyy", players="xoy"),
        finished("xoy", "yxo", players="xoy"),
        finished("AC", "GT", players="ACGT"),
    ],
    hints=[
        "Start with an empty dictionary, and loop over `board.players`.",
        "If `board.winner` is `None`, everybody gets `1 / len(board.players)`.",
        "Otherwise a letter gets 1 if it is the winner, and 0 if it is not.",
    ],
    why="Every game hands out exactly one point, so a player's average is a share from 0 to 1.",
    mistakes=[
        Mistake(
            "only two players",
            "A tie among three players is worth a third each, not a half.",
            {"1 / len(board.players)": "0.5"},
        ),
        Mistake(
            "a tie counts as a loss",
            "Then the search could not tell saving a game from losing it. Share the point out.",
            {"1 / len(board.players)": "0"},
        ),
        Mistake(
            "result credited to the wrong player",
            "On a finished board `turn` has already passed on. The point goes to `board.winner`.",
            {"letter == board.winner": "letter == board.turn"},
        ),
        Mistake(
            "a loss counts as -1",
            "That was negamax. Here a loser gets 0, so that averages lie between 0 and 1.",
            {"else 0": "else -1"},
        ),
    ],
)


def ucb(points, visits, parent_visits):
    if visits == 0:
        return math.inf
    return points / visits + 1.4 * math.sqrt(math.log(parent_visits) / visits)


Exercise(
    ucb,
    lesson=LESSON,
    inputs=[
        (1, 1, 1),
        (3, 4, 20),
        (0, 0, 5),
        (0, 0, 0),
        *product((0, 0.5, 2), (2, 7), (9, 1000)),
    ],
    hints=[
        "Deal with `visits == 0` first, before anything is divided by it.",
        "The natural logarithm is `math.log`, and the square root `math.sqrt`.",
        "The bonus is `1.4 * math.sqrt(math.log(parent_visits) / visits)`.",
    ],
    why="The first term favours moves that have done well, and the second those tried little. "
    "Infinity makes sure that every move is tried once.",
    mistakes=[
        Mistake(
            "divides by zero visits",
            "A move that has never been tried has no average. Return `math.inf` for it.",
            {"visits == 0": "False"},
        ),
        Mistake(
            "untried moves come last",
            "With a UCB of 0 an untried move would never get its first try. Return `math.inf`.",
            {"math.inf": "0"},
        ),
        Mistake(
            "the division is inside the logarithm",
            "Take the logarithm of `parent_visits` alone, and then divide by `visits`.",
            {"log(parent_visits) / visits": "log(parent_visits / visits)"},
        ),
        Mistake(
            "the division is outside the root",
            "The whole fraction belongs under the square root.",
            {"log(parent_visits) / visits)": "log(parent_visits)) / visits"},
        ),
        Mistake(
            "total in place of average",
            "The first term is the average, `points / visits`.",
            {"points / visits": "points"},
        ),
        Mistake(
            "the wrong logarithm",
            "The formula has the natural logarithm, which is `math.log`.",
            {"math.log": "math.log10"},
            {"math.log": "math.log2"},
        ),
    ],
)
