"""Lesson 8's question generators: traps, the values of trees, and the cost of depth."""

from collections.abc import Callable
from random import Random

from adjoin.board import Board
from adjoin.computer.solver.values import opponent_of
from adjoin.course.lessons.generating import wrong_replies
from adjoin.course.lessons.lesson07.tactics import (
    RULES,
    describe_line,
    direction_of,
    draw_moves,
    lines_made,
    middle_games,
    random_direction,
)
from adjoin.course.lessons.number_trees import (
    Path,
    Tree,
    format_value,
    leaves,
    node_names,
    subtrees,
)
from adjoin.course.lessons.plain_trees import draw_plain_tree
from adjoin.course.questions import Number, PickCell, Question
from adjoin.grid import Cell
from adjoin.pictures.charts import bar_chart
from adjoin.pictures.markup import Picture
from adjoin.words import join_words

Choose = Callable[[list[int]], int]


@Question.generator
def the_move_that_wins_in_two(seed: int) -> Question:
    """Ask for the only trap, on a board where neither player has a winning cell."""
    rng = Random(seed)
    direction = random_direction(rng)
    for board in middle_games(rng):
        me, opponent = board.turn, opponent_of(board)
        if board.winning_moves() or board.winning_moves(opponent):
            continue
        replies = {cell: _safe_move(board.play(cell)) for cell in board.legal_moves()}
        traps = [cell for cell, reply in replies.items() if reply is None]
        if len(traps) == 1:
            after = board.play(traps[0])
            block = after.winning_moves(me)[0]
            win = after.play(block).winning_moves()[0]
            first, second = (lines_made(after, cell, me)[0] for cell in (block, win))
            if direction in map(direction_of, [first, second]):
                break
    (trap,) = traps
    other = next(cell for cell in _blocks_first(after) if cell != block)
    if win[1] == block[1]:
        ending = (
            f"So {opponent} must block there. But then {me} plays on top of that piece, and makes "
            f"{describe_line(second)}."
        )
    else:
        ending = (
            f"But {me} also threatens to win in {board.move_name(win)}, with "
            f"{describe_line(second)}.\n\n{opponent} can block only one threat, and cannot win "
            "first."
        )

    def remark(cell: Cell, reply: Cell) -> str:
        if wins := board.play(cell).winning_moves():
            return f"After that, {opponent} wins at once in {board.move_name(wins[0])}."
        if board.play(cell).winning_moves(me):
            return (
                f"That makes one threat, in {board.move_name(reply)}. {opponent} blocks it, and "
                f"then {me} has no winning cell."
            )
        return (
            f"That makes no threat. If {opponent} replies in {board.move_name(reply)}, for "
            f"example, {me} has no winning cell."
        )

    return PickCell(
        prompt=f"{RULES}\n\n{me} is to move, and cannot win at once. But one move is a **trap**: "
        f"whatever {opponent} replies, {me} can then win with the next move. Which move is that?",
        board=board,
        answers=[trap],
        wrong={cell: remark(cell, reply) for cell, reply in replies.items() if reply},
        why=f"In {board.move_name(trap)}, the piece lands in row {trap[0] + 1}. Now {me} threatens "
        f"to win in {board.move_name(block)}, with {describe_line(first)}. {ending}",
        working={
            f"If {opponent} blocks {board.move_name(block)}": draw_moves(board, [trap, block, win]),
            f"If {opponent} does not": draw_moves(board, [trap, other, block]),
        },
    )


def _blocks_first(board: Board) -> list[Cell]:
    return board.winning_moves(opponent_of(board)) + board.legal_moves()


def _safe_move(board: Board) -> Cell | None:
    """Return a move after which the other player has no winning cell, if there is one."""
    safe = (cell for cell in _blocks_first(board) if not board.play(cell).winning_moves())
    return next(safe, None)


@Question.generator
def the_minimax_value_of_a_tree(seed: int) -> Question:
    """Ask for the value of the root of a tree whose leaves are scores for x."""
    tree = _random_tree(Random(seed), first=3, second=2)
    values = _minimax_values(tree)

    def step(path: Path) -> str:
        children = ", ".join(format_value(values[child]) for child in _children(tree, path))
        return f"{'min' if len(path) % 2 else 'max'}({children}) = {format_value(values[path])}"

    return Number(
        prompt="In this game tree, each letter is a board, and each leaf has a score for x. So x "
        "wants a high score, and o wants a low one. At A it is x's turn, and then the players take "
        "turns. What is the minimax value of A?",
        picture=draw_plain_tree(tree),
        answer=values[()],
        wrong=wrong_replies(
            values[()],
            (
                _minimax_values(tree, for_o=max)[()],
                "That is the highest leaf. The game ends there only if o also takes the highest.",
            ),
            (
                _minimax_values(tree, for_x=min, for_o=max)[()],
                "That has max and min swapped. x takes the highest value, and o the lowest.",
            ),
            (
                _minimax_values(tree, for_x=min)[()],
                "That is the lowest leaf. The game ends there only if x also takes the lowest.",
            ),
            *(
                (values[path], f"That is the value of {name}, but x has a better move at A.")
                for path, name in node_names(tree).items()
                if len(path) == 1
            ),
        ),
        why=_worked_levels(
            tree,
            step,
            "Work from the leaves to the root. Just above the leaves, x takes the highest",
            "One level up, o takes the lowest",
            "At the root, x takes the highest",
        ),
        working={"Each board's value for x. Best play is in bold": _draw_values(tree, values)},
    )


@Question.generator
def the_negamax_value_of_a_tree(seed: int) -> Question:
    """Ask for the value of the root of a tree in which each value is for the player to move."""
    tree = _random_tree(Random(seed), first=2, second=3)
    values = {path: value * (-1) ** len(path) for path, value in _minimax_values(tree).items()}
    answer = values[()]

    def step(path: Path) -> str:
        children = ", ".join(format_value(-values[child]) for child in _children(tree, path))
        return f"max({children}) = {format_value(values[path])}"

    return Number(
        prompt="In negamax, the value of a board is for the player whose turn it is. A move is "
        "worth *minus* the value of the board that it makes. Both players choose the move that is "
        "worth the most.\n\nIn this game tree, each letter is a board. At A it is x's turn, and "
        "then the players take turns. At the leaves it is o's turn, so their scores are for o. "
        "What is the negamax value of A?",
        picture=draw_plain_tree(tree, negamax=True),
        answer=answer,
        wrong=wrong_replies(
            answer,
            (-answer, "That is the value of A for o. At A it is x's turn, so the value is for x."),
            (
                -_minimax_values(tree, for_x=min)[()],
                "That is the highest leaf, which is the result if no sign is ever changed. A "
                "child's value is for the opponent.",
            ),
            (
                -_minimax_values(tree, for_x=min, for_o=max)[()],
                "That is the result if the leaves are scores for x. They are for o, so their signs "
                "change too.",
            ),
            (
                _minimax_values(tree, for_x=min, for_o=max)[()],
                "That is the result if you take the highest child first, and change the sign "
                "afterwards. Change the signs first, and then take the highest.",
            ),
        ),
        why=_worked_levels(
            tree,
            step,
            "At each board, change the sign of each child's value, and then take the highest. "
            "Just above the leaves, the values are for x",
            "One level up, they are for o",
            "At the root, the value is for x",
        ),
        working={
            "Each board's value for the player to move there. Best play is in bold": _draw_values(
                tree, values, negamax=True
            )
        },
    )


def _random_tree(rng: Random, first: int, second: int) -> Tree:
    """Return a tree of different scores, in which the usual mistakes change the root's value.

    There are `first` moves at the root, `second` replies to each, and then two last moves.
    """
    # x moves twice, so the root's value is usually a high score. This lets it be negative too.
    lowest = rng.randint(-15, -5)
    choices = [score for score in range(lowest, lowest + 18) if score]
    while True:
        scores = iter(rng.sample(choices, first * second * 2))
        tree = [[[next(scores), next(scores)] for _ in range(second)] for _ in range(first)]
        mistakes = [(min, max), (max, max), (min, min)]
        sizes = [abs(_minimax_values(tree, *each)[()]) for each in mistakes]
        if abs(_minimax_values(tree)[()]) not in sizes:
            return tree


def _children(tree: Tree, path: Path) -> list[Path]:
    return [child for child in subtrees(tree) if child and child[:-1] == path]


def _minimax_values(tree: Tree, for_x: Choose = max, for_o: Choose = min) -> dict[Path, int]:
    """Return each node's value for x, if x and o choose among the children in these ways."""
    values = {path: int(score) for path, score in leaves(tree).items()}
    for path in reversed(node_names(tree)):
        choose = for_o if len(path) % 2 else for_x
        values[path] = choose([value for child, value in values.items() if child[:-1] == path])
    return values


def _worked_levels(tree: Tree, step: Callable[[Path], str], *openings: str) -> str:
    """Write a paragraph for each level from the lowest up, with the `step` at each of its nodes."""
    names, paragraphs = node_names(tree), []
    for level, opening in zip(reversed(range(len(openings))), openings, strict=True):
        steps = [f"{names[path]} is {step(path)}" for path in names if len(path) == level]
        paragraphs.append(f"{opening}: {join_words(steps)}.")
    return "\n\n".join(paragraphs)


def _draw_values(tree: Tree, values: dict[Path, int], negamax: bool = False) -> Picture:
    value_for_x = _minimax_values(tree)[()]
    (best_line,) = (path for path, score in leaves(tree).items() if score == value_for_x)
    texts = {path: format_value(values[path]) for path in node_names(tree)}
    return draw_plain_tree(tree, values=texts, best_line=best_line, negamax=negamax)


@Question.generator
def the_time_for_a_deeper_search(seed: int) -> Question:
    """Ask how long a search takes when it looks a few plies further."""
    rng = Random(seed)
    moves, plies = rng.choice([(3, 3), (3, 4), (4, 3), (5, 3), (6, 2), (7, 2), (8, 2), (9, 2)])
    depth = rng.randint(5, 9)
    seconds = rng.choice([each for each in range(2, 11) if each != moves])
    times = {f"depth {depth + ply}": seconds * moves**ply for ply in range(plies + 1)}
    answer = seconds * moves**plies
    return Number(
        prompt=f"Imagine a game in which every board has {moves} legal moves. A minimax search "
        f"tries them all. A search to depth {depth} looks {depth} plies ahead, and takes {seconds} "
        "seconds. Suppose that the time grows in the same way as the number of boards at the "
        f"deepest level. How many seconds does a search to depth {depth + plies} take?",
        answer=answer,
        wrong=wrong_replies(
            answer,
            (
                seconds * moves * plies,
                f"That multiplies the time by {moves} × {plies}. But each of the {plies} plies "
                f"multiplies it by {moves} again.",
            ),
            (seconds * moves, f"That is the time for depth {depth + 1}."),
            (answer // moves, f"That is the time for depth {depth + plies - 1}."),
            (answer * moves, f"That is the time for depth {depth + plies + 1}."),
            (moves**plies, f"That is how many times as long it takes. Multiply it by {seconds}."),
        ),
        why=f"The branching factor is {moves}, so each ply multiplies the number of boards by "
        f"{moves}. From depth {depth} to depth {depth + plies} there are {plies} more plies. So "
        f"the search takes {seconds}{f' × {moves}' * plies} = {answer} seconds.",
        working=bar_chart(times, title="Seconds for a search"),
    )
