"""Lesson 10's question generators: selecting by UCB, and backing up the results of playouts."""

from itertools import pairwise
from math import log, sqrt
from random import Random

from adjoin.board import Board
from adjoin.computer.search.mcts import EXPLORATION, Node, back_up, ucb
from adjoin.course.lessons.generating import wrong_replies
from adjoin.course.lessons.lesson10.count_pictures import (
    Counts,
    Path,
    draw_counts,
    draw_ucb_bars,
    ucb_sum,
)
from adjoin.course.questions import Choice, Number, Question
from adjoin.course.swapping import swapped
from adjoin.words import join_words, pluralise

#: For some numbers of visits, the points that give an average that is a multiple of 0.05.
EASY_POINTS = {
    visits: [points for points in range(1, visits) if 20 * points % visits == 0]
    for visits in (4, 5, 8, 10, 15, 20, 25, 30, 40, 50)
}
UCB_MARGIN = 0.08  # Rounding on paper changes a UCB by much less.

NODE_NAMES = {(): "A", (0,): "B", (1,): "C", (0, 0): "D", (0, 1): "E", (1, 0): "F", (1, 1): "G"}
RESULTS = {
    "x wins": {"x": 1.0, "o": 0.0},
    "o wins": {"x": 0.0, "o": 1.0},
    "a tie": {"x": 0.5, "o": 0.5},
}


def _four_moves(rng: Random) -> list[tuple[int, int]]:
    """Return the (points, visits) of four moves, where more visits go with a better average.

    Each is equally likely to have the highest UCB, so neither part of UCB is enough to answer.
    """
    best = rng.randrange(4)
    while True:
        counts = sorted(rng.sample(list(EASY_POINTS), 4))
        moves = [(rng.choice(EASY_POINTS[visits]), visits) for visits in counts]
        if all(p / v < next_p / next_v for (p, v), (next_p, next_v) in pairwise(moves)):
            scores = [ucb(points, visits, sum(counts)) for points, visits in moves]
            if scores.pop(best) >= max(scores) + UCB_MARGIN:
                return moves


@Question.generator
def which_move_gets_the_next_playout(seed: int) -> Question:
    """Ask which of four moves has the highest UCB. The picture gives the square roots."""
    rng = Random(seed)
    moves = dict(zip("ABCD", rng.sample(_four_moves(rng), 4), strict=True))
    total = sum(visits for _, visits in moves.values())
    answer = max(moves, key=lambda name: ucb(*moves[name], total))

    nodes, parts = dict[Path, Counts]({(): Counts("parent", {"visits": str(total)})}), {}
    for index, (name, (points, visits)) in enumerate(moves.items()):
        root = round(sqrt(log(total) / visits), 2)
        numbers = {"points": str(points), "visits": str(visits)}
        nodes[index,] = Counts(name, numbers | {f"√(ln({total}) / visits)": f"{root:.2f}"})
        parts[name] = points / visits, round(EXPLORATION * root, 2)

    best_average = max(parts, key=lambda name: parts[name][0])
    largest_bonus = max(parts, key=lambda name: parts[name][1])
    temptations = {
        best_average: f"{best_average} has the best average, but the bonus counts too. ",
        largest_bonus: f"{largest_bonus} has the largest bonus, but the average counts too. ",
    }
    points, visits = moves[answer]
    return Choice(
        prompt="Monte Carlo tree search gives the next playout to the move with the highest UCB:"
        f"\n\nUCB = points / visits + {EXPLORATION} × √(ln(parent's visits) / visits)\n\n"
        "The picture has the counts of four moves, with each square root already calculated. "
        "Which move gets the next playout?",
        picture=draw_counts(nodes, ["board", "move"]),
        answer=answer,
        wrong={
            name: f"{temptations.get(name, '')}{name}'s UCB is {ucb_sum(*parts[name])}, and "
            f"{answer}'s is {sum(parts[answer]):.2f}."
            for name in moves
            if name != answer
        },
        why=f"{answer}'s average is {points} / {visits} = {parts[answer][0]:.2f}, and its bonus is "
        f"{EXPLORATION} × {sqrt(log(total) / visits):.2f}, which is about {parts[answer][1]:.2f}. "
        f"So its UCB is {sum(parts[answer]):.2f}, the highest of the four. {best_average} has the "
        f"best average, and {largest_bonus} has the largest bonus, because it has the fewest "
        "visits. Only the sum of the two decides.",
        working={"Each move's UCB": draw_ucb_bars(parts)},
    )


def _tree_with_counts(rng: Random) -> dict[Path, Node]:
    """Return the top three levels of a search tree, after some playouts with random results."""
    nodes: dict[Path, Node] = {(): Node(Board.classic().with_turn(rng.choice("xo")))}
    for path in list(NODE_NAMES)[1:]:
        parent = nodes[path[:-1]]
        nodes[path] = Node(parent.board.drop(path[-1]), parent)
        # A node has one playout of its own before it gets children.
        for result in _random_results(rng, rng.randint(3, 9) if len(path) == 2 else 1):
            back_up(nodes[path], RESULTS[result])
    return nodes


def _random_results(rng: Random, count: int) -> list[str]:
    return rng.choices(list(RESULTS), weights=[2, 2, 1], k=count)


@Question.generator
def points_after_backing_up(seed: int) -> Question:
    """Ask for a node's points after five more playouts. Four of them go through it."""
    rng = Random(seed)
    nodes = _tree_with_counts(rng)
    path = rng.choice(list(nodes)[1:])
    node, name = nodes[path], NODE_NAMES[path]
    mover, start, first_visits = str(node.mover), node.points, node.visits
    while True:
        results = _random_results(rng, 4)
        gain = sum(RESULTS[result][mover] for result in results)
        # With a gain of 2, counting the opponent's points would give the right answer too.
        if gain not in (0, 2, 4) and (start + gain).is_integer():
            break

    ends = [end for end in nodes if len(end) == 2]
    through = [end for end in ends if end[: len(path)] == path]
    playouts = [(rng.choice(through), result) for result in results]
    elsewhere = rng.choice([end for end in ends if end not in through])
    playouts.insert(rng.randrange(5), (elsewhere, f"{mover} wins"))

    def counts(each: Path) -> dict[str, str]:
        points = {"points": f"{nodes[each].points:g}"} if each else {}
        return points | {"visits": str(nodes[each].visits)}

    before = {each: Counts(NODE_NAMES[each], counts(each)) for each in nodes}
    for end, result in playouts:
        back_up(nodes[end], RESULTS[result])
    after = {each: _with_changes(before[each], counts(each)) for each in nodes}

    answer, first = int(node.points), nodes[()].board.turn
    levels = [f"{first} to move", f"{swapped(first)} to move", f"{first} to move"]
    gains = " + ".join(f"{RESULTS[result][mover]:g}" for result in results)
    listed = (f"{NODE_NAMES[end]} ({result})" for end, result in playouts)
    return Number(
        prompt="This is the top of the tree of a Monte Carlo tree search. A playout counts in "
        "every node on its path from the root. Each node holds the points of the player who moved "
        "*into* it from its parent: 1 for a win, 0.5 for a tie, and 0 for a loss.\n\nThe next "
        f"five playouts go through {join_words(listed)}. How many points does **{name}** have in "
        "total, after all five are backed up?",
        picture=draw_counts(before, levels),
        answer=answer,
        wrong=wrong_replies(
            answer,
            (
                int(start + 4 - gain),
                f"That adds the points of {swapped(mover)}, who is to move at {name}. But it was "
                f"{mover} who moved into {name}.",
            ),
            (
                answer + 1,
                f"That also counts the playout through {NODE_NAMES[elsewhere]}, but {name} is not "
                "on its path.",
            ),
            (node.visits, f"That is the number of {name}'s visits, and not its points."),
        ),
        why=f"{mover} is to move at {NODE_NAMES[path[:-1]]}, so {name} holds {mover}'s points. "
        f"{name} is on the path of every playout except the one through {NODE_NAMES[elsewhere]}. "
        f"In those four, {mover} gets {gains} = {gain:g}. So {name} has {start:g} + {gain:g} = "
        f"{pluralise(answer, 'point')}, from {first_visits} + 4 = {node.visits} visits.",
        working={"The counts before and after": draw_counts(after, levels, highlight=path)},
    )


def _with_changes(node: Counts, numbers: dict[str, str]) -> Counts:
    """Return the node with "old → new" in place of each number that has changed."""
    changed = {
        caption: f"{old} → {numbers[caption]}"
        for caption, old in node.numbers.items()
        if old != numbers[caption]
    }
    return Counts(node.name, {**node.numbers, **changed})
