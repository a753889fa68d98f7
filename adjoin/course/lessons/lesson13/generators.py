"""Lesson 13's question generators: a weighted sum, one update, and how often a learner explores."""

from collections.abc import Callable, Mapping
from itertools import product
from random import Random
from typing import Any

from adjoin.board import Board
from adjoin.course.lessons.generating import (
    bracketed,
    random_position,
    written,
    written_sum,
    wrong_replies,
)
from adjoin.course.lessons.lesson13 import exercises, supplied
from adjoin.course.lessons.lesson13.drawing import CELL_SIZE, draw_error, side_by_side
from adjoin.course.questions import Choice, Number, Question
from adjoin.grid import Cell, Grid
from adjoin.pictures.board import draw
from adjoin.pictures.charts import bar_chart
from adjoin.pictures.markup import Picture

Weights = dict[Any, float]

# The lesson's code is written for beginners, without annotations, so its types are given here.
cell_features: Callable[[Board], dict[Cell, int]] = supplied.cell_features
weighted_sum: Callable[[Weights, Mapping[Any, int]], int] = supplied.weighted_sum
nudge: Callable[[Weights, Mapping[Any, float], float, float], None] = exercises.nudge

#: The digits from 1 to 9, with each sign.
DIGITS = [*range(-9, 0), *range(1, 10)]


def draw_with_weights(board: Board, weights: Weights, amounts: Mapping[Cell, int]) -> Picture:
    """Draw a board beside its weights. The cells in `amounts` are marked on both."""

    def half(grid: Grid, numbers: Mapping[Cell, float]) -> Picture:
        notes = {cell: written(number) for cell, number in numbers.items()}
        return draw(grid, notes=notes, highlight=amounts, cell_size=CELL_SIZE)

    pieces, empty = half(board.grid, amounts), half([" " * board.columns] * board.rows, weights)
    return side_by_side(board, {f"{board.turn} is to move": pieces, "The weights": empty})


@Question.generator
def a_weighted_sum(seed: int) -> Question:
    """Ask for the weighted sum of a small board, whose features are its cells."""
    rng = Random(seed)
    board = random_position(rng, exercises.SMALL, rng.choice((5, 6)))
    mover, features = board.turn, cell_features(board)
    opponent = board.players.replace(mover, "")
    own = [cell for cell in features if features[cell] == 1]
    theirs = [cell for cell in features if features[cell] == -1]
    cells = list(product(range(board.rows), range(board.columns)))
    answer = their_sum = 0
    while not (answer and their_sum):  # With a 0, a wrong sign would give the right answer.
        weights: Weights = {cell: rng.choice(DIGITS) for cell in cells}
        answer = weighted_sum(weights, features)
        own_sum, their_sum = (
            weighted_sum(weights, dict.fromkeys(each, 1)) for each in (own, theirs)
        )
    return Number(
        prompt=f"{mover} is to move on the first board, and the second board shows the weight of "
        "each cell. Each cell is a feature. Its amount is 1 for a piece of the player who is to "
        "move, −1 for a piece of the opponent, and 0 if it is empty.\n\nWhat is the weighted sum, "
        "the total of each feature's amount times its weight?",
        picture=draw_with_weights(board, weights, amounts={}),
        answer=answer,
        wrong=wrong_replies(
            answer,
            (-answer, f"That is the sum if {opponent} is to move. But {mover} is to move."),
            (
                own_sum + their_sum,
                f"That adds the weights of all the pieces. {opponent}'s pieces have the amount −1, "
                "so their weights are subtracted.",
            ),
            (own_sum, f"That counts only {mover}'s pieces. {opponent}'s pieces are features too."),
        ),
        why=f"{mover}'s pieces have the amount 1, and their weights add up to "
        f"{written_sum(weights[cell] for cell in own)}.\n\n{opponent}'s pieces have the amount −1, "
        f"and their weights add up to {written_sum(weights[cell] for cell in theirs)}.\n\nSo the "
        f"weighted sum is {written(own_sum)} − {bracketed(their_sum)} = {written(answer)}.",
        working={
            "Each piece with its amount, and the weights that count": draw_with_weights(
                board, weights, features
            )
        },
    )


@Question.generator
def a_weight_after_one_update(seed: int) -> Question:
    """Ask for a weight after one step of temporal-difference learning."""
    rng = Random(seed)
    mover, opponent = rng.sample("xo", 2)
    # Sizes that differ by 0.3 or more keep the options apart, and leave room in the picture.
    pairs = [(a, b) for a, b in product(DIGITS, DIGITS) if abs(abs(a) - abs(b)) >= 3 and abs(b) > 1]
    estimate, next_estimate = (tenths / 10 for tenths in rng.choice(pairs))
    weight, amount, rate = rng.choice(DIGITS) / 10, rng.choice((-3, -2, 2, 3)), 0.1
    target = -next_estimate
    error, unsigned_error = target - estimate, next_estimate - estimate

    def after(error: float) -> str:
        weights: Weights = {"feature": weight}
        nudge(weights, {"feature": amount}, error, rate)
        return written(weights["feature"])

    wrong_target = f"uses {written(next_estimate)} as the target"
    right_target = f"The second estimate is {opponent}'s, so the target is {written(target)}."
    return Choice(
        prompt="A learner estimates how good a board is for the player who is to move. What is "
        "good for one player is equally bad for the other.\n\n"
        f"On the first board, {mover} is to move, and the estimate is {written(estimate)}. On the "
        f"next board, {opponent} is to move, and the estimate is {written(next_estimate)}. The "
        f"target for the first board is what the second estimate is worth to {mover}.\n\n"
        "error = target − estimate\n\nnew weight = weight + rate × error × amount\n\n"
        f"One feature of the first board has the amount {written(amount)} and the weight "
        f"{written(weight)}. The learning rate is {rate}. What is the new weight?",
        answer=after(error),
        # Two mistakes, alone and together, so that no option is more central than the others.
        wrong={
            after(-error): "The change has the right size and the wrong sign. The error is "
            f"{written(error)} and the amount is {written(amount)}, so the weight goes "
            f"{'up' if error * amount > 0 else 'down'}.",
            after(unsigned_error): f"That {wrong_target}. {right_target}",
            after(-unsigned_error): f"That {wrong_target}, and also subtracts the change. "
            f"{right_target}",
        },
        why=f"What is worth {written(next_estimate)} to {opponent} is worth {written(target)} to "
        f"{mover}, so that is the target. The error is {written(target)} − {bracketed(estimate)} = "
        f"{written(error)}. The change is {rate} × {bracketed(error)} × {bracketed(amount)} = "
        f"{written(rate * error * amount)}. So the new weight is "
        f"{written_sum([weight, rate * error * amount])}.",
        working=draw_error(estimate, next_estimate, mover, opponent),
    )


@Question.generator
def how_often_the_best_move_is_played(seed: int) -> Question:
    """Ask how many times the epsilon-greedy rule plays the best move, on average."""
    rng = Random(seed)
    moves, tenths = rng.randint(3, 7), rng.randint(1, 4)
    turns = 10 * moves * rng.choice([*range(2, 11), 20, 30, 40, 50])
    at_random = turns * tenths // 10
    greedy, each = turns - at_random, at_random // moves
    answer, chance = greedy + each, tenths / 10
    return Number(
        prompt="A learner uses the epsilon-greedy rule. Sometimes it picks at random from all "
        f"the legal moves. The chance of that is {chance}. Otherwise it picks the best move, which "
        f"has the highest value.\n\nA board has {moves} legal moves, all with different values. "
        f"The learner picks a move on this board {turns} times, and the values do not change. On "
        "average, how many times does it pick the best move?",
        answer=answer,
        wrong=wrong_replies(
            answer,
            (greedy, "That leaves out the random picks. Some of those are the best move too."),
            (at_random, "That is the number of random picks."),
            (each, "That is how often it picks each one of the other moves."),
            (turns - answer, "That is how often it picks a move that is not the best."),
            (
                at_random + greedy // moves,
                f"That uses {chance} as the chance of the best move. It is the chance of a random "
                "move.",
            ),
        ),
        why=f"On average, {chance} × {turns} = {at_random} picks are random, and the other "
        f"{greedy} are the best move. The random picks are shared equally by all {moves} moves, so "
        f"the best move gets {at_random} / {moves} = {each} of them too. That makes "
        f"{written_sum([greedy, each])}.",
        working=bar_chart(
            {
                "best move, by its value": greedy,
                "best move, at random": each,
                "other moves, at random": at_random - each,
            },
            title=f"The {turns} picks, on average",
        ),
    )
