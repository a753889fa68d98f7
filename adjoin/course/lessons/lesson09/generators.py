"""Lesson 9's question generators: the cuts of alpha-beta, and the search window that it carries."""

from collections.abc import Collection, Sequence
from itertools import accumulate
from math import inf, prod
from random import Random

from adjoin.course.lessons.generating import text_table, wrong_replies
from adjoin.course.lessons.lesson09.number_tree_sentences import describe_step
from adjoin.course.lessons.number_trees import (
    Path,
    Tree,
    draw_number_tree,
    format_value,
    leaves,
    mover_at,
    node_names,
    search_steps,
    subtrees,
)
from adjoin.course.lessons.plain_trees import branch_middles, draw_plain_tree
from adjoin.course.questions import Number, PickSeveral, Question, Target
from adjoin.words import join_words

RULES = (
    "In this tree, x wants a high score and o wants a low one. Alpha-beta searches it from left to "
    "right, and starts with alpha = −∞ and beta = ∞. At x's nodes, a move that is worth more than "
    "alpha raises alpha to that value. At o's nodes, a move that is worth less than beta lowers "
    "beta to that value. Each child starts with its parent's current alpha and beta. As soon as "
    "alpha ≥ beta, a node skips its other moves."
)


def _random_tree(rng: Random, *moves_per_level: int) -> Tree:
    """Return a tree whose scores all differ, so that a leaf can be named by its score."""
    nodes: list[Tree] = [*rng.sample(range(1, 21), prod(moves_per_level))]
    for moves in reversed(moves_per_level):
        nodes = [nodes[start : start + moves] for start in range(0, len(nodes), moves)]
    return nodes[0]


def _visited_without_deep_cuts(tree: Tree) -> set[Path]:
    """Return the nodes that a search visits if only a node's parent can give it a limit."""
    parts, visited = subtrees(tree), set()

    def search(path: Path, beta: float) -> float:
        visited.add(path)
        part, best = parts[path], -inf
        if not isinstance(part, Sequence):
            return part if mover_at(path) == "x" else -part
        for index in range(len(part)):
            best = max(best, -search((*path, index), -best))
            if best >= beta:
                break
        return best

    search((), inf)
    return visited


def _tree_with_four_cuts(rng: Random) -> Tree:
    """Return a tree of 16 leaves, in which some cut is deep and some cut skips several leaves."""
    # Most such trees have a cut at C, and a student could learn to guess their few answers.
    has_cut_at_c = rng.random() < 1 / 3
    while True:
        tree = _random_tree(rng, 2, 2, 2, 2)
        steps = search_steps(tree)
        cuts = [step.path for step in steps if step.kind == "cut"]
        if (
            len(cuts) == 4
            and ((1,) in cuts) == has_cut_at_c
            and any(len(path) < 3 for path in cuts)
            and steps[-1].nodes.keys() != _visited_without_deep_cuts(tree)
        ):
            return tree


def _is_below(path: Path, node: Path) -> bool:
    return path != node and path[: len(node)] == node


@Question.generator
def which_branches_are_cut(seed: int) -> Question:
    """Ask which branches alpha-beta never follows."""
    tree = _tree_with_four_cuts(Random(seed))
    steps, names = search_steps(tree), node_names(tree)
    cuts, visited = [step for step in steps if step.kind == "cut"], steps[-1].nodes.keys()
    labels = names | {path: format_value(score) for path, score in leaves(tree).items()}
    middles = branch_middles(tree)
    paths = set(middles)

    def branches_to(chosen: Collection[Path]) -> tuple[str, ...]:
        return tuple(f"the branch to {labels[path]}" for path in middles if path in chosen)

    def below(node: Path) -> set[Path]:
        return {path for path in paths if _is_below(path, node)}

    skipped = paths - visited
    answer = branches_to(skipped)
    reasons = [f"**At {names[cut.path]}**. {describe_step(tree, cut)}" for cut in cuts]
    return PickSeveral(
        prompt=f"{RULES}\n\nWhich branches does the search never follow? Include every branch "
        "that is below a skipped branch.",
        diagram=draw_plain_tree(tree),
        plural="the branches to",
        targets={
            branches_to([path])[0]: Target(x, y, includes=branches_to(below(path)))
            for path, (x, y) in middles.items()
        },
        answer=answer,
        wrong=wrong_replies(
            answer,
            (
                branches_to(paths - _visited_without_deep_cuts(tree)),
                "Those branches are skipped if a node gets a limit only from its parent. But "
                "alpha comes down from every node above, and that gives a deep cut.",
            ),
            (
                branches_to({path for path in skipped if path[:-1] in visited}),
                "Those are the four cuts. The branches below them are never followed either.",
            ),
            (
                branches_to({path for cut in cuts for path in {cut.path, *below(cut.path)}}),
                "The search does enter a node where it cuts. It needs the value of that node's "
                "first move, and skips only the other move.",
            ),
        ),
        why="\n\n".join([*reasons, describe_step(tree, steps[-1]).removeprefix("Done. ")]),
        working={
            "Each cut has a cross. A node shows its value, and its last alpha and beta": (
                draw_number_tree(tree, steps[-1], scale=1.125)
            )
        },
    )


@Question.generator
def alpha_or_beta_at_a_node(seed: int) -> Question:
    """Ask for one end of the search window with which the search arrives at its last node."""
    rng, last = Random(seed), (1, 2)
    arrival = None
    while arrival is None:  # A cut may skip the last node.
        tree = _random_tree(rng, 2, 3, 2)
        entries = (step for step in search_steps(tree) if step.kind == "enter")
        arrival = next((step for step in entries if step.path == last), None)

    alpha, beta = int(arrival.nodes[last].alpha), int(arrival.nodes[last].beta)
    scores = leaves(tree)
    d, e, f, g, h = (
        int(max(scores[*path, 0], scores[*path, 1]))
        for path in [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1)]
    )
    # After a cut, the search has only a bound on the value.
    found = [
        f"{name} is worth {'at least ' * bool(node.bound)}{node.value}"
        for path, name in node_names(tree).items()
        if len(path) == 2 and (node := arrival.nodes[path]).is_done
    ]
    end = rng.choice(["alpha", "beta"])
    if end == "alpha":
        wrong = wrong_replies(
            alpha,
            (beta, "That is beta at J. o moves at C, so only beta changes there."),
            (h, "That is H's value. An alpha that rises at H is not passed to J."),
            (g, "That is G's value. An alpha that rises at G is not passed to J."),
            (max(d, e, f), "x would get that only if x chose at B. But o chooses there."),
        )
    else:
        wrong = wrong_replies(
            beta,
            (alpha, "That is alpha at J. It was beta at B, but B's beta is not passed to C."),
            (max(g, h), "That is the higher of the values of G and H. At C, o takes the lower."),
            (
                int(min(scores[1, child, leaf] for child in (0, 1) for leaf in (0, 1))),
                "That is the lowest leaf below G and H. But x chooses there, and avoids it.",
            ),
        )
    return Number(
        prompt=f"{RULES}\n\nWhat is **{end}** when the search arrives at J, before it has seen "
        "any leaf of J?",
        picture=draw_plain_tree(tree),
        answer=alpha if end == "alpha" else beta,
        wrong=wrong,
        why=f"x takes the higher leaf, so the search finds that {join_words(found[:3])}. At B, o "
        f"takes the lowest of those, so B is worth {alpha}. Alpha rises to {alpha} at A, and C "
        f"gets that alpha.\n\n{join_words(found[3:])}. At C, o takes the lower, so beta falls to "
        f"{beta} there.\n\nJ gets the search window of C: alpha is {alpha} and beta is {beta}.",
        working={"The search as it arrives at J": draw_number_tree(tree, arrival)},
    )


@Question.generator
def the_search_window_of_a_child(seed: int) -> Question:
    """Ask for the beta that negamax passes to a child, after three other moves."""
    rng = Random(seed)
    rises = rng.random() < 2 / 3
    while True:
        # With no two sizes equal, a wrong sign never gives another of the question's numbers.
        alpha, beta, *values = (size * rng.choice([-1, 1]) for size in rng.sample(range(1, 16), 5))
        if max(alpha, *values) < beta and (max(values) > alpha) == rises:
            break

    alphas = list(accumulate(values, max, initial=alpha))
    best, show = alphas[-1], format_value
    rows = [("move", "alpha before it", "child's alpha", "child's beta", "move's value")]
    for move, (sure, value) in enumerate(zip(alphas, [*map(show, values), ""], strict=True), 1):
        rows.append((str(move), show(sure), show(-beta), show(-sure), value))
    change = f"rises from {show(alpha)} to" if rises else "is higher, so it stays at"
    return Number(
        prompt="In negamax with alpha-beta, a move that is worth more than alpha raises alpha to "
        "that value. Each child gets the current search window, negated and swapped.\n\nA node "
        f"starts with alpha = {show(alpha)} and beta = {show(beta)}. For the player to move there, "
        f"the first three moves are worth {join_words(map(show, values))}, in that order. The "
        "search now tries the fourth move. What **beta** does that child get?",
        answer=-best,
        wrong=wrong_replies(
            -best,
            (best, "That is the node's own alpha now. The child gets it negated."),
            (-beta, "That is the child's alpha. The two ends are swapped as well as negated."),
            (beta, "That is the node's own beta. The child's beta comes from the node's alpha."),
            (-alpha, "That is the first child's beta. The node's alpha has risen since then."),
            (-max(values), "That uses the best move, which is below alpha. Alpha never falls."),
            (-values[-1], "That uses only the third move. Alpha never falls."),
        ),
        why=f"The best of the three moves is worth {show(max(values))}. Alpha {change} "
        f"{show(best)}. That is below beta, so there is no cut.\n\nThe search window is now from "
        f"{show(best)} to {show(beta)}. Negated and swapped, it is from {show(-beta)} to "
        f"{show(-best)}. So the fourth child's beta is {show(-best)}.",
        working={"The search window of each child": text_table(*rows)},
    )
