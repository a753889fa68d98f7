"""A sentence for each step of the search of a tree of numbers, as max and min or as negamax."""

from adjoin.course.lessons.number_trees import (
    Node,
    Step,
    Tree,
    format_value,
    leaves,
    mover_at,
    node_names,
)


def describe_step(tree: Tree, step: Step, *, negamax: bool = False) -> str:
    """Return what happens in one step of the search of `tree`, and why."""
    describe = {"enter": _enter, "result": _result, "cut": _cut, "end": _end}[step.kind]
    return describe(tree, step, negamax)


def _worth(node: Node, player: str, negamax: bool) -> str:
    """Return words such as "at most 6". Negamax must also say whose value it is."""
    assert node.value is not None
    bound = {"": "", "≥": "at least ", "≤": "at most "}[node.bound]
    return bound + format_value(node.value) + (f" to {player}" if negamax else "")


def _count_leaves(count: int) -> str:
    return "1 leaf" if count == 1 else f"{count} leaves"


def _enter(tree: Tree, step: Step, negamax: bool) -> str:
    names, node = node_names(tree), step.shown(step.path, negamax)
    ends = f"alpha is {format_value(node.alpha)} and beta is {format_value(node.beta)}"
    if not step.path:
        return f"The search starts at A, where x is to move. Nothing is known yet, so {ends}."
    name, how = names[step.path], "negated and swapped" if negamax else "unchanged"
    return (
        f"The search goes down to {name}, where {mover_at(step.path)} is to move. "
        f"{name} gets the search window of {names[step.path[:-1]]}, {how}: {ends}."
    )


def _result(tree: Tree, step: Step, negamax: bool) -> str:
    names, mover, node = node_names(tree), mover_at(step.path), step.shown(step.path, negamax)
    name, child = names[step.path], step.shown(step.other, negamax)
    value = _worth(child, mover_at(step.other), negamax)
    if negamax:
        value += f", which is {_worth(child.negated(), mover, negamax)}"
    if negamax or mover == "x":
        end, better, moves, limit = "alpha", "higher", "rises", node.alpha
    else:
        end, better, moves, limit = "beta", "lower", "falls", node.beta
    if step.raises_alpha:
        effect = f"That is {better} than {end} at {name}, so {end} {moves} to"
    else:
        effect = f"That is not {better} than {end} at {name}, so {end} stays at"
    sentence = f"{names.get(step.other, 'This leaf')} is worth {value}. "
    sentence += f"{effect} {format_value(limit)}."
    if node.is_done:
        sentence += f" No move is left, and {name} is worth {_worth(node, mover, negamax)}."
    return sentence


def _cut(tree: Tree, step: Step, negamax: bool) -> str:
    names, node = node_names(tree), step.shown(step.path, negamax)
    name, source = names[step.path], names[step.other]
    mover, opponent = mover_at(step.path), mover_at(step.other)
    limit = format_value(node.beta if negamax or mover == "x" else node.alpha)
    effect = f"limits {mover} to {limit}" if negamax else f"is worth {limit}"
    skipped = [path for path in leaves(tree) if path[: len(step.path)] == step.path]
    # Earlier cuts, inside the children that were searched, are not this cut's saving.
    skipped = [path for path in skipped if path[: len(step.path) + 1] not in step.nodes]
    sentence = (
        f"Cut, because alpha ≥ beta: {format_value(node.alpha)} ≥ {format_value(node.beta)}. "
        f"{name} is worth {_worth(node, mover, negamax)}. But {opponent} already has a move at "
        f"{source} that {effect}, so {opponent} has no reason to let the game reach {name}. "
        f"The search skips {_count_leaves(len(skipped))}."
    )
    if (levels := len(step.path) - len(step.other)) > 1:
        sentence += f" This is a deep cut: {source} is {levels} levels above {name}."
    return sentence


def _end(tree: Tree, step: Step, negamax: bool) -> str:
    scores = leaves(tree)
    seen = sum(path in step.nodes for path in scores)
    return (
        f"Done. The tree is worth {_worth(step.nodes[()], 'x', negamax)}. "
        f"The search looked at {seen} of its {_count_leaves(len(scores))}."
    )
