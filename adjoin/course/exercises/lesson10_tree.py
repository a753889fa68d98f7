"""Lesson 10, the second half: selecting and backing up in a tree, and the bug hunt."""

from adjoin.course import Exercise, Mistake
from adjoin.course.exercises.lesson10 import LESSON, ucb
from adjoin.course.results import Complaint
from adjoin.course.showing import short


def select_move(node):
    def promise(cell):
        child = node["children"][cell]
        return ucb(child["points"], child["visits"], node["visits"])

    return max(node["children"], key=promise)


def parent_of(*results):
    """A node whose children, in columns 0, 1, ..., have these (points, visits)."""
    children = {
        (5, column): {"points": points, "visits": visits}
        for column, (points, visits) in enumerate(results)
    }
    return ({"visits": sum(visits for _, visits in results), "points": 1, "children": children},)


# No two children are level, by any of the measures that an answer might use.
PARENTS = [
    parent_of((2, 10), (8, 11)),
    parent_of((12, 20), (1, 2)),
    parent_of((3, 3), (0, 0), (1, 2)),
    parent_of((1, 1), (70, 100), (2, 9)),
    parent_of((80, 100), (0, 9), (25, 40)),
    parent_of((30, 100), (25, 50), (0, 4)),
    parent_of((0, 20), (900, 1000), (1, 30)),
]


def judge_cell(right, measure):
    def judge(got):
        (node,) = got.arguments
        if got.value == right(node):
            return None
        if isinstance(got.value, dict):
            message = "{call} returned a child node. It should return the cell that leads to it."
            return Complaint(message, "returns the child")
        return f"{{call}} returned `{short(got.value, 60)}`, but `{right(node)}` has {measure}."

    return judge


UCB = 'ucb(child["points"], child["visits"], node["visits"])'

Exercise(
    select_move,
    lesson=LESSON,
    inputs=PARENTS,
    judge=judge_cell(select_move, "the highest UCB"),
    hints=[
        'Looping over `node["children"]` gives the cells, and `node["children"][cell]` the child.',
        'A child\'s UCB needs its own points and visits, and `node["visits"]` for the parent.',
        'Put that in a small function of the cell, and return `max(node["children"], key=it)`.',
    ],
    why="Each child's points are those of the player who is choosing, so on every level the "
    "highest UCB is the right one. There is no min, and no minus.",
    mistakes=[
        Mistake(
            "never explores",
            "Yours goes by the results so far alone, so a move with an unlucky start is dropped "
            "for ever. Use `ucb`.",
            {UCB: 'child["points"] / max(1, child["visits"])'},
            {UCB: 'child["points"] / child["visits"] if child["visits"] else 1e9'},
            {UCB: 'child["points"]'},
        ),
        Mistake(
            "the child's visits for the parent's",
            'The last argument of `ucb` is the parent\'s count, `node["visits"]`.',
            {'node["visits"]': 'child["visits"]'},
        ),
        Mistake("takes the lowest", "The search follows the *highest* UCB.", {"max(": "min("}),
    ],
)


def back_up(path, points):
    for node in path:
        node["visits"] += 1
        if node["mover"] is not None:
            node["points"] += points[node["mover"]]


def path_of(movers):
    return [
        {"mover": mover, "points": 2 * bool(mover), "visits": 9 - 2 * level}
        for level, mover in enumerate([None, *movers])
    ]


Exercise(
    back_up,
    lesson=LESSON,
    inputs=[
        (path_of("x"), {"x": 1, "o": 0}),
        (path_of("xo"), {"x": 0, "o": 1}),
        (path_of("oxo"), {"x": 0.5, "o": 0.5}),
        (path_of("xoyx"), {"x": 0, "o": 0, "y": 1}),
        (path_of(""), {"x": 1, "o": 0}),
    ],
    changes_argument=True,
    hints=[
        "Every node on the path gains a visit, the root too.",
        'A node\'s points are those of the player who moved into it: `points[node["mover"]]`.',
        "The root's mover is `None`, which is not in `points`. Give it only the visit.",
    ],
    why="A node is looked at when its parent's player chooses a move. That player is the node's "
    "mover, so those are the points that must be on it.",
    mistakes=[
        Mistake(
            "result credited to the wrong player",
            "Each node collects the points of its own `mover`. With anybody else's, a player "
            "would pick the moves that are best for an opponent.",
            {'points[node["mover"]]': '1 - points[node["mover"]]'},
            {'points[node["mover"]]': 'points[path[-1]["mover"]]'},
            {'points[node["mover"]]': 'points[path[1]["mover"]]'},
            {'points[node["mover"]]': 'points["x"]'},
        ),
        Mistake(
            "the root is not counted",
            "The root gets no points, but it needs its visits: its children's UCB uses them.",
            {"in path": "in path[1:]"},
        ),
        Mistake(
            "the root has no mover",
            "Nobody moved into the root, so its mover is `None`. Skip its points.",
            {'node["mover"] is not None': "True"},
        ),
        Mistake(
            "forgets the earlier games",
            "Add to the points with `+=`. They are the total of all games through the node.",
            {'["points"] +=': '["points"] ='},
        ),
        Mistake(
            "only the last node",
            "The game went through every node on the path, so it counts for all of them.",
            {"in path": "in path[-1:]"},
        ),
    ],
)


def final_move(root):
    def merit(cell):
        child = root["children"][cell]
        return child["visits"]

    return max(root["children"], key=merit)


Exercise(
    final_move,
    lesson=LESSON,
    inputs=PARENTS,
    judge=judge_cell(final_move, "had the most visits"),
    starter={'child["visits"]': UCB.replace("node", "root")},
    hints=[
        "What is the bonus in `ucb` for? Is there any use for that once the search is over?",
        "The average alone is no good either: one lucky playout makes an average of 100%.",
        'Go by `child["visits"]`.',
    ],
    why="The bonus buys information, which is worthless once the search is over. Many visits mean "
    "that a move kept looking good for a long time, which luck alone rarely manages.",
    mistakes=[
        Mistake(
            "final move chosen by UCB",
            "UCB favours moves about which little is known. That is for exploring, not playing.",
            "def final_move(root):\n    return select_move(root)",
        ),
        Mistake(
            "final move chosen by its average",
            "A move that was tried once, and was lucky, has the best average of all.",
            {'return child["visits"]': 'return child["points"] / max(1, child["visits"])'},
            {'return child["visits"]': 'return child["points"] / child["visits"]'},
        ),
    ],
)
