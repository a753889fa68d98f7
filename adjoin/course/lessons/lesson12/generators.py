"""Lesson 12's question generators: exact values, transpositions, and the bounds in a table."""

from collections.abc import Iterator
from itertools import permutations
from random import Random

from adjoin.board import Board
from adjoin.computer.search.alphabeta import alphabeta
from adjoin.course.lessons.lesson07.tactics import RULES, draw_moves, sensible_game
from adjoin.course.lessons.lesson08.exercises import best_move
from adjoin.course.lessons.lesson12.exercises import game_value, proven_range
from adjoin.course.lessons.lesson12.ranges import LIMIT, Range, describe_range, draw_ranges
from adjoin.course.lessons.number_trees import format_value
from adjoin.course.questions import Choice, PickCell, Question
from adjoin.grid import Cell
from adjoin.pictures import palette
from adjoin.pictures.board import draw
from adjoin.words import join_words

OUTCOMES = {1: "win", 0: "draw", -1: "loss"}
VALUES = f"Imagine a game whose values are whole numbers from −{LIMIT} to {LIMIT}."


@Question.generator
def solving_an_ending(seed: int) -> Question:
    """Ask for the only winning move when six cells are empty. The win takes three moves by x."""
    rng = Random(seed)
    # Most such endings are won in a column with two empty cells, and a student could learn that.
    row = rng.randrange(2)
    for board in _endings(rng):
        values = {cell: -game_value(board.play(cell)) for cell in board.legal_moves()}
        wins = [cell for cell in values if values[cell] == 1]
        if len(wins) == 1 and wins[0][0] == row and alphabeta(board, depth=3) < 1:
            break
    (win,) = wins

    def remark(cell: Cell) -> str:
        after = board.play(cell)
        reply = board.move_name(best_move(after, 5))
        if after.winning_moves():
            return f"That move loses: o wins at once in {reply}."
        if values[cell] == -1:
            return f"That move loses: o replies in {reply}, and then wins whatever x does."
        return f"That move only draws: o replies in {reply}, and then neither side can force a win."

    outcomes = {cell: OUTCOMES[value] for cell, value in values.items()}
    tints = {cell: palette.OUTCOME_TINTS[outcome] for cell, outcome in outcomes.items()}
    working = {"Each move's value for x": draw(board, notes=outcomes, tints=tints, cell_size=44)}
    cases = []
    for reply in board.play(win).legal_moves():
        line = _play_to_the_end(board, [win, reply])
        case = f"If o replies in {board.move_name(reply)}"
        working[case] = draw_moves(board, line, cell_size=44)
        cases.append(f"{case}, {_how_x_wins(board.play(win).play(reply), line[2])}.")
    return PickCell(
        prompt=f"{RULES}\n\nx is to move. Exactly one move lets x win the game, whatever o does "
        "afterwards. Which move is that?",
        board=board,
        answers=[win],
        wrong={cell: remark(cell) for cell in values if cell != win},
        why=f"x plays {board.move_name(win)}, and has a winning answer to every reply.\n\n"
        + "\n\n".join(cases),
        working=working,
    )


def _endings(rng: Random) -> Iterator[Board]:
    """Yield small boards with six empty cells in three or more columns, and no threats."""
    while True:
        for before in list(sensible_game(rng, Board.classic(rows=4, columns=5), 13))[12:]:
            for board in map(before.play, before.legal_moves()):
                has_threat = board.winning_moves("x") or board.winning_moves("o")
                if len(board.legal_moves()) >= 3 and not has_threat:
                    yield board.with_turn("x")


def _play_to_the_end(board: Board, moves: list[Cell]) -> list[Cell]:
    """Return these moves and the best moves after them. A player who is lost still blocks."""
    for cell in moves:
        board = board.play(cell)
    while not board.is_over:
        blocks = board.winning_moves("x") if board.turn == "o" else []
        moves = [*moves, blocks[0] if blocks else best_move(board, 3)]
        board = board.play(moves[-1])
    return moves


def _how_x_wins(board: Board, move: Cell) -> str:
    """Say how x wins by a move that either completes a line or is a trap."""
    after = board.play(move)
    if after.winner:
        return f"x wins at once in {board.move_name(move)}"
    sentences = [f"x plays {board.move_name(move)}"]
    for reply in after.legal_moves():
        win = after.play(reply).winning_moves()[0]
        where = "on top of it" if win[1] == reply[1] else f"in {board.move_name(win)}"
        if len(after.legal_moves()) == 1:
            sentences.append(f"Then o must play {board.move_name(reply)}, and x wins {where}")
        else:
            sentences.append(f"If o then plays {board.move_name(reply)}, x wins {where}")
    return ". ".join(sentences)


@Question.generator
def one_entry_for_several_games(seed: int) -> Question:
    """Ask which of four games reaches a stored position, or its mirror image."""
    rng = Random(seed)
    moves, games = _similar_games(rng)
    board = Board.classic(moves)
    flipped = rng.sample(list(games), 2)
    options = {kind: _flip(game) if kind in flipped else game for kind, game in games.items()}
    names = {kind: ", ".join(game) for kind, game in options.items()}
    target = {kind: "the mirror image" if kind in flipped else "the stored board" for kind in games}
    remarks = {
        "restacked": "Each player has played in the same columns as in {}, but in one column the "
        "pieces are in another order.",
        "exchanged": "The same cells are filled as in {}, but an x and an o have changed places.",
        "shifted": "That is {} moved sideways by one column. The distances to the edges are "
        "different, so the value may be different too.",
    }
    if "same" in flipped:
        why = (
            "reach the mirror image of the stored board, in which column 1 changes places with 7, "
            "2 with 6, and 3 with 5. A board and its mirror image have the same value."
        )
    else:
        why = "reach the stored board itself. They are a transposition of the moves that made it."
    x_columns, o_columns = (join_words(options["same"][first::2]) for first in (0, 1))
    return Choice(
        prompt="A Connect Four solver has stored the value of this board in its table. The board "
        f"came from the moves {', '.join(moves)}. Each number is a column, counted from 1, and x "
        "moves first. The solver uses the same stored value for the board's mirror image, in which "
        "left and right change places.\n\nAfter which of these lists of moves can the solver use "
        "the stored value?",
        picture=draw(board.grid, cell_size=36),
        answer=names["same"],
        wrong={names[kind]: remark.format(target[kind]) for kind, remark in remarks.items()},
        why=f"In the game {names['same']}, x plays in columns {x_columns}, and o in columns "
        f"{o_columns}. These moves {why} The other games reach different positions.",
        working={
            names[kind] + (f": {target[kind]}" if kind == "same" else ""): draw(
                Board.classic(options[kind]).grid, cell_size=34
            )
            for kind in sorted(options, key=options.__getitem__)
        },
    )


def _similar_games(rng: Random) -> tuple[str, dict[str, str]]:
    """Return five moves, and four other games by how their boards differ from the first."""
    while True:
        moves = "".join(rng.choices("23456", k=5))
        orders = sorted({"".join(order) for order in permutations(moves)} - {moves})
        games = {_difference(moves, game): game for game in rng.sample(orders, len(orders))}
        if len(set(moves)) > 2 and {"same", "restacked", "exchanged"} <= games.keys():
            step = rng.choice([-1, 1])
            games["shifted"] = "".join(str(int(column) + step) for column in games["same"])
            games = {kind: games[kind] for kind in ("same", "restacked", "exchanged", "shifted")}
            options = [*games.values(), *map(_flip, games.values())]
            # Then no two options can be the same position, whichever of them are mirrored.
            if len(set(map(Board.classic, options))) == len(options):
                return moves, games


def _difference(moves: str, reordered: str) -> str:
    """Name the way in which another order of the same moves changes the board."""
    cells = ("".join(Board.classic(game).grid) for game in (moves, reordered))
    changed = sum(before != after for before, after in zip(*cells, strict=True))
    if changed != 2:
        return "other" if changed else "same"
    return "restacked" if sorted(moves[::2]) == sorted(reordered[::2]) else "exchanged"


def _flip(moves: str) -> str:
    return "".join(str(8 - int(column)) for column in moves)


@Question.generator
def what_a_table_may_store(seed: int) -> Question:
    """Ask for the range that a search has proved, from its search window and its result."""
    rng = Random(seed)
    alpha = rng.randint(-6, 3)
    beta = rng.randint(alpha + 2, 6)
    low, high = rng.randint(1 - LIMIT, alpha - 1), rng.randint(beta + 1, LIMIT - 1)
    inside = rng.randint(alpha + 1, beta - 1)
    value = rng.choice([low, alpha, inside, inside, beta, high])
    # The lesson's function takes values from -1 to 1.
    least, most = proven_range(value / LIMIT, alpha / LIMIT, beta / LIMIT)
    proved = round(least * LIMIT), round(most * LIMIT)

    shown = format_value(value)
    if value <= alpha:
        place = f"{shown} is {'equal to' if value == alpha else 'below'} alpha"
        reason = (
            "No move was better than alpha. The search stopped looking at each move as soon as "
            f"that was clear, so a move may be worse than it seemed. The true value is {shown} or "
            "lower."
        )
    elif value >= beta:
        place = f"{shown} is {'equal to' if value == beta else 'above'} beta"
        reason = (
            "One move was good enough for a cut, so the search skipped any moves that were left. "
            f"They may be even better. So the true value is {shown} or higher."
        )
    else:
        place = f"{shown} is between alpha and beta"
        reason = (
            "There was no cut at this board, and inside the search window the search finds exact "
            f"values. So the true value is exactly {shown}."
        )
    remarks = {
        (value, value): f"A result is exact only if it is above alpha and below beta. But {place}.",
        (-LIMIT, value): f"That is what a result at or below alpha proves. But {place}.",
        (value, LIMIT): f"That is what a result at or above beta proves. But {place}.",
    }
    return Choice(
        prompt=f"{VALUES} An alpha-beta search of a board begins with alpha = "
        f"{format_value(alpha)} and beta = {format_value(beta)}. It cuts as soon as a move is "
        f"worth beta or more. It returns the best value that it has seen, which is {shown}.\n\n"
        "A transposition table stores the least and the most that the board can be worth. What "
        "should it store after this search?",
        answer=describe_range(proved),
        wrong={describe_range(each): remarks[each] for each in remarks if each != proved},
        why=f"The result {place}. {reason}",
        working=draw_ranges((alpha, beta), {f"The result {shown} proves": proved}, proved),
    )


@Question.generator
def using_a_table_entry(seed: int) -> Question:
    """Ask which of four ranges in a table lets a search return at once."""
    rng = Random(seed)
    alpha = rng.randint(-6, 2)
    beta = rng.randint(alpha + 3, 6)
    low, high = format_value(alpha), format_value(beta)
    below, above = range(-LIMIT, alpha), range(beta + 1, LIMIT + 1)
    inside = range(alpha + 1, beta)

    def some_range(*values: int) -> Range:
        least, most = sorted(rng.sample(values, 2))
        return least, most

    exact = rng.choice(inside)
    reasons = {
        some_range(*below, alpha): f"The whole range is at or below alpha, which is {low}. The "
        "board is no better than a move that the search already has, so its exact value does not "
        "matter.",
        some_range(beta, *above): f"The whole range is at or above beta, which is {high}. That is "
        "a cut, with no move tried.",
        (exact, exact): "That is a single value, so there is nothing more to find.",
    }
    (enough,) = rng.choices(list(reasons), [2, 2, 1])
    remarks = {
        some_range(alpha, *inside, beta): "All of that range is in the search window. There the "
        "search needs the exact value, but the range has more than one.",
        (rng.choice(below), rng.choice(inside)): "Only a part of that range is at or below alpha. "
        f"The board may still be worth more than {low}.",
        (rng.choice(inside), rng.choice(above)): "Only a part of that range is at or above beta. "
        f"The board may still be worth less than {high}.",
    }
    letters = dict(zip(rng.sample([enough, *remarks], 4), "ABCD", strict=True))
    entries = {f"{letters[each]}: {describe_range(each).lower()}": each for each in letters}
    listed = "\n\n".join(f"Board {entry}" for entry in entries)
    return Choice(
        prompt=f"{VALUES} A transposition table stores the least and the most that a board can be "
        f"worth. It has these ranges for four boards.\n\n{listed}\n\nAn alpha-beta search reaches "
        f"one of them, with alpha = {low} and beta = {high}. For which board can it return at "
        "once, without trying a move?",
        answer=f"Board {letters[enough]}",
        wrong={f"Board {letters[each]}": remark for each, remark in remarks.items()},
        why=f"Board {letters[enough]} is worth {describe_range(enough).lower()}. {reasons[enough]}"
        "\n\nEach of the other boards may have a value between alpha and beta. There the search "
        "needs the exact value, and the table does not give it.",
        working=draw_ranges((alpha, beta), entries, enough),
    )
