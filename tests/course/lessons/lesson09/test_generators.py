"""Lesson 9's generated questions, each solved again from only what a student is given."""

import re
from math import inf

import pytest
from support.exercises import GENERATORS
from support.reading import over_seeds


def numbers_in(words):
    return [int(each.replace("−", "-")) for each in re.findall(r"−?\d+", words)]


def read_tree(picture):
    """Return each node's mover and children by its letter. A leaf is its score, as text."""
    found = re.findall(r"(\w) \((\w) to move\) leads to (.*)\.", picture.text)
    return {node: (mover, re.split(", | and ", rest)) for node, mover, rest in found}


def below(tree, node):
    children = tree[node][1] if node in tree else []
    return [each for child in children for each in [child, *below(tree, child)]]


def minimax(tree, node):
    if node not in tree:
        return int(node)
    mover, children = tree[node]
    return (max if mover == "x" else min)(minimax(tree, child) for child in children)


def arrivals(tree, only_parent=False):
    """Return the alpha and beta on arriving at each node that is not skipped.

    This uses their definition, and no search: they are the best true values of the earlier moves
    at the nodes above. A node is skipped if they leave nothing between them.
    """
    found = {"A": (-inf, inf)}
    for node, (mover, children) in tree.items():
        for place, child in enumerate(children if node in found else []):
            earlier = [minimax(tree, each) for each in children[:place]]
            alpha, beta = found[node]
            own = (
                (max(earlier, default=-inf), inf)
                if mover == "x"
                else (-inf, min(earlier, default=inf))
            )
            alpha, beta = max(alpha, own[0]), min(beta, own[1])
            if alpha < beta:
                found[child] = own if only_parent else (alpha, beta)
    return found


def ends_of(branches):
    return {name.removeprefix("the branch to ") for name in branches}


@over_seeds
def test_the_answer_is_every_branch_that_is_never_followed(seeds):
    for question in map(GENERATORS["which_branches_are_cut"], seeds):
        tree = read_tree(question.diagram)
        nodes = below(tree, "A")
        assert len(set(nodes)) == len(nodes) == len(question.targets) == 30
        for node in nodes:
            includes = question.targets[f"the branch to {node}"].includes
            assert ends_of(includes) == set(below(tree, node))
        assert ends_of(question.answer) == set(nodes) - set(arrivals(tree))


@over_seeds
def test_each_cut_has_a_true_reason_and_each_mistake_a_true_remark(seeds):
    for question in map(GENERATORS["which_branches_are_cut"], seeds):
        tree = read_tree(question.diagram)
        seen = arrivals(tree)
        cuts = {node for node in tree if node in seen and tree[node][1][1] not in seen}
        *reasons, summary = question.why.split("\n\n")
        assert {reason[5] for reason in reasons} == cuts and "deep cut" in question.why
        for reason in reasons:
            node, (alpha, beta, bound, limit, count, *_) = reason[5], numbers_in(reason)
            mover, (_, second) = tree[node]
            value, source = minimax(tree, node), re.search(r"a move at (\w)", reason)[1]
            assert alpha >= beta and node in below(tree, source)
            assert limit == seen[node][mover == "x"] == minimax(tree, tree[source][1][0])
            assert value >= bound >= limit if "at least" in reason else value <= bound <= limit
            assert count == sum(map(str.isdigit, [second, *below(tree, second)]))
        assert numbers_in(summary) == [minimax(tree, "A"), sum(map(str.isdigit, seen)), 16]

        mistakes = {
            "only from its parent": set(below(tree, "A")) - set(arrivals(tree, only_parent=True)),
            "the four cuts": {tree[node][1][1] for node in cuts},
            "does enter": cuts.union(*(below(tree, node) for node in cuts)),
        }
        for reply, remark in question.wrong.items():
            assert [ends_of(reply)] == [ends for words, ends in mistakes.items() if words in remark]


@over_seeds
def test_alpha_or_beta_is_the_best_of_the_earlier_moves_above(seeds):
    for question in map(GENERATORS["alpha_or_beta_at_a_node"], seeds):
        tree = read_tree(question.picture)
        end, node = re.search(r"\*\*(\w+)\*\* when .* at (\w),", question.prompt).groups()
        alpha, beta = arrivals(tree)[node]
        assert question.answer == {"alpha": alpha, "beta": beta}[end]
        d, e, f, g, h = (minimax(tree, each) for each in "DEFGH")
        before, about_c, window = question.why.split("\n\n")
        assert numbers_in(before)[3:] == [alpha, alpha] and numbers_in(about_c)[2:] == [beta]
        assert numbers_in(window) == [alpha, beta]
        found = dict(re.findall(r"([D-H]) is worth ((?:at least )?\d+)", question.why))
        assert list(found) == list("DEFGH")
        for each, said in found.items():
            first, second = tree[each][1]
            is_exact = second in arrivals(tree)
            assert said == (str(minimax(tree, each)) if is_exact else f"at least {first}")
        mistakes = {
            "is alpha at J": alpha,
            "is beta at J": beta,
            "G's value": g,
            "H's value": h,
            "if x chose at B": max(d, e, f),
            "the higher": max(g, h),
            "the lowest leaf": min(map(int, below(tree, "G") + below(tree, "H"))),
        }
        for reply, remark in question.wrong.items():
            assert [reply] == [value for words, value in mistakes.items() if words in remark]


@over_seeds
def test_the_fourth_child_gets_the_current_alpha_negated(seeds):
    for question in map(GENERATORS["the_search_window_of_a_child"], seeds):
        first_alpha, beta, *values = numbers_in(question.prompt)
        alpha, rows = first_alpha, []
        for move, value in enumerate(values, start=1):
            rows.append([move, alpha, -beta, -alpha, value])
            alpha = max(alpha, value)
        assert alpha < beta and question.answer == -alpha
        assert question.answer not in numbers_in(question.prompt)
        assert ("stays" in question.why) == (alpha == first_alpha)
        assert numbers_in(question.why) == [
            *(max(values), *sorted({first_alpha, alpha})),
            *(alpha, beta, -beta, -alpha, -alpha),
        ]
        (table,) = question.working.values()
        assert [*map(numbers_in, table.splitlines()[2:])] == [*rows, [4, alpha, -beta, -alpha]]
        mistakes = {
            "own alpha now": alpha,
            "the child's alpha": -beta,
            "own beta": beta,
            "first child's beta": -first_alpha,
            "only the third": -values[2],
            "below alpha": -max(values),
        }
        for reply, remark in question.wrong.items():
            assert [reply] == [value for words, value in mistakes.items() if words in remark]


@pytest.mark.slow
def test_alpha_sometimes_rises_and_sometimes_stays():
    whys = [GENERATORS["the_search_window_of_a_child"](seed).why for seed in range(100)]
    assert 20 <= sum("stays" in why for why in whys) <= 50
