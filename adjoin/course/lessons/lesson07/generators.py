"""Lesson 7's question generators: wins, blocks, safe moves and the width of an interval."""

from random import Random

from adjoin.board import Board
from adjoin.computer.solver.values import opponent_of
from adjoin.course.lessons.generating import wrong_replies
from adjoin.course.lessons.lesson07.tactics import (
    CELL_SIZE,
    RULES,
    describe_line,
    direction_of,
    draw_moves,
    lines_made,
    middle_games,
    random_direction,
)
from adjoin.course.questions import Number, PickCell, Question
from adjoin.grid import Cell, cell_name
from adjoin.lines import ACROSS, DOWN_LEFT, DOWN_RIGHT, Direction, lines_through
from adjoin.pictures.board import draw
from adjoin.pictures.charts import interval_chart


@Question.generator
def the_move_that_wins(seed: int) -> Question:
    """Ask for the only winning cell, on a board where the opponent has a threat elsewhere."""
    rng = Random(seed)
    direction = random_direction(rng)
    for board in middle_games(rng):
        me, opponent = board.turn, opponent_of(board)
        if _has_one_win(board, me, direction):
            wins, threats = board.winning_moves(), board.winning_moves(opponent)
            if len(threats) == 1 and threats != wins:
                break
    (win,), (threat,) = wins, threats
    line = lines_made(board, win, me)[0]

    def remark(cell: Cell) -> str:
        if cell == threat:
            return (
                f"That only blocks {opponent}. A player who can win at once has no need to block."
            )
        if row := _row_in_mid_air(board, cell, me):
            return (
                f"{me} would have four with a piece in row {row} of that column, but the piece "
                f"falls to row {cell[0] + 1}."
            )
        longest = max(n for n in (1, 2, 3) if lines_through(board.grid, cell, n, me))
        result = f"makes only {longest} in a line" if longest > 1 else f"touches no other {me}"
        return f"The piece lands in {cell_name(cell)}, where it {result}."

    return PickCell(
        prompt=f"{RULES}\n\n{me} is to move. Which move wins at once?",
        board=board,
        answers=[win],
        wrong={cell: remark(cell) for cell in board.legal_moves() if cell != win},
        why=f"In {board.move_name(win)}, the piece lands in row {win[0] + 1} and makes "
        f"{describe_line(line)}.\n\n{opponent} threatens to win in {board.move_name(threat)}, but "
        f"the game is over before {opponent} can play there.",
        working={f"{me} plays {board.move_name(win)}, and wins": draw_moves(board, [win])},
    )


@Question.generator
def the_move_that_blocks(seed: int) -> Question:
    """Ask for the only safe move, on a board with one threat and no winning cell."""
    rng = Random(seed)
    direction = random_direction(rng)
    for board in middle_games(rng):
        me, opponent = board.turn, opponent_of(board)
        if _has_one_win(board, opponent, direction) and not board.winning_moves():
            (block,) = board.winning_moves(opponent)
            if not board.play(block).winning_moves():
                break
    line = lines_made(board, block, opponent)[0]

    def remark(cell: Cell) -> str:
        loss = f"{opponent} then wins in {board.move_name(block)}."
        if row := _row_in_mid_air(board, cell, opponent):
            return (
                f"{opponent} would have four with a piece in row {row} of that column, but "
                f"{me}'s piece falls to row {cell[0] + 1}, and blocks no threat. {loss}"
            )
        if board.play(cell).winning_moves(me):
            return f"That makes a threat for {me}, but it is too late: {loss}"
        return f"The piece lands in {cell_name(cell)}, and blocks no threat. {loss}"

    threat = draw(board.grid, lines=[line], ghosts={block: opponent}, cell_size=CELL_SIZE)
    return PickCell(
        prompt=f"{RULES}\n\n{me} is to move, and cannot win at once. Which move stops "
        f"{opponent} from winning with the next move?",
        board=board,
        answers=[block],
        wrong={cell: remark(cell) for cell in board.legal_moves() if cell != block},
        why=f"Pretend that it is {opponent}'s turn. In {board.move_name(block)}, {opponent}'s "
        f"piece would land in row {block[0] + 1} and make {describe_line(line)}. So {me} must "
        f"fill that cell first. After that, {opponent} has no winning cell.",
        working={f"{opponent}'s threat": threat, f"{me} blocks it": draw_moves(board, [block])},
    )


@Question.generator
def the_move_that_is_not_safe(seed: int) -> Question:
    """Ask for the only move that lets the opponent win, on a board with no threat."""
    rng = Random(seed)
    direction = rng.choice([ACROSS, DOWN_RIGHT, DOWN_LEFT])
    for board in middle_games(rng):
        me, opponent = board.turn, opponent_of(board)
        if board.winning_moves() or board.winning_moves(opponent):
            continue
        unsafe = [cell for cell in board.legal_moves() if board.play(cell).winning_moves()]
        if len(unsafe) == 1 and _has_one_win(board.play(unsafe[0]), opponent, direction):
            break
    (move,) = unsafe
    (reply,) = board.play(move).winning_moves()

    def remark(cell: Cell) -> str:
        if row := _row_in_mid_air(board, cell, opponent):
            return (
                f"That move is safe. {opponent} would have four with a piece in row {row} of that "
                f"column, but {opponent}'s next piece there would fall to row {cell[0]}."
            )
        if cell[0] == 0:
            return (
                f"That move is safe. It fills the column, so {opponent} cannot play on top of it."
            )
        return (
            f"That move is safe. It lets {opponent} play on top of it, in row {cell[0]}, but that "
            "makes no line of four."
        )

    return PickCell(
        prompt=f"{RULES}\n\n{me} is to move, and there is no threat to block. But one move is "
        f"not safe: after it, {opponent} can win at once. Which move is that?",
        board=board,
        answers=[move],
        wrong={cell: remark(cell) for cell in board.legal_moves() if cell != move},
        why=f"With a piece in {cell_name(reply)}, {opponent} would have "
        f"{describe_line(lines_made(board, reply, opponent)[0])}. But {opponent} cannot play "
        f"there yet, because the cell below it is empty. A move in {board.move_name(move)} fills "
        f"that lower cell, and {opponent} wins on top of it.",
        working={
            f"{me} plays {board.move_name(move)}, and {opponent} wins": draw_moves(
                board, [move, reply]
            )
        },
    )


@Question.generator
def games_for_a_narrower_interval(seed: int) -> Question:
    """Ask how many games make the interval of a match's score a given number of times narrower."""
    rng = Random(seed)
    times = rng.randint(2, 5)
    target = rng.choice([each for each in range(2, 11) if 6 <= each * times <= 20])
    margin, score = target * times, rng.randint(40, 60)
    # A match of about this length really has this margin, if few of its games are ties.
    games = round(rng.uniform(0.85, 1) * (98 / margin) ** 2 / 5) * 5
    answer = games * times**2
    bands = {
        f"{count} games": (score / 100, (score - reach) / 100, (score + reach) / 100)
        for count, reach in [(games, margin), (answer, target)]
    }
    return Number(
        prompt=f"After a match of {games} games, a player's score is about {score}%. Its 95% "
        f"interval is from {score - margin}% to {score + margin}%. You want a narrower interval, "
        f"from {score - target}% to {score + target}%.\n\nTo divide the width of an interval by "
        "*n*, you need *n* × *n* times as many games. Suppose that the score stays the same. How "
        "many games must the whole match have?",
        answer=answer,
        wrong=wrong_replies(
            answer,
            (
                games * times,
                f"That is {times} times as many games. To divide the width by {times}, you need "
                f"{times} × {times} times as many.",
            ),
            (answer - games, f"That leaves out the {games} games that have been played."),
            (4 * games, "Four times as many games make the interval only half as wide."),
        ),
        why=f"The width is now {score + margin} − {score - margin} = {2 * margin}, and you want "
        f"{score + target} − {score - target} = {2 * target}. So it must be divided by "
        f"{2 * margin} / {2 * target} = {times}. That needs {times} × {times} = {times**2} times "
        f"as many games, and {times**2} × {games} = {answer}.",
        working=interval_chart(bands, title="The same score, with its 95% interval", even=0.5),
    )


def _has_one_win(board: Board, letter: str, direction: Direction) -> bool:
    """Return whether a letter has one winning cell, which makes one line, in this direction."""
    cells = board.winning_moves(letter)
    lines = [line for cell in cells for line in lines_made(board, cell, letter)]
    return [direction_of(line) for line in lines] == [direction]


def _row_in_mid_air(board: Board, cell: Cell, letter: str) -> int | None:
    """Return the nearest row above a cell, counted from 1, where a letter would complete a line."""
    rows = reversed(range(cell[0]))
    return next((row + 1 for row in rows if lines_made(board, (row, cell[1]), letter)), None)
